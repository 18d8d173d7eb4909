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
from journal.notes.classic.movement import gap_between_sides, move_phrase
from journal.notes.narration import Narration

FEW = 3
"""More people or attacks than this are counted, and not named."""
CLOSING = {"advance", "rush forward", "close in"}
OPENING = {"fall back", "fall back at a run"}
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
    numbered_in_a_row = len({cast.kind(who) for who in whos}) == 1 and max(whos) - min(whos) == len(whos) - 1
    if len(whos) <= FEW or numbered_in_a_row or any(state.fighters[who].side != side for who in whos):
        return cast.names(whos)
    return f"{number(len(whos)) if len(whos) < len(NUMBERS) else f'some {len(whos)}'} of {cast.side(side)}"


def _phrase(cast: Cast, move: Move, before: State, after: State) -> str:
    """Nothing is said of one who stands, or who was at grips already."""
    was, now = before.fighters[move.who], after.fighters[move.who]
    if move.status in ("stand", "deed") or (move.status == "close" and before.field.in_contact(was)):
        return ""
    if move.status == "close":
        if move.contact and after.field.in_contact(now):
            return "wade in"
        return "rush forward" if move.run else "advance"
    if move.status == "open":
        return "step back" if move.contact else "fall back at a run" if move.run else "fall back"
    if move.status == "cover":
        return "look in vain for cover" if now.cover == "none" and after is not before else "make for cover"
    return move_phrase(cast, move)


def _one_sides_moves(cast: Cast, side: int, before: State, after: State) -> dict[str, list[int]]:
    alike: dict[str, list[int]] = {}
    for move in before.moves.values():
        if before.fighters[move.who].side == side and (does := _phrase(cast, move, before, after)):
            alike.setdefault(does, []).append(move.who)
    if "advance" in alike and "rush forward" in alike:
        alike["close in"] = sorted(alike.pop("advance") + alike.pop("rush forward"))
    return alike


def moves_in_short(cast: Cast, moments: list[Moment[State]], narration: Narration) -> list[str]:
    """Both sides' moves and the range that they make, in one sentence if that is not too long."""
    sentences = []
    if shown := next((moment for moment in moments if isinstance(moment.event, e.MovesShown)), None):
        sentences = _declared(cast, shown.after, moments, narration)
    moved = next((moment for moment in moments if isinstance(moment.event, e.Moved)), None)
    if moved and (now := nearest_range(moved.after)) and now != nearest_range(moved.before):
        if not sentences:
            sentences = [f"The range is now {now}"]
        elif now != "close" or "to grips" not in " ".join(sentences):
            sentences[-1] += narration.vary(
                "range now", f", which makes it {now} range", f", and the range is now {now}"
            )
    events = [moment.event for moment in moments]
    if not sentences and any(isinstance(each, e.AttacksShown) and not each.shots for each in events):
        # Someone who grabs, or calls for surrender, has not been idle.
        return [] if any(isinstance(each, e.ActionTaken) for each in events) else ["Nobody attacks"]
    return sentences


def _declared(cast: Cast, shown: State, moments: list[Moment[State]], narration: Narration) -> list[str]:
    landed = (each.after for each in reversed(moments) if isinstance(each.event, e.Moved | e.CoverSought))
    after, sides = next(landed, shown), (shown.player_side, 1 - shown.player_side)
    moves = [alike for side in sides if (alike := _one_sides_moves(cast, side, shown, after))]
    last_round = narration.said.get("moves in short")
    narration.said["moves in short"] = moves
    if moves == last_round and moves:
        deeds = {does for alike in moves for does in alike}
        if len(moves) == 2 and deeds & CLOSING and deeds & OPENING:
            return [narration.vary("chase", "The chase goes on", "The pursuit continues")]
        if len(moves) == 1 and deeds <= CLOSING:
            whos = sorted(who for each in moves[0].values() for who in each)
            return [f"{group_name(cast, whos)} {verb('keep coming', len(whos) > 1)}"]
    at_grips = len(moves) == 2 and all("wade in" in alike for alike in moves)
    clauses = [
        [
            f"{group_name(cast, whos)} {verb(does, len(whos) > 1)}"
            for does, whos in alike.items()
            if not (at_grips and does == "wade in")
        ]
        for alike in moves
    ]
    if at_grips:
        return [*clauses[0], *clauses[1], "The two sides come to grips"]
    if [len(each) for each in clauses] == [1, 1]:
        if moves[0].keys() == moves[1].keys():
            return [_both_do(cast, shown, moves)]
        return [f"{clauses[0][0]} as {clauses[1][0]}"]
    return [f"{', '.join(others)}, while {last}" if others else last for *others, last in clauses]


def _both_do(cast: Cast, state: State, moves: list[dict[str, list[int]]]) -> str:
    """The same move is made on each side, though perhaps not by everyone."""
    (does,) = moves[0]
    whos = [who for alike in moves for who in alike[does]]
    if len(whos) == len(state.field.standing(0) + state.field.standing(1)):
        return f"Both sides {does}"
    if len(whos) <= FEW:
        return f"{cast.names(whos)} {does}"
    first, second = (alike[does] for alike in moves)
    likewise = f"as {verb('do', len(second) > 1)} {group_name(cast, second)}"
    return f"{group_name(cast, first)} {verb(does, len(first) > 1)}, {likewise}"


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
    was, now = gap_between_sides(start), gap_between_sides(end)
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
