"""Where everything goes in the range strip and in the chart of a fight."""

from collections import Counter

from msgspec.structs import replace

from journal.notes.pictures import Chart, Picture, Strip, Track
from journal.posts.drawing.shapes import (
    LETTER,
    LINE,
    WIDTH,
    XY,
    Drawing,
    Ink,
    Lanes,
    Look,
    Shape,
    Stroke,
    Words,
    label,
    legend,
    mark,
    shortened,
)

MARGIN = 8
ROW_NAMES = 40
"""The room at a chart's left for the number of each round."""
MOST_NAMED = 12
MOST_BAND_LINES = 40


def drawing_of(picture: Picture) -> Drawing:
    return _strip(picture) if isinstance(picture, Strip) else _chart(picture)


def _ink(ours: bool) -> Ink:
    return "ours" if ours else "theirs"


class Scale:
    """Bands of equal width across the picture."""

    def __init__(self, bands: range, left: float, right: float = WIDTH - MARGIN) -> None:
        self.bands, self.left = bands, left
        self.band = (right - left) / len(bands)

    def x(self, band: float) -> float:
        return self.left + (band - self.bands[0] + 0.5) * self.band

    def lines(self, top: float, bottom: float) -> list[Shape]:
        every = 1 if len(self.bands) <= MOST_BAND_LINES else 10
        edges = [self.left + at * self.band for at in range(0, len(self.bands) + 1, every)]
        return [Stroke(((x, top), (x, bottom)), "faint") for x in edges]


def _strip(strip: Strip) -> Drawing:
    bands = [figure.band for figure in strip.figures]
    first, last = strip.walls or (min(bands) - 1, max(bands) + 1)
    scale, lanes = Scale(range(min(first, *bands), max(last, *bands) + 1), MARGIN), Lanes()
    middle = (min(bands) + max(bands)) / 2
    places = [
        lanes.place(scale.x(each.band), shortened(each.name), each.band < middle) for each in strip.figures
    ]
    floor = MARGIN + len(lanes.taken) * (LINE + 2) + 4
    shapes = [
        *scale.lines(floor - 3, floor + 7),
        Stroke(((MARGIN, floor + 7), (WIDTH - MARGIN, floor + 7)), "text"),
    ]
    for band, side in zip(strip.walls, (-0.5, 0.5), strict=False):
        x = scale.x(band + side)
        # A wall with a way out stops short of the floor.
        shapes.append(Stroke(((x, MARGIN), (x, floor - 11 if band in strip.exits else floor + 7)), "text", 3))
    for figure, (lane, leftward) in zip(strip.figures, places, strict=True):
        at, ink = (scale.x(figure.band), floor - 4 - (lane + 0.5) * (LINE + 2)), _ink(figure.ours)
        shapes += [
            *mark("down" if figure.down else "up", at, ink),
            label(shortened(figure.name), at, leftward),
        ]
        shapes += mark("cover", at, ink) if figure.in_cover else []
        shapes += mark("contact", at, ink) if figure.in_contact else []
    shapes.append(Words((WIDTH / 2, floor + 20), strip.caption, "middle"))
    meanings: dict[tuple[Look, Ink, str], bool] = {
        ("down", "text", "down"): any(each.down for each in strip.figures),
        ("cover", "text", "in cover"): any(each.in_cover for each in strip.figures),
        ("contact", "text", "in contact"): any(each.in_contact for each in strip.figures),
    }
    used = [entry for entry, shown in meanings.items() if shown]
    key, bottom = legend(used, floor + 30)
    return Drawing(bottom if used else floor + 32, strip.alt, shapes + key)


