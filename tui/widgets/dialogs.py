"""Small questions that open over a screen."""

from collections.abc import Callable, Sequence
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Input

from engine.basics.mistake import Mistake
from journal.basics.text import capital, one_line
from tui.widgets.page import Command, KeyBar, Page, key_of
from tui.widgets.panel import Panel
from tui.widgets.scrolling import RowList, TextPane
from tui.widgets.text import ACCENT, BLANK, QUIET, line, paragraph

WIDEST, FEW_ROWS = 84, 7
BESIDE_A_ROW = 9
"""The columns of a picker that go to its frame, its cursor, a tick and its scrollbar."""


class Dialog(Page):
    """A box over another screen, as tall as what is in it."""

    DEFAULT_CSS = """
    Dialog { background: $background 75%; align: center middle; }
    Dialog #box { max-width: 100%; height: auto; max-height: 100%; background: $background; }
    """
    widest = WIDEST

    def __init__(self, owner: Page, title: str) -> None:
        super().__init__()
        self.owner, self.heading = owner, title

    def compose(self) -> ComposeResult:
        with Vertical(id="box", classes="boxed active") as box:
            box.styles.width = self.widest
            box.border_title = Content(self.heading)
            yield from self.body()
        yield KeyBar(self)

    def all_commands(self) -> list[Command]:
        return self.with_words(self.commands())

    @property
    def room(self) -> tuple[int, int]:
        """The most width and height that there is inside the box."""
        width, height = self.app.size
        return max(8, min(self.widest, width) - 4), max(1, height - 4)

    def finish(self, action: Callable[[], object]) -> None:
        self.leave()
        self.owner.attempt(action)


class Picker(Dialog):
    """Typing narrows the list."""

    AUTO_FOCUS = "Input"
    is_typing = False

    def __init__(
        self,
        owner: Page,
        title: str,
        rows: Sequence[str | Content],
        then: Callable[[int], object],
        at: int,
        about: str,
    ) -> None:
        super().__init__(owner, title)
        self.rows, self.then = [line(row) for row in rows], then
        self.widest = max([WIDEST, *(row.cell_length + BESIDE_A_ROW for row in self.rows)])
        self.shown, self._filtered_by = list(range(len(rows))), ""
        self.about = Panel(lambda width, _: [*paragraph(about, width), BLANK] if about else [])
        self.finder = _Finder(self)
        self.menu = RowList(
            lambda at, _: self.row(self.shown[at]), lambda _: self.attempt(self.clicked), len(rows)
        )
        self.menu.at = at

    def body(self) -> ComposeResult:
        yield from (self.about, self.finder, self.menu)

    def lay_out(self) -> None:
        width, height = self.room
        above = len(self.about.lines(width, height))
        finding = 1 if self.finder.value or len(self.rows) > FEW_ROWS else 0
        self.about.styles.height, self.finder.styles.height = above, finding
        self.menu.styles.height = max(1, min(len(self.rows), height - above - finding))

    def row(self, at: int) -> Content:
        return self.rows[at]

    def commands(self) -> list[Command]:
        return [
            Command("enter", "Choose", self._choose),
            Command("up", "Move", None),
            Command("escape", "Cancel", self.leave),
        ]

    def take_key(self, key: str) -> bool:
        moves_the_cursor = self.finder.value and key in ("home", "end")
        return not moves_the_cursor and self.menu.key(key)

    def on_input_changed(self) -> None:
        typed = self.finder.value.casefold()
        if typed == self._filtered_by:
            return
        self._filtered_by = typed
        texts = [row.plain.casefold().lstrip() for row in self.rows]
        matching = [at for at, text in enumerate(texts) if all(word in text for word in typed.split())]
        self.shown = sorted(matching, key=lambda at: not texts[at].startswith(typed))
        self.menu.resize(len(self.shown), at=0)
        self.redraw()

    def clicked(self) -> None:
        self._choose()

    def _choose(self) -> None:
        if self.shown:
            self.finish(lambda: self.then(self.shown[self.menu.at]))
        else:
            self.tell("Nothing matches what you have typed.")


