"""What was made of one stat block."""

from dataclasses import dataclass, field
from typing import Any

from engine.gear import Armoury
from engine.sheet import Sheet
from engine.skills import weapon_skill
from journal.campaign.sheet_file import sheet_from


@dataclass
class Reading:
    table: dict[str, Any]
    """The sheet's fields, less its name."""
    name: str | None = None
    title: str = ""
    count: int | None = None
    ignored: list[str] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)
    """Those of the ignored that stood where gear might."""
    doubts: list[str] = field(default_factory=list)

    def sheet(self, armoury: Armoury) -> Sheet:
        notes = self.title if self.name else ""
        return sheet_from(
            {"name": self.name or self.title or "Unnamed", "notes": notes} | self.table, armoury
        )

    def offers(self, armoury: Armoury) -> list[str]:
        """Weapons that the character has skill in but does not own, best skill first."""
        skills = self.table.get("skills", {})
        owned = [armoury.weapon(name) for name in self.table.get("weapons", ())]
        used = {skill[0] for weapon in owned if (skill := weapon_skill(skills, weapon))}
        usual = ["rifle", "automatic pistol", "laser carbine", "blade", "cudgel"]
        offers: dict[str, tuple[int, str]] = {}
        for weapon in [*map(armoury.weapon, usual), *armoury.weapons.values()]:
            skill = weapon_skill(skills, weapon)
            if skill and skill[0] not in used and weapon.kind not in ("brawling", "animal"):
                offers.setdefault(skill[0], (-skill[1], weapon.name))
        return [name for _, name in sorted(offers.values(), key=lambda offer: offer[0])]

    def as_json(self, armoury: Armoury) -> dict[str, Any]:
        sheet = self.sheet(armoury)
        weapons, armour = [name.title() for name in sheet.weapons], [name.title() for name in sheet.armour]
        found: dict[str, Any] = {"name": self.name}
        if sheet.animal:
            found |= self.table["animal"] | {"weapon": weapons[0], "armour": armour[0] if armour else None}
            found = {
                "attack": None,
                "flee": None,
                "speed": sheet.animal.speed,
                "weapons": weapons,
                "skills": {},
            } | found
        else:
            found |= {"upp": sheet.upp, "skills": sheet.skills, "weapons": weapons, "armour": armour}
            found |= {"military": sheet.military, "pronouns": sheet.pronouns, "spare_ammo": sheet.spare_ammo}
            found["offers"] = [name.title() for name in self.offers(armoury)]
        extras = {"title": self.title, "count": self.count}
        return (
            found
            | {name: each for name, each in extras.items() if each}
            | {"ignored": self.ignored, "doubts": self.doubts}
        )
