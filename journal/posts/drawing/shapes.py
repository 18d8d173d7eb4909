"""The few shapes that every picture is made of."""

from typing import Literal, NamedTuple

from journal.basics.text import fit, width

WIDTH = 360
"""A phone shows a picture at about this many points, so its words are never smaller than their stated size."""
LETTER = 12
LINE = 16
LONGEST_NAME = 22

Ink = Literal["ours", "theirs", "text", "faint"]
XY = tuple[float, float]
Look = Literal["up", "down", "gone", "hit", "cover", "contact"]

SIDE_COLOURS = {"ours": "#2f86d6", "theirs": "#dd5a2c"}
"""Both stand out on white and on black."""


class Stroke(NamedTuple):
    points: tuple[XY, ...]
    ink: Ink
    thickness: float = 1


class Spot(NamedTuple):
    """Round or square, so that colour is not all that tells the sides apart."""

    at: XY
    radius: float
    ink: Ink
    square: bool = False
    filled: bool = True


class Words(NamedTuple):
    at: XY
    """The middle of their height, at their start, middle or end."""
    text: str
    anchor: Literal["start", "middle", "end"] = "start"


Shape = Stroke | Spot | Words


class Drawing(NamedTuple):
    height: float
    alt: str
    shapes: list[Shape]


def shortened(name: str) -> str:
    return fit(name, LONGEST_NAME).rstrip()


def length(text: str) -> float:
    """Enough for the widest of the usual fonts."""
    return width(text) * LETTER * 0.6


def mark(look: Look, at: XY, ink: Ink) -> list[Shape]:
    x, y = at
    match look:
        case "down":
            return [Stroke(((x - 4, y - 4 * up), (x + 4, y + 4 * up)), ink, 2.4) for up in (1, -1)]
        case "gone":
            return [Stroke(((x - 4, y - 3), (x, y + 3), (x + 4, y - 3)), ink, 2.4)]
        case "hit":
            return [Spot(at, 6, "text", filled=False)]
        case "cover":
            return [Stroke(((x - 7, y - 2), (x - 7, y + 7), (x + 7, y + 7), (x + 7, y - 2)), "text", 1.6)]
        case "contact":
            return [Stroke(((x - 7, y - 7), (x + 7, y - 7)), "text", 1.6)]
    return [Spot(at, 4, ink, square=ink == "theirs")]


def legend(entries: list[tuple[Look, Ink, str]], top: float) -> tuple[list[Shape], float]:
    """What the marks mean, and the height at which that ends."""
    shapes: list[Shape] = []
    x, y = 12.0, top + LINE / 2
    for look, ink, meaning in entries:
        if x + 12 + length(meaning) > WIDTH:
            x, y = 12, y + LINE + 2
        shapes += [*mark(look, (x, y), ink), Words((x + 11, y), meaning)]
        x += 28 + length(meaning)
    return shapes, y + LINE


class Lanes:
    """Finds each label the first lane in which it covers no other."""

    def __init__(self) -> None:
        self.taken: list[list[tuple[float, float]]] = []

    def place(self, x: float, name: str, leftward: bool) -> tuple[int, bool]:
        """For a name beside a mark at x: its lane, and whether it runs to the left."""
        room = 12 + length(name)
        leftward = x + room > WIDTH or (leftward and x - room >= 0)
        left, right = (x - room, x + 8) if leftward else (x - 8, x + room)
        free = (at for at, spans in enumerate(self.taken) if all(right <= a or b <= left for a, b in spans))
        lane = next(free, len(self.taken))
        if lane == len(self.taken):
            self.taken.append([])
        self.taken[lane].append((left, right))
        return lane, leftward


def label(name: str, at: XY, leftward: bool) -> Words:
    return Words((at[0] + (-10 if leftward else 10), at[1]), name, "end" if leftward else "start")
