"""What one fighter could do to another at each range.

Most fighters in a big fight are alike in what matters to an attack. So each is boiled down to a `Profile`, like
ones share theirs, and every answer is remembered.
"""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from engine.basics.dice import chance
from engine.core.encounter import Cover, Darkness
from engine.equipment.gear import HANDS, RANGES
from engine.systems.classic.model.edition import Edition
from engine.systems.classic.model.field import Field, Ground
from engine.systems.classic.model.fighter import Fighter
from engine.systems.classic.model.kit import Arm
from engine.systems.classic.model.orders import Move
from engine.systems.classic.model.settings import ClassicSettings
from engine.systems.classic.rules.legal_actions import GRAPPLE
from engine.systems.classic.rules.legal_attacks import costs_a_blow, move_forbids, unusable
from engine.systems.classic.rules.to_hit import (
    COVER,
    DRAWING,
    EVADING,
    GROUP_HIT,
    STANDING_TO_THROW,
    ToHit,
    neighbours_caught,
    scores_in_play,
    to_hit_between,
)
from engine.systems.classic.tactics.wounding import Toughness, effect, toughness

AWAY = len(RANGES)
"""Here a range is its index in RANGES, and this is beyond them all."""
CLOSE, SHORT = range(2)
CANNOT_HIT = 13
FUTILE = 0.02
"""An attack worth less than this is made if it offers, but no plan is built on it."""
A_USEFUL_WEAPON = 0.5
"""A weapon that does this share of what a punch does is the one to plan on."""
ONLY_ONCE = {"thrown": 0.5, "grenade": 0.85}
"""A weapon that is thrown away is worth less to plan on."""
SLEEPS, A_GRAB = 0.7, 0.6
"""What a tranquilliser's hit and a successful grab are worth."""
RUN = Move(0, "close", run=True)


class Attacker:
    """Like `Defender`, it is one fighter standing for all who are alike, and is compared by identity."""

    __slots__ = ("field", "fighter", "gentle")

    def __init__(self, fighter: Fighter, field: Field, gentle: bool) -> None:
        self.fighter, self.field, self.gentle = fighter, field, gentle


class Defender:
    __slots__ = ("fighter",)

    def __init__(self, fighter: Fighter) -> None:
        self.fighter = fighter


class Profile(NamedTuple):
    attacker: Attacker
    defender: Defender
    toughness: Toughness
    cover: Cover


class Way(Struct, frozen=True, gc=False):
    """One way of attacking at one range."""

    arm: Arm
    need: int
    """With the weapon in hand, at a target in the open who does not evade."""
    drawing: bool
    weakened: bool
    needed: ToHit
    caught: int
    on_the_run: bool
    is_a_punch: bool = False


class Reach(Struct, frozen=True, gc=False):
    """The worth of the best attack at each range."""

    now: list[float]
    running: list[float]
    evading: list[float]
    """By one who evades."""
    evaded: list[float]
    ready: list[float]
    """In a later round, with the best weapon drawn. The rest describe that attack."""
    each_neighbour: list[float]
    way: list[Way | None]
    need: list[int]
    fells: list[float]
    """The share of its worth that is an outright fall."""
    best_within: list[float]
    """The most of `ready` at this range or any nearer, leaving out a last resort."""
    last_resort: list[bool]
    """Whether the attack is a punch by someone who has a weapon that is worth using at another range."""

    def is_a_shot(self, at: int) -> bool:
        way = self.way[at]
        return bool(way and way.arm.weapon.gun)


def conditions_of(field: Field) -> Field:
    """A field with only what bears on every attack."""
    return _conditions(field.rules, field.settings, field.surprised, field.darkness, field.ground.zero_g)


@cache
def _conditions(
    rules: Edition, settings: ClassicSettings, surprised: int | None, darkness: Darkness, zero_g: bool
) -> Field:
    return Field(rules, settings, (), surprised=surprised, darkness=darkness, ground=Ground(zero_g=zero_g))


