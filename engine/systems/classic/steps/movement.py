"""Movement: each side declares unseen, and then all move together."""

from engine.core.procedure import Events, Next
from engine.core.prompts import Roll, Throw
from engine.systems.classic.model.events import (
    REACHED,
    Fetched,
    Left,
    Moved,
    MovesShown,
    OrdersGiven,
    Ran,
    Reloaded,
)
from engine.systems.classic.model.field import Field
from engine.systems.classic.model.fighter import Fighter
from engine.systems.classic.model.orders import Move, Ordered, Orders
from engine.systems.classic.model.state import State
from engine.systems.classic.rules.bands import positions_after
from engine.systems.classic.steps import animals, own_throws
lazy from engine.systems.classic.rules.legal_moves import movers, within_reach

SHOWN = MovesShown()


def ask(state: State) -> Next:
    field = state.field
    if undecided := own_throws.to_regain_control(state) or animals.ask(state):
        return undecided
    for side in state.sides_to_go():
        if who := movers(state, side):
            return Orders("move", side, who)
    events: Events = [SHOWN]
    moves = [order for order in state.hidden if isinstance(order, Move)]
    for move in moves:
        fighter = field.fighters[move.who]
        if move.run and not fighter.kit.tireless:
            events.append(Ran(move.who, fighter.blows - 1))
        elif move.status == "reload":
            events.append(_reload(fighter, move))
        elif move.status == "fetch":
            events.append(Fetched(move.who, within_reach(field, fighter) or ""))
        elif move.status == "surrender":
            events.append(Left(move.who, "surrendered"))
    if field.settings.movement == "before-attacks":
        events += land(field, moves)
    return [*events, REACHED["declare"]]


def answer(state: State, prompt: Orders | Throw, reply: Ordered | Roll) -> Events:
    if isinstance(prompt, Throw) and isinstance(reply, Roll):
        answer = own_throws.answer if prompt.why == "regain control" else animals.answer
        return answer(state, prompt, reply)
    assert isinstance(prompt, Orders) and isinstance(reply, Ordered)
    return [OrdersGiven(prompt.side, reply.orders)]


def _reload(fighter: Fighter, move: Move) -> Reloaded:
    slot, weapon = fighter.kit.slot(fighter.held), fighter.in_hand.weapon
    assert slot is not None
    to_go = 0 if move.hasty else (fighter.reloading or weapon.reload_rounds) - 1
    if to_go:
        return Reloaded(fighter.id, weapon.name, to_go, fighter.loaded[slot], fighter.spare[slot], move.ammo)
    return Reloaded(fighter.id, weapon.name, 0, weapon.magazine, fighter.spare[slot] - 1, move.ammo)


def land(field: Field, moves: list[Move]) -> Events:
    """Move everyone. Whoever opens the range beyond all pursuit has escaped."""
    if not any(move.travels for move in moves):
        return []
    bands, contacts = positions_after(field, moves)
    after = field.placed(bands, contacts)
    ranges = tuple(
        [
            after.range_between(each, after.nearest_enemy(each)) if after.standing(1 - each.side) else None
            for each in after.fighters
        ]
    )
    events: Events = [Moved(tuple(bands), ranges, tuple(sorted(contacts)))]
    for move in moves:
        fighter = after.fighters[move.who]
        if (
            move.status == "open"
            and fighter.condition == "fighting"
            and after.standing(1 - fighter.side)
            and not ranges[move.who]
        ):
            watchers = (each for each in after.fighters if each.side != fighter.side and each.conscious)
            if not any(after.range_between(fighter, each) for each in watchers):
                events.append(Left(move.who, "escaped"))
    return events
