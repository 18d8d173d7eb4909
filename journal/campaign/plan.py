"""An encounter as the muster screen holds it and as its file is written: a plain table."""

from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from engine.classic.edition import usual_settings
from engine.encounter import Encounter, Side
from engine.names import key
from engine.sheet import Sheet
from journal.campaign.folder import Campaign
from journal.campaign.sheet_file import sheet_table
from journal.files import numbered, slug, write_text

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
    if sheet.origin and key(sheet.origin) in (key(path.stem) for path in campaign.shelf("character")):
        return sheet.origin
    return sheet_table(sheet)


def side_plan(campaign: Campaign, side: Side) -> Plan:
    plain = asdict(Side("", ()))
    told = {field: value for field, value in asdict(side).items() if value != plain[field]}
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
        "surprise": encounter.sides[surprise].name if isinstance(surprise, int) else surprise,
        "settings": {
            name: value for name, value in asdict(encounter.settings).items() if value != usual[name]
        },
        "sides": [side_plan(campaign, side) for side in encounter.sides],
    }
    return {field: value for field, value in plan.items() if value not in (None, "", "throw")}


def save_plan(campaign: Campaign, plan: Plan) -> Path:
    """Save as a new encounter, never over an old one."""
    import tomli_w

    campaign.muster(plan)
    taken = {key(path.stem) for path in campaign.shelf("encounter")}
    wanted = campaign.encounters / f"{slug(plan['title'])}.toml"
    path = next(each for each in numbered(wanted) if key(each.stem) not in taken)
    write_text(path, tomli_w.dumps({field: value for field, value in plan.items() if value != {}}))
    return path
