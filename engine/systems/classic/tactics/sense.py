"""Rules of thumb that strike out moves which no player would make, however well they score."""

from engine.systems.classic.model.orders import Move
from engine.systems.classic.tactics.duties import is_the_last_one_up
from engine.systems.classic.tactics.outlook import SLIGHT_RISK, Outlook
from engine.systems.classic.tactics.reach import CLOSE, SHORT
from engine.systems.classic.tactics.temperament import LEANINGS

MAINSTAY = 0.8
"""What a fighter must be worth to be one, where their side's average is 1."""
LIKELY = 0.5
GOOD, SURE = 0.4, 0.85
"""The worth of a good attack, and of one that is nearly sure to fell."""
SPOILT = 0.5
"""An attack is spoilt if the enemy's move leaves less than this share of it."""


def sensible(outlook: Outlook, moves: list[Move]) -> list[Move]:
    """A rule that would leave no move at all is passed over."""
    for is_wanted in (
        _gets_on_with_it,
        _is_in_character,
        _keeps_a_sure_attack,
        _lets_them_come,
        _does_not_put_it_off,
    ):
        if len(moves) > 1:
            moves = [move for move in moves if is_wanted(outlook, move)] or moves
    return moves


def has_a_use_for_cover(outlook: Outlook) -> bool:
    """Cover is for someone who is under fire, is not in a melee, and has cause to stay where they are."""
    me = outlook.me
    under_fire = can_shoot = False
    for foe, here, at in zip(outlook.foes, outlook.here, outlook.standing.ranges, strict=True):
        theirs = foe.theirs[me.profile.cover]
        if CLOSE in (here, at) or (here == SHORT and theirs.way[here] and not theirs.is_a_shot(here)):
            return False
        under_fire = under_fire or theirs.is_a_shot(here) or theirs.is_a_shot(at)
        can_shoot = can_shoot or foe.mine.is_a_shot(here) or foe.mine.is_a_shot(at)
    return under_fire and (can_shoot or _is_only_holding(outlook) or _leaves_it_to_others(outlook))


def _is_only_holding(outlook: Outlook) -> bool:
    return outlook.field.parties[outlook.me.fighter.side].objective.goal == "hold"


def _leaves_it_to_others(outlook: Outlook) -> bool:
    unwilling = outlook.frail or outlook.me.fighter.kit.temperament == "cowardly"
    return unwilling and not is_the_last_one_up(outlook.survey, outlook.me)


def _gets_on_with_it(outlook: Outlook, move: Move) -> bool:
    """Evading and hiding win no fight. A mainstay with an attack to make does so only while the enemy comes nearer."""
    if move.status not in ("evade", "hide") or _is_only_holding(outlook) or not is_a_mainstay(outlook):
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
    if move.status == "close" and _leaves_it_to_others(outlook):
        return not move.contact and outlook.plan(move).danger.risk < SLIGHT_RISK
    most_risk = LEANINGS[temperament].most_risk
    return most_risk == 1 or outlook.plan(move).danger.risk <= most_risk


def _keeps_a_sure_attack(outlook: Outlook, move: Move) -> bool:
    """An attack that is nearly sure to fell is not traded for a poor one, unless staying is likely to be fatal."""
    standing = outlook.standing
    if move.status == "stand" or outlook.frail or standing.danger.risk >= LIKELY:
        return True
    is_sure = any(foe.mine.now[at] >= SURE for foe, at in zip(outlook.foes, outlook.here, strict=True))
    if not is_sure:
        return True
    in_hand = outlook.gain(outlook.here, "now")
    if standing.attack < SPOILT * in_hand or outlook.late:
        # The enemy is about to spoil it, or the move cannot.
        return outlook.plan(move).attack >= SURE * standing.attack
    return (
        min(outlook.plan(move).attack, outlook.gain(outlook.if_they_stand(move), "now"))
        >= SURE * standing.attack
    )


def _lets_them_come(outlook: Outlook, move: Move) -> bool:
    """Someone with a good attack, at an enemy who must close before answering it, does not go to meet them."""
    if move.status != "close" or outlook.danger(outlook.here, "ready", outlook.me.profile.cover).risk:
        return True
    return not any(
        foe.seen.closing and foe.mine.ready[at] >= GOOD
        for foe, at in zip(outlook.foes, outlook.here, strict=True)
    )


def _does_not_put_it_off(outlook: Outlook, move: Move) -> bool:
    """Giving ground to where there is no attack only puts the fight off.

    That gains nothing for someone who is alone, or whose side is still unseen, unless they can attack from further off.
    """
    alone = len(outlook.survey.sides[outlook.me.fighter.side]) == 1
    if (
        move.status != "open"
        or not (alone or outlook.unopposed)
        or outlook.gain(outlook.plan(move).ranges, "ready")
    ):
        return True
    return any(any(foe.mine.ready[at + 1 :]) for foe, at in zip(outlook.foes, outlook.here, strict=True))
