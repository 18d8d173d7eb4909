"""The dramatic beats of a fight, each with a factual nudge and the facts for a draft line."""

from typing import NamedTuple

from engine.core.state import Beat
from journal.notes.cast import Cast


class Line(NamedTuple):
    """One clause of a draft."""

    part: str
    """The list in data/drafts.toml that it comes from."""
    words: dict[str, str]
    joint: str = ""
    """What joins it to the clause before, such as ", but ". With none, it starts a sentence."""


class Cue(NamedTuple):
    beat: Beat
    nudge: str
    lines: tuple[Line, ...]
    unfit: tuple[str, ...] = ()
    """The conditions, such as "vacuum", that rule some sentences out."""


def person(cast: Cast, who: int, role: str, called: str = "") -> dict[str, str]:
    """The words for someone in a draft. `called` stands in for their name."""
    name, they = called or cast.name(who), cast.sheets[who].pronouns
    return {
        role: name,
        f"{role}_obj": name,
        f"{role}_s": f"{name}'s",
        f"{role}_they": they,
        f"{role}_their": cast.their(who),
        f"{role}_them": cast.them(who),
    }


def one_or_many(cast: Cast, whos: list[int], part: str, names: str) -> Line:
    """A clause about one person, or else one from the list for several, who are called `names`."""
    if len(whos) == 1:
        return Line(part, person(cast, whos[0], "a"))
    return Line(f"{part} many", {"names": names})
