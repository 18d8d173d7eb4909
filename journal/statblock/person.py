"""Reading one person's block. Whatever is not a score, a skill or gear goes into the notes."""

import re
from typing import get_args

from engine.basics.mistake import Mistake
from engine.basics.names import key, nearest
from engine.characters.sheet import Temperament
from engine.characters.skills import find_skill, is_speciality, is_weapon_skill, skill_name
from engine.characters.upp import CHARACTERISTICS, DIGITS, write_upp
from engine.equipment.gear import HANDS, Armoury, Weapon
from journal.basics.english import listed
from journal.basics.words import is_title, words
from journal.sheets.sheet_file import HIGHEST_SKILL, misspelt_skill
from journal.statblock.belongings import Belongings
from journal.statblock.block import Part, StatBlock
from journal.statblock.gear import (
    ASIDE,
    FILLER,
    Mention,
    asides_in,
    gear_in,
    gear_named_in,
    looks_like_arms,
    only_gear,
)
from journal.statblock.labels import KIT, is_prose
from journal.statblock.names import PARTICULARS, sentence_starts
from journal.statblock.patterns import lazy_pattern
from journal.statblock.reading import Reading
from journal.statblock.scores import MONEY, WOUNDED, blank
from journal.statblock.service import names_a_service, served
from journal.statblock.skills import Found, skills_in, takes_speciality

UNSTATED_SCORE = 7
BETWEEN_ITEMS = lazy_pattern(
    r"(?:,(?!\d{3})|[;|\t&•·]|\s{2,}|\s-\s|\+(?!\d)|(?<=[a-z]{4})(?<!they)/|\b(?:and|or|with|over|under)\b|\bw/)(?![^()]*\))",
    re.I,
)
SEX = lazy_pattern(
    r"[\[(]([MF])[\])]|\b(?:sex|gender|pronouns)[\s:]*(\w+)|\b(male|female)\b|\b(she|he|they|it)/\w+", re.I
)
PRONOUNS = {
    "m": "he",
    "male": "he",
    "man": "he",
    "he": "he",
    "f": "she",
    "female": "she",
    "woman": "she",
    "she": "she",
    "it": "it",
}
HOLDS = lazy_pattern(
    r"\b(?:carr(?:ies|y|ying)|wear(?:s|ing)?|ha(?:s|ve)|armed|equipped|wield(?:s|ing)?|keeps?|pack(?:s|ing)|owns?|"
    r"uses|favou?rs|holds|holding|totes|sports|clad|dressed|mustered out|received|never without|(?:is|are) kept)\b",
    re.I,
)
UNREAL = lazy_pattern(
    r"\b(?:never(?! without| goes)|not|no(?! armou?r)|without(?<!never without)|lost|sold|"
    r"pawned|would|if|unless|until|wants?|"
    r"wish\w*|gains?|needs?|requires?|saving|used to|can get|throw)\b|n't\b",
    re.I,
)
"""After one of these, a sentence may speak of a skill or a weapon that the person does not have."""
FIGURES = lazy_pattern(r"[\W\d]*(?:(?:\d|\b)(?:d6?|m|kg|g|tl|x|ap)(?=\d|\b)[\W\d]*)*", re.I)


def _set_apart(found: re.Match[str]) -> str:
    before = found.string[: found.start()]
    belongs_to_gear = found[0].upper().startswith("TL") or before.rfind("(") > before.rfind(")")
    return found[0] if belongs_to_gear else f";{found[0]};"


def read_person(block: StatBlock, armoury: Armoury) -> Reading:
    return _Person(block, armoury).read()