def profile(conditions: Field, fighter: Fighter, gentle: bool) -> Profile:
    """`gentle` is for one who means only to subdue."""
    kit, guard = fighter.kit, fighter.in_hand
    scores = scores_in_play(conditions, fighter)
    loaded = tuple(
        [min(left, arm.weapon.rounds_per_attack) for arm, left in zip(kit.arms, fighter.loaded, strict=True)]
    )
    armed = (
        kit,
        scores,
        fighter.held,
        loaded,
        min(1, fighter.blows),
        fighter.thrown,
        fighter.lost,
        fighter.dms.own,
    )
    guarded = (
        kit.armour,
        kit.animal,
        guard.parry,
        guard.ready,
        fighter.ablat_wear,
        fighter.dms.against,
        fighter.side,
    )
    attacker = _shared(
        (conditions, gentle, *armed), lambda: Attacker(replace(fighter, resting=0), conditions, gentle)
    )
    defender = _shared(guarded, lambda: Defender(replace(fighter, cover="none")))
    return Profile(attacker, defender, toughness(fighter), fighter.cover)


@lru_cache(maxsize=1 << 11)
def _box_for(likeness: Hashable) -> list[Any]:
    return []


def _shared[T](likeness: Hashable, make: Callable[[], T]) -> T:
    """The one object for everything with this likeness."""
    box: list[T] = _box_for(likeness)
    if not box:
        box.append(make())
    return box[0]


def usable(fighter: Fighter, gentle: bool = False) -> list[Arm]:
    return [
        arm
        for slot, carried in enumerate(fighter.kit.arms)
        for arm in (carried, *carried.variants)
        if not (gentle and arm.deadly) and not unusable(fighter, slot, arm, pulled=gentle)
    ]


@lru_cache(maxsize=1 << 11)
def ways(attacker: Attacker, defender: Defender) -> list[list[Way]]:
    """For each range, every way in which one could attack the other."""
    field, fighter, target = attacker.field, attacker.fighter, defender.fighter
    found: list[list[Way]] = [[] for _ in range(AWAY + 1)]
    for arm in usable(fighter, attacker.gentle):
        weakened = not fighter.blows and costs_a_blow(field, fighter, arm, target)
        drawing = not arm.ready and arm.weapon.name != fighter.held
        drawn = replace(fighter, held=arm.weapon.name) if drawing else fighter
        on_the_run = not move_forbids(field, RUN, arm)
        for index, at in enumerate(RANGES):
            if arm.weapon.range[index] is not None and (
                needed := to_hit_between(field, drawn, arm, target, at, weakened=weakened)
            ):
                caught = neighbours_caught(arm.weapon_at(at), at)
                found[index].append(
                    Way(
                        arm,
                        needed.need,
                        drawing,
                        weakened,
                        needed,
                        caught,
                        on_the_run,
                        arm.weapon.name == HANDS,
                    )
                )
    return found


def harder_by(at: int, cover: Cover, evading: bool = False) -> int:
    """What a target's cover and evading add to the throw needed."""
    return -(COVER.get(cover, 0) if at != CLOSE else 0) - (EVADING[RANGES[at]] if evading else 0)


def need_with(attacker: Profile, target: Profile, arm: Arm, at: int, evading: bool = False) -> int:
    """What one weapon needs at a range, once it is in hand."""
    for way in ways(attacker.attacker, target.defender)[at]:
        if way.arm == arm:
            return way.need + harder_by(at, target.cover, evading)
    return CANNOT_HIT


def effect_of(way: Way, need: int, tough: Toughness) -> tuple[float, float]:
    needed = way.needed
    if need >= CANNOT_HIT:
        return 0.0, 0.0
    if needed.drugs:
        return SLEEPS * chance(need), SLEEPS * chance(need) / 2
    return effect(max(2, need), needed.throws, needed.wound, needed.halved, tough)


