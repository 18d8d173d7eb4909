"""Everyone's scores, in as much detail as there is room for: pips, then numbers, then a summary."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from math import ceil
from typing import NamedTuple

from textual.content import Content

from engine.characters.upp import PHYSICAL, Scores
from engine.core.state import Combatant, FightState
from journal.basics.text import fit
from journal.basics.text import width as text_width
from journal.notes.cast import Cast
from journal.notes.labels import scores_text
from tui.systems.question import both_sides, colour_of_side, side_style
from tui.systems.scene import Spotlight
from tui.systems.views import view_for
from tui.widgets.scores import MOST_PIPS, pips
from tui.widgets.text import ACCENT, DOWN, HURT, QUIET, joined, line, padded, paragraph, quiet

OUR_MARK, THEIR_MARK, DOWN_MARK, HURT_MARK = "■", "◆", "†", "*"
LONGEST_NAME, BETWEEN_COLUMNS, NARROWEST_COLUMN, FEW_ROWS = 20, 2, 18, 9
ROOM_FOR_WORDS, LEAST_FOR_WORDS = 17, 9
"""The columns after the scores that hold any status or weapon, and that hold most."""
FALLING = ("falling", "dying")
STATUSES = (
    "unhurt", "hurt", "falling", "dying", "asleep", "unconscious", "seriously wounded", "dead",
    "surrendered", "escaped", "withdrawn",
)  # fmt: skip


def mark_of_side(state: FightState, side: int) -> str:
    return OUR_MARK if side == state.encounter.player_side else THEIR_MARK


def mark_of(state: FightState, fighter: Combatant) -> str:
    return DOWN_MARK if fighter.down else mark_of_side(state, fighter.side)


def status_of(state: FightState, fighter: Combatant) -> str:
    """The same plain word wherever it is shown."""
    if fighter.condition != "fighting":
        return fighter.condition
    if to_come := view_for(state.encounter.rules).injury_at(fighter.scores, state.sheets[fighter.id].animal):
        return "dying" if to_come == "dead" else "falling"
    return "unhurt" if fighter.scores == fighter.fresh else "hurt"


def status_style(status: str) -> str:
    if status in FALLING:
        return f"bold {HURT}"
    return {"unhurt": QUIET, "hurt": HURT}.get(status, DOWN)


class Column(NamedTuple):
    heading: Content | None
    fighters: Sequence[Combatant]
    cells: list[Content]

    @property
    def width(self) -> int:
        return max(cell.cell_length for cell in self.cells)


class ScoresView:
    def __init__(
        self,
        state: FightState,
        spotlight: Spotlight,
        doing: Callable[[int], list[str]],
        sides: Sequence[int] = (),
    ) -> None:
        """`doing` gives a few words on a fighter who is standing, which are shown as far as they fit."""
        self.state, self.spotlight, self.doing = state, spotlight, doing
        self.names = Cast(state).short
        members = (
            [each for each in state.fighters if each.side == side] for side in sides or both_sides(state)
        )
        self.sides = [side for side in members if side]

    def lines(self, width: int, height: int) -> list[Content]:
        return self.table(width, height) or self.summary(width, height)

    def table(self, width: int, height: int) -> list[Content]:
        """Everyone, or nothing if they do not fit."""
        tables = (self._table(columns, width) for columns in self._layouts(width, height))
        return next(filter(None, tables), [])

    def _layouts(self, width: int, height: int) -> Iterator[list[Column]]:
        """From the fullest to the barest, each within the height."""
        everyone = [each for side in self.sides for each in side]
        for cells in (self._in_pips, self._in_numbers):
            facing = [cells(side) for side in self.sides] if max(map(len, self.sides)) < height else []
            spare = (width - _width_of(facing)) // len(self.sides) if facing else 0
            if spare >= ROOM_FOR_WORDS:
                yield facing
            if len(everyone) < height:
                yield [cells(everyone)]
            if spare >= LEAST_FOR_WORDS:
                yield facing
        # A list of bare figures need not be tall, so more columns are tried first.
        for rows in (height // 2, height) if height > FEW_ROWS else (height,):
            if len(everyone) <= rows * (width // NARROWEST_COLUMN):
                yield [self._briefly(group) for side in self.sides for group in _dealt(side, rows)]
        if len(everyone) <= height * (width // NARROWEST_COLUMN):
            yield [self._briefly(group) for group in _dealt(everyone, height)]

    def _was(self, fighter: Combatant) -> Scores:
        """Their scores before the throws that are on the table, if those have hurt them."""
        before = self.spotlight.before
        hurt = fighter.id < len(before) and fighter.scores != fighter.fresh
        return (
            tuple(map(max, before[fighter.id].scores, fighter.scores, strict=False))
            if hurt
            else fighter.scores
        )

    def _names(self, fighters: Sequence[Combatant]) -> list[Content]:
        room = min(LONGEST_NAME, max(text_width(self.names[each.id]) for each in fighters))
        return [
            line(
                ("▸" if each.id == self.spotlight.focus else " ", ACCENT),
                (
                    f"{mark_of(self.state, each)} {fit(self.names[each.id], room)} ",
                    side_style(self.state, each.id),
                ),
            )
            for each in fighters
        ]

    def _in_pips(self, fighters: Sequence[Combatant]) -> Column:
        def score(now: int, was: int, whole: int, most: int) -> Content:
            return line(pips(now, was, whole, most), " ", _figure(now, was, whole))

        return self._under_headings(fighters, score, 0)

    def _in_numbers(self, fighters: Sequence[Combatant]) -> Column:
        def score(now: int, was: int, whole: int, most: int) -> Content:
            return line(_figure(now, was, whole), (f"/{whole}" if was == now < whole else "", QUIET))

        return self._under_headings(fighters, score, len("STR"))

    def _under_headings(
        self, fighters: Sequence[Combatant], score: Callable[[int, int, int, int], Content], least: int
    ) -> Column:
        rows = []
        for each in fighters:
            most = MOST_PIPS if len(each.scores) > 1 else 2 * MOST_PIPS
            row = [
                score(*figures, most)
                for figures in zip(each.scores, self._was(each), each.fresh, strict=True)
            ]
            long_out = each.condition != "fighting" and self._was(each) == each.scores
            rows.append([line((cell.plain, DOWN)) for cell in row] if long_out else row)
        people = [row for row in rows if len(row) > 1]
        widths = [
            max(least, *(cell.cell_length for cell in column)) + 1 for column in zip(*people, strict=True)
        ]
        names = self._names(fighters)
        cells = [
            line(name, *map(padded, row, widths, strict=False))
            if len(row) > 1
            else line(name, row[0], (" hits ", QUIET))
            for name, row in zip(names, rows, strict=True)
        ]
        heading = " " * names[0].cell_length + "".join(map(str.ljust, PHYSICAL, widths, strict=False))
        return Column(quiet(heading), fighters, cells)

    def _briefly(self, fighters: Sequence[Combatant]) -> Column:
        """Those who are out of the fight have their status in place of their scores."""
        cells = []
        for name, each in zip(self._names(fighters), fighters, strict=True):
            scores = [
                line((str(now), HURT if now < whole else ""))
                for now, whole in zip(each.scores, each.fresh, strict=True)
            ]
            was = f"{scores_text(self._was(each))} → " if self._was(each) != each.scores else ""
            cells.append(
                line(name, (was, QUIET), joined(quiet("-"), scores), " ")
                if each.condition == "fighting"
                else name
            )
        return Column(None, fighters, cells)

    def _table(self, columns: list[Column], width: int) -> list[Content]:
        """The columns with each fighter's status, or nothing if that would cut a word."""
        stated = [column._replace(cells=self._with_statuses(column)) for column in columns]
        spare = width - _width_of(stated)
        if spare < 0:
            return []
        drawn = []
        for bare, column in zip(columns, stated, strict=True):
            room, cells = column.width + spare // len(columns), column.cells
            if room - bare.width >= LEAST_FOR_WORDS:
                cells = [
                    self._with_doings(*each, bare.width, room)
                    for each in zip(cells, column.fighters, strict=True)
                ]
            heading = [] if column.heading is None else [column.heading]
            drawn.append([padded(cell, room + BETWEEN_COLUMNS) for cell in heading + cells])
        blanks = [Content(" " * column[0].cell_length) for column in drawn]
        return [
            line(*(cell or blank for cell, blank in zip(row, blanks, strict=True))).rstrip()
            for row in zip_longest(*drawn)
        ]

    def _with_statuses(self, column: Column) -> list[Content]:
        cells, start = [], column.width
        for cell, fighter in zip(column.cells, column.fighters, strict=True):
            status = status_of(self.state, fighter)
            if column.heading is not None:
                cell = padded(cell, start)
            cells.append(cell if status == "unhurt" else line(cell, (status, status_style(status))))
        return cells

    def _with_doings(self, cell: Content, fighter: Combatant, start: int, room: int) -> Content:
        if fighter.condition != "fighting":
            return cell
        lead = (
            padded(cell, start) if status_of(self.state, fighter) == "unhurt" else line(cell, (", ", QUIET))
        )
        words = self.doing(fighter.id)
        while words and lead.cell_length + text_width(", ".join(words)) > room:
            words.pop()
        return line(lead, (", ".join(words), QUIET)) if words else cell

    def counts(self, width: int, may_wrap: bool = True) -> list[Content]:
        return [row for side in self.sides for row in self._counted(side, width, may_wrap)]

    def summary(self, width: int, height: int) -> list[Content]:
        """Each side counted, and then as many as fit of those who matter most just now."""
        lines = self.counts(width, may_wrap=height > 4)[:height]
        rows, thrown = height - len(lines), self.spotlight.thrown
        lit = {self.spotlight.focus, self.spotlight.target, thrown and thrown.who, thrown and thrown.whom}

        def matters(each: Combatant) -> tuple[bool, ...]:
            return (
                self._was(each) != each.scores,
                each.id in lit,
                each.condition == "fighting",
                each.scores != each.fresh,
            )

        chosen = [sorted(side, key=matters, reverse=True)[:rows] for side in self.sides]
        if rows > 0:
            lines += self._table(
                [self._briefly(sorted(side, key=lambda each: each.id)) for side in chosen], width
            )
        return lines

    def _counted(self, side: Sequence[Combatant], width: int, may_wrap: bool) -> list[Content]:
        """On one line, the side's name gives way to the counts, and then the several ways of being down are one."""
        state, number = self.state, side[0].side
        statuses = sorted((status_of(state, each) for each in side), key=STATUSES.index)
        lying = {status_of(state, each) for each in side if each.down}
        in_short = ["down" if status in lying else status for status in statuses]
        mark, name = f" {mark_of_side(state, number)} ", f"{state.encounter.sides[number].name}  "
        for label, words in ((mark + name, statuses), (mark, statuses), (mark, in_short)):
            counts = [
                line((f"{count} {status}", status_style(status))) for status, count in Counter(words).items()
            ]
            whole = line((label, f"bold {colour_of_side(state, number)}"), joined(quiet(" · "), counts))
            if whole.cell_length <= width or may_wrap:
                break
        if whole.cell_length <= width or not may_wrap:
            return [whole]
        first, *rest = paragraph(whole, width - len(mark))
        return [first, *(row.pad_left(len(mark)) for row in rest)]


def _figure(now: int, was: int, whole: int) -> Content:
    if was != now:
        return line((f"{was}→{now}", f"bold {HURT}"))
    return line((str(now), HURT if now < whole else ""))


def _width_of(columns: Sequence[Column]) -> int:
    return sum(column.width for column in columns) + BETWEEN_COLUMNS * (len(columns) - 1)


def _dealt(fighters: Sequence[Combatant], height: int) -> list[Sequence[Combatant]]:
    """As few columns as will do, of even length."""
    rows = ceil(len(fighters) / ceil(len(fighters) / height))
    return [fighters[at : at + rows] for at in range(0, len(fighters), rows)]
