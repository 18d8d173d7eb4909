"""How much worse the suggestion is than the best order.

python -m tests.benchmarks.regret [FIRST_SEED [COUNT]] [--first-idea]

docs/performance.md gives the method.
"""

from argparse import ArgumentParser
from functools import partial
from multiprocessing import Pool
from random import Random
from statistics import mean

from msgspec.structs import replace

from engine.play import turns
from engine.play.autoplay import play_out, reply_to
from engine.play.forecast import Forecast
from engine.systems.classic.model.orders import Ordered, Orders, without_reason
from engine.systems.classic.steps import procedure
from tests.rosters import random_encounter
from tests.table import second_thoughts

CHOOSING, SCORING = 200, 400
A_BLUNDER = 15


def position(seed):
    """A turn at which the player's side gives orders, and the place in them of one fighter. Everyone is steady."""
    rng = Random(seed)
    while True:
        meeting = random_encounter(rng)
        meeting = replace(meeting, sides=tuple(replace(side, temperament="steady") for side in meeting.sides))
        played = play_out(turns.begin(meeting), rng)
        if asked := [turn for turn in played if isinstance(turn.prompt, Orders) and turn.prompt.side == 0]:
            turn = rng.choice(asked)
            return turn, rng.randrange(len(turn.prompt.who))


def worth(turn, suggested, at, order, seed, fights):
    """100 for meeting the objective, less 50 times the share of the side's own people who are down."""
    _, state, prompt = turn
    orders = list(suggested.orders)
    orders[at] = order
    forecast = Forecast(turns.advance(turn, Ordered(tuple(orders))), seed)
    for fight in range(fights):
        # Each fight starts a batch of its own, so every order is tried on the same dice.
        forecast.play(1, first_batch=fight)
    own = [
        fates
        for (_, fates), each in zip(forecast.fates(), state.fighters, strict=True)
        if each.side == prompt.side
    ]
    down = mean(fates["down"] + fates["dead"] for fates in own)
    return 100 * forecast.outcomes()[state.encounter.sides[prompt.side].name] - 50 * down


def regret(seed, first_idea):
    turn, at = position(seed)
    reply = reply_to(turn.state, turn.prompt, Random(0))
    if not first_idea:
        reply = second_thoughts(turn, reply)
    suggested, value = reply.orders[at], partial(worth, turn, reply, at)
    legal = procedure.options(turn.state, turn.prompt, suggested.who)
    best = max(legal, key=lambda order: value(order, 1, CHOOSING))
    if best == without_reason(suggested):
        return 0.0, seed, suggested, best
    return value(best, 2, SCORING) - value(suggested, 2, SCORING), seed, suggested, best


if __name__ == "__main__":
    parser = ArgumentParser()
    parser.add_argument("first", nargs="?", type=int, default=0)
    parser.add_argument("count", nargs="?", type=int, default=100)
    parser.add_argument("--first-idea", action="store_true", help="Leave out the second thoughts.")
    given = parser.parse_args()
    seeds = range(given.first, given.first + given.count)
    with Pool() as pool:
        results = pool.map(partial(regret, first_idea=given.first_idea), seeds, chunksize=1)
    results.sort(key=lambda each: -each[0])
    blunders = [each for each in results if each[0] > A_BLUNDER]
    for lost, seed, suggested, best in blunders:
        print(f"{lost:.1f} at seed {seed}: {suggested}, where the best was {best}")
    usual = mean(lost for lost, *_ in results)
    print(f"It loses {usual:.2f} on average, and more than {A_BLUNDER} in {len(blunders)} of {len(seeds)}.")
