"""An encounter as the muster screen holds it and as its file is written: a plain table."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import asdict
lazy import tomli_w

from engine.basics.names import key
from engine.characters.sheet import Sheet
from engine.core.encounter import Encounter, Side
from engine.equipment.gear import at_least
from engine.systems import usual_settings
from journal.basics.files import numbered, slug
from journal.campaign.encounter_file import WHO, split_count
from journal.campaign.folder import Campaign
from journal.campaign.intentions import PLACES, place_table
from journal.sheets.sheet_file import BROUGHT, sheet_table

Plan = dict[str, Any]


def blank_plan(ours: list[object], theirs: list[object]) -> Plan:
    return {
        "title": "A Fight",
        "rules": "1981",
        "terrain": "city",
        "settings": {},
        "sides": [
            {"name": "Crew", "player": True, "fighters": ours},
            {"name": "Opposition", "fighters": theirs},
        ],
    }


def entry_for(campaign: Campaign, sheet: Sheet) -> object:
    """A fighter from the roster is named, so that the sheet is read as it then stands; others are written out."""
    if sheet.origin and key(sheet.origin) in (key(path.stem) for path in campaign.files("character")):
        return with_gear(sheet.origin, sheet, sheet.brought)
    return sheet_table(sheet)


def with_gear(who: str, sheet: Sheet, brought: Sequence[str]) -> object:
    """An entry that takes some fields from a sheet, in place of those that `who` has."""
    table, nothing = sheet_table(sheet), {"spare_ammo": {}, "fittings": {}, "other_kg": 0}
    gear = {field: table.get(field, nothing.get(field, [])) for field in brought}
    return {WHO: who, **gear} if gear else who


def equipped_entry(campaign: Campaign, entry: object, sheet: Sheet) -> object:
    """An entry among the fighters, changed so that they bring the gear on a sheet. Their own sheet is not touched."""
    who = entry.get(WHO) if isinstance(entry, dict) else entry
    if not isinstance(who, str):
        return sheet_table(sheet)
    usual = campaign.recruit(split_count(who)[1], campaign.armoury())
    return with_gear(
        who, sheet, [field for field in BROUGHT if getattr(sheet, field) != getattr(usual, field)]
    )


def recount(entries: list[object], at: int, by: int) -> None:
    """One more or one fewer of a fighter, but never none."""
    count, entry = split_count(entries[at])
    times = f"{count + by}x " if count + by > 1 else ""
    if isinstance(entry, str):
        entries[at] = times + entry
    elif isinstance(entry, dict) and WHO in entry:
        entries[at] = entry | {WHO: times + entry[WHO]}
    elif isinstance(entry, dict):
        entries[at] = entry | ({"count": count + by} if times else {})


def side_plan(campaign: Campaign, side: Side) -> Plan:
    plain = asdict(Side("", ()))
    told = {field: value for field, value in asdict(side).items() if value != plain[field]}
    told |= {field: list(told[field]) for field in ("protect", "leave_behind") if field in told}
    if "objective" in told:
        told["objective"] = str(side.objective)
    return told | {"fighters": [entry_for(campaign, sheet) for sheet in side.fighters]}


def plan_of(campaign: Campaign, encounter: Encounter) -> Plan:
    usual, surprise = asdict(usual_settings(encounter.rules)), encounter.surprise
    plan = {
        "title": encounter.title,
        "rules": encounter.rules,
        "terrain": encounter.terrain,
        "range": encounter.range,
        "darkness": encounter.darkness if encounter.darkness != "none" else None,
        "vacuum": encounter.vacuum or None,
        "world_size": encounter.world_size,
        "zero_g": encounter.zero_g or None,
        "place": place_table(place, encounter.sides)
        if (place := encounter.place) and not place.implied
        else None,
        "surprise": encounter.sides[surprise].name if isinstance(surprise, int) else surprise,
        "settings": {
            name: value for name, value in asdict(encounter.settings).items() if value != usual[name]
        },
        "sides": [side_plan(campaign, side) for side in encounter.sides],
    }
    return {field: value for field, value in plan.items() if value not in (None, "", "throw")}


def save_plan(campaign: Campaign, plan: Plan) -> Path:
    """Save as a new encounter, never over an old one."""
    campaign.muster(plan)
    taken = {key(path.stem) for path in campaign.files("encounter")}
    wanted = campaign.encounters / f"{slug(plan['title'])}.toml"
    path = next(each for each in numbered(wanted) if key(each.stem) not in taken)
    text = tomli_w.dumps({field: value for field, value in plan.items() if value != {}})
    campaign.changes.change(path, lambda _: text)
    return path


def set_place(plan: Plan, preset: str | None) -> None:
    """One of PLACES, or None to go by the terrain. In a bar both sides only mean to subdue."""
    was_a_bar = preset_of(plan) == "a bar"
    plan.pop("place", None)
    if preset:
        plan["terrain"], place = PLACES[preset]
        plan["place"] = dict(place)
        if not at_least(plan["place"].get("longest", "very long"), plan.get("range", "close")):
            del plan["range"]
    for side in plan["sides"]:
        if preset == "a bar":
            side["objective"] = "subdue"
        elif was_a_bar and side.get("objective") == "subdue":
            del side["objective"]


def preset_of(plan: Plan) -> str | None:
    """The preset that a plan's place is, under whatever name."""
    unnamed = plan.get("place", {}) | {"name": ""}
    return next((name for name, (_, place) in PLACES.items() if place | {"name": ""} == unnamed), None)
