"""A character's TOML file."""

import re
from collections.abc import Callable, Container, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, get_args

import msgspec
from msgspec.structs import replace
lazy import tomli_w

from engine.basics.dice import MOST_WOUND_DICE, read_dice
from engine.basics.mistake import Mistake, within
from engine.basics.names import key, nearest, one_of, two_letters_swapped
from engine.characters.habits import animal_types, usual_habits
from engine.characters.sheet import MOST_WEAPONS, Animal, Pronouns, Sheet, Temperament
from engine.characters.skills import find_skill, group_skills, skill_name
from engine.characters.upp import Scores, read_upp, write_upp
from engine.equipment.fittings import fitted
from engine.equipment.gear import Armoury
from journal.basics.files import parse_toml, toml_text
from journal.basics.text import clean
from journal.sheets import fields
lazy from journal.sheets.toml_edit import edited, merged

FIELDS = tuple(field for field in Sheet.__struct_fields__ if field not in ("origin", "brought", "figures"))
ANIMAL_FIELDS = tuple(field for field in Animal.__struct_fields__ if field != "from_type")
BROUGHT = ("weapons", "spare_ammo", "fittings", "armour", "other_kg")
"""The fields that can differ for one fight."""
HIGHEST_SKILL = 15
SKILL_WEAPONS_ALIKE = 0.82


def read_sheet(path: Path, armoury: Armoury) -> Sheet:
    text = toml_text(path)
    with within(path):
        return _sheet_in(text, armoury)


@lru_cache(maxsize=4096)
def _sheet_in(text: str, armoury: Armoury) -> Sheet:
    return sheet_from(parse_toml(text), armoury)


def sheet_from(table: Mapping[str, Any], armoury: Armoury) -> Sheet:
    """Check every field, and give gear and skills their usual names."""
    readers: dict[str, Callable[[Any], object]] = {
        "name": fields.name,
        "upp": lambda value: write_upp(read_upp(" ".join(fields.items(value)))),
        "pronouns": lambda value: one_of("pronoun", fields.text(value).split("/")[0], get_args(Pronouns)),
        "military": fields.flag,
        "untrained": fields.flag,
        "temperament": lambda value: one_of("temperament", fields.text(value), get_args(Temperament)),
        "weapons": lambda value: _weapons(value, armoury),
        "armour": lambda value: tuple(layer.name for layer in armoury.layers(fields.items(value))),
        "other_kg": fields.kilograms,
        "wounded": _wounded,
        "notes": lambda value: clean(_notes(value)),
        "short_name": lambda value: fields.name(value) if fields.text(value) else "",
        "skills": lambda value: _skills(value, armoury),
        "spare_ammo": lambda value: _spare_ammo(value, armoury),
        "drained": lambda value: _spare_ammo(value, armoury),
        "serious": fields.flag,
        "dead": fields.flag,
        "days_rested": lambda value: fields.whole(value, 0, 9999),
        "days_of_care": lambda value: fields.whole(value, 0, 30),
        "ablat_wear": lambda value: fields.whole(value, 0, 999),
        "loaded": lambda value: {
            armoury.weapon(gun).name: fields.whole(left, 0, 9999) for gun, left in _pairs(value, "rifle 12")
        },
        "fittings": lambda value: _fittings(value, armoury),
        "fights": lambda value: tuple(fields.items(value)),
        "armour_tl": lambda value: fields.whole(value, 0, 30),
        "protection": lambda value: fields.whole(value, 0, 99),
        "damage": lambda value: _damage(value, armoury),
        "animal": _animal,
    }
    given = fields.by_field(table, FIELDS, strict=False)
    for needed, example in (
        ("name", '"Ursula"'),
        ("weapons", '["teeth"]') if "animal" in given else ("upp", '"777777"'),
    ):
        if not given.get(needed):
            raise Mistake(f"{needed}: it is missing. Add a line like {needed} = {example} at the top.")
    values: dict[str, Any] = {}
    for field, value in given.items():
        with within(field):
            values[field] = readers[field](value)
    sheet = Sheet(**{field: value for field, value in values.items() if value or field == "protection"})
    for field in ("spare_ammo", "loaded", "fittings"):
        for weapon in set(getattr(sheet, field)) - set(sheet.weapons):
            raise Mistake(f"{field}: there is no {weapon} among the weapons.")
    if sheet.wounded and (
        sheet.animal or any(map(int.__gt__, sheet.wounded, read_upp(sheet.upp), strict=False))
    ):
        raise Mistake("wounded: a score is above the UPP's.")
    return sheet


