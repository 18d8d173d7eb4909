"""How each temperament weighs things."""

from typing import NamedTuple

from engine.characters.sheet import Temperament


class Leanings(NamedTuple):
    caution: float
    """How much being felled counts, beside a steady fighter's 1."""
    most_risk: float
    """No move with a greater chance of being felled is made, if there is a safer one."""
    nerve: float
    """The danger above which a broken side surrenders and does not run."""


LEANINGS: dict[Temperament, Leanings] = {
    "steady": Leanings(caution=1, most_risk=1, nerve=0.6),
    "reckless": Leanings(caution=0.25, most_risk=1, nerve=1.0),
    "cautious": Leanings(caution=1.6, most_risk=0.35, nerve=0.4),
    "cowardly": Leanings(caution=2.5, most_risk=0.15, nerve=0.15),
}
