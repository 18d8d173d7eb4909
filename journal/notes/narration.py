"""What the tellers of each part of a fight share."""

from collections.abc import Container, Iterator

from msgspec import Struct, field
from msgspec.structs import replace

from engine.core.state import Beat, FightState, Moment
from journal.basics.english import sentence
from journal.notes.blocks import Block, Detail, Kind
from journal.notes.cast import Cast

Blocks = Iterator[Block]

SMALL_FIGHT = 3
"""With more fighters than this, the opposition is told more briefly."""
GROUP_FIGHT = 5
"""From this many, the standard notes tell a round as a paragraph and a table."""


class Narration(Struct):
    """What has been said already, so that the notes neither repeat themselves nor sound alike."""

    detail: Detail
    said: dict[object, object] = field(default_factory=dict)
    marked: Container[str] = ()
    """The keys of the notes that the player has hidden or shown. Each stays a note of its own."""
    story_follows: bool = False
    """The player has written something straight after the events now being told."""
    turning_point: Beat | None = None

    @property
    def in_full(self) -> bool:
        return self.detail in ("full", "teaching")

    def copy(self) -> Narration:
        return replace(self, said=dict(self.said))

    def times(self, what: object) -> int:
        """How often this has come up before."""
        before = self.said.get(what, 0)
        assert isinstance(before, int)
        self.said[what] = before + 1
        return before

    def first(self, what: object) -> bool:
        return not self.times(what)

    def vary(self, what: str, *ways: str) -> str:
        return ways[self.times(what) % len(ways)]


def cast_of[S: FightState](moment: Moment[S]) -> Cast:
    return Cast(moment.after)


def block[S: FightState](kind: Kind, text: str, first: Moment[S], last: Moment[S] | None = None) -> Block:
    return Block(
        kind, text, key=f"{kind} {first.beat[0]}.{first.beat[1]}", beat=(last or first).beat, since=first.beat
    )


def note[S: FightState](sentences: list[str], first: Moment[S], last: Moment[S] | None = None) -> Blocks:
    if text := " ".join(sentence(each) for each in sentences if each):
        yield block("note", text, first, last)
