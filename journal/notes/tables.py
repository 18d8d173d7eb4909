"""The tables that every rule system shares, drawn from the engine's own data."""

from collections.abc import Callable
from functools import partial
from itertools import groupby
from typing import Any

from engine.basics.dice import chance
from engine.basics.tables import table
from engine.characters.skills import group_skills
from engine.equipment.editions import book_armoury, book_four, book_one, stand_ins
from engine.equipment.gear import COLUMNS, RANGES, Weapon
from engine.play import solo
from journal.basics.english import percent, signed
from journal.notes.asides import REACTIONS
from journal.notes.labels import short_name
from journal.notes.why import Rows

WEAPON_HEADINGS: dict[str, list[str]] = {
    "range": list(RANGES),
    "armour": list(COLUMNS),
    "scores": ["uses", "penalty", "bonus", "weakened"],
    "wounds": ["wound", "kg", "rounds"],
}


def weapon_cells(name: str, weapon: Weapon) -> list[str]:
    if name in ("range", "armour"):
        return ["no" if dm is None else signed(dm) for dm in getattr(weapon, name)]
    if name == "wounds":
        return [
            str(weapon.wound),
            f"{(weapon.grams + weapon.ammo_grams) / 1000:g}",
            str(weapon.magazine or ""),
        ]
    return [
        "DEX" if weapon.gun else "STR" if weapon.required else "",
        f"under {weapon.required[0]}: {signed(weapon.required[1])}" if weapon.required else "",
        f"{weapon.advantage[0]}+: {signed(weapon.advantage[1])}" if weapon.advantage else "",
        signed(weapon.weakened) if weapon.weakened else "",
    ]


def weapon_row(name: str, weapon: Weapon) -> Rows:
    return [["weapon", *WEAPON_HEADINGS[name]], [weapon.name, *weapon_cells(name, weapon)]]


def _weapons(name: str) -> Rows:
    """The 1981 rows, each followed by its 1977 row where that differs."""
    rows = [["weapon", *WEAPON_HEADINGS[name]]]
    for old, new in zip(book_one("1977").weapons, book_one("1981").weapons, strict=True):
        cells = weapon_cells(name, new)
        if any(cells):
            rows.append([new.name, *cells])
        if weapon_cells(name, old) != cells:
            rows.append(["(in 1977)", *weapon_cells(name, old)])
    return rows


def _military(name: str) -> Rows:
    rows = [
        [f"{short_name(weapon.name)} {_brief_mode(mode)}".strip(), *weapon_cells(name, mode)]
        for weapon in book_four().weapons
        for mode in weapon.in_each_mode()
    ]
    return [["weapon", *WEAPON_HEADINGS[name]], *rows]


def _brief_mode(mode: Weapon) -> str:
    """Only what sets a row apart from the weapon's others, like "HE x4"."""
    ammo = {"discarding sabot": "DS", "high explosive": "HE", "tranquilliser": "tranq"}.get(
        mode.ammo, mode.ammo
    )
    return " ".join(filter(None, [ammo, f"x{mode.rounds_per_attack}" if mode.automatic else ""]))


def weapon_tables(name: str) -> list[Rows]:
    """All that one attack needs, on one page."""
    old, new = (book_armoury(each).weapon(name) for each in ("1977", "1981"))
    tables = []
    for kind, headings in WEAPON_HEADINGS.items():
        rows = [[_brief_mode(mode) or "single", *weapon_cells(kind, mode)] for mode in new.in_each_mode()]
        if not new.modes:
            earlier = weapon_cells(kind, old)
            rows = (
                [["both", *earlier]]
                if earlier == rows[0][1:]
                else [["1981", *rows[0][1:]], ["1977", *earlier]]
            )
        if any(rows[0][1:]):
            tables.append([["", *headings], *rows])
    return tables


def spans(heading: str, what: str, numbers: range, value: Callable[[int], str]) -> Rows:
    runs = [(list(run), each) for each, run in groupby(numbers, value)]
    return [
        [heading, what],
        *([f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]), each] for run, each in runs),
    ]


def _habits_row(type: str, row: dict[str, Any]) -> list[str]:
    edge = "if more" if type == "chaser" else "with surprise"
    speed = (
        f"{row['speed']}, at least {row['slowest']}"
        if "slowest" in row
        else " or ".join(map(str, row["speed"]))
    )
    return [type, str(row.get("attack", "if able") or edge), str(row["flee"] or "if surprised"), speed]


def _chances() -> list[Rows]:
    return [
        [
            ["need", *(f"{n}+" for n in range(3, 13))],
            ["chance", *(percent(chance(n)) for n in range(3, 13))],
        ]
    ]


def _group_skills() -> list[Rows]:
    weapons = book_one("1981").weapons + book_four().weapons + stand_ins("1981").weapons
    covered = {
        skill: ", ".join(weapon.name for weapon in weapons if skill in weapon.covered_by)
        for skill in group_skills()
    }
    return [[["skill", "covers"], *([skill, names] for skill, names in covered.items() if names)]]


def _habits() -> list[Rows]:
    return [
        [[f"{rules} type", "attack", "flee", "speed"], *(_habits_row(*each) for each in rows.items())]
        for rules, rows in table("habits").items()
    ]


def _reaction() -> list[Rows]:
    return [
        spans(
            "2D",
            "reaction",
            range(2, 13),
            lambda n: (
                REACTIONS.get(word := solo.REACTIONS[n - 2], word).removeprefix("they ").removeprefix("are ")
            ),
        )
    ]


def _weapon_table(name: str) -> list[Rows]:
    return [_weapons(name)]


TABLES: dict[str, Callable[[], list[Rows]]] = {
    **{name: partial(_weapon_table, name) for name in WEAPON_HEADINGS},
    "military": lambda: [_military(name) for name in WEAPON_HEADINGS],
    "chances": _chances,
    "group skills": _group_skills,
    "habits": _habits,
    "reaction": _reaction,
}
