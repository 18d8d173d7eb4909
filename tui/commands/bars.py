"""A forecast as bars in plain text. The screens colour the same bars."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise

from engine.play.forecast import Forecast
from journal.basics.english import percent
from journal.basics.text import fit, width

FATE_MARKS = {"unhurt": "▆", "hurt": "▃", "down": "▁", "dead": "×"}
FATE_HEADINGS = " unhurt  down  dead"


def bar(share: float, room: int) -> str:
    return ("▆" * round(share * room)).ljust(room)


def shared_out(shares: Sequence[float], room: int) -> list[int]:
    """The columns that each share takes in a bar that they fill between them."""
    edges = [round(edge * room) for edge in accumulate(shares, initial=0.0)]
    return [end - start for start, end in pairwise(edges)]


def fate_lengths(fate: Mapping[str, float], room: int) -> dict[str, int]:
    shares = [fate["unhurt"], max(0, 1 - sum(fate.values())), fate["down"], fate["dead"]]
    return dict(zip(FATE_MARKS, shared_out(shares, room), strict=True))


def fate_figures(fate: Mapping[str, float]) -> str:
    return f"{percent(fate['unhurt']):>7}{percent(fate['down']):>6}{percent(fate['dead']):>6}"


def forecast_lines(forecast: Forecast, columns: int) -> list[str]:
    outcomes, fates = forecast.outcomes(), forecast.fates()
    named = min(18, max(map(width, [*outcomes, *(name for name, _ in fates)])))
    room = max(6, min(40, columns - named - 21))
    lines = [f"{fit(name, named)} {bar(share, room)} {percent(share):>5}" for name, share in outcomes.items()]
    lines.append(f"From {forecast.fights:,} fights; each figure is good to ±{forecast.margin:.1%}.")
    lines += ["", " " * (named + room + 1) + FATE_HEADINGS]
    for name, fate in fates:
        stack = "".join(FATE_MARKS[each] * length for each, length in fate_lengths(fate, room).items())
        lines.append(f"{fit(name, named)} {stack}{fate_figures(fate)}")
    return [*lines, " " * (named + 1) + "  ".join(f"{mark} {fate}" for fate, mark in FATE_MARKS.items())]
