"""Who meets whom, where, and under which rules."""

from typing import Literal

from msgspec import Struct

from engine.gear import Gear, Range
from engine.sheet import Sheet, Temperament

Rules = Literal["1981", "1977"]

MOST_FIGHTERS_A_SIDE = 50


class Settings(Struct, frozen=True, cache_hash=True):
    movement: Literal["before-attacks", "after-attacks"]
    first_blood_overflow: Literal["chosen", "random"]
    runner_attacks: Literal["none", "shots", "any"]
    morale: Literal["all", "opposition", "off"]
    load: bool
    ablat_wears: bool
    wounds_lower_dms: bool


class Side(Struct, frozen=True, omit_defaults=True):
    name: str
    fighters: tuple[Sheet, ...]
    player: bool = False
    stowed: bool = False
    vehicle: bool = False
    temperament: Temperament = "steady"


class Encounter(Struct, frozen=True, omit_defaults=True):
    title: str
    rules: Rules
    terrain: str
    settings: Settings
    sides: tuple[Side, Side]
    range: Range | None = None
    surprise: int | Literal["throw", "none"] = "throw"
    """The side that has surprise, if that is not left to the dice."""
    house: Gear = Gear()
