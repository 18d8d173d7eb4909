"""The dramatic beats of an abbreviated fight."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from engine.core.events import FightEnded
from engine.core.state import Moment
from engine.systems.abbreviated import events as e
from engine.systems.abbreviated.settings import Arena
from engine.systems.abbreviated.state import State
from journal.basics.english import sentence
from journal.notes.abbreviated.sentences import situation_clause
from journal.notes.cast import Cast
from journal.notes.cues import Cue, Line, one_or_many, person
from journal.notes.narration import cast_of

UNNAMED: dict[Arena, str] = {
    "on foot": "the gunmen",
    "ground vehicles": "the pursuers",
    "flyers": "the hostile flyers",
    "aircraft and spacecraft": "the interceptors",
    "in space": "the raiders",
    "animals": "the beasts",
}
"""What the enemy is called if the encounter lists none."""
FOR_ONE = {"s": "s", "es": "es", "are": "is", "have": "has"}
FOR_SEVERAL = {"s": "", "es": "", "are": "are", "have": "have"}
"""With these, a verb in a draft agrees with the enemy."""
IN_VEHICLES = ("ground vehicles", "flyers", "aircraft and spacecraft")
DIFFERENT_ABOARD = ("melee", "effort", "reflexes", "stealth")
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
        unfit: tuple[str, ...] = ("vacuum", "zero gravity") if setting == "in space" else ()
        if len(cast.members(1 - state.player_side)) == 1:
            unfit += ("lone enemy",)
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
                lines = _test_lines(moment.before, event)
                yield Cue(moment.beat, f"{sentence(outcome)} What is the vignette?", lines, unfit)
            case e.Damaged() if event.after != event.before:
                nudge = (
                    f"{sentence(cast.do([event.who], 'are down' if event.injury else 'come out of it hurt'))} "
                    "When did that happen?"
                )
                yield Cue(moment.beat, nudge, _lines(state, event.who, _harm(state, event)), unfit)
            case FightEnded():
                lost = not crew or event.winner not in (None, state.player_side)
                lines = _lines(state, crew[0].id if crew else 0, f"{setting}.{'lost' if lost else 'over'}")
                yield Cue(
                    moment.beat, "It is over. What is the first thing that anyone says or does?", lines, unfit
                )


def exchanges(moments: Sequence[Moment[State]]) -> Iterator[Cue]:
    """As `cues`, but a test's story follows its weapon's damage, and the whole reckoning is one paragraph."""
    damage = {moment.beat: moment for moment in moments if isinstance(moment.event, e.Damaged)}
    weapon_after = {
        moment.beat: following.beat
        for moment, following in pairwise(moments)
        if isinstance(following.event, e.WeaponThrown)
    }
    for in_the_reckoning, group in groupby(cues(moments), lambda cue: cue.beat in damage):
        run = list(group)
        if in_the_reckoning:
            yield run[-1]._replace(beat=max(damage), lines=_reckoning([damage[cue.beat] for cue in run]))
        else:
            yield from (cue._replace(beat=weapon_after.get(cue.beat, cue.beat)) for cue in run)


def _harm(state: State, event: e.Damaged) -> str:
    if event.injury:
        return f"limp {event.injury}"
    return "hurt" if state.fighters[event.who].side == state.player_side else "hurt enemy"


def _reckoning(moments: list[Moment[State]]) -> tuple[Line, ...]:
    """Those of a side who fare alike share a sentence."""
    state, cast = moments[-1].after, cast_of(moments[-1])
    alike: dict[tuple[int, str], list[int]] = {}
    for _, event, _, _ in moments:
        assert isinstance(event, e.Damaged)
        alike.setdefault((state.fighters[event.who].side, _harm(state, event)), []).append(event.who)
    return tuple(one_or_many(cast, whos, part, cast.names(whos)) for (_, part), whos in alike.items())


def _test_lines(before: State, test: e.TestThrown) -> tuple[Line, ...]:
    """How things stand after the tests so far, and then in one sentence what is tried and what comes of it."""
    setting, side = before.settings.setting, before.player_side
    earlier, passed = before.tests_of(side), test.effect >= 0
    # Where weapons count, there is damage to come whatever the danger ends at.
    danger_is_all = not before.settings.weapons and not test.decisive
    safe = danger_is_all and before.danger[side] <= 0
    if test.decisive or len(earlier) + 1 == before.intensity:
        lead = ["run clear" if safe else "run last"] if earlier else []
    elif len(earlier) > 1 and (earlier[-1].effect > 0) == (earlier[-2].effect > 0) and not safe:
        lead = ["run winning" if earlier[-1].effect > 0 else "run losing"]
    else:
        lead = [f"{setting}.turn"] if earlier else []
    kind = TRIES.get(test.taken.test, "wits")
    tried = f"aboard.try {kind}" if setting in IN_VEHICLES and kind in DIFFERENT_ABOARD else f"try {kind}"
    result = f"{setting}.passed" if passed else "failed harmlessly" if safe else f"{setting}.failed"
    clear = ["danger gone"] if danger_is_all and test.danger <= 0 < before.danger[side] else []
    lines = _lines(before, test.taken.who, *lead, tried, result, *clear)
    joint = ", and " if passed else ", but "
    return tuple(line._replace(joint=joint) if line.part == result else line for line in lines)


def _lines(state: State, who: int, *parts: str) -> tuple[Line, ...]:
    cast, other_side = Cast(state), 1 - state.player_side
    enemies = cast.members(other_side)
    words = person(cast, who, "a") | {
        "enemy": cast.side(other_side) if enemies else UNNAMED[state.settings.setting],
        "enemy_their": cast.their(*enemies),
    }
    return tuple(Line(part, words | (FOR_ONE if len(enemies) == 1 else FOR_SEVERAL)) for part in parts)
