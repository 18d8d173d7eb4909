"""The steps that one key brings, worked out before any of them is saved."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from engine import referee, systems
from engine.mistake import Mistake
from engine.prompts import SKIPPED, Choice, Prompt, Reply, Throw
from engine.rulings import Ruling
from engine.solo import Aside
from engine.systems import AnyState, AnyTurn
from journal.learning.lessons import LessonStep
from journal.lines import Step

if TYPE_CHECKING:
    from journal.fight import Fight

Stop = Callable[[AnyState, Prompt], bool]


def _question(prompt: Prompt | None) -> object:
    """What a prompt is about, apart from its DMs and options."""
    return prompt and (
        prompt.why,
        prompt.side,
        prompt.who,
        prompt.dice if isinstance(prompt, Throw) else None,
    )


class Run:
    """Steps that will be saved together."""

    turn: AnyTurn

    def __init__(self, fight: "Fight", parent: int | None, turn: AnyTurn | None = None) -> None:
        self.fight, self.parent, self.seats = fight, parent, fight.history.seats
        self.steps: list[Step] = []
        self.answers: list[tuple[AnyState, Reply]] = []
        if turn:
            self.turn = turn

    def add(
        self, turn: AnyTurn, reply: Reply | None = None, asked: bool = False, replaces: int | None = None
    ) -> None:
        id = len(self.fight.history.steps) + len(self.steps)
        self.steps.append(Step(id, self.parent, tuple(turn.events), reply, asked, replaces))
        self.parent, self.turn = id, turn

    def answer(self, reply: Reply, asked: bool = False, replaces: int | None = None) -> None:
        state = self.turn.state
        self.add(systems.advance(self.turn, reply), reply, asked, replaces)
        self.answers.append((state, reply))

    def scripted(self) -> LessonStep | None:
        return self.fight.script.step_for(self.turn.prompt, self.answers) if self.fight.script else None

    def suggestion(self) -> Reply:
        _, state, prompt = self.turn
        assert prompt
        step = self.scripted()
        return step.reply(state, prompt) if step else self.fight.by_tactics(state, prompt, len(self.steps))

    def stops(self) -> bool:
        if step := self.scripted():
            return bool(step.say)
        return self.turn.prompt is None or self.seats.stops_at(self.turn.state, self.turn.prompt)

    def own_answer(self) -> Reply:
        _, state, prompt = self.turn
        skipped = isinstance(prompt, Throw) and self.seats.skips(state, prompt) and not self.scripted()
        return SKIPPED if skipped else self.suggestion()

    def to_next_stop(self, until: Stop | None = None) -> list[Step]:
        while self.turn.prompt and not (until(self.turn.state, self.turn.prompt) if until else self.stops()):
            self.answer(self.own_answer())
        return self.steps

    def repeat(self, old: Step, was: Prompt | None) -> bool:
        """Give an old step's answer again, if it fits."""
        if isinstance(ruling := old.events[0], Ruling):
            try:
                self.add(referee.rule(self.turn.state, ruling), None, old.asked, old.id)
            except Mistake:
                return False
            return True
        if not old.reply:
            aside = isinstance(old.events[0], Aside)
            if aside:
                self.add(self.turn._replace(events=list(old.events)), None, old.asked, old.id)
            return aside
        now = self.turn.prompt
        if _question(was) != _question(now):
            return False
        # What the app chose for the best, it chooses afresh.
        reply = self.own_answer() if isinstance(now, Choice) and not old.asked else old.reply
        try:
            self.answer(reply, old.asked, old.id)
        except Mistake:
            return False
        return True
