"""Styled text. Everything is built from plain strings and never parsed as markup, so user text stays text."""

import re
from collections.abc import Iterable

from rich.cells import cell_len
from textual.content import Content

from journal.basics.english import percent
from journal.basics.text import clean

QUIET, ACCENT, STRONG = "$quiet", "$primary", "bold"
OURS, THEIRS, HURT, DOWN = "$ours", "$theirs", "$hurt", "$down"
"""Each colour has one meaning. The accent is for where the player should look or press."""
FAINT = "$secondary"
"""For rules and borders, and never for words."""
CHOSEN = "bold on $panel"
BLANK = Content("")
BARS = "▁▂▃▄▅▆▇█"
BETWEEN = " · "

Piece = str | Content | tuple[str, str]
LONE_NUMBER = re.compile(r"\d+\.\s*")


def line(*pieces: Piece) -> Content:
    return Content.assemble(*pieces)


def quiet(text: str) -> Content:
    return line((text, QUIET))


def paragraph(text: str | Content, width: int, style: str = "", indent: str = "") -> list[Content]:
    if isinstance(text, str) and BETWEEN in text:
        return [
            row
            for run in _runs(text, width - len(indent))
            for row in paragraph(line((run, style)), width, indent=indent)
        ]
    whole = text if isinstance(text, Content) else line((clean(text), style))
    rows = whole.wrap(max(4, width - len(indent)))
    if len(rows) > 1 and LONE_NUMBER.fullmatch(rows[-1].plain):
        # The word before goes down with it, since "6." alone looks like the start of a list.
        *words, last = rows[-2].rstrip().split(" ")
        if words and last.cell_length + rows[-1].cell_length < width - len(indent):
            rows[-2:] = [Content(" ").join(words), line(last, " ", rows[-1])]
    return [line(indent, row.rstrip()) for row in rows]


def _runs(text: str, width: int) -> list[str]:
    """Break a list only between its items, so that no DM is parted from its name."""
    first, *items = clean(text).split(BETWEEN)
    runs = [first]
    for item in items:
        if cell_len(joined := runs[-1] + BETWEEN + item) <= width:
            runs[-1] = joined
        else:
            runs.append(item)
    return runs


def spread(left: Content, right: Content, width: int) -> Content:
    """Two pieces at the two ends of a line. The left gives way."""
    room = max(0, width - right.cell_length - 1)
    return line(left.truncate(room, ellipsis=True, pad=True), " ", right)


def chance_text(chance: float) -> str:
    """A chance with a small bar before it, in five columns."""
    return f"{BARS[min(len(BARS) - 1, int(chance * len(BARS)))] if chance else ' '}{percent(chance):>4}"


def joined(between: Piece, parts: Iterable[Content]) -> Content:
    """`Content.join` can miscount the width of its result, which then throws out whatever follows it."""
    return line(*[piece for part in parts for piece in (between, part)][1:])


def padded(text: Content, width: int) -> Content:
    """Exactly so wide."""
    short = width - text.cell_length
    return text.pad_right(short) if short >= 0 else text.truncate(width, ellipsis=True)
