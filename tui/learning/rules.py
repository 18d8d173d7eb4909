"""The rules reference."""

from functools import lru_cache

from textual.content import Content

from journal.notes.topics import topic_id
from journal.reference.pages import GLOSSARY, contents, find, page, title, weapons
from tui.widgets.dialogs import Reader
from tui.widgets.listing import Listing
from tui.widgets.page import Command
from tui.widgets.rule_pages import page_lines
from tui.widgets.scrolling import TallRowList
from tui.widgets.text import line, paragraph


@lru_cache(maxsize=512)
def _wrapped_title(entry: str, width: int) -> Content:
    return line("\n ").join(paragraph(title(entry), width - 1))


class RulesScreen(Listing[str]):
    heading = "The rules"
    list_kind = TallRowList

    def __init__(self, rule: str = "dice") -> None:
        super().__init__()
        self.wanted_at = contents().index(rule if rule == GLOSSARY else topic_id(rule))

    def load(self) -> list[str]:
        return [*contents(), *weapons()]

    def matching(self) -> list[str]:
        return find(self.sought) if self.sought.strip() else list(self.entries)

    def row(self, entry: str, width: int) -> Content:
        return _wrapped_title(entry, width)

    def lay_out(self) -> None:
        self.list_box.styles.width = 24 if self.narrow else 36
        self.reading.border_title = Content(title(self.chosen) if self.chosen else "")

    def details(self, entry: str, width: int) -> list[Content]:
        return page_lines(page(entry, self.sought), width)

    def actions(self, entry: str | None) -> list[Command]:
        if not entry:
            return []
        return [
            Command(
                "enter",
                "Read in full",
                lambda: self.app.push_screen(
                    Reader(self, title(entry), lambda width: self.details(entry, width))
                ),
            )
        ]
