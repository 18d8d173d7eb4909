"""The player's changes to the post, as lines for the record."""

from itertools import pairwise
from typing import Literal

from msgspec.structs import replace

from engine.core.prompts import Roll
from engine.core.state import Beat
from journal.basics.text import tidied
from journal.notes.narrators import narrator_for
from journal.records.history import BEFORE_THE_ROSTER, History
from journal.records.lines import Mark, Prose, TitlePage

Edit = Prose | TitlePage | Mark
Position = Prose | Literal["first", "last"]


def new_prose(
    history: History,
    beat: Beat,
    text: str,
    kind: Literal["story", "note"] = "story",
    after: Position = "last",
) -> Prose:
    return put(history, Prose(len(history.prose), beat, tidied(text), kind=kind), beat, after)


def put(history: History, piece: Prose, beat: Beat, after: Position) -> Prose:
    """A piece of prose at a beat: first there, last there, or straight after another piece."""
    at = history.locate(beat)[0]
    ranks = [each.rank for where, _, each in history.written() if where == at and each.id != piece.id]
    if isinstance(after, Prose):
        rank = (after.rank + min((rank for rank in ranks if rank > after.rank), default=after.rank + 2)) / 2
    elif after == "first" and ranks:
        rank = min(ranks) - 1
    else:
        # An undo can bring later story back to this beat, so ranks rise through the whole record.
        rank = max((each.rank for each in history.prose.values()), default=-1) + 1
    return replace(piece, beat=history.moments[at].beat if at >= 0 else BEFORE_THE_ROSTER, rank=rank)


def inverse(history: History, edit: Edit) -> Edit:
    """The line that will take an edit back."""
    if isinstance(edit, Prose):
        return history.prose.get(edit.id, replace(edit, text=""))
    return history.title_page if isinstance(edit, TitlePage) else history.mark(edit.key)


def story_beat(history: History) -> Beat:
    """Where story written at this point belongs: with what has just happened, not under a new heading."""
    step, narrator = history.path[-1], narrator_for(history.encounter.rules)
    moments = history.moments_of(step)
    begun = any(each.asked or isinstance(each.reply, Roll) for each in history.path)
    if not begun and narrator.opens_with_story and not history.state.ended:
        return BEFORE_THE_ROSTER
    if step.parent is not None and not history.state.ended:
        for earlier, moment in pairwise(moments):
            if narrator.heading_for(moment.event):
                return earlier.beat
    return moments[-1].beat