class _Person:
    def __init__(self, block: StatBlock, armoury: Armoury) -> None:
        self.block, self.armoury = block, armoury
        name, title, count = block.name
        self.reading = Reading(
            {"skills": {}}, name or None, title, count, block.source, doubts=list(block.doubts)
        )
        self.skills: dict[str, int] = self.reading.table["skills"]
        self.belongings = Belongings(self.reading, armoury)
        self.own_names = {key(word) for word in f"{title} {name}".split()}
        self.military = names_a_service(title) or (not title and names_a_service(name))
        self.broad = ""
        """The broad skill whose specialities may be listed under it."""
        self.maybe_skills: list[Found] = []
        self.maybe_gear: list[Mention] = []
        """Like `maybe_skills`, those that prose mentions without saying that the person has them."""

    def read(self) -> Reading:
        self._take_scores()
        for part in self.block.parts:
            self._take_particulars(part)
            if left := self._take_part(part):
                self.reading.notes.append(f"{part.label}: {left}" if part.label else left)
        self._weigh_mentions()
        self._take_pronouns_from_prose()
        self.belongings.finish()
        history = "\n".join(part.text for part in self.block.parts if part.section == "career")
        self.reading.table["military"] = self.military or served(history)
        return self.reading

    def _take_scores(self) -> None:
        scores = self.block.scores
        missing = [name for at, name in enumerate(CHARACTERISTICS) if at not in scores]
        if physical := [name for name in missing if name in CHARACTERISTICS[:3]]:
            raise Mistake(f"the scores lack {listed(physical)}.")
        if max(scores.values()) >= len(DIGITS):
            raise Mistake(f"a score is at most {len(DIGITS) - 1}.")
        if missing:
            self.reading.supplied.append(
                f"The text gives no {listed(missing, 'or')}; the {UNSTATED_SCORE} is ours."
            )
        self.reading.table["upp"] = write_upp(tuple(scores.get(at, UNSTATED_SCORE) for at in range(6)))

    def _take_pronouns_from_prose(self) -> None:
        """Only if a sentence begins with She or He, and the other sex is never spoken of."""
        text = self.block.source
        used = [
            word
            for word, forms in (("she", "she|hers?"), ("he", "he|him|his"))
            if re.search(rf"(?i)\b(?:{forms})\b", text)
        ]
        if len(used) == 1 and re.search(rf"(?m)(?:^|[.!?] ){used[0].title()} [a-z]", text):
            self.reading.table.setdefault("pronouns", used[0])

    def _take_particulars(self, part: Part) -> None:
        table = self.reading.table
        if part.section not in ("story", "career") and (sex := SEX.search(str(part))):
            word = next(group for group in sex.groups() if group).lower()
            table.setdefault("pronouns", PRONOUNS.get(word, "they"))
        if hurt := WOUNDED.search(str(part)):
            scores = [max(1, DIGITS.index(each)) for each in hurt[1].upper()]
            if all(score <= self.block.scores[at] for at, score in enumerate(scores)):
                table["wounded"] = scores
        if key(part.label) == "military":
            self.military |= key(part.text) in ("yes", "true")
        if part.section == "story":
            self.military |= names_a_service(part.text) and key(part.label) in ("background", "history")

    def _take_part(self, part: Part) -> str:
        """Returns what is left for the notes."""
        text = part.text.strip(" |,;")
        if part.section == "career":
            self.maybe_skills += skills_in(text, self.armoury)
            return text
        value = ""
        if part.section in ("about", "name"):
            # One short value goes with the label, and anything after it stands by itself.
            ends = " " if self.block.is_a_list else r",(?!\d{3})(?![^()]*\))|[;|\t]|\s{2,}|\.\s"
            value, *rest = re.split(ends, text, maxsplit=1)
            if key(part.label) not in ("speciality", "specialty") and not skills_in(value, self.armoury)[1:]:
                self.military |= names_a_service(value)
                self._take_trait(value)
                self.maybe_skills += skills_in(value, self.armoury)
                text = "".join(rest)
            else:
                value = ""
        starts = sentence_starts(text)
        sentences = [text[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]
        section = "" if part.section in ("about", "name", "scores", "neutral", "columns") else part.section
        left = [self._take_sentence(sentence, section) for sentence in sentences]
        joined = ", ".join(filter(None, [value.strip(), *left]))
        return re.sub(r"(?<=[.!?]), ", " ", joined)

    def _take_sentence(self, sentence: str, section: str) -> str:
        prose = section == "story" or (is_prose(sentence) and not self.block.is_a_list)
        text = re.sub(r"(?i)military (?=tactics)", "", WOUNDED.sub("|", sentence))
        if not prose:
            # Each of these is an item by itself, even with no comma beside it.
            text = SEX.sub(";", text)
            for pattern in (PARTICULARS, MONEY):
                text = pattern.sub(_set_apart, text)
        for found in skills_in(text, self.armoury, section):
            if section == "story" or (prose and UNREAL.search(text[: found.start])):
                self.maybe_skills.append(found)
            elif not self._take_skill(found, text[found.start : found.end]):
                continue
            text = blank(text, found.start, found.end)
        if section != "story" and section not in KIT:
            self.military |= names_a_service(text)
        left, start = [], 0
        for end, onward in [*(gap.span() for gap in BETWEEN_ITEMS.finditer(text)), (len(text), 0)]:
            item = re.sub(r"\([\s|,;]*\)", "", text[start:end]).strip(' :-."“”')
            if re.search(r"\w", item):
                left += self._take_item(item, section, text[:start], text[end:], prose)
            start = onward
        return " ".join(sentence.replace("|", " ").split()) if prose else ", ".join(left)

    def _take_skill(self, found: Found, written: str) -> bool:
        if found.level > HIGHEST_SKILL:
            return False
        weapon = self.armoury.find_weapon(found.name)
        if weapon and weapon.kind == "animal":
            return False
        if guess := misspelt_skill(found.name, self.armoury):
            self.reading.doubts.append(f'"{written}" is taken as {guess}-{found.level}.')
        name = guess or found.name
        under_a_heading = self.skills.get(self.broad) == 0 and name in ("Blade", "Slug Pistol", "Slug Rifle")
        if (
            self.broad
            and is_speciality(name, self.armoury)
            and (under_a_heading or not find_skill(name, self.armoury))
        ):
            name = f"{self.broad} ({name})"
        else:
            self.broad = name if takes_speciality(name, self.armoury) else ""
        if self.skills.get(name, found.level) != found.level:
            self.reading.doubts.append(
                f"{name} is given as {self.skills[name]} and as {found.level}; the higher is kept."
            )
        self.skills[name] = max(found.level, self.skills.get(name, 0))
        return True

    def _take_trait(self, item: str) -> bool:
        word = key(item).removeprefix("temperament")
        if word == "untrained":
            self.reading.table["untrained"] = True
        elif word in get_args(Temperament):
            self.reading.table["temperament"] = word
        return word in ("untrained", *get_args(Temperament), "military", "notmilitary") or bool(
            SEX.fullmatch(item)
        )

    def _take_item(self, item: str, section: str, before: str, after: str, prose: bool) -> list[str]:
        """Returns what is left of it for the notes."""
        if section != "story" and (self._take_trait(item) or self.belongings.take_extra(item)):
            return []
        if not section and not self.reading.title and item.split()[1:] and all(map(is_title, item.split())):
            self.reading.title = item
            return []
        if section == "skills" and not prose and self._take_bare_skill(item):
            return []
        mentions, nothing_else = gear_in(item, self.armoury)
        if not mentions and section in KIT and not looks_like_arms(ASIDE.sub("", item) + " x"):
            # "Dress uniform (cloth)" names its gear in the brackets.
            inside = [aside for aside in asides_in(item) if only_gear(aside, self.armoury)]
            mentions = tuple(
                each._replace(guessed=True) for aside in inside for each in gear_in(aside, self.armoury)[0]
            )
        asides: list[str] = []
        taken = False
        for mention in mentions:
            if self._is_owned(mention, section, before, item, prose):
                if re.search(r"(?:\bor|/)\s*$", before) and mention.gear:
                    self.reading.doubts.append(
                        f"The {mention.gear.name} is given as one of a choice, and is kept."
                    )
                if section == "other" and mention.gear:
                    self.reading.doubts.append(
                        f"The {mention.gear.name} stands under a label that we do not know, and is kept."
                    )
                asides, taken = self.belongings.take(mention, item), True
            else:
                self.maybe_gear.append(mention)
        if taken:
            return [] if nothing_else and not asides else [item]
        if not mentions:
            if prose and HOLDS.search(before + item):
                self.maybe_gear += gear_named_in(item, self.armoury)
            self._leave(item, section, held=bool(HOLDS.search(before + item)) or not prose)
        return [item]

    def _take_bare_skill(self, item: str) -> bool:
        """In a list of skills, one without a level is at 0, unless it is really a weapon that the person carries."""
        name = skill_name(item.strip("[]"), self.armoury)
        if re.search(r"\d", item) or not find_skill(name.partition(" (")[0], self.armoury):
            return False
        self.broad = name if takes_speciality(name, self.armoury) else ""
        if self.armoury.find_weapon(name) and (name in self.skills or item.islower()):
            return False
        if name not in self.skills:
            self.skills[name] = 0
            self.reading.supplied.append(f"The text gives no level for {name}; the 0 is ours.")
        return True

    def _is_owned(self, mention: Mention, section: str, before: str, item: str, prose: bool) -> bool:
        """Whether the text says that this person has the gear, and does not only speak of it."""
        gear, lead = mention.gear, " ".join(mention.before)
        if re.search(r"\b(?:no|for|(?<!never )without)(?: an?| the| his| her)?$", lead):
            return False
        if isinstance(gear, Weapon) and gear.family in ("natural", "unarmed"):
            return (
                not prose
                and not set(mention.before) - FILLER
                and (gear.name != HANDS or section in ("", "weapons"))
            )
        if section in KIT:
            return not (prose and UNREAL.search(f"{before} {lead}"))
        if not prose:
            named = mention.written in self.own_names and any(
                word in self.own_names for word in mention.before
            )
            return not named and not UNREAL.search(lead)
        # A bar marks where this sentence gave the person's scores or skills.
        about_them = "|" in before
        if (
            about_them
            and all(map(str.isdigit, mention.before))
            and not UNREAL.search(before.rpartition("|")[2])
        ):
            return True
        holds = HOLDS.search(before + item)
        if not holds or UNREAL.search(re.split("[;|]", f"{before} {lead}")[-1]):
            return False
        subject = {key(word) for word in re.findall(r"[^\W\d_]+", (before + item)[: holds.start()])}
        ours = {"he", "she", "they", "each", "all", "both", *self.own_names}
        if subject - FILLER - {"always", "usually", "normally", "and"} and not (about_them or subject & ours):
            return False
        return mention.written not in self.own_names or (
            bool(mention.before) and mention.before[-1] in FILLER
        )

    def _leave(self, item: str, section: str, held: bool) -> None:
        plain = ASIDE.sub("", MONEY.sub("", PARTICULARS.sub("", item))).strip()
        if section == "story" or not held or FIGURES.fullmatch(plain) or all(map(is_title, plain.split())):
            return
        if key(plain) in words("gear.words.traits", "people.descriptions", "people.kinds") or SEX.fullmatch(
            plain
        ):
            return
        name = re.sub(
            r"^(?:.*\b(?:carries|wears|has|wields) )?(?:(?:an?|the|his|her) )?", "", plain, flags=re.I
        )
        self.reading.unknown.append(name)
        stock = [*self.armoury.weapons, *self.armoury.armours]
        if section == "skills":
            if re.search(r"\d", plain):
                self.reading.doubts.append(f'"{item}" was not understood as a skill.')
        elif guess := nearest(name, stock, 0.8):
            self.reading.doubts.append(f'"{name}" was left out. Did you mean "{guess}"?')
        elif section in ("weapons", "armour") or looks_like_arms(item):
            self.reading.doubts.append(
                f'"{name}" is not a weapon or armour that we know, so it is only in the notes.'
            )

    def _weigh_mentions(self) -> None:
        """Say so, if the prose speaks of a weapon or a fighting skill that the sheet will lack."""
        doubts = self.reading.doubts
        if self.maybe_skills and not self.skills:
            for found in self.maybe_skills:
                self.skills[found.name] = min(HIGHEST_SKILL, max(found.level, self.skills.get(found.name, 0)))
            doubts.append("There is no list of skills, so they are taken from the history and the notes.")
        for found in self.maybe_skills:
            fighting = found.name in ("Leader", "Tactics") or is_weapon_skill(found.name, self.armoury)
            if fighting and found.level > self.skills.get(found.name, -1):
                doubts.append(f"The notes mention {found.name}-{found.level}, which is not counted.")
        for gear, written, before, _ in self.maybe_gear:
            natural = isinstance(gear, Weapon) and gear.family in ("natural", "unarmed")
            denied = before[-1:] == ("no",)
            if gear and not (self.belongings.has(gear) or natural or denied or written in self.own_names):
                doubts.append(f'The notes mention "{written}", which is not counted as carried.')
        for value in self.block.values:
            found_gear = self.armoury.find_weapon(value) or self.armoury.find_armour(value)
            if skill_name(value, self.armoury) in self.skills or (
                found_gear and self.belongings.has(found_gear)
            ):
                continue
            made = found_gear and getattr(found_gear, "family", "") not in ("natural", "unarmed")
            if made or (not self.skills and is_weapon_skill(value, self.armoury)):
                doubts.append(f'The file mentions "{value}", which is not counted.')
        doubts[:] = dict.fromkeys(doubts)
