"""Putting a prompt to the player: in the fight's own panel, or in a box over it."""

from collections.abc import Callable

from textual.content import Content

from engine.classic.state import State
from engine.prompts import (
    SKIPPED,
    Allot,
    Allotted,
    Assign,
    Choice,
    Chosen,
    Ordered,
    Orders,
    Prompt,
    Reply,
    Roll,
    Taken,
    Throw,
)
from engine.seats import Seats
from engine.systems import AnyState
from tui.fight.abbreviated.questions import AllotQuestion, TestQuestion
from tui.fight.questions.choices import ChoiceQuestion
from tui.fight.questions.orders import OrdersQuestion
from tui.fight.questions.question import Question
from tui.fight.questions.throws import ThrowQuestion
from tui.widgets.dialogs import Dialog
from tui.widgets.page import Command, Page


def question_for(state: AnyState, prompt: Prompt, suggested: Reply, seats: Seats) -> Question:
    question = _question_for(state, prompt, suggested, seats)
    question.practice = seats.practice
    return question


def _question_for(state: AnyState, prompt: Prompt, suggested: Reply, seats: Seats) -> Question:
    if isinstance(prompt, Throw) and isinstance(suggested, Roll):
        if seats.skips(state, prompt):
            return ThrowQuestion(state, prompt, SKIPPED, by_hand=False)
        return ThrowQuestion(state, prompt, suggested, seats.by_hand(state, prompt))
    if isinstance(prompt, Choice) and isinstance(suggested, Chosen):
        return ChoiceQuestion(state, prompt, suggested)
    if not isinstance(state, State):
        if isinstance(prompt, Assign) and isinstance(suggested, Taken):
            return TestQuestion(state, prompt, suggested)
        assert isinstance(prompt, Allot) and isinstance(suggested, Allotted)
        return AllotQuestion(state, prompt, suggested)
    assert isinstance(prompt, Orders) and isinstance(suggested, Ordered)
    return OrdersQuestion(state, prompt, suggested, seats.manual)


def app_throws(question: Question) -> bool:
    """Whether the key just taken has asked for the app's dice, which needs no Enter."""
    return isinstance(question, ThrowQuestion) and question.app_throws


class AskingDialog(Dialog):
    def __init__(self, owner: Page, question: Question, then: Callable[[Reply], object]) -> None:
        super().__init__(owner, question.title)
        self.question, self.then = question, then

    def lines(self, width: int, height: int) -> list[Content]:
        return self.question.lines(width, height)

    def commands(self) -> list[Command]:
        own = self.question.commands()
        cancel = [Command("escape", "Cancel", self.leave)] * all(each.key != "escape" for each in own)
        return [Command("enter", self.question.confirm, self._confirm), *own, *cancel]

    def take_key(self, key: str) -> bool:
        taken = self.question.take_key(key)
        if app_throws(self.question):
            self._confirm()
        return taken

    def clicked(self, y: int) -> None:
        if self.question.click(y):
            self._confirm()

    def _confirm(self) -> None:
        if reply := self.question.reply():
            self.finish(lambda: self.then(reply))
