"""Textual's list and scrolling, filled by functions that draw from the state.

Neither takes the focus: the screen passes its keys on, so that they are dealt with in order.
"""

from collections.abc import Callable
from itertools import zip_longest

from textual import events
from textual.content import Content
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import OptionList
lazy from textual.css.styles import RulesMap

from engine.basics.mistake import Mistake
from tui.widgets.panel import Drawn
from tui.widgets.text import ACCENT, BLANK, line, paragraph


class _Row(Visual):
    """A row is drawn only when it comes into view, so a long list opens as quickly as a short one."""

    def __init__(self, rows: RowList, index: int) -> None:
        self.rows, self.index = rows, index

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        return self.rows.drawn(self.index, width).render_strips(width, height, style, options)

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return self.rows.row_height(self.index, width)


class RowList(OptionList, Drawn, can_focus=False):
    DEFAULT_CSS = """
    RowList {
        border: none;
        padding: 0;
        background: $background;
        max-height: 100%;
        text-wrap: nowrap;
        & > .option-list--option-highlighted { background: $panel; color: $foreground; text-style: bold; }
        & > .option-list--option-hover { background: $surface; }
    }
    """

    def __init__(
        self,
        row: Callable[[int, int], Content],
        clicked: Callable[[bool], object],
        count: int = 0,
        classes: str = "",
    ) -> None:
        """`row` draws one entry in a width. `clicked` is told whether the cursor was on the row already."""
        super().__init__(*(_Row(self, index) for index in range(count)), classes=classes)
        self._row, self._clicked = row, clicked

    @property
    def at(self) -> int:
        return self.highlighted or 0

    @at.setter
    def at(self, index: int) -> None:
        self.highlighted = index

    def resize(self, count: int, at: int | None = None) -> None:
        at = self.at if at is None else at
        if count != self.option_count:
            self.set_options(_Row(self, index) for index in range(count))
        self.at = at

    def drawn(self, index: int, width: int) -> Content:
        try:
            text = self._row(index, width - 2)
        except Mistake as mistake:
            text = line((str(mistake), ACCENT))
        parts = (part.truncate(max(0, width - 2), ellipsis=True) for part in text.split(allow_blank=True))
        return line(("▸ ", ACCENT) if index == self.highlighted else "  ", line("\n  ").join(parts))

    def row_height(self, index: int, width: int) -> int:
        return 1

    def redraw(self) -> None:
        if self.option_count:
            # Replacing any one row makes the list draw them all afresh.
            self.replace_option_prompt_at_index(0, _Row(self, 0))

    def key(self, key: str) -> bool:
        page = max(1, self.size.height - 1)
        jumps = {"home": 0, "end": self.option_count, "pageup": self.at - page, "pagedown": self.at + page}
        if key in ("up", "down"):
            self.action_cursor_up() if key == "up" else self.action_cursor_down()
        elif key in jumps:
            self.at = jumps[key]
        return key in ("up", "down", *jumps)

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        if (index := event.style.meta.get("option")) is not None:
            again, self.at = index == self.highlighted, index
            self._clicked(again)


class TallRowList(RowList):
    """Its rows may run to several lines. Each must be drawn to be measured, so it suits only short lists."""

    DEFAULT_CSS = "TallRowList { scrollbar-gutter: stable; }"
    _shown_whole: int | None = None

    def row_height(self, index: int, width: int) -> int:
        return self.drawn(index, width).plain.count("\n") + 1

    def redraw(self) -> None:
        """The row under the cursor may have grown, and should still be seen whole."""
        super().redraw()
        if self.highlighted != self._shown_whole:
            self._shown_whole = self.highlighted
            self.call_after_refresh(self.scroll_to_highlight)


class TextPane(ScrollView, Drawn, can_focus=False):
    """Lines to be read from the top."""

    DEFAULT_CSS = "TextPane { text-wrap: nowrap; overflow-y: auto; }"

    def __init__(self, draw: Callable[[int], list[Content]], title: str = "", classes: str = "") -> None:
        super().__init__(classes=classes)
        self._draw = draw
        self._lines: list[Content] = []
        self.border_title = Content(title)

    def lines(self, width: int) -> list[Content]:
        try:
            return self._draw(width)
        except Mistake as mistake:
            return paragraph(str(mistake), width, ACCENT)

    def redraw(self) -> None:
        # The last column is kept for the scrollbar, so that its coming never rewraps the text.
        if (width := self.size.width - 1) > 0:
            before, self._lines = self._lines, self.lines(width)
            self.virtual_size = Size(width, len(self._lines))
            # Most often only a figure or a name has changed, and painting is the dear part.
            for at, (old, new) in enumerate(zip_longest(before, self._lines, fillvalue=BLANK)):
                if not old.is_same(new):
                    self.refresh_line(at)

    def on_resize(self) -> None:
        self.redraw()

    def render_line(self, y: int) -> Strip:
        at, width = self.scroll_offset.y + y, self.virtual_size.width
        text = self._lines[at].truncate(width, ellipsis=True) if at < len(self._lines) else BLANK
        strips = Visual.to_strips(self, text, width, 1, self.visual_style)
        return (strips[0] if strips else Strip([])).extend_cell_length(self.size.width, self.rich_style)

    def to_the_top(self) -> None:
        self.scroll_to(y=0, animate=False, immediate=True)

    def key(self, key: str) -> bool:
        page, whole = max(1, self.size.height - 1), len(self._lines)
        steps = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, "home": -whole, "end": whole}
        if key in steps:
            self.scroll_relative(y=steps[key], animate=False, immediate=True)
        return key in steps
