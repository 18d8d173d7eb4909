"""The line of bands, drawn to scale: counters, lines of fire, walls, the ground and a ruler of ranges."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from textual.content import Content

from engine.systems.classic.model.fighter import Fighter
from engine.systems.classic.model.state import State
from journal.basics.text import width as text_width
from journal.notes.cast import Cast
from tui.systems.classic.miniatures import MINIATURE, miniature
from tui.systems.question import colour_of_side
from tui.systems.scene import Drawing
from tui.systems.scores import DOWN_MARK, HURT_MARK, LONGEST_NAME, mark_of
from tui.widgets.canvas import Canvas
from tui.widgets.text import ACCENT, DOWN, FAINT, HURT, QUIET, STRONG, line
lazy from tui.systems.classic.counters import (
    CONTACT_MARK,
    COVER_MARKS,
    FALLING_MARK,
    MOVED_LEFT,
    MOVED_RIGHT,
    Counter,
    gathered,
    name_for,
)

BOXED = 3
"""The rows that a counter takes when it is drawn in a box."""
WITH_A_MINIATURE = BOXED + MINIATURE
MARKS = 6
"""The columns that a counter takes beside its name."""
STANDING_BACK = 6
SHORTEST_LINE = len("miss▷")
FURTHEST_FALLEN = 12
"""Those left lying more bands than this behind the fight are not drawn, so as not to shrink it."""


class Fire(NamedTuple):
    who: int
    whom: int
    result: str
    """Either "hit" or "miss", or "next" for one that is only aimed."""


class Way(NamedTuple):
    """One way to lay out the counters."""

    pitch: int
    """The rows that each takes."""
    most: int
    """How many one side may have in a band."""
    room: int
    """The columns for a group's name."""
    fires: list[Fire]


STROKES = {"hit": ("━", "◀▶", f"bold {HURT}"), "miss": ("─", "◁▷", ""), "next": ("┄", "◁▷", ACCENT)}


