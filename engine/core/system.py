"""What the engine needs from a rule system."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

from engine.basics.mistake import Mistake
from engine.characters.aftereffects import Aftereffects, Loot
from engine.characters.injury import Condition, injury
from engine.characters.sheet import Figures, Sheet
from engine.characters.upp import Scores
from engine.core import asides, events, rulings
from engine.core.encounter import Encounter, Settings
from engine.core.events import Event, events_in
from engine.core.figures import Tables
from engine.core.procedure import Events, Procedure
from engine.core.prompts import Choice, Chosen, Prompt, Reply
from engine.core.rulings import Ruling, Stopped
from engine.core.state import FightState, Moment
from engine.equipment.editions import book_gear
from engine.equipment.gear import Armoury

DRAW = "draw"
HOPELESS = 1 / 6
"""With no better chance of winning than this, the player's side is told to get out."""


class Rival(NamedTuple):
    """Another reply than the one suggested."""

    reply: Reply
    gives_up: bool = False


class Trial(NamedTuple):
    """How some fights that began with one reply ended for the player's side."""

    fights: int
    won: int
    fallen: int
    """How many of its people were down, in all the fights together."""


class RuleSystem[S: FightState = FightState](ABC):
    """One way to play a fight. Only the abstract methods and the attributes without a value must be supplied."""

    rule_sets: Mapping[str, Settings]
    """What `rules` may say in an encounter, each with its usual settings."""
    procedure: Procedure[S]
    events: tuple[type[Event], ...]
    """Its own kinds, beside those that every system has."""
    replies: tuple[type[Reply], ...] = ()
    """Its own kinds, beside a roll and a choice."""
    rulings: tuple[type[Ruling], ...] = (Stopped,)
    """The kinds of ruling that its procedure can apply."""
    has_ground: bool = False
    """Whether an encounter's terrain, range, surprise, darkness, air and gravity count."""

    @abstractmethod
    def starting_state(self, encounter: Encounter) -> S:
        """The state before any event."""

    def prepared(self, encounter: Encounter) -> Encounter:
        """An encounter with whatever these rules assume written into it, as a new fight will store it."""
        return encounter

    def suggest(self, state: S, prompt: Prompt, manual: tuple[int, ...] = ()) -> Reply:
        """A sensible reply to any prompt but a throw. It is always the same for one state.

        `manual` lists the fighters whom the player runs.
        """
        assert isinstance(prompt, Choice)
        return Chosen(prompt.options[0])

    def rivals(self, state: S, prompt: Prompt, suggested: Reply) -> Sequence[Rival]:
        """The other replies for the player's side that are worth playing out, to see if one does better."""
        return ()

    def explained(self, rival: Rival, trial: Trial, suggested: Trial) -> Reply:
        """A rival that has done better than the suggestion, with that as its reason."""
        return rival.reply

    def written_reply(self, prompt: Prompt, rows: Sequence[Mapping[str, Any]]) -> Reply:
        """The reply that a lesson has written out for one of the system's own kinds of prompt."""
        raise Mistake("these rules ask nothing of that kind.")

    def terrains(self, rules: str) -> Mapping[str, int]:
        """Each terrain's DM to the throw for range."""
        return {}

    def needs_opponents(self, settings: Settings) -> bool:
        return True

    def figures_for(self, sheet: Sheet, armoury: Armoury) -> Figures:
        """What the tables give a sheet. It is stored with the fight, so that no later table can alter it."""
        return Figures()

    def checked_ruling(self, state: S, ruling: Ruling) -> Ruling:
        """The ruling as it will be stored. Raises Mistake if these rules make it impossible."""
        return ruling

    def after_ruling(self, state: S, ruling: Ruling) -> Events:
        """What a ruling leads to at once, given the state with the ruling applied."""
        return []

    def on_calling_off(self, state: S) -> Events:
        """Whatever must still take effect when a fight is ended early."""
        return []

    def condition_at(self, state: S, who: int, scores: Scores) -> Condition:
        """A fighter's condition once the referee has set their scores."""
        return injury(scores, state.sheets[who].animal) or "fighting"

    def outcomes(self, encounter: Encounter) -> tuple[str, ...]:
        """The ways that a forecast counts a fight as ending."""
        return (*(side.name for side in encounter.sides), DRAW)

    def outcome(self, state: S) -> str:
        assert state.ended
        return DRAW if state.ended.winner is None else state.encounter.sides[state.ended.winner].name

    def position(self, state: S) -> Hashable | None:
        """Equal for two states from which a fight goes on alike, so that a forecast can share their work."""
        return None

    def aftereffects(self, moments: Sequence[Moment[S]]) -> dict[int, Aftereffects]:
        """What a finished fight leaves on each fighter's sheet."""
        return {}

    def loot(self, moments: Sequence[Moment[S]]) -> list[Loot]:
        return []

    def check_stored(self, event: Event, state: S) -> None:  # noqa: B027
        """Raises ValueError if a stored event names something that does not exist."""

    def tables(self, encounter: Encounter) -> Tables:
        return Tables(book_gear(encounter.edition), self.figures_for)

    def all_events(self) -> tuple[type[Event], ...]:
        return tuple(dict.fromkeys((*events_in(events, rulings, asides), *self.events)))
