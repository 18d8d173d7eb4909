"""A character sheet on the screen, with its weapon cards."""

from textual.content import Content

from engine.characters.sheet import Sheet
from engine.characters.upp import CHARACTERISTICS, PHYSICAL, read_upp
from engine.equipment.gear import Armoury
from journal.basics.english import counted
from journal.basics.text import clean
from journal.notes.cards import LEGEND, Card
from journal.notes.narrators import narrator_for
from journal.notes.sheets import armour_text, condition_text, describe, mismatches, skills_text, weapons_text
from tui.widgets.columns import GAP, beside, labelled, side_by_side, stacked, tiles
from tui.widgets.scores import MOST_PIPS, physical_scores
from tui.widgets.text import ACCENT, BLANK, DOWN, FAINT, HURT, OURS, QUIET, STRONG, line, paragraph, quiet

LABEL = 8
CARD_COLUMNS = (6, 6, 6, 7, 5, 10)
CARD_WIDTH = sum(CARD_COLUMNS)
NO_HIT = r" (no|–)(?!\w)"
"""The cells of a card that are dimmed, so that the throws that can be made stand out."""


def sheet_and_cards(sheet: Sheet, rules: str, armoury: Armoury, width: int) -> list[Content]:
    return stacked([sheet_lines(sheet, rules, armoury, width), card_lines(sheet, rules, armoury, width)])


def sheet_lines(sheet: Sheet, rules: str, armoury: Armoury, width: int) -> list[Content]:
    """The scores and the skills stand beside the gear where there is room, and above it where there is not."""
    count, column = tiles(width, CARD_WIDTH)
    rest = width - column - GAP if count > 1 else width
    person = [*_scores(sheet, column), *_labelled(_abilities(sheet), column)]
    gear = _labelled(_gear(sheet, rules, armoury), rest)
    body = beside(person, column, gear) if count > 1 else person + gear
    return [*_heading(sheet, width), *body]


def _rule(left: Content, right: Content, width: int) -> Content:
    return line(left, (f" {'─' * (width - left.cell_length - right.cell_length - 2)} ", FAINT), right)


def _heading(sheet: Sheet, width: int) -> list[Content]:
    name = line((sheet.name, f"bold {DOWN if sheet.dead else OURS}"))
    upp = (
        line((sheet.upp, STRONG))
        if sheet.upp
        else quiet(sheet.animal.type or "animal" if sheet.animal else "")
    )
    *above, last = paragraph(name, width - upp.cell_length - 3)
    traits = [
        f'called "{sheet.short_name}"' if sheet.short_name else "",
        sheet.pronouns if sheet.pronouns != "they" and not sheet.animal else "",
        "military" if sheet.military else "",
        "untrained" if sheet.untrained else "",
        sheet.temperament or "",
        f"marked by {counted(len(sheet.fights), 'fight')}" if sheet.fights else "",
    ]
    said = " · ".join(filter(None, traits))
    return [*above, _rule(last, upp, width), *(paragraph(said, width, QUIET) if said else []), BLANK]


def _scores(sheet: Sheet, width: int) -> list[Content]:
    if sheet.animal:
        return [*physical_scores(sheet, OURS, width - LABEL), BLANK]
    mental = list(zip(CHARACTERISTICS, read_upp(sheet.upp), strict=True))[len(PHYSICAL) :]
    others = [line((f"{name} ", QUIET), f"{score:>2}") for name, score in mental]
    return [*beside(physical_scores(sheet, OURS, MOST_PIPS), LABEL + MOST_PIPS, others), BLANK]


def _abilities(sheet: Sheet) -> list[tuple[str, Content]]:
    state = [("Now", line((condition_text(sheet), DOWN if sheet.dead else HURT)))]
    if sheet.animal:
        return [*state, ("Nature", line(describe(sheet)))]
    return [*state, ("Skills", line(skills_text(sheet) or "none"))]


def _gear(sheet: Sheet, rules: str, armoury: Armoury) -> list[tuple[str, Content]]:
    notes = ("Notes", quiet(clean(sheet.notes).expandtabs(4)))
    if sheet.animal:
        return [notes]
    weapons = [
        line(text, quiet(_particulars(sheet, name, armoury)))
        for name, text in zip(dict.fromkeys(sheet.weapons), weapons_text(sheet), strict=True)
    ]
    return [
        ("Weapons", line("\n").join(weapons) or line("none")),
        ("", line((" ".join(mismatches(sheet, armoury)), ACCENT))),
        ("Armour", line(armour_text(sheet))),
        ("Load", line(narrator_for(rules).load_text(sheet, armoury).removeprefix("Load "))),
        notes,
    ]


def _particulars(sheet: Sheet, name: str, armoury: Armoury) -> str:
    weapon = armoury.weapon(name)
    facts = [
        "" if weapon.drugs else str(weapon.wound),
        counted(sheet.loaded.get(name, weapon.magazine), "round") if weapon.magazine else "",
        f"{sheet.spare_ammo[name]} spare" if sheet.spare_ammo.get(name) else "",
    ]
    return "  " + ", ".join(filter(None, facts))


def _labelled(rows: list[tuple[str, Content]], width: int) -> list[Content]:
    return [row for label, text in rows if text for row in labelled(label, LABEL, text, width)]


def card_lines(sheet: Sheet, rules: str, armoury: Armoury, width: int, legend: bool = True) -> list[Content]:
    """As many cards across as there is room for."""
    count, column = tiles(width, CARD_WIDTH)
    cards = [_card(card, rules, column) for card in narrator_for(rules).cards(sheet, rules, armoury)]
    rows = [side_by_side(cards[start : start + count], column) for start in range(0, len(cards), count)]
    return stacked([*rows, paragraph(LEGEND, width, QUIET)] if legend else rows)


def _card(card: Card, rules: str, width: int) -> list[Content]:
    headings, *rows = card.rows
    edition = quiet(f"{rules} rules")
    *above, last = paragraph(line((card.title, STRONG)), width - edition.cell_length - 3)
    grid = [line(_card_row(row, width)).highlight_regex(NO_HIT, style=DOWN) for row in rows]
    return [
        *above,
        _rule(last, edition, width),
        quiet(_card_row(headings, width)),
        *grid,
        *paragraph(card.about, width, QUIET),
    ]


def _card_row(cells: list[str], width: int) -> str:
    (armour, first), *needs = zip(cells, CARD_COLUMNS, strict=True)
    spare = max(0, min(4, (width - CARD_WIDTH) // len(needs)))
    return armour.ljust(first) + "".join(need.rjust(room + spare) for need, room in needs)
