"""Why: the rule behind a step, a DM or a note, with this fight's numbers and the row that applies."""

from typing import NamedTuple

from engine.core.prompts import DM, total_dm
from journal.basics.english import signed
from journal.notes.labels import dm_label, itemised, need_phrase

Rows = list[list[str]]
"""A table of the rules. The first row is the headings."""


class Point(NamedTuple):
    rule: str
    here: str = ""
    """How it applies in this fight."""
    rows: Rows | None = None


def sum_of(rule: str, target: int | None, dms: tuple[DM, ...]) -> Point:
    total = total_dm(dms)
    added = f"The DMs come to {signed(total)}: {itemised(dms)}." if dms else ""
    need = (
        ""
        if target is None
        else f" {target}+ with {signed(total)} means {target - total} on the dice: {need_phrase(target - total)}."
    )
    return Point(rule, (added + need).strip())


def about_dms(dms: tuple[DM, ...]) -> list[Point]:
    return [Point(dm.rule, f"Here, {dm_label(dm)} gives {signed(dm.value)}.") for dm in dms]
