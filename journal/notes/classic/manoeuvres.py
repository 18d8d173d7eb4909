"""Moves told in a few words, and rounds of nothing else told as one."""

from collections.abc import Sequence

from engine.basics.dice import chance
from engine.core.events import Event, StageReached
from engine.core.prompts import total_dm
from engine.core.state import Moment
from engine.equipment.gear import RANGES, Range
from engine.systems.classic.model import events as e
from engine.systems.classic.model.orders import Move
from engine.systems.classic.model.state import State
from journal.basics.english import NUMBERS, counted, number, verb
from journal.notes.cast import Cast
from journal.notes.classic.movement import move_phrase
from journal.notes.narration import Narration

FEW = 3
"""More people or attacks than this are counted, and not named."""
ONLY_MOVING = (
    StageReached,
    e.RoundBegan,
    e.OrdersGiven,
    e.MovesShown,
    e.Ran,
    e.Moved,
    e.AttacksShown,
    e.Drew,
    e.RoundEnded,
    e.ModeSwitched,
    e.ShotsCancelled,
)


def group_name(cast: Cast, whos: Sequence[int]) -> str:
    """Some of one side: by name, as the whole side, or by number."""
    state = cast.state
    side = state.fighters[whos[0]].side
    up = {each.id for each in state.fighters if each.side == side and each.condition == "fighting"}
    if up == set(whos) and (len(whos) > FEW or len(whos) == len(cast.members(side)) > 2):
        return cast.side(side)
    if len(whos) <= FEW or any(state.fighters[who].side != side for who in whos):
        return cast.names(whos)
    return f"{number(len(whos)) if len(whos) < len(NUMBERS) else f'some {len(whos)}'} of {cast.side(side)}"


def _phrase(cast: Cast, move: Move, state: State) -> str:
    if move.status == "close":
        if move.contact and state.field.in_contact(state.fighters[move.who]):
            return "come to grips"
        return "rush forward" if move.run else "advance"
    if move.status == "open":
        return (
            "step back"
            if move.contact
            else "run"
            if state.field.fleeing(state.fighters[move.who])
            else "fall back"
        )
    return move_phrase(cast, move).replace("take cover", "make for cover")


def moves_in_short(cast: Cast, moments: list[Moment[State]], narration: Narration) -> list[str]:
    events, sentences = [moment.event for moment in moments], []
    moved = next((moment for moment in moments if isinstance(moment.event, e.Moved)), None)
    if shown := next((moment for moment in moments if isinstance(moment.event, e.MovesShown)), None):
        state, clauses = (moved or shown).after, []
        for side in (state.player_side, 1 - state.player_side):
            alike: dict[str, list[int]] = {}
            for move in shown.after.moves.values():
                if state.fighters[move.who].side == side and move.status not in ("stand", "deed"):
                    alike.setdefault(_phrase(cast, move, state), []).append(move.who)
            if alike:
                *others, last = (
                    f"{group_name(cast, whos)} {verb(does, len(whos) > 1)}" for does, whos in alike.items()
                )
                clauses.append(f"{', '.join(others)}, while {last}" if others else last)
        sentences += clauses
    if moved and (now := nearest_range(moved.after)) != nearest_range(moved.before) and now:
        sentences.append(narration.vary("range now", f"That makes it {now} range", f"The range is now {now}"))
    if not any(sentences) and any(isinstance(event, e.AttacksShown) and not event.shots for event in events):
        sentences.append("Nobody attacks")
    return sentences


def nearest_range(state: State) -> Range | None:
    field = state.field
    if not field.standing(1):
        return None
    ranges = (field.range_between(each, field.nearest_enemy(each)) for each in field.standing(0))
    return min(filter(None, ranges), key=RANGES.index, default=None)


def is_a_lull(section: Sequence[Moment[State]]) -> bool:
    """A whole round in which nothing but the range changes."""

    def is_nothing(event: Event) -> bool:
        hopeless = isinstance(event, e.AttackThrown) and not (
            event.hit or chance(event.target_number - total_dm(event.dms))
        )
        return hopeless or isinstance(event, ONLY_MOVING)

    whole = isinstance(section[0].event, e.RoundBegan) and isinstance(section[-1].event, e.RoundEnded)
    # The first round has the opening diagram, and may be one of surprise.
    return whole and section[0].after.round > 1 and all(is_nothing(moment.event) for moment in section)


def tell_lull(moments: list[Moment[State]]) -> tuple[str, str]:
    start, end = moments[0].after, moments[-1].after
    cast, rounds, clauses = Cast(start), end.round - start.round + 1, []
    deeds: set[str] = set()
    for side in (start.player_side, 1 - start.player_side):
        moves = [
            move
            for moment in moments
            if isinstance(moment.event, e.MovesShown)
            for move in moment.after.moves.values()
        ]
        own = [move for move in moves if start.fighters[move.who].side == side]
        most = max(
            ("stand", "close", "open", "leave"),
            key=lambda status: sum(move.status == status for move in own) * (1 if status == "stand" else 3),
        )
        does = {"stand": "wait", "close": "come on", "open": "give ground", "leave": "make for the way out"}[
            most
        ]
        whos = [each.id for each in start.field.standing(side)]
        clauses.append(f"{group_name(cast, whos)} {verb(does, len(whos) > 1)}")
        deeds.add(does)
    if len(deeds) == 1:
        clauses = [f"both sides {deeds.pop()}"]
    was, now = _gap(start), _gap(end)
    if was == now:
        gap = (
            f"the gap stays at {counted(now, 'band', words=True)}"
            if now
            else "they stay as near as they were"
        )
    else:
        gap = (
            f"the gap {'closes' if now < was else 'opens'} from "
            f"{counted(was, 'band', words=True)} to {number(now) if now else 'nothing'}"
        )
    at = f": {nearest_range(end)} range" if was != now and nearest_range(end) else ""
    heading = f"Rounds {start.round} {'and' if rounds == 2 else 'to'} {end.round}"
    return heading, f"For {counted(rounds, 'round', words=True)} {' while '.join(clauses)}, and {gap}{at}."


def _gap(state: State) -> int:
    return min(abs(one - other) for one in state.field.bands(0) for other in state.field.bands(1))
