"""The dramatic beats of an abbreviated fight."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from engine.core.events import FightEnded
from engine.core.state import Moment
from engine.systems.abbreviated import events as e
from engine.systems.abbreviated.settings import Arena
from engine.systems.abbreviated.state import State
from journal.basics.english import sentence
from journal.notes.abbreviated.sentences import situation_clause
from journal.notes.cast import Cast
from journal.notes.cues import Cue, Line, person
from journal.notes.narration import cast_of

UNNAMED: dict[Arena, str] = {
    "on foot": "the gunmen",
    "ground vehicles": "the pursuers",
    "flyers": "the hostile flyers",
    "aircraft and spacecraft": "the interceptors",
    "in space": "the raiders",
    "animals": "the beasts",
}
"""What the enemy is called if the encounter lists none. The drafts take the enemy to be several."""
TRIES = {
    test: part
    for part, tests in {
        "shooting": "Gun Combat,Heavy Weapons,Gunner",
        "melee": "Melee Combat,Zero-G Combat",
        "explosives": "Explosives",
        "effort": "Strength,Endurance,Athletics,Athletics (Endurance),Survival",
        "reflexes": "Dexterity,Vacc Suit",
        "controls": "Driver,Flyer,Pilot,Remote Operations",
        "repairs": "Mechanical,Engineering",
        "looking": "Reconnaissance,Sensor Operations,Navigation",
        "orders": "Leadership,Tactics,Communications",
        "stealth": "Stealth",
        "medical": "Medical",
        "animals": "Animals",
    }.items()
    for test in tests.split(",")
}


def cues(moments: Sequence[Moment[State]]) -> Iterator[Cue]:
    for moment in moments:
        event, state, cast = moment.event, moment.after, cast_of(moment)
        setting, crew = state.settings.setting, state.standing(state.player_side)
        unfit = ("vacuum", "zero gravity") if setting == "in space" else ()
        match event:
            case e.SituationSettled() if crew:
                start = "start bad" if event.dm < 0 else "start good" if event.dm else "start even"
                nudge = f"{sentence(situation_clause(cast, state, event.situation))} Where are they?"
                yield Cue(moment.beat, nudge, _lines(state, crew[0].id, f"{setting}.scene", start), unfit)
            case e.TestThrown() if state.fighters[event.taken.who].side == state.player_side:
                outcome = cast.do(
                    [event.taken.who],
                    f"{'pass' if event.effect >= 0 else 'fail'} a test of {event.taken.test}",
                )
                lines = _lines(state, event.taken.who, *_test_parts(moment.before, event))
                yield Cue(moment.beat, f"{sentence(outcome)} What is the vignette?", lines, unfit)
            case e.Damaged() if event.after != event.before:
                nudge = (
                    f"{sentence(cast.do([event.who], 'are down' if event.injury else 'come out of it hurt'))} "
                    "When did that happen?"
                )
                part = f"limp {event.injury}" if event.injury else "counted cost"
                yield Cue(moment.beat, nudge, _lines(state, event.who, part), unfit)
            case FightEnded():
                lost = not crew or event.winner not in (None, state.player_side)
                lines = _lines(state, crew[0].id if crew else 0, f"{setting}.{'lost' if lost else 'over'}")
                yield Cue(
                    moment.beat, "It is over. What is the first thing that anyone says or does?", lines, unfit
                )


def exchanges(moments: Sequence[Moment[State]]) -> Iterator[Cue]:
    """As `cues`, but the whole reckoning is one paragraph."""
    damage = {moment.beat for moment in moments if isinstance(moment.event, e.Damaged)}
    for in_the_reckoning, group in groupby(cues(moments), lambda cue: cue.beat in damage):
        run = list(group)
        yield from [run[-1]._replace(lines=tuple(cue.lines[0] for cue in run))] if in_the_reckoning else run


def _test_parts(before: State, test: e.TestThrown) -> list[str]:
    """How it follows from the test before, what is tried, and what comes of it."""
    setting, side = before.settings.setting, before.player_side
    earlier = before.tests_of(side)
    if test.decisive or len(earlier) + 1 == before.intensity:
        link = ["link last"]
    elif len(earlier) > 1 and (earlier[-1].effect >= 0) == (earlier[-2].effect >= 0):
        link = ["link winning" if earlier[-1].effect >= 0 else "link losing"]
    else:
        link = [f"{setting}.turn"] if earlier else []
    result = [f"{setting}.{'passed' if test.effect >= 0 else 'failed'}"]
    clear = ["danger gone"] if test.danger <= 0 < before.danger[side] else []
    return [*link, f"try {TRIES.get(test.taken.test, 'wits')}", *result, *clear]


def _lines(state: State, who: int, *parts: str) -> tuple[Line, ...]:
    cast, other_side = Cast(state), 1 - state.player_side
    enemy = cast.side(other_side) if len(cast.members(other_side)) > 1 else UNNAMED[state.settings.setting]
    return tuple(Line(part, person(cast, who, "a") | {"enemy": enemy}) for part in parts)
