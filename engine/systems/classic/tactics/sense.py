"""Rules of thumb that strike out moves which no player would make, however well they score."""

from engine.systems.classic.model.orders import Move
from engine.systems.classic.tactics.duties import is_the_last_one_up
from engine.systems.classic.tactics.outlook import SLIGHT_RISK, Outlook
from engine.systems.classic.tactics.temperament import LEANINGS

MAINSTAY = 0.8
"""What a fighter must be worth to be one, where their side's average is 1."""
LIKELY = 0.5


GOOD, SURE = 0.4, 0.85
"""The worth of a good attack, and of one that is nearly sure to fell."""


def sensible(outlook: Outlook, moves: list[Move]) -> list[Move]:
    """A rule that would leave no move at all is passed over."""
    for is_wanted in (_gets_on_with_it, _is_in_character, _keeps_a_sure_attack, _lets_them_come):
        moves = [move for move in moves if is_wanted(outlook, move)] or moves
    return moves


def _leaves_it_to_others(outlook: Outlook) -> bool:
    unwilling = outlook.frail or outlook.me.fighter.kit.temperament == "cowardly"
    return unwilling and not is_the_last_one_up(outlook.survey, outlook.me)


def _gets_on_with_it(outlook: Outlook, move: Move) -> bool:
    """Evading and hiding win no fight. A mainstay with an attack to make does so only while the enemy comes nearer."""
    only_holding = outlook.field.parties[outlook.me.fighter.side].objective.goal == "hold"
    if move.status not in ("evade", "hide") or only_holding or not is_a_mainstay(outlook):
        return True
    return any(foe.seen.closing for foe in outlook.foes) or not outlook.gain(outlook.here, "ready")


def is_a_mainstay(outlook: Outlook) -> bool:
    """Whether a side looks to this fighter to carry the fight."""
    return outlook.me.value >= MAINSTAY and not _leaves_it_to_others(outlook)


def _is_in_character(outlook: Outlook, move: Move) -> bool:
    """The reckless never move for safety's sake. The frail and the cowardly let others go in."""
    temperament = outlook.me.fighter.kit.temperament
    if temperament == "reckless" and move.status == "open":
        return outlook.gain(outlook.plan(move).ranges, "ready") > outlook.gain(outlook.here, "ready")
    if temperament == "reckless":
        return move.status not in ("evade", "hide", "cover")
    risk = outlook.plan(move).danger.risk
    if move.status == "close" and _leaves_it_to_others(outlook):
        return not move.contact and risk < SLIGHT_RISK
    return risk <= LEANINGS[temperament].most_risk


def _keeps_a_sure_attack(outlook: Outlook, move: Move) -> bool:
    """An attack that is nearly sure to fell is not traded for a poor one, unless staying is likely to be fatal."""
    standing = outlook.plan(Move(move.who, "stand"))
    if outlook.frail or standing.danger.risk >= LIKELY:
        return True
    is_sure = any(foe.mine.now[at] >= SURE for foe, at in zip(outlook.foes, outlook.here, strict=True))
    return not is_sure or outlook.plan(move).attack >= SURE * standing.attack


def _lets_them_come(outlook: Outlook, move: Move) -> bool:
    """Someone with a good attack, at an enemy who must close before answering it, does not go to meet them."""
    if move.status != "close" or outlook.danger(outlook.here, "ready", outlook.me.profile.cover).risk:
        return True
    return not any(
        foe.seen.closing and foe.mine.ready[at] >= GOOD
        for foe, at in zip(outlook.foes, outlook.here, strict=True)
    )