class _Finder(Input):
    """A key that is one of the picker's commands, such as ?, is not typed."""

    def __init__(self, picker: Picker) -> None:
        super().__init__(placeholder="Type to find")
        self.cursor_blink, self._picker = False, picker

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and any(each.key == key_of(event) for each in self._picker.all_commands()):
            event.stop().prevent_default()
            self._picker.press(key_of(event))


class MultiPicker(Picker):
    """Space marks several, in order. With none marked, Enter takes the one under the cursor."""

    def __init__(
        self,
        owner: Page,
        title: str,
        rows: Sequence[Content],
        then: Callable[[list[int]], object],
        does: str = "Add",
    ) -> None:
        super().__init__(owner, title, rows, lambda at: then(self.marked or [at]), 0, "")
        self.does = does
        self.marked: list[int] = []

    def row(self, at: int) -> Content:
        return line(("✓ ", ACCENT) if at in self.marked else "  ", self.rows[at])

    def commands(self) -> list[Command]:
        choose, *rest = super().commands()
        label = f"{self.does} ({len(self.marked)})" if self.marked else self.does
        return [Command("enter", label, choose), Command("space", "Mark several", self._mark), *rest]

    def _mark(self) -> None:
        # A fast typist's space can arrive before word of the letters before it.
        self.on_input_changed()
        if not self.shown:
            return
        at = self.shown[self.menu.at]
        self.marked = (
            [each for each in self.marked if each != at] if at in self.marked else [*self.marked, at]
        )
        with self.finder.prevent(Input.Changed):
            self.finder.value = ""
        self.shown, self._filtered_by = list(range(len(self.rows))), ""
        self.menu.resize(len(self.rows), at + 1)

    def clicked(self) -> None:
        self._mark()


class TextPrompt(Dialog):
    AUTO_FOCUS = "Input"

    def __init__(
        self,
        owner: Page,
        title: str,
        read: Callable[[str], Any],
        then: Callable[[Any], object],
        value: str,
        about: str,
    ) -> None:
        super().__init__(owner, title)
        self.read, self.then, self.about, self.problem = read, then, about, ""
        self.input, self.panel = text_input(value), Panel(self.lines)

    def lay_out(self) -> None:
        self.panel.styles.height = max(1, len(self.lines(*self.room)))

    def body(self) -> ComposeResult:
        yield self.input
        yield self.panel

    def lines(self, width: int, height: int) -> list[Content]:
        return paragraph(self.problem or self.about, width, ACCENT if self.problem else QUIET)

    def commands(self) -> list[Command]:
        return [Command("enter", "Done", self._submit), Command("escape", "Cancel", self.leave)]

    def _submit(self) -> None:
        try:
            value = self.read(one_line(self.input.value))
        except Mistake as mistake:
            self.problem = capital(str(mistake))
        else:
            self.finish(lambda: self.then(value))


class Reader(Dialog):
    """Something to read."""

    def __init__(self, owner: Page, title: str, text: Callable[[int], list[Content]], *more: Command) -> None:
        super().__init__(owner, title)
        self.more, self.reading = more, TextPane(text)

    def body(self) -> ComposeResult:
        yield self.reading

    def lay_out(self) -> None:
        width, height = self.room
        self.reading.styles.height = max(1, min(height, len(self.reading.lines(width - 1))))

    def commands(self) -> list[Command]:
        return [
            Command("escape", "Close", self.leave),
            Command("enter", "Close", self.leave, in_bar=False),
            *self.more,
        ]

    def take_key(self, key: str) -> bool:
        return self.reading.key(key)


def text_input(value: str = "", placeholder: str = "") -> Input:
    widget = Input(value, placeholder)
    widget.cursor_blink = False
    return widget
