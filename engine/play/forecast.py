"""How a fight tends to end, from playing it many times through the real procedure."""

from collections import Counter
from collections.abc import Iterator
from math import sqrt
from random import Random, SystemRandom
from typing import NamedTuple

from engine.core.procedure import Turn
from engine.core.prompts import Throw
from engine.core.state import FightState
from engine.play.trial_fights import Fork, TrialFights
from engine.play.turns import system_of

FATES = ("unhurt", "down", "dead")
BATCH = 20
"""Each batch of so many fights has dice of its own, so batches can be played anywhere and in any order."""


class Tally(NamedTuple):
    outcomes: Counter[str]
    fates: Counter[tuple[int, str]]


class Forecast:
    """It has dice of its own, and can be refined a few fights at a time."""

    def __init__(self, start: Turn, seed: int | None = None) -> None:
        self.start, self._system = start, system_of(start.state)
        self.seed = SystemRandom().getrandbits(48) if seed is None else seed
        self.tally = Tally(Counter(), Counter())
        self._trials, self._root = TrialFights(start.state), Fork(start)

    @property
    def fights(self) -> int:
        return self.tally.outcomes.total()

    def steps(self, fights: int, first_batch: int = 0) -> Iterator[None]:
        """Play some fights, pausing after each piece of real work, for a caller that must stay responsive."""
        rng = Random()
        die = rng.random

        def dice(state: FightState, throw: Throw) -> list[int]:
            return [int(die() * 6) + 1 for _ in range(throw.dice.count)]

        for fight in range(fights):
            if not fight % BATCH:
                rng.seed(f"{self.seed}:{first_batch + fight // BATCH}")
            self._count((yield from self._trials.play(self._root, dice)))

    def _count(self, state: FightState) -> None:
        outcomes, fates = self.tally
        outcomes[self._system.outcome(state)] += 1
        for fighter in state.fighters:
            if fighter.down:
                fates[fighter.id, "dead" if fighter.condition == "dead" else "down"] += 1
            elif fighter.scores == fighter.fresh:
                fates[fighter.id, "unhurt"] += 1

    def play(self, fights: int, first_batch: int = 0) -> None:
        for _ in self.steps(fights, first_batch):
            pass

    def add(self, tally: Tally) -> None:
        """Count in the fights that another forecast of the same seed has played."""
        self.tally.outcomes.update(tally.outcomes)
        self.tally.fates.update(tally.fates)

    def outcomes(self) -> dict[str, float]:
        names = self._system.outcomes(self.start.state.encounter)
        return {name: self.tally.outcomes[name] / max(1, self.fights) for name in names}

    def fates(self) -> list[tuple[str, dict[str, float]]]:
        """Each fighter's name and chances. "down" is out of the fight, and alive."""
        fights = max(1, self.fights)
        return [
            (sheet.name, {fate: self.tally.fates[who, fate] / fights for fate in FATES})
            for who, sheet in enumerate(self.start.state.sheets)
        ]

    @property
    def margin(self) -> float:
        """The 95% margin of error at its widest, which is for an even chance."""
        return min(1.0, 0.98 / sqrt(max(1, self.fights)))
