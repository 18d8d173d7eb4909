"""App dice, and whole fights played with nobody at the keys."""

from collections.abc import Callable, Iterator
from random import Random

from engine.classic.procedure import Turn, advance
from engine.classic.state import State
from engine.prompts import Choice, Orders, Prompt, Reply, Roll, Throw
from engine.tactics.driver import decide

Driver = Callable[[State, Choice | Orders, Random], Reply]


def roll(throw: Throw, rng: Random) -> Roll:
    faces = tuple([int(rng.random() * 6) + 1 for _ in range(throw.dice.count)])
    return Roll("app", sum(faces), faces)


def reply_to(state: State, prompt: Prompt, rng: Random, driver: Driver = decide) -> Reply:
    return roll(prompt, rng) if isinstance(prompt, Throw) else driver(state, prompt, rng)


def play_out(turn: Turn, rng: Random, driver: Driver = decide) -> Iterator[Turn]:
    """Each turn from here to the end of the fight, starting with this one."""
    yield turn
    while turn.prompt:
        turn = advance(turn, reply_to(turn.state, turn.prompt, rng, driver))
        yield turn