def _notes(value: object) -> str:
    if isinstance(value, Mapping):
        return "\n".join(f"{name}: {_notes(each)}" for name, each in value.items())
    return "\n".join(map(_notes, value)) if isinstance(value, list) else str(value)


def _weapons(value: object, armoury: Armoury) -> tuple[str, ...]:
    names = [name for name in fields.items(value) if key(name) != "none"]
    if len(names) > MOST_WEAPONS:
        raise Mistake(f"a fighter carries at most {MOST_WEAPONS}.")
    return tuple(armoury.weapon(name).name for name in names)


def _wounded(value: object) -> Scores:
    scores = [part for item in fields.items(value) for part in re.split(r"[\s-]+", item)]
    if len(scores) != 3:
        raise Mistake("expected STR, DEX and END as they stand, like [3, 7, 5].")
    return tuple(fields.whole(score, 1, 33) for score in scores)


def _pairs(value: object, example: str) -> list[tuple[str, object]]:
    """A table of numbers, or a list such as "Blade-2, Rifle-1"."""
    if isinstance(value, Mapping):
        for name in value:
            if key(name) in map(key, FIELDS):
                raise Mistake(f"{name} is under this heading by mistake. Move it above every [heading].")
        return list(value.items())
    pairs: list[tuple[str, object]] = []
    for item in fields.items(value):
        found = re.fullmatch(r"(.*?[^\s\d:–-])[\s:–-]*(1/2|0\.5|½|\d+)", item)
        if not found:
            raise Mistake(f'"{item[:40]}" needs a number, like {example}.')
        pairs.append((found[1], found[2]))
    return pairs


def misspelt_skill(name: str, armoury: Armoury) -> str | None:
    """Any skill is allowed, but one that is almost a fighting skill would silently count for nothing."""
    name = name.split("(")[0]
    if find_skill(name, armoury):
        return None
    fighting = ["Leader", "Tactics", "Gun Combat", "Blade Combat", "Melee"]
    fighting += [weapon.skill for weapon in armoury.weapons.values()]
    swapped = [skill for skill in fighting + group_skills() if two_letters_swapped(name, skill)]
    return swapped[0] if swapped else nearest(name, fighting, SKILL_WEAPONS_ALIKE)


def _skills(value: object, armoury: Armoury) -> dict[str, int]:
    skills: dict[str, int] = {}
    for written, level in _pairs(value, "Blade-2"):
        name = skill_name(fields.name(written), armoury)
        if guess := misspelt_skill(name, armoury):
            raise Mistake(f'there is no skill called "{written}". Did you mean "{guess}"?')
        if name in skills:
            raise Mistake(f"{name} is given twice.")
        with within(name):
            skills[name] = 0 if str(level) in ("0.5", "1/2", "½") else fields.whole(level, 0, HIGHEST_SKILL)
    return skills


def _spare_ammo(value: object, armoury: Armoury) -> dict[str, int]:
    spare = {
        armoury.weapon(name).name: fields.whole(count, 0, 99) for name, count in _pairs(value, "rifle 2")
    }
    for name in spare:
        if not armoury.weapon(name).gun:
            raise Mistake(f"a {name} takes no ammunition.")
    return {name: count for name, count in spare.items() if count}


def _fittings(value: object, armoury: Armoury) -> dict[str, tuple[str, ...]]:
    """A table by weapon, or a list such as "rifle: telescopic sights, revolver: silencer"."""
    named: dict[str, list[str]] = {}
    if isinstance(value, Mapping):
        named = {weapon: fields.items(names) for weapon, names in value.items()}
    else:
        for item in fields.items(value):
            weapon, colon, name = item.partition(":")
            if not colon:
                raise Mistake(f'"{item[:40]}" needs its weapon, like rifle: telescopic sights.')
            named.setdefault(armoury.weapon(weapon).name, []).append(name)
    return {
        armoury.weapon(weapon).name: fitted(armoury.weapon(weapon), names) for weapon, names in named.items()
    }


def _damage(value: object, armoury: Armoury) -> dict[str, str]:
    if not isinstance(value, Mapping):
        raise Mistake('expected a table such as { rifle = "3D+1" }.')
    return {armoury.weapon(name).name: str(read_dice(str(dice))) for name, dice in value.items()}


