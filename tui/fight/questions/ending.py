"""What next, when the fight is over."""

from textual.content import Content

from engine.systems import AnyState
from journal.notes.english import sentence
from journal.notes.outcome import ending_sentence
from tui.fight.questions.question import Question
from tui.widgets.ink import QUIET, line, paragraph
from tui.widgets.menu import Menu
from tui.widgets.page import Command

LONGEST_TITLE = 58


class EndingQuestion(Question):
    confirm = "Open"

    def __init__(self, state: AnyState, where: str, onward: list[Command]) -> None:
        super().__init__(state)
        self.result = sentence(ending_sentence(self.cast, state))
        self.title = self.result[:-1] if len(self.result) < LONGEST_TITLE else "The fight is over"
        self.where, self.onward = where, onward
        self.menu, self._above = Menu(len(onward)), 0

    def lines(self, width: int, height: int) -> list[Content]:
        def row(at: int, _: int) -> Content:
            return line(f"{self.onward[at].label:<12}", (self.onward[at].about, QUIET))

        above = paragraph(self.result, width) * (len(self.result) >= LONGEST_TITLE) + paragraph(
            self.where, width
        )
        self._above = len(above)
        return above + self.menu.lines(row, width, height - len(above))

    def take_key(self, key: str) -> bool:
        return key in ("up", "down") and self.menu.key(key)

    def click(self, y: int) -> bool:
        return self.menu.click(y - self._above)

    def reply(self) -> None:
        self.onward[self.menu.at]()
