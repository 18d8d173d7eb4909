"""What every event shares."""

import re

from msgspec import Struct


def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Event(Struct, frozen=True, tag=_snake_case, omit_defaults=True, gc=False):
    """A fact in the past tense.

    Events are stored, so a class or field is never renamed or removed, and a new field has a default.
    """
