"""The reason for a move: an id, with the weapon and the figures that go into its words."""

from engine.equipment.gear import RANGES
from engine.systems.classic.model.orders import Move
from engine.systems.classic.tactics.goals import Goal
from engine.systems.classic.tactics.outlook import SLIGHT_RISK, Foe, Outlook
from engine.systems.classic.tactics.reach import CANNOT_HIT, CLOSE, Way, ways


def reason_for(outlook: Outlook, goal: Goal | None, move: Move) -> str:
    plan, standing = outlook.plan(move), outlook.plan(Move(move.who, "stand"))
    foe, here, at = max(
        zip(outlook.foes, outlook.here, plan.ranges, strict=True),
        key=lambda each: each[0].mine.ready[each[2]] * each[0].seen.value,
    )
    still_on_the_way = at == here or outlook.gain(plan.ranges, "ready") <= outlook.gain(
        standing.ranges, "ready"
    )
    if move.status == "close" and goal and still_on_the_way:
        foe, here, at = goal.foe, outlook.here[outlook.foes.index(goal.foe)], goal.at
    mine, way = foe.mine, foe.mine.way[at]
    weapon, need = way.arm.weapon.name if way else "", mine.need[at]
    if way and move.status == "stand":
        return f"stands:{weapon}:{need}" if at == here else f"waits:{weapon}:{need}:{RANGES[at]}"
    if way and move.travels and at != here and (move.status == "close" or mine.ready[at] > mine.ready[here]):
        return f"better:{weapon}:{_need_with(outlook, foe, way, here)}:{need}:{RANGES[at]}"
    risk, risk_if_standing = round(100 * plan.danger.risk), round(100 * standing.danger.risk)
    if risk < risk_if_standing:
        return f"safer::{risk_if_standing}:{risk}"
    if way and move.travels:
        return f"keeping:{weapon}:{need}:{RANGES[at]}"
    return "shelter" if move.status == "cover" else _keeping_back(outlook, goal, risk)


def _need_with(outlook: Outlook, foe: Foe, way: Way, at: int) -> int:
    """What the same weapon needs at another range."""
    best = foe.mine.way[at]
    if best and best.arm is way.arm:
        return foe.mine.need[at]
    options = ways(outlook.me.profile.attacker, foe.seen.profile.defender)[at]
    return min((each.need for each in options if each.arm is way.arm), default=CANNOT_HIT)


def _keeping_back(outlook: Outlook, goal: Goal | None, risk_here: int) -> str:
    way = goal.foe.mine.way[goal.at] if goal else None
    if not goal or not way:
        return f"keeps back::{risk_here}"
    ranges = outlook.ranges_from(goal.band, goal.foe.seen if goal.at == CLOSE else None)
    risk = outlook.danger(ranges, "ready", "none").risk
    figures = f"{way.arm.weapon.name}:{goal.foe.mine.need[goal.at]}:{RANGES[goal.at]}"
    return f"too costly:{figures}:{round(100 * risk)}" if risk >= SLIGHT_RISK else f"not needed:{figures}"
