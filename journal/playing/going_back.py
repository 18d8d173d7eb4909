"""The starts of a fight's rounds, and a second try from any point."""

import re
from collections.abc import Iterator
from datetime import date
from random import SystemRandom
from typing import NamedTuple

from msgspec.structs import replace

from engine.basics.mistake import Mistake
from engine.core.state import FightState
from engine.play import turns
from journal.basics.files import slug
from journal.playing.fight import Fight
from journal.records.history import History
from journal.records.lines import FORMAT, AnyLine, ControlsChanged, Header, Undo
from journal.records.record import Record

STEP_IN_A_KEY = re.compile(r"(\d+)\.\d+$")


class Point(NamedTuple):
    """Somewhere that play has stood."""

    after: int
    """The id of the step that led there."""
    state: FightState


def here(history: History) -> Point:
    return Point(history.path[-1].id, history.state)


def round_starts(history: History) -> list[Point]:
    """The first place in each round at which the player had something to do, or would have had."""
    starts: dict[int, Point] = {}
    for step in history.path:
        state = history.state_before(step)
        if step.parent is None or state.round in starts or not (prompt := turns.prompt(state)):
            continue
        if step.asked or history.controls.stops_at(state, prompt):
            starts[state.round] = Point(step.parent, state)
    return list(starts.values())


def go_back(fight: Fight, point: Point) -> None:
    """It is one undo, so one redo returns."""
    fight.save([Undo(point.after)])


def try_again(fight: Fight, point: Point) -> Fight:
    """A new fight that is the same up to a point, story and all, and has fresh dice from there."""
    seed, id = SystemRandom().getrandbits(48), f"{SystemRandom().getrandbits(32):08x}"
    header = Header(FORMAT, date.today().isoformat(), seed, fight.history.encounter, id)
    record = Record.create(fight.record.path.with_stem(slug(header.encounter.title)), header)
    again = Fight(record, History(header, record.path))
    try:
        again.save(list(_lines_up_to(fight.history, point)))
    except Mistake:
        again.close()
        again.record.path.unlink()
        raise
    return again


def _lines_up_to(history: History, point: Point) -> Iterator[AnyLine]:
    # Undone steps come too, since story may be tied to a step that a correction has replaced.
    yield from (step for step in history.steps.values() if step.id <= point.after)
    last, _ = history.locate((point.after, len(history.steps[point.after].events)))
    yield from (piece for at, undone, piece in history.written() if at <= last and not undone)
    for mark in history.marks.values():
        step = STEP_IN_A_KEY.search(mark.key)
        if step and int(step[1]) <= point.after:
            yield mark
    yield replace(history.title_page, closing="")
    yield ControlsChanged(history.controls)
