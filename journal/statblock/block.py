"""One fighter's share of a paste. Free text, tables and JSON are all brought to this form before they are read."""

from typing import NamedTuple

from msgspec import Struct, field

from engine.basics.mistake import Mistake

MOST_BLOCKS = 1000


def too_many() -> Mistake:
    return Mistake(f"one paste holds at most {MOST_BLOCKS} characters.")


class Part(NamedTuple):
    section: str
    """One of the lists under [labels] in words.toml; "other" for a label that we do not know, or empty for none."""
    text: str
    label: str = ""

    def __str__(self) -> str:
        return f"{self.label}: {self.text}" if self.label else self.text


class Name(NamedTuple):
    name: str = ""
    title: str = ""
    number: int | None = None
    """How many of them there are."""


class StatBlock(Struct):
    source: str
    """The text that it came from."""
    name: Name = field(default_factory=Name)
    scores: dict[int, int] = field(default_factory=dict)
    """By their places in a UPP."""
    parts: list[Part] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    has_hits: bool = False
    """It gives hits, as an animal or a machine does."""
    problem: str = ""
    is_a_list: bool = False
    """It is known to hold no sentences."""
    values: list[str] = field(default_factory=list)
    """Every text in the document that it came from, however deeply nested, to check that no gear was missed."""
    after_another: bool = False
    """It has no scores, and was cut from the end of someone else's text."""

    @property
    def called(self) -> str:
        """What a message knows it by."""
        return self.name.name or self.name.title or " ".join(self.source.split())[:50]
