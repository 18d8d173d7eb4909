"""Draft lines of story. They hold no game figures, and enter the post only when the player asks."""

import re
from collections.abc import Iterable
from functools import cache
from random import Random
from typing import Any

import tomli

from engine.core.state import Beat
from journal.basics.english import sentence
from journal.basics.files import shipped
from journal.notes.cues import Cue, Line
from journal.notes.narrators import narrator_for
from journal.posts.formats.escaping import backslashed
from journal.records.history import History
from journal.records.lines import Prose

LOOK_BACK = 60
"""How many events before a beat are searched for something dramatic."""
TRIES = 8
"""How often a sentence is put together afresh, before it is left out as a repeat."""
SLOT = re.compile(r"\{\w+\}")


@cache
def _clauses(part: str) -> list[str]:
    found: Any = _every_list()
    for name in part.split("."):
        found = found[name]
    return list(found)


@cache
def _every_list() -> dict[str, Any]:
    return tomli.loads(shipped("drafts.toml"))


@cache
def _mark(line: str) -> str:
    """The longest fixed stretch of a line, by which its use can be recognised."""
    return max(SLOT.split(line), key=len)[1:]


def cue_at(history: History, beat: Beat) -> Cue | None:
    """The latest dramatic beat at or shortly before a point."""
    at = history.locate(beat)[0]
    found = list(narrator_for(history.encounter.rules).cues(history.moments[max(0, at - LOOK_BACK) : at + 1]))
    return found[-1] if found else None


def fitting(part: str, conditions: Iterable[str]) -> list[str]:
    """The clauses of a list that no condition, such as vacuum, rules out."""
    unfit = [word for condition in conditions for word in _clauses(f"unfit.{condition}")]
    return [line for line in _clauses(part) if not any(f" {word}" in f" {line.lower()}" for word in unfit)]


def draft(cue: Cue, story: str, rng: Random) -> str:
    """A paragraph for a cue, from the clauses least used in the story so far. No sentence is ever said twice."""
    paragraph, used = "", list[str]()
    for lines in _by_sentence(cue.lines):
        told = story + paragraph
        for attempt in range(1, TRIES + 1):
            chosen: list[str] = []
            for line in lines:
                costs = {
                    clause: _staleness(clause, told, used, chosen) + rng.random() * attempt
                    for clause in fitting(line.part, cue.unfit)
                }
                chosen.append(min(costs, key=costs.__getitem__))
            text = sentence("".join(map(_filled, lines, chosen, strict=False)))
            if text not in told:
                paragraph += f" {text}"
                used += chosen
                break
    return paragraph.strip()


def _by_sentence(lines: Iterable[Line]) -> list[list[Line]]:
    sentences: list[list[Line]] = []
    for line in lines:
        if not line.joint:
            sentences.append([])
        sentences[-1].append(line)
    return sentences


def _staleness(clause: str, told: str, in_this_paragraph: list[str], in_this_sentence: list[str]) -> int:
    """A clause is stale if the story has it already, or if it echoes a word from close by."""
    stems = _stems(clause)
    in_the_paragraph = any(stems & _stems(each) for each in in_this_paragraph)
    in_the_sentence = any(stems & _stems(each) for each in in_this_sentence)
    return 2 * told.count(_mark(clause)) + in_the_paragraph + 3 * in_the_sentence


@cache
def _stems(clause: str) -> frozenset[str]:
    """The first letters of each longer word, so that "swings" echoes "swing"."""
    return frozenset(re.findall(r"\b[a-z]{4}", clause.lower()))


def _filled(line: Line, clause: str) -> str:
    if line.joint:
        clause = line.joint + clause[0].lower() + clause[1:]
    return clause.format_map({name: backslashed(word) for name, word in line.words.items()})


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
