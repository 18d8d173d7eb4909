"""Topics and explanations as lines on the screen."""

from collections.abc import Iterator

from textual.content import Content

from journal.notes.topics import Topic, topic
from journal.notes.why import Point, Rows
from journal.reference.fitting import column_widths, fitted, row_lines
from journal.reference.pages import Definitions, Part, Passage
from tui.widgets.columns import GAP, side_by_side, stacked
from tui.widgets.dialogs import Reader
from tui.widgets.page import Command, Page
from tui.widgets.text import ACCENT, BLANK, QUIET, STRONG, line, paragraph
from tui.widgets.words import definition_lines

ROWS_A_HEADING = 14
TWO_COLUMNS = 155


def _with_headings(rows: Rows) -> Iterator[tuple[int, list[str]]]:
    """A long table's headings come again, so that some are always in view."""
    for number, row in enumerate(rows):
        if number > 1 and number % ROWS_A_HEADING == 1 and len(row) > 2:
            yield 0, rows[0]
        yield number, row


def table_lines(rows: Rows, width: int) -> list[Content]:
    return stacked([_grid(part) for part in fitted(rows, width, gap=2)])


def _grid(rows: Rows) -> list[Content]:
    widths = column_widths(rows)
    return [
        line(
            (
                "  ".join(map(str.ljust, cells, widths, strict=False)).rstrip(),
                "" if number else f"underline {QUIET}",
            )
        )
        for number, row in _with_headings(rows)
        for cells in row_lines(row)
    ]


def page_lines(parts: list[Part], width: int) -> list[Content]:
    """On a very wide screen the tables stand beside the words."""
    if width >= TWO_COLUMNS and any(isinstance(part, list) for part in parts):
        column = (width - GAP) // 2
        words = [_part(part, column) for part in parts if isinstance(part, Passage)]
        tables = [_part(part, column) for part in parts if not isinstance(part, Passage)]
        return side_by_side([stacked(words), stacked(tables)], column)
    return stacked([_part(part, width) for part in parts])


def _part(part: Part, width: int) -> list[Content]:
    if isinstance(part, Passage):
        return paragraph(line((f"{part.label}. " if part.label else "", STRONG), part.text), width)
    if isinstance(part, Definitions):
        return definition_lines(part.entries, width)
    return table_lines(part, width)


def point_lines(points: list[Point], width: int) -> list[Content]:
    lines: list[Content] = []
    told: set[Topic] = set()
    for point in points:
        rule = topic(point.rule)
        if rule not in told:
            lines += [BLANK, *paragraph(line((f"{rule.title}. ", f"bold {ACCENT}"), rule.text), width)]
            if not told:
                lines += paragraph(rule.more, width) if rule.more else []
                lines += paragraph(f"Our ruling: {rule.ruling}", width, QUIET) if rule.ruling else []
            told.add(rule)
        lines += paragraph(point.here, width, STRONG) if point.here else []
        lines += table_lines(point.rows, width) if point.rows else []
    return lines[1:]


def show_why(page: Page, points: list[Point], *more: Command) -> None:
    reference = Command("r", "Rules reference", lambda: page.rangeband.open("rules", points[0].rule))
    words = Command("?", "Words on the screen", page.explain_words)
    page.app.push_screen(
        Reader(
            page,
            "Why?",
            lambda width: point_lines(points, width),
            Command("up", "Scroll", None),
            words,
            *more,
            reference,
        )
    )
