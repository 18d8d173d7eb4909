"""Weapons and armour, and the armoury in which they are looked up."""

from collections.abc import Container, Iterable
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from engine.basics.dice import Dice
from engine.basics.mistake import Mistake
from engine.basics.names import key, unknown

Range = Literal["close", "short", "medium", "long", "very long"]
Column = Literal["none", "jack", "mesh", "cloth", "reflec", "ablat", "battle"]
Kind = Literal["brawling", "animal", "blade", "polearm", "gun"]
Family = Literal[
    "unarmed", "natural", "bludgeoning", "slashing", "piercing",
    "slug pistol", "slug rifle", "energy pistol", "energy rifle", "launcher", "grenade", "plasma",
]  # fmt: skip
RANGES: tuple[Range, ...] = get_args(Range)
COLUMNS: tuple[Column, ...] = get_args(Column)
HANDS = "hands"
BORROWED = (HANDS, "club", "cudgel")
"""Rows that anyone may need: a gun is swung as a club or a cudgel."""
NO_ARMOUR = ("none", "no armour", "nothing", "unarmoured")

Amount = Annotated[int, Meta(ge=0, le=1_000_000)]
Modifier = Annotated[int, Meta(ge=-30, le=30)]


class Mode(Struct, frozen=True, omit_defaults=True):
    """Another kind of ammunition, or another way to fire. Each figure that it gives replaces the weapon's own."""

    ammo: str | None = None
    armour: tuple[Modifier | None, ...] | None = None
    range: tuple[Modifier | None, ...] | None = None
    wound: Dice | None = None
    rounds_per_attack: Annotated[int, Meta(ge=1, le=100)] | None = None
    burst_throws: Annotated[int, Meta(ge=2, le=3)] | None = None
    neighbours: Annotated[int, Meta(ge=0, le=10)] | None = None
    scatters_from: Range | None = None
    explosive: bool | None = None
    drugs: bool | None = None
    up_close_as: str | None = None


