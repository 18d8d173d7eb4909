"""A throw: the app's dice on Enter, or real dice typed in."""

from collections.abc import Callable
from typing import Self

from textual.content import Content

from engine.basics.mistake import Mistake
from engine.core.prompts import SKIPPED, Reply, Roll, Throw, picked, total_dm
from engine.core.state import FightState
from journal.basics.english import CHARACTERISTICS, listed, sentence, signed
from journal.basics.text import one_line
from journal.notes.labels import itemised, need_phrase
from tui.systems.question import Question
from tui.systems.typed_dice import LETTERS, read_roll, what_to_type
from tui.widgets.page import Command
from tui.widgets.text import ACCENT, QUIET, STRONG, line, paragraph

LONGEST_ENTRY = 200


class ThrowQuestion(Question):
    def __init__(
        self,
        state: FightState,
        throw: Throw,
        app_roll: Roll,
        by_hand: bool,
        words: tuple[str, list[str]],
        result_of: Callable[[Throw, Roll], str],
    ) -> None:
        super().__init__(state)
        self.throw, self.app_roll, self.by_hand = throw, app_roll, by_hand
        self.typed, self.problem, self.app_throws = "", "", False
        self.focus = throw.who
        self.title, self.about = words
        self.result_of = result_of

    @property
    def confirm(self) -> str:  # type: ignore[override]
        return "Confirm" if self.by_hand or self.typed or self.app_roll == SKIPPED else "Throw"

    def lines(self, width: int, height: int) -> list[Content]:
        throw = self.throw
        lines = [row for text in self.about for row in paragraph(sentence(text), width)]
        if throw.target is not None and throw.need is not None and throw.dice.count == 2:
            dm = f" with DM {signed(total_dm(throw.dms))}" if throw.dms else ""
            lines.append(line((f"{throw.target}+{dm}: {need_phrase(throw.need)}", STRONG)))
        if throw.dms and not throw.on_a_table:
            lines += paragraph(itemised(throw.dms, " · "), width, QUIET)
        entry = paragraph(self._entry(), width)
        return lines[: max(0, height - len(entry))] + entry

    def _entry(self) -> Content:
        if self.app_roll == SKIPPED and not self.typed:
            return line(("▸ ", ACCENT), "No dice are needed. Enter goes on.")
        if not self.by_hand and not self.typed:
            return line(("▸ ", ACCENT), "Enter throws.", (" Or type what your own dice show.", QUIET))
        start = line(("▸ ", ACCENT), f"Your {self.throw.dice.count}D: ", (self.typed, STRONG), ("▏ ", ACCENT))
        if self.problem:
            return line(start, (self.problem, ACCENT))
        try:
            return line(start, self._echo(read_roll(self.typed, self.throw)))
        except Mistake as mistake:
            return line(start, (str(mistake), QUIET))

    def _echo(self, roll: Roll) -> str:
        throw = self.throw
        if throw.among:
            return f"= {CHARACTERISTICS[picked(throw, roll)]}"
        said = (
            f"{listed(roll.faces)}, making {roll.total}"
            if len(roll.faces) > 1
            else f"a total of {roll.total}"
        )
        change = total_dm(throw.dms) + throw.dice.add
        said += f"; {signed(change)} is {roll.total + change}" if change else ""
        result = self.result_of(throw, roll)
        return f"= {said}: {result}" if result else f"= {said}"

    def commands(self) -> list[Command]:
        return [Command("space", "App throws", None)] if self.by_hand and not self.typed else []

    def paste(self, text: str) -> None:
        self.typed, self.problem = (self.typed + one_line(text))[:LONGEST_ENTRY], ""

    def summary(self, reply: Reply) -> str:
        assert isinstance(reply, Roll)
        return f"{self.title.removeprefix('Next: ')}  {listed(reply.faces) or reply.total or ''}"

    def claims(self, key: str) -> bool:
        return (key == "escape" and bool(self.typed)) or (bool(self.throw.among) and key in tuple(LETTERS))

    def take_key(self, key: str) -> bool:
        if key == "backspace" or (key == "escape" and self.typed):
            self.typed = self.typed[:-1] if key == "backspace" else ""
        elif len(key) == 1 and self.throw.among and key.lower() in LETTERS:
            self.typed = key
        elif key in tuple("0123456789") or (self.typed and key in ("space", ",", "+")):
            self.typed = (self.typed + key.replace("space", " "))[:LONGEST_ENTRY]
        elif key == "space":
            self.app_throws = True
        else:
            return False
        self.problem = ""
        return True

    def as_it_stands(self) -> Roll | None:
        return read_roll(self.typed, self.throw) if self.typed else None

    def carry_on_from(self, earlier: Self) -> None:
        self.typed = earlier.typed

    def reply(self) -> Roll | None:
        if self.app_throws or not (self.by_hand or self.typed):
            self.app_throws = False
            return self.app_roll
        try:
            return read_roll(self.typed, self.throw)
        except Mistake as mistake:
            self.problem = (
                str(mistake)
                if self.typed
                else f"Type {what_to_type(self.throw)}, or Space for the app's dice."
            )
            return None

    def click(self, y: int) -> bool:
        return not self.by_hand
