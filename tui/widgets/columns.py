"""Setting lines side by side, and against either edge."""

from collections.abc import Sequence
from itertools import zip_longest

from textual.content import Content

from tui.widgets.text import BLANK, Piece, line, padded, paragraph, quiet

GAP = 3


def flush_right(text: Content, width: int) -> Content:
    return line(" " * (width - text.cell_length), text)


def across(left: Content, middle: Content, right: Content, width: int) -> Content:
    """Three pieces on one line. The middle one is left out if there is no room for it."""
    start = (width - middle.cell_length) // 2
    if max(left.cell_length, right.cell_length) < start - 1:
        left = line(padded(left, start), middle)
    else:
        right = right.truncate(max(width // 2, width - left.cell_length - 1), ellipsis=True)
    return line(padded(left, max(0, width - right.cell_length - 1)), " ", right)


def beside(
    left: Sequence[Content], width: int, right: Sequence[Content], gap: Piece = " " * GAP
) -> list[Content]:
    """`width` is that of the left."""
    return [line(padded(one, width), gap, other) for one, other in zip_longest(left, right, fillvalue=BLANK)]


def side_by_side(blocks: Sequence[Sequence[Content]], width: int) -> list[Content]:
    """`width` is that of each block."""
    first, *rest = blocks
    return beside(first, width, side_by_side(rest, width)) if rest else list(first)


def labelled(label: str | Content, room: int, text: str | Content, width: int) -> list[Content]:
    """Text that wraps clear of a label, which has `room` at the left."""
    return beside(
        [quiet(label) if isinstance(label, str) else label], room, paragraph(text, width - room), ""
    )


def stacked(blocks: Sequence[Sequence[Content]]) -> list[Content]:
    """One under another, with an empty line between."""
    return [row for block in blocks if block for row in (BLANK, *block)][1:]


def tiles(width: int, narrowest: int) -> tuple[int, int]:
    """How many blocks fit across a width, and how wide each can then be."""
    count = max(1, (width + GAP) // (narrowest + GAP))
    return count, (width + GAP) // count - GAP
