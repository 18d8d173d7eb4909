"""Everything that can happen in an abbreviated fight."""

from engine.dice import Dice
from engine.encounter import FightKind, Situation
from engine.events import Event, Injury
from engine.prompts import DM, Roll, Taken
from engine.upp import Scores


class PreparationJudged(Event, frozen=True):
    """The player's DM to the throw for how it started."""

    dm: int


class SituationSettled(Event, frozen=True):
    situation: Situation
    dm: int
    roll: Roll | None = None
    dms: tuple[DM, ...] = ()


class IntensityThrown(Event, frozen=True):
    roll: Roll
    intensity: int
    mood: str


class KindSettled(Event, frozen=True):
    kind: FightKind
    roll: Roll | None = None


class TestsAgreed(Event, frozen=True):
    among: tuple[int, ...]
    shares: tuple[int, ...]


class TestDrawn(Event, frozen=True):
    side: int
    roll: Roll
    tests: tuple[str, ...]


class TestTaken(Event, frozen=True):
    taken: Taken


class TestThrown(Event, frozen=True):
    taken: Taken
    dms: tuple[DM, ...]
    roll: Roll
    total: int
    effect: int
    danger: int
    """What is left of that side's danger."""
    decisive: bool = False
    weapon: str = ""
    """If weapons count, the one that this test brings to bear."""
    damage: Dice | None = None


class WeaponThrown(Event, frozen=True):
    who: int
    weapon: str
    dice: Dice
    roll: Roll | None
    points: int


class DangerSettled(Event, frozen=True):
    side: int
    before: int
    after: int


class DamageThrown(Event, frozen=True):
    side: int
    roll: Roll | None
    from_weapons: int
    total: int


class DamageShared(Event, frozen=True):
    side: int
    among: tuple[int, ...]
    shares: tuple[int, ...]


class Damaged(Event, frozen=True):
    who: int
    share: int
    stopped: int
    bid: int
    before: Scores
    after: Scores
    injury: Injury | None = None


class DecisiveTestsChosen(Event, frozen=True):
    count: int
