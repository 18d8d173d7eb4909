"""The orders that are worth playing out beside those suggested for the player's side.

Each changes one fighter's order, or has the whole side fight on or give up.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.core.system import Rival, Trial
from engine.systems.classic.model.orders import Action, Attack, Move, Order, Ordered, Orders, without_reason
from engine.systems.classic.model.state import State
from engine.systems.classic.preview import suits_the_aim
from engine.systems.classic.steps.procedure import options
from engine.systems.classic.tactics.acting import is_called_for
from engine.systems.classic.tactics.attacking import LOW_ON_BLOWS
from engine.systems.classic.tactics.duties import withdrawing, would_take_cover, yielding
from engine.systems.classic.tactics.moving import moves_for
from engine.systems.classic.tactics.outlook import Outlook
from engine.systems.classic.tactics.prospects import can_give_up
from engine.systems.classic.tactics.sense import has_a_use_for_cover
from engine.systems.classic.tactics.survey import survey_of

A_SMALL_FIGHT = 8
"""With more standing, a fight takes longer to play out, and one order matters less."""
GIVING_UP = ("yield", "withdraw")
TRIED = "tried"
"""It marks the orders that are to be given the trial's figures as their reason."""


def rivals(state: State, prompt: Orders, suggested: Ordered) -> list[Rival]:
    field, orders = state.field, suggested.orders
    if prompt.side != state.player_side or len(field.standing(0) + field.standing(1)) > A_SMALL_FIGHT:
        return []
    found = [Rival(Ordered(way), gives_up=True) for way in _ways_to_give_up(state, prompt, orders)]
    if any(order.reason.startswith(GIVING_UP) for order in orders):
        orders = _fighting_on(state, prompt, orders)
        found.append(Rival(Ordered(orders)))
    for at, order in enumerate(orders):
        for other in _other_orders(state, prompt, order):
            found.append(Rival(Ordered((*orders[:at], replace(other, reason=TRIED), *orders[at + 1 :]))))
    return found


def _fighting_on(state: State, prompt: Orders, orders: tuple[Order, ...]) -> tuple[Order, ...]:
    moves = moves_for(state.field, prompt.who, undaunted=True)
    return tuple(
        replace(move, reason=TRIED) if order.reason.startswith(GIVING_UP) else order
        for order, move in zip(orders, moves, strict=True)
    )


def _ways_to_give_up(state: State, prompt: Orders, orders: tuple[Order, ...]) -> Iterator[tuple[Order, ...]]:
    if prompt.why != "move" or not can_give_up(state.field, prompt.side):
        return
    survey = survey_of(state.field)
    for way_out in (withdrawing, yielding):
        way = tuple(
            (_is_open_to_advice(state, order) and way_out(survey, survey.seen[order.who], 0)) or order
            for order in orders
        )
        if Ordered(way).bare() != Ordered(orders).bare():
            yield way


def _is_open_to_advice(state: State, order: Order) -> bool:
    """An order of the player's own stands, and so does a temperament that they have chosen."""
    return bool(order.reason) and state.fighters[order.who].kit.temperament == "steady"


def _other_orders(state: State, prompt: Orders, given: Order) -> Iterator[Order]:
    field, fighter = state.field, state.fighters[given.who]
    if not _is_open_to_advice(state, given) or fighter.kit.protected or field.fleeing(fighter):
        return
    seen = {_effect(state, given)}
    for order in options(state, prompt, given.who):
        if _is_fitting(state, order) and (effect := _effect(state, order)) not in seen:
            seen.add(effect)
            yield order


def _effect(state: State, order: Order) -> object:
    """It is the same for orders that come to much the same thing."""
    if isinstance(order, Move) and order.enemy is not None:
        return order.status, order.run, order.contact and order.enemy, state.fighters[order.enemy].band
    if isinstance(order, Attack):
        return (
            order.weapon,
            order.target,
            order.use,
            order.weakened and state.fighters[order.who].blows <= LOW_ON_BLOWS,
        )
    return without_reason(order)


def _is_fitting(state: State, order: Order) -> bool:
    """Nobody is told to desert, to strike the fallen, or to go against the side's aim, whatever the trials say."""
    field, fighter = state.field, state.fighters[order.who]
    if isinstance(order, Action):
        return is_called_for(field, order)
    enemy = order.enemy if isinstance(order, Move) else order.target
    if enemy is not None and state.fighters[enemy].condition != "fighting":
        return False
    if isinstance(order, Attack):
        subduing = field.parties[fighter.side].objective.goal == "subdue"
        return bool(order.weapon) and (suits_the_aim(field, order) if subduing else not order.pulled)
    if order.status == "cover":
        survey = survey_of(field)
        return would_take_cover(field, fighter.side) and has_a_use_for_cover(
            Outlook(survey, survey.seen[order.who])
        )
    return order.status not in ("surrender", "leave")


def explained(rival: Rival, trial: Trial, suggested: Trial) -> Ordered:
    assert isinstance(rival.reply, Ordered)
    if trial.won > suggested.won:
        reason = f"wins more::{trial.won}:{trial.fights}:{suggested.won}"
    else:
        reason = f"loses fewer::{trial.fallen}:{trial.fights}:{suggested.fallen}"
    percent = max(1, round(100 * suggested.won / suggested.fights))
    reasons = {TRIED: reason} | {f"{way}::0": f"{way}::{percent}" for way in GIVING_UP}
    return Ordered(
        tuple(replace(order, reason=reasons.get(order.reason, order.reason)) for order in rival.reply.orders)
    )
