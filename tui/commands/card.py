"""`card`."""

import click

from engine.characters.sheet import Sheet
from engine.equipment.editions import EditionName, edition_named
from engine.equipment.gear import Armoury
from journal.campaign.folder import Campaign
from journal.notes.cards import LEGEND
from journal.notes.narrators import narrator_for
from journal.notes.sheets import describe, mismatches
from journal.posts.formats.escaping import backslashed
from journal.posts.formats.markdown import markdown_table


def print_cards(campaign: Campaign, character: str, edition: str) -> None:
    rules = edition_named(edition)
    click.echo(cards_markdown(campaign.sheet(character), rules, campaign.armoury(rules)), nl=False)


def cards_markdown(sheet: Sheet, rules: EditionName, armoury: Armoury) -> str:
    parts = [
        f"# {backslashed(sheet.name)}",
        backslashed(f"{describe(sheet)}. {narrator_for(rules).load_text(sheet, armoury)}".strip()),
    ]
    parts += map(backslashed, mismatches(sheet, armoury))
    parts.append(f"*Classic Traveller, {rules} rules. {LEGEND}*")
    for card in narrator_for(rules).cards(sheet, rules, armoury):
        parts += [f"## {backslashed(card.title)}", backslashed(card.about), markdown_table(card.rows)]
    return "\n\n".join(parts) + "\n"
