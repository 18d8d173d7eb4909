"""Draft lines of story. They hold no game figures, and enter the post only when the player asks."""

import re
import tomllib
from functools import cache
from random import Random
from typing import Any

from engine.core.state import Beat
from journal.basics.english import sentence
from journal.basics.files import shipped
from journal.notes.cues import Cue
from journal.notes.narrators import narrator_for
from journal.posts.formats.escaping import backslashed
from journal.records.history import History
from journal.records.lines import Prose

LOOK_BACK = 60
"""How many events before a beat are searched for something dramatic."""


@cache
def _sentences(part: str) -> list[str]:
    found: Any = _every_list()
    for name in part.split("."):
        found = found[name]
    return list(found)


@cache
def _every_list() -> dict[str, Any]:
    return tomllib.loads(shipped("drafts.toml"))


@cache
def _mark(line: str) -> str:
    """The longest fixed stretch of a line, by which its use can be recognised."""
    return max(re.split(r"\{\w+\}", line), key=len)[1:]


def cue_at(history: History, beat: Beat) -> Cue | None:
    """The latest dramatic beat at or shortly before a point."""
    at = history.locate(beat)[0]
    found = list(narrator_for(history.encounter.rules).cues(history.moments[max(0, at - LOOK_BACK) : at + 1]))
    return found[-1] if found else None


def draft(cue: Cue, story: str, rng: Random) -> str:
    """A paragraph for a cue, from the sentences least used in the story so far. None is ever said twice."""
    unfit = [word for condition in cue.unfit for word in _sentences(f"unfit.{condition}")]
    paragraph = ""
    for part, words in cue.lines:
        told, safe = story + paragraph, {name: backslashed(word) for name, word in words.items()}
        fitting = {
            line: sentence(line.format_map(safe))
            for line in _sentences(part)
            if not any(word in line for word in unfit)
        }
        if fresh := [line for line, filled in fitting.items() if filled not in told]:
            paragraph += " " + fitting[min(fresh, key=lambda line: (told.count(_mark(line)), rng.random()))]
    return paragraph.strip()


def story_so_far(history: History) -> str:
    return " ".join(piece.text for piece in history.prose.values())


def draft_all(history: History) -> list[Prose]:
    """A paragraph for every exchange that the player has written nothing about."""
    story, rng = story_so_far(history), Random(history.header.seed)
    found = list(narrator_for(history.encounter.rules).exchanges(history.moments))
    ends = [history.locate(cue.beat)[0] for cue in found]
    written = [at for at, _, piece in history.written() if piece.kind == "story"]
    pieces: list[Prose] = []
    for cue, start, end in zip(found, [-1, *ends], [*ends[:-1], len(history.moments)], strict=False):
        if not any(start < at <= end for at in written) and (text := draft(cue, story, rng)):
            pieces.append(Prose(len(history.prose) + len(pieces), cue.beat, text))
            story += text
    return pieces
