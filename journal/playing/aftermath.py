"""Putting a real fight's aftereffects on the campaign's sheets, exactly once."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from engine.basics.mistake import Mistake
from engine.characters.aftereffects import (
    Aftereffects,
    Loot,
    apply_aftereffects,
    wear_and_wounds_of,
    with_wear_and_wounds,
)
from engine.characters.sheet import Sheet
from engine.play.turns import system_of
from journal.basics.files import slug
from journal.campaign import roster
from journal.campaign.folder import Campaign
from journal.playing.fight import Fight
from journal.records.history import History
from journal.records.lines import AftermathSettled, SheetChange
from journal.sheets.sheet_file import read_sheet

UPDATED, DONE_BEFORE = "sheet updated", "already done"


class Outcome(NamedTuple):
    name: str
    note: str


def aftereffects_of(history: History) -> dict[int, Aftereffects]:
    return system_of(history.state).aftereffects(history.moments)


def loot_of(history: History) -> list[Loot]:
    """What those in the roster might keep."""
    owned = owners(history).values()
    return [each for each in system_of(history.state).loot(history.moments) if each.who in owned]


def loot_kept(history: History) -> list[Loot]:
    """As it was last settled, or until then whatever was picked up."""
    changes = history.settlements[-1].changes_made if history.settlements else {}
    if not changes:
        return [each for each in loot_of(history) if each.picked_up]
    found = {
        (owners(history).get(origin), weapon)
        for origin, change in changes.items()
        for weapon in change.aftereffects.found
    }
    return [each for each in loot_of(history) if (each.who, each.weapon) in found]


def _with_loot(history: History, kept: Sequence[Loot]) -> dict[int, Aftereffects]:
    due = aftereffects_of(history)
    for who, weapon, owner, _ in kept:
        due[who] = replace(due[who], found=(*due[who].found, weapon))
        due[owner] = replace(due[owner], lost=tuple(dict.fromkeys((*due[owner].lost, weapon))))
    return due


def owners(history: History) -> dict[str, int]:
    """The fighters who are someone in the roster. Several copies of one sheet are nobody in particular."""
    origins = [sheet.origin for sheet in history.state.sheets]
    return {origin: who for who, origin in enumerate(origins) if origin and origins.count(origin) == 1}


def settle(campaign: Campaign, fight: Fight, real: bool, kept: Sequence[Loot] = ()) -> list[Outcome]:
    """Make the sheets agree with how the fight now stands: counted once if it was real, and otherwise not at all.

    The record is written first and each sheet names the fights that it has counted, so a crash between the two
    is mended by settling again.
    """
    history, armoury, due = fight.history, campaign.armoury(), _with_loot(fight.history, kept)
    mark = f"{history.header.date} {slug(history.encounter.title)} {history.header.id}"
    changes_made: dict[str, SheetChange] = {}
    changes: list[tuple[Path, Sheet, Sheet]] = []
    outcomes = []
    earlier = {origin for settled in history.settlements for origin in settled.changes_made}
    owned = owners(history)
    for origin in dict.fromkeys([*owned, *earlier]):
        aftereffects = due.get(owned[origin], Aftereffects()) if real and origin in owned else Aftereffects()
        try:
            path = campaign.file_of(origin)
            sheet = read_sheet(path, armoury)
        except Mistake as mistake:
            if aftereffects != Aftereffects():
                outcomes.append(Outcome(origin, f"not changed: {mistake}"))
            continue
        untouched = sheet
        if mark in sheet.fights:
            made = [
                settled.changes_made[origin]
                for settled in history.settlements
                if origin in settled.changes_made
            ]
            last = next(
                (each for each in reversed(made) if with_wear_and_wounds(sheet, each.after) == sheet), None
            )
            if not last or sheet.fights[-1] != mark:
                same = bool(made) and made[-1].aftereffects == aftereffects
                outcomes.append(
                    Outcome(
                        sheet.name,
                        DONE_BEFORE
                        if same
                        else "left alone, as the sheet has changed since this fight was counted",
                    )
                )
                continue
            untouched = replace(with_wear_and_wounds(sheet, last.before), fights=sheet.fights[:-1])
        wanted = untouched
        if aftereffects != Aftereffects():
            wanted = replace(
                apply_aftereffects(untouched, aftereffects, armoury), fights=(*untouched.fights, mark)
            )
            changes_made[origin] = SheetChange(
                aftereffects, wear_and_wounds_of(untouched), wear_and_wounds_of(wanted)
            )
            outcomes.append(Outcome(sheet.name, DONE_BEFORE if wanted == sheet else UPDATED))
        elif wanted != sheet:
            outcomes.append(Outcome(sheet.name, "put back as it was before the fight"))
        if wanted != sheet:
            changes.append((path, sheet, wanted))
    fight.save([AftermathSettled(real, changes_made)])
    with campaign.changes.together(f"the aftermath of {history.title}"):
        for path, before, after in changes:
            roster.save(campaign, path, before, after)
    return outcomes
