"""The muster's three boxes, for the ground and for each side. One cursor runs through them all."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from textual.content import Content

from tui.widgets.page import Command
from tui.widgets.scrolling import TallRowList
from tui.widgets.text import line

GROUND = -1
"""Stands for a side in the rows that belong to neither."""


class Row(NamedTuple):
    draw: Callable[[int], list[Content]]
    """Given the width."""
    commands: list[Command]
    """The first is on Enter."""
    side: int = GROUND
    adds: bool = False
    """It is the row that adds a fighter."""
    briefly: Callable[[int], list[Content]] | None = None
    """How it is drawn in a crowded box, unless the cursor is on it."""


class Board:
    def __init__(self, clicked: Callable[[bool], object]) -> None:
        """`clicked` is told whether the cursor was on the row already."""
        self._clicked = clicked
        self.boxes = {
            side: TallRowList(partial(self._drawn, side), partial(self._click, side), classes="boxed")
            for side in (GROUND, 0, 1)
        }
        self.rows: list[Row] = []
        self._places: dict[int, list[int]] = {}
        """Where each box's rows are among them all."""
        self.at = 0
        self.crowded: set[int] = set()
        """The sides whose boxes have no room for every row in full."""

    @property
    def row(self) -> Row:
        return self.rows[self.at]

    def show(self, rows: list[Row]) -> None:
        """The cursor keeps its place in its own box, whatever has come or gone in the others."""
        side, within = (self.row.side, self._within()) if self.rows else (GROUND, 0)
        self.rows = rows
        self._places = {box: [at for at, row in enumerate(rows) if row.side == box] for box in self.boxes}
        for box, places in self._places.items():
            self.boxes[box].resize(len(places))
        self._go_within(side, within)

    def go(self, at: int) -> None:
        self.at = at
        for side, box in self.boxes.items():
            box.highlighted = self._within() if side == self.row.side else None
            box.set_class(side == self.row.side, "active")

    def cross_over(self) -> None:
        """To the same place among the other side."""
        self._go_within(1 - self.row.side, self._within())

    def next_box(self) -> None:
        self._go_within(GROUND if self.row.side == 1 else self.row.side + 1, 0)

    def key(self, key: str) -> bool:
        count, own = len(self.rows), self._places[self.row.side]
        page = max(1, self.boxes[self.row.side].size.height // 2)
        moves = {
            "up": (self.at - 1) % count,
            "down": (self.at + 1) % count,
            "home": 0,
            "end": count - 1,
            "pageup": max(own[0], self.at - page),
            "pagedown": min(own[-1], self.at + page),
        }
        if key in moves:
            self.go(moves[key])
        return key in moves

    def lines_needed(self, side: int, width: int) -> int:
        return sum(len(self.rows[at].draw(width)) for at in self._places[side])

    def lines_at_least(self, side: int, width: int) -> int:
        """With every row drawn briefly but the one that grows most under the cursor."""
        rows = [self.rows[at] for at in self._places[side]]
        heights = [(len((row.briefly or row.draw)(width)), len(row.draw(width))) for row in rows]
        return sum(brief for brief, _ in heights) + max(full - brief for brief, full in heights)

    def _within(self) -> int:
        return self._places[self.row.side].index(self.at)

    def _go_within(self, side: int, within: int) -> None:
        places = self._places[side]
        self.go(places[min(within, len(places) - 1)])

    def _drawn(self, side: int, within: int, width: int) -> Content:
        row = self.rows[self._places[side][within]]
        shrunk = side in self.crowded and row is not self.row
        return line("\n").join((row.briefly if shrunk and row.briefly else row.draw)(width))

    def _click(self, side: int, again: bool) -> None:
        self._go_within(side, self.boxes[side].at)
        self._clicked(again)
