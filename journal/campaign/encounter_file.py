"""An encounter's TOML file."""

import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, get_args, get_type_hints

from msgspec.structs import replace

from engine.basics.mistake import Mistake, within
from engine.basics.names import key, look_up, one_of
from engine.basics.tables import table
from engine.characters.habits import as_a_species
from engine.characters.sheet import Sheet, Temperament
from engine.core.encounter import MOST_IN_A_SIDE, Cover, Darkness, Encounter, Settings, Side
from engine.core.figures import gear_in_use
from engine.equipment.editions import EditionName, book_armoury, edition_for
from engine.equipment.gear import RANGES, Armoury, Gear
from engine.systems import fight_rules, system_for, usual_settings
from journal.basics.english import singular
from journal.basics.text import capital
from journal.campaign.intentions import fighter_called, read_objective, read_place, without
from journal.sheets import fields

FIELDS = (
    "title",
    "about",
    "rules",
    "terrain",
    "range",
    "surprise",
    "darkness",
    "world_size",
    "vacuum",
    "zero_g",
    "place",
    "settings",
    "sides",
)
MOST_READ = 1000
"""A side that is too big to fight is still read, so that it can be cut down. This catches a slip such as 30000x."""
COUNT = re.compile(r"(\d{1,9})\s*[x×]\s+(.+)|(\d{1,9})[x×](\D.*)", re.I)

PLURAL = re.compile(r"(\d{1,9}) +(?!x )([^\W\d_][^\d,(]*?(?:men|(?<!s)s))((?:,| +[\d(]| +[A-F]\w{5}\b).*)")
WHO = "who"
"""In a table among the fighters, the entry whose gear the rest of the table changes."""

Recruit = Callable[[object], Sheet]
"""Turns one entry of `fighters`, less its count, into a sheet."""


def setting_values(settings: Settings) -> dict[str, tuple[Any, ...]]:
    return {name: get_args(kind) or (False, True) for name, kind in get_type_hints(type(settings)).items()}


def encounter_from(
    table: Mapping[str, Any], recruit: Recruit, house: Callable[[EditionName], Gear]
) -> Encounter:
    given = fields.by_field(table, FIELDS, strict=True)
    with within("title"):
        title = fields.name(given.get("title", "A Fight"))
    with within("rules"):
        rules = one_of("set of rules", fields.text(given.get("rules", "1981")), fight_rules())
    system = system_for(rules)
    if not system.has_ground and (
        unused := [field for field in ("range", "surprise", "place", "zero_g") if field in given]
    ):
        raise Mistake(f"{unused[0]}: {rules} combat has none. How it starts goes under [settings].")
    with within("range"):
        at = fields.text(given.get("range", "throw"))
        fixed_range = look_up("range", at, {"throw": None} | {each: each for each in RANGES})
    with within("terrain"):
        if "terrain" not in given and not fixed_range and system.has_ground:
            raise Mistake('it is missing. Add a line like terrain = "city" at the top, or fix the range.')
        terrain = _terrain(fields.text(given["terrain"]), rules) if "terrain" in given else ""
    with within("settings"):
        settings = _settings(given.get("settings", {}), usual_settings(rules))
    sides = _sides(
        given.get("sides"),
        lambda entry: as_a_species(recruit(entry), edition_for(rules)),
        not system.needs_opponents(settings),
    )
    armoury = book_armoury(edition_for(rules), house(edition_for(rules)))
    sides = _ready(sides[0], 1, armoury), _ready(sides[1], 2, armoury)
    with within("surprise"):
        choices: dict[str, Any] = {"throw": "throw", "none": "none", sides[0].name: 0, sides[1].name: 1}
        surprise = look_up("side", fields.text(given.get("surprise", "throw")), choices)
    with within("darkness"):
        darkness: Darkness = one_of(
            "darkness", fields.text(given.get("darkness", "none")), get_args(Darkness)
        )
    with within("world_size"):
        size = fields.text(given.get("world_size", "")).upper()
        world_size = fields.whole(10 if size == "A" else size, 0, 10) if size else None
    with within("vacuum"):
        vacuum = fields.flag(given.get("vacuum", False))
    gear = in_use(house(edition_for(rules)), sides[0].fighters + sides[1].fighters)
    with within("zero_g"):
        zero_g = fields.flag(given.get("zero_g", False))
    with within("place"):
        place = read_place(given["place"], sides, fixed_range) if given.get("place") else None
    ground = Encounter(
        title, rules, terrain, settings, sides, fixed_range, surprise, gear, darkness, world_size, vacuum
    )
    return replace(ground, zero_g=zero_g, place=place)


def _terrain(name: str, rules: str) -> str:
    found: str = one_of(
        "terrain", name, [each for row in table("terrain")["terrains"] for each in row["names"]]
    )
    if (known := system_for(rules).terrains(rules)) and found not in known:
        raise Mistake(f'the {rules} rules have no "{found}". Choose from: {", ".join(known)}.')
    return found


def _settings(table: object, defaults: Settings) -> Settings:
    changes: dict[str, Any] = {}
    known = setting_values(defaults)
    for name, value in fields.by_field(table, known, strict=True).items():
        with within(name):
            values = known[name]
            changes[name] = fields.flag(value) if True in values else one_of("value", str(value), values)
    return replace(defaults, **changes)


