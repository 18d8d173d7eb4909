"""The range at which the sides meet, and the bands that they start on."""

from engine.basics.tables import table
from engine.core.procedure import Events, Next
from engine.core.prompts import DM, Choice, Chosen, Roll, Throw, total_dm
from engine.equipment.gear import RANGES, Range
from engine.systems.classic.model.events import REACHED, RangeSettled, SidesPlaced
from engine.systems.classic.model.field import pair
from engine.systems.classic.model.state import State
from engine.systems.classic.rules.to_hit import SIGHT


def range_for(total: int) -> Range:
    ranges: list[Range] = table("terrain")["ranges"]
    return ranges[min(max(total, 1), len(ranges)) - 1]


def ask(state: State) -> Next:
    if state.encounter.range:
        return [RangeSettled(state.encounter.range), REACHED["band"]]
    terrain = state.encounter.terrain
    return Throw(
        "range",
        dms=(DM("terrain", state.field.rules.terrains[terrain], terrain),),
        pauses=True,
        on_a_table=True,
    )


def answer(state: State, throw: Throw, roll: Roll) -> Events:
    dm = total_dm(throw.dms)
    thrown = range_for(roll.total + dm)
    place = state.encounter.place
    seen = min(thrown, SIGHT[state.field.darkness], (place and place.longest) or thrown, key=RANGES.index)
    return [
        RangeSettled(seen, roll, throw.dms[0].value, roll.total + dm, thrown if seen != thrown else None),
        REACHED["band"],
    ]


def _gaps(state: State) -> tuple[int, int]:
    fewest, most = state.field.rules.gaps[state.range]
    return fewest, state.field.ground.within_the_walls(most)


def middle_gap(state: State) -> int:
    fewest, most = _gaps(state)
    return (fewest + most + 1) // 2


def ask_band(state: State) -> Next:
    fewest, most = _gaps(state)
    if fewest == most:
        return _place(state, most)
    return Choice("band", state.player_side, tuple(range(fewest, most + 1)), for_both_sides=True)


def answer_band(state: State, choice: Choice, chosen: Chosen) -> Events:
    assert isinstance(chosen.option, int)
    return _place(state, chosen.option)


def _place(state: State, gap: int) -> Events:
    field = state.field
    touching = state.range == "close" and field.rules.has_contact
    contacts = [pair(a.id, b.id) for a in field.standing(0) for b in field.standing(1)] if touching else []
    first = ((field.ground.last_band or gap) - gap) // 2
    bands = tuple([first + gap * each.side for each in field.fighters])
    return [SidesPlaced(gap, bands, tuple(contacts)), REACHED["escape"]]
