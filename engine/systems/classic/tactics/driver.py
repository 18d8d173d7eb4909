"""Answers to choices and orders: the opposition's play, and the player's preselected suggestion."""

from engine.characters.upp import DEX
from engine.core.prompts import Choice, Chosen
from engine.systems.classic.model.field import Field
from engine.systems.classic.model.orders import Action, Attack, Order, Ordered, Orders
from engine.systems.classic.model.state import State
from engine.systems.classic.rules.legal_attacks import shots_of
from engine.systems.classic.rules.to_hit import to_hit_for_shot
from engine.systems.classic.steps.encounter_range import middle_gap
from engine.systems.classic.steps.procedure import forbidden_by
from engine.systems.classic.steps.quick_draw import drawers
from engine.systems.classic.tactics.attacking import Volley
from engine.systems.classic.tactics.moving import moves_for
from engine.systems.classic.tactics.prospects import is_hopeless, percent_to_win
from engine.systems.classic.tactics.survey import survey_of
from engine.systems.classic.tactics.temperament import LEANINGS


def give_orders(state: State, prompt: Orders) -> Ordered:
    if prompt.why == "move":
        return Ordered(moves_for(state.field, prompt.who))
    return Ordered(Volley(state.field, state.moves, prompt.side).orders(prompt.who))


def choose(state: State, prompt: Choice) -> Chosen:
    field, side = state.field, state.encounter.sides[prompt.side]
    ours, theirs = field.standing(prompt.side), field.standing(1 - prompt.side)
    goal = field.parties[prompt.side].objective.goal
    match prompt.why:
        case "band":
            return Chosen(middle_gap(state))
        case "stance" if goal == "escape":
            return Chosen(prompt.options[-1], "escape")
        case "stance" if (
            side.temperament == "cowardly"
            and len(ours) <= len(theirs)
            and "escape" in prompt.options
            and goal != "hold"
        ):
            return Chosen("escape", "afraid")
        case "stance" if _would_only_leave(field, prompt.side):
            return Chosen(prompt.options[-1], "hopeless")
        case "stance" | "broken" | "told to yield" if side.player:
            return _for_the_player(state, prompt)
        case "broken":
            cornered = (
                min(1, survey_of(field).firepower[1 - prompt.side] / len(ours))
                > LEANINGS[side.temperament].nerve
            )
            return Chosen("surrender", "cornered") if cornered else Chosen("flee", "broken")
        case "quick draw":
            mine, others = (
                max(each.scores[DEX] for each in drawers(state, n)) for n in (prompt.side, 1 - prompt.side)
            )
            return Chosen("quick draw" if mine > others else "together")
        case "pursuit" if field.parties[1 - prompt.side].objective.goal == "escape":
            return Chosen("pursue", "stop them")
        case "pursuit" if side.temperament == "reckless" and goal == "defeat":
            return Chosen("pursue", "reckless")
    # The procedure lists the plain choice, or the best placing, first.
    return Chosen(prompt.options[0])


def _would_only_leave(field: Field, side: int) -> bool:
    """Whether a side's first orders would all be to get away, because none of them can hurt the enemy."""
    ours = field.standing(side)
    if not (ours and field.standing(1 - side)) or any(each.kit.animal for each in ours):
        return False
    if any(each.power for each in survey_of(field).sides[side]):
        return False
    return all(move.reason == "hopeless" for move in moves_for(field, [each.id for each in ours]))


def _for_the_player(state: State, prompt: Choice) -> Chosen:
    """Their side fights on unless it is hopeless, and then takes the first way out that is offered."""
    field = state.field
    if (
        field.standing(0)
        and field.standing(1)
        and any(each.kit.temperament != "reckless" for each in field.standing(prompt.side))
    ):
        survey = survey_of(field)
        ways_out = [each for each in prompt.options if each in ("avoid", "escape", "flee", "surrender")]
        if ways_out and is_hopeless(survey, prompt.side, unseen="avoid" in ways_out):
            return Chosen(ways_out[0], f"withdraw::{percent_to_win(survey, prompt.side)}")
    return Chosen("fight" if "fight" in prompt.options else "fight on")


def suggest(state: State, prompt: Orders, manual: tuple[int, ...]) -> Ordered:
    """The tactics' orders, except that one of the player's own carries over while it still makes sense."""
    own = {
        order.who: order
        for order in state.last_orders
        if order.who in manual and _carries_over(state, prompt, order)
    }
    return Ordered(tuple([own.get(order.who, order) for order in give_orders(state, prompt).orders]))


def _carries_over(state: State, prompt: Orders, order: Order) -> bool:
    if order.reason or order.who not in prompt.who or forbidden_by(state, prompt, order):
        return False
    field = state.field
    if isinstance(order, Action):
        return order.act in ("grab", "break free")
    if isinstance(order, Attack):
        if order.switch or order.target is None or field.fighters[order.target].helpless:
            return False
        return any(to_hit_for_shot(state, order, shot).chance for shot in shots_of(field, state.moves, order))
    if order.status == "close" and order.run and order.enemy is not None:
        return field.range_between(field.fighters[order.who], field.fighters[order.enemy]) not in (
            "close",
            "short",
        )
    return order.status != "deed"
