"""The Classic rules' own tables."""

from collections.abc import Callable

from engine.basics.tables import table
from engine.core.prompts import DM
from engine.equipment.gear import RANGES
from engine.systems.classic.model.edition import Edition, edition
from engine.systems.classic.steps.encounter_range import range_for
from engine.systems.classic.steps.escape import RANGE_DMS
from journal.basics.english import signed
from journal.notes.labels import DISTANCES, dm_label
from journal.notes.tables import spans
from journal.notes.why import Rows


def _by_edition(heading: str, labels: dict[str, str], cell: Callable[[Edition, str], str]) -> Rows:
    editions = [edition("1977"), edition("1981")]
    return [
        [heading, "1977", "1981"],
        *([label, *(cell(each, key) for each in editions)] for key, label in labels.items()),
    ]


def range_throw_row() -> Rows:
    return [
        ["total", *map(str, range(1, 13))],
        [
            "range",
            *(range_for(n).replace("very long", "v.long").replace("medium", "med.") for n in range(1, 13)),
        ],
    ]


def _gaps(rules: Edition, at: str) -> str:
    fewest, most = next(gaps for name, gaps in rules.gaps.items() if name == at)
    return f"{fewest}-{most}" if most > fewest else str(most)


def _surprise() -> list[Rows]:
    labels = {each: dm_label(DM("surprise", 0, each)) for each in edition("1981").surprise}
    return [
        _by_edition(
            "DM for",
            labels,
            lambda rules, each: signed(rules.surprise[each]) if each in rules.surprise else "",
        )
    ]


def _terrain() -> list[Rows]:
    labels = {row["names"][0]: ", ".join(row["names"]) for row in table("terrain")["terrains"]}
    dms = _by_edition(
        "terrain",
        labels,
        lambda rules, each: signed(rules.terrains[each]) if each in rules.terrains else "",
    )
    return [dms, spans("total", "range", range(1, 14), range_for)]


def _bands() -> list[Rows]:
    return [_by_edition("bands apart", {at: f"{at} ({DISTANCES[at]})" for at in RANGES}, _gaps)]


def _escape() -> list[Rows]:
    return [[["range", *RANGES], ["DM", *map(signed, RANGE_DMS.values())]]]


TABLES: dict[str, Callable[[], list[Rows]]] = {
    "surprise": _surprise,
    "terrain": _terrain,
    "bands": _bands,
    "escape": _escape,
}
