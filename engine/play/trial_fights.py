"""Playing many fights from the same turns, quickly, with the tactics answering for everyone."""

from collections.abc import Callable, Generator

from engine.core.procedure import Turn
from engine.core.prompts import Reply, Roll, Throw
from engine.core.state import FightState
from engine.play.turns import system_of

ROOM_IN_A_DUEL = 16000

DiceSource = Callable[[FightState, Throw], list[int]]
"""Gives the faces for a throw."""


class Fork:
    """A turn that many fights pass through. The procedure is pure, so each reply need be taken only once."""

    __slots__ = ("onward", "turn", "visits")

    def __init__(self, turn: Turn) -> None:
        self.turn, self.visits = Turn([], turn.state, turn.prompt), 0
        self.onward: dict[object, Fork] = {}


def _what_matters(throw: Throw, faces: list[int]) -> int | tuple[int, ...]:
    """Throws that come to the same thing are made the same, so that they lead to the same fork."""
    total = sum(faces)
    if throw.is_attack and (need := throw.need) is not None:
        # The highest total stands for every hit, and the lowest for every miss.
        return 6 * len(faces) if total >= need else len(faces)
    if throw.among:
        # The lowest face that picks a characteristic stands for all that do.
        faces_each = 6 // len(throw.among)
        return total - (total - 1) % faces_each
    return tuple(faces) if throw.needs_faces(total) else total


class TrialFights:
    def __init__(self, state: FightState) -> None:
        self._system = system_of(state)
        # Bigger fights have bigger turns, and repeat them less.
        self._remembered, self._room = 0, ROOM_IN_A_DUEL * 4 // max(2, len(state.sheets)) ** 2
        # Only in a duel is a turn that has been met once likely enough to be met again.
        self._remember_after = 1 if len(state.sheets) > 2 else 0
        self._positions: dict[object, Fork] = {}

    def play(self, at: Fork, dice: DiceSource) -> Generator[None, None, FightState]:
        """Play one fight, pausing after each piece of real work for a caller that must stay responsive."""
        while prompt := at.turn.prompt:
            thrown = _what_matters(prompt, dice(at.turn.state, prompt)) if isinstance(prompt, Throw) else None
            known = at.onward.get(thrown)
            at = known or self._take(at, thrown)
            if not known:
                yield None
        yield None
        return at.turn.state

    def _take(self, at: Fork, thrown: object) -> Fork:
        """`thrown` is the dice's faces, or their total if that is enough, or None if the prompt is no throw."""
        _, state, prompt = at.turn
        assert prompt
        if isinstance(thrown, tuple):
            reply: Reply = Roll("app", sum(thrown), thrown)
        else:
            reply = Roll("app", thrown) if isinstance(thrown, int) else self._system.suggest(state, prompt)
        fork = self._fork(self._system.procedure.advance(at.turn, reply))
        at.visits += 1
        if at.visits > self._remember_after and self._remembered < self._room:
            at.onward[thrown] = fork
            self._remembered += 1
        return fork

    def _fork(self, turn: Turn) -> Fork:
        """Fights that begin a round in the same position go on from the same fork, however they got there."""
        position = self._system.position(turn.state) if self._room > 500 else None
        if position is None:
            return Fork(turn)
        fork = self._positions.get(position) or Fork(turn)
        if len(self._positions) < self._room // 5:
            self._positions[position] = fork
        return fork
