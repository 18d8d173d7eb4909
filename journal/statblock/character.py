"""One character's lines. Each part is recognised wherever it stands, and what is left is reported."""

import re
from typing import get_args

from engine.fittings import find_fitting, fitted
from engine.gear import HANDS, Armour, Armoury, Weapon
from engine.mistake import Mistake
from engine.names import key, nearest
from engine.sheet import Temperament
from engine.skills import find_skill
from engine.upp import DIGITS, write_upp
from journal.campaign.sheet_file import HIGHEST_SKILL, misspelt_skill
from journal.statblock import people
from journal.statblock.gear import FILLER, count_in, gear_beside, gear_in, skills_in, spares_in
from journal.statblock.reading import Reading
from journal.statblock.scores import (
    MONEY,
    NOT_SCORES,
    SPELLED,
    UPP,
    WOUNDED,
    blank,
    spelled,
    upp_of,
    without_money,
)
from journal.statblock.service import STATED, names_a_service, served

SECTIONS = {
    "skills": "skills?",
    "gear": "equipment|possessions|gear|weapons?|armou?r|benefits|inventory|kit|carries|belongings",
    "career": "(?:service|career) (?:history|record)",
    "story": r"history|background|biography|description|notes?|plot",
}
LABEL = re.compile(
    "|".join(rf"\b(?P<{name}>{words})\s*(?::|\t|\||$)" for name, words in SECTIONS.items()), re.I
)
ITEMS = re.compile(r"(?:[,;|\t&•]|\s{2,}|\+(?!\d)|\.\s|\b(?:and|with|over|under)\b|\bw/)(?![^()]*\))", re.I)
EMPTIED = re.compile(r"[(\[][\s|,]*[)\]]")
TECH_LEVEL = re.compile(r"[(\[]?\bTL[\s:-]*([12]?\d)\b[)\]]?", re.I)
CLAD = re.compile(rf"(?P<title>{people.TITLE.pattern})(?P<gear>(?:in|carrying|wearing) .+)", re.I)
UNSTATED_SCORE = 7
PROSE = ("career", "story")


def labelled(lines: list[str]) -> list[tuple[str, str]]:
    """Each stretch of text, with the section that a label or heading puts it in."""
    stretches, standing, filled = [], "", False
    for line in lines:
        if not line:
            standing = "" if filled else standing
            continue
        labels = [
            label
            for label in LABEL.finditer(line)
            if not label.start()
            or (":" in label[0] and not re.search(r"combat\s*$", line[: label.start()], re.I))
        ]
        if people.NAMED.search(line) or UPP.search(without_money(line)) or SPELLED.search(line):
            standing = ""
        section, start, filled = standing, 0, True
        for label in labels:
            stretches.append((section, line[start : label.start()]))
            section, start = label.lastgroup or "", label.end()
        stretches.append((section, line[start:]))
        if labels:
            # A label alone on its line is a heading for the lines below.
            standing, filled = ("", True) if line[start:].strip() else (section, False)
    return [(section, text) for section, text in stretches if text.strip()]


