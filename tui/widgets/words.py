"""Explaining the words and symbols that are on the screen, whichever screen it is."""

from functools import lru_cache

from textual.app import ComposeResult
from textual.content import Content

from journal.reference.glossary import Definition, found_in, glossary, look_up
from journal.reference.pages import GLOSSARY
from tui.widgets.columns import labelled
from tui.widgets.dialogs import Reader, text_input
from tui.widgets.page import Command, Page
from tui.widgets.text import QUIET, STRONG, line, paragraph

TERM = 14
"""The columns that a term has to itself."""


def text_showing(page: Page) -> str:
    """Each widget's lines are read together, so that a phrase is found even where it has been wrapped."""
    widgets = [each for each in page.query("*") if each.region]
    return "\n".join(strip.text for each in widgets for strip in each.render_lines(each.region.reset_offset))


def definition_lines(definitions: list[Definition], width: int) -> list[Content]:
    return [row for each in definitions for row in _lines_of(each, width)]


@lru_cache(maxsize=512)
def _lines_of(definition: Definition, width: int) -> list[Content]:
    term = line((definition.term, STRONG))
    if term.cell_length < TERM:
        return labelled(term, TERM, definition.means, width)
    return [term, *labelled("", TERM, definition.means, width)]


class WordsDialog(Reader):
    """Typing looks through the whole glossary."""

    AUTO_FOCUS = "Input"
    widest = 120

    def __init__(self, owner: Page) -> None:
        super().__init__(owner, "Words on the screen", self._lines)
        self.known = glossary(owner.campaign.armoury())
        self.showing = found_in(text_showing(owner), self.known)
        self.finder = text_input(placeholder="Type any word or symbol")

    def body(self) -> ComposeResult:
        yield self.finder
        yield self.reading

    def lay_out(self) -> None:
        # The box keeps its height while the list is narrowed, so that the line being typed stays put.
        self.reading.styles.height = max(1, self.room[1] - 1)

    def _lines(self, width: int) -> list[Content]:
        sought = self.finder.value
        found = look_up(sought, self.known) if sought.strip() else self.showing
        return definition_lines(found, width) or paragraph("The glossary has nothing for that.", width, QUIET)

    def on_input_changed(self) -> None:
        self.reading.to_the_top()
        self.redraw()

    def all_commands(self) -> list[Command]:
        whole = Command(
            "tab", "The whole glossary", lambda: self.finish(lambda: self.rangeband.open("rules", GLOSSARY))
        )
        return [*self.commands(), Command("up", "Scroll", None), whole]

    def take_key(self, key: str) -> bool:
        moves_the_cursor = self.finder.value and key in ("home", "end")
        return not moves_the_cursor and self.reading.key(key)
