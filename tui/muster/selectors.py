"""The rows of the muster: each shows one part of the plan, and knows the values that it can take."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, get_args

from msgspec.structs import asdict

from engine.characters.sheet import Temperament
from engine.core.encounter import Cover, Darkness, Shelter
from engine.equipment.gear import RANGES
from engine.systems import fight_rules, system_for, usual_settings
from journal.basics.english import listed
from journal.campaign.encounter_file import setting_values
from journal.campaign.intentions import OBJECTIVES, PLACES
from journal.campaign.plan import Plan, preset_of, set_place
from journal.notes.narrators import narrator_for

LEFT_BEHIND = (("guns",), ("guns", "armour"), ("weapons",), ("weapons", "armour"), ("armour",))


class Selector(NamedTuple):
    """A field with a few values."""

    label: str
    table: Plan
    field: str
    values: dict[Any, str]
    """Each value with its words."""
    default: object = None
    also: Callable[[Any], object] = bool
    """What else follows from a new value."""

    @property
    def value(self) -> object:
        return self.table.get(self.field, self.default)

    @property
    def words(self) -> str:
        """A file may hold a value that is not among those offered."""
        value = self.value
        if isinstance(value, list):
            return listed(value)
        return self.values.get(value, str(value or "none"))

    def set(self, value: object) -> None:
        value = list(value) or None if isinstance(value, tuple) else value
        self.also(value)
        self.table.pop(self.field, None)
        if value != self.default:
            self.table[self.field] = value

    def turn(self, by: int) -> None:
        values = list(self.values)
        self.set(values[((-by if self.at is None else self.at) + by) % len(values)])

    @property
    def at(self) -> int | None:
        value = tuple(self.value) if isinstance(self.value, list) else self.value
        return list(self.values).index(value) if value in self.values else None


def _plain(words: Sequence[str]) -> dict[str, str]:
    return {word: word for word in words}


def encounter_selectors(plan: Plan) -> list[Selector]:
    rules = plan["rules"]
    system = Selector(
        "Rules", plan, "rules", {name: narrator_for(name).title(name) for name in fight_rules()}
    )
    if not system_for(rules).has_ground:
        return [system]
    terrains = {name: f"{name} (range DM {dm:+})" for name, dm in system_for(rules).terrains(rules).items()}
    presets: dict[str | None, str] = {None: "as the terrain has it"}
    presets |= {name: name for name in PLACES}
    presets["a bar"] += ", where both sides only mean to subdue"
    sides = {side["name"]: f"{side['name']} has it" for side in plan["sides"]}
    return [
        system,
        Selector(
            "Place",
            {"place": preset_of(plan) or _own_place(plan)},
            "place",
            presets,
            also=partial(set_place, plan),
        ),
        Selector("Terrain", plan, "terrain", terrains),
        Selector("Range", plan, "range", {None: "throw for it", **_plain(RANGES)}),
        Selector("Surprise", plan, "surprise", {None: "throw for it", "none": "nobody has it", **sides}),
    ]


def _own_place(plan: Plan) -> str | None:
    return plan["place"].get("name", "your own") if plan.get("place") else None


def place_selectors(plan: Plan) -> list[Selector]:
    """The particulars of a place, once there is one."""
    if "place" not in plan:
        return []
    place = plan["place"]
    walls = {at: f"{at} range at most" if at else "none" for at in (None, *RANGES)}
    exits = {
        "both": "at both ends",
        **{side["name"]: f"behind {side['name']}" for side in plan["sides"]},
        "none": "none",
    }
    return [
        Selector(
            "  Walls", place, "longest", walls, also=lambda longest: longest or place.pop("exits", None)
        ),
        *([Selector("  Exits", place, "exits", exits, "both")] if "longest" in place else []),
        Selector("  Cover", place, "cover", {None: "as the terrain has it", **_plain(get_args(Shelter))}),
    ]


def setting_selectors(plan: Plan) -> list[Selector]:
    settings = usual_settings(plan["rules"])
    usual = asdict(settings)
    ground = [
        Selector("Darkness", plan, "darkness", _plain(get_args(Darkness)), "none"),
        Selector(
            "Air", plan, "vacuum", {False: "there is air", True: "vacuum, where shots are quiet"}, False
        ),
        Selector("Gravity", plan, "zero_g", {False: "there is gravity", True: "zero gravity"}, False),
        Selector(
            "World",
            plan,
            "world_size",
            {None: "standard gravity"} | {size: f"size {size}" for size in range(11)},
        ),
    ]
    words = narrator_for(plan["rules"]).setting_words
    return (ground if system_for(plan["rules"]).has_ground else []) + [
        Selector("", plan["settings"], name, {value: words[name, value] for value in values}, usual[name])
        for name, values in setting_values(settings).items()
    ]


def objective_selectors(plan: Plan, side: Plan) -> list[Selector]:
    has_ground = system_for(plan["rules"]).has_ground
    return [Selector("Aim", side, "objective", OBJECTIVES, "defeat")] if has_ground else []


def side_selectors(side: Plan) -> list[Selector]:
    # Left unsaid in a file, the first side would be the player's.
    side.setdefault("player", False)
    return [
        Selector("Played as", side, "player", {False: "non-players", True: "your characters"}),
        Selector("Weapons", side, "stowed", {False: "in hand", True: "stowed"}, False),
        Selector(
            "Without", side, "leave_behind", {None: "none", **{kinds: listed(kinds) for kinds in LEFT_BEHIND}}
        ),
        Selector("Cover", side, "cover", _plain(get_args(Cover)), "none"),
        Selector("Vehicle", side, "vehicle", {False: "none", True: "in use"}, False),
        Selector("Temper", side, "temperament", _plain(get_args(Temperament)), "steady"),
    ]


def fit_to_rules(plan: Plan) -> None:
    """Drop whatever the chosen rules have no place for."""
    known = asdict(usual_settings(plan["rules"]))
    plan["settings"] = {name: value for name, value in plan["settings"].items() if name in known}
    system = system_for(plan["rules"])
    if not system.has_ground:
        for field in ("terrain", "range", "surprise", "darkness", "world_size", "vacuum", "zero_g", "place"):
            plan.pop(field, None)
        for side in plan["sides"]:
            side.pop("objective", None)
            side.pop("protect", None)
    elif plan.get("terrain") not in system.terrains(plan["rules"]) and (
        plan.get("terrain") or not plan.get("range")
    ):
        plan["terrain"] = "city"
