"""The steps that one key brings, worked out before any of them is saved."""

from collections.abc import Callable
from random import Random

from engine.basics.mistake import Mistake
from engine.core.asides import Aside
from engine.core.procedure import Turn
from engine.core.prompts import SKIPPED, Choice, Prompt, Reply, Throw
from engine.core.rulings import Ruling
from engine.core.state import FightState
from engine.play import referee, turns
from engine.play.autoplay import reply_to
from journal.records.history import History
from journal.records.lines import Step
lazy from journal.playing.lessons import LessonStep
lazy from journal.playing.script import Script

Stop = Callable[[FightState, Prompt], bool]


def dice_for_step(history: History, ahead: int = 0) -> Random:
    """Ids are never reused, so acting anew after an undo throws fresh dice."""
    return Random(f"{history.header.seed}:{len(history.steps) + ahead}")


def _question(prompt: Prompt | None) -> object:
    """What a prompt is about, apart from its DMs and options."""
    return prompt and (
        prompt.why,
        prompt.side,
        prompt.fighters,
        prompt.dice if isinstance(prompt, Throw) else None,
    )


class PendingSteps:
    """Steps that will be saved together."""

    turn: Turn

    def __init__(
        self, history: History, script: Script | None, parent: int | None, turn: Turn | None = None
    ) -> None:
        self.history, self.script, self.parent = history, script, parent
        self.controls = history.controls
        self.steps: list[Step] = []
        self.answers: list[tuple[FightState, Reply]] = []
        if turn:
            self.turn = turn

    def add(
        self, turn: Turn, reply: Reply | None = None, asked: bool = False, replaces: int | None = None
    ) -> None:
        id = len(self.history.steps) + len(self.steps)
        self.steps.append(Step(id, self.parent, tuple(turn.events), reply, asked, replaces))
        self.parent, self.turn = id, turn

    def answer(self, reply: Reply, asked: bool = False, replaces: int | None = None) -> None:
        state = self.turn.state
        self.add(turns.advance(self.turn, reply), reply, asked, replaces)
        self.answers.append((state, reply))

    def scripted(self) -> LessonStep | None:
        return self.script.step_for(self.turn.prompt, self.answers) if self.script else None

    def suggestion(self) -> Reply:
        _, state, prompt = self.turn
        assert prompt
        step = self.scripted()
        if step:
            return step.reply(state, prompt)
        return reply_to(state, prompt, dice_for_step(self.history, len(self.steps)), self.controls.manual)

    def stops(self) -> bool:
        if step := self.scripted():
            return bool(step.say)
        return self.turn.prompt is None or self.controls.stops_at(self.turn.state, self.turn.prompt)

    def own_answer(self) -> Reply:
        _, state, prompt = self.turn
        skipped = isinstance(prompt, Throw) and self.controls.skips(state, prompt) and not self.scripted()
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
