"""A widget that shows the lines that a function draws. State lives with the function, not in the widget."""

from bisect import bisect_left
from collections.abc import Callable
from itertools import pairwise

from rich.segment import Segment
from rich.style import Style as RichStyle
from textual import events
from textual.content import Content, Span
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget

from engine.basics.mistake import Mistake
from tui.widgets.text import ACCENT, paragraph

Draw = Callable[[int, int], list[Content]]
"""Given the width and height to fill."""

Look = tuple[str, tuple[Span, ...]]
"""All that decides how a line looks. Two `Content`s are equal if their words are, whatever their styles."""


class Drawn:
    """A widget that shows the state as it is, and is drawn again by its page whenever that may have changed."""

    def redraw(self) -> None:
        raise NotImplementedError


class Panel(Widget, Drawn):
    """Only the lines that have changed are painted again, and one that has merely moved is not rendered again."""

    DEFAULT_CSS = "Panel { height: 1; width: 1fr; text-wrap: nowrap; text-overflow: clip; }"

    def __init__(
        self,
        draw: Draw,
        *,
        click: Callable[[int, int], None] | None = None,
        wheel: Callable[[int], None] | None = None,
        title: str = "",
        id: str | None = None,
        classes: str = "",
    ) -> None:
        super().__init__(id=id, classes=classes)
        self._draw, self._click, self._wheel = draw, click, wheel
        self._title = ""
        self._drawn_at: Size | None = None
        self._width = 0
        self._looks: list[Look] = []
        self._strips: dict[Look, Strip] = {}
        self._styles: dict[tuple[str | Style, ...], RichStyle] = {}
        self.entitle(title)

    def entitle(self, title: str) -> None:
        if title != self._title:
            self._title = title
            self.border_title = Content(title)

    def lines(self, width: int, height: int) -> list[Content]:
        try:
            return self._draw(width, height)
        except Mistake as mistake:
            # Any of the player's files may go bad while it is being shown.
            return paragraph(str(mistake), width, ACCENT)

    def _draw_afresh(self) -> None:
        width, height = self._drawn_at = self.size
        self._width = width
        lines = self.lines(width, height)[:height] if width > 0 and height > 0 else []
        fitted = [each.truncate(width, ellipsis=True) if each.cell_length > width else each for each in lines]
        self._looks = [(each.plain, tuple(each.spans)) for each in fitted] + [("", ())] * (
            height - len(lines)
        )
        self._strips = {look: self._strips[look] for look in self._looks if look in self._strips}

    def redraw(self) -> None:
        if self._drawn_at != self.size:
            self._drawn_at = None
            self.refresh()
            return
        before = self._looks
        self._draw_afresh()
        changed = [y for y, look in enumerate(self._looks) if look != before[y]]
        if changed:
            self.refresh(*(Region(0, y, self._width, 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        # A widget's size is slow to look up, so that is done once for all the lines.
        if self._drawn_at != self.size:
            self._draw_afresh()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        look = self._looks[y]
        if look not in self._strips:
            self._strips[look] = Strip(self._segments(*look))
        return self._strips[look].extend_cell_length(self._width, self._style(()))

    def _segments(self, text: str, spans: tuple[Span, ...]) -> list[Segment]:
        """The line, cut wherever a style begins or ends."""
        cuts = sorted({0, len(text), *(span.start for span in spans), *(span.end for span in spans)})
        layers: list[tuple[str | Style, ...]] = [()] * len(cuts)
        for start, end, style in spans:
            for at in range(bisect_left(cuts, start), bisect_left(cuts, end)):
                layers[at] += (style,)
        return [
            Segment(text[start:end], self._style(each))
            for (start, end), each in zip(pairwise(cuts), layers, strict=False)
        ]

    def _style(self, layers: tuple[str | Style, ...]) -> RichStyle:
        if layers not in self._styles:
            parse = self.app.stylesheet.parse_style
            self._styles[layers] = Style.combine([self.visual_style, *map(parse, layers)]).rich_style
        return self._styles[layers]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._strips, self._styles = {}, {}

    def on_click(self, event: events.Click) -> None:
        if self._click and (at := event.get_content_offset(self)):
            self._click(*at)

    def on_mouse_scroll_up(self) -> None:
        if self._wheel:
            self._wheel(-1)

    def on_mouse_scroll_down(self) -> None:
        if self._wheel:
            self._wheel(1)
