"""What each word and symbol means, and which of them a piece of text holds."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import msgspec
import tomli
from msgspec import Struct

from engine.equipment.gear import Armoury
from journal.basics.files import shipped
from journal.basics.text import capital
from journal.notes.weapons import at_a_glance


class Definition(NamedTuple):
    term: str
    means: str
    also: tuple[str, ...] = ()
    """Other words for it."""
    seen: str = ""
    """A regular expression for what stands for it on the screen, if that is not the term itself."""

    def is_in(self, text: str) -> bool:
        if self.seen:
            return bool(re.search(self.seen, text))
        return any(_holds(text, word) for word in (self.term, *self.also))


class _Entry(Struct, forbid_unknown_fields=True):
    means: str
    also: tuple[str, ...] = ()
    seen: str = ""


def _holds(text: str, word: str) -> bool:
    """A word with a capital must be seen with it, so that END is not found in "the end"."""
    text = text.lower() if word.islower() else text
    if word not in text or not word[0].isalnum():
        return word in text
    return bool(re.search(rf"\b{re.escape(word)}s?\b", text))


@cache
def _section(name: str) -> list[Definition]:
    entries = msgspec.convert(tomli.loads(shipped("glossary.toml"))[name], dict[str, str | _Entry])
    return [
        Definition(term, entry)
        if isinstance(entry, str)
        else Definition(term, entry.means, entry.also, entry.seen)
        for term, entry in entries.items()
    ]


def glossary(armoury: Armoury | None = None) -> list[Definition]:
    """The symbols, and then the words by the alphabet. An armoury adds all its gear, with each weapon's figures."""
    words = {each.term: each for each in _section("words")}
    for weapon in armoury.weapons.values() if armoury else ():
        entry = words.get(weapon.name, Definition(weapon.name, "A weapon."))
        words[weapon.name] = entry._replace(means=f"{entry.means} {capital(at_a_glance(weapon))}.")
    for layer in armoury.armours.values() if armoury else ():
        words.setdefault(layer.name, Definition(layer.name, f"Armour that counts as {layer.column}."))
    return _section("symbols") + sorted(words.values(), key=lambda each: each.term.casefold())


def found_in(text: str, definitions: Iterable[Definition]) -> list[Definition]:
    text = " ".join(text.split())
    return [each for each in definitions if each.is_in(text)]


def look_up(sought: str, definitions: Iterable[Definition]) -> list[Definition]:
    """Those whose term starts as what was typed does, and those that it is an example of, such as 3D of 2D."""
    typed = sought.strip().casefold()
    found = [
        each
        for each in definitions
        if each.is_in(f" {sought} ")
        or any(f" {typed}" in f" {word.casefold()}" for word in (each.term, *each.also))
    ]
    return sorted(found, key=lambda each: each.term.casefold() != typed)