def effect_on_a_neighbour(way: Way, need: int, tough: Toughness) -> tuple[float, float]:
    weapon, needed = way.arm.weapon, way.needed
    if weapon.explosive:
        worth, fells = effect(max(2, need), 1, needed.wound, True, tough)
        return worth * chance(need), fells * chance(need)
    return effect(
        max(2, need - GROUP_HIT if weapon.automatic else need), 1, needed.wound, needed.halved, tough
    )


def reach(attacker: Profile, target: Profile, cover: Cover | None = None) -> Reach:
    """`cover` is for the target, if it is not what they now have."""
    return _reach(attacker.attacker, target.defender, target.toughness, cover or target.cover)


@lru_cache(maxsize=1 << 12)
def _reach(attacker: Attacker, defender: Defender, tough: Toughness, cover: Cover) -> Reach:
    now, running, evading, evaded, ready, each_neighbour, fells = ([0.0] * (AWAY + 1) for _ in range(7))
    best: list[Way | None] = [None] * (AWAY + 1)
    needs = [CANNOT_HIT] * (AWAY + 1)
    armed = 0.0
    for at, options in enumerate(ways(attacker, defender)):
        for way in options:
            need, weapon = way.need + harder_by(at, cover), way.arm.weapon
            worth, falls = effect_of(way, need, tough)
            share = ONLY_ONCE["grenade"] if weapon.grenade else ONLY_ONCE.get(way.arm.use, 1)
            if worth * share < FUTILE:
                continue
            if not (way.is_a_punch or attacker.gentle):
                armed = max(armed, worth * share)
            if (steady := worth * share / (2 if weapon.rests else 1)) > ready[at]:
                ready[at], best[at], needs[at], fells[at] = steady, way, need, falls / worth
                each_neighbour[at] = effect_on_a_neighbour(way, need, tough)[0] if way.caught else 0.0
            if way.drawing:
                need -= DRAWING
                worth = effect_of(way, need, tough)[0]
            if worth * share > now[at]:
                now[at] = worth * share
                evaded[at] = share * effect_of(way, need + harder_by(at, "none", True), tough)[0]
            if way.on_the_run:
                running[at] = max(running[at], worth * share)
            if weapon.grenade:
                evading[at] = share * effect_of(way, need + STANDING_TO_THROW, tough)[0]
    if attacker.gentle and not (attacker.fighter.kit.animal or defender.fighter.kit.animal):
        grab = A_GRAB * chance(GRAPPLE - attacker.fighter.kit.brawling)
        now[CLOSE], ready[CLOSE], evaded[CLOSE] = (max(each[CLOSE], grab) for each in (now, ready, evaded))
    last_resort = [
        bool(way and way.is_a_punch and armed > A_USEFUL_WEAPON * worth)
        for way, worth in zip(best, ready, strict=True)
    ]
    best_within = [
        *accumulate([0.0 if poor else worth for worth, poor in zip(ready, last_resort, strict=True)], max)
    ]
    return Reach(
        now, running, evading, evaded, ready, each_neighbour, best, needs, fells, best_within, last_resort
    )


def worth_in_mode(field: Field, fighter: Fighter, mode: Arm, target: Fighter, at: int) -> float:
    """What the gun in hand would be worth with other ammunition, or firing another way."""
    needed = to_hit_between(field, fighter, mode, target, RANGES[at])
    if not needed:
        return 0.0
    way = Way(
        mode,
        needed.need,
        False,
        False,
        needed,
        neighbours_caught(mode.weapon_at(RANGES[at]), RANGES[at]),
        True,
    )
    beside = min(way.caught, len(field.bands(target.side)[target.band]) - 1)
    tough = toughness(target)
    return effect_of(way, way.need, tough)[0] + beside * effect_on_a_neighbour(way, way.need, tough)[0]
