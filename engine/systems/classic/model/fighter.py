"""One fighter, as they stand."""

from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from engine.characters.injury import Condition
from engine.characters.sheet import Sheet
from engine.characters.upp import Scores
from engine.core.encounter import Cover, Side
from engine.core.rulings import StandingDMs
from engine.equipment.gear import HANDS, Armoury
from engine.systems.classic.model.edition import Edition
from engine.systems.classic.model.health import Change, Health
from engine.systems.classic.model.kit import Arm, Kit, kit_out
from engine.systems.classic.model.orders import Attack

DOWN = frozenset(("unconscious", "seriously wounded", "dead", "asleep"))


HELPLESS = (DOWN - {"dead"}) | {"surrendered"}


class Spell(NamedTuple):
    """A stretch of the fight that someone spends in one condition."""

    condition: Condition
    since: int
    """The round in which it began. For "fighting", the first in which they act."""


class Fighter(Struct, frozen=True, cache_hash=True, gc=False):
    id: int
    side: int
    kit: Kit
    health: Health
    blows: int
    held: str | None
    loaded: tuple[int, ...]
    spare: tuple[int, ...]
    """Like `loaded`, one figure for each of the kit's arms."""
    band: int = 0
    condition: Condition = "fighting"
    spells: tuple[Spell, ...] = (Spell("fighting", 0),)
    """Every condition that they have been in, ending with the present one."""
    ablat_wear: int = 0
    reloading: int = 0
    """The rounds of reloading still to go."""
    cover: Cover = "none"
    mood: Literal["attack", "flee", "wary"] = "attack"
    thrown: tuple[tuple[str, int, int], ...] = ()
    """Each weapon that lies where it was thrown: its name, the band, and at whom."""
    busy: tuple[int, ...] = ()
    """The rounds that are spent on something else."""
    dms: StandingDMs = StandingDMs()
    lost: tuple[str, ...] = ()
    """The weapons that have been taken from them."""
    resting: int = 0
    """How many more rounds must begin before a gun that rests can fire."""
    drugged: int = 0
    """The throws against sleep that are still to make."""
    adrift: bool = False
    at_the_door: bool = False
    carrying: int | None = None
    carried_off: bool = False
    treated: bool = False

    def changed(self, change: Change) -> Fighter:
        return replace(self, health=self.health.after(change))

    def becomes(self, condition: Condition, round: int) -> Fighter:
        if condition == self.condition:
            return self
        return replace(
            self, condition=condition, spells=(*self.spells, Spell(condition, round)), carrying=None
        )

    @property
    def scores(self) -> Scores:
        return self.health.scores

    @property
    def fresh(self) -> Scores:
        return self.health.fresh

    @property
    def blooded(self) -> bool:
        return self.health.blooded

    @property
    def joined_in(self) -> int:
        return self.spells[0].since

    @property
    def fell_in(self) -> int:
        """For one who is down, the round from which waking is timed."""
        return self.spells[-1].since

    @property
    def captive(self) -> bool:
        """Whether they have surrendered and not been freed, though they may have fallen since."""
        awake = [spell.condition for spell in self.spells if spell.condition in ("fighting", "surrendered")]
        return awake[-1] == "surrendered"

    def stood_in(self, round: int) -> bool:
        ends = [*(spell.since for spell in self.spells[1:]), round]
        return any(
            spell.condition == "fighting" and spell.since <= round <= end
            for spell, end in zip(self.spells, ends, strict=True)
        )

    def arm_for(self, attack: Attack) -> Arm | None:
        slot = self.kit.slot(attack.weapon)
        return None if slot is None else self.kit.arms[slot].used(attack.use)

    @property
    def helpless(self) -> bool:
        return self.condition in HELPLESS and not self.carried_off

    @property
    def conscious(self) -> bool:
        """And still on the field."""
        return self.condition in ("fighting", "surrendered")

    @property
    def on_the_field(self) -> bool:
        return self.condition not in ("escaped", "withdrawn") and not self.carried_off

    @property
    def in_hand(self) -> Arm:
        """The weapon held, or else bare hands."""
        slot = self.kit.slot(self.held)
        return self.kit.arms[-1 if slot is None else slot]

    @property
    def down(self) -> bool:
        return self.condition in DOWN


def first_in_hand(sheet: Sheet, kit: Kit) -> str | None:
    if HANDS in sheet.weapons[:1]:
        return None
    first = next(arm for arm in kit.arms if not arm.weapon.grenade)
    return None if first.ready else first.weapon.name


def _rounds_in(arm: Arm, sheet: Sheet) -> int:
    weapon = arm.weapon
    return (
        arm.carried
        if weapon.grenade
        else min(weapon.magazine, sheet.loaded.get(weapon.name, weapon.magazine))
    )


def new_fighter(id: int, number: int, side: Side, sheet: Sheet, rules: Edition, armoury: Armoury) -> Fighter:
    kit = kit_out(sheet, side, rules, armoury)
    scores = sheet.scores
    return Fighter(
        id=id,
        side=number,
        kit=kit,
        health=Health(sheet.full_scores, scores, scores),
        blows=scores[-1],
        held=None if side.stowed else first_in_hand(sheet, kit),
        loaded=tuple([_rounds_in(arm, sheet) for arm in kit.arms]),
        spare=tuple([sheet.spare_ammo.get(arm.weapon.name, 0) for arm in kit.arms]),
        ablat_wear=sheet.ablat_wear,
        cover=side.cover,
        mood="wary"
        if sheet.animal and (sheet.animal.attack, sheet.animal.flee) != (None, None)
        else "attack",
    )
