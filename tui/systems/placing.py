"""Where a wound goes: three bars for each way of taking it."""

from collections.abc import Mapping
from typing import Self

from textual.content import Content

from engine.characters.upp import PHYSICAL, Scores
from engine.core.prompts import Choice, Chosen, Reply
from engine.core.state import FightState
from journal.basics.english import counted, sentence
from journal.basics.text import one_line
from journal.notes.labels import named_scores
from tui.systems.question import Question
from tui.widgets.menu import Menu
from tui.widgets.page import Command
from tui.widgets.scores import MOST_PIPS, pips
from tui.widgets.text import BLANK, HURT, QUIET, line, padded, paragraph, quiet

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
        self._show([each for each in results if each in few or each == suggested.option], suggested.option)

    def _show(self, placings: list[Scores], chosen: Scores) -> None:
        self.shown, self.menu = placings, Menu(len(placings), placings.index(chosen))

    def _show_all(self) -> None:
        self._show(list(self.results), self.shown[self.menu.at])

    def _row(self, placing: Scores, width: int) -> Content:
        """The bars give way to the words."""
        result, merit = self.results[placing], self.few.get(placing, "")
        words = line((result, QUIET if result == STANDING else HURT), (f"; {merit}" if merit else "", QUIET))
        room = (
            width
            - 3 * len("STR 10   ")
            - max(len(f"{self.results[each]}; {self.few.get(each, '')}") for each in self.shown)
        )
        most = min(max(self.fighter.fresh), MOST_PIPS)
        bars = []
        for name, now, was, whole in zip(
            PHYSICAL, placing, self.fighter.scores, self.fighter.fresh, strict=True
        ):
            bar = (
                padded(pips(now, was, whole), min(whole, most))
                if sum(min(each, most) for each in self.fighter.fresh) <= room
                else BLANK
            )
            bars.append(line((f"{name} ", QUIET), (f"{now:<2} ", HURT if now < was else ""), bar, "  "))
        return line(*bars, words)

    def lines(self, width: int, height: int) -> list[Content]:
        above = paragraph(sentence(self.about), width)
        self._above = len(above)
        rows = self.menu.lines(lambda at, room: self._row(self.shown[at], room), width, height - len(above))
        others = len(self.results) - len(self.shown)
        return above + rows + ([quiet(f"  Space lists {counted(others, 'more way')}.")] if others else [])

    def commands(self) -> list[Command]:
        more = (
            [Command("space", "Every placing", self._show_all)] if len(self.shown) < len(self.results) else []
        )
        return [Command("up", "Choose", None), *more]

    def take_key(self, key: str) -> bool:
        return key not in ("pageup", "pagedown") and self.menu.key(key)

    def click(self, y: int) -> bool:
        if y == self._above + len(self.shown):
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
