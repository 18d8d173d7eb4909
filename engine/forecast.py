"""How a fight tends to end, from playing it many times through the real procedure."""

from collections import Counter
from math import sqrt
from random import Random

from engine.autoplay import reply_to
from engine.classic.procedure import Turn, advance

DRAW = "draw"
FATES = ("unhurt", "down", "dead")


class Forecast:
    """It has dice of its own, and can be refined a few fights at a time."""

    def __init__(self, start: Turn, seed: int | None = None) -> None:
        self.start = start
        self.fights = 0
        self._rng = Random(seed)
        self._outcomes = Counter[str]()
        self._fates = [Counter[str]() for _ in start.state.sheets]
        self._turn = start

    def step(self) -> None:
        """Answer one prompt: the smallest piece of work, for a caller that must stay responsive."""
        turn = self._turn
        if turn.prompt:
            self._turn = advance(turn, reply_to(turn.state, turn.prompt, self._rng))
            return
        state = turn.state
        assert state.ended
        self.fights += 1
        self._outcomes[
            DRAW if state.ended.winner is None else state.encounter.sides[state.ended.winner].name
        ] += 1
        for fates, fighter in zip(self._fates, state.fighters, strict=True):
            if fighter.scores == fighter.fresh:
                fates["unhurt"] += 1
            elif fighter.down:
                fates["dead" if fighter.condition == "dead" else "down"] += 1
        self._turn = self.start

    def play(self, fights: int) -> None:
        goal = self.fights + fights
        while self.fights < goal:
            self.step()

    def outcomes(self) -> dict[str, float]:
        names = [*(side.name for side in self.start.state.encounter.sides), DRAW]
        return {name: self._outcomes[name] / max(1, self.fights) for name in names}

    def fates(self) -> list[tuple[str, dict[str, float]]]:
        """Each fighter's name and chances. "down" is unconscious or seriously wounded, and alive."""
        return [
            (sheet.name, {fate: fates[fate] / max(1, self.fights) for fate in FATES})
            for sheet, fates in zip(self.start.state.sheets, self._fates, strict=True)
        ]

    @property
    def margin(self) -> float:
        """The 95% margin of error at its widest, which is for an even chance."""
        return min(1.0, 0.98 / sqrt(max(1, self.fights)))
