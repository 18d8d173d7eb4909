"""Making a table fit a width, and stay a table."""

import textwrap
from itertools import zip_longest
from math import ceil

from journal.notes.why import Rows

NARROWEST = 16
"""A column of words is wrapped no narrower than this."""


def column_widths(rows: Rows) -> list[int]:
    return [max(len(part) for row in rows for part in row[at].split("\n")) for at in range(len(rows[0]))]


def fitted(rows: Rows, width: int, gap: int) -> list[Rows]:
    """A table too wide for its room is split by columns, and each part has the first column again.

    A cell of many words is wrapped first, with line ends inside it.
    """
    others = range(1, len(rows[0]))
    for count in range(1, len(others) + 1):
        each = ceil(len(others) / count)
        parts = [
            _wrapped(_only(rows, [0, *others[start : start + each]]), width, gap)
            for start in range(0, len(others), each)
        ]
        if all(_total(column_widths(part), gap) <= width for part in parts):
            break
    return parts


def row_lines(row: list[str]) -> Rows:
    """A row whose cells have been wrapped, as one row for each line."""
    return [list(cells) for cells in zip_longest(*(cell.split("\n") for cell in row), fillvalue="")]


def _total(widths: list[int], gap: int) -> int:
    return sum(widths) + gap * (len(widths) - 1)


def _only(rows: Rows, columns: list[int]) -> Rows:
    return [[row[at] for at in columns] for row in rows]


def _wrapped(rows: Rows, width: int, gap: int) -> Rows:
    widths = column_widths(rows)
    while _total(widths, gap) > width and max(widths) > NARROWEST:
        widths[widths.index(max(widths))] -= 1
    return [
        [
            textwrap.fill(cell, room, break_long_words=False, break_on_hyphens=False)
            if len(cell) > room
            else cell
            for cell, room in zip(row, widths, strict=True)
        ]
        for row in rows
    ]
