"""What a procedure asks, and the replies that drivers give."""

from typing import Literal

from msgspec import Struct

from engine.dice import FACES, TWO_DICE, Dice, chance
from engine.mistake import Mistake
from engine.orders import Order
from engine.upp import PHYSICAL, Scores

Option = str | int | Scores
Thrower = Literal["app", "hand", "nobody"]


class DM(Struct, frozen=True, array_like=True, gc=False):
    rule: str
    value: int
    detail: str = ""


def total_dm(dms: tuple[DM, ...]) -> int:
    return sum([dm.value for dm in dms])


class Throw(Struct, frozen=True, gc=False):
    why: str
    side: int | None = None
    dice: Dice = TWO_DICE
    dms: tuple[DM, ...] = ()
    target: int | None = None
    who: int | None = None
    opens_beat: bool = False
    """Whether play pauses here even when the app throws."""
    among: tuple[int, ...] = ()
    """The characteristics that this die picks from."""
    faces_matter_above: int | None = None
    """Above this total, the total alone does not settle the result."""

    @property
    def need(self) -> int | None:
        """What the dice themselves must show."""
        return None if self.target is None else self.target - total_dm(self.dms) - self.dice.add

    @property
    def takes_dms(self) -> bool:
        return self.target is not None or self.why in ("surprise", "range", "situation", "quick draw")

    @property
    def foregone(self) -> bool:
        # The margin of a test counts, so it is never foregone.
        return self.why != "test" and self.need is not None and chance(self.need, self.dice.count) in (0, 1)


class Choice(Struct, frozen=True, gc=False):
    why: str
    side: int
    options: tuple[Option, ...]
    who: int | None = None


class Orders(Struct, frozen=True, gc=False):
    """One order is wanted for each fighter. The procedure's `options` lists the legal ones."""

    why: Literal["move", "attack"]
    side: int
    who: tuple[int, ...]


class Assign(Struct, frozen=True, gc=False):
    """One of `among` is to take one of `tests`."""

    why: str
    side: int
    among: tuple[int, ...]
    tests: tuple[str, ...]
    may_link: bool = False
    bidding: bool = False
    who: None = None


class Allot(Struct, frozen=True, gc=False):
    """A total is to be shared out."""

    why: str
    side: int
    among: tuple[int, ...]
    total: int
    who: None = None


class Roll(Struct, frozen=True, tag="roll", omit_defaults=True, gc=False):
    by: Thrower
    total: int = 0
    """The sum of the faces, with nothing added. It is 0 if the throw was skipped or `named`."""
    faces: tuple[int, ...] = ()
    named: int | None = None
    """The characteristic that real dice picked, where the player gave that and not the die."""
    ruling: str | None = None
    """The referee's reason, if these dice or this result are the referee's."""
    verdict: bool | None = None


class Chosen(Struct, frozen=True, tag="chosen", omit_defaults=True, gc=False):
    option: Option
    reason: str = ""


class Ordered(Struct, frozen=True, tag="ordered", gc=False):
    orders: tuple[Order, ...]


class Taken(Struct, frozen=True, tag="taken", omit_defaults=True, gc=False):
    who: int
    test: str
    characteristic: str
    linked: bool = False
    bid: int = 0


class Allotted(Struct, frozen=True, tag="allotted", gc=False):
    shares: tuple[int, ...]


Prompt = Throw | Choice | Orders | Assign | Allot
Reply = Roll | Chosen | Ordered | Taken | Allotted

SKIPPED = Roll("nobody")
_FACES = frozenset(FACES)


def check_roll(throw: Throw, roll: Roll) -> None:
    count = throw.dice.count
    if roll.verdict is not None and (throw.target is None or roll.ruling is None):
        raise Mistake("Only the referee gives a verdict, and only on a throw that succeeds or fails.")
    if roll.faces:
        if len(roll.faces) != count or not _FACES.issuperset(roll.faces) or sum(roll.faces) != roll.total:
            raise Mistake(f"This throw is {count} {'die' if count == 1 else 'dice'}, each from 1 to 6.")
    elif roll.by == "nobody":
        if not throw.foregone:
            raise Mistake("This throw could go either way, so it must be made.")
    elif roll.named is not None:
        if roll.named not in throw.among:
            raise Mistake(f"It must be {' or '.join(PHYSICAL[at] for at in throw.among) or 'a number'}.")
    elif not count <= roll.total <= 6 * count:
        raise Mistake(f"{count}D comes to between {count} and {6 * count}.")
    elif throw.faces_matter_above is not None and roll.total > throw.faces_matter_above:
        raise Mistake(f"Each die counts here, so type all {count} faces, like {'63412524'[:count]}.")


def succeeds(throw: Throw, roll: Roll) -> bool:
    need = throw.need
    assert need is not None
    if roll.verdict is not None:
        return roll.verdict
    # A skipped throw is foregone, so its lowest total decides as well as any other.
    return (roll.total or throw.dice.count) >= need


def evenly(allot: Allot) -> tuple[int, ...]:
    each, over = divmod(allot.total, len(allot.among) or 1)
    return tuple(each + (at < over) for at in range(len(allot.among)))
