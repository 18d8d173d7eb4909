"""Whether a stat block shows service in the Army or the Marines."""

import re

from engine.basics.names import key
from journal.basics.words import is_title
from journal.statblock.patterns import lazy_pattern

SERVICE = lazy_pattern(
    r"(?:\b(?P<before>\w{1,20})[ -])?\b(?:army|marines?|military)\b(?= (?P<after>[^\W\d]+)|)", re.I
)
NOT_SERVING = ("no", "not", "non", "merchant", "hates", "against", "fought")
SERVING = (
    "in",
    "for",
    "as",
    "with",
    "and",
    "veteran",
    "vet",
    "service",
    "career",
    "infantry",
    "medic",
    "carrying",
    "wearing",
)
TRIED = lazy_pattern(r"attempt|tried|applied", re.I)
ACCEPTED = lazy_pattern(r"accepted|succe", re.I)
TURNED_DOWN = lazy_pattern(r"(?:denied|reject|refus|fail)(?!.*(?:re-?enlist|commission|promot))", re.I)


def names_a_service(text: str) -> bool:
    """An army knife is no service, and nor is a marine biologist."""
    for found in SERVICE.finditer(text):
        after = found["after"]
        if key(found["before"] or "") not in NOT_SERVING and (
            not after or key(after) in SERVING or is_title(after)
        ):
            return True
    return False


def served(history: str) -> bool:
    """In a service history, an attempt to enlist counts only if what comes next says that it was accepted."""
    clauses = [each for each in re.split(r"[.;,:\n]|\b(?:but|and|then)\b", history) if each.strip()]
    for clause, following in zip(clauses, [*clauses[1:], ""], strict=False):
        if not SERVICE.search(clause):
            continue
        if ACCEPTED.search(clause + following) if TRIED.search(clause) else not TURNED_DOWN.search(clause):
            return True
    return False