def _chart(chart: Chart) -> Drawing:
    scale, crowd = Scale(chart.bands, ROW_NAMES + MARGIN, WIDTH - 3 * MARGIN), len(chart.tracks) > MOST_NAMED
    # In a crowd, those who go the same way to the same end share a line.
    counts = Counter(replace(track, name="", hit_in=()) if crowd else track for track in chart.tracks)
    tracks = sorted(counts, key=lambda track: (track.bands[0], track.bands[-1]))
    across = [[_x(scale, tracks, track, band) for band in track.bands] for track in tracks]
    names = [] if crowd else _names(tracks, [each[0] for each in across])
    top = max((shape.at[1] for shape in names if isinstance(shape, Words)), default=0) + LINE
    row = min(56, max(7, 280 / chart.rows))
    bottom = top + row * (chart.rows - 1)
    shapes = [*scale.lines(top - 6, bottom + 8), *names]
    for at in range(0, chart.rows, 1 if row >= LINE else 5):
        shapes.append(Words((ROW_NAMES, top + at * row), f"R{at}" if at else "Start", "end"))
    marks: list[Shape] = []
    ends: list[XY] = []
    for track, xs in zip(tracks, across, strict=True):
        points = [(x, top + at * row) for at, x in enumerate(xs, track.first_row)]
        count = f"×{counts[track]}" if counts[track] > 1 else ""
        ends.append(_clear_of(ends, points[-1], 34 if crowd else 10))
        shapes.append(Stroke((*points, ends[-1]), _ink(track.ours), 1.6))
        marks += [
            *_marks(track, points, ends[-1]),
            *([Words((ends[-1][0] + 6, ends[-1][1]), count)] if count else []),
        ]
    bottom = max(bottom, *(y for _, y in ends))
    said = f"{len(chart.bands)} range bands across" if len(chart.bands) > 1 else "all in one range band"
    shapes += [*marks, Words((WIDTH / 2, bottom + 23), f"{said}, rounds down", "middle")]
    meanings: dict[tuple[Look, Ink, str], bool] = {
        ("up", "ours", shortened(chart.sides[0])): True,
        ("up", "theirs", shortened(chart.sides[1])): True,
        ("hit", "text", "wounded"): any(map(_wounds, tracks)),
        ("down", "text", "down"): any(track.end == "down" for track in tracks),
        ("gone", "text", "fled or gave up"): any(track.end == "gone" for track in tracks),
    }
    key, height = legend([entry for entry, shown in meanings.items() if shown], bottom + 34)
    return Drawing(height, chart.alt, shapes + key)


def _x(scale: Scale, tracks: list[Track], track: Track, band: int) -> float:
    """Everyone who ever enters a band has their own place in it, so that lines which run together can be told apart."""
    visitors = [each for each in tracks if band in each.bands]
    return scale.x(band + 0.9 * ((visitors.index(track) + 0.5) / len(visitors) - 0.5))


def _clear_of(ends: list[XY], wanted: XY, room: float) -> XY:
    """A line runs on a little if its last mark would cover another's."""
    x, y = wanted
    while any(abs(x - other_x) < room and abs(y - other_y) < LETTER for other_x, other_y in ends):
        y += LETTER
    return x, y


def _names(tracks: list[Track], starts: list[float]) -> list[Shape]:
    """A name above each line, with a mark that stands straight over it. A crowd has none."""
    if len(tracks) > MOST_NAMED:
        return []
    lanes = Lanes()
    places = [
        lanes.place(x, shortened(track.name), x < WIDTH / 2) for track, x in zip(tracks, starts, strict=True)
    ]
    shapes: list[Shape] = []
    for track, x, (lane, leftward) in zip(tracks, starts, places, strict=True):
        at = x, MARGIN + (len(lanes.taken) - lane - 0.5) * (LINE - 2)
        shapes += [*mark("up", at, _ink(track.ours)), label(shortened(track.name), at, leftward)]
    return shapes


def _wounds(track: Track) -> list[int]:
    """The rows in which someone was wounded and did not fall."""
    return [row for row in track.hit_in if row != track.last_row or track.end != "down"]


def _marks(track: Track, points: list[XY], end: XY) -> list[Shape]:
    ink, places = _ink(track.ours), [*points[:-1], end]
    rings = [shape for row in _wounds(track) for shape in mark("hit", places[row - track.first_row], ink)]
    return [*rings, *mark(track.end, end, ink)]
