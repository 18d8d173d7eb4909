"""With all moves shown, everyone names a weapon and a target."""

from engine.core.procedure import Events, Next
from engine.core.prompts import Prompt, Reply, Roll, Throw
from engine.systems.classic.model.events import REACHED, AttacksShown, Drew, OrdersGiven, Shot
from engine.systems.classic.model.orders import Attack, Order, Ordered, Orders
from engine.systems.classic.model.state import State
from engine.systems.classic.rules.legal_actions import attackers
from engine.systems.classic.rules.legal_attacks import shots_of
from engine.systems.classic.steps import own_throws


def lined_up(state: State, orders: tuple[Order, ...]) -> tuple[tuple[Shot, ...], Events]:
    """The shots that some orders call for, and the draws."""
    shots: list[Shot] = []
    draws: Events = []
    for attack in orders:
        if not isinstance(attack, Attack):
            continue
        shots += shots_of(state.field, state.moves, attack)
        fighter = state.field.fighters[attack.who]
        if (arm := fighter.arm_for(attack)) and not arm.ready and attack.weapon != fighter.held:
            draws.append(Drew(attack.who, arm.weapon.name))
    return tuple(shots), draws


def ask(state: State) -> Next:
    if state.field.settings.movement == "before-attacks" and (cover := own_throws.for_cover(state)):
        return cover
    for side in state.sides_to_go():
        if who := attackers(state, side):
            return Orders("attack", side, who)
    shots, draws = lined_up(state, state.hidden)
    return [AttacksShown(shots), *draws, REACHED["resolve"]]


def answer(state: State, prompt: Prompt, reply: Reply) -> Events:
    if isinstance(prompt, Throw) and isinstance(reply, Roll):
        return own_throws.answer(state, prompt, reply)
    assert isinstance(prompt, Orders) and isinstance(reply, Ordered)
    return [OrdersGiven(prompt.side, reply.orders)]
