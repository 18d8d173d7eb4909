"""What a fighter brings to a fight, worked out once from the sheet."""

from msgspec import Struct
from msgspec.structs import replace

from engine.classic.edition import Edition
from engine.dice import Dice
from engine.encounter import Side
from engine.gear import HANDS, Armour, Armoury, Weapon
from engine.sheet import Animal, Sheet, Temperament
from engine.skills import level_of, weapon_skill


class Skill(Struct, frozen=True, gc=False):
    name: str
    level: int | None
    """None is untrained."""


class Arm(Struct, frozen=True, cache_hash=True):
    """A weapon in one fighter's hands."""

    weapon: Weapon
    skill: Skill
    parry: Skill | None = None
    ready: bool = False
    """Hands and teeth are never drawn."""
    dm: int = 0


class Kit(Struct, frozen=True, cache_hash=True):
    arms: tuple[Arm, ...]
    """The weapons in the sheet's order, then bare hands."""
    armour: tuple[Armour, ...]
    animal: Animal | None
    military: bool
    leader: int
    tactics: int
    powered: bool
    temperament: Temperament

    def slot(self, weapon: str | None) -> int | None:
        for slot, arm in enumerate(self.arms):
            if arm.weapon.name == weapon:
                return slot
        return None

    @property
    def tireless(self) -> bool:
        return self.powered or self.animal is not None


def kit_out(sheet: Sheet, side: Side, rules: Edition, armoury: Armoury) -> Kit:
    armour = armoury.layers(sheet.armour)
    if sheet.animal:
        arms: tuple[Arm, ...] = (_natural_arm(sheet.animal, armoury.weapon(sheet.weapons[0])),)
    else:
        weapons = dict.fromkeys(map(armoury.weapon, (*sheet.weapons, HANDS)))
        untrained = sheet.untrained and not side.player
        arms = tuple(_arm(sheet, weapon, untrained, rules, armoury) for weapon in weapons)
    return Kit(
        arms=arms,
        armour=armour,
        animal=sheet.animal,
        military=sheet.military,
        leader=level_of(sheet.skills, "Leader"),
        tactics=level_of(sheet.skills, "Tactics"),
        powered=not sheet.animal and any(layer.powered for layer in armour),
        temperament=sheet.temperament or side.temperament,
    )


def _natural_arm(animal: Animal, weapon: Weapon) -> Arm:
    """An animal may strike "as" a made weapon, but has no STR or DEX to bring to it."""
    wound = weapon.wound if animal.wounds is None else Dice(0, animal.wounds)
    natural = replace(weapon, kind="animal", wound=wound, required=None, advantage=None, magazine=0)
    return Arm(natural, Skill(weapon.skill, 0), ready=True, dm=animal.weapon_dm)


def _arm(sheet: Sheet, weapon: Weapon, untrained: bool, rules: Edition, armoury: Armoury) -> Arm:
    def skill_with(weapon: Weapon) -> Skill:
        return Skill(*weapon_skill(sheet.skills, weapon) or (weapon.skill, None if untrained else 0))

    parry: Skill | None = skill_with(weapon)
    if weapon.gun:
        stand_in = armoury.weapon(rules.gun_parries_as)
        parry = skill_with(stand_in) if rules.pistols_parry or not weapon.pistol else None
    return Arm(weapon, skill_with(weapon), parry, ready=weapon.family in ("unarmed", "natural"))
