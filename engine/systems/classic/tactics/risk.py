"""The risk that is shown beside the player's moves.

The tactics only guess where the enemy will go. This works it out as the enemy would, which is too slow for every
fighter in a forecast. No order that has been given is looked at.
"""

from functools import lru_cache

from engine.systems.classic.model.field import Field, pair
from engine.systems.classic.model.orders import Move
from engine.systems.classic.rules.bands import positions_after
from engine.systems.classic.rules.legal_attacks import move_forbids
from engine.systems.classic.tactics.moving import moves_for
from engine.systems.classic.tactics.outlook import Outlook
from engine.systems.classic.tactics.reach import AWAY, CLOSE
from engine.systems.classic.tactics.survey import survey_of

AS_EXPECTED = 0.8
"""The weight of the enemy's likeliest moves. The rest goes to the tactics' own guess."""


@lru_cache(maxsize=2)
def _likely_moves(field: Field, side: int) -> dict[int, Move]:
    movers = [each.id for each in field.standing(side) if not field.hangs_back(each)]
    return {move.who: move for move in moves_for(field, movers)}


def risk_of(field: Field, move: Move) -> float:
    """About the chance that a fighter who makes a move is down by the end of the round."""
    survey = survey_of(field)
    outlook = Outlook(survey, survey.seen[move.who])
    guessed = outlook.plan(move).danger.risk
    if outlook.unopposed:
        return guessed
    theirs = _likely_moves(field, 1 - outlook.me.fighter.side)
    bands, contacts = positions_after(field, [move, *theirs.values()])
    ranges = []
    for foe, now in zip(outlook.foes, outlook.here, strict=True):
        enemy = foe.seen.fighter.id
        after = survey.range_at(abs(bands[enemy] - bands[move.who]))
        at = now if outlook.late else CLOSE if pair(move.who, enemy) in contacts else after
        way = foe.theirs[outlook.me.profile.cover].way[at]
        can_attack = way and enemy in theirs and not move_forbids(field, theirs[enemy], way.arm)
        # One who stands for several others says nothing of what they will do.
        ranges.append(at if can_attack or foe.many > 1 else AWAY)
    expected = outlook.exchange(move, tuple(ranges))[1].risk
    return AS_EXPECTED * expected + (1 - AS_EXPECTED) * guessed


def with_the_risks_shown(field: Field, move: Move) -> str:
    """A move's reason, with any risk that it quotes brought into line with the figure beside the move."""
    if not move.reason.startswith(("safer:", "keeps back:")):
        return move.reason
    risk, if_standing = (round(100 * risk_of(field, each)) for each in (move, Move(move.who, "stand")))
    if move.reason.startswith("keeps back:"):
        return f"keeps back::{risk}"
    return f"safer::{if_standing}:{risk}" if risk < if_standing else "safer"
