"""What a procedure asks, and the replies that drivers give."""

from typing import Literal

from msgspec import Struct

from engine.basics.dice import FACES, TWO_DICE, Dice, chance
from engine.basics.mistake import Mistake
from engine.characters.upp import PHYSICAL, Scores

Option = str | int | Scores
Thrower = Literal["app", "hand", "nobody"]


class DM(Struct, frozen=True, array_like=True, gc=False):
    rule: str
    value: int
    detail: str = ""


def total_dm(dms: tuple[DM, ...]) -> int:
    return sum([dm.value for dm in dms])


class Prompt(Struct, frozen=True, gc=False):
    """A question that a procedure needs answered. A rule system may add kinds of its own."""

    why: str
    """What it is for. Lessons and explanations know it by this, and no shared code tests it."""
    side: int | None

    @property
    def fighters(self) -> tuple[int, ...]:
        """Whom it is about. If nobody, it is for the side as a whole."""
        return ()


class Reply(Struct, frozen=True, gc=False):
    """Replies are stored, under the same promise as events."""

    def bare(self) -> Reply:
        """The reply without the reasons that the app gave for it."""
        return self


class Throw(Prompt, frozen=True):
    why: str
    side: int | None = None
    dice: Dice = TWO_DICE
    dms: tuple[DM, ...] = ()
    target: int | None = None
    who: int | None = None
    pauses: bool = False
    """Whether play pauses here even when the app throws."""
    among: tuple[int, ...] = ()
    """The characteristics that this die picks from."""
    faces_matter_above: int | None = None
    """Above this total, the total alone does not settle the result."""
    faces_matter_below: int | None = None
    """From this total up, the total alone settles it again."""
    on_a_table: bool = False
    """It has no target, but its total is looked up or compared, so DMs count."""
    margin_counts: bool = False
    is_attack: bool = False
    follows_a_hit: bool = False

    @property
    def fighters(self) -> tuple[int, ...]:
        return () if self.who is None else (self.who,)

    @property
    def need(self) -> int | None:
        """What the dice themselves must show."""
        return None if self.target is None else self.target - total_dm(self.dms) - self.dice.add

    def needs_faces(self, total: int) -> bool:
        above, below = self.faces_matter_above, self.faces_matter_below
        return above is not None and total > above and (below is None or total < below)

    @property
    def takes_dms(self) -> bool:
        return self.target is not None or self.on_a_table

    @property
    def foregone(self) -> bool:
        """Whether only one result is possible, so that the throw may be skipped."""
        if self.margin_counts or self.need is None:
            return False
        return chance(self.need, self.dice.count) in (0, 1)


class Choice(Prompt, frozen=True):
    why: str
    side: int
    options: tuple[Option, ...]
    """The plain or best one comes first."""
    who: int | None = None
    follows_a_hit: bool = False
    for_both_sides: bool = False
    routine: bool = False
    """It is not worth a stop for a player who lets the app throw the dice."""

    @property
    def fighters(self) -> tuple[int, ...]:
        return () if self.who is None else (self.who,)


class Roll(Reply, frozen=True, tag="roll", omit_defaults=True):
    by: Thrower
    total: int = 0
    """The sum of the faces, with nothing added. It is 0 if the throw was skipped or `named`."""
    faces: tuple[int, ...] = ()
    named: int | None = None
    """The characteristic that real dice picked, where the player gave that and not the die."""
    ruling: str | None = None
    """The referee's reason, if these dice or this result are the referee's."""
    verdict: bool | None = None


class Chosen(Reply, frozen=True, tag="chosen", omit_defaults=True):
    option: Option
    reason: str = ""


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
    elif throw.needs_faces(roll.total):
        raise Mistake(f"Each die counts here, so type all {count} faces, like {('63412524' * 2)[:count]}.")


def succeeds(throw: Throw, roll: Roll) -> bool:
    need = throw.need
    assert need is not None
    if roll.verdict is not None:
        return roll.verdict
    # A skipped throw is foregone, so its lowest total decides as well as any other.
    return (roll.total or throw.dice.count) >= need


def follows_a_hit(prompt: Prompt | None) -> bool:
    return isinstance(prompt, Throw | Choice) and prompt.follows_a_hit


def picked(throw: Throw, roll: Roll) -> int:
    """The die is split evenly among the characteristics that can be struck."""
    return throw.among[(roll.total - 1) * len(throw.among) // 6] if roll.named is None else roll.named
