"""What the pictures of a fight show. The posts draw them as text, SVG or PNG, and the screen in its own way."""

from typing import Literal

from msgspec import Struct


class Figure(Struct, frozen=True):
    """One fighter, or several who are alike and stand together."""

    name: str
    ours: bool
    band: int
    down: bool = False
    in_cover: bool = False
    in_contact: bool = False


class Strip(Struct, frozen=True):
    """The field at one instant."""

    alt: str
    caption: str
    figures: tuple[Figure, ...]
    walls: tuple[int, ...] = ()
    """The first and last band, if there are walls."""
    exits: tuple[int, ...] = ()


class Track(Struct, frozen=True):
    """One fighter's way through a fight. Row 0 is the start, and each other row is the end of that round."""

    name: str
    ours: bool
    first_row: int
    bands: tuple[int, ...]
    hit_in: tuple[int, ...] = ()
    end: Literal["up", "down", "gone"] = "up"

    @property
    def last_row(self) -> int:
        return self.first_row + len(self.bands) - 1


class Chart(Struct, frozen=True):
    """A whole fight, with bands across and rounds down."""

    alt: str
    sides: tuple[str, str]
    """The player's first."""
    tracks: tuple[Track, ...]

    @property
    def rows(self) -> int:
        return 1 + max(track.last_row for track in self.tracks)

    @property
    def bands(self) -> range:
        every = [band for track in self.tracks for band in track.bands]
        return range(min(every), max(every) + 1)


Picture = Strip | Chart
