"""The lines of a fight's record. docs/files.md describes the format."""

from typing import Any, Literal, Union

from msgspec import Struct, field

from engine.characters.aftereffects import Aftereffects, WearAndWounds
from engine.core.encounter import Encounter, Settings
from engine.core.events import Event
from engine.core.prompts import Chosen, Reply, Roll
from engine.core.state import Beat
from engine.core.system import RuleSystem
from engine.play.controls import Controls

FORMAT = 2


class Line(Struct, frozen=True, tag_field="line", omit_defaults=True):
    """As with events, a tag or a stored name is never changed."""


class Header[AnySettings: Settings = Settings](Line, frozen=True, tag="header"):
    format: int
    date: str
    seed: int
    encounter: Encounter[AnySettings]
    id: str = ""
    """Tells this fight from any other with the same seed, whatever its file is later called."""
    lesson: str = ""
    number: int = 0
    """An episode's place among the campaign's, from 1."""
    second_try_of: str = ""
    """The id of the fight that this began as a copy of."""


class Step[AnyEvent: Event = Event, AnyReply: Reply = Reply](Line, frozen=True, tag="step"):
    """One answer, with everything that followed from it."""

    id: int
    parent: int | None
    events: tuple[AnyEvent, ...]
    reply: AnyReply | None = None
    asked: bool = False
    """The player was asked, so undo stops here."""
    replaces: int | None = None
    """The step that a correction put this one in place of, and whose prose it inherits."""


class Undo(Line, frozen=True, tag="undo"):
    to: int


class Redo(Line, frozen=True, tag="redo"):
    pass


class Prose(Line, frozen=True, tag="prose"):
    """A later line with the same id is a new version; one with no text is a deletion."""

    id: int
    beat: Beat
    text: str
    rank: float = 0
    """The order among prose at one beat."""
    kind: Literal["story", "note"] = "story"


class TitlePage(Line, frozen=True, tag="cover"):
    title: str = ""
    tags: tuple[str, ...] = ()
    introduction: str = ""
    closing: str = ""


class Mark(Line, frozen=True, tag="mark"):
    """The player's change to a note or a heading."""

    key: str
    hidden: bool = False
    text: str = ""
    brief: bool = False
    """For a fight in an episode: it is told in brief."""


class ControlsChanged(Line, frozen=True, tag="seated"):
    controls: Controls = field(name="seats")


class SheetChange(Struct, frozen=True):
    aftereffects: Aftereffects = field(name="toll")
    before: WearAndWounds
    after: WearAndWounds


class AftermathSettled(Line, frozen=True, tag="settled"):
    """The player has said whether the fight was real. The changes are by the name of each sheet's file."""

    real: bool
    changes_made: dict[str, SheetChange] = field(default_factory=dict, name="payments")


AnyLine = AftermathSettled | Header | Step | Undo | Redo | Prose | TitlePage | Mark | ControlsChanged


def line_types(system: RuleSystem) -> Any:
    """The lines of one rule system's records. No other system's events can appear in them."""
    (settings,) = {type(each) for each in system.rule_sets.values()}
    events, replies = Union[system.all_events()], Union[(Roll, Chosen, *system.replies)]  # noqa: UP007
    header, step = Header[settings], Step[events, replies]  # type: ignore[valid-type]
    return Union[header, step, Undo, Redo, Prose, TitlePage, Mark, ControlsChanged, AftermathSettled]  # noqa: UP007
