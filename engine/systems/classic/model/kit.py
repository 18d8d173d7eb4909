"""What a fighter brings to a fight, worked out once from the sheet."""

from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from engine.basics.names import key
from engine.characters.sheet import Animal, Figures, Sheet, Temperament
from engine.characters.skills import level_of, weapon_skill
from engine.characters.upp import STR, Scores
from engine.core.encounter import Side
from engine.equipment.fittings import FITTINGS
from engine.equipment.gear import HANDS, Armour, Armoury, Range, Weapon
from engine.systems.classic.model.edition import Edition
from engine.systems.classic.model.load import is_loose, powered
from engine.systems.classic.model.orders import Use


class Skill(Struct, frozen=True, gc=False):
    name: str
    level: int | None
    """None is untrained."""
    broad: bool = False


class Arm(Struct, frozen=True, cache_hash=True):
    """A weapon in one fighter's hands."""

    weapon: Weapon
    skill: Skill
    parry: Skill | None = None
    ready: bool = False
    """Hands, teeth and grenades are never drawn."""
    dm: int = 0
    fittings: tuple[str, ...] = ()
    use: Use = ""
    carried: int = 1
    """How many there are to throw."""
    variants: tuple[Arm, ...] = ()
    """The same weapon thrown, or swung as a club."""
    modes: tuple[Arm, ...] = ()
    """The gun with each kind of ammunition and each way of firing, if it has several."""
    up_close: Weapon | None = None
    """Its figures at close and short range, if they differ."""

    def weapon_at(self, at: Range) -> Weapon:
        return self.up_close if self.up_close and at in ("close", "short") else self.weapon

    def set_to(self, ammo: str | None = None, rounds: int | None = None) -> Arm:
        """The gun with another kind of ammunition, or firing another number of rounds at a time."""
        wanted = ammo or self.weapon.ammo, rounds or self.weapon.rounds_per_attack
        mode = next(
            each for each in self.modes if (each.weapon.ammo, each.weapon.rounds_per_attack) == wanted
        )
        return replace(mode, modes=self.modes)

    @property
    def other_bursts(self) -> list[int]:
        """The other numbers of rounds that it can fire at a time, with the next first."""
        bursts = [
            each.weapon.rounds_per_attack for each in self.modes if each.weapon.ammo == self.weapon.ammo
        ]
        at = bursts.index(self.weapon.rounds_per_attack) if bursts else 0
        return bursts[at + 1 :] + bursts[:at]

    @property
    def kinds_of_ammo(self) -> list[str]:
        return list(dict.fromkeys(each.weapon.ammo for each in self.modes if each.weapon.ammo))

    @property
    def can_be_pulled(self) -> bool:
        return self.weapon.family in ("unarmed", "bludgeoning") and self.weapon.kind != "animal"

    @property
    def deadly(self) -> bool:
        """A gun or a blade, in the hands of a person."""
        return not (self.can_be_pulled or self.weapon.drugs or self.weapon.kind == "animal")

    @property
    def sees_in_the_dark(self) -> bool:
        return self.weapon.sees_in_the_dark or any(FITTINGS[name].sees_in_the_dark for name in self.fittings)

    @property
    def loud(self) -> bool:
        silenced = any(FITTINGS[name].silences for name in self.fittings)
        return self.weapon.gun and not (self.weapon.laser or silenced)

    def used(self, use: Use) -> Arm | None:
        return next((each for each in self.variants if each.use == use), None) if use else self


class Kit(Struct, frozen=True, cache_hash=True, dict=True):
    arms: tuple[Arm, ...]
    """The weapons in the sheet's order, then bare hands."""
    armour: tuple[Armour, ...]
    animal: Animal | None
    military: bool
    leader: int
    tactics: int
    powered: bool
    temperament: Temperament
    medical: int = 0
    recon: int = 0
    brawling: int = 0
    zero_g: int = 0
    battle_dress: int = 0
    protected: bool = False

    def slot(self, weapon: str | None) -> int | None:
        return self._slots.get(weapon)

    @cached_property
    def _slots(self) -> dict[str | None, int]:
        """Of two weapons of one name, the first counts."""
        return {arm.weapon.name: slot for slot, arm in reversed(list(enumerate(self.arms)))}

    def with_arm(self, arm: Arm) -> Kit:
        """With one weapon in another mode."""
        return replace(
            self, arms=tuple([arm if each.weapon.name == arm.weapon.name else each for each in self.arms])
        )

    def arm(self, weapon: str) -> Arm:
        return self.arms[self.slot(weapon) or 0]

    def strength(self, scores: Scores) -> int:
        """Battle dress doubles it."""
        return scores[STR] * (2 if self.powered else 1)

    @property
    def carried(self) -> tuple[Arm, ...]:
        """The arms less bare hands, unless there is nothing else."""
        return self.arms[:-1] or self.arms

    @property
    def wears_ablat(self) -> bool:
        return any(layer.column == "ablat" for layer in self.armour)

    @property
    def tireless(self) -> bool:
        return self.powered or self.animal is not None


