"""After each round: either the fight is over, or the next round begins."""

from itertools import product

from msgspec.structs import replace

from engine.basics.dice import chance
from engine.core.events import Ending
from engine.core.procedure import Events
from engine.core.prompts import total_dm
from engine.systems.classic.model.events import RoundBegan, RoundEnded
from engine.systems.classic.model.field import Field
from engine.systems.classic.model.orders import Attack, Order
from engine.systems.classic.model.state import State
from engine.systems.classic.rules.legal_actions import attackers
from engine.systems.classic.rules.legal_attacks import attacks_on, likely_targets, shots_of
from engine.systems.classic.rules.objectives import ending, rounds_to_hold
from engine.systems.classic.rules.recovery import wakers
from engine.systems.classic.rules.to_hit import to_hit_for_shot

STALEMATE_ROUNDS, FRUITLESS_ROUNDS = 10, 40


def ask(state: State) -> Events:
    field = state.field
    left = [side for side in (0, 1) if field.standing(side)]
    if len(left) < 2:
        beaten = [each for each in field.fighters if each.side not in left]
        fates = {each.condition for each in beaten}
        how: Ending = (
            "surrender"
            if "surrendered" in fates
            else "escape"
            if fates & {"escaped", "withdrawn"}
            else "defeat"
        )
        holds = left and (how == "defeat" or not field.in_flight(left[0]))
        return [ending(state, how, left[0] if holds else None)]
    staying = [side for side in left if not field.in_flight(side)]
    if not staying:
        return [ending(state, "rout")]
    to_hold = rounds_to_hold(field)
    if to_hold is not None and state.round >= to_hold:
        return [RoundEnded(), ending(state, "held")]
    quiet = state.quiet_rounds + 1 if to_hold is None and _deadlocked(state) else 0
    if quiet >= STALEMATE_ROUNDS or (to_hold is None and _fruitless(state)):
        # A side that has been walking away leaves the other the field.
        staying = [side for side in staying if not _walking_away(state, side)]
        return [RoundEnded(quiet), ending(state, "disengaged", staying[0] if len(staying) == 1 else None)]
    return [RoundEnded(quiet), RoundBegan(state.round + 1), *wakers(state)]


def _walking_away(state: State, side: int) -> bool:
    return all(
        each.id in state.moves and state.moves[each.id].status == "open"
        for each in state.field.standing(side)
    )


def _fruitless(state: State) -> bool:
    """Whether nobody has been hurt for ten minutes. It never cuts short a player who is giving orders of their own."""
    orders: list[Order] = [*state.moves.values(), *state.attacks.values()]
    return state.round - state.last_hurt_in >= FRUITLESS_ROUNDS and all(order.reason for order in orders)


def _deadlocked(state: State) -> bool:
    """Whether this round had no possible hit, and no gap shrank in it."""
    attempted = any(chance(attack.target_number - total_dm(attack.dms)) for attack in state.thrown)
    return not (
        attempted
        or state.taken
        or state.field.holds
        or _closed(state.opening, state.field)
        or _passed_up(state)
    )


def _closed(before: Field, after: Field) -> bool:
    if after.contacts - before.contacts:
        return True
    # Those who have gone from the same band to the same band count as one.
    ours, theirs = (
        {(before.fighters[each.id].band, each.band) for each in after.standing(side)} for side in (0, 1)
    )
    return any(
        abs(now - other_now) < abs(was - other_was)
        for (was, now), (other_was, other_now) in product(ours, theirs)
    )


def _passed_up(state: State) -> bool:
    """Whether anyone, having moved as they did, had an attack that could have hit."""
    field = replace(state.opening, darkness=state.field.darkness)
    if field.settings.movement == "before-attacks":
        field = field.placed([each.band for each in state.fighters], state.field.contacts)
    then = replace(state, field=field)
    return any(
        to_hit_for_shot(then, attack, shot).chance
        for who in attackers(then, 0) + attackers(then, 1)
        for attack in attacks_on(
            field, state.moves, who, [*likely_targets(field, state.moves, field.fighters[who])]
        )
        for shot in shots_of(field, state.moves, attack)
        if state.fighters[shot.target].condition == "fighting" and shot.part != "splash"
        if not _held_back(field, attack)
    )


def _held_back(field: Field, attack: Attack) -> bool:
    """A side that means to subdue has no use for its guns and blades."""
    fighter = field.fighters[attack.who]
    arm = fighter.arm_for(attack)
    return bool(arm and arm.deadly) and field.parties[fighter.side].objective.goal == "subdue"
