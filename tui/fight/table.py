"""The table: the field, the throws and the question, with the height shared out among them.

They are all lines of one panel, so that a step never makes Textual lay out the screen again.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual import events, on
from textual.content import Content

from tui.fight.dice import LARGE, SMALL, DiceView
from tui.fight.journal_pane import JournalView
from tui.fight.latest import Latest
from tui.systems.question import Question
from tui.systems.scene import Spotlight
from tui.systems.views import view_for
from tui.widgets.panel import Panel
from tui.widgets.text import ACCENT, BLANK, FAINT, STRONG, line, padded, paragraph, quiet

LEAST_QUESTION, LEAST_JOURNAL, FAIR_THROWS = 3, 3, 5
STEADY_QUESTION, KEPT_WIDE = 7, 14
"""On a wide screen the field leaves so many lines for the rest, so that it holds still as they change."""
KEPT_IN_A_DUEL = 18
"""Two fighters need less of a field, and every option of theirs is listed."""


class OnTheTable(NamedTuple):
    question: Question
    latest: Latest
    coaching: str
    active: bool
    """Whether keys go to the question."""
    journal: JournalView | None
    """On a narrow screen it has no pane of its own, and takes what is left."""
    just_wrote: bool


class Section(NamedTuple):
    name: str
    title: str
    lines: list[Content]
    caption: str = ""
    legend: Sequence[Content] = ()


class Shares:
    """Each claim raises one section to a height, as far as what is left allows."""

    def __init__(self, room: int, border: int) -> None:
        self.left, self.border = room, border
        self.heights = dict.fromkeys(("field", "throws", "question", "coach", "journal"), 0)

    def claim(self, name: str, height: int) -> None:
        border = 0 if self.heights[name] else self.border
        more = min(height - self.heights[name], self.left - border)
        if more > 0:
            self.heights[name] += more
            self.left -= more + border


class Table(Panel):
    def __init__(
        self,
        shown: Callable[[], OnTheTable],
        click: Callable[[str, int, int], None],
        wheel: Callable[[str, int], None],
    ) -> None:
        """`click` and `wheel` are told the name of the section under the pointer."""
        super().__init__(self._table, click=self._clicked, id="play")
        self._shown, self._click_in, self._wheel_in = shown, click, wheel
        self._rows: list[tuple[str, int]] = []
        """For each line on the screen, its section and its place in that."""
        self._margin = 0

    def _table(self, width: int, height: int) -> list[Content]:
        shown = self._shown()
        narrow = shown.journal is not None
        self._margin, self._rows, lines = 1 if narrow else 2, [], []
        for section in _sections(shown, width - 2 * self._margin, height):
            style = ACCENT if section.name == "question" and shown.active else FAINT
            framed = _ruled(section, width, style) if narrow else _boxed(section, width, style)
            self._rows += [(section.name, y - 1) for y in range(len(framed))]
            lines += framed
        return lines

    def _clicked(self, x: int, y: int) -> None:
        if y < len(self._rows):
            name, row = self._rows[y]
            self._click_in(name, x - self._margin, row)

    @on(events.MouseScrollUp)
    @on(events.MouseScrollDown)
    def _wheeled(self, event: events.MouseEvent) -> None:
        if event.y < len(self._rows):
            self._wheel_in(self._rows[event.y][0], 1 if isinstance(event, events.MouseScrollDown) else -1)


def _sections(shown: OnTheTable, width: int, height: int) -> list[Section]:
    question, latest = shown.question, shown.latest
    state, view = question.state, view_for(question.state.encounter.rules)
    dice, coaching = (
        DiceView(state, latest, width),
        paragraph(shown.coaching, width) if shown.coaching else [],
    )
    heights = _shared_out(shown, dice, len(coaching), width, height)
    spotlight = Spotlight(question.focus, question.target, latest.headline, latest.before)
    field = question.picture(spotlight, width, heights["field"]) or view.field(
        state, spotlight, width, heights["field"]
    )
    left_out = dice.left_out(heights["throws"])
    throws = (
        dice.lines(heights["throws"], with_earlier=not shown.journal)
        if latest.throws
        else [quiet("No dice have been thrown yet.")]
    )
    sections = [
        Section("field", field.title, field.lines, field.caption, field.legend),
        Section(
            "throws",
            "Last throw" if len(latest.throws) < 2 else "Last throws",
            throws,
            ", ".join(
                filter(
                    None,
                    [
                        view.when(latest.when) if latest.when and latest.when.round != state.round else "",
                        f"{left_out} more in the journal" if left_out else "",
                    ],
                )
            ),
        ),
        Section("question", question.title, question.lines(width, heights["question"])),
        Section("coach", "Coach", coaching),
    ]
    sections = [
        each._replace(lines=each.lines[: heights[each.name]]) for each in sections if heights[each.name]
    ]
    if not shown.journal:
        return [
            each._replace(lines=each.lines + [BLANK] * (heights[each.name] - len(each.lines)))
            for each in sections
        ]
    left = height - sum(len(each.lines) + 1 for each in sections) - 1
    return (
        [*sections, Section("journal", "Journal", shown.journal.lines(width, left))]
        if left >= LEAST_JOURNAL or heights["journal"]
        else sections
    )


def _shared_out(shown: OnTheTable, dice: DiceView, coaching: int, width: int, height: int) -> dict[str, int]:
    """The question has first claim, after the least that the field and the throws can do with."""
    question, narrow = shown.question, shown.journal is not None
    field = view_for(question.state.encounter.rules).field_heights(question.state)
    shares = Shares(height, 1 if narrow else 2)
    claim, heights = shares.claim, shares.heights
    claim("question", LEAST_QUESTION)
    claim("coach", coaching)
    claim("throws", 1 if dice.listed_height or not narrow else 0)
    claim("field", field.least)
    inside = shares.left + heights["field"] + heights["throws"] + heights["question"]
    most = heights["question"] + shares.left
    claim("question", question.needs(width, most if narrow else min(most, inside * 3 // 5)))
    claim("journal", LEAST_JOURNAL if narrow and shown.just_wrote else 0)
    claim("throws", min(len(shown.latest.throws), FAIR_THROWS))
    claim("field", field.fair)
    claim("throws", min(dice.listed_height, FAIR_THROWS))
    if narrow:
        claim("question", len(question.lines(width, heights["question"] + shares.left)))
        claim("throws", dice.listed_height)
        claim("journal", 2 * LEAST_JOURNAL if shares.left > LEAST_JOURNAL else 0)
        claim("field", min(field.most, inside // 2))
        claim("throws", dice.large_height)
        claim("field", field.most if shares.left <= LEAST_JOURNAL and not heights["journal"] else 0)
    else:
        kept = KEPT_IN_A_DUEL if len(question.state.fighters) == 2 else KEPT_WIDE
        claim("field", min(field.most, inside - max(kept, inside // 3)))
        claim("throws", SMALL)
        claim("question", question.without_scrolling(width))
        claim("throws", max(LARGE, dice.large_height))
        claim("question", max(len(question.lines(width, heights["question"] + shares.left)), STEADY_QUESTION))
        claim("throws", height)
    return heights


def _heading(section: Section, lead: str, style: str) -> Content:
    return line(
        (lead, style),
        (f" {section.title} ", STRONG),
        (f"· {section.caption} " if section.caption else "", ""),
    )


def _across(start: Content, legend: Sequence[Content], end: str, width: int, style: str) -> Content:
    """A border from `start` to `end`, with as much of the legend as fits at its right."""
    room = width - len(end)
    start, marks = start.truncate(room, ellipsis=True) if start.cell_length > room else start, BLANK
    for each in legend:
        if start.cell_length + marks.cell_length + each.cell_length + 3 <= room:
            marks = line(marks, " ", each, " ")
    return line(start, ("─" * (room - start.cell_length - marks.cell_length), style), marks, (end, style))


def _ruled(section: Section, width: int, style: str) -> list[Content]:
    top = _across(_heading(section, "─", style), section.legend, "─", width, style)
    return [top, *(each.pad_left(1) for each in section.lines)]


def _boxed(section: Section, width: int, style: str) -> list[Content]:
    return [
        _across(_heading(section, "╭─", style), (), "─╮", width, style),
        *(line(("│ ", style), padded(each, width - 4), (" │", style)) for each in section.lines),
        _across(line(("╰─", style)), section.legend, "─╯", width, style),
    ]
