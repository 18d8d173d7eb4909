"""The document model as lines on the screen."""

import re
from functools import lru_cache

from textual.content import Content

from journal.basics.text import clean, fit
from journal.basics.text import width as text_width
from journal.notes.blocks import Block, as_list
from tui.widgets.text import ACCENT, BLANK, QUIET, STRONG, Piece, line, paragraph
lazy from journal.posts.formats.prose import parser

EMPHASIS = {"em": "italic", "strong": "bold", "link": "underline", "s": "strike"}
NARROWEST_COLUMN = 14


@lru_cache(maxsize=128)
def block_lines(block: Block, width: int, fresh: bool = False) -> list[Content]:
    """`fresh` notes are those that the last key brought."""
    match block.kind:
        case "heading":
            lines = paragraph(block.text, width, f"bold {ACCENT}")
        case "fight":
            title, _, about = block.text.partition("\n")
            lines = paragraph(line(("Fight: ", ACCENT), (title, STRONG)), width) + paragraph(
                about, width, QUIET
            )
        case "table":
            lines = _table_lines(block, width)
        case "diagram" if block.picture and (block.file or not block.text):
            lines = paragraph(f"[Picture] {block.picture.alt}", width, QUIET)
        case "diagram":
            lines = [line((row, QUIET)) for row in block.text.split("\n")]
        case "roster":
            lines = []
            for name, text in block.rows:
                first, *rest = paragraph(line((name, STRONG), " ", text), width - 2)
                lines += [line(("• ", QUIET), first), *(line("  ", row) for row in rest)]
        case "story":
            lines = paragraph(_emphasised(block.text), width)
        case _:
            rows = paragraph(block.text, width - 2, "italic" if fresh else f"italic {QUIET}")
            lines = [line(("┃ ", ACCENT) if fresh else ("┊ ", QUIET), row) for row in rows]
    if block.stranded:
        lines = [*lines, *paragraph("(written at a step that has been undone)", width, ACCENT)]
    if block.hidden:
        lines = [line(("hidden: ", ACCENT), (lines[0].plain, f"strike {QUIET}"))]
    return lines


def _table_lines(table: Block, columns: int) -> list[Content]:
    """The first column is folded if it must be. With too little room for that, the table becomes a list."""
    first, *others = [max(map(text_width, column)) for column in zip(*table.rows, strict=True)]
    first = min(first, columns - sum(each + 2 for each in others))
    if first < NARROWEST_COLUMN:
        return block_lines(Block("roster", rows=as_list(table)), columns)
    lines = []
    for at, (what, *cells) in enumerate(table.rows):
        style = QUIET if at else f"underline {QUIET}"
        *above, last = _folded(what, first)
        figures = "".join(f"  {fit(cell, room)}" for cell, room in zip(cells, others, strict=True))
        lines += [line((row, style)) for row in [*above, fit(last, first) + figures]]
    return lines


def _folded(text: str, columns: int) -> list[str]:
    """ "Guard 2" is never parted from its number."""
    joined = re.sub(r" (?=\d+\b)", "_", text)
    rows, at = [], 0
    for row in paragraph(joined, columns):
        at = joined.index(row.plain, at)
        rows.append(text[at : at + len(row.plain)])
        at += len(row.plain)
    return rows


def _emphasised(text: str) -> Content:
    text = clean(text).expandtabs(4)
    if not re.search(r"[*_\[\\]", text):
        return line(text)
    pieces: list[Piece] = []
    styles: list[str] = []
    for token in parser().parseInline(text)[0].children or []:
        if style := EMPHASIS.get(token.type.rpartition("_")[0]):
            styles.append(style) if token.nesting > 0 else styles.pop()
        else:
            pieces.append(("\n" if token.type.endswith("break") else clean(token.content), " ".join(styles)))
    return line(*pieces) if pieces else BLANK
