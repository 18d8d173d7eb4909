"""What the referee can do. Each ruling is one more event, and carries its reason."""

from msgspec import Struct

from engine.basics.mistake import Mistake
from engine.characters.injury import Condition
from engine.characters.sheet import Sheet
from engine.characters.upp import Scores
from engine.core.events import Event
from engine.core.prompts import DM
from engine.equipment.gear import Gear


class Ruling(Event, frozen=True, kw_only=True):
    reason: str = ""


class DMAdded(Ruling, frozen=True, tag="d_m_added"):
    """To the next throw; or with `who`, to that fighter's attacks and tests, or to attacks `against` them."""

    dm: DM
    who: int | None = None
    against: bool = False


class DMRemoved(Ruling, frozen=True, tag="d_m_removed"):
    dm: DM
    who: int
    against: bool = False


class DMSpent(Event, frozen=True, tag="d_m_spent"):
    pass


class ThrowOverruled(Event, frozen=True, tag="throw_overruled"):
    """The throw that follows is the referee's: either its dice, or with a verdict, its result."""

    verdict: bool | None
    reason: str = ""


class Rescored(Ruling, frozen=True, tag="rescored"):
    who: int
    scores: Scores
    condition: Condition


class Rearmed(Ruling, frozen=True, tag="rearmed"):
    who: int
    sheet: Sheet
    house: Gear = Gear()
    book: Gear = Gear()


class Reinforced(Ruling, frozen=True, tag="reinforced"):
    side: int
    sheets: tuple[Sheet, ...]
    band: int = 0
    house: Gear = Gear()
    book: Gear = Gear()


class TakenOff(Ruling, frozen=True, tag="taken_off"):
    who: int


class Stopped(Ruling, frozen=True, tag="stopped"):
    winner: int | None = None


class StandingDMs(Struct, frozen=True, gc=False):
    """The referee's DMs on one fighter."""

    own: tuple[DM, ...] = ()
    against: tuple[DM, ...] = ()

    def changed(self, event: DMAdded | DMRemoved) -> StandingDMs:
        dms = list(self.against if event.against else self.own)
        dms.append(event.dm) if isinstance(event, DMAdded) else dms.remove(event.dm)
        return StandingDMs(self.own, tuple(dms)) if event.against else StandingDMs(tuple(dms), self.against)


COMMON_RULINGS = (DMAdded, DMRemoved, Rescored, Rearmed, Reinforced, TakenOff, Stopped)


def check_scores(ruling: Rescored, most: Scores) -> None:
    within_bounds = all(0 <= score <= highest for score, highest in zip(ruling.scores, most, strict=False))
    if len(ruling.scores) != len(most) or not within_bounds:
        raise Mistake(f"The scores must lie between 0 and {'-'.join(map(str, most))}.")
