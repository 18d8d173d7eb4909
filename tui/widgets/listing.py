"""A searchable list, with the details of the chosen entry beside it."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.content import Content
from textual.widgets import Input

from engine.basics.mistake import Mistake
from tui.widgets.dialogs import text_input
from tui.widgets.page import Command, Page
from tui.widgets.scrolling import RowList, TextPane
from tui.widgets.text import ACCENT, QUIET, paragraph


class Listing[Entry](Page):
    DEFAULT_CSS = """
    Listing .listing { layout: horizontal; height: 1fr; }
    Listing .listing > * { height: 1fr; }
    Listing .listing > #list { width: 42%; }
    Listing.stacking.-narrow .listing { layout: vertical; }
    """
    empty = "There is nothing here yet."
    list_kind = RowList

    def __init__(self) -> None:
        super().__init__()
        self.entries: Sequence[Entry] = []
        self.shown: list[Entry] = []
        self.menu = self.list_kind(
            lambda at, width: self.row(self.shown[at], width), self._clicked, classes="fill"
        )
        self.reading = TextPane(self._details, classes="boxed")
        self.finder = text_input(placeholder="Find")
        self.finder.display = False
        self.list_box = Vertical(self.finder, self.menu, id="list", classes="boxed active")
        self.wanted_at: int | None = None
        """Where `load` would like the cursor."""
        self._seen = False
        self.problem = ""
        """Why the list cannot be read."""

    def load(self) -> Sequence[Entry]:
        raise NotImplementedError

    def row(self, entry: Entry, width: int) -> Content:
        raise NotImplementedError

    def details(self, entry: Entry, width: int) -> list[Content]:
        raise NotImplementedError

    def words(self, entry: Entry) -> str:
        """What a search looks through."""
        raise NotImplementedError

    def actions(self, entry: Entry | None) -> list[Command]:
        raise NotImplementedError

    @property
    def chosen(self) -> Entry | None:
        return self.shown[self.menu.at] if self.shown else None

    @property
    def sought(self) -> str:
        return self.finder.value

    def body(self) -> ComposeResult:
        self._load()
        with Container(classes="listing"):
            yield self.list_box
            yield self.reading

    def resumed(self) -> None:
        # The list has just been read if the screen is only now opening.
        if self._seen:
            self._load()
        self._seen = True

    def _load(self) -> None:
        try:
            self.entries, self.problem = self.load(), ""
        except Mistake as mistake:
            self.entries, self.problem = [], str(mistake)
        self.narrow_down()

    def matching(self) -> list[Entry]:
        words = self.sought.casefold().split()
        return [
            each for each in self.entries if not words or all(w in self.words(each).casefold() for w in words)
        ]

    def narrow_down(self) -> None:
        self.shown = self.matching()
        self.menu.resize(len(self.shown), self.wanted_at)
        self.wanted_at = None

    def _details(self, width: int) -> list[Content]:
        if self.chosen is not None:
            return self.details(self.chosen, width)
        if self.problem:
            return paragraph(self.problem, width, ACCENT)
        return paragraph("Nothing matches." if self.entries else self.empty, width, QUIET)

    def commands(self) -> list[Command]:
        if self.focused:
            return [
                Command("enter", "Done", self._stop_search),
                Command("escape", "Clear", self._clear_search),
            ]
        back = (
            Command("escape", "Clear", self._clear_search)
            if self.sought
            else Command("escape", "Back", self.leave)
        )
        first, *rest = self.actions(self.chosen) or [back]
        return [first, *([back] if first is not back else []), Command("/", "Find", self._search), *rest]

    def _search(self) -> None:
        self.finder.display = True
        self.set_focus(self.finder)

    def _stop_search(self) -> None:
        self.set_focus(None)
        self.finder.display = bool(self.sought)

    def forget_search(self) -> None:
        with self.finder.prevent(Input.Changed):
            self.finder.value = ""
        self.finder.display = False

    def _clear_search(self) -> None:
        self.set_focus(None)
        self.forget_search()
        self.narrow_down()

    def on_input_changed(self) -> None:
        self.wanted_at = 0
        self.reading.to_the_top()
        self.attempt(self.narrow_down)

    def take_key(self, key: str) -> bool:
        if key in ("pageup", "pagedown"):
            return self.reading.key(key)
        if self.focused and key in ("home", "end"):
            return False
        self.reading.to_the_top()
        return self.menu.key(key)

    def _clicked(self, again: bool) -> None:
        self.reading.to_the_top()
        self._stop_search()
        self.clicked_again(again)
