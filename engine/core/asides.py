"""Throws that can be made at any step, and that change nothing in the fight."""

from engine.core.events import Event
from engine.core.prompts import DM, Roll


class Aside(Event, frozen=True):
    pass


class OracleAsked(Aside, frozen=True, tag="oracle_asked"):
    question: str
    likelihood: str
    target: int
    roll: Roll
    yes: bool


class ReactionThrown(Aside, frozen=True, tag="reaction_thrown"):
    roll: Roll
    dms: tuple[DM, ...]
    total: int
    reaction: str
    subject: str = ""
    """Whose reaction it is."""


class SkillThrown(Aside, frozen=True, tag="skill_thrown"):
    name: str
    purpose: str
    target: int
    dms: tuple[DM, ...]
    roll: Roll
    success: bool


class CharacteristicTested(Aside, frozen=True, tag="characteristic_tested"):
    """A throw of the score or less on 2D."""

    name: str
    purpose: str
    characteristic: str
    score: int
    roll: Roll
    success: bool


class FreeThrown(Aside, frozen=True, tag="free_thrown"):
    purpose: str
    throw: str
    roll: Roll
    total: int
    target: int | None = None
    success: bool | None = None
