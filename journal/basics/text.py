"""Making the player's text safe to show, whatever is in it."""

import re
import unicodedata

CONTROLS = re.compile("\x1b\\[[0-9;]*[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def clean(text: str) -> str:
    """Text with plain line ends and nothing that a terminal would obey."""
    return CONTROLS.sub("", "\n".join(text.splitlines()))


def tidied(text: str) -> str:
    return clean(text).strip()


def one_line(text: str) -> str:
    return " ".join(clean(text).split())


def width(text: str) -> int:
    """The columns that text takes in a fixed-width font."""
    if text.isascii():
        return len(text)
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text if not unicodedata.combining(c))


def fit(text: str, columns: int) -> str:
    """Pad or cut text to exactly so many columns."""
    if width(text) > columns:
        text = text[:columns]
        while text and width(text) >= columns:
            text = text[:-1]
        if columns:
            text += "…"
    return text + " " * (columns - width(text))


def capital(text: str) -> str:
    """Unlike str.capitalize, it leaves the rest alone, names and all."""
    return text[:1].upper() + text[1:]
