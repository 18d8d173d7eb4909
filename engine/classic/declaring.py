"""With all moves shown, everyone names a weapon and a target."""

from collections.abc import Iterator, Mapping

from engine.classic.events import REACHED, AttacksShown, Drew, OrdersGiven, Shot
from engine.classic.kit import Arm
from engine.classic.state import Field, Fighter, State
from engine.gear import RANGES
from engine.orders import Attack, Move
from engine.procedure import Events, Next
from engine.prompts import Ordered, Orders

Moves = Mapping[int, Move]


def evades(moves: Moves, who: int) -> bool:
    move = moves.get(who)
    return move is not None and move.evading


def costs_a_blow(field: Field, fighter: Fighter, arm: Arm) -> bool:
    """Shots never tire, and nor do blows struck while surprise lasts."""
    return not (arm.weapon.gun or fighter.kit.tireless or field.surprised is not None)


def move_bars(field: Field, move: Move, arm: Arm) -> str | None:
    """The id of the rule by which a move rules out attacking with a weapon."""
    if move.status == "reload":
        return "reloading"
    if move.status == "evade":
        return "evading"
    allowed = field.settings.runner_attacks
    if move.run and (allowed == "none" or (allowed == "shots" and not arm.weapon.gun)):
        return "running"
    return None


def barred(field: Field, moves: Moves, attack: Attack) -> str | None:
    """The id of the rule that forbids an order, if any does."""
    fighter = field.fighters[attack.who]
    if attack.weapon is None:
        return None if attack.target is None and not attack.weakened else "no such order"
    slot, move = fighter.kit.slot(attack.weapon), moves[attack.who]
    if slot is None:
        return "no such order"
    arm = fighter.kit.arms[slot]
    if attack.target is None:
        if arm.ready or attack.weapon == fighter.held or attack.weakened:
            return "no such order"
        return "reloading" if move.status == "reload" else None
    if rule := move_bars(field, move, arm):
        return rule
    if arm.weapon.gun and fighter.loaded[slot] < arm.weapon.rounds_per_attack:
        return "empty"
    if not 0 <= attack.target < len(field.fighters):
        return "no target"
    target = field.fighters[attack.target]
    if target.side == fighter.side or target.condition != "fighting":
        return "no target"
    at = field.range_between(fighter, target)
    if at is None or arm.weapon.range[RANGES.index(at)] is None:
        return "out of reach"
    if not costs_a_blow(field, fighter, arm):
        return "no such order" if attack.weakened else None
    return None if attack.weakened or fighter.blows else "winded"


def options(field: Field, moves: Moves, who: int) -> Iterator[Attack]:
    """Every legal order, with holding fire last."""
    fighter = field.fighters[who]
    enemies = field.standing(1 - fighter.side)
    for arm in fighter.kit.arms:
        for weakened in (False,) if arm.weapon.gun else (False, True):
            for enemy in enemies:
                attack = Attack(who, arm.weapon.name, enemy.id, weakened)
                if not barred(field, moves, attack):
                    yield attack
    for arm in fighter.kit.arms:
        if not barred(field, moves, draw := Attack(who, arm.weapon.name)):
            yield draw
    yield Attack(who)


def shots_of(field: Field, moves: Moves, attack: Attack) -> list[Shot]:
    """The throws that an attack makes: at its target, and at the target's neighbours."""
    fighter = field.fighters[attack.who]
    slot = fighter.kit.slot(attack.weapon)
    if slot is None or attack.target is None:
        return []
    weapon, target = fighter.kit.arms[slot].weapon, field.fighters[attack.target]
    shots = [Shot(attack.who, target.id)]
    if weapon.automatic:
        shots.append(Shot(attack.who, target.id, "second"))
    if weapon.neighbours:
        beside = [
            Shot(attack.who, each.id, "group")
            for each in field.standing(target.side)
            if each.band == target.band
            and each is not target
            and not (weapon.automatic and evades(moves, each.id))
            and not barred(field, moves, Attack(attack.who, attack.weapon, each.id, attack.weakened))
        ]
        shots += beside[: weapon.neighbours]
    return shots


def ask(state: State) -> Next:
    field, moves = state.field, state.moves
    for side in state.sides_to_go():
        if side != field.surprised and side not in field.broken and field.standing(1 - side):
            able = [each.id for each in field.standing(side) if next(options(field, moves, each.id)).weapon]
            if able:
                return Orders("attack", side, tuple(able))
    shots: list[Shot] = []
    draws: Events = []
    for attack in state.hidden:
        assert isinstance(attack, Attack)
        shots += shots_of(field, moves, attack)
        fighter = field.fighters[attack.who]
        slot = fighter.kit.slot(attack.weapon)
        if (
            attack.weapon
            and slot is not None
            and attack.weapon != fighter.held
            and not fighter.kit.arms[slot].ready
        ):
            draws.append(Drew(attack.who, attack.weapon))
    return [AttacksShown(tuple(shots)), *draws, REACHED["resolve"]]


def answer(state: State, prompt: Orders, reply: Ordered) -> Events:
    return [OrdersGiven(prompt.side, reply.orders)]
