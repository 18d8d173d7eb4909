"""The spots that a fighter might make for, and what each is worth."""

from msgspec import Struct

from engine.systems.classic.model.field import Field
from engine.systems.classic.rules.bands import away_from
from engine.systems.classic.tactics.outlook import Foe, Outlook, Ranges
from engine.systems.classic.tactics.reach import CLOSE, SHORT
from engine.systems.classic.tactics.survey import range_index
from engine.systems.classic.tactics.weights import WEIGHTS

FAIR = 0.5
"""A fair shot is worth this share of one from close range."""


class Goal(Struct, frozen=True, gc=False):
    """A spot to make for."""

    band: int
    touching: bool
    worth: float
    foe: Foe
    at: int


def goals_of(outlook: Outlook) -> list[Goal]:
    """Each range at which the fighter could attack the nearest foe or the most tempting one."""
    field, me = outlook.field, outlook.me.fighter
    nearest = min(outlook.foes, key=lambda foe: abs(foe.seen.band - me.band))
    tempting = max(
        outlook.foes,
        key=lambda foe: (
            max(foe.mine.ready) * foe.seen.value * WEIGHTS.each_band ** abs(foe.seen.band - me.band)
        ),
    )
    goals = []
    for foe in (nearest,) if tempting is nearest else (nearest, tempting):
        apart = me.band - foe.seen.band
        direction = (1 if apart > 0 else -1) if apart else away_from(field, me, foe.seen.fighter)
        now = range_index(field, me, foe.seen.fighter)
        for at, (fewest, most) in enumerate(field.rules.gaps.values()):
            band = foe.seen.band + direction * min(max(abs(apart), fewest), most)
            # Nobody goes in unless it is for a better attack.
            to_beat = foe.mine.ready[now] if at < now else 0
            if (
                foe.mine.ready[at] > to_beat
                and not _is_folly(outlook, foe, at)
                and field.ground.within_the_walls(band) == band
            ):
                ranges = outlook.ranges_from(band, foe.seen if at == CLOSE else None)
                goals.append(Goal(band, at == CLOSE, outlook.steady(ranges, "none"), foe, at))
    return goals


def _is_folly(outlook: Outlook, foe: Foe, at: int) -> bool:
    """Nobody with a weapon goes in to box, and nobody with a fair shot goes in among an enemy who outnumbers them."""
    mine, sides, side = foe.mine, outlook.survey.sides, outlook.me.fighter.side
    into_a_crowd = at == CLOSE and len(sides[1 - side]) > len(sides[side])
    return mine.last_resort[at] or (
        into_a_crowd and mine.is_a_shot(SHORT) and mine.ready[SHORT] >= FAIR * mine.ready[CLOSE]
    )


def distance_to(goal: Goal, band: int, ranges: Ranges, field: Field) -> int:
    still_to_touch = goal.touching and field.rules.has_contact and (band != goal.band or CLOSE not in ranges)
    return abs(goal.band - band) + still_to_touch


def best_goal(outlook: Outlook, goals: list[Goal]) -> Goal:
    band, floor = outlook.me.fighter.band, min(0.0, *(goal.worth for goal in goals)) - 0.05
    return max(
        goals,
        key=lambda goal: (
            (goal.worth - floor) * WEIGHTS.each_band ** distance_to(goal, band, outlook.here, outlook.field)
        ),
    )


def goals_ahead(outlook: Outlook, goals: list[Goal]) -> list[Goal]:
    """Those that are nearer the enemy."""
    field, fighter = outlook.field, outlook.me.fighter
    return [each for each in goals if each.at < range_index(field, fighter, each.foe.seen.fighter)]
