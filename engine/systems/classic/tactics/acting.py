"""When something else is better than an attack. In a plain fight outdoors, nothing is."""

from collections.abc import Iterator
from math import inf

from engine.basics.dice import chance
from engine.systems.classic.model.field import Field
from engine.systems.classic.model.orders import Action, Moves
from engine.systems.classic.rules import legal_actions
from engine.systems.classic.steps.morale import HOLD
from engine.systems.classic.tactics.duties import POOR, bearer_for, is_beyond_the_book
from engine.systems.classic.tactics.reach import A_GRAB, CLOSE
from engine.systems.classic.tactics.survey import Seen, Survey
from engine.systems.classic.tactics.weights import WEIGHTS

A_DEMAND, A_FRIEND_AWAKE, A_WEAPON = 1.0, 0.9, 0.3
"""What each is worth if it succeeds, where felling one of the enemy is worth 1."""


def action_for(
    survey: Survey, moves: Moves, me: Seen, attack_worth: float, claimed: set[object]
) -> Action | None:
    """`claimed` holds what others of the side have already been told to do, and gains this."""
    field, fighter = survey.field, me.fighter
    if not (is_beyond_the_book(field, fighter.side) or field.holds or field.parties[1 - fighter.side].tried):
        return None
    hold = field.hold_of(fighter.id)
    for worth, action in sorted(_weighed(survey, moves, me), key=lambda each: -each[0]):
        claim = action.act, action.target, hold
        if (
            is_called_for(field, action)
            and worth > attack_worth
            and claim not in claimed
            and not legal_actions.forbidden_by(field, moves, action)
        ):
            claimed.add(claim)
            return action
    return None


def is_called_for(field: Field, action: Action) -> bool:
    side = field.fighters[action.who].side
    tried_on_us = action.act in field.parties[1 - side].tried
    return is_beyond_the_book(field, side) or tried_on_us or bool(field.hold_of(action.who))


def _weighed(survey: Survey, moves: Moves, me: Seen) -> Iterator[tuple[float, Action]]:
    field, fighter = survey.field, me.fighter
    who, goal = fighter.id, field.parties[fighter.side].objective.goal

    def odds(action: Action) -> float:
        throw = legal_actions.throw_for(field, moves, action)
        return chance(throw.need or 0) if throw else 1.0

    # An attack's worth includes having the weapon ready next round, so these are scaled to match.
    scale = 1 + WEIGHTS.next_round
    if field.is_held(who):
        action = Action(who, "break free", reason="held")
        yield scale * odds(action), action
    if goal == "escape" and fighter.carrying is None and (friend := bearer_for(field, fighter)) is not None:
        yield inf, Action(who, "carry", friend, reason="fallen friend")
    if goal == "subdue":
        if me.range == CLOSE:
            action = Action(who, "grab", me.nearest.id, reason="subdue")
            yield scale * A_GRAB * odds(action), action
        yield (
            A_DEMAND * len(survey.sides[1 - fighter.side]) * (1 - chance(HOLD)),
            Action(who, "demand", reason="upper hand"),
        )
    for other in field.out_of_it(fighter.band):
        if other.side == fighter.side and fighter.kit.medical and other.condition == "unconscious":
            action = Action(who, "first aid", other.id, reason="aid")
            yield A_FRIEND_AWAKE * odds(action), action
        if me.power < POOR and goal != "subdue":
            guns = [
                arm.weapon.name
                for arm in other.kit.arms
                if arm.weapon.gun and not arm.weapon.needs_battle_dress
            ]
            yield from (
                (A_WEAPON, Action(who, "pick up", other.id, gun, reason="unarmed"))
                for gun in guns[:1]
                if not any(arm.weapon.gun for arm in fighter.kit.arms)
            )
