"""The rows of the muster: each shows one part of the plan, and knows the values that it can take."""

from collections.abc import Sequence
from typing import Any, NamedTuple, get_args

from msgspec.structs import asdict

from engine.classic.edition import edition, usual_settings
from engine.encounter import Cover, Darkness, EditionName
from engine.gear import RANGES
from engine.sheet import Temperament
from journal.campaign.encounter_file import setting_values
from journal.campaign.plan import Plan
from journal.notes.settings import SETTINGS as SETTING_WORDS


class Dial(NamedTuple):
    """A field with a few values."""

    label: str
    table: Plan
    field: str
    values: dict[Any, str]
    """Each value with its words."""
    default: object = None

    @property
    def value(self) -> object:
        return self.table.get(self.field, self.default)

    def set(self, value: object) -> None:
        self.table.pop(self.field, None)
        if value != self.default:
            self.table[self.field] = value

    def turn(self, by: int) -> None:
        values = list(self.values)
        self.set(values[((values.index(self.value) if self.value in values else -by) + by) % len(values)])


def _plain(words: Sequence[str]) -> dict[str, str]:
    return {word: word for word in words}


def encounter_dials(plan: Plan) -> list[Dial]:
    names = {name: f"Classic, {name}" for name in get_args(EditionName)} | {
        "abbreviated": "abbreviated, by Matt Adams"
    }
    system = Dial("Rules", plan, "rules", names)
    if plan["rules"] == "abbreviated":
        return [system]
    rules = edition(plan["rules"])
    terrains = {name: f"{name} (range DM {dm:+})" for name, dm in rules.terrains.items()}
    sides = {side["name"]: f"{side['name']} has it" for side in plan["sides"]}
    return [
        system,
        Dial("Terrain", plan, "terrain", terrains),
        Dial("Range", plan, "range", {None: "throw for it", **_plain(RANGES)}),
        Dial("Surprise", plan, "surprise", {None: "throw for it", "none": "nobody has it", **sides}),
    ]


def setting_dials(plan: Plan) -> list[Dial]:
    settings = usual_settings(plan["rules"])
    usual = asdict(settings)
    ground = [
        Dial("Darkness", plan, "darkness", _plain(get_args(Darkness)), "none"),
        Dial("Air", plan, "vacuum", {False: "there is air", True: "vacuum, where shots are quiet"}, False),
        Dial(
            "World",
            plan,
            "world_size",
            {None: "standard gravity"} | {size: f"size {size}" for size in range(11)},
        ),
    ]
    return ([] if plan["rules"] == "abbreviated" else ground) + [
        Dial("", plan["settings"], name, {value: SETTING_WORDS[name, value] for value in values}, usual[name])
        for name, values in setting_values(settings).items()
    ]


def side_dials(side: Plan) -> list[Dial]:
    # Left unsaid in a file, the first side would be the player's.
    side.setdefault("player", False)
    return [
        Dial("Played as", side, "player", {False: "non-players", True: "your characters"}),
        Dial("Weapons", side, "stowed", {False: "in hand", True: "stowed"}, False),
        Dial("Cover", side, "cover", _plain(get_args(Cover)), "none"),
        Dial("Vehicle", side, "vehicle", {False: "none", True: "in use"}, False),
        Dial("Temper", side, "temperament", _plain(get_args(Temperament)), "steady"),
    ]


def fit_to_rules(plan: Plan) -> None:
    """Drop whatever the chosen rules have no place for."""
    known = asdict(usual_settings(plan["rules"]))
    plan["settings"] = {name: value for name, value in plan["settings"].items() if name in known}
    if plan["rules"] == "abbreviated":
        for field in ("terrain", "range", "surprise", "darkness", "world_size", "vacuum"):
            plan.pop(field, None)
    elif plan.get("terrain") not in edition(plan["rules"]).terrains and (
        plan.get("terrain") or not plan.get("range")
    ):
        plan["terrain"] = "city"
