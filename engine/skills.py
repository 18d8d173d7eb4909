"""Skill names, and which skill a fighter brings to a weapon."""

import re
from collections.abc import Mapping
from functools import cache

from engine.gear import Armoury, Weapon
from engine.names import key
from engine.tables import table

SPECIALITY = re.compile(r"(.+?)\s*\((.+)\)")


@cache
def _spellings() -> dict[str, str]:
    return {key(form): name for name, forms in table("skills")["names"].items() for form in (name, *forms)}


@cache
def _families(section: str) -> dict[str, list[str]]:
    return {key(name): families for name, families in table("skills")[section].items()}


def find_skill(name: str, armoury: Armoury) -> str | None:
    """The usual spelling of a skill that we know."""
    if spelt := _spellings().get(key(name)):
        return spelt
    weapon = armoury.find_weapon(name)
    return weapon.skill if weapon else None


def skill_name(name: str, armoury: Armoury) -> str:
    """The usual spelling of any skill, with its speciality."""
    name = " ".join(name.split())
    if found := SPECIALITY.fullmatch(name):
        return f"{skill_name(found[1], armoury)} ({_spellings().get(key(found[2])) or _titled(found[2])})"
    return find_skill(name, armoury) or _titled(name)


def _titled(name: str) -> str:
    return " ".join(word.capitalize() if word.islower() else word for word in name.split())


def level_of(skills: Mapping[str, int], name: str) -> int:
    """The best level in a skill, under any speciality."""
    return max((level for skill, level in skills.items() if skill.split(" (")[0] == name), default=0)


def weapon_skill(skills: Mapping[str, int], weapon: Weapon) -> tuple[str, int] | None:
    """The weapon's own skill if the sheet has it, else the best broad skill that covers it."""
    for name, level in skills.items():
        if key(name) == key(weapon.skill):
            return name, level
    broad = [(name, level) for name, level in skills.items() if _covers(name, weapon)]
    return max(broad, key=lambda skill: skill[1], default=None)


def _covers(skill: str, weapon: Weapon) -> bool:
    covers = _families("covers")
    found = SPECIALITY.fullmatch(skill)
    broad = found[1] if found else skill
    # Book 1 teaches every polearm as blade combat, the cudgel too.
    covered = weapon.family in covers.get(key(broad), ()) or (
        broad == "Blade Combat" and weapon.kind == "polearm"
    )
    if not (found and covered):
        return covered
    speciality = key(found[2])
    narrowed = _families("specialities").get(speciality) or covers.get(speciality, [])
    # Book 1 has a weapon called the blade, where Mongoose's Melee (Blade) takes in them all.
    return (
        weapon.family in narrowed and (broad, speciality) != ("Blade Combat", "blade")
    ) or speciality in map(key, (weapon.skill, *weapon.aliases))
