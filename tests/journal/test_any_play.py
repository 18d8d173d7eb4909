"""Random legal and illegal answers, rulings, corrections, undo, redo and reopening."""

import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from engine.basics.mistake import Mistake
from engine.core import rulings as r
from engine.core.prompts import DM, Choice, Chosen, Roll, Throw
from engine.play import referee, turns
from engine.play.autoplay import roll
from engine.systems.abbreviated.prompts import Allotted, Taken
from engine.systems.classic.model import events as e
from engine.systems.classic.model.orders import Attack, Move, Ordered, Orders
from engine.systems.classic.model.rulings import CoverSet, DarknessSet, Occupied, Placed
from engine.systems.classic.steps import procedure
from journal.playing.fight import Fight
from journal.posts.assembly import post_of
from journal.posts.chronicle import Chronicle
from journal.posts.drafting import draft_all
from journal.posts.publishing import Options, render
from journal.posts.writing import new_prose, story_beat
from tests.rosters import random_abbreviated, random_encounter, random_sheet

seeds = st.integers(0, 10**6).map(Random)
ILLEGAL = [Roll("hand", 999), Roll("hand", 7, (7,)), Chosen("never"), Ordered(()), Ordered((Move(0, "close", 99),)),
           Ordered((Attack(0, "spoon", 1),)), Taken(99, "Pilot", "DEX"), Allotted((-1, 999))]  # fmt: skip


def any_reply(state, prompt, rng):
    """Any legal answer, however foolish. None is the suggestion."""
    if isinstance(prompt, Orders):
        options = [procedure.options(state, prompt, who) for who in prompt.who]
        return Ordered(
            tuple(
                rng.choice([o for o in each if getattr(o, "status", "") != "surrender"]) for each in options
            )
        )
    if isinstance(prompt, Choice):
        return Chosen(rng.choice([each for each in prompt.options if each not in ("avoid", "escape")]))
    return roll(prompt, rng) if isinstance(prompt, Throw) else None


def any_ruling(state, rng):
    who = rng.randrange(len(state.fighters))
    fighter, dm = state.fighters[who], DM("referee", rng.choice([-2, 3]), "smoke")
    gear = random_sheet(rng, state.sheets[who].name)
    return rng.choice(
        [
            r.DMAdded(dm, rng.choice([None, who]), rng.random() < 0.5),
            r.DMRemoved(dm, who),
            referee.rescore(
                state,
                who,
                tuple(rng.choice([0, score, score, rng.randint(0, score)]) for score in fighter.fresh),
            ),
            r.Rearmed(who, state.sheets[who] if state.sheets[who].animal else gear),
            r.Reinforced(
                rng.randrange(2),
                (random_sheet(rng, f"Late {len(state.sheets)}", everything=True),),
                rng.randint(-2, 6),
            ),
            r.TakenOff(who),
            Placed(who, rng.choice([0, 1, 3, 30])),
            CoverSet((who,), rng.choice(["none", "cover"])),
            DarknessSet(rng.choice(["none", "total"])),
            Occupied(who, reason="the door"),
        ]
    )


class AnyPlay(RuleBasedStateMachine):
    @initialize(rng=seeds)
    def start(self, rng):
        self.folder = tempfile.TemporaryDirectory()
        meeting = random_abbreviated(rng) if rng.random() < 0.2 else random_encounter(rng)
        self.fight = Fight.start(Path(self.folder.name), meeting, 1)
        self.live, self.words = Chronicle(self.fight.history), []

    def teardown(self):
        if hasattr(self, "fight"):
            self.fight.close()
            self.folder.cleanup()

    @precondition(lambda self: self.fight.prompt)
    @rule(rng=seeds)
    def answer(self, rng):
        for _ in range(rng.randint(1, 6)):
            if self.fight.prompt:
                self.fight.play(
                    any_reply(self.fight.state, self.fight.prompt, rng) if rng.random() < 0.5 else None
                )

    @rule(reply=st.sampled_from(ILLEGAL))
    def answer_illegally(self, reply):
        saved = self.fight.record.path.read_bytes()
        with suppress(Mistake):
            self.fight.play(reply)
        assert self.fight.record.path.read_bytes() == saved

    @rule(rng=seeds)
    def make_a_ruling(self, rng):
        with suppress(Mistake):
            self.fight.rule(any_ruling(self.fight.state, rng))

    @rule(rng=seeds)
    def correct(self, rng):
        if steps := [step for step in self.fight.history.path if step.reply][-8:]:
            step = rng.choice(steps)
            state = self.fight.history.state_before(step)
            self.fight.correct(step, any_reply(state, turns.prompt(state), rng) or step.reply)

    @rule()
    def undo(self):
        self.fight.undo()

    @rule()
    def redo(self):
        self.fight.redo()

    @rule()
    def write(self):
        self.words.append(f"Passage {len(self.words)}.")
        self.fight.save([new_prose(self.fight.history, story_beat(self.fight.history), self.words[-1])])

    @rule()
    def reopen(self):
        was = self.fight
        was.close()
        self.fight = Fight.open(was.record.path)
        self.live = Chronicle(self.fight.history)
        assert (self.fight.state, self.fight.prompt, self.fight.history.redos) == (
            was.state,
            was.prompt,
            was.history.redos,
        )
        assert render([self.fight.history], Options()) == render([was.history], Options())
        assert all(post_of([was.history], detail=detail).blocks for detail in ("brief", "teaching"))
        assert all(line.text for line in draft_all(was.history))

    @invariant()
    def no_words_are_lost(self):
        body = self.live.so_far()
        assert body == Chronicle(self.fight.history).so_far()
        assert sorted(block.text for block in body if block.prose) == sorted(self.words)

    @invariant()
    def wound_points_are_conserved(self):
        for _, event, before, _ in self.fight.history.moments:
            # A pulled blow stops short of a serious wound.
            if isinstance(event, e.Wounded) and not before.wound.attack.pulled:
                assert sum(event.after) == max(0, sum(event.before) - before.wound.thrown.points)


TestAnyPlay = AnyPlay.TestCase
TestAnyPlay.settings = settings(max_examples=60, stateful_step_count=40)
