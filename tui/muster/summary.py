"""An encounter at a glance."""

from textual.content import Content

from engine.encounter import Encounter
from engine.systems import muster
from journal.notes.cast import Cast
from journal.notes.frame import roster_rows
from journal.notes.sheets import describe
from journal.post import Block
from tui.widgets.blocks import block_lines
from tui.widgets.ink import ACCENT, BLANK, QUIET, line, paragraph


def encounter_lines(encounter: Encounter, width: int, roomy: bool) -> list[Content]:
    cast, first = Cast(muster(encounter)), 0
    sheets = cast.sheets
    facts = [
        f"{encounter.rules} rules",
        encounter.terrain,
        f"{encounter.range} range" if encounter.range else "",
    ]
    lines = paragraph(" · ".join(filter(None, facts)), width, QUIET)
    for side in (each for each in encounter.sides if each.fighters):
        whos = range(first, first := first + len(side.fighters))
        rows = roster_rows(
            cast,
            (
                (who, describe(sheets[who], fighting_only=not (roomy or encounter.abbreviated)))
                for who in whos
            ),
        )
        lines += [*[BLANK] * roomy, line((side.name, f"bold {ACCENT}"), ("  you" * side.player, QUIET))]
        lines += block_lines(Block("roster", rows=rows), width)
    return lines
