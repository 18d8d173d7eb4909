"""The tables of abbreviated combat."""

from collections.abc import Callable
from typing import get_args

from engine.basics.tables import table
from engine.characters.upp import characteristic_dm
from engine.systems.abbreviated import tables as abbreviated
from engine.systems.abbreviated.settings import Arena
from journal.basics.english import signed
from journal.notes.tables import spans
from journal.notes.why import Rows


def _situations() -> list[Rows]:
    def situation(total: int) -> str:
        found = abbreviated.row_for(abbreviated.SITUATIONS, total)
        return f"{found} ({signed(abbreviated.SITUATION_DMS[found])})"

    return [spans("2D", "situation", range(2, 13), situation)]


def _characteristic_dms() -> list[Rows]:
    return [spans("score", "DM", range(16), lambda n: signed(characteristic_dm(n)))]


def _protection() -> list[Rows]:
    rows = table("mongoose")["protection"].items()
    return [
        [
            ["armour", "protection"],
            *([each, ", ".join(f"{n} at TL {tl}" for tl, n in levels)] for each, levels in rows),
        ]
    ]


def _damage() -> list[Rows]:
    return [[["weapon", "damage"], *map(list, table("mongoose")["damage"].items())]]


def _tests() -> list[Rows]:
    places = get_args(Arena)
    return [
        [[kind, *places]]
        + [
            [str(n), *(" or ".join(abbreviated.cell(kind, place, n)) for place in places)]
            for n in range(2, 13)
        ]
        for kind in abbreviated.KINDS.values()
    ]


TABLES: dict[str, Callable[[], list[Rows]]] = {
    "situations": _situations,
    "characteristic dms": _characteristic_dms,
    "protection": _protection,
    "damage": _damage,
    "tests": _tests,
}
