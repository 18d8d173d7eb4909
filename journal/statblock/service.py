"""Whether a stat block shows service in the Army or the Marines."""

import re

from engine.gear import Armoury
from journal.statblock.gear import gear_in, skills_in
from journal.statblock.people import RANKS

SERVICE = re.compile(
    r"(?<!\bno )(?<!not )(?<!non[ -])(?<!merchant )\b(?:army|marines?|"
    r"military(?![a-z ]{0,14}[:=](?!\s*(?:yes|true))))\b"
    r"(?![\s:=]*(?:no|none|false)\b)(?! (?:academy|school|biolog\w+|surplus|boots|rations|issue|grade|salvage)\b(?!:))"
    r"(?P<after>(?! (?:in|carrying|wearing|armed) )(?: [a-z]+)*(?![\w-]))?",
    re.I,
)
TRIED = re.compile(r"attempt|tried|applied", re.I)
ACCEPTED = re.compile(r"accepted|succe", re.I)
ALREADY_IN = re.compile(r"re-?enlist|commission|promot", re.I)
STATED = re.compile(
    r"(?:\b(?:service|career|branch|background|history)\s*:|\b(?:served|veteran|terms?) (?:in|of|with)(?: the)?)"
    rf"\s*(?:(?:{RANKS})[ -])*(?:army|marines?)\s*(?:[,.;(|\d\n]|(?:veteran|{RANKS})\b|$)",
    re.I,
)
"""What is plain enough to count wherever it stands, even among gear or notes."""
TURNED_DOWN = re.compile(r"denied|reject|refus|fail", re.I)


def names_a_service(text: str, armoury: Armoury) -> bool:
    """An army knife is no service, and nor is a skill such as Tactics (Military)."""
    text = re.sub("military (?=tactics)", "", text, flags=re.I)
    for _, _, start, end in skills_in(text, armoury, ""):
        text = text[:start] + "," * (end - start) + text[end:]
    return any(not gear_in(found["after"] or "", armoury) for found in SERVICE.finditer(text))


def served(career: list[str], armoury: Armoury) -> bool:
    """In a service history, an attempt to enlist counts only if what comes next says that it was accepted."""
    clauses = [each for each in re.split(r"[.;,:]|\b(?:but|and|then)\b", ". ".join(career)) if each.strip()]
    return any(
        ACCEPTED.search(clause + following)
        if TRIED.search(clause)
        else ALREADY_IN.search(clause) or not TURNED_DOWN.search(clause)
        for clause, following in zip(clauses, [*clauses[1:], ""], strict=False)
        if names_a_service(clause, armoury)
    )
