"""Everything that can happen in a Classic fight. Fighters and sides are given by number, from 0."""

from typing import Literal, get_args

from msgspec import Struct

from engine.classic.load import Load
from engine.dice import Dice
from engine.events import Event, Injury
from engine.events import FightBegan as FightBegan
from engine.events import FightEnded as FightEnded
from engine.events import Recovered as Recovered
from engine.events import StageReached as StageReached
from engine.gear import Range
from engine.orders import Order
from engine.prompts import DM, Roll
from engine.upp import Scores

Stage = Literal[
    "muster", "surprise", "range", "band", "escape", "quick draw",
    "move", "declare", "resolve", "effects", "alarm", "morale", "round end", "ended",
]  # fmt: skip
REACHED = {stage: StageReached(stage) for stage in get_args(Stage)}
Manner = Literal["shot", "burst", "blow", "punch", "maul", "thrown", "clubbed"]
Pair = tuple[int, int]


class Shot(Struct, frozen=True, array_like=True, gc=False):
    """One throw to hit. A burst is a first and a second throw, and perhaps some at the group."""

    who: int
    target: int
    part: Literal["first", "second", "group", "coup"] = "first"


class Weighed(Event, frozen=True):
    who: int
    load: Load
    before: Scores
    after: Scores


class SurpriseThrown(Event, frozen=True):
    side: int
    roll: Roll
    dms: tuple[DM, ...]
    total: int


class SurpriseSettled(Event, frozen=True):
    side: int | None
    thrown: bool


class RangeSettled(Event, frozen=True):
    range: Range
    roll: Roll | None = None
    dm: int = 0
    total: int = 0
    thrown_as: Range | None = None
    """What the table gave, if darkness then shortened it."""


class SidesPlaced(Event, frozen=True):
    gap: int
    bands: tuple[int, ...]
    contacts: tuple[Pair, ...] = ()


class StanceChosen(Event, frozen=True):
    side: int
    stance: Literal["fight", "avoid", "escape"]


class EscapeThrown(Event, frozen=True):
    side: int
    roll: Roll
    dms: tuple[DM, ...]
    target: int
    away: bool
    outnumbered: bool = False
    """This was the throw of a side with surprise to decline a fight against the odds."""


class RoundBegan(Event, frozen=True):
    round: int


class Woke(Event, frozen=True):
    who: int
    before: Scores
    after: Scores
    spared: Scores = (0, 0, 0)


class OrdersGiven(Event, frozen=True):
    """One side's orders, which the other cannot see yet."""

    side: int
    orders: tuple[Order, ...]


class MovesShown(Event, frozen=True):
    pass


class Ran(Event, frozen=True):
    who: int
    blows: int


class Reloaded(Event, frozen=True):
    who: int
    weapon: str
    rounds_to_go: int
    loaded: int
    spare: int


class Moved(Event, frozen=True):
    bands: tuple[int, ...]
    ranges: tuple[Range | None, ...]
    """Each fighter's range to the nearest enemy, so that the notes need no rule to tell it."""
    contacts: tuple[Pair, ...] = ()


class Left(Event, frozen=True):
    who: int
    how: Literal["escaped", "surrendered"]


class AttacksShown(Event, frozen=True):
    shots: tuple[Shot, ...]


class Drew(Event, frozen=True):
    who: int
    weapon: str


class AttackThrown(Event, frozen=True):
    shot: Shot
    weapon: str
    manner: Manner
    range: Range
    dms: tuple[DM, ...]
    target_number: int
    roll: Roll
    hit: bool
    wound: Dice
    loud: bool = False
    loaded: int | None = None
    blows: int | None = None
    """The combat blows left, if this was one."""


class AblatWorn(Event, frozen=True):
    who: int
    wear: int


class WoundThrown(Event, frozen=True):
    who: int
    dice: Dice
    roll: Roll | None
    points: int
    first_blood: bool


class CharacteristicThrown(Event, frozen=True):
    who: int
    roll: Roll
    characteristic: int


class Wounded(Event, frozen=True):
    who: int
    before: Scores
    after: Scores
    injury: Injury | None = None
    """What these scores will mean at the end of the round."""
    destroyed: bool = False
    """An animal has taken twice its hits."""
    overkill: int = 0
    """The points that it has taken beyond its last hit."""


class Fell(Event, frozen=True):
    who: int
    injury: Injury


class AlarmSettled(Event, frozen=True):
    raised: bool
    cause: Literal["shot", "victim", "comrade", "quick draw", "panic"]
    roll: Roll | None = None
    target: int = 0


class MoraleThrown(Event, frozen=True):
    side: int
    casualties: int
    roll: Roll
    dms: tuple[DM, ...]
    target: int
    holds: bool


class SideBroke(Event, frozen=True):
    side: int
    response: Literal["flee", "surrender", "fight on"]


class PursuitChosen(Event, frozen=True):
    side: int
    pursues: bool


class RoundEnded(Event, frozen=True):
    quiet_rounds: int = 0


class QuickDrawChosen(Event, frozen=True):
    pass


class DrawThrown(Event, frozen=True):
    who: int
    roll: Roll
    total: int


class QuickDrawSettled(Event, frozen=True):
    quickest: tuple[int, ...]


class AnimalsTested(Event, frozen=True):
    whos: tuple[int, ...]
    test: str
    """Either "attack" or "flee"."""
    does: bool
    roll: Roll | None = None
    target: int = 0


class Fetched(Event, frozen=True):
    who: int
    weapon: str


class ModeSwitched(Event, frozen=True):
    who: int
    weapon: str
    automatic: bool


class CoupDeGrace(Event, frozen=True):
    shot: Shot
    weapon: str
    loaded: int | None = None
    loud: bool = False


class OrdersWithdrawn(Event, frozen=True):
    side: int


class ShotsCancelled(Event, frozen=True):
    at: tuple[int, ...]
    """Their places among the shots still to throw."""
    ask_again: tuple[int, ...]


class DrawUndone(Event, frozen=True):
    who: int
    held: str | None


class NeighboursChanged(Event, frozen=True):
    shots: tuple[Shot, ...]
    """All that are now still to throw."""


class AttacksChanged(Event, frozen=True):
    whos: tuple[int, ...]
    orders: tuple[Order, ...] = ()
    shots: tuple[Shot, ...] = ()
