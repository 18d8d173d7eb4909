"""Finding scores: a UPP, or characteristics spelled out."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct, field

from engine.basics.mistake import Mistake
from engine.basics.names import key
from engine.characters.upp import CHARACTERISTICS, DIGITS, characteristic_dm, read_upp
from journal.statblock.patterns import lazy_pattern

NAMES = (
    "str(?:ength)?|st(?= ?[=:])",
    "dex(?:terity)?|dx",
    "end(?:urance)?|en(?= ?[=:])",
    "int(?:ell(?:igence|ect)|el)?|in(?= ?=)",
    "edu(?:c|cation)?|ed(?= ?[=:])",
    r"soc(?:ial)?(?:[ _]?(?:standing|status))?|s[so](?= ?[=:])",
)
CHARACTERISTIC = "|".join(NAMES)
_WHICH = "|".join(f"({name})" for name in NAMES)
VALUE = (
    # The score, which is not a throw such as 8+, or dice, or a length of time.
    r"(?P<score>[0-9]{1,2}(?![0-9]|[.,][0-9]|\+(?!\d)|d\d?\b| ?(?:hours?|hrs?|days?|weeks?|km|%))"
    r"|(?<![a-z])(?-i:[A-H])\b)"
    # A second figure, as in 8 -> 9 or 5/8.
    r"(?:(?: ?(?:->|→|=>|>|/) ?| +(?=\d\d?[ \t]*(?:\)|$)))(?P<second>[0-9]{1,2})\b)?"
    # A figure in brackets, or a DM without them.
    r"(?:\)?[ \t]*[(\[] ?(?:DM:? ?)?(?P<aside>[+-]?[0-9]{1,2}|[A-H]) ?[)\]]"
    r"|\)?[ \t|/]*(?:DM:? ?)?(?:[+-]\d|0)(?![\w,]))?"
)
SPELLED = lazy_pattern(
    rf"(?<![a-z])(?:{_WHICH})(?: ?\([a-z]{{3}}\))?(?! -\d)(?:[ \t.:=|\"-]*| of | is |:?\n)\(?{VALUE}",
    re.I | re.M,
)
STRENGTH = lazy_pattern(rf"(?<![a-z])(?:{NAMES[0]})", re.I)
MONEY = lazy_pattern(
    r"\b(?:[KM]?Cr|Credits?|Cash)[.:]? *\d(?:,?\d)*|\b\d(?:,?\d)* *(?:[KM]?Cr|credits?)\b(?![.:]? *\d)\.?",
    re.I,
)
NOT_SCORES = lazy_pattern(
    r"(?:\b(?:seed|id|no\.|number|money|funds|savings|pay|debt|pension|total|cost|price|worth)\b|[#$])[ \t:=|]*\d+"
    r"|https?://\S+|\b\d+ ?(?:kg|km|tons?)\b|\b(?:DECADE|FACADE|DEFACE|BEHEAD)\b",
    re.I,
)
_HEX = "[0-9A-H]"
_SIX_NUMBERS = r"(?:\d\d?|[A-H])(?:[ ,/-]{1,2}(?:\d\d?|[A-H])){5}"
UPP = lazy_pattern(
    rf"(?:(?<=[a-z])(?-i:UPP)|\bUPP)(?: is| of)?[\s:=|]*"
    rf"(?P<labelled>{_SIX_NUMBERS}(?![0-9A-Z])"
    rf"|(?=[A-Z-]{{0,6}}\d|[A-F]{{6}})[0-9A-Z]{{3}}[- ]?[0-9A-Z]{{3}}(?![0-9A-Z]))"
    rf"|(?<![\w'/-])(?P<bare>(?=[A-H-]{{0,6}}\d)[1-9A-H]{{3}}-?{_HEX}{{3}}|(?-i:[A-F]{{6}})|(?=\d){_SIX_NUMBERS}"
    rf"|(?-i:(?=(?:[A-Z]?\d){{4}})[1-9A-HJ-N]{{3}}[0-9A-HJ-N]{{3}}))(?:-[0-9A-F]\b)?(?![\w']|[.,-]\d)",
    re.I,
)
WOUNDED = lazy_pattern(
    rf"\b(?:wounded|current(?:ly)?)[ \t:]+(?:(?:currently|now|at|UPP)[ \t:]+)*({_HEX}{{3}})(?:{_HEX}{{3}})?\b",
    re.I,
)
GIVEN_TWICE = "The scores are given twice, and differ; the later ones are taken."
MOST_LINES_APART = 4


class FoundScores(Struct):
    """One set of scores in a text."""

    spans: list[tuple[int, int]]
    values: dict[int, int] = field(default_factory=dict)
    doubts: list[str] = field(default_factory=list)
    problem: str = ""
    kind: str = "upp"
    """Or "spelled", or "hits" for an animal or a machine."""

    def agrees_with(self, other: FoundScores) -> bool:
        return all(self.values.get(which, score) == score for which, score in other.values.items())

    @property
    def start(self) -> int:
        return self.spans[0][0]

    @property
    def end(self) -> int:
        return self.spans[-1][1]


class Mention(NamedTuple):
    which: int
    found: re.Match[str]


def blank(text: str, start: int, end: int) -> str:
    """Mark a stretch as read, keeping every other position and every line."""
    return text[:start] + blanked(text[start:end]) + text[end:]


def blanked(text: str) -> str:
    return "|" + re.sub(r"[^\n]", " ", text[1:])


def without_other_numbers(text: str) -> str:
    for pattern in (MONEY, NOT_SCORES, WOUNDED):
        text = pattern.sub(lambda found: blanked(found[0]), text)
    return text


def which_characteristic(label: str) -> int | None:
    found = re.fullmatch(rf"(?:{_WHICH})(?:{CHARACTERISTIC}|score|value)?", key(label))
    return _which(found) if found else None


def _which(found: re.Match[str]) -> int:
    return next(at for at in range(len(NAMES)) if found[at + 1])


def _number(written: str) -> int:
    return int(written) if written[-1].isdigit() else DIGITS.index(written.upper())


def score_of(found: re.Match[str], which: int) -> tuple[int, list[str]]:
    """A score, with a doubt if another figure stands beside it that is neither its DM nor itself in hex."""
    score = _number(found["score"])
    beside = [_number(each) for each in (found["second"], found["aside"]) if each and each[0] not in "+-"]
    others = [each for each in beside if each not in (score, 0, characteristic_dm(score))]
    if not others:
        return score, []
    # A second figure after a slash is the full score of someone hurt, and after an arrow it is the later one.
    taken = score if not found["second"] else max(score, others[0]) if "/" in found[0] else others[0]
    return taken, [f"{CHARACTERISTICS[which]} is given as both {score} and {others[0]}; {taken} is taken."]


def upp_scores(written: str, span: tuple[int, int] = (0, 0)) -> FoundScores:
    try:
        return FoundScores([span], dict(enumerate(read_upp(written))))
    except Mistake as mistake:
        return FoundScores([span], problem=str(mistake))


def upps_in(text: str) -> list[FoundScores]:
    return [upp_scores(found["labelled"] or found["bare"], found.span()) for found in UPP.finditer(text)]


def spelled_in(text: str) -> Iterator[FoundScores]:
    """Each set of characteristics. One that is only mentioned, as in "needs DEX 8", belongs to no set."""
    # Every set has STR in it, and most stat lines can be spared the compiling of the long pattern.
    if not STRENGTH.search(text):
        return
    mentions = [Mention(_which(found), found) for found in SPELLED.finditer(text)]
    free = 0
    for at, mention in enumerate(mentions):
        if at < free or mention.which != 0:
            continue
        first, last = _run_around(at, mentions, free, text)
        run = mentions[first : last + 1]
        physical = sum(each.which < 3 for each in run)
        if physical < 2 or (len(run) == 2 and text[: mention.found.start()].endswith("(")):
            continue
        free = last + 1
        scores = FoundScores([each.found.span() for each in run], kind="spelled")
        for which, found in run:
            scores.values[which], doubts = score_of(found, which)
            scores.doubts += doubts
        yield scores


def _run_around(at: int, mentions: list[Mention], free: int, text: str) -> tuple[int, int]:
    """The first and last of the mentions that go with a Strength: near each other, and none of them twice."""

    def between(later: int) -> str:
        return text[mentions[later - 1].found.end() : mentions[later].found.start()]

    def wordless(later: int) -> bool:
        return between(later).count("\n") <= 1 and not re.search(r"[^\W\d]", between(later))

    first = last = at
    seen = {0}
    while first > free and mentions[first - 1].which not in seen and wordless(first):
        first -= 1
        seen.add(mentions[first].which)
    while last + 1 < len(mentions) and mentions[last + 1].which not in seen:
        if between(last + 1).count("\n") > MOST_LINES_APART or len(between(last + 1)) > 250:
            break
        last += 1
        seen.add(mentions[last].which)
    return first, last