def _animal_dice(text: str) -> str:
    if found := re.fullmatch(r"([+−-])\s*([1-8])\s*d6?", text, re.I):
        return f"{'+' if found[1] == '+' else '-'}{found[2]}D"
    if found := re.fullmatch(r"(.*?)\s*[x×*]\s*([2-9])", text, re.I):
        return f"{read_dice(found[1], MOST_WOUND_DICE) if found[1] else ''}x{found[2]}"
    return str(read_dice(text, MOST_WOUND_DICE))


def _animal(value: object) -> Animal:
    given = fields.by_field(value, ANIMAL_FIELDS, strict=True)
    hits = re.split(r"[\s/]+", " ".join(fields.items(given.pop("hits", ""))))
    if len(hits) != 2:
        raise Mistake("hits: expected two figures, like [9, 6].")
    limits = {"weapon_dm": (-20, 20), "armour_dm": (-20, 20), "speed": (0, 6), "weight_kg": (0, 10**6)}
    figures: dict[str, Any] = {}
    for field, figure in given.items():
        with within(field):
            if field == "type":
                figures[field] = one_of("type of animal", fields.text(figure), animal_types())
            elif field == "dice":
                figures[field] = _animal_dice(fields.text(figure))
            else:
                figures[field] = (
                    fields.flag(figure)
                    if field in ("flyer", "herbivore")
                    else fields.whole(figure, *limits.get(field, (0, 200)))
                )
    with within("hits"):
        if "type" in figures and not figures.keys() & {"attack", "flee"}:
            usual = usual_habits(figures["type"])
            figures = usual | figures | {"from_type": tuple(field for field in usual if field not in figures)}
        return Animal((fields.whole(hits[0], 1, 999), fields.whole(hits[1], 0, 999)), **figures)


def sheet_table(sheet: Sheet) -> dict[str, Any]:
    table: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(sheet))
    for field in table.get("animal", {}).pop("from_type", ()):
        table["animal"].pop(field, None)
    return {field: value for field, value in table.items() if field in FIELDS and value not in ([], {})}


def bringing(sheet: Sheet, gear: Mapping[str, Any], armoury: Armoury) -> Sheet:
    """A sheet with other gear for one fight."""
    given = fields.by_field(gear, BROUGHT, strict=True)
    table = for_weapons_carried(sheet_table(sheet) | given, armoury, keep=given)
    return replace(sheet_from(table, armoury), origin=sheet.origin, brought=tuple(given))


def for_weapons_carried(table: dict[str, Any], armoury: Armoury, keep: Container[str] = ()) -> dict[str, Any]:
    """A sheet's table without the ammunition and fittings of weapons that it no longer lists."""
    with within("weapons"):
        carried = _weapons(table.get("weapons", []), armoury)
    by_weapon = [
        field for field in ("spare_ammo", "loaded", "fittings") if field in table and field not in keep
    ]
    return table | {
        field: {gun: each for gun, each in table[field].items() if gun in carried} for field in by_weapon
    }


def sheet_text(sheet: Sheet) -> str:
    return tomli_w.dumps(sheet_table(sheet), multiline_strings=True)


def changed_text(text: str, before: Sheet, after: Sheet, armoury: Armoury) -> str:
    """A sheet's file with the change from `before` to `after` made to it, whatever else has changed in it since."""

    def spelling(under: tuple[str, ...], name: str) -> str:
        if under == ("skills",):
            return skill_name(name, armoury)
        if under in ((), ("animal",)):
            return next((field for field in FIELDS + ANIMAL_FIELDS if key(field) == key(name)), name)
        gear = armoury.find_armour(name) if under == ("armour",) else armoury.find_weapon(name)
        return gear.name if gear else name

    now = sheet_table(sheet_from(parse_toml(text), armoury))
    old, new = sheet_table(before), sheet_table(after)
    wanted = merged(old, new, now)
    if old.get("notes") != new.get("notes"):
        lines = merged(*(table.get("notes", "").splitlines() for table in (old, new, now)))
        wanted["notes"] = "\n".join(lines) or None
    changed = edited(text, now, wanted, spelling)
    # Two changes that are each right may not fit together, as when one drops a gun and the other loads it.
    sheet_from(parse_toml(changed), armoury)
    return changed
