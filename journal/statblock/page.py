"""Free text with its scores lifted out, and what can be seen on each of its lines."""

import re
from bisect import bisect_right
from itertools import accumulate, pairwise

from msgspec import Struct

from engine.basics.names import key
from engine.equipment.gear import Armoury
from journal.statblock.anchors import anchors_in
from journal.statblock.block import MOST_BLOCKS, too_many
from journal.statblock.gear import only_gear
from journal.statblock.labels import LISTS, is_prose, parts_of
from journal.statblock.markup import Line
from journal.statblock.names import sentence_starts
from journal.statblock.scores import FoundScores, blank
from journal.statblock.skills import skills_in


class Anchor(Struct):
    """A set of scores, and the lines that it stands on."""

    scores: FoundScores
    first: int
    last: int
    lead: str
    """What comes before it on its first line."""


def _located(lines: list[Line], armoury: Armoury) -> tuple[list[FoundScores], list[int]]:
    """Every set of scores, and where each line starts in the text that their spans refer to."""
    starts = [0, *accumulate(len(line.text) + 1 for line in lines)]
    return anchors_in("\n".join(line.text for line in lines), armoury), starts


def _one_fighter_a_line(lines: list[Line], found: list[FoundScores], starts: list[int]) -> list[Line]:
    """Break "Joe (777777), rifle and Ursula (7A7777)" before the second name."""
    cuts: dict[int, list[int]] = {}
    for earlier, later in pairwise(found):
        at = bisect_right(starts, later.start) - 1
        if earlier.end < starts[at] or (earlier.agrees_with(later) and earlier.kind != later.kind):
            continue
        begins = earlier.end - starts[at]
        between = lines[at].text[begins : later.start - starts[at]].rstrip(" ,(:-")
        outside = re.sub(r"\([^()]*\)", lambda aside: "_" * len(aside[0]), between)
        breaks = sentence_starts(outside)[1:] + [mark.end() for mark in re.finditer(r"[;|]\s", outside)]
        breaks = breaks or [mark.end() for mark in re.finditer(r",|\s(?:and|vs\.?|versus|&)\s", outside)]
        cuts.setdefault(at, []).append(begins + max(breaks, default=0))
    broken = []
    for at, line in enumerate(lines):
        pieces = [line.text[start:end].strip() for start, end in pairwise([0, *cuts.get(at, ()), None])]
        if pieces[1:]:
            pieces = [re.sub(r"^and (?:an? )?|\s(?:and|vs\.?|versus|&)$", "", piece) for piece in pieces]
        broken += [line._replace(text=piece) for piece in pieces]
    return broken


class Page:
    def __init__(self, lines: list[Line], armoury: Armoury) -> None:
        found, starts = _located(lines, armoury)
        if len(found) > 2 * MOST_BLOCKS:
            raise too_many()
        self.source = _one_fighter_a_line(lines, found, starts)
        if self.source != lines:
            found, starts = _located(self.source, armoury)
        self.armoury = armoury
        self.lines = list(self.source)
        """What is left of each line, as its scores and its name are taken out."""
        self.anchors = [self._lift(scores, starts) for scores in found]
        self.scored = {at for anchor in self.anchors for at in range(anchor.first, anchor.last + 1)}
        # Each set of scores ends whatever list or history was above it.
        edges = sorted({0, len(self.lines), *(anchor.first for anchor in self.anchors)})
        self.parts = [
            each for start, end in pairwise(edges) for each in parts_of(self.lines[start:end], armoury)
        ]

    def _lift(self, scores: FoundScores, starts: list[int]) -> Anchor:
        """Take a set of scores out of the lines, with any bracket that is open round it."""

        def line_at(offset: int) -> int:
            return bisect_right(starts, offset) - 1

        first, last = line_at(scores.start), line_at(max(scores.start, scores.end - 1))
        lead = self.lines[first].text[: scores.start - starts[first]]
        for start, end in scores.spans:
            for at in range(line_at(start), line_at(end - 1) + 1):
                self._blank(at, start - starts[at], end - starts[at])
        opened = lead.rfind("(")
        if opened > lead.rfind(")"):
            if closed := re.match(r"(?:[^()]|\([^()]*\))*\)", self.lines[first].text[opened + 1 :]):
                self._blank(first, opened + closed.end(), opened + closed.end() + 1)
            self._blank(first, opened, opened + 1)
        return Anchor(scores, first, last, lead)

    def _blank(self, at: int, start: int, end: int) -> None:
        line = self.lines[at]
        start, end = max(0, start), min(len(line.text), end)
        if start < end:
            self.lines[at] = line._replace(text=blank(line.text, start, end))

    def rewrite(self, at: int, text: str) -> None:
        """A line with nothing left on it is still not a blank one."""
        self.lines[at] = self.lines[at]._replace(text=text if re.search(r"\w", text) else "|", heading=0)

    def opens_a_paragraph(self, at: int) -> bool:
        return not at or not self.lines[at - 1].text or self.lines[at].heading > 0

    def section(self, at: int) -> str:
        """The section that a line opens in."""
        return self.parts[at][0].section if self.parts[at] else ""

    def labelled_name(self, at: int) -> str:
        return next((part.text for part in self.parts[at] if part.section == "name"), "")

    def has_skills(self, at: int) -> bool:
        return any(skills_in(part.text, self.armoury, part.section) for part in self.parts[at])

    def has_kit(self, at: int) -> bool:
        """Whether a line lists skills or gear."""
        for part in self.parts[at]:
            if part.section in LISTS and key(part.text) != "none":
                return True
            if part.section in ("", "other") and not is_prose(part.text):
                items = re.split(r"[,;+|:]", part.text)
                if skills_in(part.text, self.armoury) or any(only_gear(item, self.armoury) for item in items):
                    return True
        return False
