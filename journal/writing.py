"""The player's changes to the post, as lines for the record."""

from typing import Literal

from msgspec.structs import replace

from journal.history import History
from journal.lines import Beat, Cover, Mark, Prose
from journal.text import clean

Edit = Prose | Cover | Mark
Place = Prose | Literal["first", "last"]


def tidied(text: str) -> str:
    return clean(text).strip()


def new_prose(
    history: History,
    beat: Beat,
    text: str,
    kind: Literal["story", "note"] = "story",
    after: Place = "last",
) -> Prose:
    return put(history, Prose(len(history.prose), beat, tidied(text), kind=kind), beat, after)


def put(history: History, piece: Prose, beat: Beat, after: Place) -> Prose:
    """A piece of prose at a beat: first there, last there, or straight after another piece."""
    at = history.locate(beat)[0]
    ranks = [each.rank for where, _, each in history.written() if where == at and each.id != piece.id]
    if isinstance(after, Prose):
        rank = (after.rank + min((rank for rank in ranks if rank > after.rank), default=after.rank + 2)) / 2
    else:
        rank = min(ranks, default=1) - 1 if after == "first" else max(ranks, default=-1) + 1
    return replace(piece, beat=history.moments[at].beat, rank=rank)


def inverse(history: History, edit: Edit) -> Edit:
    """The line that will take an edit back."""
    if isinstance(edit, Prose):
        return history.prose.get(edit.id, replace(edit, text=""))
    return history.cover if isinstance(edit, Cover) else history.marks.get(edit.key, Mark(edit.key))
