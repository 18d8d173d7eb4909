"""App dice, and whole fights played with nobody at the keys."""

from collections.abc import Iterator
from random import Random

from engine.abbreviated import driver as abbreviated
from engine.classic.state import State
from engine.prompts import Choice, Orders, Prompt, Reply, Roll, Throw
from engine.systems import AnyState, AnyTurn, advance
from engine.tactics.driver import decide


def roll(throw: Throw, rng: Random) -> Roll:
    faces = tuple([int(rng.random() * 6) + 1 for _ in range(throw.dice.count)])
    return Roll("app", sum(faces), faces)


def reply_to(state: AnyState, prompt: Prompt, rng: Random) -> Reply:
    if isinstance(prompt, Throw):
        return roll(prompt, rng)
    if not isinstance(state, State):
        return abbreviated.decide(state, prompt)
    assert isinstance(prompt, (Orders, Choice))
    return decide(state, prompt, rng)


def play_out(turn: AnyTurn, rng: Random) -> Iterator[AnyTurn]:
    """Each turn from here to the end of the fight, starting with this one."""
    yield turn
    while turn.prompt:
        turn = advance(turn, reply_to(turn.state, turn.prompt, rng))
        yield turn
