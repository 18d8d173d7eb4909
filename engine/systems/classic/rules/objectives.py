"""Whether each side got what it came for. These are our own rulings."""

from engine.core.events import Ending, FightEnded
from engine.systems.classic.model.field import Field
from engine.systems.classic.model.state import State
from engine.systems.classic.rules.legal_attacks import stays_down

JUDGED_FIRST = ("escape", "hold")


def has_objectives(field: Field) -> bool:
    """Whether there is more to judge than who holds the field."""
    return any(party.objective.goal != "defeat" for party in field.parties) or any(
        each.kit.protected for each in field.fighters
    )


def ending(state: State, how: Ending, holder: int | None = None, leaver: int | None = None) -> FightEnded:
    """The end of a fight. `holder` is the side that is left with the field, and wins a plain fight."""
    field = state.field
    if not has_objectives(field):
        return FightEnded(how, holder, leaver)
    met = [side for side in (0, 1) if _has_met(state, side, how, holder, leaver)]
    if first := [side for side in met if field.parties[side].objective.goal in JUDGED_FIRST]:
        met = first
    return FightEnded(how, met[0] if len(met) == 1 else None, leaver, tuple(met))


def _has_met(state: State, side: int, how: Ending, holder: int | None, leaver: int | None) -> bool:
    field = state.field
    ours = [each for each in field.fighters if each.side == side]
    if any(each.kit.protected and each.condition == "dead" for each in ours):
        return False
    match field.parties[side].objective.goal:
        case "defeat":
            return holder == side
        case "subdue":
            return holder == side and not any(
                each.condition == "dead" for each in field.fighters if each.side != side
            )
        case "hold":
            if how != "held":
                return holder == side or (leaver == 1 - side)
            return any(
                not stays_down(state.moves, each) and not field.fleeing(each) for each in field.standing(side)
            )
    # Those who are left standing when nobody can stop them any longer are as good as away.
    unhindered = leaver is not None or (how != "held" and field.ground.way_out)
    away = [
        each for each in ours if each.condition == "escaped" or (each.condition == "fighting" and unhindered)
    ]
    left_behind = [each for each in ours if each not in away and not each.carried_off]
    return bool(away) and not any(each.conscious or each.kit.protected for each in left_behind)


def rounds_to_hold(field: Field) -> int | None:
    """After this many rounds the fight ends, if a side means to hold."""
    return min(
        (party.objective.rounds for party in field.parties if party.objective.goal == "hold"), default=None
    )
