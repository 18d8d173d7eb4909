"""A paste under review: what was read, the player's corrections, and saving it all."""

from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.basics.mistake import Mistake
from engine.characters.sheet import Sheet
from engine.equipment.gear import Armour, Armoury, Weapon
from engine.equipment.gear_table import read_gear
from journal.campaign.folder import Campaign
from journal.campaign.roster import Roster, add_house_gear
from journal.statblock.gear import looks_like_arms
from journal.statblock.reader import read_statblocks
from journal.statblock.reading import Reading

Clash = Literal["keep both", "replace", "keep the old"]


class Newcomer(Struct):
    reading: Reading
    sheet: Sheet
    doubts: list[str]
    corrected: bool = False

    @property
    def strange_items(self) -> list[str]:
        """What the player might say is like some weapon or armour, the likeliest first."""
        items = [
            *sorted(self.reading.unknown, key=lambda item: not looks_like_arms(item)),
            *self.reading.guesses,
        ]
        return [
            item
            for item in dict.fromkeys(items)
            if item.lower() not in self.sheet.weapons + self.sheet.armour
        ]


class Review:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.armoury = campaign, campaign.armoury()
        self.newcomers: list[Newcomer] = []
        self.refusals: list[str] = []
        self.house: dict[tuple[str, str], str] = {}
        """New house gear, by its section and name, with what it is like."""

    def read(self, text: str) -> None:
        """Someone whose own part of the text has not changed keeps their corrections."""
        corrected = {each.reading.source: each for each in self.newcomers if each.corrected}
        try:
            readings, self.refusals = read_statblocks(text, self.armoury) if text.strip() else ([], [])
        except Mistake as mistake:
            readings, self.refusals = [], [str(mistake)]
        fresh = [Newcomer(each, each.sheet(self.armoury), each.supplied + each.doubts) for each in readings]
        self.newcomers = [corrected.pop(each.reading.source, each) for each in fresh]

    def correct(self, newcomer: Newcomer, sheet: Sheet) -> None:
        """Once the player has set the scores, the note that some were ours no longer holds."""
        if sheet.upp != newcomer.sheet.upp:
            ours = [line for line in newcomer.reading.supplied if "level" not in line]
            sheet = replace(
                sheet, notes="\n".join(line for line in sheet.notes.split("\n") if line not in ours)
            )
            newcomer.doubts = [doubt for doubt in newcomer.doubts if doubt not in ours]
        newcomer.sheet, newcomer.corrected = sheet, True

    def say_like(self, item: str, model: Weapon | Armour) -> None:
        """Make an unknown item house gear, and give it to everyone who was listed with it."""
        name, section = item.lower(), "weapons" if isinstance(model, Weapon) else "armour"
        if self.armoury.find_weapon(name) or self.armoury.find_armour(name):
            raise Mistake(f'There is already something called "{name}".')
        self.armoury = Armoury(
            self.armoury.gear, read_gear({section: {name: {"like": model.name}}}, self.armoury)
        )
        self.house[section, name] = model.name
        for each in self.newcomers:
            for written in [own for own in each.strange_items if own.lower() == name]:
                guess, sheet = each.reading.guesses.get(written), each.sheet
                weapons = tuple(own for own in sheet.weapons if own != guess)
                armour = tuple(own for own in sheet.armour if own != guess)
                if isinstance(model, Weapon):
                    weapons += (name,)
                else:
                    armour = (name, *(own for own in armour if self.armoury.armour(own).goes_under))
                spare = {gun: count for gun, count in sheet.spare_ammo.items() if gun in weapons}
                fittings = {gun: names for gun, names in sheet.fittings.items() if gun in weapons}
                self.correct(
                    each, replace(sheet, weapons=weapons, armour=armour, spare_ammo=spare, fittings=fittings)
                )
                each.doubts = [doubt for doubt in each.doubts if f'"{written}"' not in doubt]

    def namesakes(self) -> list[Path | None]:
        roster = Roster(self.campaign)
        return [
            roster.namesake(each.sheet) if each.reading.name or each.corrected else None
            for each in self.newcomers
        ]

    def save(self, clash: Clash) -> list[Path]:
        """Returns the file of each, which for one that was not saved is their namesake's."""
        paths: list[Path] = []
        with self.campaign.changes.together("the paste"):
            for (section, name), like in self.house.items():
                add_house_gear(self.campaign, section, name, like)
            roster = Roster(self.campaign)
            for each, old in zip(self.newcomers, self.namesakes(), strict=True):
                if not old or old in paths or clash == "keep both":
                    paths.append(roster.add(each.sheet))
                    continue
                if clash == "replace":
                    roster.replace(old, each.sheet)
                paths.append(old)
        return paths
