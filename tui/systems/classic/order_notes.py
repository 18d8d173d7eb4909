"""What is said about an order: the rules behind it, why it is suggested, and what else bears on it."""

from collections.abc import Sequence

from engine.systems.classic.model.orders import Action, Move, Order, Orders
from engine.systems.classic.model.state import State
from engine.systems.classic.tactics.risk import with_the_risks_shown
from journal.notes.cast import Cast
from journal.notes.classic.reasons import reason_text
from journal.notes.classic.why import about_attack
from journal.notes.labels import itemised
from journal.notes.why import Point
from tui.systems.classic.missing import missing
from tui.systems.classic.order_rows import Row, doings

MOST_IDLE_LISTED = 7


def rules_behind(state: State, order: Order, row: Row) -> list[Point]:
    if isinstance(order, Move):
        rules = [*(["run"] if order.run else []), "movement", "bands"]
        return [Point(order.status, row.explained[0]), *map(Point, rules)]
    if isinstance(order, Action):
        return [Point(order.act, " ".join(row.explained[1:]))]
    if row.odds and row.odds.to_hit.dms:
        points = about_attack(state, order, row.odds.to_hit.dms, row.odds.to_hit.target)
        return [*points, Point("clubbed")] if order.use == "clubbed" else points
    return [Point("coup de grace" if row.odds else "drawing" if order.weapon else "attack")]


def asides(state: State, cast: Cast, prompt: Orders, to_justify: Order | None) -> Sequence[str]:
    """`to_justify` is the suggestion, if the cursor is on it."""
    said = []
    if state.next_dms:
        said.append(f"Whoever throws next also takes {itemised(state.next_dms)}, which these odds leave out.")
    if to_justify and to_justify.reason not in ("", "lesson"):
        reason = (
            with_the_risks_shown(state.field, to_justify)
            if isinstance(to_justify, Move)
            else to_justify.reason
        )
        said.append(f"Suggested because {reason_text(reason, cast.whose(to_justify.who))}.")
    said += doings(state, cast, 1 - prompt.side)
    idle = [each.id for each in state.field.standing(prompt.side) if each.id not in prompt.who]
    for who in idle[:MOST_IDLE_LISTED]:
        said += [f"{cast.short[who]}: {words}" for _, words in missing(state, "attack", who)[:1]]
    return said
