"""A question in a box over the fight."""

from collections.abc import Callable

from textual import events
from textual.app import ComposeResult

from engine.core.prompts import Reply
from tui.systems.question import Question
from tui.widgets.dialogs import Dialog
from tui.widgets.page import Command, Page
from tui.widgets.panel import Panel


class AskingDialog(Dialog):
    def __init__(self, owner: Page, question: Question, then: Callable[[Reply], object]) -> None:
        super().__init__(owner, question.title)
        self.question, self.then, question.page = question, then, self
        self.panel = Panel(
            question.lines,
            click=lambda x, y: self.attempt(lambda: self.clicked(y)),
            wheel=lambda by: self.attempt(lambda: question.take_key("down" if by > 0 else "up")),
        )

    def body(self) -> ComposeResult:
        yield self.panel

    def lay_out(self) -> None:
        self.panel.styles.height = max(1, len(self.question.lines(*self.room)))

    def on_paste(self, event: events.Paste) -> None:
        self.attempt(lambda: self.question.paste(event.text))

    def commands(self) -> list[Command]:
        own = self.question.commands()
        cancel = (
            [Command("escape", "Cancel", self.leave)] if all(each.key != "escape" for each in own) else []
        )
        return [Command("enter", self.question.confirm, self._confirm), *own, *cancel]

    def take_key(self, key: str) -> bool:
        taken = self.question.take_key(key)
        if self.question.app_throws:
            self._confirm()
        return taken

    def clicked(self, y: int) -> None:
        if self.question.click(y):
            self._confirm()

    def _confirm(self) -> None:
        if reply := self.question.reply():
            self.finish(lambda: self.then(reply))
