"""A fight in play."""

from pathlib import Path

from engine.basics.mistake import Mistake
from engine.core.encounter import Encounter
from engine.core.procedure import Turn
from engine.core.prompts import Prompt, Reply, follows_a_hit
from engine.core.rulings import Ruling
from engine.core.state import FightState
from engine.play import referee, turns
from engine.systems import system_for
from journal.playing.open_record import OpenRecord, new_record
from journal.playing.pending_steps import PendingSteps, Stop
from journal.records.history import History
from journal.records.lines import Redo, Step, Undo
from journal.records.record import Record
lazy from journal.playing.lessons import Lesson
lazy from journal.playing.script import Script
lazy from journal.records.reading import read_history


class Fight(OpenRecord):
    def __init__(self, record: Record, history: History) -> None:
        super().__init__(record, history)
        self.script: Script | None = None
        self._prompt: tuple[FightState, Prompt | None] | None = None

    @classmethod
    def start(
        cls,
        folder: Path,
        encounter: Encounter,
        seed: int | None = None,
        lesson: tuple[str, Lesson] | None = None,
    ) -> Fight:
        # A fight that cannot begin must leave no record.
        turns.check_size(encounter)
        first = turns.begin(encounter)
        fight = cls(*new_record(folder, first.state.encounter, seed, lesson=lesson[0] if lesson else ""))
        fight.script = Script(lesson[1], fight.history) if lesson else None
        fight._begin(first)
        return fight

    def _pending(self, parent: int | None, turn: Turn | None = None) -> PendingSteps:
        return PendingSteps(self.history, self.script, parent, turn)

    def _begin(self, first: Turn) -> None:
        pending = self._pending(None)
        pending.add(first)
        self.save(pending.to_next_stop())

    @classmethod
    def open(cls, path: Path) -> Fight:
        record = Record(path)
        record.claim()
        try:
            fight = cls(record, read_history(record))
            if fight.history.is_episode:
                raise Mistake(f"{path}: it is an episode. Open it with `rangeband write`.")
            if not fight.history.path:
                fight._begin(turns.begin(fight.history.encounter))
            fight._catch_up()
        except Mistake:
            record.release()
            raise
        return fight

    def _catch_up(self) -> None:
        """A fight that an earlier release stored may stand at a question that the rules no longer ask."""
        if not self.prompt and not self.state.ended:
            pending = self._pending(self.history.path[-1].id)
            pending.add(system_for(self.history.encounter.rules).procedure.settle(self.state, []))
            self.save(pending.to_next_stop())

    @property
    def prompt(self) -> Prompt | None:
        if not self._prompt or self._prompt[0] is not self.state:
            self._prompt = self.state, turns.prompt(self.state)
        return self._prompt[1]

    @property
    def turn(self) -> Turn:
        return Turn([], self.state, self.prompt)

    def suggestion(self) -> Reply:
        """What Enter would answer."""
        return self._pending(None, self.turn).suggestion()

    def play(self, reply: Reply | None = None, until: Stop | None = None) -> None:
        """Answer the prompt, by default with the suggestion, and go on to where the player is next needed."""
        if self.prompt is None:
            raise Mistake("The fight is over.")
        pending = self._pending(self.history.path[-1].id, self.turn)
        pending.answer(reply or self.suggestion(), asked=True)
        pending.to_next_stop(until)
        if not until and not pending.scripted() and pending.controls.goes_on(self.prompt, pending.turn):
            pending.answer(pending.own_answer())
            pending.to_next_stop()
        self.save(pending.steps)

    def play_round(self, reply: Reply | None = None) -> None:
        """Fast-forward to the start of the next round."""
        now = max(1, self.state.round)
        stops_at = self.history.controls.stops_at
        self.play(reply, until=lambda state, prompt: state.round > now and stops_at(state, prompt))

    def play_out(self, reply: Reply | None = None) -> None:
        self.play(reply, until=lambda state, prompt: False)

    def interpose(self, turn: Turn) -> None:
        """Take a turn that answers no prompt, such as the player's ending the fight."""
        pending = self._pending(self.history.path[-1].id)
        pending.add(turn, asked=True)
        self.save(pending.to_next_stop())

    def rule(self, ruling: Ruling) -> None:
        self.interpose(referee.rule(self.state, ruling))

    def _was_open(self, step: Step) -> bool:
        """Whether play can go back to just before a step, since something is still asked there."""
        before = self.history.state_before(step)
        return bool(before.ended or turns.prompt(before))

    def undo(self) -> bool:
        asked = next(
            (step for step in reversed(self.history.path) if step.asked and self._was_open(step)), None
        )
        if asked and asked.parent is not None:
            self.save([Undo(asked.parent)])
        return asked is not None

    def redo(self) -> bool:
        possible = bool(self.history.redos)
        self.save([Redo()] if possible else [])
        self._catch_up()
        return possible

    def correct(self, step: Step, reply: Reply) -> int:
        """Change an earlier answer, keeping later ones while they still fit. Returns how many did not."""
        history = self.history
        later = history.path[history.path.index(step) + 1 :]
        before = history.state_before(step)
        pending = self._pending(step.parent, Turn([], before, turns.prompt(before)))
        pending.answer(reply, asked=True, replaces=step.id)
        while later:
            old = later[0]
            was = turns.prompt(history.state_before(old)) if old.reply else None
            if pending.repeat(old, was) or (
                was and follows_a_hit(was) and not follows_a_hit(pending.turn.prompt)
            ):
                later.pop(0)
            elif pending.turn.prompt and follows_a_hit(pending.turn.prompt) and not pending.stops():
                pending.answer(pending.own_answer())
            else:
                break
        self.save(pending.to_next_stop())
        return sum(each.asked for each in later)
