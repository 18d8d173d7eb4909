"""Where a wound goes: three bars for each way of taking it."""

from collections.abc import Mapping
from typing import Self

from textual.content import Content

from engine.characters.upp import PHYSICAL, Scores
from engine.core.prompts import Choice, Chosen, Reply
from engine.core.state import FightState
from journal.basics.english import sentence
from journal.basics.text import one_line
from journal.notes.labels import named_scores
from tui.systems.question import Question
from tui.widgets.menu import Menu
from tui.widgets.page import Command
from tui.widgets.scores import MOST_PIPS, pips
from tui.widgets.text import HURT, QUIET, line, padded, paragraph, quiet

STANDING = "still up"


class PlacingQuestion(Question):
    def __init__(
        self,
        state: FightState,
        choice: Choice,
        suggested: Chosen,
        words: tuple[str, str],
        few: Mapping[Scores, str],
        results: Mapping[Scores, str],
    ) -> None:
        """`few` has the placings to show at first, with their merits. `results` has all, with what each means."""
        super().__init__(state)
        assert choice.who is not None and isinstance(suggested.option, tuple)
        self.focus, self.fighter = choice.who, state.fighters[choice.who]
        self.title, self.about = words
        self.few, self.results, self._above = few, results, 0
        self.first_shown = [each for each in results if each in few or each == suggested.option]
        self._show(self.first_shown, suggested.option)

    def _show(self, placings: list[Scores], chosen: Scores) -> None:
        self.shown, self.menu = placings, Menu(len(placings), placings.index(chosen))

    def _show_all(self) -> None:
        self._show(list(self.results), self.shown[self.menu.at])

    def _show_few(self) -> None:
        chosen = self.shown[self.menu.at]
        self._show([each for each in self.results if each in self.first_shown or each == chosen], chosen)

    def lines(self, width: int, height: int) -> list[Content]:
        widths = [min(whole, MOST_PIPS) + len(" 10  ") for whole in self.fighter.fresh]

        def row(at: int, room: int) -> Content:
            placing = self.shown[at]
            bars = [
                line(pips(now, was, whole), (f" {now}", HURT if now < was else ""))
                for now, was, whole in zip(placing, self.fighter.scores, self.fighter.fresh, strict=True)
            ]
            result, merit = self.results[placing], self.few.get(placing)
            said = line(
                *map(padded, bars, widths, strict=True), (result, QUIET if result == STANDING else HURT)
            )
            return (
                line(said, (f"; {merit}", QUIET))
                if merit and said.cell_length + len(merit) + 2 <= room
                else said
            )

        others = len(self.results) - len(self.shown)
        heading = (
            "  "
            + "".join(map(str.ljust, PHYSICAL, widths, strict=True))
            + (f"space lists {others} more" if others else "")
        )
        above = [*paragraph(sentence(self.about), width), quiet(heading)]
        self._above = len(above)
        return above + self.menu.lines(row, width, height - len(above))

    def commands(self) -> list[Command]:
        commands = [Command("up", "Choose", None)]
        if len(self.shown) < len(self.results):
            commands.append(Command("space", "Every placing", self._show_all))
        elif len(self.results) > len(self.first_shown) + 1:
            commands.append(Command("escape", "Fewer", self._show_few))
        return commands

    def take_key(self, key: str) -> bool:
        return key not in ("pageup", "pagedown") and self.menu.key(key)

    def click(self, y: int) -> bool:
        if y == self._above - 1:
            self._show_all()
            return False
        return self.menu.click(y - self._above)

    def summary(self, reply: Reply) -> str:
        assert isinstance(reply, Chosen) and isinstance(reply.option, tuple)
        return f"{self.title}  {one_line(named_scores(reply.option))}"

    def as_it_stands(self) -> Chosen:
        return self.reply()

    def carry_on_from(self, earlier: Self) -> None:
        if earlier.results == self.results:
            self.shown, self.menu = earlier.shown, earlier.menu

    def reply(self) -> Chosen:
        return Chosen(self.shown[self.menu.at])
