"""Who meets whom, where, and under which rules."""

from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from engine.characters.sheet import Sheet, Temperament
from engine.equipment.editions import EditionName, book_armoury, edition_for
from engine.equipment.gear import Armoury, Gear, Range

MOST_IN_A_SIDE = 200
"""The rules set no limit. Up to this many, a step of play is still quick."""

Cover = Literal["none", "concealment", "cover"]
Darkness = Literal["none", "partial", "total"]


Goal = Literal["defeat", "subdue", "escape", "hold"]
Shelter = Literal["none", "some", "plenty"]
"""How much cover there is to be found."""


class Objective(Struct, frozen=True, omit_defaults=True, gc=False):
    goal: Goal = "defeat"
    rounds: int = 0
    """How long to hold."""

    def __str__(self) -> str:
        return f"hold {self.rounds}" if self.goal == "hold" else self.goal


class Place(Struct, frozen=True, omit_defaults=True):
    name: str = ""
    longest: Range | None = None
    """The longest range inside its walls. None is open ground."""
    exits: tuple[int, ...] = (0, 1)
    """The sides that start at an end with a way out."""
    cover: Shelter | None = None
    """None leaves it to the terrain."""
    implied: bool = False
    """The encounter names no place, but its terrain is indoors."""


class Settings(Struct, frozen=True, tag_field="system"):
    """Each rule system has its own kind, tagged with the system's name."""

    def changed_from(self, usual: Self) -> tuple[str, ...]:
        return tuple(name for name in self.__struct_fields__ if getattr(self, name) != getattr(usual, name))


class Side(Struct, frozen=True, omit_defaults=True):
    name: str
    fighters: tuple[Sheet, ...]
    player: bool = False
    stowed: bool = False
    vehicle: bool = False
    cover: Cover = "none"
    temperament: Temperament = "steady"
    objective: Objective = Objective()
    protect: tuple[str, ...] = ()
    """The names of those to be kept out of harm's way."""
    leave_behind: tuple[str, ...] = ()
    """What has been taken off the fighters' sheets for this fight."""


class Encounter[AnySettings: Settings = Settings](Struct, frozen=True, omit_defaults=True):
    title: str
    rules: str
    """The name of a set of rules, such as "1977". Each belongs to one rule system."""
    terrain: str
    settings: AnySettings
    sides: tuple[Side, Side]
    range: Range | None = None
    surprise: int | Literal["throw", "none"] = "throw"
    """The side that has surprise, if that is not left to the dice."""
    house: Gear = Gear()
    darkness: Darkness = "none"
    world_size: int | None = None
    vacuum: bool = False
    book: Gear = Gear()
    """Once the fight has begun, the book's rows for the gear in it."""
    zero_g: bool = False
    place: Place | None = None

    @property
    def edition(self) -> EditionName:
        return edition_for(self.rules)

    def armoury(self) -> Armoury:
        """A fight's own rows stand over those of today's tables."""
        return book_armoury(self.edition, self.book, self.house)

    def with_gear(self, book: Gear, house: Gear) -> Self:
        return replace(self, book=self.book + book, house=self.house + house)

    @property
    def player_side(self) -> int:
        return int(self.sides[1].player and not self.sides[0].player)
