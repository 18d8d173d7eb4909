"""The rulebook's steps in order. The procedure asks; it never rolls or chooses."""

import engine.systems.classic.model.applying_actions
import engine.systems.classic.model.applying_rulings  # noqa: F401 (both register handlers)
from engine.basics.mistake import Mistake
from engine.core.procedure import Procedure, StageRules
from engine.core.prompts import Prompt, Reply
from engine.systems.classic.model.applying import apply_events
from engine.systems.classic.model.orders import Action, Attack, Move, Order, Ordered, Orders
from engine.systems.classic.model.state import State
from engine.systems.classic.rules.recovery import recoveries
from engine.systems.classic.steps import (
    attacks,
    declaring,
    effects,
    encounter_range,
    ending,
    escape,
    morale,
    movement,
    mustering,
    own_throws,
    quick_draw,
    surprise,
)
lazy from engine.systems.classic.rules import legal_actions, legal_attacks, legal_moves

STAGES: dict[str, StageRules[State]] = {
    "muster": StageRules(mustering.ask),
    "surprise": StageRules(surprise.ask, surprise.answer),
    "range": StageRules(encounter_range.ask, encounter_range.answer),
    "band": StageRules(encounter_range.ask_band, encounter_range.answer_band),
    "escape": StageRules(escape.ask, escape.answer),
    "quick draw": StageRules(quick_draw.ask, quick_draw.answer),
    # Each round:
    "move": StageRules(movement.ask, movement.answer),
    "declare": StageRules(declaring.ask, declaring.answer),
    "resolve": StageRules(attacks.ask, attacks.answer),
    "effects": StageRules(effects.ask, own_throws.answer),
    "alarm": StageRules(surprise.ask_alarm, surprise.answer_alarm),
    "morale": StageRules(morale.ask, morale.answer),
    "round end": StageRules(ending.ask),
}


def options(state: State, orders: Orders, who: int) -> list[Order]:
    """The legal orders for one fighter."""
    if orders.why == "move":
        return [*legal_moves.options(state.field, who)]
    *attacks, hold_fire = legal_attacks.options(state.field, state.moves, who)
    return [*attacks, *legal_actions.options(state.field, state.moves, who), hold_fire]


def forbidden_by(state: State, orders: Orders, order: Order) -> str | None:
    """The id of the rule that forbids an order, if any does."""
    if isinstance(order, Move) and orders.why == "move":
        return legal_moves.forbidden_by(state.field, order)
    if isinstance(order, Attack) and orders.why == "attack":
        return legal_attacks.forbidden_by(state.field, state.moves, order)
    if isinstance(order, Action) and orders.why == "attack":
        return legal_actions.forbidden_by(state.field, state.moves, order)
    return "no such order"


def _check_orders(state: State, asked: Prompt, reply: Reply) -> None:
    if not (isinstance(asked, Orders) and isinstance(reply, Ordered)):
        raise Mistake("That does not answer what was asked.")
    if tuple([order.who for order in reply.orders]) != asked.who:
        raise Mistake("Each fighter needs one order.")
    for order in reply.orders:
        if rule := forbidden_by(state, asked, order):
            raise Mistake(f"{state.sheets[order.who].name} cannot do that ({rule}).")


PROCEDURE = Procedure(STAGES, apply_events, _check_orders, recoveries)
