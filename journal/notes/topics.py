"""The rules in our own words. The explanations, the teaching notes and the manual share this one text."""

from functools import cache

import msgspec
import tomli
from msgspec import Struct

from engine.basics.names import key, unknown
from journal.basics.files import shipped


class Topic(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    text: str
    """The rule in a few sentences, fit to stand in a post."""
    more: str = ""
    editions: str = ""
    ruling: str = ""
    one_source: str = ""
    table: str = ""
    gathers: str = ""
    """A field of every other topic that this one lists."""
    also: tuple[str, ...] = ()
    """Other ids and words that lead here."""


@cache
def topics() -> dict[str, Topic]:
    text = shipped("rules.toml")
    return msgspec.convert(tomli.loads(text), dict[str, Topic])


@cache
def _ids() -> dict[str, str]:
    others = {key(name): id for id, each in topics().items() for name in (each.title, *each.also)}
    return others | {key(id): id for id in topics()}


def topic_id(name: str) -> str:
    if key(name) not in _ids():
        raise unknown("topic", name, topics())
    return _ids()[key(name)]


def topic(name: str) -> Topic:
    return topics()[topic_id(name)]


def search(words: str) -> list[str]:
    """The ids of the topics that hold every word, those named by it first."""
    wanted = words.casefold().split()

    def holds(*texts: str) -> bool:
        whole = " ".join(texts).casefold()
        return all(word in whole for word in wanted)

    found = [
        id for id, t in topics().items() if holds(id, t.title, *t.also, t.text, t.more, t.editions, t.ruling)
    ]
    return sorted(found, key=lambda id: (id != _ids().get(key(words)), not holds(id, topics()[id].title)))
