"""Finding scores: a UPP, or characteristics spelled out."""

import re

from engine.upp import DIGITS, Scores, read_upp

NAMES = ("str(?:ength)?", "dex(?:terity)?", "end(?:urance)?", "int(?:ell(?:igence|ect))?", "edu(?:cation)?",
         r"soc(?:ial)?(?:\s+(?:standing|status))?")  # fmt: skip
CHARACTERISTIC = "|".join(NAMES)
SPELLED = re.compile(
    rf"(?<![a-z])(?:{'|'.join(f'({name})' for name in NAMES)})(?:\s*\([a-z]{{3}}\))?[\s.:=|-]*"
    r"(?P<score>[0-9]{1,2}(?![0-9])|(?<=[\s:=-])[A-H](?![a-z]))"
    r"(?:\s*[(\[]\s*(?:DM\s*)?(?:[+-]?\d\d?|[A-H])\s*[)\]]|[\s|/]*(?:DM\s*)?(?:[+-]\d|0)(?!\w))?",
    re.I,
)
MONEY = re.compile(
    r"\b(?:[KM]?Cr|Credits?|Cash)[.:]?\s*\d[\d,]*|\b\d[\d,]*\s*(?:[KM]?Cr|credits?)\b(?![.:]?\s*\d)\.?", re.I
)
NOT_SCORES = re.compile(r"`[^`]* [^`]*`|(?:\b(?:seed|id|no\.|number)\b|#)[\s:=]*\d+|https?://\S+", re.I)

_HEX = "[0-9A-H]"
_SIX_NUMBERS = r"(?:\d\d?|[A-H])(?:[ ,/-]{1,2}(?:\d\d?|[A-H])){5}"
UPP = re.compile(
    rf"UPP[\s:=|]*(?P<labelled>{_SIX_NUMBERS}(?![0-9A-Z])|[0-9A-Z]{{3}}[- ]?[0-9A-Z]{{3}}(?![0-9A-Z]))"
    rf"|(?<![\w'-])(?P<bare>(?={_HEX}{{0,2}}-?{_HEX}{{0,2}}\d)[1-9A-H]{{3}}-?{_HEX}{{3}}|(?-i:[A-F]{{6}})"
    rf"|(?=\d){_SIX_NUMBERS})(?![\w']|[.,]\d)",
    re.I,
)
ALMOST_UPP = re.compile(
    r"UPP[\s:=]*(?P<labelled>\w*\d\w*)|(?<![\w,.-])(?P<bare>(?=(?:[A-Z]*\d){3})[1-9A-FOI][0-9A-FOI]{4,7})(?![\w-]|[.,]\d)",
    re.I,
)


WOUNDED = re.compile(
    rf"\b(?:wounded|current(?:ly)?)[\s:]+(?:(?:currently|now|at|UPP)[\s:]+)*({_HEX}{{3}})(?:{_HEX}{{3}})?\b",
    re.I,
)


def blank(text: str, start: int, end: int) -> str:
    """Mark a stretch as read, keeping every other position."""
    return text[:start] + "|".ljust(end - start) + text[end:]


def without_money(line: str) -> str:
    for pattern in (MONEY, NOT_SCORES):
        line = pattern.sub(lambda found: "|".ljust(len(found[0])), line)
    return line


def upp_of(found: re.Match[str]) -> Scores:
    return read_upp(found["labelled"] or found["bare"])


def spelled(found: re.Match[str]) -> tuple[int, int]:
    """Which characteristic this is, and its score."""
    at = next(index for index in range(len(NAMES)) if found[index + 1])
    score = found["score"]
    return at, int(score) if score.isdigit() else DIGITS.index(score.upper())
