"""Random encounters played to the end: `python -m tests.benchmarks.soak [COUNT]`."""

import sys
from functools import partial
from multiprocessing import Pool
from random import Random

from engine.play import turns
from engine.play.autoplay import reply_to
from engine.systems.classic.model.orders import Attack, Orders
from engine.systems.classic.preview import attack_odds
from engine.systems.classic.rules.legal_attacks import attacks_on
from journal.notes.classic.reasons import reason_text
from tests.rosters import random_encounter, random_mission

MOST_ROUNDS = 500
USEFUL = 0.25
"""A chance to hit that nobody should pass up for nothing."""


def holds_fire_for_nothing(state, prompt, order):
    plain = (
        state.field.parties[prompt.side].objective.goal != "subdue"
        and not state.fighters[order.who].kit.protected
    )
    if not (plain and isinstance(order, Attack) and order.weapon is None):
        return False
    attacks = attacks_on(state.field, state.moves, order.who, state.field.standing(1 - prompt.side))
    # A plain fight outdoors goes by the book, which has no pulled blow, and so none with a loaded gun's butt.
    allowed = (each for each in attacks if state.field.ground.named or not each.pulled)
    return any(attack_odds(state, each).hit >= USEFUL for each in allowed)


def play(seed, make=random_encounter):
    """An illegal order raises, since the procedure checks every one. Returns the number of rounds."""
    rng = Random(seed)
    turn = turns.begin(make(rng))
    while turn.prompt:
        reply = reply_to(turn.state, turn.prompt, rng)
        for order in reply.orders if isinstance(turn.prompt, Orders) else ():
            assert reason_text(order.reason, "their"), f"seed {seed}: no reason for {order}"
            assert not holds_fire_for_nothing(turn.state, turn.prompt, order), f"seed {seed}: {order} is idle"
        turn = turns.advance(turn, reply)
        assert turn.state.round < MOST_ROUNDS, f"seed {seed} does not end"
    return turn.state.round


def crowded_mission(rng):
    """The tactics look at only some of the enemy when there are many."""
    return random_mission(rng, most=12)


if __name__ == "__main__":
    fights = int(sys.argv[1]) if sys.argv[1:] else 10_000
    for make, count in ((random_encounter, fights), (random_mission, fights), (crowded_mission, fights // 5)):
        with Pool() as pool:
            rounds = sorted(pool.map(partial(play, make=make), range(count), 50))
        print(
            f"{make.__name__}: {len(rounds)} fights ended. Rounds: median {rounds[len(rounds) // 2]}, 99th "
            f"percentile {rounds[len(rounds) * 99 // 100]}, most {rounds[-1]}."
        )
