"""Cutting a paste into one block for each set of scores, and reading each."""

import re
from itertools import pairwise

from msgspec.structs import replace

from engine.gear import Armoury
from engine.mistake import Mistake, within
from engine.names import key, unknown
from engine.sheet import Sheet
from engine.upp import read_upp
from journal.statblock import people
from journal.statblock.animal import is_animal, read_animal
from journal.statblock.character import LABEL, CharacterReader, labelled
from journal.statblock.gear import gear_in, skills_in
from journal.statblock.reading import Reading
from journal.statblock.scores import ALMOST_UPP, SPELLED, UPP, WOUNDED, spelled, upp_of, without_money
from journal.statblock.tidy import tidy

MOST_BLOCKS, MOST_LINES, MOST_LETTERS_EACH = 1000, 20_000, 20_000


def read_statblocks(text: str, armoury: Armoury) -> list[Reading]:
    if len(text.splitlines()) > MOST_LINES:
        raise Mistake(f"one paste holds at most {MOST_LINES:,} lines.")
    lines = tidy(text)
    anchors = _anchors(lines)
    if not anchors:
        raise Mistake("no scores were found. A character needs a UPP like 7A7777, or STR, DEX and END.")
    if len(anchors) > MOST_BLOCKS:
        raise Mistake(f"one paste holds at most {MOST_BLOCKS} characters.")
    starts = [0] + [_start(lines, last, first, armoury) for (_, last), (first, _) in pairwise(anchors)]
    readings = []
    for (anchor, _), start, end in zip(anchors, starts, [*starts[1:], len(lines)], strict=True):
        with within(f'"{lines[anchor][:50]}"'):
            if sum(map(len, lines[start:end])) > MOST_LETTERS_EACH:
                raise Mistake(f"one stat block holds at most {MOST_LETTERS_EACH:,} letters.")
            if is_animal(lines[anchor]):
                above = (
                    lines[anchor - 1]
                    if anchor > start and people.looks_like_a_name(lines[anchor - 1])
                    else None
                )
                reading = read_animal(lines[anchor], armoury, above)
                others = [line for line in lines[start:anchor] + lines[anchor + 1 : end] if line]
                reading.ignored += [line for line in others if line != reading.name]
            else:
                reading = CharacterReader(lines[start:end], armoury).read()
            reading.sheet(armoury)
        readings.append(reading)
    return readings


def read_stat_line(line: str, armoury: Armoury) -> Sheet:
    """One fighter for an encounter. Nobody is there to check it, so anything not understood is refused."""
    reading, *more = read_statblocks(line, armoury)
    with within(f'"{line[:50]}"'):
        if more:
            raise Mistake("it has two sets of scores. Give each fighter a line.")
        if (reading.count or 1) > 1:
            raise Mistake(f"put the count first, as in {reading.count}x Thug 777777.")
        if slips := [doubt for doubt in reading.doubts if "INT" not in doubt]:
            raise Mistake(slips[0])
        if reading.unknown:
            raise unknown("weapon or armour", reading.unknown[0], [*armoury.weapons, *armoury.armours])
        if reading.title and reading.name:
            reading.name, reading.title = f"{reading.title} {reading.name}", ""
        return reading.sheet(armoury)


def _anchors(lines: list[str]) -> list[tuple[int, int]]:
    """The first and last line of each fighter's scores."""
    anchors: list[tuple[int, int]] = []
    seen: set[int | str] = set()
    scores: dict[int, int] = {}
    for index, line in enumerate(lines):
        if is_animal(line):
            anchors.append((index, index))
            seen = set()
            continue
        plain = WOUNDED.sub("|", without_money(line))
        upp, parts = UPP.search(plain), dict(map(spelled, SPELLED.finditer(plain)))
        if not upp:
            _refuse_bad_upp(line, plain)
        here: set[int | str] = {*parts, *(["upp"] if upp else [])}
        with within(f'"{line[:50]}"'):
            given = dict(enumerate(upp_of(upp))) if upp else parts
        if not here or (len(parts) == 1 and not upp and len(SPELLED.sub("", line).split()) > 4):
            continue
        between = lines[anchors[-1][1] + 1 : index] if anchors else []
        agrees = all(scores.get(at, score) == score for at, score in given.items())
        if (
            seen
            and not seen & here
            and not any(map(people.looks_like_a_name, between))
            and (agrees or all(between))
        ):
            anchors[-1] = (anchors[-1][0], index)
            seen, scores = seen | here, scores | given
        else:
            anchors.append((index, index))
            seen, scores = here, given
    return anchors


def _refuse_bad_upp(line: str, plain: str) -> None:
    """Passed over, a mistyped UPP would hand its skills and gear to the character before it."""
    found = ALMOST_UPP.search(plain)
    if not found:
        return
    lead = people.trimmed(plain[: found.start()])
    if found["labelled"] or ((not lead or people.looks_like_a_name(lead)) and "000" not in found[0]):
        with within(f'"{line[:50]}"'):
            read_upp(found["labelled"] or found["bare"])


def _start(lines: list[str], previous: int, anchor: int, armoury: Armoury) -> int:
    """Where the block begins whose scores are at `anchor`, given the last line of the scores before."""

    def owned(line: str) -> bool:
        items = re.split(r"[,;+]", line)
        return bool(
            LABEL.match(line) or skills_in(line, armoury, "") or any(gear_in(item, armoury) for item in items)
        )

    def names(line: str) -> bool:
        first = re.split(r"(?<!^)\(|[,\[|]| - |\bage\b", line, flags=re.I)[0]
        return key(first) == "unnamed" or (
            people.looks_like_a_name(people.trimmed(first)) and not skills_in(line, armoury, "")
        )

    span = range(anchor, previous, -1)
    if labels := [index for index in span if people.NAMED.search(lines[index])]:
        return labels[0]
    paragraph = next((index for index in span if not lines[index - 1]), None)
    scores = UPP.search(without_money(lines[anchor])) or SPELLED.search(lines[anchor])
    if is_animal(lines[anchor]) or (scores and names(lines[anchor][: scores.start()])):
        return paragraph if paragraph and not any(map(owned, lines[paragraph:anchor])) else anchor
    if paragraph and paragraph < anchor and names(lines[paragraph]):
        return paragraph
    for index in range(anchor - 1, previous, -1):
        alone = not lines[index - 1] and not lines[index + 1]
        if lines[index] and names(lines[index]):
            under_a_heading = labelled(lines[previous : index + 1])[-1][0] != ""
            if (
                alone
                or not (under_a_heading or owned(lines[index]))
                or (index == anchor - 1 and lines[index].istitle())
            ):
                return index
        if index < (paragraph or anchor) and owned(lines[index]):
            break
    return paragraph or anchor


def rearmed(sheet: Sheet, gear: str, armoury: Armoury) -> Sheet:
    """A sheet with other gear, written as in a stat line."""
    new = read_stat_line(f"Someone 777777, {gear}", armoury)
    if sheet.animal and not new.weapons:
        raise Mistake("An animal needs a weapon.")
    return replace(
        sheet,
        weapons=new.weapons,
        armour=new.armour,
        armour_tl=new.armour_tl,
        spare_ammo=new.spare_ammo,
        loaded={},
        fittings=new.fittings,
    )
