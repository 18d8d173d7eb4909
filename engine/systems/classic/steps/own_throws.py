"""The throws that a fighter makes for themselves in a round: for cover, for control and against sleep."""

from collections.abc import Iterable

from engine.core.procedure import Events, Next
from engine.core.prompts import Roll, Throw, succeeds
from engine.systems.classic.model.events import ControlThrown, CoverSought, SleepThrown
from engine.systems.classic.model.fighter import Fighter
from engine.systems.classic.model.state import State
from engine.systems.classic.rules.zero_gravity import control_throw
lazy from engine.systems.classic.rules.legal_moves import cover_throw
lazy from engine.systems.classic.rules.odds import endurance_against_sleep


def _first(state: State, test: str, fighters: Iterable[Fighter]) -> Fighter | None:
    waiting = (
        each for each in fighters if each.condition == "fighting" and (each.id, test) not in state.tested
    )
    return next(waiting, None)


def for_cover(state: State) -> Next | None:
    seeking = [state.fighters[move.who] for move in state.moves.values() if move.status == "cover"]
    if seeking and (fighter := _first(state, "cover", seeking)):
        return cover_throw(state.field, fighter) or [CoverSought(fighter.id, True)]
    return None


def to_regain_control(state: State) -> Throw | None:
    if state.field.ground.zero_g and (
        fighter := _first(state, "regain control", (each for each in state.fighters if each.adrift))
    ):
        return control_throw(state.field, fighter, None)
    return None


def to_keep_control(state: State) -> Throw | None:
    if not state.field.ground.zero_g:
        return None
    attackers = (state.fighters[thrown.shot.who] for thrown in state.thrown)
    fighter = _first(
        state, "control", (each for each in attackers if not each.kit.animal and each.id in state.attacks)
    )
    return control_throw(state.field, fighter, state.attacks[fighter.id]) if fighter else None


def against_sleep(state: State) -> Throw | None:
    """The drug wins on a total over the victim's END."""
    drugged = [each for each in state.fighters if each.drugged]
    if drugged and (fighter := _first(state, "sleep", drugged)):
        return Throw("sleep", fighter.side, target=endurance_against_sleep(fighter) + 1, who=fighter.id)
    return None


def answer(state: State, throw: Throw, roll: Roll) -> Events:
    assert throw.who is not None and throw.target
    success = succeeds(throw, roll)
    if throw.why == "sleep":
        return [SleepThrown(throw.who, roll, throw.target - 1, success)]
    if throw.why == "taking cover":
        return [CoverSought(throw.who, success, roll, throw.dms, throw.target)]
    return [ControlThrown(throw.who, roll, throw.dms, throw.target, success, throw.why == "regain control")]
