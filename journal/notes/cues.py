"""The dramatic beats of a fight, each with a factual nudge and the facts for a draft line."""

from typing import NamedTuple

from engine.core.state import Beat
from journal.notes.cast import Cast


class Line(NamedTuple):
    """One sentence of a draft."""

    part: str
    """The list in data/drafts.toml that it comes from."""
    words: dict[str, str]


class Cue(NamedTuple):
    beat: Beat
    nudge: str
    lines: tuple[Line, ...]
    unfit: tuple[str, ...] = ()
    """The conditions, such as "vacuum", that rule some sentences out."""


def person(cast: Cast, who: int, role: str) -> dict[str, str]:
    return {role: cast.name(who), f"{role}_their": cast.their(who), f"{role}_them": cast.them(who)}
