"""The short cuts of trial fights, beside the procedure played with every die."""

from random import Random

import pytest

from engine.core.prompts import Roll, Throw
from engine.play import turns
from engine.play.trial_fights import Fork, TrialFights
from tests.rosters import random_encounter, random_mission


def dice_from(seed):
    rng = Random(seed)
    return lambda state, throw: [rng.randint(1, 6) for _ in range(throw.dice.count)]


def played_in_full(turn, dice):
    while prompt := turn.prompt:
        if isinstance(prompt, Throw):
            faces = tuple(dice(turn.state, prompt))
            reply = Roll("app", sum(faces), faces)
        else:
            reply = turns.system_of(turn.state).suggest(turn.state, prompt)
        turn = turns.advance(turn, reply)
    return turn.state


def played_as_a_trial(trials, root, dice):
    steps = trials.play(root, dice)
    try:
        while True:
            next(steps)
    except StopIteration as stop:
        return stop.value


def result(state):
    return state.ended, [(each.scores, each.condition) for each in state.fighters]


@pytest.mark.parametrize("seed", range(12))
def test_a_trial_ends_as_the_same_dice_do_when_played_in_full(seed):
    make = random_mission if seed % 2 else random_encounter
    start = turns.begin(make(Random(seed), most=1 + seed % 3))
    trials, root = TrialFights(start.state), Fork(start)
    for fight in range(25):
        trial = played_as_a_trial(trials, root, dice_from(fight))
        assert result(trial) == result(played_in_full(start, dice_from(fight)))
