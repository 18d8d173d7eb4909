"""The rules reference, and the box that answers "why?"."""

from textual.content import Content

from journal.learning.reference import find, page, title, weapons
from journal.learning.topics import topic_id, topics
from journal.learning.why import Point
from tui.learning.pages import page_lines, point_lines
from tui.widgets.dialogs import Reader
from tui.widgets.ink import line
from tui.widgets.listing import Listing
from tui.widgets.page import Command, Page


class RulesScreen(Listing[str]):
    heading = "The rules"
    DEFAULT_CLASSES = "slim"

    def __init__(self, rule: str = "dice") -> None:
        super().__init__()
        self.menu.at = list(topics()).index(topic_id(rule))

    def load(self) -> list[str]:
        return [*topics(), *weapons()]

    def matching(self) -> list[str]:
        return find(self.sought) if self.sought.strip() else list(self.entries)

    def row(self, entry: str, width: int) -> Content:
        return line(title(entry))

    def details(self, entry: str, width: int) -> list[Content]:
        return page_lines(page(entry), width)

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


def show_why(page: Page, points: list[Point], *more: Command) -> None:
    reference = Command("r", "Rules reference", lambda: page.app.push_screen(RulesScreen(points[0].rule)))
    page.app.push_screen(
        Reader(
            page,
            "Why?",
            lambda width: point_lines(points, width),
            Command("up", "Scroll", None),
            *more,
            reference,
        )
    )
