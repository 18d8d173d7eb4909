"""What every event shares, and the events that both systems of combat have."""

import re
from typing import Literal

from msgspec import Struct

from engine.upp import Scores

Injury = Literal["unconscious", "seriously wounded", "dead"]
Condition = Literal["fighting", "escaped", "surrendered", "withdrawn"] | Injury
Ending = Literal[
    "defeat", "escape", "surrender", "rout", "avoided", "disengaged", "called off", "survived", "decided"
]


def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Event(Struct, frozen=True, tag=_snake_case, omit_defaults=True, gc=False):
    """A fact in the past tense.

    Events are stored, so a class or field is never renamed or removed, and a new field has a default.
    """


class StageReached(Event, frozen=True):
    stage: str


class FightBegan(Event, frozen=True):
    changed_settings: tuple[str, ...] = ()


class FightEnded(Event, frozen=True):
    how: Ending
    winner: int | None = None
    leaver: int | None = None
    """The side that got away before any fighting."""


class Recovered(Event, frozen=True):
    who: int
    before: Scores
    after: Scores
    minutes: int
    """How long they are out; 0 for one who never was."""
