"""Finding weapons and armour in one item of a list, or one phrase of a sentence."""

import re
from functools import lru_cache
from typing import NamedTuple

from engine.basics.names import key, nearest
from engine.equipment.gear import NO_ARMOUR, Armour, Armoury, Weapon
from journal.basics.words import meanings, words
from journal.statblock.patterns import lazy_pattern

ASIDE = lazy_pattern(r"\(([^()]*)\)?|\[([^\[\]]*)\]")
TECH_LEVEL = lazy_pattern(r"\bTL[\s:-]*([12]?\d)\b", re.I)
WORD = lazy_pattern(r"[^\W_]+(?:['-][^\W_]+)*")
FILLER = frozenset(
    "a an the his her their its has have wear wears wearing carries carry carrying armed is in loaded also plus "
    "suit of pair one two three x".split()
)
AFTER_A_NOUN = lazy_pattern(
    r"\d.*|[x+-]\d*|\w{3,}(?:ed|ing|ly)|in|on|at|of|is|are|was|as|to|for|from|when|if|but|which|that|he|she|they|"
    r"beneath|across|behind|inside|by|near|slung|worn|kept|hidden|drawn|bought|stolen|taken|made|hangs|lies|"
    r"ready|only|too|each|close|up|damage|ap|ar|av"
)
"""Any other word after a weapon's name makes it something else, such as a rifle case."""
ACCESSORY = lazy_pattern(
    r"\w+ (?:case|holster|sheath|scabbard|rack|sling|belt|bag|kit|range|cleaning)\b", re.I
)
SPARES = lazy_pattern(
    r"(?:(?P<count>\d\d?|an?|one|two|three|four|five|six)\s*x?\s+)?(?:(?:spare|extra)\s+)?(?P<weapon>[a-z -]+?\s+)??"
    r"(?:magazines?|mags?|clips?|power ?packs?|reloads?)(?:\s*\(?x\s*(?P<times>\d\d?)\)?)?\.?",
    re.I,
)
NUMBERS = {"a": 1, "an": 1, "one": 1, "two": 2, "pair": 2, "three": 3, "four": 4, "five": 5, "six": 6}
LONGEST_NAME = 4


class Mention(NamedTuple):
    gear: Weapon | Armour | None
    """None stands for "no armour"."""
    written: str
    before: tuple[str, ...]
    """The words since the last mention."""
    guessed: bool


def _named(phrase: str, armoury: Armoury) -> tuple[Weapon | Armour | None, bool] | None:
    """The gear that some words name, and whether it is only the nearest that we have."""
    if key(phrase) in (*map(key, NO_ARMOUR), "unarmored"):
        return None, False
    for name in (phrase, phrase.removesuffix("s")):
        if gear := armoury.find_weapon(name) or armoury.find_armour(name):
            return gear, False
    for section in ("gear.same", "gear.near"):
        ours = meanings(section).get(key(phrase)) or meanings(section).get(key(phrase).removesuffix("s"), "")
        if gear := armoury.find_weapon(ours) or armoury.find_armour(ours):
            return gear, section == "gear.near"
    return None


def _name_at(each: list[str], at: int, armoury: Armoury) -> tuple[Weapon | Armour | None, bool, int] | None:
    """The longest name of gear that starts at a word, and where it ends."""
    for end in range(min(len(each), at + LONGEST_NAME), at, -1):
        if named := _named(" ".join(each[at:end]), armoury):
            # "Combat" and "battle" are armour only when they stand alone.
            if (
                end == at + 1
                and each[at] in ("combat", "battle", "cmbt", "automatic")
                and (each[end:] or {*each[:at]} - FILLER)
            ):
                return None
            while isinstance(named[0], Armour) and each[end:] and each[end] in words("gear.words.garments"):
                end += 1
            return *named, end
    return None


@lru_cache(maxsize=4096)
def gear_in(item: str, armoury: Armoury) -> tuple[tuple[Mention, ...], bool]:
    """The gear that an item names, and whether it says nothing else."""
    each = WORD.findall(TECH_LEVEL.sub(" ", ASIDE.sub(" ", item)).lower())
    mentions: list[Mention] = []
    others: list[str] = []
    at = since = 0
    while at < len(each):
        gear, guessed, end = _name_at(each, at, armoury) or (None, False, 0)
        following = _name_at(each, end, armoury) if end else None
        # In "rifle bayonet" and "rifle mesh" both count, but a "blade pistol" would be one thing.
        if end and (not each[end:] or AFTER_A_NOUN.fullmatch(each[end]) or following):
            before = tuple(each[since:at])
            described = before and before[-1] not in FILLER
            changed = described and (
                before[-1] in words("gear.words.changing") or nearest(before[-1], armoury.weapons, 0.85)
            )
            written = " ".join(each[at - bool(changed) : end])
            mentions.append(Mention(gear, written, before, guessed or bool(changed)))
            at = since = end
        else:
            others.append(each[at])
            at += 1
    return tuple(mentions), all(
        word in FILLER or re.fullmatch(r"x?\d+(?:x|d6?(?:-\d+)?)?", word) for word in others
    )


def gear_named_in(text: str, armoury: Armoury) -> list[Mention]:
    """Every name of a weapon or armour, unless the next word surely makes it something else."""
    each = WORD.findall(ACCESSORY.sub("", text).lower())
    found = ((at, _name_at(each, at, armoury)) for at in range(len(each)))
    return [
        Mention(name[0], " ".join(each[at : name[2]]), tuple(each[:at]), name[1])
        for at, name in found
        if name
    ]


def only_gear(item: str, armoury: Armoury) -> bool:
    mentions, nothing_else = gear_in(item, armoury)
    return bool(mentions) and nothing_else


def asides_in(item: str) -> list[str]:
    return [first or second for first, second in ASIDE.findall(item)]


def looks_like_arms(item: str) -> bool:
    """Whether something that we do not know is probably a weapon or armour."""
    each = [key(word) for word in re.findall(r"[^\W\d_]+", ASIDE.sub(" ", item))]
    last = each[-1].removesuffix("s") if each else ""
    named = any(last == word or (len(word) > 2 and last.endswith(word)) for word in words("gear.words.arms"))
    return named or bool(each and re.search(r"\(\s*(?:\dD6?\b|\+\d+\))", item, re.I))


def spares_in(item: str, armoury: Armoury) -> tuple[str | None, int] | None:
    """Spare magazines: for which weapon, if that is said, and how many."""
    found = SPARES.fullmatch(item.strip("() "))
    weapon = armoury.find_weapon(found["weapon"]) if found and found["weapon"] else None
    if not found or (found["weapon"] and not weapon):
        return None
    count = (found["times"] or found["count"] or "1").lower()
    return weapon.name if weapon else None, NUMBERS.get(count) or int(count)


def count_in(item: str, mention: Mention) -> int:
    """How many an item says there are: "2 daggers", "two daggers", "2x dagger" or "dagger x2"."""
    if after := re.search(r"[\s(][x×] ?(\d\d?)\b", item, re.I):
        return int(after[1])
    counts = [
        word.removesuffix("x")
        for word in mention.before[-3:]
        if re.fullmatch(r"\d\d?x?", word) or word in NUMBERS
    ]
    return (NUMBERS.get(counts[-1]) or int(counts[-1])) if counts else 1
