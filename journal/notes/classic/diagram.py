"""The range bands as a picture in text."""

from itertools import zip_longest
from textwrap import wrap

from engine.equipment.gear import Range
from engine.systems.classic.model.state import State
from journal.basics.english import counted
from journal.basics.text import width
from journal.notes.cast import Cast

WIDEST = 48
LONGEST_GAP_DRAWN = 3
BETWEEN_SIDES = "- vs -"


def positions(state: State) -> dict[int, list[int]]:
    """Those still fighting, by band, counted from the leftmost."""
    standing = [each for each in state.fighters if each.condition == "fighting"]
    left = min((each.band for each in standing), default=0)
    bands: dict[int, list[int]] = {}
    for each in sorted(standing, key=lambda each: each.band):
        bands.setdefault(each.band - left, []).append(each.id)
    return bands


def diagram(state: State, cast: Cast, at: Range | None) -> str:
    bands, tags = positions(state), cast.tags()
    names = cast.short
    for labels, longest_gap in ((names, LONGEST_GAP_DRAWN), (names, 0), (tags, LONGEST_GAP_DRAWN), (tags, 0)):
        cells = {band: _both_sides(state, cast, whos, labels) for band, whos in bands.items()}
        columns = _columns(cells, longest_gap)
        if sum(map(_width, columns)) < WIDEST:
            break
    lines = [line for strip in _strips(columns) for line in _drawn(strip)]
    lines.append(caption(state, at).center(width(lines[-1])).rstrip())
    if labels is tags:
        kinds = {tags[who].rstrip("0123456789") if cast.kind(who) != names[who] else tags[who]: cast.kind(who)
                 for whos in bands.values() for who in whos}  # fmt: skip
        key = ", ".join(f"{tag}={kind}" for tag, kind in kinds.items())
        lines += wrap(key, WIDEST * len(key) // width(key))
    return "\n".join(lines)


def caption(state: State, at: Range | None) -> str:
    ours, theirs = state.field.standing(0), state.field.standing(1)
    gaps = {abs(one - other) for one in state.field.bands(0) for other in state.field.bands(1)}
    if not at or not gaps:
        return "out of range"
    apart = f", {counted(min(gaps), 'band')}" if at not in ("close", "short") else ""
    nearest = len(gaps) > 1 or 0 < len(state.field.contacts) < len(ours) * len(theirs)
    return f"{'nearest: ' if nearest else ''}{at} range{apart}"


def _both_sides(state: State, cast: Cast, whos: list[int], labels: list[str]) -> list[str]:
    """Where enemies share a band, a line parts the sides. A duel needs none."""
    first, second = (
        _stack(cast, [who for who in whos if state.fighters[who].side == side], labels) for side in (0, 1)
    )
    parted = first and second and len(state.fighters) > 2
    return [*first, BETWEEN_SIDES, *second] if parted else first + second


def _stack(cast: Cast, whos: list[int], labels: list[str]) -> list[str]:
    """Three or more in a row of the same kind share a line: "Guard 1-5"."""
    runs: list[list[int]] = []
    for who in whos:
        if runs and runs[-1][-1] == who - 1 and cast.kind(who) == cast.kind(who - 1) != cast.short[who]:
            runs[-1].append(who)
        else:
            runs.append([who])
    lines = []
    for run in runs:
        last = cast.short[run[-1]].rpartition(" ")[2]
        lines += [f"{labels[run[0]]}-{last}"] if len(run) > 2 else [labels[who] for who in run]
    return lines


def _columns(bands: dict[int, list[str]], longest_gap: int) -> list[list[str]]:
    columns: list[list[str]] = [[]] if longest_gap else []
    previous = -1
    for band, stack in bands.items():
        empty = band - previous - 1
        columns += [[]] * empty if empty <= max(1, longest_gap) else [[f"..{empty}.."]]
        columns.append(stack)
        previous = band
    return [*columns, []] if longest_gap else columns


def _width(column: list[str]) -> int:
    return max(map(width, column), default=1) + 3


def _strips(columns: list[list[str]]) -> list[list[list[str]]]:
    strips: list[list[list[str]]] = [[]]
    for column in columns:
        if sum(map(_width, strips[-1])) + _width(column) >= WIDEST:
            strips.append([])
        strips[-1].append(column)
    return strips


def _drawn(columns: list[list[str]]) -> list[str]:
    widths = [_width(column) - 1 for column in columns]
    rows = [
        "|"
        + "".join(f" {cell}{' ' * (room - 1 - width(cell))}|" for cell, room in zip(row, widths, strict=True))
        for row in zip_longest(*columns, fillvalue="")
    ]
    return [*rows, "+" + "".join("-" * room + "+" for room in widths)]