class CharacterReader:
    def __init__(self, lines: list[str], armoury: Armoury) -> None:
        self.armoury = armoury
        self.reading = Reading({"weapons": [], "armour": [], "skills": {}, "spare_ammo": {}, "fittings": {}})
        self.table = self.reading.table
        self.scores: dict[int, int] = {}
        self.spares: list[tuple[str | None, int]] = []
        self.whole = "\n".join(lines)
        stretches = labelled(lines)
        self.reading.ignored += [text.strip() for section, text in stretches if section in PROSE]
        self.career = [text for section, text in stretches if section == "career"]
        self.sections = [section for section, _ in stretches if section not in PROSE]
        self.texts = [text for section, text in stretches if section not in PROSE]

    def read(self) -> Reading:
        about = [text for section, text in zip(self.sections, self.texts, strict=True) if section != "gear"]
        self.table["military"] = (
            bool(STATED.search(self.whole))
            or any(names_a_service(text, self.armoury) for text in about)
            or served(self.career, self.armoury)
        )
        self.texts = [self._take_particulars(text) for text in self.texts]
        hurt = [(at, found) for at, text in enumerate(self.texts) if (found := WOUNDED.search(text))]
        for at, found in hurt:
            self.table["wounded"] = [max(1, DIGITS.index(each)) for each in found[1].upper()]
            self.texts[at] = blank(self.texts[at], *found.span())
        anchor, column = self._take_scores()
        self._take_name(anchor, column)
        for section, text in zip(self.sections, self.texts, strict=True):
            for item in ITEMS.split(EMPTIED.sub("|", self._take_skills(text, section))):
                self._take_item(re.sub(r"[,\s]*\|\s*", "", item).strip(" :-"), section)
        if self.table["weapons"] == [HANDS]:
            self.table["weapons"] = []
        self._share_out_spares()
        self.reading.ignored.sort(key=self.whole.find)
        return self.reading

    def _take_particulars(self, text: str) -> str:
        for found in people.SEX.finditer(text):
            word = next(group for group in found.groups() if group).lower()
            self.table["pronouns"] = people.PRONOUNS.get(word, "they")
            text = blank(text, *found.span())
        for found in TECH_LEVEL.finditer(text):
            gear = gear_beside(text, *found.span(), self.armoury)
            if isinstance(gear, Armour) and not gear.goes_under:
                self.table.setdefault("armour_tl", int(found[1]))
                text = text[: found.start()] + " " * len(found[0]) + text[found.end() :]
        for pattern in (MONEY, NOT_SCORES, people.PARTICULARS):
            for found in pattern.finditer(text):
                self.reading.ignored.append(found[0].rstrip(","))
                text = blank(text, *found.span())
        return text

    def _take_scores(self) -> tuple[int, int]:
        """Returns the stretch and the column at which the scores begin."""
        places = []
        for index, text in enumerate(self.texts):
            given = [(found, list(enumerate(upp_of(found)))) for found in UPP.finditer(text)]
            for found, scores in given + [(found, [spelled(found)]) for found in SPELLED.finditer(text)]:
                for at, score in scores:
                    if self.scores.setdefault(at, score) != score:
                        raise Mistake(f'"{found[0].strip()}" disagrees with the scores given before it.')
                places.append((index, found.start()))
                self.texts[index] = blank(self.texts[index], *found.span())
        if missing := [name for at, name in enumerate(("STR", "DEX", "END")) if at not in self.scores]:
            raise Mistake(f"the scores lack {' and '.join(missing)}.")
        if max(self.scores.values()) > 33:
            raise Mistake("a score is at most 33.")
        if len(self.scores) < 6:
            self.reading.doubts.append(
                f"Any of INT, EDU and SOC that is not given is taken as {UNSTATED_SCORE}."
            )
        self.table["upp"] = write_upp(tuple(self.scores.get(at, UNSTATED_SCORE) for at in range(6)))
        return min(places)

    def _take_name(self, anchor: int, column: int) -> None:
        for index, start, end in self._name_places(anchor, column):
            text = self.texts[index]
            title, name = people.split_title(people.trimmed(text[start:end]))
            if (title or name) and key(name) not in people.NOT_NAMES:
                self.texts[index] = blank(text, 0 if people.NAMED.match(text) else start, end)
                self.reading.title = self.reading.title or title
                if number := re.match(r"\s*(\d+)(x?)\b", text[start:end]):
                    counts = number[2] or name.endswith(("s", "men"))
                    self.reading.count = int(number[1]) if counts else None
                    self.reading.ignored += [number[1]] * (not counts)
                if name:
                    self.reading.name = name
                    return

    def _name_places(self, anchor: int, column: int) -> list[tuple[int, int, int]]:
        """Where a name might be, likeliest first: labelled, before the scores, on a line above, or after them."""
        texts = self.texts
        places = [(n, *found.span(1)) for n, text in enumerate(texts) if (found := people.NAMED.search(text))]

        def first_item(index: int, start: int, end: int) -> tuple[int, int, int]:
            found = re.search(
                r"[^\s|,;():.-][^|,;\t]*?(?=\s+-\s|\s*[|,;\t]|\s+\(|\s*$)", texts[index][start:end]
            )
            return (index, start + found.start(), start + found.end()) if found else (index, start, start)

        def plain(index: int, start: int, end: int) -> bool:
            text = texts[index][start:end]
            return (
                not self.sections[index] and ":" not in text.rstrip(": ") and not self._skills(text, "gear")
            )

        before = first_item(anchor, 0, column)
        places += [before] if plain(*before) else []
        above = [first_item(index, 0, len(texts[index])) for index in range(anchor)]
        later = [first_item(anchor, column, len(texts[anchor]))]
        later += [first_item(anchor + 1, 0, len(text)) for text in texts[anchor + 1 : anchor + 2]]
        for place in above + later:
            text = people.trimmed(texts[place[0]][place[1] : place[2]])
            gear = place in later and (gear_in(text, self.armoury) or not text.istitle())
            skilled = find_skill(text, self.armoury) and self._skills(texts[place[0]], "")
            if (
                plain(*place)
                and people.looks_like_a_name(text)
                and not gear
                and not skilled
                and not self._skills(text, "")
            ):
                places.append(place)
        return places

    def _skills(self, text: str, section: str) -> list[tuple[str, int, int, int]]:
        return skills_in(text, self.armoury, section)

    def _take_skills(self, text: str, section: str) -> str:
        skills = self.table["skills"]
        for name, level, start, end in self._skills(text, section):
            written, text = text[start:end].strip(), blank(text, start, end)
            if level > HIGHEST_SKILL or misspelt_skill(name, self.armoury):
                self._leave(written, misspelt_skill(name, self.armoury))
                continue
            if skills.get(name, level) != level:
                self.reading.doubts.append(
                    f"{name} is given as {skills[name]} and as {level}; the higher is kept."
                )
            skills[name] = max(level, skills.get(name, 0))
        return text

    def _take_item(self, item: str, section: str) -> None:
        word = (
            key(item).removeprefix("temperament") if key(item).endswith(get_args(Temperament)) else key(item)
        )
        if not word or word in people.NOT_NAMES or word in ("military", "notmilitary"):
            return
        gear = gear_in(item, self.armoury) if section != "skills" else ()
        if gear:
            for each in gear:
                self._own(each)
            if isinstance(gear[0], Weapon) and (count := count_in(item)) > 1:
                self._own_several(gear[0], count)
            for aside in re.findall(r"\(([^()]*)\)", item):
                if (fitting := find_fitting(aside)) and self.table["weapons"]:
                    self._fit(fitting, aside)
                elif spares := spares_in(aside, self.armoury):
                    self.spares.append((spares[0] or getattr(gear[-1], "name", None), spares[1]))
                else:
                    self.reading.ignored.append(f"({aside})")
        elif spares := spares_in(item, self.armoury):
            self.spares.append(spares)
        elif (fitting := find_fitting(FILLER.sub(" ", item))) and self.table["weapons"]:
            self._fit(fitting, item)
        elif (clad := CLAD.fullmatch(item)) and gear_in(clad["gear"], self.armoury):
            self._take_item(clad["title"].strip(), section)
            self._take_item(clad["gear"], section)
        elif word == "untrained":
            self.table["untrained"] = True
        elif word in get_args(Temperament):
            self.table["temperament"] = word
        elif people.TITLE.fullmatch(item.strip("()")):
            self.reading.title = self.reading.title or item.strip("()") * (" " in item)
        else:
            stock = [*self.armoury.weapons, *self.armoury.armours]
            self._leave(item, nearest(item, stock, 0.8) if section != "skills" else None)

    def _fit(self, fitting: str, item: str) -> None:
        """A fitting goes on the weapon named last."""
        weapon, fittings = self.table["weapons"][-1], self.table["fittings"]
        try:
            fittings[weapon] = list(fitted(self.armoury.weapon(weapon), [*fittings.get(weapon, ()), fitting]))
        except Mistake as mistake:
            self.reading.ignored.append(item)
            self.reading.doubts.append(f'"{item}" was left out: {mistake}')

    def _own_several(self, weapon: Weapon, count: int) -> None:
        if weapon.can_be_thrown:
            self.table["weapons"] += [weapon.name] * (count - self.table["weapons"].count(weapon.name))
        else:
            self.reading.doubts.append(
                f"Only one {weapon.name} counts: spares are kept only of throwing weapons."
            )

    def _own(self, gear: Weapon | Armour | None) -> None:
        worn = [self.armoury.armour(name) for name in self.table["armour"]]
        if isinstance(gear, Weapon):
            # Hands count only at the head of the list, where they mean that nothing is drawn.
            if gear.name not in self.table["weapons"] and not (gear.name == HANDS and self.table["weapons"]):
                self.table["weapons"].append(gear.name)
        elif gear and gear not in worn:
            if outer := [layer.name for layer in worn if not layer.goes_under and not gear.goes_under]:
                self.reading.doubts.append(
                    f"Only one armour is worn at a time: {outer[0]} is kept, not {gear.name}."
                )
            else:
                self.table["armour"].append(gear.name)

    def _leave(self, item: str, guess: str | None) -> None:
        self.reading.ignored.append(item)
        self.reading.unknown.append(item)
        if guess:
            self.reading.doubts.append(f'"{item}" was left out. Did you mean "{guess}"?')

    def _share_out_spares(self) -> None:
        guns = [name for name in self.table["weapons"] if self.armoury.weapon(name).gun]
        for named, count in self.spares:
            gun = named or next(iter(guns), None)
            if gun in guns:
                self.table["spare_ammo"][gun] = count
            else:
                self._leave("spare ammunition for no gun", None)
