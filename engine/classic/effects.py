"""The end of the exchange: wounds take effect, and under some settings moves land."""

from engine.classic.events import REACHED, Fell, ModeSwitched
from engine.classic.fold import fold
from engine.classic.movement import land
from engine.classic.placing import injury
from engine.classic.state import State
from engine.procedure import Events


def ask(state: State) -> Events:
    events: Events = []
    for fighter in state.field.fighters:
        hurt = injury(fighter.scores, fighter.kit.animal)
        if hurt and hurt != fighter.condition and (fighter.condition == "fighting" or fighter.helpless):
            events.append(Fell(fighter.id, hurt))
    for attack in state.attacks.values():
        fighter = state.field.fighters[attack.who]
        if attack.switch and (other := fighter.in_hand.other_mode) and not injury(fighter.scores):
            events.append(ModeSwitched(attack.who, other.weapon.name, other.weapon.automatic))
    if state.field.settings.movement == "after-attacks":
        field = fold(state, events).field
        if field.standing(0) and field.standing(1):
            events += land(field, list(state.moves.values()))
    return [*events, REACHED["morale" if state.field.surprised is None else "alarm"]]
