"""A fight's history as the blocks of a post."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator
from itertools import pairwise, takewhile, zip_longest
from typing import NamedTuple

from msgspec.structs import replace

from engine.basics.mistake import Mistake
from engine.core.state import Beat
from journal.notes.blocks import Block, Detail
from journal.notes.narration import Narration
from journal.notes.narrators import narrator_for
from journal.notes.passages import tell
from journal.posts import frame
from journal.posts.frame import Someone
from journal.records.history import BEFORE_THE_ROSTER, History
from journal.records.lines import Prose

Written = tuple[int, bool, Prose]


class Section(NamedTuple):
    """What stands under one heading."""

    start: int
    end: int
    source: object
    """Its last beat, its story, the marks and any turning point. While those stay the same, so do its blocks."""
    blocks: list[Block]
    narration: Narration
    """What had been said by its end."""
    lull: bool


class Chronicle:
    """Keeps the notes of finished rounds, so that a step costs the same in round 40 as in round 1."""

    def __init__(self, history: History, detail: Detail = "standard") -> None:
        self.history, self.detail = history, detail
        self.narrator = narrator_for(history.encounter.rules)
        self._sections: list[Section] = []
        self._lulls: dict[tuple[Beat, Beat], list[Block]] = {}

    def body(self) -> list[Block]:
        """Everything from the first event to the last, with the prose in its places."""
        self._catch_up()
        blocks: list[Block] = []
        lull: list[Section] = []
        for section, following in zip_longest(self._sections, self._sections[1:]):
            if not section.lull:
                blocks += section.blocks
                continue
            lull.append(section)
            prose = [block for block in section.blocks if block.prose]
            if prose or not (following and following.lull):
                blocks += [*self._as_one(lull), *prose] if len(lull) > 1 else section.blocks
                lull = []
        return blocks

    def _catch_up(self) -> None:
        """Keep the sections whose events, story and marks are unchanged, and tell the rest again."""
        history = self.history
        moments, written = history.moments, history.written()
        turning = self.narrator.turning_point(moments) if history.state.ended else None
        turned_at = turning[0] if turning else None
        marked = tuple(history.marks)

        def source(start: int, end: int) -> object:
            # A beat fixes all the history before it, since step ids are never reused.
            own = written[bisect_left(written, start, key=_place) : bisect_right(written, end, key=_place)]
            turns_here = turned_at and moments[start].beat <= turned_at <= moments[end - 1].beat
            return moments[min(end, len(moments) - 1)].beat, own, marked, turned_at if turns_here else None

        # The last section may have grown, so it is always told again.
        self._sections = list(
            takewhile(
                lambda each: each.end < len(moments) and each.source == source(each.start, each.end),
                self._sections[:-1],
            )
        )
        start = self._sections[-1].end if self._sections else 0
        headed = (at for at in range(start + 1, len(moments)) if self.narrator.heading_for(moments[at].event))
        for first, end in pairwise([start, *headed, len(moments)] if moments else []):
            narration = self._sections[-1].narration.copy() if self._sections else Narration(self.detail)
            narration.marked, narration.turning_point = history.marks, turned_at
            own = [each for each in written if first <= each[0] < end]
            blocks = self._told(first, end, own, narration)
            untouched = all(at == end - 1 for at, _, _ in own) and not any(
                block.key in marked for block in blocks
            )
            lull = untouched and not narration.in_full and self.narrator.is_a_lull(moments[first:end])
            self._sections.append(Section(first, end, source(first, end), blocks, narration, lull))

    def _told(self, start: int, end: int, written: list[Written], narration: Narration) -> list[Block]:
        moments = self.history.moments
        blocks: list[Block] = []
        at = start
        for after, stranded, piece in written:
            blocks += tell(self.narrator, moments[at : after + 1], narration, story_follows=True)
            blocks.append(_prose_block(piece, moments[after].beat, stranded))
            at = after + 1
        blocks += tell(self.narrator, moments[at:end], narration)
        heading = self.narrator.heading_for(moments[start].event)
        if (
            heading
            and (blocks or self.history.is_episode)
            and self.narrator.earns_its_heading(moments[end - 1].after)
        ):
            # Two scenes may have the same heading.
            key = f"scene {moments[start].beat[0]}" if self.history.is_episode else heading
            blocks.insert(0, Block("heading", heading, key=key, beat=moments[start].beat))
        return blocks

    def _as_one(self, lull: list[Section]) -> list[Block]:
        moments = self.history.moments
        first, last = moments[lull[0].start].beat, moments[lull[-1].end - 1].beat
        if (first, last) not in self._lulls:
            heading, text = self.narrator.tell_lull(moments[lull[0].start : lull[-1].end])
            key = f"lull {first[0]}.{first[1]}"
            self._lulls[first, last] = [
                Block("heading", heading, key=f"heading of {key}", beat=first),
                Block("note", text, key=key, beat=last, since=first),
            ]
        return self._lulls[first, last]

    def so_far(self, known: Collection[Someone] = ()) -> list[Block]:
        """The fight itself, from any story before its roster to its aftermath. The roster leaves out the `known`."""
        history = self.history
        if not history.moments:
            raise Mistake(f"{history.file}: nothing has happened in it yet. Open it once, and it will begin.")
        scene = [_prose_block(piece, BEFORE_THE_ROSTER) for at, _, piece in history.written() if at < 0]
        in_full = Narration(self.detail).in_full
        return [
            *scene,
            *frame.opening(history, known, in_full),
            *self.body(),
            *frame.aftermath(history, in_full),
        ]

    def blocks(self) -> list[Block]:
        """The whole post, hidden blocks and all."""
        return [*self.above_the_foot(), *self.marked([frame.foot([self.history])])]

    def above_the_foot(self, known: Collection[Someone] = ()) -> list[Block]:
        title_page = self.history.title_page
        blocks = self.so_far(known)
        if title_page.introduction:
            blocks.insert(0, Block("story", title_page.introduction, key="introduction"))
        if title_page.closing:
            blocks += [
                Block("heading", "What I learned", key="What I learned"),
                Block("story", title_page.closing, key="closing"),
            ]
        return list(self.marked(blocks))

    def marked(self, blocks: list[Block]) -> Iterator[Block]:
        marks = self.history.marks
        for block in blocks:
            mark = marks.get(block.key)
            yield replace(block, hidden=mark.hidden, text=mark.text or block.text) if mark else block


def _place(written: Written) -> int:
    return written[0]


def _prose_block(piece: Prose, beat: Beat, stranded: bool = False) -> Block:
    return Block(piece.kind, piece.text, key=f"prose {piece.id}", beat=beat, prose=piece, stranded=stranded)
