"""The rulebook's steps in order. The procedure asks; it never rolls or chooses."""

import engine.classic.fold_rulings  # noqa: F401 (it adds to the fold)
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
    quick_draw,
    refereeing,
    surprise,
)
from engine.classic.fold import fold
from engine.classic.recovery import recoveries
from engine.classic.state import State
from engine.events import FightEnded
from engine.mistake import Mistake
from engine.orders import Attack, Move, Order
from engine.procedure import Procedure, Step, Turn
from engine.prompts import Ordered, Orders, Prompt, Reply

STEPS: dict[str, Step[State]] = {
    "muster": Step(mustering.ask),
    "surprise": Step(surprise.ask, surprise.answer),
    "range": Step(encounter_range.ask, encounter_range.answer),
    "band": Step(encounter_range.ask_band, encounter_range.answer_band),
    "escape": Step(escape.ask, escape.answer),
    "quick draw": Step(quick_draw.ask, quick_draw.answer),
    # Each round:
    "move": Step(movement.ask, movement.answer),
    "declare": Step(declaring.ask, declaring.answer),
    "resolve": Step(attacks.ask, attacks.answer),
    "effects": Step(effects.ask),
    "alarm": Step(surprise.ask_alarm, surprise.answer_alarm),
    "morale": Step(morale.ask, morale.answer),
    "round end": Step(ending.ask),
}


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


def _check_orders(state: State, asked: Prompt, reply: Reply) -> None:
    if not (isinstance(asked, Orders) and isinstance(reply, Ordered)):
        raise Mistake("That does not answer what was asked.")
    if tuple([order.who for order in reply.orders]) != asked.who:
        raise Mistake("Each fighter needs one order.")
    for order in reply.orders:
        if rule := barred(state, asked, order):
            raise Mistake(f"{state.sheets[order.who].name} cannot do that ({rule}).")


PROCEDURE = Procedure(STEPS, fold, _check_orders, recoveries)


def call_off(state: State) -> Turn[State]:
    """Wounds already placed still take effect."""
    return PROCEDURE.settle(state, [*refereeing.falls(state), FightEnded("called off")])
