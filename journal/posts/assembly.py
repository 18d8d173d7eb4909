"""One post from a fight, an episode, or several, with the cast once and one foot."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from journal.notes.blocks import Block, Detail
from journal.posts import frame
from journal.posts.chronicle import Chronicle
from journal.posts.frame import Someone
from journal.posts.post import Post, View
from journal.records.history import History
from journal.records.reading import read_history
from journal.records.record import Record
from journal.records.summary import joined_fight


def post_of(histories: Sequence[History], view: View = "full", detail: Detail = "standard") -> Post:
    first, assembly = histories[0], Assembly()
    if len(histories) > 1:
        cast, assembly.known = frame.crew_of(first) if first.moments else (Block("roster"), set())
        blocks = [cast] if cast.rows else []
        blocks += [block for history in histories for block in assembly.under_its_title(history, detail)]
    else:
        blocks = assembly.blocks_of(first, detail)
    if not any(each.mark("foot").hidden for each in histories):
        blocks.append(frame.foot(assembly.parts))
    shown = [block for block in blocks if not block.hidden and _in_view(block, view)]
    tags = dict.fromkeys(tag for history in assembly.parts for tag in history.title_page.tags)
    title = " · ".join(dict.fromkeys(history.title for history in histories))
    return Post(
        title,
        first.header.date,
        tuple(tags),
        _without_bare_headings(shown, assembly.scenes),
        tuple(assembly.parts),
    )


class Assembly:
    def __init__(self) -> None:
        self.known: set[Someone] = set()
        """Those whom a roster has listed."""
        self.parts: list[History] = []
        self.scenes: set[str] = set()
        """The headings that the player wrote, which stand even with nothing under them."""

    def blocks_of(self, history: History, detail: Detail) -> list[Block]:
        """All but the foot, with each fight of an episode in its place."""
        own = Chronicle(history, detail).above_the_foot(self.known)
        self.known |= set(map(frame.someone, history.state.sheets))
        self.parts.append(history)
        blocks = []
        for block, following in pairwise([*(each for each in own if not each.hidden), Block("heading")]):
            if block.kind != "fight":
                blocks.append(block)
                continue
            fight = read_history(Record(joined_fight(history.file, block.fight, block.file).path))
            brief = history.mark(block.key).brief
            blocks += self.under_its_title(fight, "brief" if brief else detail)
            # Without a break, what comes next would read as part of the aftermath.
            if following.kind not in ("heading", "fight"):
                blocks.append(Block("story", "* * *", key="break"))
        if history.is_episode:
            self.scenes |= {block.text for block in own if block.kind == "heading"}
        return blocks

    def under_its_title(self, history: History, detail: Detail) -> list[Block]:
        own = self.blocks_of(history, detail)
        lower = (
            replace(block, level=block.level + 1, fight=block.fight or history.header.id) for block in own
        )
        return [Block("heading", history.title), *lower]


def _in_view(block: Block, view: View) -> bool:
    return view == "full" or block.kind == "heading" or (block.kind == "story") == (view == "story")


def _without_bare_headings(blocks: list[Block], scenes: set[str]) -> tuple[Block, ...]:
    kept: list[Block] = []
    for block in reversed(blocks):
        below = kept[-1] if kept else None
        bare = (
            not below
            or below.key in ("foot", "break")
            or (below.kind == "heading" and below.level <= block.level)
        )
        if not (block.kind == "heading" and bare) or block.text in scenes:
            kept.append(block)
    return tuple(reversed(kept))
