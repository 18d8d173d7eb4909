"""What a fight and an episode share while they are open. Nothing changes here until it is on disk."""

import datetime
from collections.abc import Sequence
from pathlib import Path
from random import Random, SystemRandom
from typing import Any

from engine.core.encounter import Encounter
from engine.core.events import Event
from engine.core.state import FightState
from journal.basics.files import slug
from journal.playing.pending_steps import dice_for_step
from journal.records.history import History
from journal.records.lines import FORMAT, AnyLine, Header, Step
from journal.records.record import Record


def new_record(
    folder: Path, encounter: Encounter, seed: int | None = None, **facts: Any
) -> tuple[Record, History]:
    """The `facts` are further fields of the header."""
    seed = SystemRandom().getrandbits(48) if seed is None else seed
    id = f"{SystemRandom().getrandbits(32):08x}"
    header = Header(FORMAT, datetime.date.today().isoformat(), seed, encounter, id, **facts)
    record = Record.create(folder / f"{slug(encounter.title)}.jsonl", header)
    return record, History(header, record.path)


class OpenRecord:
    def __init__(self, record: Record, history: History) -> None:
        self.record, self.history = record, history

    def close(self) -> None:
        self.record.release()

    def save(self, lines: Sequence[AnyLine]) -> None:
        if lines:
            self.record.append(lines)
        for line in lines:
            self.history.take(line)

    def rng(self) -> Random:
        return dice_for_step(self.history)

    def aside(self, *events: Event) -> None:
        """Take a step that answers no prompt, such as the oracle's answer."""
        history = self.history
        self.save([Step(len(history.steps), history.path[-1].id, events, asked=True)])

    @property
    def state(self) -> FightState:
        return self.history.state
