"""The picture of a whole fight: bands across, rounds down, and who fell or was hit in each."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from journal.basics.text import width as text_width
from journal.notes.pictures import Chart, Track
from tui.systems.scene import Drawing
from tui.systems.scores import DOWN_MARK, HURT_MARK, OUR_MARK, THEIR_MARK
from tui.widgets.canvas import Canvas
from tui.widgets.text import DOWN, FAINT, HURT, OURS, QUIET, THEIRS, line

LABELS, WIDEST_BAND, MOST_PITCH, GONE_MARK = len("Round 10 "), 14, 3, "○"
LEFT_TO_RIGHT = [(mark, OURS) for mark in (GONE_MARK, DOWN_MARK, OUR_MARK)] + [
    (mark, THEIRS) for mark in (THEIR_MARK, DOWN_MARK, GONE_MARK)
]


def _colour(track: Track) -> str:
    return OURS if track.ours else THEIRS


def _mark(track: Track, row: int) -> str:
    if row == track.last_row and track.end != "up":
        return DOWN_MARK if track.end == "down" else GONE_MARK
    return OUR_MARK if track.ours else THEIR_MARK


def _marks(tracks: Sequence[Track], row: int) -> list[tuple[str, str]]:
    """One band's fighters, counted. The standing face each other, with each side's losses behind them."""
    counts = Counter((_mark(track, row), _colour(track)) for track in tracks)
    return [
        (f"{counts[mark, colour]}{mark}" if counts[mark, colour] > 1 else mark, colour)
        for mark, colour in LEFT_TO_RIGHT
        if counts[mark, colour]
    ]


def _rows_to_show(chart: Chart, most: int) -> list[int]:
    """The first and the last, and then those in which most happened."""

    def weight(row: int) -> tuple[bool, int, int]:
        ends = sum(track.last_row == row and track.end != "up" for track in chart.tracks)
        return row in (0, chart.rows - 1), ends, sum(row in track.hit_in for track in chart.tracks)

    return sorted(sorted(range(chart.rows), key=weight)[-most:])


class ChartView:
    def __init__(self, chart: Chart, width: int, height: int) -> None:
        self.chart, self.width, self.rows = chart, width, _rows_to_show(chart, height)
        self.pitch = min(MOST_PITCH, max(1, (height - 1) // max(1, len(self.rows) - 1)))
        self.room = (width - LABELS) // 2
        self.step = min(WIDEST_BAND, self.room // len(chart.bands)) or self.room / len(chart.bands)
        self.canvas = Canvas(width, 1 + self.pitch * (len(self.rows) - 1))

    def _x(self, band: float) -> int:
        return LABELS + int((band - self.chart.bands[0] + 0.5) * self.step)

    def drawing(self) -> Drawing:
        for track in self.chart.tracks:
            self._draw_trail(track)
        for at, row in enumerate(self.rows):
            self._draw_row(row, at * self.pitch)
        ours, theirs = self.chart.sides
        legend = [line((f"{OUR_MARK} {ours}", OURS)), line((f"{THEIR_MARK} {theirs}", THEIRS))]
        legend += [line(HURT_MARK, (" hit", QUIET)), line(DOWN_MARK, (" down", QUIET))]
        legend += (
            [line(GONE_MARK, (" gone or yielded", QUIET))]
            if any(each.end == "gone" for each in self.chart.tracks)
            else []
        )
        return Drawing(self.canvas.lines(), "band by band", legend, "The fight")

    def _draw_trail(self, track: Track) -> None:
        shown = [
            (at, track.bands[row - track.first_row])
            for at, row in enumerate(self.rows)
            if track.first_row <= row <= track.last_row
        ]
        for (at, band), (_, then) in pairwise(shown):
            stroke = "│" if then == band else "╲" if then > band else "╱"
            for down in range(1, self.pitch):
                self.canvas.put(
                    self._x(band + (then - band) * down / self.pitch),
                    at * self.pitch + down,
                    stroke,
                    _colour(track),
                )

    def _draw_row(self, row: int, y: int) -> None:
        put, by_band = self.canvas.put, dict[int, list[Track]]()
        put(0, y, f"Round {row}" if row else "Start", QUIET)
        for band in self.chart.bands:
            put(self._x(band), y, "·", FAINT)
        there = [track for track in self.chart.tracks if track.first_row <= row <= track.last_row]
        for track in there:
            by_band.setdefault(track.bands[row - track.first_row], []).append(track)
        end = LABELS
        for band, here in sorted(by_band.items()):
            marks = _marks(here, row)
            # A crowded band pushes the next along, so that no mark is lost.
            end = max(end, self._x(band) - len(" ".join(text for text, _ in marks)) // 2)
            put(end - 1, y, " ")
            for text, style in marks:
                end = put(end, y, f"{text} ", style)
        fallen = [track for track in there if track.last_row == row and track.end == "down"]
        hit = [track for track in there if row in track.hit_in and track not in fallen]
        x = max(end + 1, self._x(self.chart.bands[-1] + 0.5) + 2)
        x = self._name((DOWN_MARK, DOWN), fallen, x, y, self.width - (len("  * 10 in all") if hit else 0))
        self._name((HURT_MARK, HURT), hit, x, y, self.width)

    def _name(self, mark: tuple[str, str], tracks: Sequence[Track], x: int, y: int, limit: int) -> int:
        """The player's own come first, and those for whom there is no room are counted. Returns the next column."""
        if not tracks:
            return x
        x = self.canvas.put(x, y, *mark) + 1
        for at, track in enumerate(sorted(tracks, key=lambda track: not track.ours)):
            left = len(tracks) - at
            if x + text_width(track.name) + (len(", 10 more") if left > 1 else 0) > limit:
                return self.canvas.put(x, y, f"{left} more" if at else f"{left} in all", QUIET) + 2
            x = self.canvas.put(x, y, track.name + (", " if left > 1 else ""), _colour(track))
        return x + 2
