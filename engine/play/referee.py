"""Making a ruling, at any step of any rule system."""

from engine.basics.mistake import Mistake
from engine.characters.upp import Scores
from engine.core import rulings as r
from engine.core.encounter import MOST_IN_A_SIDE
from engine.core.events import FightEnded
from engine.core.figures import arrival_with_figures
from engine.core.procedure import Turn
from engine.core.rulings import Ruling
from engine.core.state import FightState
from engine.play.turns import system_of


def rule(state: FightState, ruling: Ruling) -> Turn:
    """An impossible ruling raises Mistake and changes nothing."""
    system = system_of(state)
    _check(state, ruling)
    ruling = system.checked_ruling(state, ruling)
    if isinstance(ruling, r.Rearmed | r.Reinforced):
        ruling = arrival_with_figures(ruling, state.encounter, system.tables(state.encounter))
    after = system.procedure.apply_events(state, [ruling])
    if isinstance(ruling, r.Stopped):
        following = [*system.on_calling_off(after), FightEnded("called off", ruling.winner)]
    else:
        following = system.after_ruling(after, ruling)
    return system.procedure.settle(state, [ruling, *following])


def rescore(state: FightState, who: int, scores: Scores, reason: str = "") -> r.Rescored:
    """Heal or hurt. Unlike a wound, it takes effect at once."""
    return r.Rescored(who, scores, system_of(state).condition_at(state, who, scores), reason=reason)


def _check(state: FightState, ruling: Ruling) -> None:
    if state.ended:
        raise Mistake("The fight is over. Undo its ending first.")
    if type(ruling) not in system_of(state).rulings:
        raise Mistake("These rules have no place for that ruling.")
    named = (*getattr(ruling, "whos", ()), getattr(ruling, "who", None) or 0)
    if any(not 0 <= who < len(state.fighters) for who in named):
        raise Mistake("There is no such fighter.")
    if isinstance(ruling, r.Reinforced):
        standing = sum(each.side == ruling.side and each.condition == "fighting" for each in state.fighters)
        if standing + len(ruling.sheets) > MOST_IN_A_SIDE:
            raise Mistake(
                f"A side has at most {MOST_IN_A_SIDE} fighters standing, and this one has {standing}."
            )
    if isinstance(ruling, r.DMRemoved):
        dms = state.fighters[ruling.who].dms
        if ruling.dm not in (dms.against if ruling.against else dms.own):
            raise Mistake("There is no such DM to remove.")
