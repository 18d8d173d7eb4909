"""A side's orders: one table with a row for each fighter, or for one fighter the list of their options."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, partial
from typing import Self

from msgspec.structs import replace
from textual.content import Content

from engine.core.procedure import Turn
from engine.core.prompts import Reply
from engine.systems.classic.model.orders import Attack, Move, Order, Ordered, Orders, without_reason
from engine.systems.classic.model.state import State
from engine.systems.classic.preview import same_order
from engine.systems.classic.steps import procedure
from journal.basics.text import fit
from journal.basics.text import width as text_width
from journal.notes.why import Point
from tui.systems.classic.missing import Missing, beyond_reach, beyond_the_book, missing
from tui.systems.classic.order_lists import (
    UNSAID,
    attacks_listed,
    moves_listed,
    one_of_each,
    plain,
    read_deed,
    target_of,
    what_is_done,
)
from tui.systems.classic.order_notes import asides, rules_behind
from tui.systems.classic.order_rows import row_for
from tui.systems.classic.order_table import OrderTable, counted_up, warning
from tui.systems.classic.second_thoughts import Change
from tui.systems.question import Question, side_style
from tui.widgets.columns import GAP, beside
from tui.widgets.menu import Menu
from tui.widgets.page import Command
from tui.widgets.text import HURT, QUIET, STRONG, line, paragraph
lazy from engine.play.rehearsal import Rehearsal

A_SHORT_LIST = 7
"""With more options than this, the player is asked first what, and then at whom."""
ROOM_TO_EXPLAIN = 48
"""With so many columns to spare, what explains an order stands beside the table and not under it."""


class OrdersQuestion(Question):
    state: State
    outlives_its_answer = True

    def __init__(self, state: State, prompt: Orders, suggested: Ordered, manual: tuple[int, ...]) -> None:
        super().__init__(state)
        self.prompt, self.manual = prompt, manual
        self.suggested, self.orders = suggested.orders, list(suggested.orders)
        self.row = cache(lambda order: row_for(state, self.cast, order))
        self.warning = lru_cache(1)(lambda orders: warning(state, self.cast, orders))
        self.fighters = Menu(len(self.orders))
        self._missing_for = cache(
            lambda who: missing(state, prompt.why, who) + beyond_reach(state, self.cast, who)
        )
        self.enemy: dict[int, int] = {}
        """Whom each fighter's moves name."""
        self.every_option: list[Order] = []
        self.listed: list[Order] = []
        self.list: Menu | None = None
        self.aiming = False
        """The list is of targets for one thing."""
        self.change: Change | None = None
        self._above = 1
        if len(self.orders) == 1:
            self._open_list()

    @property
    def given(self) -> Order:
        """The chosen fighter's order as it stands."""
        return without_reason(self.orders[self.fighters.at])

    @property
    def order(self) -> Order:
        """The one under the cursor."""
        return self.listed[self.list.at] if self.list else self.given

    @property
    def focus(self) -> int:  # type: ignore[override]
        return self.prompt.who[self.fighters.at]

    @property
    def target(self) -> int | None:  # type: ignore[override]
        return None if isinstance(self.order, Move) else self.order.target

    @property
    def title(self) -> str:  # type: ignore[override]
        if not self.list:
            return self.summary()
        asked = (
            "Whom does {} aim at?"
            if self.aiming
            else "How does {} move?"
            if self.prompt.why == "move"
            else "What does {} do?"
        )
        return asked.format(self.cast.name(self.focus))

    def summary(self, reply: Reply | None = None) -> str:
        return f"{'Moves' if self.prompt.why == 'move' else 'Attacks'} for {self.cast.side(self.prompt.side)}"

    @property
    def confirm(self) -> str:  # type: ignore[override]
        return "Choose" if self.list and (len(self.orders) > 1 or self._other_targets()) else "Confirm"

    def options(self) -> list[Order]:
        given = self.given
        if isinstance(given, Move):
            own = None if self.orders[self.fighters.at].reason else given.enemy
            return moves_listed(self.state, given, self.enemy.get(given.who, own))
        return attacks_listed(self.state, self.prompt, given)

    def _give(self, order: Order, at: int | None = None) -> None:
        """An order that is the suggestion again keeps its reason."""
        at = self.fighters.at if at is None else at
        same = without_reason(self.suggested[at]) == without_reason(order)
        self.orders[at] = self.suggested[at] if same else without_reason(order)

    def _show(self, orders: list[Order], chosen: Order) -> None:
        self.listed = [chosen if plain(each) == plain(chosen) else each for each in orders]
        self.list = Menu(len(orders), self.listed.index(chosen) if chosen in self.listed else 0)

    def _open_list(self) -> None:
        options = self.every_option = self.options()
        self.aiming = False
        self._show(one_of_each(options, self.given) if len(options) > A_SHORT_LIST else options, self.given)

    def _other_targets(self) -> list[Order]:
        """The second step, if the option under the cursor has one."""
        order = self.order
        taken_as_it_is = len(self.orders) == 1 and order == self.given
        if self.aiming or taken_as_it_is or len(self.listed) == len(self.every_option):
            return []
        alike = [each for each in self.every_option if what_is_done(each) == what_is_done(order)]
        return alike if len(alike) > 1 else []

    def _back(self) -> None:
        if self.aiming:
            self._open_list()
        else:
            self.list = None

    def _cycle(self, by: int) -> None:
        """Targets have a key of their own, so the arrows go through what is done."""
        options = [
            each for each in one_of_each(self.options(), self.given) if getattr(each, "deed", None) != UNSAID
        ]
        at = options.index(plain(self.given)) if plain(self.given) in options else -by
        self._give(options[(at + by) % len(options)])

    def _change(self, order: Order) -> None:
        self._give(order)
        if self.list:
            self._open_list()

    def _next_enemy(self) -> None:
        order, field = self.order, self.state.field
        enemies = [each.id for each in field.standing(1 - self.prompt.side)]
        now = target_of(order)
        if now is None:
            now = self.enemy.get(order.who, field.nearest_enemy(field.fighters[order.who]).id)
        for enemy in [each for each in enemies if each > now] + enemies:
            if isinstance(order, Move):
                changed: Order = order if order.enemy is None else replace(order, enemy=enemy)
            else:
                changed = replace(order, target=enemy)
            if self._is_legal(changed):
                self.enemy[order.who] = enemy
                if getattr(changed, "deed", None) != UNSAID:
                    self._change(changed)
                return

    def _is_legal(self, order: Order) -> bool:
        return not procedure.forbidden_by(self.state, self.prompt, order)

    def _switch_mode(self, attack: Attack) -> None:
        fighter = self.state.fighters[attack.who]
        arm = fighter.arm_for(attack)
        modes = [0, *(arm if arm and not arm.ready else fighter.in_hand).other_bursts, 0]
        rounds = modes[modes.index(attack.switch_to or modes[attack.switch]) + 1]
        self._change(replace(attack, switch=bool(rounds), switch_to=rounds))

    def _same_for_all(self) -> None:
        """Everyone does the same kind of thing to the same enemy. Whoever cannot keeps their order."""
        model = self.order
        for at, who in enumerate(self.prompt.who):
            if order := same_order(self.state, self.prompt, model, who):
                self._give(order, at)

    def commands(self) -> list[Command]:
        order, own = self.order, []
        if len(self.state.field.standing(1 - self.prompt.side)) > 1 and not self.aiming:
            own.append(Command("t", "Target", self._next_enemy, "Name the next enemy"))
        if isinstance(order, Attack) and self._is_legal(replace(order, switch=True)):
            own.append(
                Command(
                    "s",
                    "Switch mode",
                    partial(self._switch_mode, order),
                    "Single shots or bursts, from next round",
                )
            )
        if isinstance(order, Attack) and self._is_legal(replace(order, other_grip=True)):
            regrip = partial(self._change, replace(order, other_grip=not order.other_grip))
            own.append(Command("h", "Handhold", regrip, "Hold on, or float free"))
        if self.list:
            back = [Command("escape", "Back", self._back)] if len(self.orders) > 1 or self.aiming else []
            return [Command("up", "Choose", None), *own, *back]
        return [
            Command("right", "Change", lambda: self._cycle(1), "The next option for this fighter"),
            *own,
            Command("space", "List", self._open_list, "Every option for this fighter, with its odds"),
            Command("a", "All", self._same_for_all, "The same order for everyone"),
        ]

    def why(self) -> list[Point]:
        points = rules_behind(self.state, self.order, self.row(self.order))
        not_offered = self._missing() + beyond_the_book(self.state, self.prompt.why, self.focus)
        return [*points, Point("odds"), *(Point(*each) for each in not_offered)]

    def _missing(self) -> Missing:
        return self._missing_for(self.focus)

    def take_key(self, key: str) -> bool:
        if key == "left" and not self.list:
            self._cycle(-1)
            return True
        return key not in ("pageup", "pagedown") and (self.list or self.fighters).key(key)

    def click(self, y: int) -> bool:
        again = (self.list or self.fighters).click(y - self._above)
        if again and not self.list:
            self._open_list()
            return False
        return again

    def reply(self) -> Ordered | None:
        self._as_last_seen()
        if not self.list:
            return Ordered(tuple(self.orders))
        order = self.order
        if not isinstance(order, Attack) and order.deed == UNSAID:
            about = "Such as: force the airlock. For a throw, add it at the end: force the airlock 2D+1 8+"
            self.page.ask_text(
                f"{self.cast.short[order.who]} tries to…",
                read_deed,
                lambda deed: self._say(replace(order, deed=deed)),
                about=about,
            )
        elif targets := self._other_targets():
            self._show(targets, order)
            self.aiming = True
        else:
            self._give(order)
            if len(self.orders) == 1:
                return Ordered(tuple(self.orders))
            self.list, self.aiming = None, False
        return None

    def _say(self, order: Order) -> None:
        if len(self.orders) > 1:
            self.list = None
        self._change(order)

    def _as_they_stand(self) -> tuple[Order, ...]:
        """The side's orders, counting the one under the cursor."""
        orders = list(self.orders)
        if self.order != self.given and getattr(self.order, "deed", None) != UNSAID:
            orders[self.fighters.at] = self.order
        return tuple(orders)

    def as_it_stands(self) -> Ordered:
        self._give(self._as_they_stand()[self.fighters.at])
        return Ordered(tuple(self.orders))

    def second_thoughts(self) -> Iterator[None]:
        """They are dropped if by then the player has made a change of their own, or has opened a list to make one."""
        if self.change:
            return
        rehearsal = Rehearsal(Turn([], self.state, self.prompt), Ordered(self.suggested))
        yield from rehearsal.steps()
        advice = rehearsal.advice
        assert isinstance(advice, Ordered)
        choosing = self.aiming or (self.list and len(self.orders) > 1)
        if advice.orders != self.suggested and self._as_they_stand() == self.suggested and not choosing:
            self.change = Change(self.suggested, advice.orders)
            self._suggest(advice.orders)

    def _suggest(self, orders: tuple[Order, ...]) -> None:
        self.suggested, self.orders = orders, list(orders)
        if self.list:
            self._open_list()

    def _as_last_seen(self) -> None:
        """A key that comes hard on the heels of second thoughts was meant for the orders before them."""
        if self.change and self.change.unseen and self._as_they_stand() == self.suggested:
            self._suggest(self.change.before)
            self.change = None
            self.page.tell(
                "Second thoughts came just as you pressed Enter, so the orders that you had read stand."
            )

    def carry_on_from(self, earlier: Self) -> None:
        unchanged = earlier.state is self.state
        if unchanged:
            self.suggested, self.change = earlier.suggested, earlier.change
        for order in earlier.as_it_stands().orders:
            own = order not in earlier.suggested
            if order.who in self.prompt.who and (own or unchanged) and self._is_legal(order):
                self._give(order, self.prompt.who.index(order.who))
        if earlier.focus in self.prompt.who:
            self.fighters.at = self.prompt.who.index(earlier.focus)
        self.enemy = earlier.enemy
        if self.list or earlier.list:
            self._open_list()

    def needs(self, width: int, most: int) -> int:
        """All of a side's orders, if they fit. A list of options, or of orders that have been counted, can scroll."""
        whole, warning = 1 + (self.list or self.fighters).count, len(self._warning(width))
        scrolls = whole > A_SHORT_LIST if self.list else whole + warning > most
        return min(most, warning + (A_SHORT_LIST + 1 if scrolls else whole + min(2, len(self._explained()))))

    def without_scrolling(self, width: int) -> int:
        """A list has its heading above it, and two lines of explanation below."""
        return 1 + self.list.count + len(self._warning(width)) + 2 if self.list else 0

    def _warning(self, width: int) -> list[Content]:
        orders = self._as_they_stand()
        warned = self.warning(orders)
        lines = paragraph(warned, width, f"bold {HURT}") if warned else []
        if self.change and orders == self.change.after:
            lines += paragraph(self.change.text(self.state, self.cast), width, STRONG)
        return lines

    def lines(self, width: int, height: int) -> list[Content]:
        menu, orders = self.list or self.fighters, self.listed if self.list else self.orders
        named = (
            0
            if self.list
            else min(width // 4, max(text_width(self.cast.short[who]) for who in self.prompt.who))
        )
        near = [
            self.row(without_reason(each)) for each in orders[max(0, menu.at - height) : menu.at + height + 1]
        ]
        lead = len("▸ ") + (named and named + 2)
        table = OrderTable(near, width - lead, self.practice)

        def draw(at: int, room: int) -> Content:
            who, row = orders[at].who, self.row(without_reason(orders[at]))
            name = fit(self.cast.short[who], named) + "  " if named else ""
            return line(
                (name, side_style(self.state, who)), table.row(row, "" if who in self.manual else QUIET)
            )

        # A warning comes before all else, then every order, and then what explains the one under the cursor.
        to_spare = width - (lead + table.width + GAP)
        listed = lead + table.width if to_spare >= ROOM_TO_EXPLAIN else width
        below = self._warning(width)
        above = [table.heading().pad_left(lead)]
        if not self.list and menu.count > height - len(above + below):
            above = paragraph(counted_up(self.state, self.cast, self.orders), width, STRONG) + above
        self._above, spare = len(above), height - len(above + below)
        if listed < width:
            return (
                above
                + beside(menu.lines(draw, listed, spare), listed, self._said(table, to_spare, spare))
                + below
            )
        explained = len(self._said(table, width, 2))
        rows_for_orders = (
            menu.count if menu.count <= spare else max(min(4, menu.count, spare), spare - explained)
        )
        lines = [*above, *menu.lines(draw, width, rows_for_orders), *below]
        return (lines + self._said(table, width, height - len(lines)))[:height]

    def _said(self, table: OrderTable, width: int, height: int) -> list[Content]:
        """About the order under the cursor. Each thing is said whole or not at all."""
        chosen, lines = self.row(self.order), list[Content]()
        texts = [(f"{chosen.text}.", "")] if table.cuts(chosen) else []
        for text, style in [*texts, *self._explained(), *((aside, QUIET) for aside in self._asides())]:
            rows = paragraph(text, width, style) if len(lines) < height else []
            lines += rows if len(lines) + len(rows) <= height else []
        return lines

    def _explained(self) -> list[tuple[str, str]]:
        """Some sentences, each with its style."""
        hidden = self.practice and self.prompt.why == "attack"
        said = [] if hidden else [(text, "") for text in self.row(self.order).explained]
        reasons = " ".join(words for _, words in self._missing())
        return said + ([(reasons, QUIET)] if reasons else [])

    def _asides(self) -> Sequence[str]:
        suggested = self.suggested[self.fighters.at]
        already_said = self.change and suggested not in self.change.before
        to_justify = suggested if without_reason(suggested) == self.order and not already_said else None
        return asides(self.state, self.cast, self.prompt, to_justify)
