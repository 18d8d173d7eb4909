"""What shared code may know of any rule system's state."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from engine.characters.injury import Condition
from engine.characters.sheet import Sheet
from engine.characters.upp import Scores
from engine.core.encounter import Encounter
from engine.core.events import Event, FightEnded, Recovered
from engine.core.prompts import DM
from engine.core.rulings import StandingDMs

Beat = tuple[int, int]
"""A point in a fight: the id of a step, and the index of one of its events."""


class Combatant(Protocol):
    @property
    def id(self) -> int:
        """Their place among the state's fighters and sheets."""

    @property
    def side(self) -> int: ...

    @property
    def scores(self) -> Scores: ...

    @property
    def fresh(self) -> Scores:
        """The scores that they would have with no wound from this fight."""

    @property
    def condition(self) -> Condition: ...

    @property
    def down(self) -> bool: ...

    @property
    def dms(self) -> StandingDMs: ...


class FightState(Protocol):
    """A state is never changed: each event makes a new one."""

    @property
    def encounter(self) -> Encounter: ...

    @property
    def sheets(self) -> tuple[Sheet, ...]: ...

    @property
    def fighters(self) -> Sequence[Combatant]: ...

    @property
    def stage(self) -> str:
        """Which of the procedure's stages asks next."""

    @property
    def round(self) -> int: ...

    @property
    def next_dms(self) -> tuple[DM, ...]:
        """The referee's DMs for the next throw that takes any."""

    @property
    def ended(self) -> FightEnded | None: ...


class Moment[S: FightState = FightState](NamedTuple):
    """One event of a fight, with the states on either side of it."""

    beat: Beat
    event: Event
    before: S
    after: S


def sheets_as_they_came[S: FightState](moments: Sequence[Moment[S]]) -> list[Sheet]:
    """Each fighter's sheet before any ruling changed it."""
    sheets: list[Sheet] = []
    for moment in moments:
        sheets += moment.after.sheets[len(sheets) :]
    return sheets


def recoveries_in[S: FightState](moments: Sequence[Moment[S]]) -> dict[int, Recovered]:
    return {moment.event.who: moment.event for moment in moments if isinstance(moment.event, Recovered)}
