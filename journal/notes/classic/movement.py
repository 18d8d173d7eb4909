"""Notes on moves, and the diagram that follows them."""

from msgspec.structs import replace

from engine.core.state import Moment
from engine.equipment.gear import RANGES, Range
from engine.systems.classic.model import events as e
from engine.systems.classic.model.orders import Action, Move, Order
from engine.systems.classic.model.state import State
from journal.basics.english import counted, listed, sentence, verb
from journal.notes.cast import Cast
from journal.notes.classic.diagram import positions
from journal.notes.classic.pictures import strip_block
from journal.notes.classic.reasons import reason_text
from journal.notes.labels import scores_text
from journal.notes.narration import Blocks, Narration, block, cast_of, note

MOST_DIAGRAMS = 2
LOW_ON_BLOWS = 2
PLAIN_MOVES = {
    "hide": "stay down",
    "fetch": "fetch a thrown weapon",
    "cover": "take cover",
    "surrender": "yield",
}


def move_phrase(cast: Cast, move: Move, name_enemy: bool = True) -> str:
    """A move as a plain verb phrase: "run at Mara"."""
    if move.deed:
        return "do something else"
    if move.status == "leave":
        return f"{'run' if move.run else 'make'} for the way out"
    if move.status == "reload":
        return "reload in haste" if move.hasty else f"reload with {move.ammo}" if move.ammo else "reload"
    if move.enemy is None:
        return PLAIN_MOVES.get(move.status, move.status)
    enemy = cast.name(move.enemy)
    if move.status == "open":
        if move.contact:
            return f"step back from {enemy} to short range" if name_enemy else "step back to short range"
        if move.run:
            return f"run from {enemy}" if name_enemy else "run to open the range"
        return f"back away from {enemy}" if name_enemy else "open the range"
    if move.contact:
        return f"{'run' if move.run else 'move'} to make contact" + (f" with {enemy}" if name_enemy else "")
    if move.run:
        return f"run at {enemy}"
    return f"close on {enemy}" if name_enemy else "close the range"


def reasons(cast: Cast, orders: list[Order]) -> str:
    """The tactics' reasons, for the teaching notes."""
    alike: dict[tuple[str, str], list[int]] = {}
    for order in orders:
        if order.reason and order.reason not in ("steady", "best", "evading", "lesson", "spread", "no hit"):
            if isinstance(order, Move):
                act = move_phrase(cast, order, name_enemy=False)
            elif isinstance(order, Action):
                act = f"choose to {order.act}".replace("first aid", "give first aid").replace(
                    "demand", "demand surrender"
                )
            elif not order.weapon:
                act = "hold fire"
            elif cast.sheets[order.who].animal:
                act = f"attack with {order.weapon}"
            else:
                act = f"choose the {order.weapon}" if order.weapon != "hands" else "fight bare-handed"
            alike.setdefault((act, order.reason), []).append(order.who)
    return " ".join(
        sentence(f"{cast.do(whos, act)} because {reason_text(reason, cast.their(*whos))}")
        for (act, reason), whos in alike.items()
    )


def tell_moves(moments: list[Moment[State]], narration: Narration) -> Blocks:
    cast, state = cast_of(moments[0]), moments[-1].after
    events = [moment.event for moment in moments]
    sentences = []
    if isinstance(events[0], e.MovesShown):
        sentences += _declared(cast, moments[0].after, narration)
    runners: dict[int, list[int]] = {}
    for event in events:
        if isinstance(event, e.Ran):
            runners.setdefault(event.blows, []).append(event.who)
        elif isinstance(event, e.Reloaded):
            sentences.append(_reloaded(cast, event))
    # Once the cost of running has been shown, it matters again only when the blows are nearly gone.
    if runners and (narration.first("running") or narration.in_full or min(runners) <= LOW_ON_BLOWS):
        left = listed(
            f"{cast.names(whos)} with {counted(blows, 'blow') if blows else 'none'}"
            for blows, whos in runners.items()
        )
        sentences.append(f"Running uses up a combat blow, leaving {left}")
    if isinstance(events[0], e.MovesShown) and narration.detail == "teaching":
        sentences.append(reasons(cast, [*state.moves.values()]))
    moved = next((moment for moment in moments if isinstance(moment.event, e.Moved)), None)
    changed = moved and (
        positions(moved.after) != positions(moved.before)
        or moved.after.field.contacts != moved.before.field.contacts
    )
    if moved and changed:
        if not isinstance(events[0], e.MovesShown) and moved.before.thrown:
            sentences.append(
                narration.vary("landing", "Now the moves take effect", "Then the moves are made")
            )
        if not (drawn := narration.in_full or _worth_drawing(moved, narration)) and (
            at := _range_after(moved)
        ):
            if at == narration.said.get("range"):
                sentences.append(_still_at(at, moved.after))
            elif not any(f"to {at} range" in each for each in sentences):
                sentences.append(f"The range is now {at}")
        narration.said["range"] = _range_after(moved)
    elif moved and any(move.status == "open" for move in state.moves.values() if move.who in _up(state)):
        sentences.append(narration.vary("no change", "The range does not change", "The gap stays as it was"))
    sentences += leavers(cast, moments)
    yield from note(sentences, moments[0], moments[-1])
    if moved and changed and drawn:
        yield replace(
            strip_block(moved, moments[-1], _range_after(moved)), key=block("diagram", "", moments[0]).key
        )


def _still_at(at: Range, state: State) -> str:
    if at in ("close", "short"):
        return f"The range is still {at}"
    return f"The sides are now {counted(gap_between_sides(state), 'band', words=True)} apart, still at {at} range"


