"""Who is where, and in what shape. A field holds no orders, so whoever sees only this plays fair."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from engine.core.encounter import Darkness, Objective, Shelter
from engine.equipment.gear import Range
from engine.systems.classic.model.edition import Edition
from engine.systems.classic.model.events import Pair
from engine.systems.classic.model.fighter import Fighter
from engine.systems.classic.model.settings import ClassicSettings


class Ground(Struct, frozen=True, cache_hash=True, gc=False):
    last_band: int | None = None
    """Inside walls, the bands run from 0 to this. None is open ground."""
    exits: tuple[int, ...] = ()
    """The bands that have a way out."""
    cover: Shelter = "none"
    named: bool = False
    """The encounter describes its place, so the tactics make use of it."""
    zero_g: bool = False

    @property
    def walled(self) -> bool:
        return self.last_band is not None

    @property
    def way_out(self) -> bool:
        return not self.walled or bool(self.exits)

    def within_the_walls(self, band: int) -> int:
        return band if self.last_band is None else min(max(band, 0), self.last_band)


class Party(Struct, frozen=True, cache_hash=True, gc=False):
    """What belongs to a side as a whole."""

    objective: Objective = Objective()
    player: bool = False
    force_answered: bool = False
    demands: int = 0
    """How often it has called on the enemy to surrender."""
    tried: frozenset[str] = frozenset()
    """The kinds of order beyond the book that it has given."""
    written_off: frozenset[int] = frozenset()
    """Its losses before it was last reinforced, which no longer count against its morale."""


class Hold(NamedTuple):
    holder: int
    held: int
    rounds: int = 0
    """How many have begun since the grab."""


def pair(one: int, other: int) -> Pair:
    return (one, other) if one < other else (other, one)


class Field(Struct, frozen=True, cache_hash=True, dict=True):
    rules: Edition
    settings: ClassicSettings
    fighters: tuple[Fighter, ...]
    contacts: frozenset[Pair] = frozenset()
    surprised: int | None = None
    broken: tuple[int, ...] = ()
    darkness: Darkness = "none"
    ground: Ground = Ground()
    parties: tuple[Party, ...] = (Party(), Party())
    holds: tuple[Hold, ...] = ()

    @cached_property
    def _standing(self) -> tuple[list[Fighter], list[Fighter]]:
        sides: tuple[list[Fighter], list[Fighter]] = [], []
        for each in self.fighters:
            if each.condition == "fighting":
                sides[each.side].append(each)
        return sides

    @cached_property
    def _by_band(self) -> list[dict[int, list[Fighter]]]:
        return [_by_band(side) for side in self._standing]

    @cached_property
    def _out_of_it(self) -> dict[int, list[Fighter]]:
        return _by_band(
            [each for each in self.fighters if each.condition != "fighting" and each.on_the_field]
        )

    def standing(self, side: int) -> list[Fighter]:
        return self._standing[side]

    def bands(self, side: int) -> dict[int, list[Fighter]]:
        """Those of a side who are standing, by band."""
        return self._by_band[side]

    def out_of_it(self, band: int) -> list[Fighter]:
        """Those in a band, of either side, who are down or have yielded."""
        return self._out_of_it.get(band, [])

    def fleeing(self, fighter: Fighter) -> bool:
        return fighter.side in self.broken or fighter.mood == "flee"

    def in_flight(self, side: int) -> bool:
        return all(map(self.fleeing, self.standing(side)))

    def hangs_back(self, fighter: Fighter) -> bool:
        """An animal that has yet to attack or flee, unless its side's morale has decided for it."""
        return fighter.mood == "wary" and fighter.side not in self.broken

    def range_at(self, gap: int) -> Range | None:
        """Between two who are not in contact. None is beyond very long range."""
        by_gap = self.rules.by_gap
        return by_gap[gap] if gap < len(by_gap) else None

    def range_between(self, one: Fighter, other: Fighter) -> Range | None:
        gap = abs(one.band - other.band)
        if not gap and pair(one.id, other.id) in self.contacts:
            return "close"
        return self.range_at(gap)

    def enemies(self, fighter: Fighter) -> list[Fighter]:
        """Those still fighting, nearest first."""
        return sorted(
            self.standing(1 - fighter.side),
            key=lambda enemy: (
                abs(enemy.band - fighter.band),
                pair(enemy.id, fighter.id) not in self.contacts,
            ),
        )

    def nearest_enemy(self, fighter: Fighter) -> Fighter:
        """The first of `enemies`, without the work of sorting them all."""
        bands, band = self.bands(1 - fighter.side), fighter.band
        if here := bands.get(band):
            touching = (
                (each for each in here if pair(each.id, fighter.id) in self.contacts) if self.contacts else ()
            )
            return next(iter(touching), here[0])
        return bands[min(bands, key=lambda other: (abs(other - band), bands[other][0].id))][0]

    def in_contact(self, fighter: Fighter) -> bool:
        """With any enemy who is standing."""
        beside = self.bands(1 - fighter.side).get(fighter.band)
        return bool(beside) and self.range_between(fighter, self.nearest_enemy(fighter)) == "close"

    def hold_of(self, who: int) -> Hold | None:
        """The hold that someone is in, at either end of it."""
        for hold in self.holds:
            if who in (hold.holder, hold.held):
                return hold
        return None

    def is_held(self, who: int) -> bool:
        return bool(self.holds) and any(hold.held == who for hold in self.holds)

    def with_changed(self, fighter: Fighter) -> Field:
        fighters = list(self.fighters)
        fighters[fighter.id] = fighter
        return replace(self, fighters=tuple(fighters))

    def with_party(self, side: int, **changes: object) -> Field:
        parties = list(self.parties)
        parties[side] = replace(parties[side], **changes)
        return replace(self, parties=tuple(parties))

    def placed(self, bands: Sequence[int], contacts: Iterable[Pair]) -> Field:
        fighters = [
            each if each.band == band else replace(each, band=band)
            for each, band in zip(self.fighters, bands, strict=True)
        ]
        return replace(self, fighters=tuple(fighters), contacts=frozenset(contacts))


def _by_band(fighters: list[Fighter]) -> dict[int, list[Fighter]]:
    bands: dict[int, list[Fighter]] = {}
    for each in fighters:
        bands.setdefault(each.band, []).append(each)
    return bands
