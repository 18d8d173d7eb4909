"""A fighter before a fight, in as many words as there is room for."""

from textual.content import Content

from engine.characters.sheet import Sheet
from journal.notes.sheets import armour_text, condition_text, describe, gear_text, skills_text
from tui.widgets.text import HURT, QUIET, line, paragraph


def gauge_width(column: int) -> int:
    """How much of a fighter's first line goes to the forecast of their fate."""
    return max(10, column * 3 // 10)


def _as_far_as_fits(name: Content, more: list[tuple[str, str]], width: int) -> Content:
    for piece in more:
        if (longer := line(name, piece)).cell_length > width:
            break
        name = longer
    return name


def in_one_line(name: str, sheet: Sheet, colour: str, width: int) -> Content:
    more = [
        (" wounded" if sheet.wounded else "", HURT),
        (f" {sheet.weapons[0] if sheet.weapons else 'unarmed'}", ""),
        (f", {armour_text(sheet)}", ""),
        (f" {sheet.upp}".rstrip(), QUIET),
    ]
    return _as_far_as_fits(line((name, f"bold {colour}")), more, width).truncate(width, ellipsis=True)


def name_lines(name: str, sheet: Sheet, colour: str, width: int) -> list[Content]:
    *above, last = paragraph(name, width, f"bold {colour}")
    return [*above, _as_far_as_fits(last, [(f" {sheet.upp}".rstrip(), QUIET)], width)]


def gear_lines(sheet: Sheet, width: int) -> list[Content]:
    """What goes under a name in the muster."""
    gear = line(describe(sheet) if sheet.animal else gear_text(sheet))
    skills = line((skills_text(sheet, fighting_only=True), QUIET))
    together = line(gear, "  ", skills)
    parts = [together] if together.cell_length <= width - 2 else [gear, skills]
    parts.append(line((condition_text(sheet), HURT)))
    return [row for part in parts if part for row in paragraph(part, width, indent="  ")]