def _sides(tables: object, recruit: Recruit, opponents_optional: bool) -> tuple[Side, Side]:
    if not isinstance(tables, list) or len(tables) not in (2, 2 - opponents_optional):
        raise Mistake("sides: a fight has two sides, each under its own [[sides]] heading.")
    first = _side(tables[0], 1, recruit)
    unsaid = opponents_optional or "player" not in map(key, tables[0])
    second = _side(tables[1], 2, recruit, opponents_optional) if tables[1:] else Side("Opposition", ())
    if first.name.casefold() == second.name.casefold():
        raise Mistake("sides: the two sides need different names.")
    everyone = numbered(first.fighters + second.fighters)
    split = len(first.fighters)
    return (
        replace(
            first,
            fighters=everyone[:split],
            player=first.player or (unsaid and not (second.player and second.fighters)),
        ),
        replace(second, fighters=everyone[split:]),
    )


def _ready(side: Side, number: int, armoury: Armoury) -> Side:
    with within(f"side {number}"):
        with within("protect"):
            protect = tuple(fighter_called(name, side).name for name in side.protect)
        with within("leave_behind"):
            fighters = tuple(without(sheet, side.leave_behind, armoury) for sheet in side.fighters)
    return replace(side, protect=protect, fighters=fighters)


def _side(table: object, number: int, recruit: Recruit, may_be_empty: bool = False) -> Side:
    with within(f"side {number}"):
        given = fields.by_field(table, Side.__struct_fields__, strict=True)
        entries = given.pop("fighters", [])
        with within("fighters"):
            fighters = read_fighters(entries if isinstance(entries, list) else [entries], recruit)
            if not fighters and not may_be_empty:
                raise Mistake('a side needs someone to fight, like fighters = ["joe"].')
        values: dict[str, Any] = {"name": fighters[0].name if len(fighters) == 1 else f"Side {number}"}
        for field, value in given.items():
            with within(field):
                if field == "objective":
                    values[field] = read_objective(fields.text(value))
                elif field in ("protect", "leave_behind"):
                    values[field] = tuple(fields.items(value))
                elif field in ("temperament", "cover"):
                    values[field] = one_of(
                        field, fields.text(value), get_args(Cover if field == "cover" else Temperament)
                    )
                else:
                    values[field] = fields.name(value) if field == "name" else fields.flag(value)
        return Side(fighters=fighters, **values)


def split_count(entry: object) -> tuple[int, object]:
    if isinstance(entry, Mapping) and "count" in entry:
        if type(entry["count"]) is not int or entry["count"] < 1:
            raise Mistake("a count is 1 or more.")
        return entry["count"], {field: value for field, value in entry.items() if field != "count"}
    if isinstance(entry, Mapping) and isinstance(entry.get(WHO), str):
        count, who = split_count(entry[WHO])
        return count, {**entry, WHO: who}
    if not isinstance(entry, str):
        return 1, entry
    if found := PLURAL.fullmatch(entry.strip()):
        return int(found[1]), singular(found[2]) + found[3]
    found = COUNT.fullmatch(entry.strip())
    return (int(found[1] or found[3]), found[2] or found[4]) if found else (1, entry)


def read_fighters(entries: Iterable[object], recruit: Recruit) -> tuple[Sheet, ...]:
    fighters: list[Sheet] = []
    for entry in entries:
        count, who = split_count(entry)
        if len(fighters) + count > MOST_READ:
            raise Mistake(f"a side has at most {MOST_IN_A_SIDE} fighters.")
        if not count:
            raise Mistake("a count is 1 or more.")
        sheet = recruit(who)
        if sheet.dead:
            raise Mistake(f"{sheet.name} is dead. To bring them back, edit their sheet.")
        fighters += [sheet] * count
    return tuple(fighters)


def numbered(sheets: tuple[Sheet, ...]) -> tuple[Sheet, ...]:
    """Give those who share a name a number each."""
    counts = Counter(sheet.name for sheet in sheets)
    taken, named = set(counts), []
    for sheet in sheets:
        if counts[sheet.name] > 1:
            # A numbered name often starts a sentence.
            kind = capital(sheet.name)
            name = next(name for n in range(1, 2 * len(sheets) + 2) if (name := f"{kind} {n}") not in taken)
            taken.add(name)
            sheet = replace(sheet, name=name, short_name="")
        named.append(sheet)
    return tuple(named)


def joining(sheets: tuple[Sheet, ...], present: Sequence[Sheet]) -> tuple[Sheet, ...]:
    """Reinforcements, numbered on from any of their kind who are there already."""
    taken, named = {sheet.name for sheet in present}, []
    for sheet in sheets:
        if len(sheets) > 1 or taken & {sheet.name, f"{sheet.name} 1"}:
            first = 2 if sheet.name in taken else 1
            sheet = replace(
                sheet,
                name=next(name for n in itertools.count(first) if (name := f"{sheet.name} {n}") not in taken),
            )
        taken.add(sheet.name)
        named.append(sheet)
    return tuple(named)


def in_use(house: Gear, sheets: Iterable[Sheet]) -> Gear:
    """The house gear that some fighters need."""
    return Armoury(house).gear.only(gear_in_use(book_armoury("1981", house), sheets))
