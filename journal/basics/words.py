"""The lists of words in data/words.toml."""

from functools import cache
from typing import Any

import tomli

from engine.basics.names import key
from journal.basics.files import shipped


@cache
def _section(path: str) -> Any:
    found: Any = _lists()
    for name in path.split("."):
        found = found[name]
    return found


@cache
def _lists() -> dict[str, Any]:
    return tomli.loads(shipped("words.toml"))


@cache
def words(*paths: str) -> frozenset[str]:
    """The keys of the words in some lists, such as "people.ranks"."""
    return frozenset(key(word) for path in paths for word in _section(path).split(","))


@cache
def meanings(path: str) -> dict[str, str]:
    """For a section of lists: the key of each word, with the name of the list that it is in."""
    return {key(word): name for name, listed in _section(path).items() for word in listed.split(",")}


def is_role(word: str) -> bool:
    roles = words("people.roles")
    return key(word) in roles or key(word).removesuffix("s") in roles


def is_title(word: str) -> bool:
    """A rank or a service. Ex-Marine is one word."""
    return all(key(part) in words("people.ranks", "people.services") for part in word.split("-"))
