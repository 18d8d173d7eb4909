"""One post from a fight, or from several, with the cast once and one foot."""

from collections.abc import Sequence

from msgspec.structs import replace

from journal.notes.blocks import Block, Detail
from journal.posts import frame
from journal.posts.chronicle import Chronicle
from journal.posts.frame import Someone
from journal.posts.post import Post, View
from journal.records.history import History
from journal.records.lines import Mark


def post_of(histories: Sequence[History], view: View = "full", detail: Detail = "standard") -> Post:
    blocks = Chronicle(histories[0], detail).blocks() if len(histories) == 1 else _joined(histories, detail)
    shown = [block for block in blocks if not block.hidden and _in_view(block, view)]
    tags = dict.fromkeys(tag for history in histories for tag in history.title_page.tags)
    title = " · ".join(dict.fromkeys(history.title for history in histories))
    return Post(title, histories[0].header.date, tuple(tags), _without_bare_headings(shown))


def _joined(histories: Sequence[History], detail: Detail) -> list[Block]:
    cast, known = frame.crew_of(histories[0])
    blocks = [cast]
    for history in histories:
        blocks += _as_a_part(history, detail, known)
    with_feet = [each for each in histories if not each.marks.get("foot", Mark("foot")).hidden]
    return [*blocks, frame.foot(with_feet)] if with_feet else blocks


def _as_a_part(fight: History, detail: Detail, known: set[Someone]) -> list[Block]:
    """A fight under its own title. Its people are added to the `known`."""
    *own, _foot = Chronicle(fight, detail).blocks(known)
    known |= set(map(frame.someone, fight.state.sheets))
    return [Block("heading", fight.title), *(replace(block, level=3, fight=fight.header.id) for block in own)]


def _in_view(block: Block, view: View) -> bool:
    return view == "full" or block.kind == "heading" or (block.kind == "story") == (view == "story")


def _without_bare_headings(blocks: list[Block]) -> tuple[Block, ...]:
    kept: list[Block] = []
    for block in reversed(blocks):
        below = kept[-1] if kept else None
        bare = not below or below.key == "foot" or (below.kind == "heading" and below.level <= block.level)
        if not (block.kind == "heading" and bare):
            kept.append(block)
    return tuple(reversed(kept))
