"""What a rule system is told when it draws its field, and what it hands back."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.content import Content

from engine.core.state import Combatant
from tui.systems.thrown import Thrown


class Spotlight(NamedTuple):
    focus: int | None = None
    """The fighter being asked about."""
    target: int | None = None
    """Whom they are aiming at."""
    thrown: Thrown | None = None
    """The chief throw on the table."""
    before: Sequence[Combatant] = ()
    """Everyone as they were before it."""


class Drawing(NamedTuple):
    lines: list[Content]
    caption: str = ""
    legend: Sequence[Content] = ()
    """What the marks mean, the most needed first."""
    title: str = "Field"


class Heights(NamedTuple):
    """How many lines a field can use."""

    least: int
    fair: int
    most: int
