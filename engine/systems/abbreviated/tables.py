"""The article's tables."""

from functools import cache
from typing import get_args

from engine.basics.tables import table
from engine.systems.abbreviated.settings import Arena, FightKind, Situation

SITUATION_DMS: dict[Situation, int] = dict(zip(get_args(Situation), range(-2, 3), strict=True))
SITUATIONS: dict[int, Situation] = dict(zip((2, 5, 9, 11, 12), SITUATION_DMS, strict=True))
MOODS = {4: "quick and decisive", 9: "stressful", 12: "intense"}
KINDS: dict[int, FightKind] = {2: "deadly", 7: "protracted", 10: "running", 12: "hit-and-run"}


def row_for[T](rows: dict[int, T], total: int) -> T:
    """Each row is keyed by its highest throw. A total off the table counts as its nearer end."""
    return next(row for highest, row in rows.items() if min(total, 12) <= highest)


@cache
def cell(kind: FightKind, place: Arena, total: int) -> tuple[str, ...]:
    tables = table("abbreviated")
    written = tables["tests"][kind][place][min(max(total, 2), 12) - 2]
    return tuple(tables.get(written, written).split("|"))


@cache
def listed_tests(kind: FightKind | None, place: Arena) -> tuple[str, ...]:
    """Every test in one table's column, or with no kind of fight, in all four."""
    kinds = [kind] if kind else KINDS.values()
    return tuple(
        sorted({test for each in kinds for total in range(2, 13) for test in cell(each, place, total)})
    )
