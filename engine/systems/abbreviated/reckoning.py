"""The aftermath: what is left of the danger becomes damage."""

from engine.basics.dice import Dice
from engine.characters.injury import Injury, injury
from engine.characters.recovery import on_waking
from engine.characters.sheet import Animal
from engine.characters.upp import Scores
from engine.core.events import Recovered, StageReached
from engine.core.procedure import Events, Next
from engine.core.prompts import Choice, Chosen, Prompt, Reply, Roll, Throw
from engine.systems.abbreviated import events as e
from engine.systems.abbreviated import mongoose
from engine.systems.abbreviated.prompts import Allot, Allotted, evenly
from engine.systems.abbreviated.state import Fighter, State


def ask(state: State) -> Next:
    for fighter in state.fighters:
        if fighter.share is not None:
            results = mongoose.damaged(fighter.scores, fighter.share - stopped(state, fighter) + fighter.bid)
            if len(results) > 1:
                ways_to_stand = sum(not mongoose.injury(scores) for scores in results)
                matters = ways_to_stand > 1 and state.encounter.sides[fighter.side].player
                return Choice(
                    "placing", fighter.side, results, fighter.id, follows_a_hit=True, routine=not matters
                )
            return _damaged(state, fighter, results[0])
    reckoning = state.reckoning
    if isinstance(reckoning, e.DangerSettled):
        if reckoning.after > 0:
            return Throw("damage", reckoning.side, Dice(reckoning.after), pauses=True)
        return _thrown(state, reckoning.side, None)
    if reckoning:
        among = tuple(each.id for each in state.standing(reckoning.side))
        allot = Allot("damage", reckoning.side, among, reckoning.total)
        return (
            allot
            if len(among) > 1 and reckoning.total
            else [e.DamageShared(allot.side, among, evenly(allot))]
        )
    for side in state.sides:
        if side not in state.reckoned:
            danger = state.danger[side]
            return [e.DangerSettled(side, danger, danger * (2 if state.kind == "deadly" else 1))]
    return [StageReached("decisive")]


def stopped(state: State, fighter: Fighter) -> int:
    """Armour comes off a share once, and never off a bid."""
    return min(fighter.share or 0, mongoose.protection(state.sheets[fighter.id], state.armoury))


def answer(state: State, prompt: Prompt, reply: Reply) -> Events:
    if isinstance(prompt, Allot) and isinstance(reply, Allotted):
        return [e.DamageShared(prompt.side, prompt.among, reply.shares)]
    if isinstance(prompt, Choice) and isinstance(reply, Chosen):
        assert prompt.who is not None and isinstance(reply.option, tuple)
        return _damaged(state, state.fighters[prompt.who], reply.option)
    assert isinstance(reply, Roll) and prompt.side is not None
    return _thrown(state, prompt.side, reply)


def _thrown(state: State, side: int, roll: Roll | None) -> Events:
    return [
        e.DamageThrown(side, roll, state.incoming[side], (roll.total if roll else 0) + state.incoming[side])
    ]


def _damaged(state: State, fighter: Fighter, after: Scores) -> Events:
    return [
        e.Damaged(
            fighter.id,
            fighter.share or 0,
            stopped(state, fighter),
            fighter.bid,
            fighter.scores,
            after,
            injury_at(after, state.sheets[fighter.id].animal),
        )
    ]


def injury_at(scores: Scores, animal: Animal | None) -> Injury | None:
    return injury(scores, animal) if animal else mongoose.injury(scores)


def recoveries(state: State) -> Events:
    """Anyone left with a score at 0 comes back as a Classic character does on waking."""
    return [
        Recovered(each.id, each.scores, on_waking(each.scores, each.fresh), 0)
        for each in state.fighters
        if 0 in each.scores and any(each.scores)
    ]
