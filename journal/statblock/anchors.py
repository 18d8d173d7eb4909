"""Where in a free text each fighter's figures stand."""

import re

from engine.characters.upp import DIGITS
from engine.equipment.gear import Armoury
from journal.statblock.gear import gear_in
from journal.statblock.labels import section_of
from journal.statblock.names import ROLE, name_in
from journal.statblock.patterns import lazy_pattern
from journal.statblock.scores import (
    FoundScores,
    blanked,
    spelled_in,
    upp_scores,
    upps_in,
    without_other_numbers,
)
from journal.statblock.skills import skills_in
lazy from journal.statblock.animal import HITS, WEIGHT, is_animal

NO_SCORES = "no scores were found. A character needs a UPP like 7A7777, or STR, DEX and END."
LABELLED_HITS = lazy_pattern(
    r"(?:\b(?:Hits|HITS|Hull|HULL)|^hits)[ \t:|=]*\n?\d+(?!\d*\+)|^Robot\s+Hits\b", re.M
)
THREE_SCORES = lazy_pattern(
    r"(?P<lead>[^\d|]{1,60}?)[ :(,-]+(?P<scores>[1-9A-F]{3}|\d\d?[/-]\d\d?[/-]\d\d?)(?![\w/-]|[.,]\d)\)?"
    r"(?P<key> \(?(?i:str\W+dex\W+end)\)?)?"
)
MISTYPED_UPP = lazy_pattern(
    r"\bUPP[ \t:=|]*(?P<labelled>\w*\d\w*)"
    r"|(?<![\w,.-])(?P<bare>(?=(?:[A-Z]*\d){3})[1-9A-FOI][0-9A-FOI]{4,7})(?![\w-]|[.,]\d)",
    re.I,
)


def anchors_in(text: str, armoury: Armoury) -> list[FoundScores]:
    plain = without_other_numbers(text)
    anchors = list(spelled_in(plain))
    plain = _without(plain, anchors)
    upps = upps_in(plain)
    # Six numbers in a sentence are only dice, if the text has scores elsewhere.
    anchors += [each for each in upps if not _only_dice(plain, each)] or ([] if anchors else upps)
    for found in LABELLED_HITS.finditer(text):
        weight = WEIGHT.search(text, text.rfind("\n", 0, found.start()) + 1, found.start())
        start = (weight or found).start()
        anchors.append(FoundScores([(start, start)], kind="hits"))
    taken = _without(text, anchors).split("\n")
    start = 0
    for line, rest, unmarked in zip(text.split("\n"), taken, plain.split("\n"), strict=True):
        unread = line == rest and re.search(r"\d|[A-F]{3}", line) and not LABELLED_HITS.search(line)
        if unread and (scores := _unlabelled(line, unmarked, armoury)):
            scores.spans = [(start + begins, start + ends) for begins, ends in scores.spans]
            anchors.append(scores)
        start += len(line) + 1
    return sorted(anchors, key=lambda anchor: anchor.start)


def _only_dice(text: str, upp: FoundScores) -> bool:
    lead = text[max(0, upp.start - 80) : upp.start].rpartition("\n")[2]
    return "," in text[upp.start : upp.end] and bool(re.search(r"\b(?:I|[a-z]+) [a-z]+:? $", lead))


def _without(text: str, anchors: list[FoundScores]) -> str:
    pieces, at = [], 0
    for start, end in sorted(span for anchor in anchors for span in anchor.spans):
        if at <= start < end:
            pieces += [text[at:start], blanked(text[start:end])]
            at = end
    return "".join(pieces) + text[at:]


def _unlabelled(line: str, plain: str, armoury: Armoury) -> FoundScores | None:
    """An animal's line, three scores after a name, or a UPP with a slip in it."""
    if is_animal(line):
        hits = HITS.search(line)
        weight = WEIGHT.search(line)
        start = min(each.start() for each in (hits, weight) if each)
        return FoundScores([(start, start)], kind="hits")
    if found := THREE_SCORES.match(plain):
        rest = line[found.end() :]
        armed = skills_in(rest, armoury) or any(gear_in(item, armoury)[0] for item in rest.split(","))
        if section_of(found["lead"]) == "scores" or (
            _is_a_name(found["lead"], armoury) and (found["key"] or armed)
        ):
            figures = re.split("[/-]", found["scores"]) if len(found["scores"]) > 3 else found["scores"]
            values = [int(each) if each.isdigit() else DIGITS.index(each) for each in figures]
            return FoundScores([(found.start("scores"), found.end())], dict(enumerate(values)))
    # Passed over, a mistyped UPP would hand its skills and gear to the character before it.
    if found := MISTYPED_UPP.search(plain):
        lead = plain[: found.start()]
        if found["labelled"] or ((not lead or _is_a_name(lead, armoury)) and "000" not in found[0]):
            return upp_scores(found["labelled"] or found["bare"], found.span())
    return None


def _is_a_name(lead: str, armoury: Armoury) -> bool:
    other = section_of(lead) or gear_in(lead, armoury)[0] or re.search(r"[:,].*\w", lead)
    return not other and name_in(lead, before_scores=True).likeness >= ROLE
