"""A suggestion that has been changed while the player was reading it."""

from time import perf_counter

from engine.systems.classic.model.orders import Order
from journal.basics.english import listed
from journal.notes.cast import Cast
from journal.notes.classic.reasons import reason_text

A_GLANCE = 0.5
"""The seconds that it takes to notice the change."""


class Change:
    def __init__(self, before: tuple[Order, ...], after: tuple[Order, ...]) -> None:
        self.before, self.after, self._made = before, after, perf_counter()

    @property
    def unseen(self) -> bool:
        return perf_counter() - self._made < A_GLANCE

    def text(self, cast: Cast) -> str:
        changed = [new for old, new in zip(self.before, self.after, strict=True) if new != old]
        names = listed([cast.short[order.who] for order in changed])
        because = reason_text(changed[-1].reason, cast.whose(changed[-1].who))
        return f"Second thoughts for {names}: {because}."
