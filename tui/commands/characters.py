"""`import` and `card`."""

import json
import sys
from pathlib import Path

import click

from engine.basics.mistake import Mistake, within
from engine.characters.skills import weapons_to_suit
from journal.basics.english import listed
from journal.basics.files import MOST_BYTES, decode, read_text
from journal.campaign.folder import Campaign
from journal.campaign.roster import Roster
from journal.notes.sheets import describe
from journal.statblock.reading import Reading
lazy from journal.statblock.reader import read_statblocks


def import_statblocks(campaign: Campaign, file: Path | None, as_json: bool, arm: bool, replace: bool) -> None:
    armoury, piped = campaign.armoury(), file is None or str(file) == "-"
    if piped and sys.stdin.isatty():
        click.echo("Paste the stat blocks, then press Ctrl+D (on Windows, Ctrl+Z and Enter).", err=True)
    text = read_text(file) if file and not piped else None
    source = "standard input" if piped else file
    with within(source):
        text = decode(sys.stdin.buffer.read(MOST_BYTES + 1)) if text is None else text
        readings, refusals = read_statblocks(text, armoury)
    for reading in readings:
        if arm and not reading.table["weapons"]:
            reading.table["weapons"] = weapons_to_suit(reading.sheet(armoury), armoury)[:1]
    for refusal in refusals:
        click.echo(f"rangeband: {source}: {refusal}", err=True)
    if as_json:
        click.echo(json.dumps([each.as_json(armoury) for each in readings], indent=1, ensure_ascii=False))
    else:
        _save(campaign, readings, replace)
    if not readings:
        sys.exit(1)


def _save(campaign: Campaign, readings: list[Reading], replace: bool) -> None:
    armoury, roster, saved, refused = campaign.armoury(), Roster(campaign), set(), []
    for reading in readings:
        sheet = reading.sheet(armoury)
        click.echo(f"{sheet.name}: {describe(sheet)}")
        for line in reading.supplied + reading.doubts:
            click.echo(f"  Check: {line}")
        if reading.notes:
            click.echo(f"  Notes: {' · '.join(reading.notes)}")
        if not sheet.weapons and (offers := weapons_to_suit(sheet, armoury)):
            click.echo(
                f"  Has no weapon, but has skill for the {listed(offers, 'or')}. --arm adds the first."
            )
        namesake = roster.namesake(sheet) if reading.name else None
        if not namesake or namesake in saved:
            path = roster.add(sheet)
        elif replace:
            roster.replace(path := namesake, sheet)
        else:
            click.echo(f"  Not saved: {namesake} exists.")
            refused.append(sheet.name)
            continue
        saved.add(path)
        click.echo(f"  Saved as {path}")
    if refused:
        raise Mistake(f"the roster already has {listed(refused)}. Change the name, or add --replace.")
