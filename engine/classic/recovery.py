"""Waking, and the scores that the hurt are left with."""

from operator import add

from engine.classic.events import Woke
from engine.classic.placing import injury
from engine.classic.state import Fighter, State
from engine.events import Recovered
from engine.procedure import Events
from engine.upp import Scores

MINUTES_OUT = {"unconscious": 10, "seriously wounded": 180}
ROUNDS_A_MINUTE = 4


def on_waking(scores: Scores, full: Scores, serious: bool = False) -> Scores:
    """With one score at 0 each comes halfway back, rounded down. With two, they stay, but at least 1."""
    if serious or scores.count(0) > 1:
        return tuple([max(1, score) for score in scores])
    return tuple([max(1, (score + whole) // 2) for score, whole in zip(scores, full, strict=True)])


def wakers(state: State) -> Events:
    """Those whose time runs out with this round, still carrying their load."""
    return [
        _wake(state, each)
        for each in state.field.fighters
        if (minutes := MINUTES_OUT.get(each.condition))
        and state.round >= each.fell_in + minutes * ROUNDS_A_MINUTE
        and not each.kit.animal
    ]


def recoveries(state: State) -> Events:
    return [
        _recover(state, each)
        for each in state.field.fighters
        if (each.scores != each.fresh or any(each.spared)) and any(each.scores) and not each.kit.animal
    ]


def without_load(state: State, fighter: Fighter) -> Scores:
    """The scores that a fighter would have with no load and no wound from this fight."""
    return tuple(map(min, state.sheets[fighter.id].full_scores, map(add, fighter.fresh, fighter.burden)))


def _unloaded(fighter: Fighter, full: Scores) -> Scores:
    """Recovery ignores load, so only the wounds come off the full scores."""
    each = zip(fighter.scores, fighter.fresh, full, fighter.spared, strict=True)
    return tuple([now and max(1, now + whole - fresh - spared) for now, fresh, whole, spared in each])


def _wake(state: State, fighter: Fighter) -> Woke:
    full = without_load(state, fighter)
    each = zip(on_waking(_unloaded(fighter, full), full, fighter.serious), fighter.fresh, full, strict=True)
    laden = [now - whole + fresh for now, fresh, whole in each]
    return Woke(
        fighter.id, fighter.scores, tuple([max(1, n) for n in laden]), tuple([max(0, 1 - n) for n in laden])
    )


def _recover(state: State, fighter: Fighter) -> Recovered:
    full = without_load(state, fighter)
    scores = _unloaded(fighter, full)
    hurt = injury(fighter.scores)
    if hurt or (state.field.rules.hurt_recover and not fighter.woke):
        scores = on_waking(scores, full, fighter.serious)
    return Recovered(fighter.id, fighter.scores, scores, MINUTES_OUT.get(hurt or "", 0))
