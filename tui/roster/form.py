"""The fields of the sheet editor: what each means, how its value is typed, and what can be picked for it."""

from typing import Any, NamedTuple, get_args

from engine.basics.mistake import Mistake
from engine.characters.habits import animal_types
from engine.characters.sheet import Pronouns
from engine.characters.skills import covers, known_skills
from engine.equipment.fittings import FITTINGS, fitted
from engine.equipment.gear import HANDS, Armoury, Weapon
from journal.notes.labels import scores_text
from journal.notes.weapons import at_a_glance
from journal.sheets.sheet_file import BROUGHT


class Field(NamedTuple):
    label: str
    example: str
    about: str


PERSON = {
    "name": Field("Name", "", "The whole name, as the post's roster will give it."),
    "short_name": Field(
        "Short name",
        "optional",
        "What the notes call them after the roster. Left empty, it is a nickname in quotes, "
        "or else the first name that is not a rank.",
    ),
    "pronouns": Field("Pronouns", "they, she, he or it", "For the game notes. Left empty, they."),
    "upp": Field(
        "UPP",
        "7A7777, or 7 10 7 7 7 7",
        "Six scores: Strength, Dexterity, Endurance, Intelligence, Education and Social Standing. "
        "7 is average; A is 10, B is 11. Wounds come off the first three.",
    ),
    "skills": Field(
        "Skills",
        "Rifle-2, Blade-1, Tactics-1",
        "Each level with a weapon adds 1 to hit: 1 is trained, 3 is expert. "
        "Leader and Tactics help with surprise and morale. Any other skill is kept too.",
    ),
    "weapons": Field(
        "Weapons",
        "rifle, blade",
        "The first starts in hand. Guns go by Dexterity and blades by Strength. Everyone has fists as well.",
    ),
    "spare_ammo": Field(
        "Spare ammo", "rifle 2", "Spare magazines or power packs for each gun. Guns start loaded."
    ),
    "fittings": Field(
        "Fittings",
        "rifle: telescopic sights",
        "Sights help a rifle at long range, a stock steadies a pistol, and a silencer keeps surprise.",
    ),
    "armour": Field(
        "Armour",
        "jack, mesh, cloth…",
        "Armour makes the wearer harder to hit. Only one is worn, but reflec can go under it.",
    ),
    "other_kg": Field(
        "Other kg",
        "0",
        "Anything else carried. More kilograms in all than Strength takes 1 off each physical score.",
    ),
    "military": Field(
        "Military",
        "yes or no",
        "Service in the Army or the Marines helps with surprise and morale, and allows a heavier load.",
    ),
    "wounded": Field(
        "Wounded at",
        "3-7-5",
        "Strength, Dexterity and Endurance as they stand. Leave it empty for someone unhurt.",
    ),
    "dead": Field("Dead", "yes or no", "The dead stay in the roster, but cannot be mustered."),
}
ANIMAL = {
    "name": PERSON["name"],
    "weapons": Field(
        "Weapon",
        "teeth, claws, horns…",
        "An animal has one. It may strike as a made weapon, such as a blade.",
    ),
    "animal.weapon_dm": Field("Weapon DM", "the 1 of teeth +1", "Added to its throws to hit."),
    "armour": Field("Armour", "none, jack, mesh…", "The armour that its hide is like."),
    "animal.armour_dm": Field("Armour DM", "the 4 of battle +4", "Added to throws to hit it."),
    "animal.hits": Field(
        "Hits", "9/6", "It falls after the first figure in wounds, and dies after both together."
    ),
    "animal.wounds": Field(
        "Fixed wound", "8", "What every hit does. Leave it empty to throw dice at each hit."
    ),
    "animal.dice": Field(
        "Wound dice",
        "3D, +1D or 3Dx2",
        "Its own dice, or so many more than its weapon's. Left empty, the weapon's.",
    ),
    "animal.attack": Field("Attacks on", "5", "It attacks if 2D comes to this or more."),
    "animal.flee": Field("Flees on", "8", "It flees if 2D comes to this or more."),
    "animal.speed": Field("Speed", "1", "Range bands a round. A person walks one and runs two."),
    "animal.type": Field(
        "Type", "grazer, pouncer, chaser…", "Its habits, which stand in for any throws left empty above."
    ),
    "dead": PERSON["dead"],
}
BRINGS = {field: PERSON[field] for field in BROUGHT}
NOTES = "Anything else: age, career, money, other kit. None of it counts in a fight."
LISTS = ("skills", "weapons", "fittings")
"""A pick is added to these, and replaces any other."""
ARMOURS = {
    "jack": "leather; a little help against blades",
    "mesh": "good against blades, some help against guns",
    "cloth": "the best light armour against bullets",
    "reflec": "only against lasers; goes under another",
    "ablat": "cheap, and good against lasers",
    "battle": "good against everything; needs Vacc Suit-1",
}


def typed(field: str, table: dict[str, Any]) -> str:
    """A field's value as the player would type it."""
    section, _, name = field.rpartition(".")
    value = table.get(section, table).get(name, "")
    if name == "fittings":
        return ", ".join(f"{weapon}: {each}" for weapon, names in (value or {}).items() for each in names)
    if isinstance(value, dict):
        between = "-" if name == "skills" else " "
        return ", ".join(f"{each}{between}{number}" for each, number in value.items())
    if isinstance(value, list):
        return (
            scores_text(tuple(value))
            if name == "wounded"
            else ("/" if section else ", ").join(map(str, value))
        )
    return "yes" if value is True else str(value)


def choices(field: str, armoury: Armoury, carried: list[Weapon], animal: bool) -> list[tuple[str, str]]:
    """What can be picked for a field, each with a few words about it."""
    match field:
        case "weapons":
            stock = [weapon for weapon in armoury.weapons.values() if weapon.name != HANDS]
            stock.sort(key=lambda weapon: ((weapon.kind == "animal") != animal, not weapon.gun))
            return [
                (weapon.name, at_a_glance(weapon)) for weapon in stock if animal or weapon.kind != "animal"
            ]
        case "armour":
            return [
                (
                    name,
                    ARMOURS.get(
                        name, f"counts as {layer.column}" if layer.column != "battle" else ARMOURS["battle"]
                    ),
                )
                for name, layer in armoury.armours.items()
            ]
        case "skills":
            helps = {
                skill: [weapon.name for weapon in carried if covers(skill, weapon)]
                for skill in known_skills(armoury)
            }
            in_order = sorted(helps, key=lambda skill: not helps[skill])
            return [
                (skill, f"helps the {' and '.join(helps[skill])}" if helps[skill] else "")
                for skill in in_order
            ]
        case "fittings":
            return [
                (f"{weapon.name}: {name}", "")
                for weapon in carried
                for name in FITTINGS
                if _fits(name, weapon)
            ]
    words = {
        "pronouns": get_args(Pronouns),
        "animal.type": animal_types(),
        "military": ("yes", "no"),
        "dead": ("no", "yes"),
    }
    return [(word, "") for word in words.get(field, ())]


def _fits(fitting: str, weapon: Weapon) -> bool:
    try:
        return bool(fitted(weapon, [fitting]))
    except Mistake:
        return False
