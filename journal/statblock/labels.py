"""Labels and headings, which say what kind of thing comes next."""

import re
from collections.abc import Iterator
from functools import lru_cache

from engine.basics.names import key
from engine.characters.skills import find_skill
from engine.equipment.gear import Armoury
from journal.basics.words import meanings
from journal.statblock.block import Part
from journal.statblock.markup import Line
from journal.statblock.patterns import lazy_pattern

KIT = ("weapons", "armour", "gear")
LISTS = ("skills", *KIT)
COLON = lazy_pattern(r"[:=](?!//)")
LABEL_ENDING = lazy_pattern(
    r"(?<![A-Za-z])[A-Za-z][A-Za-z'/&-]*(?: [A-Za-z'/&-]+){0,4}(?: ?\d| ?\([^()]{1,20}\))? *$"
)
LEVEL_NEXT = lazy_pattern(r" ?\d\d?\b")
LONGEST_LABEL = 60
WITHOUT_A_COLON = lazy_pattern(
    r"(?:^|(?<=[|·•;\t])|(?<=[.)] ))[ \t]*(?P<opening>[A-Za-z]+(?: [Nn]ame)?)(?P<mark> ?[|\t]| - | +)"
    r"|\b(?P<capitals>SKILLS|EQUIPMENT|POSSESSIONS|WEAPONS?|ARMOU?R|ATTACKS|TRAITS|BEHAVIOU?R)\b"
)
TIME_OF_DAY = lazy_pattern(r"\d:\d\d")
"""A line with the time in it heads a message, and is no part of a stat block."""
TERM = lazy_pattern(r"(?:term \d|(?:first|second|third|fourth|fifth|\d(?:st|nd|rd|th)) term)\b", re.I)
FUNCTION_WORDS = lazy_pattern(
    r"(?<![/-])\b(?:he|she|they|it|i|we|you|him|his|her|their|is|are|was|were|has|have|had|will|would|who|that|which|but|"
    r"when|if|to|for|from|by|this|there)\b(?![/-])",
    re.I,
)


