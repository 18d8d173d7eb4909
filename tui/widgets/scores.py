"""A sheet's scores, with a pip for each point."""

from math import ceil

from textual.content import Content

from engine.characters.sheet import Sheet
from engine.characters.upp import PHYSICAL
from tui.widgets.text import DOWN, HURT, QUIET, STRONG, line


def pips(score: int, full: int, colour: str, room: int) -> Content:
    """A score too high for its room is drawn to scale."""
    scale = min(1, room / max(1, full))
    left = ceil(score * scale)
    return line(("●" * left, colour), ("○" * (round(full * scale) - left), HURT))


def physical_scores(sheet: Sheet, colour: str, room: int) -> list[Content]:
    """A line for each score that wounds come off. `room` is for its pips."""
    names = ("hits",) if sheet.animal else PHYSICAL
    scores = (0,) * len(names) if sheet.dead else sheet.scores
    return [
        line(
            (f"{name} ", QUIET),
            (f"{score:>2} ", STRONG if score == full else f"bold {DOWN if sheet.dead else HURT}"),
            pips(score, full, colour, room),
        )
        for name, score, full in zip(names, scores, sheet.full_scores, strict=True)
    ]
