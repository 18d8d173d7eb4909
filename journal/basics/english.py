"""Lists, numbers, articles and signs."""

import re
from collections.abc import Iterable

from journal.basics.text import capital

NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()
SMALL_WORDS = (*"the a an both all some it he she they his her nobody everyone".split(), *NUMBERS)
CHARACTERISTICS = ("Strength", "Dexterity", "Endurance")
SINGULARS = (
    (r"men$", "man"),
    (r"(thie|wol|el|cal|dwar)ves$", r"\1f"),
    (
        r"(zomb|rook|hipp|yupp|junk|cabb|budg|comm|town|newb|group|road|book|brown|pix|gen|magp|cool|tech)ies$",
        r"\1ie",
    ),
    (r"ies$", "y"),
    (r"(ss|x|z|ch|sh|her[o])es$", r"\1"),
    (r"s$", ""),
)
"""The first ending that fits counts."""
PLURAL_GEAR = ("hands", "claws", "teeth", "horns", "hooves")


def listed(items: Iterable[object], word: str = "and") -> str:
    *most, last = [str(item) for item in items] or [""]
    if not most:
        return last
    nested = any(" and " in item or ", " in item for item in most)
    return f"{', '.join(most)}{',' if nested else ''} {word} {last}"


def number(count: int) -> str:
    return NUMBERS[count] if 0 <= count < len(NUMBERS) else str(count)


def counted(count: int, noun: str, *, words: bool = False) -> str:
    return f"{number(count) if words else count} {noun}{'' if count == 1 else 's'}"


def a(noun: str) -> str:
    if noun in PLURAL_GEAR:
        return noun
    vowel = (
        noun[:1].lower() in "aeiou8"
        or noun.split()[0] in ("11", "18")
        or (noun[:2].isupper() and noun[0] in "FHLMNRSX")
    )
    return f"{'an' if vowel else 'a'} {noun}"


def signed(value: int) -> str:
    return f"{value:+}" if value else "0"


def sentence(text: str) -> str:
    """Our own small words take a capital at the start; a name is left as the player wrote it."""
    first = text.split(" ", 1)[0]
    if first in SMALL_WORDS:
        text = capital(text)
    return text if text.endswith((".", "?", "!")) else f"{text}."


def kilograms(grams: int) -> str:
    return f"{grams / 1000:g} kg"


def percent(chance: float) -> str:
    """Only a certainty is 0% or 100%."""
    if chance < 1e-9 or chance > 1 - 1e-9:
        return f"{abs(chance):.0%}"
    return f"{min(0.99, max(0.01, chance)):.0%}"


def verb(plain: str, many: bool) -> str:
    """A phrase that opens with a verb, agreeing with its subject."""
    first, space, rest = plain.partition(" ")
    if many:
        return plain
    if first in ("are", "have"):
        first = {"are": "is", "have": "has"}[first]
    elif first.endswith(("ss", "ch", "sh", "o")):
        first += "es"
    elif first.endswith("y") and first[-2] not in "aeiou":
        first = first[:-1] + "ies"
    elif first not in ("cannot", "will", "can", "must"):
        first += "s"
    return first + space + rest


def plural(name: str) -> str:
    head, of, tail = name.partition(" of ")
    if re.search(r"(?<!Hu)(?<!Sha)(?<!Ger)(?<!Ro)man$", head):
        head = head[:-2] + "en"
    elif re.search(r"[^aeiou]y$", head):
        head = head[:-1] + "ies"
    elif found := re.search(r"(?i)(thie|wol|el|cal|dwar|kni)fe?$", head):
        head = head[: found.end(1)] + "ves"
    else:
        head += "es" if head.endswith(("s", "x", "z", "ch", "sh")) else "s"
    return head + of + tail


def singular(name: str) -> str:
    for ending, replacement in SINGULARS:
        if re.search(ending, name, re.I):
            return re.sub(ending, replacement, name, flags=re.I)
    return name
