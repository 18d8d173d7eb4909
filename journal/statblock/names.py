"""Finding someone's name among their rank, role, species and age."""

import re
from typing import NamedTuple

from engine.basics.names import key
from journal.basics.words import is_role, is_title, meanings, words
from journal.statblock.block import Name
from journal.statblock.labels import FUNCTION_WORDS
from journal.statblock.patterns import lazy_pattern
from journal.statblock.scores import MONEY

NOTHING, DESCRIPTION, PHRASE, ROLE, PERSONAL, STATED = range(6)
"""How much like a name some words are."""

PARTICULARS = lazy_pattern(
    r"\bage[d \t:-]*\d+|\b\d+[ -]*(?:terms?|years?[ -]old|yrs?\.?(?: old)?|yo)\b|"
    r"\b(?:terms?|rank|TOS|grade|TL|morale)[ \t:-]*\d+(?![0-9A-F])|\b(?:she|he|they|it)/\w+",
    re.I,
)
NUMBER = lazy_pattern(r"\s*(?:(?:No\.? ?|#)?\d+[a-z]?[.):]\s*|(?P<count>\d+)(?P<times> ?[x×])?\s+)")
ASIDE = lazy_pattern(r"\([^()]*\)?|\[[^\[\]]*\]?")
BREAK = lazy_pattern(r"(\s-+\s|\s/\s|[:,;|\t·•=]|\s{2,})")
SAID = lazy_pattern(r"\b(?:name is|character is|is named|is called) ([A-Z][\w'-]*(?: [A-Z][\w'-]*){0,3})")
FULL_STOP = lazy_pattern(r"(\w*)[.!?][\"”)]?\s+")


class Candidate(NamedTuple):
    likeness: int
    name: Name = Name()
    rest: str = ""
    """The rest of the text that it stood in."""


NOBODY = Candidate(NOTHING)


def sentence_starts(text: str) -> list[int]:
    """The stop after a rank or an initial ends no sentence."""
    stops = FULL_STOP.finditer(text)
    return [0] + [
        stop.end() for stop in stops if not (is_title(stop[1]) or re.fullmatch("[A-Z]|St|vs|No|yrs", stop[1]))
    ]


def _describes(word: str) -> bool:
    return is_title(word) or key(word) in words("people.descriptions", "people.kinds")


def _capitalised(word: str) -> bool:
    return not word.lstrip("\"'“‘")[:1].islower()


def split_title(text: str) -> Name:
    """ "Marine Captain Korrow" as its title and the rest. A role such as First Mate or Trooper 2 stays whole."""
    each = text.split()
    at = next((at for at, word in enumerate(each) if not is_title(word)), len(each))
    if at == len(each):
        return Name(title=text)
    if all(is_role(word) or len(word) == 1 or word.isdigit() for word in each[at:]):
        return Name(text)
    return Name(" ".join(each[at:]), " ".join(each[:at]))


def _likeness(text: str) -> int:
    each = text.split()
    label = (key(text) in meanings("labels") and not is_role(text)) or key(text) in words("people.pronouns")
    if not 0 < len(each) <= 7 or label or not re.match(r"[\"'“‘]?[^\W\d]|\d(?:st|nd|rd|th)", text):
        return NOTHING
    measured = key(each[0]) in meanings("labels") and not is_role(each[0]) and re.search(r"\d", text)
    if measured or (each[2:] and all(len(word) == 1 for word in each)):
        return NOTHING
    if all(map(_describes, each)) or (key(each[0]) in words("people.kinds") and not is_role(each[-1])):
        return DESCRIPTION
    if not all(_capitalised(word) or word in words("people.small_words") for word in each):
        return NOTHING if FUNCTION_WORDS.search(text) or "“" in text else PHRASE
    if any(key(word) in words("people.pages") for word in each):
        return PHRASE
    return ROLE if is_role(each[-1]) or _describes(each[-1]) or re.search(r"\d", text) else PERSONAL


def _trimmed(segment: str) -> str:
    text = segment.strip(" \t-([")
    text = re.sub(r"(?:'s)?(?: UPP)?(?: is| has)?$", "", text)
    quoted = re.fullmatch(r"[\"“]([^\"“”]*)[\"”]?", text)
    return quoted[1] if quoted else text


def _closing_name(text: str) -> str:
    """The capitalised words that end a sentence, as in "They are led by Calla Venn"."""
    each = text.split()
    at = len(each)
    while at > 1 and _capitalised(each[at - 1]) and each[at - 1][0].isalpha():
        at -= 1
    return " ".join(each[at:])


def name_in(text: str, before_scores: bool = False) -> Candidate:
    """The likeliest name in a heading, or in the words that lead up to some scores."""
    if said := SAID.search(text):
        return Candidate(PERSONAL, split_title(said[1]), text)
    start = (
        max(at for at in sentence_starts(text) if not at or text[at:].strip("( |")) if before_scores else 0
    )
    earlier, text = text[:start], text[start:]
    number = NUMBER.match(text)
    text = text[number.end() :] if number else text
    bare = text
    for pattern in (ASIDE, PARTICULARS, MONEY):
        bare = pattern.sub("|", bare)
    pieces = BREAK.split(bare)
    options = []
    for at in range(0, len(pieces), 2):
        written = _trimmed(pieces[at].rstrip(". ") if before_scores or len(pieces) > 1 else pieces[at])
        likeness = _likeness(written)
        if before_scores and likeness in (NOTHING, PHRASE) and len(written.split()) > 2:
            closing = _closing_name(written)
            written, likeness = (closing, PERSONAL) if _likeness(closing) == PERSONAL else (written, likeness)
        label = "".join(pieces[at + 1 : at + 2]) == ":" and any(
            piece.strip("|: (") for piece in pieces[at + 2 :]
        )
        value = (
            at and pieces[at - 1] == ":" and meanings("labels").get(key(pieces[at - 2])) in ("about", "story")
        )
        marked = written != pieces[at].strip() or bool(split_title(written).title)
        if likeness and not value and not (likeness == PHRASE and at):
            options.append(((likeness, not label, marked and likeness == PERSONAL and at > 0, -at), written))
    if not options:
        return Candidate(NOTHING, rest=earlier + text)
    (likeness, *_), written = max(options)
    rest = earlier + text.replace(written, "|", 1)
    if likeness == DESCRIPTION:
        return Candidate(likeness, Name(title=written), rest)
    name = split_title(written)
    if number and number["count"] and (number["times"] or written.endswith(("s", "men"))):
        name = name._replace(number=int(number["count"]))
    return Candidate(likeness, name, rest)


def stated_name(text: str) -> Name:
    """A name under a label or in a column of its own, which needs no finding."""
    text = _trimmed(ASIDE.sub("", text).strip(" ,;|"))
    surname_first = re.fullmatch(r"(\S+), (\S+)", text)
    if surname_first and _likeness(surname_first[2]) == PERSONAL:
        return Name(f"{surname_first[2]} {surname_first[1]}")
    return split_title(" ".join(BREAK.split(text)[0].split())) if text else Name()
