"""How much worse the suggestion is than the best order.

python -m tests.benchmarks.regret [FIRST_SEED [COUNT]] [--first-idea]

docs/performance.md gives the method.
"""

from argparse import ArgumentParser
from functools import cache, partial
from multiprocessing import Pool
from random import Random
from statistics import mean

from msgspec.structs import replace

from engine.play import turns
from engine.play.autoplay import play_out, reply_to
from engine.play.forecast import Forecast
from engine.systems.classic.model.orders import Action, Move, Ordered, Orders, without_reason
from engine.systems.classic.steps import procedure
from engine.systems.classic.tactics.acting import is_called_for
from engine.systems.classic.tactics.duties import would_take_cover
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
    ranked = sorted(legal, key=lambda order: -value(order, 1, CHOOSING))
    by_the_book = [order for order in ranked if not is_withheld(turn.state.field, order)]
    score = cache(lambda order: value(order, 2, SCORING))
    losses = [score(each[0]) - score(without_reason(suggested)) for each in (ranked, by_the_book)]
    return losses, seed, suggested, ranked[0]


def is_withheld(field, order):
    """Whether it is one of our own orders, which a plain fight outdoors is played without."""
    if isinstance(order, Action):
        return not is_called_for(field, order)
    return isinstance(order, Move) and order.status == "cover" and not would_take_cover(field, 0)


if __name__ == "__main__":
    parser = ArgumentParser()
    parser.add_argument("first", nargs="?", type=int, default=0)
    parser.add_argument("count", nargs="?", type=int, default=100)
    parser.add_argument("--first-idea", action="store_true", help="Leave out the second thoughts.")
    given = parser.parse_args()
    seeds = range(given.first, given.first + given.count)
    with Pool() as pool:
        results = pool.map(partial(regret, first_idea=given.first_idea), seeds, chunksize=1)
    for (lost, _), seed, suggested, best in sorted(results, key=lambda each: -each[0][0]):
        if lost > A_BLUNDER:
            print(f"{lost:.1f} at seed {seed}: {suggested}, where the best was {best}")
    for at, against in enumerate(("any legal order", "the orders that it may suggest")):
        losses = [each[0][at] for each in results]
        blunders = sum(lost > A_BLUNDER for lost in losses)
        print(
            f"Against {against}, it loses {mean(losses):.2f} on average, "
            f"and more than {A_BLUNDER} in {blunders} of {len(seeds)}."
        )
