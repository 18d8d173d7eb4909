"""A forecast in colour: one bar between the two sides, and a small one for each fighter's fate."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from textual.content import Content

from engine.core.encounter import Encounter, Objective
from engine.core.system import DRAW
from engine.play.forecast import FATES, Forecast
from journal.basics.english import counted, percent
from journal.basics.text import width as text_width
from tui.commands.bars import FATE_HEADINGS, FATE_MARKS, fate_figures, fate_lengths, shared_out
from tui.widgets.columns import across, flush_right
from tui.widgets.scores import side_colour
from tui.widgets.text import BLANK, DOWN, HURT, OURS, QUIET, line, padded, quiet

Fate = Mapping[str, float]

AIMS = {"defeat": "to defeat them", "subdue": "to subdue them", "escape": "to escape"}
FIGURE_KEY = "%: chance of down or dead"
FIGURE = 4
"""The columns that a percentage takes."""


def aim_text(objective: Objective) -> str:
    return AIMS.get(objective.goal) or f"to hold for {counted(objective.rounds, 'round')}"


def outcome_lines(encounter: Encounter, forecast: Forecast | None, width: int) -> list[Content]:
    """Three lines: the sides, the bar, and what its ends mean. The bar is empty until a fight has been played."""
    ours, theirs = (_side_name(encounter, side) for side in (0, 1))
    if not forecast or not forecast.fights:
        return [across(ours, quiet("fighting it out…"), theirs, width), quiet("·" * width), BLANK]
    count = quiet(f"{forecast.fights:,} trial fights, ±{forecast.margin:.0%}")
    outcomes = forecast.outcomes()
    bar = _tug_of_war(encounter, outcomes, width) if DRAW in outcomes else _costs(outcomes, width)
    return [across(ours, count, theirs, width), *bar]


def _side_name(encounter: Encounter, number: int) -> Content:
    side = encounter.sides[number]
    if not side.fighters:
        return BLANK
    return line(
        (side.name, f"bold {side_colour(encounter, number)}"), (" (you)" if side.player else "", QUIET)
    )


def _tug_of_war(encounter: Encounter, outcomes: Mapping[str, float], width: int) -> list[Content]:
    """Each side's chance of meeting its aim pushes in from its own end, and the draws lie between."""
    left, right = (outcomes[side.name] for side in encounter.sides)
    first, second = (side_colour(encounter, side) for side in (0, 1))
    lengths = shared_out([left, outcomes[DRAW], right], width - 2 * (FIGURE + 1) - 1)
    bar = line(
        (f"{percent(left):<{FIGURE}} ", f"bold {first}"),
        ("▇" * lengths[0], first),
        # Without colour, this gap is all that parts the two sides.
        ("─" * lengths[1] + "─" if lengths[1] else " ", QUIET),
        ("▇" * lengths[2], second),
        (f" {percent(right):>{FIGURE}}", f"bold {second}"),
    )
    aims = [line(aim_text(side.objective)) for side in encounter.sides]
    drawn = quiet(f"{percent(outcomes[DRAW])} drawn" if outcomes[DRAW] else "")
    return [bar, across(aims[0], drawn, aims[1], width)]


def _costs(outcomes: Mapping[str, float], width: int) -> list[Content]:
    """Rules that name no winner give what the fight costs the player's side, from the least to the most."""
    marks = [(FATE_MARKS[fate], colour) for fate, colour in _fate_colours(OURS).items()]
    lengths = shared_out(list(outcomes.values()), width)
    bar = line(*((mark * length, colour) for (mark, colour), length in zip(marks, lengths, strict=False)))
    keys = [
        line(mark, f" {percent(share)} {name}")
        for mark, (name, share) in zip(marks, outcomes.items(), strict=False)
    ]
    return [bar, line("   ").join(keys)]


def _fate_colours(unhurt: str) -> dict[str, str]:
    return {"unhurt": unhurt, "hurt": HURT, "down": DOWN, "dead": DOWN}


def fate_bar(fate: Fate, colour: str, room: int, mirrored: bool = False) -> Content:
    colours = _fate_colours(colour)
    pieces = [(FATE_MARKS[each] * length, colours[each]) for each, length in fate_lengths(fate, room).items()]
    return line(*(reversed(pieces) if mirrored else pieces))


def fate_gauge(fate: Fate | None, colour: str, width: int, mirrored: bool = False) -> Content:
    """A fate's bar, with the chance of ending down or dead at its end."""
    if not fate:
        return line(" " * width)
    bar = fate_bar(fate, colour, width - FIGURE - 1, mirrored)
    falls = percent(fate["down"] + fate["dead"])
    return line(f"{falls:<{FIGURE}} ", bar) if mirrored else line(bar, f" {falls:>{FIGURE}}")


def shared_fate(fates: Sequence[tuple[str, Fate]], whos: Sequence[int]) -> Fate | None:
    """The average for some fighters who share a row."""
    return {name: fmean(fates[who][1][name] for who in whos) for name in FATES} if fates else None


def fate_key() -> Content:
    colours = _fate_colours(OURS)
    return line("  ").join(
        line((mark, colours[fate]), (f" {fate}", QUIET)) for fate, mark in FATE_MARKS.items()
    )


def forecast_table(forecast: Forecast, width: int) -> list[Content]:
    """The whole of a forecast, with every fighter's figures."""
    state = forecast.start.state
    lines = outcome_lines(state.encounter, forecast, width)
    if not forecast.fights:
        return lines
    fates = forecast.fates()
    named = min(width // 3, max(text_width(name) for name, _ in fates))
    room = width - named - len(FATE_HEADINGS) - 1
    lines += [BLANK, line(fate_key(), flush_right(quiet(FATE_HEADINGS), width - fate_key().cell_length))]
    for fighter, (name, fate) in zip(state.fighters, fates, strict=True):
        colour = side_colour(state.encounter, fighter.side)
        lines.append(
            line(padded(line((name, colour)), named), " ", fate_bar(fate, colour, room), fate_figures(fate))
        )
    return lines