def gap_between_sides(state: State) -> int:
    return min(abs(one - other) for one in state.field.bands(0) for other in state.field.bands(1))


def leavers(cast: Cast, moments: list[Moment[State]]) -> list[str]:
    events, said = [moment.event for moment in moments], []
    if at_the_door := [event.who for event in events if isinstance(event, e.ReachedTheDoor)]:
        said.append(cast.do(at_the_door, "reach the way out"))
    if escaped := [event.who for event in events if isinstance(event, e.Left) and event.how == "escaped"]:
        said.append(escape_sentence(cast, escaped, moments[0].before))
    return said


def escape_sentence(cast: Cast, whos: list[int], before: State) -> str:
    carried = [who for each in whos if (who := before.fighters[each].carrying) is not None]
    load = f", carrying {cast.names(carried)}" if carried else ""
    if before.field.ground.walled:
        return cast.do(whos, "get out and away") + load
    return (
        f"{cast.do(whos, 'are')} now beyond very long range, and {verb('have', len(whos) > 1)} escaped{load}"
    )


def _up(state: State) -> list[int]:
    return [each.id for each in state.fighters if each.condition == "fighting"]


def _declared(cast: Cast, state: State, narration: Narration) -> list[str]:
    # A deed is told in the player's own words, when it is done.
    moves = [move for move in state.moves.values() if not move.deed]
    if all(move.status == "stand" for move in moves):
        narration.said.pop("moves", None)
        if len(moves) < max(2, len(state.moves)) or state.field.surprised is not None:
            return []
        return [narration.vary("standing", "Nobody moves", "Both sides stand their ground")]
    sentences = []
    for side in (state.player_side, 1 - state.player_side):
        enemies = len(state.field.standing(1 - side))
        alike: dict[str, list[int]] = {}
        for move in moves:
            if state.fighters[move.who].side == side:
                alike.setdefault(move_phrase(cast, move, enemies > 1), []).append(move.who)
        whole = len(cast.members(side))
        if len(alike) == 1 and len(*alike.values()) == whole > 2:
            sentences.append(sentence(f"{cast.side(side)} all {next(iter(alike))}"))
        elif alike:
            ordered = sorted(alike.items(), key=lambda each: each[0] == "stand")
            clauses = [cast.do(whos, phrase) for phrase, whos in ordered]
            sentences.append(" while ".join(clauses) if len(clauses) == 2 else "; ".join(clauses))
    if len(sentences) == len(moves) == 2:
        one, other = (move_phrase(cast, move, name_enemy=False) for move in moves)
        duel = len(_up(state)) == 2
        sentences = [f"Both {one}" if duel and one == other else ", while ".join(sentences)]
    if not narration.in_full and len(moves) > 2 and narration.said.get("moves") == sentences:
        return [narration.vary("same moves", "Everyone moves as before", "The moves are the same again")]
    narration.said["moves"] = list(sentences)
    late = state.field.settings.movement == "after-attacks" and any(move.travels for move in moves)
    if late and narration.first("late moves"):
        sentences.append("Any attacks come first, and the moves take effect after them")
    return sentences


def _reloaded(cast: Cast, event: e.Reloaded) -> str:
    gun = f"{cast.name(event.who)}'s {event.weapon}"
    if event.rounds_to_go:
        return f"{gun} will take {counted(event.rounds_to_go, 'more round', words=True)} to load"
    if not event.spare:
        return f"{gun} is loaded again, with the last of its ammunition"
    return f"{gun} is loaded again, with {counted(event.spare, 'reload', words=True)} to spare"


def _range_after(moved: Moment[State]) -> Range | None:
    assert isinstance(moved.event, e.Moved)
    ranges: list[Range] = [at for who in _up(moved.after) if (at := moved.event.ranges[who])]
    return min(ranges, key=RANGES.index, default=None)


def _worth_drawing(moved: Moment[State], narration: Narration) -> bool:
    """The first few changes of range are drawn. The chart at the end stands in for the rest."""
    new_range = _range_after(moved) != narration.said.get("range")
    return (
        new_range
        and positions(moved.after) != positions(moved.before)
        and narration.times("drawn") < MOST_DIAGRAMS
    )


def tell_round(moments: list[Moment[State]], narration: Narration) -> Blocks:
    first = moments[0]
    cast, state = cast_of(first), first.after
    sentences = []
    if isinstance(first.event, e.RoundBegan):
        if first.event.round == 1:
            narration.said["range"] = state.range
            yield strip_block(first, first, state.range)
        if (surprised := state.field.surprised) is not None and not state.quickest:
            again = narration.vary(
                "still surprised",
                cast.side_does(surprised, "have still noticed nothing"),
                cast.side_does(surprised, "are still unaware") + ", so the surprise goes on",
            )
            opening = f"Taken by surprise, {cast.side(surprised)} can do nothing in this 15-second round"
            sentences.append(opening if narration.first("surprise round") else again)
    for _, event, before, _ in moments:
        if isinstance(event, e.Woke) and event.aided:
            sentences.append(f"{cast.name(event.who)} comes round at {scores_text(event.after)}")
        elif isinstance(event, e.Woke):
            wait = (
                "Three hours"
                if before.fighters[event.who].condition == "seriously wounded"
                else "Ten minutes"
            )
            sentences.append(
                f"{wait} have passed, and {cast.name(event.who)} comes round at {scores_text(event.after)}"
            )
    yield from note(sentences, first, moments[-1])
