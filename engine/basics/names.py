"""Matching names as people type them."""

import unicodedata
from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import cast

from engine.basics.mistake import Mistake

MOST_LISTED = 32


def is_letter(character: str) -> bool:
    """Or a digit, or one of the marks that many scripts write their vowels with."""
    return character.isalnum() or (not character.isascii() and unicodedata.category(character)[0] == "M")


@lru_cache(maxsize=8192)
def key(name: str) -> str:
    """A name without its case, spaces, punctuation or American spelling."""
    letters = filter(is_letter, unicodedata.normalize("NFKC", name).casefold())
    return "".join(letters).replace("armor", "armour")


def same_name(one: str, other: str) -> bool:
    """A name that is all signs, such as ???, is the same only as itself."""
    return (key(one) or one) == (key(other) or other)


def nearest(name: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    by_key = {key(each): each for each in known}
    close = get_close_matches(key(name)[:100], by_key, n=1, cutoff=cutoff)
    return by_key[close[0]] if close else None


def two_letters_swapped(typed: str, name: str) -> bool:
    one, other = key(typed), key(name)
    swaps = (other[:at] + other[at + 1] + other[at] + other[at + 2 :] for at in range(len(other) - 1))
    return len(one) == len(other) and one != other and one in swaps


def unknown(what: str, name: str, known: Iterable[str]) -> Mistake:
    names = list(dict.fromkeys(known))
    problem = f'there is no {what} called "{name[:60]}".'
    if guess := nearest(name, names):
        return Mistake(f'{problem} Did you mean "{guess}"?')
    if not names:
        return Mistake(problem)
    more = ", ..." if len(names) > MOST_LISTED else "."
    return Mistake(f"{problem} Choose from: {', '.join(names[:MOST_LISTED])}{more}")


def look_up[T](what: str, name: str, table: Mapping[str, T]) -> T:
    wanted = key(name)
    for known, value in table.items():
        if key(known) == wanted:
            return value
    raise unknown(what, name, table)


def one_of[Word: str](what: str, name: str, words: Collection[Word]) -> Word:
    if name in words:
        return cast(Word, name)
    return look_up(what, name, {word: word for word in words})
