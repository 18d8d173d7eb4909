"""A fall or a death on the player's side, which stands in front of the fight until a key is pressed."""

from collections.abc import Callable, Sequence

from textual.content import Content

from engine.core.state import FightState, Moment
from journal.basics.english import sentence
from journal.notes.labels import scores_text
from tui.fight.latest import throws_in
from tui.systems.question import Question
from tui.systems.scores import DOWN_MARK
from tui.widgets.text import ACCENT, HURT, QUIET, line, paragraph


def newly_lost(before: FightState, now: FightState) -> list[int]:
    """Those of the player's side who have gone down, or died where they lay."""
    return [
        each.id
        for was, each in zip(before.fighters, now.fighters, strict=False)
        if each.side == now.encounter.player_side and each.down and each.condition != was.condition
    ]


class LossQuestion(Question):
    confirm = "Go on"

    def __init__(
        self, state: FightState, lost: Sequence[int], moments: Sequence[Moment], done: Callable[[], object]
    ) -> None:
        super().__init__(state)
        self.lost, self.done = lost, done
        fates = {state.fighters[who].condition for who in lost}
        self.title = sentence(self.cast.do(lost, "are dead" if fates == {"dead"} else "are down"))[:-1]
        self.felled_by = {
            harm.who: thrown for thrown in throws_in(state, moments) for harm in thrown.harms if harm.injury
        }

    def _fate(self, who: int) -> Content:
        fighter, thrown = self.state.fighters[who], self.felled_by.get(who)
        cause = ""
        if thrown and thrown.who is not None:
            cause = f", hit by {self.cast.name(thrown.who)} ({thrown.aside})"
        fate = f" {DOWN_MARK} {self.cast.short[who]} is {fighter.condition} "
        return line((fate, f"bold reverse {HURT}"), f" at {scores_text(fighter.scores)}{cause}.")

    def lines(self, width: int, height: int) -> list[Content]:
        side = [each for each in self.state.fighters if each.side == self.state.encounter.player_side]
        up = sum(each.condition == "fighting" for each in side)
        last = paragraph(
            line(
                ("▸ ", ACCENT),
                f"{up} of {len(side)} still fighting. Enter goes on.",
                (" Or w writes the moment.", QUIET),
            ),
            width,
        )
        fates = [row for who in self.lost for row in paragraph(self._fate(who), width)]
        return fates[: max(1, height - len(last))] + last

    def click(self, y: int) -> bool:
        return True

    def reply(self) -> None:
        self.done()
