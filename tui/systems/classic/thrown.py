"""The throws of a Classic fight, as they lie on the table."""

from collections.abc import Sequence
from functools import partial

from engine.core.prompts import Roll, total_dm
from engine.core.state import Moment
from engine.systems.classic.model import events as e
from engine.systems.classic.model.state import State
from journal.basics.english import sentence
from journal.basics.text import capital
from journal.notes.cast import Cast
from journal.notes.labels import short_name
from tui.systems.thrown import Harm, Thrown
lazy from journal.notes.classic.actions import action_clause

MANNERS: dict[e.Manner, str] = {
    "shot": "fires at",
    "burst": "fires at",
    "blow": "strikes at",
    "punch": "punches",
    "maul": "attacks",
    "thrown": "throws at",
    "clubbed": "clubs",
    "grenade": "throws a grenade at",
}
PARTS = {"second": "fires again at", "third": "fires again at", "group": "sprays", "splash": "blasts"}


def add_to_the_table(table: list[Thrown], moment: Moment[State]) -> None:
    """A wound joins the hit that caused it. Any other throw is new."""
    step, event = moment.beat[0], moment.event
    if not isinstance(event, e.WoundThrown | e.CharacteristicThrown | e.Wounded):
        if thrown := _attack(moment, table) or _for_a_side(moment) or _for_a_fighter(moment):
            table.append(thrown)
        return
    hit = next((each for each in reversed(table) if each.whom == event.who), None)
    if not hit:
        return
    hit.step = step
    if isinstance(event, e.WoundThrown):
        hit.wound, hit.points = event.roll, event.points
    elif isinstance(event, e.CharacteristicThrown):
        hit.first_blood = hit.first_blood or (event.characteristic, event.roll)
    else:
        hit.harms = (Harm(event.who, event.before, event.after, event.injury),)


def _attack(moment: Moment[State], table: Sequence[Thrown]) -> Thrown | None:
    event = moment.event
    if not isinstance(event, e.AttackThrown | e.CoupDeGrace):
        return None
    shot, weapon = event.shot, short_name(event.weapon)
    side = moment.before.fighters[shot.who].side
    attack = partial(Thrown, moment.beat[0], side=side, who=shot.who, whom=shot.target)
    if isinstance(event, e.CoupDeGrace):
        return attack("kills", None, "coup de grace", hit=True, aside=weapon)
    what, verdict = PARTS.get(shot.part) or MANNERS[event.manner], "hit" if event.hit else "miss"
    stray = shot.part in ("group", "splash")
    dead = not any(moment.before.fighters[shot.target].scores)
    return attack(
        what,
        event.roll,
        f"{verdict}, already dead" if dead and event.hit else verdict,
        total_dm(event.dms),
        event.target_number,
        hit=event.hit,
        matters=not dead if event.hit else not stray,
        aimed=_aimed_throw(table, shot.who) if stray else None,
        aside=f"{weapon}, {event.range} range",
    )


def _aimed_throw(table: Sequence[Thrown], who: int) -> Thrown | None:
    """Of the attack that is being thrown, the best throw at the one aimed at."""
    aimed = []
    for each in reversed(table):
        if each.who == who and each.whom is not None and not each.aimed:
            aimed.append(each)
            if each.what != PARTS["second"]:
                break
    return max(aimed, key=lambda each: each.hit, default=None)


def _for_a_side(moment: Moment[State]) -> Thrown | None:
    event, thrown = moment.event, partial(Thrown, moment.beat[0])
    match event:
        case e.SurpriseThrown():
            what, verdict = "Surprise for {}", ""
        case e.SurpriseSettled(thrown=True):
            who = (
                "neither side has" if event.side is None else Cast(moment.after).side_does(event.side, "have")
            )
            return thrown(capital(f"{who} surprise"), None, "")
        case e.RangeSettled(roll=Roll()):
            return thrown("Range", event.roll, f"{event.range} range", event.dm)
        case e.AlarmSettled(roll=Roll()):
            return thrown(
                "Alarm", event.roll, "raised" if event.raised else "nobody notices", 0, event.target
            )
        case e.EscapeThrown():
            what, verdict = "Escape for {}", "away" if event.away else "no escape"
        case e.MoraleThrown():
            what, verdict = "Morale for {} after losses", "holds" if event.holds else "breaks"
        case e.SurrenderThrown():
            what, verdict = "Demand that {} surrender", "refused" if event.holds else "nerve fails"
        case _:
            return None
    target = None if isinstance(event, e.SurpriseThrown) else event.target
    what = what.format(Cast(moment.after).side(event.side))
    return thrown(what, event.roll, verdict, total_dm(event.dms), target, event.side)


def _for_a_fighter(moment: Moment[State]) -> Thrown | None:
    event, state = moment.event, moment.before

    def thrown(
        who: int, what: str, roll: Roll | None, verdict: str, dm: int = 0, target: int | None = None
    ) -> Thrown:
        return Thrown(moment.beat[0], what, roll, verdict, dm, target, state.fighters[who].side, who)

    match event:
        case e.DrawThrown():
            return thrown(event.who, "draws", event.roll, "", event.total - event.roll.total)
        case e.SleepThrown():
            verdict = "asleep" if event.sleeps else "still awake"
            return thrown(event.who, "is drugged", event.roll, verdict, 0, event.endurance + 1)
        case e.ControlThrown():
            verdict = "in control" if event.in_control else "tumbling"
            what = "throws to regain control" if state.fighters[event.who].adrift else "throws for control"
            return thrown(event.who, what, event.roll, verdict, total_dm(event.dms), event.target)
        case e.CoverSought(roll=Roll()):
            verdict = "in cover" if event.found else "no cover"
            return thrown(
                event.who, "looks for cover", event.roll, verdict, total_dm(event.dms), event.target
            )
        case e.AnimalsTested(roll=Roll()):
            what = f"Will {Cast(state).names(event.whos)} {event.test}?"
            side = state.fighters[event.whos[0]].side
            return Thrown(
                moment.beat[0], what, event.roll, "yes" if event.does else "no", 0, event.target, side
            )
        case e.ActionTaken():
            what = sentence(action_clause(Cast(state), event.action, state, event.succeeded))[:-1]
            verdict = "" if event.target is None else "success" if event.succeeded else "failure"
            deed, side = event.action.deed, state.fighters[event.action.who].side
            dm = total_dm(event.dms) + (deed.dice.add if deed and deed.dice else 0)
            return Thrown(moment.beat[0], what, event.roll, verdict, dm, event.target, side)
    return None
