"""Opening records in an older format. The file is left as it is, and each line is brought up to date as it is read.

Format 1 lacks the figures of the book's gear, and the skill that counted with each weapon. They come from
data/format-1.json, a copy of the tables of the release that wrote it, which must never be edited.
"""

from functools import cache, partial
from typing import Any

import msgspec
from msgspec.structs import replace

from engine.basics.names import key
from engine.characters.sheet import Figures, Sheet
from engine.characters.skills import SPECIALITY
from engine.core.encounter import Encounter
from engine.core.figures import Arrival, Tables, arrival_with_figures, with_figures
from engine.equipment.gear import Armoury, Gear, Weapon
from journal.basics.files import shipped
from journal.records.history import History
from journal.records.lines import AnyLine, Header, Step
lazy from engine.systems.abbreviated import mongoose


def header(stored: Header) -> Header:
    if stored.format > 1:
        return stored
    encounter = replace(stored.encounter, house=_with_traits(stored.encounter.house))
    return replace(stored, encounter=with_figures(encounter, _tables(encounter)))


def _with_traits(gear: Gear) -> Gear:
    """Format 1 knew by a weapon's name what is now among its figures."""
    traits: dict[str, dict[str, object]] = {
        "bayonet": {"loose_as": "dagger"},
        "dagger": {"fits_a_clinch": True},
    }
    weapons = [replace(each, **traits.get(each.name, {})) for each in gear.weapons]
    return replace(gear, weapons=tuple(weapons))


def line(stored: AnyLine, so_far: History) -> AnyLine:
    if so_far.header.format > 1 or not isinstance(stored, Step):
        return stored
    ruling, *consequences = stored.events
    if not isinstance(ruling, Arrival):
        return stored
    ruling = arrival_with_figures(
        replace(ruling, house=_with_traits(ruling.house)), so_far.state.encounter, _tables(so_far.encounter)
    )
    return replace(stored, events=(ruling, *consequences))


@cache
def _format_1() -> dict[str, Any]:
    return msgspec.json.decode(shipped("format-1.json"), type=dict[str, Any])


def _tables(encounter: Encounter) -> Tables:
    book = _with_traits(msgspec.convert(_format_1()["gear"][encounter.edition], Gear))
    if encounter.rules == "abbreviated":
        return Tables(book, partial(mongoose.figures_for, tables=_format_1()["mongoose"]))
    return Tables(book, _classic_figures)


def _classic_figures(sheet: Sheet, armoury: Armoury) -> Figures:
    """In format 1 a weapon's own skill counted even if a broad one was higher, and group skills counted for nothing."""
    skills = {}
    for weapon in armoury.rows_for(sheet.weapons):
        own = [name for name in sheet.skills if key(name) == key(weapon.skill)]
        if names := own or [name for name in sheet.skills if _covered(name, weapon)]:
            best = max(names, key=sheet.skills.__getitem__)
            skills[weapon.name] = best, sheet.skills[best]
    return Figures(skills)


def _covered(skill: str, weapon: Weapon) -> bool:
    found = SPECIALITY.fullmatch(skill)
    broad, speciality = (found[1], key(found[2])) if found else (skill, "")
    if weapon.family not in _families("covers", broad) and (broad, weapon.kind) != (
        "Blade Combat",
        "polearm",
    ):
        return False
    if not found or speciality in map(key, (weapon.skill, *weapon.aliases)):
        return True
    narrowed = _families("specialities", speciality) or _families("covers", speciality)
    return weapon.family in narrowed and (broad, speciality) != ("Blade Combat", "blade")


def _families(section: str, name: str) -> list[str]:
    return next((families for each, families in _format_1()[section].items() if key(each) == key(name)), [])
