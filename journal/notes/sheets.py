"""A sheet in words."""

import re
from collections import Counter
from collections.abc import Container

from engine.characters.recovery import DAYS_OF_REST
from engine.characters.sheet import Sheet
from engine.characters.skills import idle_skills, unskilled_weapons
from engine.equipment.gear import Armoury
from journal.basics.english import counted, listed, plural, signed, verb
from journal.notes.labels import scores_text

FIGHTING = re.compile("Combat|Melee|Weapons|Slug|Energy|Pistol|Handgun|Rifle|Blade|Polearm")


def describe(sheet: Sheet, fighting_only: bool = False, skills_shown: Container[str] | None = None) -> str:
    """A sheet in one line, less its name."""
    if animal := sheet.animal:
        weapon = sheet.weapons[0] + (f" {signed(animal.weapon_dm)}" if animal.weapon_dm else "")
        wounds = (
            f" for {counted(animal.wounds, 'point')}"
            if animal.wounds is not None
            else (
                f" {'at' if animal.dice.startswith(('+', '-')) else 'for'} {animal.dice}"
                if animal.dice
                else ""
            )
        )
        habits = "".join(
            f", {does} on {need}+"
            for does, need in (("attacks", animal.attack), ("flees", animal.flee))
            if need
        )
        weight = f"{animal.weight_kg} kg, " if animal.weight_kg else ""
        armour = armour_text(sheet) + (f" {signed(animal.armour_dm)}" if animal.armour_dm else "")
        return (
            f"{weight}hits {animal.hits[0]}/{animal.hits[1]}, speed "
            f"{animal.speed}{habits}{' (as in 1977)' if animal.from_type else ''}; {weapon}{wounds}; {armour}"
        )
    wounded = f" ({condition_text(sheet)})" if condition_text(sheet) else ""
    skills = skills_text(sheet, fighting_only, skills_shown)
    return f"{sheet.upp}{wounded}{', ' if skills else ''}{skills}; {gear_text(sheet)}"


def skills_text(sheet: Sheet, fighting_only: bool = False, skills_shown: Container[str] | None = None) -> str:
    used = {"leader", "tactics", "brawling", *sheet.weapons}
    return ", ".join(
        f"{name}-{level}"
        for name, level in sheet.skills.items()
        if not fighting_only or name.lower() in used or FIGHTING.search(name)
        if skills_shown is None or name in skills_shown
    )


def gear_text(sheet: Sheet) -> str:
    return f"{listed(weapons_text(sheet)) or 'unarmed'}; {armour_text(sheet)}"


def weapons_text(sheet: Sheet) -> list[str]:
    """Each kind of weapon, as a stat line would have it."""
    return [
        (name if count == 1 else f"{count} {plural(name)}")
        + (f" with {listed(sheet.fittings[name])}" if name in sheet.fittings else "")
        for name, count in Counter(sheet.weapons).items()
    ]


def armour_text(sheet: Sheet) -> str:
    outer, *under = sorted(sheet.armour, key=lambda name: name == "reflec") or ["no armour"]
    return " over ".join(
        [outer + (f" (TL {sheet.armour_tl})" if sheet.armour and sheet.armour_tl else ""), *under]
    )


def condition_text(sheet: Sheet) -> str:
    """What past fights have left on a sheet."""
    if sheet.dead:
        return "dead"
    parts = (
        [f"{'seriously ' if sheet.serious else ''}wounded, at {scores_text(sheet.wounded)}"]
        if sheet.wounded
        else []
    )
    if sheet.days_of_care:
        parts.append(f"{counted(sheet.days_of_care, 'more day')} of care needed")
    if sheet.days_rested:
        parts.append(f"rested {sheet.days_rested} of {DAYS_OF_REST} days")
    parts += [f"{left} in the {gun}" for gun, left in sheet.loaded.items()]
    parts += [f"{counted(packs, f'{gun} pack')} to recharge" for gun, packs in sheet.drained.items()]
    return "; ".join(parts + ([f"ablat worn by {sheet.ablat_wear}"] if sheet.ablat_wear else []))


def mismatches(sheet: Sheet, armoury: Armoury) -> list[str]:
    """A sentence for the weapon skills that will not count in a fight, and one for the weapons that no skill helps."""
    said = []
    if idle := [f"{name}-{sheet.skills[name]}" for name in idle_skills(sheet, armoury)]:
        said.append(f"{listed(idle)} {verb('help', len(idle) > 1)} no weapon carried.")
    if unskilled := unskilled_weapons(sheet, armoury):
        said.append(f"No skill with the {listed(unskilled, 'or')}.")
    return said
