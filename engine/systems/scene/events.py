"""What happens in an episode, beside the throws that can be made at any time."""

from msgspec import Struct

from engine.characters.aftereffects import WearAndWounds
from engine.characters.recovery import Care
from engine.characters.sheet import Sheet
from engine.core.events import Event


class CrewChosen(Event, frozen=True, tag="crew_chosen"):
    """The whole cast from now on, each as they were on joining it."""

    sheets: tuple[Sheet, ...]
    date: str = ""
    """For an episode's first crew: the date on which the episode before it ended."""


class SceneBegan(Event, frozen=True, tag="scene_began"):
    place: str = ""
    date: str = ""


class Mended(Struct, frozen=True):
    """What some days did to one sheet."""

    origin: str
    name: str
    before: WearAndWounds
    after: WearAndWounds


class DaysPassed(Event, frozen=True, tag="days_passed"):
    days: int
    care: Care
    crew: tuple[Mended, ...] = ()
    """Everyone who was hurt, or whose sheet changed."""


class FightJoined(Event, frozen=True, tag="fight_joined"):
    """The fight has a record of its own. That is found by its file's name, or by its id if it has been renamed."""

    id: str
    stem: str
    title: str
    played_here: bool = False
    """It was started from this episode, so what it costs the crew goes on their sheets."""
    replaces: str = ""
    """The id of the fight that it is a second try of."""
