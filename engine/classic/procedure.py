"""The rulebook's steps in order. The procedure asks; it never rolls or chooses."""

from collections.abc import Callable
from typing import Any, NamedTuple

from engine.classic import (
    attacks,
    declaring,
    effects,
    encounter_range,
    ending,
    escape,
    morale,
    movement,
    mustering,
    surprise,
)
from engine.classic.events import Fell, FightEnded, Stage
from engine.classic.fold import apply_all
from engine.classic.recovery import recoveries
from engine.classic.state import State, muster
from engine.classic.step import Events, Next
from engine.encounter import Encounter
from engine.mistake import Mistake
from engine.orders import Attack, Move, Order
from engine.prompts import Choice, Chosen, Ordered, Orders, Prompt, Reply, Roll, Throw, check_roll


class Step(NamedTuple):
    ask: Callable[[State], Next]
    answer: Callable[[State, Any, Any], Events] | None = None


STEPS: dict[Stage, Step] = {
    "muster": Step(mustering.ask),
    "surprise": Step(surprise.ask, surprise.answer),
    "range": Step(encounter_range.ask, encounter_range.answer),
    "band": Step(encounter_range.ask_band, encounter_range.answer_band),
    "escape": Step(escape.ask, escape.answer),
    # Each round:
    "move": Step(movement.ask, movement.answer),
    "declare": Step(declaring.ask, declaring.answer),
    "resolve": Step(attacks.ask, attacks.answer),
    "effects": Step(effects.ask),
    "alarm": Step(surprise.ask_alarm, surprise.answer_alarm),
    "morale": Step(morale.ask, morale.answer),
    "round end": Step(ending.ask),
}


class Turn(NamedTuple):
    """What has just happened, the state that it leaves, and what is needed next."""

    events: Events
    state: State
    prompt: Prompt | None


def begin(encounter: Encounter) -> Turn:
    return settle(muster(encounter), [])


def prompt(state: State) -> Prompt | None:
    """What is needed next, or None when the fight is over."""
    if state.ended:
        return None
    needed = STEPS[state.stage].ask(state)
    assert not isinstance(needed, list), "a state is settled before it is stored"
    return needed


def answer(state: State, reply: Reply) -> Turn:
    """Take a reply to the prompt. An illegal one raises Mistake and changes nothing."""
    return advance(Turn([], state, prompt(state)), reply)


def advance(turn: Turn, reply: Reply) -> Turn:
    """As `answer`, for a driver that already holds the prompt."""
    _, state, asked = turn
    if asked is None:
        raise Mistake("The fight is over.")
    _check(state, asked, reply)
    take = STEPS[state.stage].answer
    assert take
    return settle(state, take(state, asked, reply))


def call_off(state: State) -> Turn:
    """End the fight at the player's word. Wounds already placed still take effect."""
    if state.ended:
        raise Mistake("The fight is over.")
    return settle(
        state, [*(each for each in effects.ask(state) if isinstance(each, Fell)), FightEnded("called off")]
    )


def settle(state: State, events: Events) -> Turn:
    """Apply events, then go on through every step that has nothing to ask."""
    happened: Events = []
    while True:
        state = apply_all(state, events)
        happened += events
        if state.ended:
            afterwards = recoveries(state)
            return Turn(happened + afterwards, apply_all(state, afterwards), None)
        needed = STEPS[state.stage].ask(state)
        if not isinstance(needed, list):
            return Turn(happened, state, needed)
        events = needed


def options(state: State, orders: Orders, who: int) -> list[Order]:
    """The legal orders for one fighter."""
    if orders.why == "move":
        return [*movement.options(state.field, who)]
    return [*declaring.options(state.field, state.moves, who)]


def barred(state: State, orders: Orders, order: Order) -> str | None:
    """The id of the rule that forbids an order, if any does."""
    if isinstance(order, Move) and orders.why == "move":
        return movement.barred(state.field, order)
    if isinstance(order, Attack) and orders.why == "attack":
        return declaring.barred(state.field, state.moves, order)
    return "no such order"


def _check(state: State, asked: Prompt, reply: Reply) -> None:
    if isinstance(asked, Throw) and isinstance(reply, Roll):
        check_roll(asked, reply)
    elif isinstance(asked, Choice) and isinstance(reply, Chosen):
        if reply.option not in asked.options:
            raise Mistake("That is not one of the choices.")
    elif isinstance(asked, Orders) and isinstance(reply, Ordered):
        if tuple([order.who for order in reply.orders]) != asked.who:
            raise Mistake("Each fighter needs one order.")
        for order in reply.orders:
            if rule := barred(state, asked, order):
                raise Mistake(f"{state.sheets[order.who].name} cannot do that ({rule}).")
    else:
        raise Mistake("That does not answer what was asked.")
