"""The risk shown beside a move, against how often the mover falls: `python -m tests.benchmarks.risk`."""

from itertools import groupby
from random import Random
from statistics import mean

from engine.play import turns
from engine.play.autoplay import play_out
from engine.systems.classic.model.fighter import DOWN
from engine.systems.classic.model.orders import Orders
from engine.systems.classic.tactics.driver import give_orders
from engine.systems.classic.tactics.risk import risk_of
from tests.rosters import mirrored_encounter, random_encounter


def risks_and_falls(seeds):
    """For each move by the player's side: the risk shown, and whether the fighter was down when the round ended."""
    moves = []
    for seed in seeds:
        rng = Random(seed)
        meeting = mirrored_encounter(rng) if seed % 2 else random_encounter(rng)
        played = list(play_out(turns.begin(meeting), rng))
        fighters = played[-1].state.fighters
        for _, state, prompt in played:
            if isinstance(prompt, Orders) and (prompt.why, prompt.side) == ("move", 0):
                moves += [
                    (risk_of(state.field, move), fell_in(fighters[move.who], state.round))
                    for move in give_orders(state, prompt).orders
                ]
    return moves


def fell_in(fighter, round):
    return any(spell.condition in DOWN and spell.since == round for spell in fighter.spells)


if __name__ == "__main__":
    for _, alike in groupby(sorted(risks_and_falls(range(4000))), lambda each: min(4, int(5 * each[0]))):
        shown, fell = zip(*alike, strict=True)
        print(f"{len(shown)} moves: {mean(shown):.0%} shown, and {mean(fell):.0%} fell.")
