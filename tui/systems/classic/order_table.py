"""Orders laid out as a table, with their odds."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace
from textual.content import Content

from engine.systems.classic.model.orders import Action, Move, Order
from engine.systems.classic.model.state import State
from engine.systems.classic.tactics.risk import risk_of
from journal.basics.english import listed, percent, verb
from journal.basics.text import width as text_width
from journal.notes.cast import Cast
from journal.notes.classic.movement import move_phrase
from tui.systems.classic.order_rows import Row
from tui.widgets.text import BLANK, FAINT, HURT, QUIET, STRONG, line, padded, quiet

LIKELY = 0.5
MOST_WARNED_OF = 4


BAR = 5
AFTER_THE_WORDS = 4


def _odds(chance: float | None, bar: bool, style: str = "") -> Content:
    if chance is None:
        return BLANK
    full = round(chance * BAR)
    drawn = line(("▰" * full, style), ("▱" * (BAR - full), FAINT), " ") if bar else BLANK
    return line(drawn, (f"{percent(chance):>4}", style or (STRONG if chance >= LIKELY else QUIET)))


class OrderTable:
    """The words come first: the bars give way to them, and then the columns that matter least."""

    def __init__(self, rows: Sequence[Row], room: int, practice: bool) -> None:
        longest = max(text_width(row.text) for row in rows)
        columns = {"range": max(len("range"), *(len(row.range) for row in rows))}
        if not practice:
            columns |= {"roll": 4, "hit": 4, "fells": 6}
            columns |= {"own risk": 8} if any(row.risk is not None for row in rows) else {}

        def spare() -> int:
            return room - longest - sum(width + 1 for width in columns.values())

        for name in ("fells", "roll"):
            if spare() < 0:
                columns.pop(name, None)
        self.barred = []
        for name in ("own risk", "hit"):
            if name in columns and spare() >= BAR + 6 - columns[name]:
                columns[name] = BAR + 6
                self.barred.append(name)
        self.columns, self.words = columns, longest + min(spare(), AFTER_THE_WORDS)
        self.width = self.words + sum(width + 1 for width in columns.values())

    def cuts(self, row: Row) -> bool:
        return text_width(row.text) > self.words

    def heading(self) -> Content:
        return self._across(BLANK, {name: quiet(name) for name in self.columns})

    def row(self, row: Row, style: str) -> Content:
        cells = {
            "range": quiet(row.range),
            "roll": line(row.need or ("–" if row.chance is None else "")),
            "hit": _odds(row.chance, "hit" in self.barred),
            "fells": line(percent(row.odds.fells) if row.odds else ""),
            "own risk": _odds(row.risk, "own risk" in self.barred, HURT if (row.risk or 0) >= LIKELY else ""),
        }
        return self._across(line((row.text, style)), cells)

    def _across(self, words: Content, cells: dict[str, Content]) -> Content:
        pieces = [padded(words, max(1, self.words))]
        for name, width in self.columns.items():
            cell = padded(cells[name], width) if name == "range" else cells[name]
            pieces.append(cell.pad_left(width + 1 - cell.cell_length))
        return line(*pieces)


def counted_up(state: State, cast: Cast, orders: Sequence[Order]) -> str:
    """A whole side's orders in a line, for when they cannot all be listed."""
    kinds = Counter(_kind(state, cast, order) for order in orders)
    return f"All {len(orders)}: " + " · ".join(
        f"{count} {verb(kind, count > 1)}" for kind, count in kinds.most_common()
    )


def _kind(state: State, cast: Cast, order: Order) -> str:
    if isinstance(order, Move):
        if order.enemy is None:
            return move_phrase(cast, replace(order, ammo="", hasty=False))
        return f"{'run' if order.run else 'walk'} {'in' if order.status == 'close' else 'back'}"
    if isinstance(order, Action):
        return {"first aid": "give first aid", "deed": "do something else"}.get(order.act, order.act)
    if not (arm := state.fighters[order.who].arm_for(order)):
        return "hold fire"
    if order.target is None:
        return "draw"
    return "throw" if arm.weapon.grenade or order.use == "thrown" else "shoot" if arm.weapon.gun else "strike"


def warning(state: State, cast: Cast, orders: Sequence[Order]) -> str:
    """Names those of the player's people whom their moves will probably bring down."""
    if not state.field.parties[state.fighters[orders[0].who].side].player:
        return ""
    risks = {order.who: risk_of(state.field, order) for order in orders if isinstance(order, Move)}
    likely = sorted((who for who in risks if risks[who] >= LIKELY), key=lambda who: -risks[who])
    named = [f"{cast.short[who]} ({percent(risks[who])})" for who in likely[:MOST_WARNED_OF]]
    more = [f"{len(likely) - len(named)} more"] if len(likely) > len(named) else []
    return f"! {listed(named + more)} will probably be down by the end of this round." if likely else ""
