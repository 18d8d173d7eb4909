"""The two orders that a fighter is given each round."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.basics.dice import Dice
from engine.core.prompts import Prompt, Reply

Status = Literal[
    "stand", "close", "open", "evade", "reload", "hide", "fetch", "surrender", "cover", "leave", "deed"
]
Use = Literal["", "thrown", "clubbed"]


Act = Literal["grab", "break free", "let go", "first aid", "carry", "put down", "pick up", "demand", "deed"]


class Deed(Struct, frozen=True, omit_defaults=True, gc=False):
    """Something else, in the player's own words, with a throw if they want one."""

    what: str
    dice: Dice | None = None
    target: int | None = None


class Move(Struct, frozen=True, tag="move", omit_defaults=True, gc=False):
    who: int
    status: Status
    enemy: int | None = None
    """Whom the fighter closes on or opens from."""
    run: bool = False
    contact: bool = False
    """Closing goes on to touching distance; opening only steps back out of it."""
    hasty: bool = False
    """A reload done in one round, without evading."""
    reason: str = ""
    """Why the tactics chose it. An order of the player's own has none."""
    ammo: str = ""
    """The kind to reload with, if it is not the kind that is in the gun."""
    deed: Deed | None = None
    whole_round: bool = False
    """The deed takes the place of the attack as well."""

    @property
    def travels(self) -> bool:
        return self.enemy is not None or self.status == "leave"

    @property
    def evading(self) -> bool:
        return self.status == "evade" or (self.status == "reload" and not self.hasty)


class Attack(Struct, frozen=True, tag="attack", omit_defaults=True, gc=False):
    """With no target the weapon is only drawn; with no weapon either, the fighter holds fire."""

    who: int
    weapon: str | None = None
    target: int | None = None
    weakened: bool = False
    use: Use = ""
    switch: bool = False
    """Change the fire mode of the gun in hand at the end of the round."""
    reason: str = ""
    switch_to: int = 0
    """The rounds that it will then fire at a time. With 0, it goes to the next of its modes."""
    pulled: bool = False
    second_target: int | None = None
    other_grip: bool = False
    """In zero gravity: use a handhold where the fighter usually would not, or the reverse."""


class Action(Struct, frozen=True, tag="action", omit_defaults=True, gc=False):
    """What takes the place of an attack."""

    who: int
    act: Act
    target: int | None = None
    weapon: str | None = None
    deed: Deed | None = None
    reason: str = ""


Order = Move | Attack | Action


def without_reason(order: Order) -> Order:
    return replace(order, reason="")


class Orders(Prompt, frozen=True):
    """One order is wanted for each fighter. The procedure's `options` lists the legal ones."""

    why: Literal["move", "attack"]
    side: int
    who: tuple[int, ...]

    @property
    def fighters(self) -> tuple[int, ...]:
        return self.who


class Ordered(Reply, frozen=True, tag="ordered"):
    orders: tuple[Order, ...]

    def bare(self) -> Ordered:
        return Ordered(tuple(map(without_reason, self.orders)))


Moves = Mapping[int, Move]


def evades(moves: Moves, who: int) -> bool:
    move = moves.get(who)
    return move is not None and move.evading
