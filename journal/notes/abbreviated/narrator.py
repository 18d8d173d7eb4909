"""The narrator of abbreviated fights."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial

from engine.core.events import Event, FightEnded, Recovered, StageReached
from engine.core.prompts import Prompt, Throw, total_dm
from engine.core.rulings import DMAdded, DMRemoved
from engine.core.state import Beat, Moment
from engine.systems.abbreviated import events as e
from engine.systems.abbreviated.state import State
from journal.notes.abbreviated import cues, sentences
from journal.notes.abbreviated.practice import quiz_on_test
from journal.notes.abbreviated.sentences import ARENAS
from journal.notes.abbreviated.settings import SETTING_WORDS
from journal.notes.abbreviated.tables import TABLES
from journal.notes.cast import Cast
from journal.notes.cues import Cue
from journal.notes.endings import changed_settings
from journal.notes.labels import sum_text
from journal.notes.narrator import Narrator
from journal.notes.practice import Quiz
from journal.notes.rulings import tell_rulings
from journal.notes.why import Point, about_dms, sum_of

HEADINGS = {"situation": "How it started", "tests": "How it played out", "reckoning": "The reckoning"}
RULE_OF: dict[type[Event], str] = {
    Recovered: "recovery",
    e.SituationSettled: "situation",
    e.IntensityThrown: "intensity",
    e.KindSettled: "tests",
    e.TestsAgreed: "free form",
    e.WeaponThrown: "weapons count",
    e.DangerSettled: "danger",
    e.Damaged: "damage",
}


class AbbreviatedNarrator(Narrator[State]):
    tellers = {
        sentences.tell_start: (e.SituationSettled, e.IntensityThrown, e.KindSettled, e.TestsAgreed),
        sentences.tell_tests: (e.TestDrawn, e.TestThrown, e.WeaponThrown),
        sentences.tell_reckoning: (e.DangerSettled, e.DamageThrown, e.DamageShared, e.Damaged),
        sentences.tell_ending: (FightEnded,),
        partial(tell_rulings, throws="tests"): (DMAdded, DMRemoved),
    }
    setting_words = SETTING_WORDS
    topics = RULE_OF
    main_topic = "abbreviated"
    tables = TABLES

    def title(self, rules: str) -> str:
        return "abbreviated, by Matt Adams"

    def opening(self, state: State) -> str:
        return f"Abbreviated combat for Mongoose Traveller, fought {ARENAS[state.settings.setting]}."

    def ending(self, state: State) -> str:
        return sentences.ending_sentence(Cast(state), state)

    def foot(self, state: State, changed: Sequence[str]) -> list[str]:
        # Where it is fought has been said in the opening.
        settings = changed_settings(
            state.settings, [name for name in changed if name != "setting"], SETTING_WORDS
        )
        return [
            "Played in Rangeband with Matt Adams's abbreviated combat, from Freelance Traveller issue 3.",
            settings,
        ]

    def turning_point(self, moments: Sequence[Moment[State]]) -> tuple[Beat, str] | None:
        state = moments[-1].after
        own = [
            (each.beat, each.event)
            for each in moments
            if isinstance(each.event, e.TestThrown)
            and state.fighters[each.event.taken.who].side == state.player_side
        ]
        if not own:
            return None
        beat, test = max(own, key=lambda each: (each[1].decisive, each[1].effect))
        who, thrown = Cast(state).name(test.taken.who), sum_text(test.roll, total_dm(test.dms))
        return (
            beat,
            f"The {'deciding' if test.decisive else 'best'} throw is {who}'s test of {test.taken.test}: {thrown}",
        )

    def heading_for(self, event: Event) -> str | None:
        return HEADINGS.get(event.stage) if isinstance(event, StageReached) else None

    def fates(
        self, state: State, recovered: Mapping[int, Recovered], extras: Collection[int] = ()
    ) -> dict[int, str]:
        fates = super().fates(state, recovered, extras)
        return {each.id: fates[each.id] for each in state.fighters if each.side in state.sides}

    def cues(self, moments: Sequence[Moment[State]]) -> Iterable[Cue]:
        return cues.cues(moments)

    def exchanges(self, moments: Sequence[Moment[State]]) -> Iterable[Cue]:
        return cues.exchanges(moments)

    def rules_in(self, event: Event) -> list[str]:
        if isinstance(event, FightEnded):
            return ["ending" if event.how == "called off" else "decisive"]
        if not isinstance(event, e.TestThrown):
            return super().rules_in(event)
        rules = ["checks", *(dm.rule for dm in event.dms)]
        if event.decisive:
            rules.append("decisive")
        if event.taken.bid:
            rules.append("free form")
        return rules

    def about_prompt(self, state: State, prompt: Prompt | None) -> list[Point]:
        if prompt is None:
            return [Point("decisive"), Point("damage")]
        rule = "damage" if prompt.why == "placing" else prompt.why
        return self.about_throw(rule, prompt) if isinstance(prompt, Throw) else [self.with_table(Point(rule))]

    def about_moment(self, moment: Moment[State]) -> list[Point]:
        if isinstance(event := moment.event, e.TestThrown):
            return [sum_of("checks", event.total - event.effect, event.dms), *about_dms(event.dms)]
        return super().about_moment(moment)

    def quiz_before(self, state: State, prompt: Prompt | None) -> Quiz | None:
        return quiz_on_test(state, prompt) if isinstance(prompt, Throw) and prompt.why == "test" else None


NARRATOR = AbbreviatedNarrator()
