"""The odds that stand beside an order before the player commits to it."""

from typing import NamedTuple

from msgspec.structs import replace

from engine.equipment.gear import Range
from engine.systems.classic.model.applying import at_once, with_fighter
from engine.systems.classic.model.events import Shot
from engine.systems.classic.model.field import Field
from engine.systems.classic.model.orders import Attack, Move, Order, Orders
from engine.systems.classic.model.state import State
from engine.systems.classic.rules.bands import positions_after
from engine.systems.classic.rules.legal_attacks import A_CROWD, attacks_on, shots_of
from engine.systems.classic.rules.odds import fell_chance, hit_chance
from engine.systems.classic.rules.to_hit import ToHit, to_hit_for_shot
from engine.systems.classic.steps.procedure import forbidden_by


class Odds(NamedTuple):
    attack: Attack
    to_hit: ToHit
    hit: float
    fells: float


def attack_odds(state: State, attack: Attack) -> Odds | None:
    if attack.target is None:
        return None
    to_hit = to_hit_for_shot(state, attack, Shot(attack.who, attack.target))
    if shots_of(state.field, state.moves, attack)[0].part == "coup":
        return Odds(attack, replace(to_hit, dms=(), chance=1.0), 1.0, 1.0)
    bursts = 2 if attack.second_target == attack.target else 1
    return Odds(
        attack, to_hit, hit_chance(to_hit, bursts), fell_chance(to_hit, state.fighters[attack.target], bursts)
    )


def move_odds(state: State, move: Move) -> tuple[Range | None, Odds | None]:
    """Where a move leads if the enemy stands: the range to the enemy named or nearest, and the best attack there.

    The attack is one that suits the side's aim.
    """
    bands, contacts = positions_after(state.field, [move])
    ran = (
        with_fighter(state, move.who, blows=max(0, state.fighters[move.who].blows - 1)) if move.run else state
    )
    field = ran.field.placed(bands, tuple(sorted(contacts)))
    me = field.fighters[move.who]
    enemy = field.nearest_enemy(me) if move.enemy is None else field.fighters[move.enemy]
    # Where moves land after attacks, the attack from there is next round's, when the run and any draw are over.
    late = field.settings.movement == "after-attacks"
    there = replace(
        state, field=field, opening=field, moves={move.who: replace(move, run=move.run and not late)}
    )
    enemies = field.standing(1 - me.side)
    if len(enemies) > A_CROWD:
        # Of those who stand together in the same armour, the weakest speaks for all.
        weakest_last = sorted(enemies, key=lambda each: (sum(each.scores), each.id), reverse=True)
        kinds = {(each.band, each.kit.armour, each.cover): each for each in weakest_last}
        enemies = [field.nearest_enemy(me), *kinds.values()]
    attacks = [
        attack_odds(at_once(there, me.id, held=each.weapon) if late else there, each)
        for each in attacks_on(field, there.moves, move.who, enemies)
        if suits_the_aim(field, each)
    ]
    best = max(filter(None, attacks), key=lambda odds: (odds.fells, odds.hit), default=None)
    return field.range_between(me, enemy), None if move.status == "surrender" else best


def suits_the_aim(field: Field, attack: Attack) -> bool:
    """A side that means to subdue uses nothing deadly, and pulls its blows."""
    fighter = field.fighters[attack.who]
    arm = fighter.arm_for(attack)
    if not arm or field.parties[fighter.side].objective.goal != "subdue":
        return True
    return not arm.deadly and attack.pulled == arm.can_be_pulled


def same_order(state: State, prompt: Orders, model: Order, who: int) -> Order | None:
    """One fighter's nearest to another's order: a punch for a punch, and their own best gun for a shot."""
    if not forbidden_by(state, prompt, same := replace(model, who=who)):
        return same
    if not isinstance(model, Attack) or model.target is None:
        return None

    def kind(attack: Attack) -> tuple[object, ...]:
        arm = state.fighters[attack.who].arm_for(attack)
        return (attack.use, attack.pulled, arm.weapon.gun, arm.ready) if arm else ()

    alike = [
        attack_odds(state, each)
        for each in attacks_on(state.field, state.moves, who, [state.fighters[model.target]])
        if kind(each) == kind(model)
    ]
    best = max(filter(None, alike), key=lambda odds: (odds.fells, odds.hit), default=None)
    return best.attack if best else None
