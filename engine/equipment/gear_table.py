"""Reading a table of gear. The book's tables, an edition's changes and house gear share one form."""

from collections.abc import Collection, Mapping
from typing import Any, get_args

import msgspec
from msgspec.structs import asdict

from engine.basics.dice import MOST_WOUND_DICE, read_dice
from engine.basics.mistake import Mistake, within
from engine.basics.names import key, look_up, one_of
from engine.equipment.gear import COLUMNS, RANGES, Armour, Armoury, Family, Gear, Kind, Mode, Weapon

Row = Mapping[str, Any]

WORDS: dict[str, tuple[str, ...]] = {"kind": get_args(Kind), "family": get_args(Family), "column": COLUMNS}


def read_gear(table: Row, base: Armoury) -> Gear:
    """Each row alters the item of its name in `base`, or copies the one that it is `like`, or is new."""
    weapons: list[Weapon] = []
    armour: list[Armour] = []
    for heading, rows in table.items():
        section = one_of("section", heading, ("weapons", "armour"))
        for name, row in _table(rows).items():
            with within(f"{section}.{name}"):
                if not key(name):
                    raise Mistake("it needs a name.")
                if section == "weapons":
                    weapons.append(_weapon(name, _fields(Weapon, row), base))
                else:
                    armour.append(_armour(name, _fields(Armour, row), base))
    return Gear(tuple(weapons), tuple(armour))


def _table(value: object) -> Row:
    if not isinstance(value, dict):
        raise Mistake(f"expected a table of names and values, not {value!r}.")
    return value


def _fields(kind: type[msgspec.Struct], row: object) -> dict[str, Any]:
    fields = _known(row, ("like", *kind.__struct_fields__[1:]))
    return fields | {
        field: one_of(field, str(fields[field]), words) for field, words in WORDS.items() if field in fields
    }


def _weapon(name: str, row: dict[str, Any], base: Armoury) -> Weapon:
    same = base.find_weapon(name)
    same = None if same and "like" in row and key(same.name) != key(name) else same
    like = base.weapon(str(row.pop("like"))) if "like" in row else same
    fields: dict[str, Any] = (
        asdict(like) if like else {"armour": (0,) * len(COLUMNS), "range": (None,) * len(RANGES)}
    )
    if not same or same is not like:
        fields |= {"name": same.name if same else name, "aliases": (), "skill": name.title()}
        if like and not like.skill:
            fields["skill"] = ""
        elif like:
            fields["covered_by"] = (like.skill, *like.covered_by)
    if like and like.modes and "ammo" in row:
        # A copy that names one of its model's kinds of ammunition fires only that.
        rows = {each.ammo: each for each in reversed(like.in_each_mode())}
        only = asdict(look_up("kind of ammunition", str(row.pop("ammo")), rows))
        fields |= {field: only[field] for field in (*Mode.__struct_fields__, "modes")} | {"ammo": ""}
    fields |= _figures(row, fields)
    if "modes" in row:
        modes = row["modes"] if isinstance(row["modes"], list) else [row["modes"]]
        fields["modes"] = [_figures(_known(mode, Mode.__struct_fields__), fields) for mode in modes]
    weapon = _item(Weapon, fields)
    if weapon.gun and not weapon.unlimited and weapon.magazine < weapon.rounds_per_attack:
        raise Mistake("a gun needs a magazine that holds at least one attack.")
    return weapon


def _figures(row: Row, model: Row) -> dict[str, Any]:
    """A row's own figures. The cells that it leaves out of a line of DMs are the model's."""
    figures = dict(row)
    for field, headings in (("armour", COLUMNS), ("range", RANGES)):
        if field in row:
            cells = dict(zip(headings, model[field], strict=True))
            for heading, dm in _table(row[field]).items():
                cells[one_of(field, heading, headings)] = None if key(str(dm)) == "no" else dm
            figures[field] = tuple(cells.values())
    if "wound" in row:
        wound = figures["wound"] = read_dice(str(row["wound"]))
        if wound.count > MOST_WOUND_DICE or abs(wound.add) > 12:
            raise Mistake(f"a wound has at most {MOST_WOUND_DICE} dice, and adds or takes at most 12.")
    return figures


def _known(row: object, fields: Collection[str]) -> dict[str, Any]:
    return {one_of("field", field, fields): value for field, value in _table(row).items()}


def _armour(name: str, row: dict[str, Any], base: Armoury) -> Armour:
    same = base.find_armour(name)
    same = None if same and "like" in row and key(same.name) != key(name) else same
    like = base.armour(str(row.pop("like"))) if "like" in row else same
    fields = asdict(like) if like else {}
    if not same or same is not like:
        fields |= {"name": same.name if same else name, "aliases": ()}
    return _item(Armour, fields | row)


def _item[Item: (Weapon, Armour)](kind: type[Item], fields: Row) -> Item:
    try:
        return msgspec.convert(msgspec.to_builtins(fields), kind)
    except msgspec.ValidationError as error:
        hint = ' Say what it is like, as in like = "sword".' if "missing" in str(error) else ""
        raise Mistake(f"{str(error).replace('$.', '')}.{hint}") from None
