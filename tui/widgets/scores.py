"""How a fighter is drawn on every screen: in their side's colour, with a pip for each point of a score."""

from math import ceil

from textual.content import Content

from engine.characters.sheet import Sheet
from engine.characters.upp import PHYSICAL
from engine.core.encounter import Encounter
from tui.widgets.text import DOWN, HURT, OURS, QUIET, STRONG, THEIRS, line

MOST_PIPS = 15


def pips(now: int, was: int, whole: int, most: int = MOST_PIPS, colour: str = "") -> Content:
    """One pip a point: those left, those just lost, and those lost before. Too many to count become a bar."""
    whole, was = max(whole, was, now), max(was, now)
    left, gone = "●", "○"
    if whole > most:
        now, was, whole = (ceil(each * most / whole) for each in (now, was, whole))
        left, gone = "▰", "▱"
    return line(
        (left * now, colour or (QUIET if now == whole else "")),
        ("×" * (was - now), f"bold {HURT}"),
        (gone * (whole - was), HURT),
    )


def physical_scores(sheet: Sheet, colour: str, room: int) -> list[Content]:
    """A line for each score that wounds come off. `room` is for its pips."""
    names = ("hits",) if sheet.animal else PHYSICAL
    scores = (0,) * len(names) if sheet.dead else sheet.scores
    return [
        line(
            (f"{name} ", QUIET),
            (f"{score:>2} ", STRONG if score == full else f"bold {DOWN if sheet.dead else HURT}"),
            pips(score, score, full, room, colour),
        )
        for name, score, full in zip(names, scores, sheet.full_scores, strict=True)
    ]


def side_colour(encounter: Encounter, side: int) -> str:
    return OURS if side == encounter.player_side else THEIRS