class BandsView:
    def __init__(self, state: State, viewer: Fighter, fires: Sequence[Fire], width: int, height: int) -> None:
        """The ruler measures from `viewer`. The first of `fires` is drawn if not all can be."""
        self.state, self.field, self.cast, self.viewer = state, state.field, Cast(state), viewer
        self.width, self.height = width, height
        self.has_ground = height > 5
        self.rows = height - 1 - self.has_ground
        up = [each.band for each in state.fighters if each.condition == "fighting"] or [viewer.band]
        near = range(min(up) - FURTHEST_FALLEN, max(up) + FURTHEST_FALLEN + 1)
        self.fighters = [each for each in state.fighters if each.on_the_field and each.band in near]
        self.shared = {each.band for each in self.fighters if each.side} & {
            each.band for each in self.fighters if not each.side
        }
        self.fires = self._separate(fires)
        self.longest = min(LONGEST_NAME, max(map(text_width, self.cast.short)))

    def _separate(self, fires: Sequence[Fire]) -> list[Fire]:
        """Each line has a row to itself, so nobody can be at the end of two."""
        free, kept = {each.id for each in self.fighters}, []
        for fire in fires:
            if {fire.who, fire.whom} <= free:
                free -= {fire.who, fire.whom}
                kept.append(fire)
        return kept[: 1 if self.rows < 4 else None]

    def drawing(self) -> Drawing:
        counters = self._arranged()
        self.canvas = Canvas(self.width, self.height)
        self._draw_bands()
        for counter in counters:
            self._draw_counter(counter)
        by_fighter = {counter.first.id: counter for counter in counters}
        for fire in self.fires:
            if fire.who in by_fighter and fire.whom in by_fighter:
                self._draw_fire(fire, by_fighter[fire.who], by_fighter[fire.whom])
        self._draw_ruler()
        self._draw_exits()
        return Drawing(self.canvas.lines(), legend=self._legend(counters))

    def _scale(self, pitch: int) -> None:
        """Make the bands as wide as they can be, leaving a margin for names that overhang the last."""
        self.pitch, self.pad = pitch, 2 if pitch > 1 else 0
        last, used = self.field.ground.last_band, [each.band for each in self.fighters] or [0]
        first, last = (min(used), max(used)) if last is None else (0, last)
        count, label = last - first + 1, self.longest + MARKS + 2 * self.pad
        step = (self.width - 2) // count
        ends_shared = bool({first, last} & self.shared) and not self.field.ground.walled
        if step < (2 * label if ends_shared else label):
            step = max(1, (self.width - 2 * min(label, self.width // 4)) // max(1, count - 1))
            step = min(step, (self.width - 2) // count) or 1
        if not self.field.ground.walled:
            step = min(
                step,
                max(2 * (label + STANDING_BACK), self.width // 5)
                if self.shared
                else max(label + 6, self.width // 5),
            )
        self.step, self.origin = step, (self.width - 1 - count * step) // 2 - first * step
        if not self.field.ground.walled:
            first, last = -(self.origin // step) - 1, (self.width - self.origin) // step
        self.bands = range(first, last + 1)
        # A name may overhang its band, but not a wall.
        walled = self.field.ground.walled
        self.first_column = (self._edge(first) + 1 if walled else 0) + self.pad
        self.last_column = (self._edge(last + 1) if walled else self.width) - self.pad

    def _edge(self, band: int) -> int:
        """The column of the line on a band's left."""
        return self.origin + band * self.step

    def _middle(self, band: int) -> int:
        return self._edge(band) + (self.step + 1) // 2

    def _arranged(self) -> list[Counter]:
        """The fullest way that fits: miniatures, boxes, bare names, ever larger groups, and last only counts."""
        rows, wide, fires = self.rows, max(self.longest + len(" & 10 more"), self.width // 3), self.fires
        ways = [
            Way(pitch, len(self.fighters), wide, fires)
            for pitch in (WITH_A_MINIATURE, BOXED)
            if pitch <= rows
        ]
        rooms = (wide, self.longest + len("10 s"))
        ways += [
            Way(1, most, room, fires)
            for most in sorted({rows, *range(1, min(rows, 6))}, reverse=True)
            for room in rooms
        ]
        ways += [Way(1, 1, room, fires[:1]) for room in (*rooms, 0)]
        for pitch, most, room, lines in ways:
            self.fires = lines
            self._scale(pitch)
            counters = self._counters(most, room)
            on_their_bands = self._pack(counters)
            # The standing keep their names, even if some of the fallen must then be left out.
            if on_their_bands and all(each.row >= 0 for each in counters if each.standing or most > 1):
                break
        placed = [counter for counter in counters if counter.row >= 0]
        spare = rows - self.pitch * (1 + max((counter.row for counter in placed), default=0))
        self.top = (spare + 1) // 2
        return placed

    def _counters(self, most: int, room: int) -> list[Counter]:
        """Those at the ends of a line of fire come first, then the standing, and then the fallen."""
        state, fighters, counters = self.state, self.state.fighters, []
        for fire in self.fires:
            for one, other in ((fire.who, fire.whom), (fire.whom, fire.who)):
                facing = self._faces_right(fighters[one], fighters[other])
                counters.append(
                    Counter(state, [fighters[one]], name_for(self.cast, [fighters[one]], room), facing)
                )
        apart = {counter.first.id for counter in counters}
        stacks: dict[tuple[bool, int, int, str], list[Fighter]] = {}
        for each in self.fighters:
            if each.id not in apart:
                stacks.setdefault(
                    (each.condition != "fighting", each.band, each.side, mark_of(state, each)), []
                ).append(each)
        for (fallen, *_), stack in sorted(stacks.items()):
            enemies = self.field.standing(1 - stack[0].side)
            facing = self._faces_right(stack[0], self.field.nearest_enemy(stack[0]) if enemies else stack[0])
            for group in self._groups(stack, max(1, most // 2) if fallen and most < self.rows else most):
                counters.append(Counter(state, group, name_for(self.cast, group, room), facing))
        return counters

    def _groups(self, stack: list[Fighter], most: int) -> list[Sequence[Fighter]]:
        """Those in contact are kept apart from the rest, and come first so that they stand face to face."""
        touching = [each for each in stack if self.field.contacts and self.field.in_contact(each)]
        if most == 1 or len(touching) in (0, len(stack)):
            return gathered(self.cast, stack, most)
        rest = [each for each in stack if each not in touching]
        groups = gathered(self.cast, touching, max(most // 2, most - len(rest)))
        return groups + gathered(self.cast, rest, most - len(groups))

    def _faces_right(self, fighter: Fighter, enemy: Fighter) -> bool:
        if fighter.band in self.shared or fighter.band == enemy.band:
            return not fighter.side
        return enemy.band > fighter.band

    def _pack(self, counters: list[Counter]) -> bool:
        """Give each its column, and the first row that is free there, if any is.

        Returns False if a long name had to be pushed off its band to stay on the field.
        """
        pushed = 0
        widest: dict[tuple[int, bool], int] = defaultdict(int)
        for counter in counters:
            stack = counter.first.band, counter.faces_right
            widest[stack] = max(widest[stack], counter.width)
        for counter in counters:
            x = self._column(counter, widest[counter.first.band, True], widest[counter.first.band, False])
            counter.x = max(self.first_column, min(x, self.last_column - counter.width))
            pushed = max(pushed, abs(counter.x - x))
        taken: list[list[tuple[int, int]]] = [[] for _ in range(self.rows // self.pitch)]
        pairs = 2 * len(self.fires)
        together = [counters[at : at + 2] for at in range(0, pairs, 2)] + [
            [each] for each in counters[pairs:]
        ]
        for pair in together[: len(self.fires)]:
            self._part(*sorted(pair, key=lambda counter: counter.x))
        for group in together:
            left = min(each.x for each in group) - self.pad
            right = max(each.x + each.width for each in group) + self.pad
            for row, spans in enumerate(taken):
                if all(right < start or end < left for start, end in spans):
                    spans.append((left, right))
                    for each in group:
                        each.row = row
                    break
        return pushed <= self.step // 2

    def _part(self, left: Counter, right: Counter) -> None:
        """Move the ends of a line of fire apart, if there is no room between them for its word."""
        least = SHORTEST_LINE + 2 * self.pad + (2 if left.first.band == right.first.band else 0)
        lacking = least - (right.x - left.x - left.width)
        if lacking > 0:
            last = self.last_column - right.width
            right.x = min(last, right.x + max(lacking // 2, lacking - (left.x - self.first_column)))
            left.x = max(self.first_column, right.x - least - left.width)

    def _column(self, counter: Counter, facing_right: int, facing_left: int) -> int:
        """Given the widest in its band that face each way. A name that is too long overhangs, behind its mark."""
        band, widest = counter.first.band, max(facing_right, facing_left)
        middle = self._middle(band)
        reach = (widest - 1) // 2 if widest + 2 * self.pad < self.step else 0
        if band in self.shared:
            # The two sides face each other across the middle. Those who are not in contact stand back, if they can.
            gap = max(2, min(STANDING_BACK, (self.step - facing_right - facing_left) // 2 - 2 * self.pad))
            reach, clear = -(2 if counter.in_contact else gap) - self.pad, gap + 1 + 2 * self.pad
            left, right = 0, self.width - 2
            if facing_right + facing_left + 2 * clear <= self.step + 1:
                left, right = self._edge(band), self._edge(band + 1)
            middle = max(left + facing_right + clear - 1, min(middle, right - facing_left - clear + 1))
        return middle + reach + 1 - counter.width if counter.faces_right else middle - reach

    def _draw_bands(self) -> None:
        put, ground = self.canvas.put, self.field.ground
        edges = [self._edge(band) for band in (*self.bands, self.bands.stop)]
        if self.step > 1:
            for y in range(self.rows):
                for x in edges:
                    put(x, y, "┊", FAINT)
        if self.has_ground:
            put(edges[0], self.rows, ("┴" + "─" * (self.step - 1)) * len(self.bands), QUIET)
            for each in self.fighters:
                if each.down:
                    put(self._middle(each.band), self.rows, DOWN_MARK, DOWN)
            for each in self.fighters:
                if each.condition == "fighting":
                    both = self.field.bands(1 - each.side).get(each.band)
                    style = STRONG if both else colour_of_side(self.state, each.side)
                    put(
                        self._middle(each.band),
                        self.rows,
                        "▲" if each.band == self.viewer.band else "━",
                        style,
                    )
        for x in (edges[0], edges[-1]) if ground.walled else ():
            for y in range(self.rows + self.has_ground):
                put(x, y, "█", QUIET)

    def _draw_exits(self) -> None:
        """Each is a gap at the foot of its wall. Its name goes on the ground, or else on the ruler if that has room."""
        ground, foot = self.field.ground, self.rows + self.has_ground - 1
        for band in ground.exits:
            on_the_left = band == 0
            x = self._edge(band if on_the_left else band + 1)
            self.canvas.put(x, foot, " ")
            sign = "◂ exit " if on_the_left else " exit ▸"
            if self.has_ground or self.step > 2 * len(sign) + len("short") - 1:
                self.canvas.put(x if on_the_left else x + 1 - len(sign), self.rows, sign, STRONG)
            else:
                self.canvas.put(x, foot, sign[0] if on_the_left else sign[-1], STRONG)

    def _y(self, counter: Counter) -> int:
        return self.top + counter.row * self.pitch + max(0, self.pitch - 2)

    def _draw_counter(self, counter: Counter) -> None:
        put, x, y = self.canvas.put, counter.x, self._y(counter)
        if self.pad:
            self._draw_box(counter)
        for text, style in counter.pieces:
            x = put(x, y, text, style)

    def _draw_box(self, counter: Counter) -> None:
        """Its lower edge is a gauge of the points that the fighter has left."""
        put, x, y, inside = self.canvas.put, counter.x - self.pad, self._y(counter), counter.width + 2
        fighter = counter.first
        style = colour_of_side(self.state, fighter.side) if counter.standing else FAINT
        put(x, y - 1, f"╭{'─' * inside}╮", style)
        put(x, y, f"│{' ' * inside}│", style)
        put(x, y + 1, f"╰{'─' * inside}╯", style)
        if self.pitch == WITH_A_MINIATURE:
            for row, text in enumerate(miniature(fighter, counter.faces_right), y - 1 - MINIATURE):
                put(x + 1 + (inside - len(text)) // 2, row, text, counter.style)
        if counter.hurt:
            left = max(1, inside * sum(fighter.scores) // sum(fighter.fresh))
            put(x + 1, y + 1, ("━" * left).ljust(inside, "╌"), HURT)

    def _draw_fire(self, fire: Fire, attacker: Counter, target: Counter) -> None:
        stroke, heads, style = STROKES[fire.result]
        left, right = sorted((attacker, target), key=lambda counter: counter.x)
        start, end = left.x + left.width + self.pad, right.x - self.pad
        if end - start >= SHORTEST_LINE + 2:
            start, end = start + 1, end - 1
        if end <= start:
            return
        length = end - start - 1
        word = f" {fire.result} " if length >= len(fire.result) + 4 else fire.result
        shaft = word[:length].center(length, stroke)
        self.canvas.put(
            start, self._y(attacker), shaft + heads[1] if left is attacker else heads[0] + shaft, style
        )

    def _draw_ruler(self) -> None:
        def range_to(band: int) -> str:
            return self.field.range_at(abs(band - self.viewer.band)) or "away"

        for name, run in groupby(self.bands, range_to):
            bands = list(run)
            start, end = self._edge(bands[0]) + 1, self._edge(bands[-1] + 1)
            seen = min(end, self.width) - max(start, 0)
            word = next((each for each in (f" {name} ", name) if len(each) + 2 <= seen), "")
            if not word and len(name) <= seen:
                self.canvas.put(max(start, 0), self.height - 1, name.center(seen), QUIET)
            elif seen > 1:
                ends = "└" if start >= 0 else "─", "┘" if end <= self.width else "─"
                self.canvas.put(max(start, 0), self.height - 1, word.center(seen - 2, "─").join(ends), QUIET)

    def _legend(self, counters: Sequence[Counter]) -> list[Content]:
        """Only the marks that are in the picture."""
        marks = [
            (HURT_MARK, "hurt", any(HURT_MARK in each.wound_mark for each in counters)),
            (FALLING_MARK, "falling", any(FALLING_MARK in each.wound_mark for each in counters)),
            (DOWN_MARK, "down", any(each.first.down for each in counters)),
            (CONTACT_MARK, "in contact", any(each.in_contact for each in counters)),
            *(
                (mark, cover, any(each.cover == mark for each in counters))
                for cover, mark in COVER_MARKS.items()
                if mark
            ),
            (MOVED_LEFT + MOVED_RIGHT, "bands moved", any(each.moved for each in counters)),
            ("▲" if self.has_ground else "", f"ranges from {self.cast.short[self.viewer.id]}", True),
        ]
        return [
            line((mark and f"{mark} ", HURT if mark in (HURT_MARK, FALLING_MARK) else ""), (words, QUIET))
            for mark, words, shown in marks
            if shown
        ]
