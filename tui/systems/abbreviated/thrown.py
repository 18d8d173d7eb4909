"""The throws of an abbreviated fight, as they lie on the table."""

from functools import partial

from engine.core.prompts import Roll, total_dm
from engine.core.state import Moment
from engine.systems.abbreviated import events as e
from engine.systems.abbreviated import mongoose
from engine.systems.abbreviated.state import State
from journal.basics.english import counted, listed, signed
from journal.notes.cast import Cast
from tui.systems.thrown import Harm, Thrown


def add_to_the_table(table: list[Thrown], moment: Moment[State]) -> None:
    """A weapon's dice join their test, and each share of the damage joins its throw."""
    (step, _), event, state, _ = moment
    thrown = partial(Thrown, step)
    match event:
        case e.SituationSettled(roll=Roll()):
            table.append(thrown("How it started", event.roll, event.situation, total_dm(event.dms)))
        case e.IntensityThrown():
            table.append(thrown("Intensity", event.roll, event.mood))
        case e.KindSettled(roll=Roll()):
            table.append(thrown("The kind of fight", event.roll, event.kind))
        case e.TestDrawn():
            table.append(thrown("The next test", event.roll, listed(event.tests, "or"), side=event.side))
        case e.TestThrown():
            table.append(_test(step, event, state))
        case e.WeaponThrown():
            test = next((each for each in reversed(table) if each.who == event.who), None)
            if test:
                test.step, test.wound, test.points = step, event.roll, event.points
        case e.DamageThrown():
            what, verdict = f"Damage to {Cast(state).side(event.side)}", counted(event.total, "point")
            table.append(
                thrown(what, event.roll, verdict, event.from_weapons, side=event.side, hit=event.total > 0)
            )
        case e.Damaged() if event.after != event.before:
            damage = next((each for each in reversed(table) if each.hit), None)
            if damage:
                damage.step = step
                damage.harms += (Harm(event.who, event.before, event.after, event.injury),)


def _test(step: int, event: e.TestThrown, before: State) -> Thrown:
    who, side = event.taken.who, before.fighters[event.taken.who].side
    verdict = "success" if event.effect >= 0 else "failure"
    if event.danger != before.danger[side]:
        verdict += f": danger {before.danger[side]}→{event.danger}"
    what, dm = f"tests {event.taken.test}", total_dm(event.dms)
    return Thrown(
        step, what, event.roll, verdict, dm, mongoose.CHECK, side, who, aside=f"Effect {signed(event.effect)}"
    )
