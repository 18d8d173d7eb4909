"""A suggestion that has been changed while the player was reading it."""

from time import perf_counter

from engine.systems.classic.model.orders import Order, without_reason
from engine.systems.classic.model.state import State
from journal.basics.english import listed
from journal.notes.cast import Cast
from journal.notes.classic.reasons import reason_text
from tui.systems.classic.order_rows import row_for

A_GLANCE = 0.5
"""The seconds that it takes to notice the change."""


class Change:
    def __init__(self, before: tuple[Order, ...], after: tuple[Order, ...]) -> None:
        self.before, self.after, self._made = before, after, perf_counter()

    @property
    def unseen(self) -> bool:
        return perf_counter() - self._made < A_GLANCE

    def text(self, state: State, cast: Cast) -> str:
        changed = [(old, new) for old, new in zip(self.before, self.after, strict=True) if new != old]
        names = listed([cast.short[old.who] for old, _ in changed])
        old, new = changed[-1]
        was = row_for(state, cast, without_reason(old)).text
        return f"Second thoughts for {names} (was: {was}): {reason_text(new.reason, cast.whose(new.who))}."
