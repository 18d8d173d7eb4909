"""What lies on the table: the throws of the last key that brought any, and those before them."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.core.state import Combatant, FightState, Moment
from journal.records.history import History
from tui.systems.thrown import Thrown, thrown_aside
from tui.systems.views import view_for

LOOK_BACK = 250
"""So many events hold more throws than any screen has room for."""


class Latest(NamedTuple):
    earlier: Sequence[Thrown] = ()
    throws: Sequence[Thrown] = ()
    before: Sequence[Combatant] = ()
    """Everyone as they were before that key."""
    when: FightState | None = None
    """The fight as the last of them was thrown."""

    @property
    def headline(self) -> Thrown | None:
        """The throw that matters most: the last hit, or else the last attack, or else the last with dice.

        One at the target comes before one at a neighbour.
        """

        def weight(thrown: Thrown) -> tuple[bool, ...]:
            return thrown.matters, thrown.hit, not thrown.aimed, thrown.who is not None, bool(thrown.roll)

        return max(reversed(self.throws), key=weight, default=None)


def throws_in(state: FightState, moments: Sequence[Moment]) -> list[Thrown]:
    view, table = view_for(state.encounter.rules), list[Thrown]()
    for moment in moments:
        if aside := thrown_aside(moment):
            table.append(aside)
        else:
            view.add_to_the_table(table, moment)
    return table


def latest_in(history: History) -> Latest:
    """It is read from the record, so it is as right after an undo or a restart as after a throw."""
    table = throws_in(history.state, history.moments[-LOOK_BACK:])
    if not table:
        return Latest()
    last = max(thrown.step for thrown in table)
    key = next((step for step in reversed(history.path) if step.asked and step.id <= last), history.path[0])
    return Latest(
        [thrown for thrown in table if thrown.step < key.id],
        [thrown for thrown in table if thrown.step >= key.id],
        history.state_before(key).fighters,
        history.state_before(history.steps[last]),
    )