def figures_for(sheet: Sheet, armoury: Armoury) -> Figures:
    skills = {weapon.name: weapon_skill(sheet.skills, weapon) for weapon in armoury.rows_for(sheet.weapons)}
    return Figures({name: skill for name, skill in skills.items() if skill})


def kit_out(sheet: Sheet, side: Side, rules: Edition, armoury: Armoury) -> Kit:
    armour = armoury.layers(sheet.armour)
    if sheet.animal:
        arms: tuple[Arm, ...] = (_natural_arm(sheet.animal, armoury.weapon(sheet.weapons[0])),)
    else:
        carried = dict.fromkeys(map(armoury.weapon, (*sheet.weapons, HANDS)))
        weapons = sorted(carried, key=lambda weapon: weapon.name == HANDS)
        untrained = sheet.untrained and not side.player
        figures = sheet.figures or figures_for(sheet, armoury)
        arms = tuple(_arm(sheet, figures, weapon, untrained, rules, armoury) for weapon in weapons)
    return Kit(
        arms=arms,
        armour=armour,
        animal=sheet.animal,
        military=sheet.military,
        leader=level_of(sheet.skills, "Leader"),
        tactics=level_of(sheet.skills, "Tactics"),
        powered=powered(sheet, armour),
        temperament=sheet.temperament or side.temperament,
        medical=level_of(sheet.skills, "Medical"),
        recon=level_of(sheet.skills, "Recon"),
        brawling=arms[-1].skill.level or 0,
        zero_g=max(level_of(sheet.skills, "Zero-G Combat"), level_of(sheet.skills, "Zero-G")),
        battle_dress=level_of(sheet.skills, "Battle Dress"),
        protected=sheet.name in side.protect,
    )


def _natural_arm(animal: Animal, weapon: Weapon) -> Arm:
    """An animal may strike "as" a made weapon, but has no STR or DEX to bring to it."""
    natural = replace(
        weapon,
        kind="animal",
        wound=animal.wound(weapon.wound),
        required=None,
        advantage=None,
        magazine=0,
        rounds_per_attack=1,
        neighbours=0,
        modes=(),
        explosive=False,
        needs_strength=None,
        needs_battle_dress=False,
    )
    return Arm(natural, Skill(weapon.skill, 0), ready=True, dm=animal.weapon_dm)


def _arm(
    sheet: Sheet, figures: Figures, weapon: Weapon, untrained: bool, rules: Edition, armoury: Armoury
) -> Arm:
    def skill_with(weapon: Weapon) -> Skill:
        name, level = figures.skills.get(weapon.name) or (weapon.skill, None if untrained else 0)
        return Skill(name, level, broad=key(name) != key(weapon.skill))

    def as_a(other: str) -> Weapon:
        return replace(
            armoury.weapon(other),
            name=weapon.name,
            magazine=weapon.magazine,
            reload_rounds=weapon.reload_rounds,
        )

    skill = skill_with(weapon)
    if not weapon.gun:
        used = weapon
        if is_loose(weapon, sheet, armoury):
            used = as_a(weapon.loose_as)
            skill = max(skill, skill_with(armoury.weapon(weapon.loose_as)), key=_level)
        thrown = replace(used, range=(None, 0, None, None, None), wound=rules.thrown_wound)
        flung = Arm(
            thrown, skill if rules.thrown_as_a_blow else Skill(used.skill, skill.level and 0), use="thrown"
        )
        return Arm(
            used,
            skill,
            skill,
            weapon.family in ("unarmed", "natural"),
            carried=max(1, sheet.weapons.count(weapon.name)),
            variants=((flung,) if weapon.can_be_thrown else ()),
        )

    if weapon.grenade:
        return Arm(weapon, Skill("", 0), ready=True, carried=sheet.weapons.count(weapon.name))

    can_parry = rules.pistols_parry or not (weapon.pistol or weapon.laser)
    parry = skill_with(armoury.weapon(rules.gun_parries_as)) if can_parry else None
    butt = "club" if weapon.pistol else "cudgel"
    clubbed = Arm(as_a(butt), skill_with(armoury.weapon(butt)), use="clubbed")
    variants = (clubbed,) if weapon.pistol or not weapon.laser else ()
    fittings = sheet.fittings.get(weapon.name, ())
    rows = weapon.in_each_mode()
    if weapon.single_shots_as:
        rows.append(as_a(weapon.single_shots_as))
    modes = [
        Arm(row, skill, parry, fittings=fittings, variants=variants, up_close=_up_close(row, armoury))
        for row in rows
    ]
    if len(modes) == 1:
        return modes[0]
    first_loaded = next((name for name in fittings if name in weapon.kinds_of_ammo), None)
    return replace(modes[0], modes=tuple(modes)).set_to(first_loaded)


def _up_close(weapon: Weapon, armoury: Armoury) -> Weapon | None:
    if not weapon.up_close_as:
        return None
    like = armoury.weapon(weapon.up_close_as)
    return replace(weapon, armour=like.armour, wound=like.wound, explosive=False)


def _level(skill: Skill) -> int:
    return -1 if skill.level is None else skill.level