@lru_cache(maxsize=4096)
def section_of(label: str) -> str:
    """The section that a label opens, going by the whole of it, or else its last word, or else its first."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"\(.*?\)", "", label))
    each = re.findall(r"[^\W\d_]+", spaced)
    known = meanings("labels")
    if whole := known.get(key("".join(each)).removesuffix("list")):
        return whole
    ends = [known.get(key(word), "") for word in (each[-1:] + each[:1] if len(each) <= 4 else [])]
    ends += [
        section for word in each if (section := known.get(key(word), "")) in LISTS and label.endswith("?")
    ]
    # "Ship Name" is nobody's name, and "Weapon Notes" holds no weapon.
    return next(("about" if end == "name" else end for end in ends if end and end != "columns"), "")


def heading_of(line: Line) -> str:
    """The section that a line opens for those below it, if it is only a heading."""
    text = line.text.rstrip(": ")
    if TERM.match(text) and (line.heading or len(text.split()) <= 6):
        return "career"
    if re.search(r"[\d:,|]", text) or len(text.split()) > 4:
        return ""
    section = section_of(text)
    marked = line.heading or line.text.endswith(":") or text.isupper()
    if (key(text) in meanings("labels") or marked) and not text.startswith("["):
        return section
    # An unmarked line of two words may be a name or an item, such as Combat Armour.
    return section if section in ("skills", "scores") and text.istitle() else ""


def _labels(text: str, armoury: Armoury) -> Iterator[tuple[int, int, str, str]]:
    """Where each label starts and ends, its section, and the label itself."""
    for colon in COLON.finditer(text):
        if not (found := LABEL_ENDING.search(text, max(0, colon.start() - LONGEST_LABEL), colon.start())):
            continue
        before, label = text[max(0, found.start() - 200) : found.start()], found[0].strip()
        levelled = LEVEL_NEXT.match(text, colon.end())
        known = find_skill(label.partition("(")[0], armoury) or armoury.find_armour(label)
        if before.rfind("(") > before.rfind(")") or (
            known and (levelled or key(label) not in meanings("labels"))
        ):
            continue
        if not before.strip() or before.endswith("  ") or before.rstrip(" ")[-1] in ".,;|·•\t)0123456789":
            if not levelled or section_of(label):
                yield found.start(), colon.end(), section_of(label) or "other", label
        elif section := meanings("labels").get(key(last := label.split()[-1])):
            yield found.start() + label.rindex(last), colon.end(), section, last
    for found in WITHOUT_A_COLON.finditer(text):
        label = found["opening"] or found["capitals"]
        section = meanings("labels").get(key(label), "")
        plain = section in LISTS and key(label) not in (
            "melee",
            "gun",
            "carries",
            "carrying",
            "wears",
            "wearing",
        )
        ruled = section in ("name", "about", "story", *LISTS) and (
            label.isupper() or found["mark"].strip(" ")
        )
        in_gear = found["capitals"] and re.search(
            r"(?:COMBAT|HEAVY|LASER|CLOTH|MESH) $", text[: found.start()]
        )
        if (plain or ruled) and not in_gear and not re.match(r"\s*[:=]", text[found.end() :]):
            yield found.start(), found.end(), section, label


def labelled(text: str, armoury: Armoury) -> list[Part]:
    """One line, cut at its labels. The first part is whatever comes before any of them."""
    parts, start, section, label = [], 0, "", ""
    for begins, ends, next_section, next_label in sorted(
        _labels(text, armoury), key=lambda at: (at[0], -at[1])
    ):
        if begins >= start:
            parts.append(Part(section, text[start:begins], label))
            start, section, label = ends, next_section, next_label
    return [*parts, Part(section, text[start:], label)]


def is_prose(text: str) -> bool:
    return len(text.split()) >= 4 and bool(FUNCTION_WORDS.search(re.sub(r"\([^()]*\)", "", text)))


def _runs_on(before: str, after: str, section: str, armoury: Armoury) -> bool:
    """Whether a line break is only where a printed column ran out."""
    before = before[-300:]
    if TIME_OF_DAY.search(after):
        return False
    if before.count("(") > before.count(")") or re.match(r"\(|\d\d?(?:,|$)", after):
        return True
    last, first = before.split()[-2:], re.findall(r"[A-Za-z-]+", after)[:2]
    for joined in (" ".join(last[-n:] + first[:m]) for n in (1, 2) for m in (1, 2)):
        if first and (find_skill(joined.rstrip("-"), armoury) or armoury.find_armour(joined)):
            return True
    if section == "skills":
        return "," in before and before[-1].isalpha() and bool(re.search(r"\d", before))
    return is_prose(before) and before[-1] not in '.!?:"”' and (len(before) > 45 or after[0].islower())


def parts_of(lines: list[Line], armoury: Armoury) -> list[list[Part]]:
    """For each line, its parts. A line that runs on from the one above is joined to it, and has none of its own."""
    found: list[list[Part]] = []
    standing, heading, filled = "", "", False
    last: list[Part] = []
    for line in lines:
        found.append([])
        if not line.text:
            standing, last = "" if filled or standing in ("name", "about") else standing, []
            continue
        if line.heading or (heading_of(line) and not (line.bullet and standing == "career")):
            standing, heading, filled, last = heading_of(line), line.text.rstrip(": "), False, []
            if not standing or standing == "career":
                found[-1].append(Part(standing, line.text))
            continue
        if standing == "career" and (line.bullet or TERM.match(heading)):
            found[-1].append(Part("career", line.text))
            filled = True
            continue
        lead, *rest = labelled(line.text, armoury)
        text = lead.text.strip("| ")
        if (
            text
            and last
            and not line.bullet
            and _runs_on(last[-1].text.rstrip("| "), text, last[-1].section, armoury)
        ):
            last[-1] = last[-1]._replace(text=f"{last[-1].text.rstrip('| ')} {text}")
        elif text:
            listing = last and last[-1].text.rstrip().endswith((",", ";")) and last[-1].section in LISTS
            short = standing in ("name", "about")
            found[-1].append(
                Part(last[-1].section if listing else standing, lead.text, heading if short else "")
            )
            standing = "" if short else standing
        filled = filled or bool(text)
        found[-1] += [part for part in rest if part.text.strip("| ")]
        if rest:
            # A label with nothing after it heads the lines below. One in capitals heads its column.
            opens = not rest[-1].text.strip("| ") or (rest[-1].label.isupper() and rest[-1].section in LISTS)
            if not (standing in KIT and rest[-1].section == "other"):
                standing, heading, filled = rest[-1].section if opens else "", rest[-1].label, False
        last = found[-1] or last
    return found
