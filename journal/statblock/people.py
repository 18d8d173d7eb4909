"""Names, titles and the other words that say who someone is."""

import re

from engine.names import key

SERVICES = "army|marines?|navy|naval|scouts?|merchants?"
RANKS = (
    "admiral|brigadier|captain|capt|cpt|colonel|col|commander|cdr|commodore|corporal|cpl|ensign|force|general|gen"
    "|gunnery|lance|lieutenant|lt|major|maj|private|pvt|pfc|sergeant|sgt|trooper|officer|petty|chief|first|second"
    "|[1-4](?:st|nd|rd|th)|sublieutenant|retired|ex|former|imperial|sir|dame|baron|baroness|dr|doctor"
)
TITLE = re.compile(rf"(?:(?:{SERVICES}|{RANKS})(?:[\s.-]+|$))+", re.I)
SEX = re.compile(
    r"[\[(]([MF])[\])]|\b(?:sex|gender)[\s:]*(\w+)|\b(male|female)\b|\b(she|he|they|it)/\w+", re.I
)
PRONOUNS = {"m": "he", "male": "he", "he": "he", "f": "she", "female": "she", "she": "she", "it": "it"}
NAMED = re.compile(r"(?:^|[|,;]\s*)(?:character\s+)?name\s*[:=|\t]\s*([^|,;\t]+)", re.I)
PARTICULARS = re.compile(
    (
        r"\bage[d\s:-]*\d+|\b\d+\s*(?:terms?|years? old|yrs?)\b|"
        r"\b(?:terms?|rank|TOS|grade|TL)[\s:-]*\d+(?![0-9A-F])"
    ),
    re.I,
)
NOT_NAMES = frozenset(
    "skills skill possessions equipment gear weapons armour benefits characteristics stats upp unnamed notes "
    "inventory attributes character characters npc npcs servicerecord servicehistory history".split()
)
SMALL_WORDS = frozenset("of the van von de du da di del der al el la le bin ibn".split())


def trimmed(text: str) -> str:
    text = re.sub(r"^\s*(?:\d+[.)]\s*|\d+x?\s+)", "", text).strip(" \t,;:=|-([")
    return text.removesuffix("'s UPP is").strip()


def looks_like_a_name(line: str) -> bool:
    """Whether a line that stands alone could be someone's name."""
    words = line.split()
    if not 1 <= len(words) <= 6 or key(line) in NOT_NAMES or re.search(r"[:|\t=]|\w{3}[.!?]$|\d\d|-\d", line):
        return False
    capitals = [not word[0].islower() or word in SMALL_WORDS for word in words]
    return line[0].isalpha() and "," not in line and (all(capitals) or (len(words) <= 3 and line.islower()))


def split_title(text: str) -> tuple[str, str]:
    """A name such as "Marine Captain Korrow" as its title and the rest."""
    found = TITLE.match(text)
    if not found or re.fullmatch(r"\d+|[A-Z]", text[found.end() :]):
        return "", text
    return found[0].strip(), text[found.end() :]
