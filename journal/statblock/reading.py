"""What was made of one stat block."""

from typing import Any

from msgspec import Struct, field

from engine.characters.sheet import Sheet
from engine.characters.skills import weapons_to_suit
from engine.equipment.gear import Armoury
from journal.sheets.fields import LONGEST_NAME
from journal.sheets.sheet_file import sheet_from


class Reading(Struct):
    table: dict[str, Any]
    """The sheet's fields, less its name and notes."""
    name: str | None = None
    title: str = ""
    count: int | None = None
    source: str = ""
    notes: list[str] = field(default_factory=list)
    """Everything that has no place on a sheet but its notes."""
    unknown: list[str] = field(default_factory=list)
    """The items among those that stood where gear might."""
    guesses: dict[str, str] = field(default_factory=dict)
    """Gear that we lack, as it was written, with what it was taken as."""
    doubts: list[str] = field(default_factory=list)
    supplied: list[str] = field(default_factory=list)
    """A sentence on each figure that the text lacks, and that is therefore ours."""

    def sheet(self, armoury: Armoury) -> Sheet:
        name = (self.name or self.title or "Unnamed")[:LONGEST_NAME]
        notes = [self.title if self.name else "", *self.notes, *self.supplied]
        return sheet_from({"name": name, "notes": "\n".join(filter(None, notes))} | self.table, armoury)

    def as_json(self, armoury: Armoury) -> dict[str, Any]:
        sheet = self.sheet(armoury)
        weapons, armour = [_titled(name) for name in sheet.weapons], [_titled(name) for name in sheet.armour]
        found: dict[str, Any] = {"name": self.name, "weapons": weapons, "skills": sheet.skills}
        if animal := sheet.animal:
            found |= {"attack": None, "flee": None, "speed": animal.speed} | self.table["animal"]
            found |= {"weapon": weapons[0], "armour": armour[0] if armour else None}
            if "x" in animal.dice:
                found["wounds"] = animal.dice
        else:
            found |= {"upp": sheet.upp, "armour": armour}
            found |= {"military": sheet.military, "pronouns": sheet.pronouns, "spare_ammo": sheet.spare_ammo}
            found["offers"] = [_titled(name) for name in weapons_to_suit(sheet, armoury)]
        extras = {"title": self.title, "count": self.count}
        found |= {name: each for name, each in extras.items() if each}
        return found | {"ignored": self.notes, "notes": sheet.notes, "doubts": self.supplied + self.doubts}


def _titled(name: str) -> str:
    """Each word with a capital, and initials such as PGMP left as they are."""
    return " ".join(word if word.isupper() else word.title() for word in name.split())
