"""The reason for a move: an id, with the weapon and the figures that go into its words."""

from engine.equipment.gear import RANGES
from engine.systems.classic.model.orders import Move
from engine.systems.classic.tactics.goals import Goal
from engine.systems.classic.tactics.outlook import SLIGHT_RISK, Foe, Outlook, Ranges
from engine.systems.classic.tactics.reach import CLOSE, Way, need_with

WORTH_THE_WAIT = 2
"""Standing is explained by the enemy's move only if that makes the attack this many times better."""


def reason_for(outlook: Outlook, goal: Goal | None, move: Move) -> str:
    # The odds beside a move are for the enemy who is likeliest to fall, so the reason speaks of the same one.
    ranges = outlook.if_they_stand(move)
    easiest = _easiest(outlook, ranges)
    foe, here, at = outlook.foes[easiest], outlook.here[easiest], ranges[easiest]
    if move.travels and (reason := _better(outlook, "better", foe, here, at)):
        return reason
    if move.status == "close" and goal:
        rule = "quarry" if foe is not goal.foe and foe.mine.way[at] else "better"
        if reason := _better(outlook, rule, goal.foe, outlook.here[outlook.foes.index(goal.foe)], goal.at):
            return reason
    plan, standing = outlook.plan(move), outlook.standing
    if not foe.mine.way[at]:
        easiest = _easiest(outlook, plan.ranges)
    foe, here, expected = outlook.foes[easiest], outlook.here[easiest], plan.ranges[easiest]
    much_better = foe.mine.ready[expected] > WORTH_THE_WAIT * foe.mine.ready[here]
    if move.status == "stand" and foe.mine.way[expected] and much_better:
        return _about_the_attack("waits", foe, expected, RANGES[expected])
    if move.status == "stand" and foe.mine.way[here]:
        return _about_the_attack("stands", foe, here)
    if move.status == "open" and foe.seen.rushing and foe.mine.ready[expected] > foe.mine.ready[CLOSE]:
        return _about_the_attack("fending", foe, expected, RANGES[expected])
    risk, risk_if_standing = round(100 * plan.danger.risk), round(100 * standing.danger.risk)
    if risk < risk_if_standing:
        return f"safer::{risk_if_standing}:{risk}"
    if move.travels and foe.mine.way[expected]:
        return _about_the_attack("keeping", foe, expected, RANGES[expected])
    if move.status == "close":
        return "nearer"
    return "shelter" if move.status == "cover" else _keeping_back(outlook, goal, risk)


def _easiest(outlook: Outlook, ranges: Ranges) -> int:
    """The place among the foes of the one who is likeliest to fall, or else to be hurt."""
    chances = [
        (foe.mine.ready[at] * foe.mine.fells[at], foe.mine.ready[at])
        for foe, at in zip(outlook.foes, ranges, strict=True)
    ]
    return chances.index(max(chances))


def _about_the_attack(rule: str, foe: Foe, at: int, *more: object) -> str:
    way = foe.mine.way[at]
    assert way
    return _reason(rule, way, foe.mine.need[at], *more)


def _reason(rule: str, way: Way, *figures: object) -> str:
    """The figures leave out the DM for drawing, so the reason says when the weapon has yet to be drawn."""
    return ":".join([f"drawn {rule}" if way.drawing else rule, way.arm.weapon.name, *map(str, figures)])


def _better(outlook: Outlook, rule: str, foe: Foe, here: int, at: int) -> str | None:
    """How the attack on a foe is better at another range, if it is."""
    mine, way = foe.mine, foe.mine.way[at]
    if not way or mine.ready[at] <= mine.ready[here]:
        return None
    need_here = need_with(outlook.me.profile, foe.seen.profile, way.arm, here)
    if need_here > max(2, mine.need[at]):
        return _reason(rule, way, need_here, mine.need[at], RANGES[at])
    return _reason("harder", way, RANGES[at])


def _keeping_back(outlook: Outlook, goal: Goal | None, risk_here: int) -> str:
    if not goal or not goal.foe.mine.way[goal.at]:
        return f"keeps back::{risk_here}"
    ranges = outlook.ranges_from(goal.band, goal.foe.seen if goal.at == CLOSE else None)
    risk = outlook.danger(ranges, "ready", "none").risk
    if risk >= SLIGHT_RISK:
        return _about_the_attack("too costly", goal.foe, goal.at, RANGES[goal.at], round(100 * risk))
    return _about_the_attack("not needed", goal.foe, goal.at, RANGES[goal.at])
