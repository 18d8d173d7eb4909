"""`import` and `card`."""

import json
import sys
from pathlib import Path

import click

from engine.classic.edition import edition_named
from engine.mistake import Mistake, within
from journal.campaign.folder import Campaign
from journal.campaign.roster import Roster
from journal.cards import cards_markdown
from journal.files import MOST_BYTES, decode, read_text
from journal.notes.english import listed
from journal.notes.sheets import describe


def import_statblocks(campaign: Campaign, file: Path | None, as_json: bool, arm: bool, replace: bool) -> None:
    from journal.statblock.reader import read_statblocks

    armoury, piped = campaign.armoury(), file is None or str(file) == "-"
    if piped and sys.stdin.isatty():
        click.echo("Paste the stat blocks, then press Ctrl+D (on Windows, Ctrl+Z and Enter).", err=True)
    text = read_text(file) if file and not piped else None
    with within("standard input" if piped else file):
        readings = read_statblocks(
            decode(sys.stdin.buffer.read(MOST_BYTES + 1)) if text is None else text, armoury
        )
    for reading in readings:
        if arm and not reading.table["weapons"]:
            reading.table["weapons"] = reading.offers(armoury)[:1]
    if as_json:
        click.echo(json.dumps([each.as_json(armoury) for each in readings], indent=1, ensure_ascii=False))
        return

    roster, saved, refused = Roster(campaign), set(), []
    for reading in readings:
        sheet = reading.sheet(armoury)
        click.echo(f"{sheet.name}: {describe(sheet)}")
        for line in reading.doubts:
            click.echo(f"  Check: {line}")
        if reading.ignored:
            click.echo(f"  Ignored: {' · '.join(reading.ignored)}")
        if not sheet.weapons and (offers := reading.offers(armoury)):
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


def print_cards(campaign: Campaign, character: str, edition: str) -> None:
    rules = edition_named(edition)
    click.echo(cards_markdown(campaign.sheet(character), rules, campaign.armoury(rules.name)), nl=False)
