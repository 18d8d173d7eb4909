"""Where everything goes in the range strip and in the chart of a fight."""

from journal.basics.english import counted
from journal.notes.pictures import Chart, Picture, Strip, Track
from journal.posts.drawing.shapes import (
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

    def __init__(self, bands: range, left: float) -> None:
        self.bands, self.left = bands, left
        self.band = (WIDTH - MARGIN - left) / len(bands)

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
    scale = Scale(chart.bands, ROW_NAMES + MARGIN)
    # Each fighter keeps their own place within a band, so that lines which run together can be told apart.
    tracks = sorted(chart.tracks, key=lambda track: track.bands[0])
    shifts = [0.84 * ((at + 0.5) / len(tracks) - 0.5) for at in range(len(tracks))]
    names = _names(
        tracks, [scale.x(track.bands[0] + shift) for track, shift in zip(tracks, shifts, strict=True)]
    )
    top = max((shape.at[1] for shape in names if isinstance(shape, Words)), default=0) + LINE + 2
    row = min(44, max(7, 280 / chart.rows))
    bottom = top + row * (chart.rows - 1)
    shapes = [*scale.lines(top - 8, bottom + 10), *names]
    every = 1 if row >= LINE else 5
    for at in range(0, chart.rows, every):
        shapes.append(Words((ROW_NAMES, top + at * row), f"R{at}" if at else "Start", "end"))
    marks: list[Shape] = []
    for track, shift in zip(tracks, shifts, strict=True):
        points = [
            (scale.x(band + shift), top + at * row) for at, band in enumerate(track.bands, track.first_row)
        ]
        shapes.append(Stroke(tuple(points), _ink(track.ours), 1.8 if len(tracks) <= MOST_NAMED else 1))
        marks += _marks(track, points)
    across = f"{counted(len(chart.bands), 'range band')} across, rounds down"
    shapes += [*marks, Words((WIDTH / 2, bottom + 23), across, "middle")]
    entries: list[tuple[Look, Ink, str]] = [
        ("up", "ours", shortened(chart.sides[0])),
        ("up", "theirs", shortened(chart.sides[1])),
        ("hit", "text", "wounded"),
        ("down", "text", "down"),
    ]
    if any(track.end == "gone" for track in tracks):
        entries.append(("gone", "text", "fled or gave up"))
    key, height = legend(entries, bottom + 34)
    return Drawing(height, chart.alt, shapes + key)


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


def _marks(track: Track, points: list[XY]) -> list[Shape]:
    ink = _ink(track.ours)
    wounds = [row for row in track.hit_in if row != track.last_row or track.end != "down"]
    rings = [shape for row in wounds for shape in mark("hit", points[row - track.first_row], ink)]
    return [*rings, *mark(track.end, points[-1], ink)]
