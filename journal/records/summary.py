"""A summary of a past fight or an episode, read without working out its states."""

from codecs import BOM_UTF8
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from engine.basics.mistake import Mistake
from engine.core.encounter import Encounter
from engine.systems import SCENE
from journal.basics.files import files_in, handling
from journal.records.lines import Header, TitlePage
from journal.records.record import MOST_BYTES, Record


class FightSummary(NamedTuple):
    path: Path
    title: str
    date: str = ""
    readable: bool = False
    ended: bool = False
    words: str = ""
    """The names, tags and prose that a search looks through."""
    lesson: str = ""
    id: str = ""
    episode: bool = False
    sides: str = ""
    fights: tuple[str, ...] = ()
    """The ids of an episode's fights."""
    settled: bool = False
    """The player has said whether it was real."""


class _Event(Struct, gc=False):
    type: str
    question: Any = ""
    purpose: Any = ""
    subject: Any = ""
    place: Any = ""
    title: Any = ""
    id: Any = ""


class _Line(Struct, gc=False):
    """Only those fields of a record's lines that say where play stands, and what was written."""

    line: str
    id: int = 0
    parent: int | None = None
    events: tuple[_Event, ...] = ()
    to: int = 0
    text: str = ""


_decode = msgspec.json.Decoder(_Line).decode


def read_summary(path: Path) -> FightSummary:
    try:
        with handling(path, "read"), path.open("rb") as file:
            header = msgspec.json.decode(file.readline(MOST_BYTES).decode("utf-8-sig"), type=Header[Any])
            # The last piece is empty, or is a line that was cut short.
            rows = [row for row in file.read(MOST_BYTES).split(b"\n")[:-1] if row.strip()]
        lines = [_decode(row) for row in rows]
        title_pages = [row for row, line in zip(rows, lines, strict=True) if line.line == "cover"]
        title_page = msgspec.json.decode(title_pages[-1], type=TitlePage) if title_pages else TitlePage()
        ended = _has_ended(lines)
    except Mistake, msgspec.DecodeError, UnicodeDecodeError, LookupError:
        return FightSummary(path, path.name, words=path.name)
    encounter, title = header.encounter, title_page.title or header.encounter.title
    prose = {line.id: line.text for line in lines if line.line == "prose"}
    words = [
        title,
        header.date,
        path.stem,
        *title_page.tags,
        title_page.introduction,
        title_page.closing,
        *prose.values(),
    ]
    for side in encounter.sides:
        words += [side.name, *(sheet.name for sheet in side.fighters)]
    episode, sides = encounter.rules == SCENE, " against ".join(side.name for side in encounter.sides)
    events = [event for line in lines if episode for event in line.events]
    for event in events:
        words += map(str, (event.question, event.purpose, event.subject, event.place, event.title))
    return FightSummary(
        path,
        title,
        header.date,
        True,
        ended,
        " ".join(words),
        header.lesson,
        header.id,
        episode,
        sides,
        tuple(str(event.id) for event in events if event.id),
        any(line.line == "settled" for line in lines),
    )


def _has_ended(lines: list[_Line]) -> bool:
    """Follow the steps, undos and redos to where play stands."""
    ended: dict[int | None, bool] = {None: False}
    at: int | None = None
    redos: list[int | None] = []
    for line in lines:
        if line.line == "step":
            ended[line.id] = ended[line.parent] or any(event.type == "fight_ended" for event in line.events)
            at = line.id
            redos.clear()
        elif line.line == "undo":
            redos.append(at)
            at = line.to
        elif line.line == "redo":
            at = redos.pop()
    return ended[at]


def encounter_in(path: Path) -> Encounter:
    """The encounter of a past fight, from the first line of its record alone."""
    record = Record(path)
    with handling(path, "read"), path.open("rb") as file:
        text = file.readline(MOST_BYTES).removeprefix(BOM_UTF8)
    try:
        header = record.decoder_for(text)(text)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise record.damaged(1, str(error)) from None
    assert isinstance(header, Header)
    return header.encounter


def joined_fight(episode: Path, id: str, stem: str) -> FightSummary:
    """One of an episode's fights, under whatever name its file now has."""
    folder = episode.parent.parent / "fights"
    usual = folder / f"{Path(stem).name}.jsonl"
    for path in [usual, *files_in(folder, ".jsonl")]:
        if (summary := read_summary(path)).readable and summary.id == id:
            return summary
    raise Mistake(
        f"{usual}: this fight of the episode is missing or damaged. Put it back, or hide it there with h."
    )
