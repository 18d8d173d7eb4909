"""Finding skills and possessions. A skill has a level; a possession has none."""

import re
from functools import lru_cache

from engine.gear import NO_ARMOUR, Armour, Armoury, Weapon
from engine.names import key
from engine.skills import find_skill, skill_name
from journal.statblock.people import TITLE

LEVEL = r"1/2|\d\d?(?![\d/]|\s*(?:[dx]\d?|kg|rounds?|mags?)\b|\.\d)|(?-i:I{1,3}|IV)(?![a-z])"
SKILL = re.compile(
    rf"(?P<name>(?<![a-z])[a-z][a-z'/ .-]{{0,60}}?)\s*(?P<speciality>\([a-z][^()]{{0,40}}\))?"
    rf"(?P<join>\s*[-:=]\s*|\s*\|\s*(?=\d\s*$)|[ \t]+|(?=\d))(?P<level>{LEVEL})",
    re.I,
)
ROMAN = {"I": 1, "II": 2, "III": 3, "IV": 4, "1/2": 0}
FILLER = re.compile(
    r"\b(?:an?|the|his|her|their|its|has|have|wears?|wearing|carries|"
    r"carrying|armed|is|in|loaded|also|plus|suit of)\b"
    r"|\([^()]*\)?|\[[^\[\]]*\]|\bTL\s*\d+|\b\d*d6?(?:[+-]\d+)?\b|\bx\s*\d+\b|\b\d+\s*x\b|[.!]",
    re.I,
)
SPARES = re.compile(
    r"(?:(?P<count>\d\d?|an?|one|two|three|four)\s*x?\s+)?(?:(?:spare|extra)\s+)?(?P<weapon>[a-z -]+?\s+)??"
    r"(?:magazines?|mags?|clips?|power ?packs?|reloads?)(?:\s*\(?x\s*(?P<times>\d\d?)\)?)?\.?",
    re.I,
)
NUMBERS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4}


def skills_in(line: str, armoury: Armoury, section: str) -> list[tuple[str, int, int, int]]:
    """Each skill with its level, start and end."""
    skills = []
    for found in SKILL.finditer(line):
        words = list(re.finditer(r"\S+", found["name"]))
        hyphen = "-" in found["join"]
        known = next((w for w in words if find_skill(found["name"][w.start() :], armoury)), None)
        if known and (hyphen or section != "gear"):
            # Words before a skill that we know are part of its name, unless they are gear or prose.
            lead = found["name"][: known.start()]
            part_of_name = lead.istitle() and len(lead.split()) == 1 and not gear_in(lead, armoury)
            start = 0 if part_of_name and section == "skills" else known.start()
        elif (section == "skills" or found["join"] == "-") and len(words) <= 4 and len(found["name"]) > 2:
            if gear_in(found["name"], armoury) or TITLE.fullmatch(found["name"]):
                continue
            start = 0
        else:
            continue
        name = f"{found['name'][start:]} {found['speciality'] or ''}"
        level = ROMAN[found["level"]] if found["level"] in ROMAN else int(found["level"])
        skills.append((skill_name(name, armoury), level, found.start() + start, found.end()))
    return skills


@lru_cache(maxsize=1024)
def gear_in(item: str, armoury: Armoury) -> tuple[Weapon | Armour | None, ...]:
    """The gear that an item names, if it names nothing else. None stands for "no armour"."""
    words = FILLER.sub(" ", item).split()
    if words and words[0].isdigit():
        words.pop(0)
    found: list[Weapon | Armour | None] = []
    while words:
        for length in range(min(4, len(words)), 0, -1):
            name = " ".join(words[:length])
            gear = (
                armoury.find_weapon(name)
                or armoury.find_armour(name)
                or armoury.find_weapon(name.removesuffix("s"))
            )
            if gear or key(name) in map(key, NO_ARMOUR):
                found.append(gear)
                del words[:length]
                break
        else:
            return ()
    return tuple(found)


def gear_beside(text: str, start: int, end: int, armoury: Armoury) -> Weapon | Armour | None:
    """The gear named just before a stretch of text, or failing that, just after it."""
    before = re.split("[^a-z ]", text[max(0, start - 40) : start], flags=re.I)[-1].split()
    after = re.split("[^a-z ]", text[end : end + 40], flags=re.I)[0].split()
    for words in (before[-3:], before[-2:], before[-1:], after[:3], after[:2], after[:1]):
        if gear := armoury.find_armour(" ".join(words)) or armoury.find_weapon(" ".join(words)):
            return gear
    return None


def spares_in(item: str, armoury: Armoury) -> tuple[str | None, int] | None:
    """Spare magazines: for which weapon, if that is said, and how many."""
    found = SPARES.fullmatch(item.strip("() "))
    weapon = armoury.find_weapon(found["weapon"]) if found and found["weapon"] else None
    if not found or (found["weapon"] and not weapon):
        return None
    count = (found["times"] or found["count"] or "1").lower()
    return weapon.name if weapon else None, NUMBERS.get(count) or int(count)


def count_in(item: str) -> int:
    """How many an item says there are: "2 daggers", "2x dagger" or "dagger x2"."""
    found = re.search(r"^(\d{1,2})\s*[x ]|\bx\s*(\d{1,2})\b", item.strip(), re.I)
    return int(found[1] or found[2]) if found else 1
