"""Objectives and places in words."""

from engine.core.encounter import Objective
from engine.equipment.editions import book_four
from engine.systems.classic.model.state import State
from engine.systems.classic.rules.objectives import has_objectives
from journal.basics.english import counted, listed
from journal.notes.cast import Cast

OUR_ORDERS = {
    "cover": "taking cover",
    "pulled": "pulled blows",
    "grab": "grabbing",
    "first aid": "first aid",
    "carry": "carrying the fallen",
    "pick up": "picking up weapons",
    "demand": "demanding surrender",
}


def aim_text(cast: Cast, side: int, objective: Objective) -> str:
    """To follow "mean to"."""
    return {
        "defeat": f"defeat {cast.side(1 - side)}",
        "subdue": f"subdue {cast.side(1 - side)} without killing",
        "escape": "get away",
        "hold": f"hold out for {counted(objective.rounds, 'round', words=True)}",
    }[objective.goal]


def aims(state: State) -> list[str]:
    """What each side wants, unless both only want to win."""
    cast, sides = Cast(state), state.encounter.sides
    if all(side.objective.goal == "subdue" for side in sides):
        said = ["Neither side means to kill anyone"]
    else:
        said = [
            cast.side_does(number, f"mean to {aim_text(cast, number, side.objective)}")
            for number, side in enumerate(sides)
            if side.objective.goal != "defeat"
        ]
    if protected := [each.id for each in state.fighters if each.kit.protected]:
        said.append(cast.do(protected, "must be kept alive"))
    left_behind = {side.leave_behind for side in sides}
    if len(left_behind) == 1 and sides[0].leave_behind:
        return [*said, f"Nobody has brought {listed(sides[0].leave_behind, 'or')}"]
    return said + [
        cast.side_does(number, f"have come without {listed(side.leave_behind, 'or')}")
        for number, side in enumerate(sides)
        if side.leave_behind
    ]


def place_sentence(state: State) -> str:
    place, ground = state.encounter.place, state.field.ground
    if not place or not place.longest:
        return ""
    if len(place.exits) == 1:
        way_out = f"the only way out is behind {Cast(state).side(place.exits[0])}"
    else:
        way_out = (
            "there is a way out at each end"
            if ground.exits[1:]
            else "there is a way out"
            if place.exits
            else "there is no way out"
        )
    return f"The walls allow no more than {place.longest} range, and {way_out}"


def verdict(cast: Cast, state: State) -> str:
    """Who got what they came for, in a fight that had objectives."""
    ended, field = state.ended, state.field
    assert ended and ended.met is not None
    clauses: list[str] = []
    for side, party in enumerate(field.parties):
        goal, enemy = party.objective.goal, cast.side(1 - side)
        lost = [
            each.id
            for each in field.fighters
            if each.side == side and each.kit.protected and each.condition == "dead"
        ]
        killed = [each.id for each in field.fighters if each.side != side and each.condition == "dead"]
        if side in ended.met:
            still_there = ended.leaver != side and not all(
                state.has_fled(each) for each in field.standing(side)
            )
            done = {
                "defeat": "have won",
                "subdue": f"have beaten {enemy} without killing anyone",
                "escape": "are free to leave" if still_there else "have got away",
                "hold": "have held out",
            }
            clauses.insert(0, cast.side_does(side, done[goal]))
        elif lost:
            clauses.append(cast.side_does(side, f"have failed to keep {cast.names(lost)} alive"))
        elif goal == "subdue" and killed:
            clauses.append(
                cast.side_does(side, f"have killed {cast.names(killed)}, which was never the plan")
            )
        elif goal == "escape":
            some = any(each.side == side and each.condition == "escaped" for each in field.fighters)
            clauses.append(
                cast.side_does(side, "have not all got away" if some else "have failed to get away")
            )
        elif goal == "hold":
            clauses.append(cast.side_does(side, "have failed to hold out"))
    *most, last = clauses + ([] if ended.winner is not None else ["there is no victor"]) or [""]
    return f"{', '.join(most)}, and {last}" if most else last


def our_rulings(state: State) -> str:
    """For the foot of a post: which of our own rules were used."""
    field = state.field
    tried = {kind for party in field.parties for kind in party.tried}
    used = ["objectives"] if has_objectives(field) else []
    used += ["walls"] if field.ground.walled else []
    used += [words for kind, words in OUR_ORDERS.items() if kind in tried]
    return f"The rules for {listed(used)} are Rangeband's own, not the book's." if used else ""


def book_four_credit(state: State) -> str:
    military = book_four().names - {each.name for each in state.encounter.house.weapons}
    used = state.encounter.zero_g or any(military & {*sheet.weapons, *sheet.armour} for sheet in state.sheets)
    return ", with Book 4, Mercenary" if used else ""
