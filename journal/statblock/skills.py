"""Finding skills. A skill has a level, where a possession has none."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.basics.names import key
from engine.characters.skills import find_skill, is_speciality, skill_name
from engine.equipment.gear import Armoury
from journal.basics.words import is_title, meanings
from journal.statblock.labels import FUNCTION_WORDS, KIT
from journal.statblock.patterns import lazy_pattern

LEVEL = (
    r"1/2|0\.5|\d\d?(?![\d/%]|\s*(?:[dx]\d?|kg|m|rounds?|shots?|spare|mags?|magazines?)\b"
    r"|[.,]\d|\+(?! )|st\b|nd\b|th\b)"
    r"|(?-i:I{1,3}|IV)(?![a-z'])"
)
SKILL = lazy_pattern(
    r"(?P<name>(?<![^\W\d])[^\W\d_][^\W\d_'/ .-]{0,30}(?:[ '/.-]{1,2}[^\W\d_]{1,30}){0,5}?\.?)?"
    r"(?: ?[(\[](?P<speciality>[^\W\d][^()\[\]]{0,40})[)\]])?(?<=[^\W\d]|[.)\]])"
    rf"(?P<join>[ \t]*[-:=+/][ \t]*|[ \t]*\|[ \t]*|[ \t]+(?:level |lvl |at )?|(?=\d)| ?[(\[](?=\d[)\]]))"
    rf"(?P<level>{LEVEL})"
    r"(?(speciality)|(?: \((?P<late>[a-z][a-z ]{2,20})\)(?! ?-?\d))?)",
    re.I,
)
LEVELS = {"I": 1, "II": 2, "III": 3, "IV": 4, "1/2": 0, "0.5": 0}


class Found(NamedTuple):
    name: str
    level: int
    start: int
    end: int


@lru_cache(maxsize=1024)
def skills_in(text: str, armoury: Armoury, section: str = "") -> list[Found]:
    if not re.search(r"\d|[ -]I", text):
        return []
    matches = list(SKILL.finditer(text))
    skills = list(_skills(matches, armoury, section, listed=section == "skills"))
    # Among several skills that we know, one that we do not is a skill too.
    if section not in (*KIT, "skills") and len(skills) >= 2 and 2 * len(skills) >= len(matches):
        return list(_skills(matches, armoury, section, listed=True))
    return skills


def _skills(matches: list[re.Match[str]], armoury: Armoury, section: str, listed: bool) -> Iterator[Found]:
    broad = ""
    # Levels stand in brackets only if they all do, since "Vacc Suit (8)" may be armour.
    all_bracketed = all(found["join"].strip() in ("(", "[") for found in matches)
    for found in matches:
        hyphen = found["join"] == "-" or (found["join"].strip() == "-" and section not in KIT)
        bracketed = found["join"].strip() in ("(", "[")
        if (section in KIT and not hyphen) or (bracketed and not (section == "skills" and all_bracketed)):
            continue
        if found["name"] and armoury.find_weapon(f"{found['name'].split()[-1]}-{found['level']}"):
            # In PGMP-13 the figure is part of the weapon's name.
            continue
        level = LEVELS[found["level"]] if found["level"] in LEVELS else int(found["level"])
        speciality = found["speciality"] or (
            found["late"] if found["late"] and is_speciality(found["late"], armoury) else ""
        )
        end = found.end() if speciality or not found["late"] else found.end("level")
        if not found["name"]:
            # "Electronics (comms) 1, (sensors) 2" gives the skill's name only once.
            names, start = [broad] if broad else [], 0
        else:
            names, start = _names(found["name"], armoury, listed, hyphen)
        for name in names:
            broad = name.partition(" (")[0]
            full = f"{name} ({speciality})" if speciality else name
            yield Found(skill_name(full, armoury), level, found.start() + start, end + bracketed)


def _names(written: str, armoury: Armoury, listed: bool, hyphen: bool) -> tuple[list[str], int]:
    """The skills that some words before a level name, and where in them the first begins."""
    starts = [word.start() for word in re.finditer(r"[^\s.]+", written)]
    for start in starts:
        name, lead = written[start:].rstrip("."), written[:start].strip()
        if not (names := _known(name, armoury)):
            continue
        # In a list of skills, "Social Science" is not Science.
        gear = armoury.find_weapon(lead) or armoury.find_armour(lead)
        if (
            listed
            and lead.istitle()
            and len(lead.split()) == 1
            and not (gear or is_title(lead) or "." in lead)
        ):
            return [written], 0
        return names, start
    label = key(written) in meanings("labels") or is_title(written)
    armour = armoury.find_armour(written)
    plain = len(written) > 2 and len(starts) <= 4 and not FUNCTION_WORDS.search(written)
    model = written.isupper() and not listed
    if (listed or hyphen) and plain and not (label or armour or model):
        return [re.sub(r"^and ", "", written)], 0
    return [], 0


def _known(name: str, armoury: Armoury) -> list[str]:
    if find_skill(name, armoury):
        return [name]
    # "Gun Combat - Slug" has its speciality without brackets, and "Stealth/Recon" is two skills.
    for gap in re.finditer(r" ?[-/] ?| ", name):
        first, second = name[: gap.start()], name[gap.end() :]
        if find_skill(first, armoury):
            if takes_speciality(first, armoury) and is_speciality(second, armoury):
                return [f"{first} ({second})"]
            if "/" in gap[0] and (others := _known(second, armoury)):
                return [first, *others]
    return []


def takes_speciality(name: str, armoury: Armoury) -> bool:
    return find_skill(name, armoury) in ("Gun Combat", "Blade Combat", "Melee")
