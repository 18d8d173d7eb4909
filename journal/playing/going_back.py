"""The starts of a fight's rounds, and a second try from any point."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from engine.basics.mistake import Mistake
from engine.core.state import FightState
from engine.play import turns
from journal.playing.fight import Fight
from journal.playing.open_record import new_record
from journal.records.history import History
from journal.records.lines import AnyLine, ControlsChanged, Undo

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
    first = fight.history
    again = Fight(*new_record(first.file.parent, first.encounter, second_try_of=first.header.id))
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
