"""The shape that every step of the rulebook shares."""

from typing import get_args

from engine.classic.events import Stage, StageReached
from engine.events import Event
from engine.prompts import Prompt

Events = list[Event]
Next = Prompt | Events
"""A step either needs an answer, or goes on by itself with these events."""

REACHED = {stage: StageReached(stage) for stage in get_args(Stage)}
