"""How a fight tends to end, from playing it many times through the real procedure."""

from collections import Counter
from math import sqrt
from random import Random

from msgspec.structs import astuple, replace

from engine.autoplay import reply_to
from engine.prompts import Reply, Roll, Throw
from engine.systems import AnyState, AnyTurn, advance

DRAW = "draw"
COSTS = ("unscathed", "hurt", "all down")
"""An abbreviated fight has no winner, so its outcome is what it costs the player's side."""
FATES = ("unhurt", "down", "dead")


REMEMBER_AFTER, ROOM_IN_A_DUEL = 4, 8000
NO_BEARING = ("encounter", "sheets", "moves", "attacks", "surprise_totals", "last_orders")
"""As a Classic round begins, these parts of the state are fixed, empty, or only of interest to the notes."""


def _outcome(state: AnyState) -> str:
    assert state.ended
    if state.encounter.abbreviated:
        crew = [
            (each.down, each.scores != each.fresh)
            for each in state.fighters
            if each.side == state.player_side
        ]
        return COSTS[2 if all(down for down, _ in crew) else any(hurt for _, hurt in crew)]
    return DRAW if state.ended.winner is None else state.encounter.sides[state.ended.winner].name


class _Fork:
    """A turn that many fights pass through. The procedure is pure, so each reply need be taken only once."""

    __slots__ = ("onward", "turn", "visits")

    def __init__(self, turn: AnyTurn) -> None:
        self.turn, self.visits = turn, 0
        self.onward: dict[Reply, _Fork] = {}


class Forecast:
    """It has dice of its own, and can be refined a few fights at a time."""

    def __init__(self, start: AnyTurn, seed: int | None = None) -> None:
        self.start = start
        self.fights = 0
        self._rng = Random(seed)
        self._outcomes = Counter[str]()
        self._fates = [Counter[str]() for _ in start.state.sheets]
        self._root = self._at = _Fork(start)
        # Bigger fights have bigger turns, and repeat them less.
        self._remembered, self._room = 0, ROOM_IN_A_DUEL * 4 // max(2, len(start.state.sheets)) ** 2
        self._positions: dict[object, _Fork] = {}

    def step(self) -> None:
        """Answer one prompt: the smallest piece of work, for a caller that must stay responsive."""
        at = self._at
        _, state, prompt = at.turn
        if not prompt:
            self._tally(state)
            self._at = self._root
            return
        reply = reply_to(state, prompt, self._rng)
        if isinstance(reply, Roll) and isinstance(prompt, Throw) and prompt.faces_matter_above is None:
            reply = Roll("app", reply.total)
        at.visits += 1
        if at.onward and (known := at.onward.get(reply)):
            self._at = known
            return
        self._at = self._fork(advance(at.turn, reply))
        if at.visits > REMEMBER_AFTER and self._remembered < self._room:
            at.onward[reply] = self._at
            self._remembered += 1

    def _fork(self, turn: AnyTurn) -> _Fork:
        """Fights that begin a round in the same position go on from the same fork, however they got there."""
        state = turn.state
        if state.stage != "move" or state.done or state.hidden:
            return _Fork(turn)
        position = astuple(replace(state, **dict.fromkeys(NO_BEARING)))
        fork = self._positions.get(position) or _Fork(turn)
        if len(self._positions) < self._room // 5:
            self._positions[position] = fork
        return fork

    def _tally(self, state: AnyState) -> None:
        self.fights += 1
        self._outcomes[_outcome(state)] += 1
        for who, fates in enumerate(self._fates):
            fighter = state.fighters[who]
            if fighter.scores == fighter.fresh:
                fates["unhurt"] += 1
            elif fighter.down:
                fates["dead" if fighter.condition == "dead" else "down"] += 1

    def play(self, fights: int) -> None:
        goal = self.fights + fights
        while self.fights < goal:
            self.step()

    def outcomes(self) -> dict[str, float]:
        encounter = self.start.state.encounter
        names = COSTS if encounter.abbreviated else (*(side.name for side in encounter.sides), DRAW)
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
