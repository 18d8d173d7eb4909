"""A Classic fight's pictures: the field at one instant, and the whole fight."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.core.state import Moment
from engine.equipment.gear import Range
from engine.systems.classic.model import events as e
from engine.systems.classic.model.state import State
from journal.basics.english import counted, number, plural
from journal.basics.text import capital
from journal.notes.blocks import Block
from journal.notes.cast import Cast
from journal.notes.classic.diagram import caption, diagram
from journal.notes.narration import block, cast_of
from journal.notes.pictures import Chart, Figure, Strip, Track


def strip_block(moment: Moment[State], last: Moment[State], at: Range | None) -> Block:
    """The field after an event."""
    state, cast = moment.after, cast_of(moment)
    return replace(block("diagram", diagram(state, cast, at), moment, last), picture=strip(state, cast, at))


def strip(state: State, cast: Cast, at: Range | None) -> Strip:
    field = state.field
    alike: dict[tuple[str, Figure], list[int]] = {}
    for each in (each for each in state.fighters if each.on_the_field):
        up = each.condition == "fighting"
        figure = Figure(
            "",
            each.side == state.player_side,
            each.band,
            not up,
            up and each.cover != "none",
            up and field.in_contact(each),
        )
        alike.setdefault((cast.kind(each.id), figure), []).append(each.id)
    figures = [
        replace(figure, name=cast.short[whos[0]] if len(whos) == 1 else f"{len(whos)} {plural(kind)}")
        for (kind, figure), whos in alike.items()
    ]
    said = caption(state, at)
    sides = " and ".join(f"{cast.side(side)}{_strength(state, side)}" for side in (0, 1))
    walls = () if field.ground.last_band is None else (0, field.ground.last_band)
    return Strip(
        capital(f"The range bands, with {sides}: {said.replace('nearest: ', 'the nearest at ')}."),
        said,
        tuple(figures),
        walls,
        field.ground.exits,
    )


def _strength(state: State, side: int) -> str:
    up = len(state.field.standing(side))
    return f" ({up} standing)" if up > 1 else ""


def chart(moments: Sequence[Moment[State]]) -> Chart | None:
    end, cast = moments[-1].after, cast_of(moments[-1])
    if not end.rounds_fought:
        return None
    starts = [moment.before for moment in moments if isinstance(moment.event, e.RoundBegan)]
    rows = [*starts[: end.rounds_fought], end]
    hits = {(each.event.who, each.after.round) for each in moments if isinstance(each.event, e.Wounded)}
    tracks = []
    for fighter in end.fighters:
        there = [row for row, state in enumerate(rows) if fighter.id < len(state.fighters)]
        up = [row for row in there if rows[row].fighters[fighter.id].condition == "fighting"]
        shown = range(there[0], min(there[-1], max(up, default=there[0]) + 1) + 1)
        tracks.append(
            Track(
                cast.short[fighter.id],
                fighter.side == end.player_side,
                shown[0],
                tuple(rows[row].fighters[fighter.id].band for row in shown),
                tuple(row for row in shown if (fighter.id, row) in hits),
                "down" if fighter.down else "up" if fighter.condition == "fighting" else "gone",
            )
        )
    sides = (end.player_side, 1 - end.player_side)
    losses = "; ".join(
        f"{cast.side(side)}, {number(sum(end.fighters[who].down for who in cast.members(side)))} down"
        for side in sides
    ).replace(", no down", ", none down")
    alt = (
        f"A chart of {counted(end.rounds_fought, 'round', words=True)}, "
        f"with each fighter's range band and the hits and falls: {losses}."
    )
    ours, theirs = (capital(cast.side(side).removeprefix("the ")) for side in sides)
    return Chart(alt, (ours, theirs), tuple(tracks))