class Weapon(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    name: str
    kind: Kind
    family: Family
    skill: str
    armour: tuple[Modifier | None, ...]
    """The DM against each of COLUMNS, or None where it can do no harm."""
    range: tuple[Modifier | None, ...]
    """The DM at each of RANGES, or None where it cannot attack."""
    wound: Dice
    aliases: tuple[str, ...] = ()
    required: tuple[Amount, Modifier] | None = None
    advantage: tuple[Amount, Modifier] | None = None
    weakened: Modifier = 0
    grams: Amount = 0
    counts_as_load: bool = True
    ammo_grams: Amount = 0
    magazine: Amount = 0
    rounds_per_attack: Annotated[int, Meta(ge=1, le=100)] = 1
    neighbours: Annotated[int, Meta(ge=0, le=10)] = 0
    """How many of those beside the target it also attacks."""
    reload_rounds: Annotated[int, Meta(ge=1, le=10)] = 1
    hasty_reload: bool = False
    can_be_thrown: bool = False
    single_shots_as: str = ""
    """The weapon whose row this one uses when it is not on automatic."""
    takes_sights: bool = True
    """For a long gun."""
    loose_as: str = ""
    """The weapon whose row this one uses when there is no long gun to fix it to."""
    covered_by: tuple[str, ...] = ()
    """The skills that count with it, beside its own and the broad ones for its family."""

    base_throw: Annotated[int, Meta(ge=2, le=20)] = 8
    ammo: str = ""
    """The kind that these figures are for, if it has several."""
    modes: tuple[Mode, ...] = ()
    burst_throws: Annotated[int, Meta(ge=2, le=3)] = 2
    fires_twice: bool = False
    """It may fire a second burst in a round, at anyone in the same band as the first."""
    scatters_from: Range = "close"
    """The nearest range at which it attacks the target's neighbours."""
    halved_from: Range | None = None
    explosive: bool = False
    """A hit is followed by throws at the target's neighbours, for half the wound."""
    drugs: bool = False
    """A hit does no wound, but may put the target to sleep."""
    up_close_as: str = ""
    """The weapon whose armour DMs and wound it has at close and short range."""
    needs_strength: tuple[Amount, Modifier] | None = None
    """A level of STR, and the DM below it for one without battle dress."""
    needs_battle_dress: bool = False
    rests: bool = False
    """It cannot fire two rounds running."""
    unlimited: bool = False
    """It never needs reloading."""
    low_recoil: bool = False
    sees_in_the_dark: bool = False
    fits_a_clinch: bool = False
    """Like hands and pistols, it can be used by someone who is being held."""
    tech_level: Amount = 0

    def in_each_mode(self) -> list[Weapon]:
        """Its rows, starting with its own."""
        changes = [
            {field: value for field, value in asdict(mode).items() if value is not None}
            for mode in self.modes
        ]
        return [replace(self, **changed, modes=()) for changed in [{}, *changes]]

    @property
    def kinds_of_ammo(self) -> list[str]:
        return list(dict.fromkeys(filter(None, [self.ammo, *(mode.ammo for mode in self.modes)])))

    @property
    def throws(self) -> int:
        """At the target of one attack."""
        return self.burst_throws if self.automatic else 1

    @property
    def grenade(self) -> bool:
        return self.family == "grenade"

    @property
    def long_gun(self) -> bool:
        return self.gun and not (self.pistol or self.grenade)

    @property
    def gun(self) -> bool:
        return self.kind == "gun"

    @property
    def shoots(self) -> bool:
        """A gun, or an animal's weapon that acts as one."""
        return self.gun or self.family.startswith(("slug", "energy"))

    @property
    def laser(self) -> bool:
        return self.family.startswith("energy")

    @property
    def pistol(self) -> bool:
        return self.family.endswith("pistol")

    @property
    def automatic(self) -> bool:
        return self.rounds_per_attack > 1


class Armour(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    name: str
    column: Column
    aliases: tuple[str, ...] = ()
    dm: Modifier = 0
    grams: Amount = 0
    goes_under: bool = False
    powered: bool = False
    no_worse_than: Column | None = None


class Gear(Struct, frozen=True, omit_defaults=True):
    weapons: tuple[Weapon, ...] = ()
    armour: tuple[Armour, ...] = ()

    def __add__(self, more: Gear) -> Gear:
        weapons = dict.fromkeys(self.weapons + more.weapons)
        armour = dict.fromkeys(self.armour + more.armour)
        return Gear(tuple(weapons), tuple(armour))

    def only(self, names: Container[str]) -> Gear:
        weapons = [weapon for weapon in self.weapons if weapon.name in names]
        armour = [layer for layer in self.armour if layer.name in names]
        return Gear(tuple(weapons), tuple(armour))

    @property
    def names(self) -> set[str]:
        return {weapon.name for weapon in self.weapons} | {layer.name for layer in self.armour}


class Armoury:
    """Gear by any of its names. A later item replaces an earlier one of the same name."""

    def __init__(self, *stocks: Gear) -> None:
        self.weapons = {item.name: item for stock in stocks for item in stock.weapons}
        self.armours = {item.name: item for stock in stocks for item in stock.armour}
        weapons, armours = self.weapons.values(), self.armours.values()
        self._weapons = {key(alias): item for item in weapons for alias in item.aliases}
        self._weapons |= {key(item.name): item for item in weapons}
        self._armours = {key(alias): item for item in armours for alias in item.aliases}
        self._armours |= {key(item.name): item for item in armours}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Armoury) and (self.weapons, self.armours) == (other.weapons, other.armours)

    def __hash__(self) -> int:
        return len(self.weapons)

    def find_weapon(self, name: str) -> Weapon | None:
        return self._weapons.get(key(name))

    def find_armour(self, name: str) -> Armour | None:
        return self._armours.get(key(name)) or self._armours.get(key(name).removesuffix("armour"))

    def weapon(self, name: str) -> Weapon:
        if weapon := self.find_weapon(name):
            return weapon
        raise unknown("weapon", name, self.weapons)

    def armour(self, name: str) -> Armour:
        if armour := self.find_armour(name):
            return armour
        raise unknown("armour", name, self.armours)

    @property
    def gear(self) -> Gear:
        return Gear(tuple(self.weapons.values()), tuple(self.armours.values()))

    def rows_for(self, weapons: Iterable[str]) -> list[Weapon]:
        """Some weapons, and the others whose rows they may borrow."""
        rows = [self.weapon(name) for name in dict.fromkeys((*weapons, *BORROWED))]
        rows += [self.weapon(weapon.single_shots_as) for weapon in rows if weapon.single_shots_as]
        rows += [self.weapon(weapon.loose_as) for weapon in rows if weapon.loose_as]
        rows += [
            self.weapon(row.up_close_as)
            for weapon in rows
            for row in weapon.in_each_mode()
            if row.up_close_as
        ]
        return list(dict.fromkeys(rows))

    def layers(self, names: Iterable[str]) -> tuple[Armour, ...]:
        """What is worn together: one armour, and reflec under it."""
        bare = set(map(key, NO_ARMOUR))
        worn = tuple(dict.fromkeys(self.armour(name) for name in names if key(name) not in bare))
        outer = [layer.name for layer in worn if not layer.goes_under]
        if len(outer) > 1:
            raise Mistake(f"{' and '.join(outer)} cannot be worn together; only reflec goes under another.")
        return worn


def at_least(at: Range, nearest: Range | None) -> bool:
    return nearest is not None and RANGES.index(at) >= RANGES.index(nearest)
