"""A fighter on one line of an encounter: the name, then the scores, then a list."""

import re

from msgspec.structs import replace

from engine.basics.mistake import Mistake, within
from engine.basics.names import unknown
from engine.characters.sheet import Sheet
from engine.equipment.gear import Armoury
from journal.statblock.anchors import NO_SCORES, anchors_in
from journal.statblock.block import Name, Part, StatBlock
from journal.statblock.gear import gear_in
from journal.statblock.labels import labelled
from journal.statblock.markup import plain_text
from journal.statblock.patterns import lazy_pattern
from journal.statblock.person import read_person
from journal.statblock.scores import blank
lazy from journal.statblock.animal import read_animal

NAME = lazy_pattern(r"\s*(?:name ?: ?)?(?:(?P<count>\d+)x? )?(?P<name>.*?)(?=\s+-\s|\s*[|,;:(]|\s*$)", re.I)
NAME_AFTER = lazy_pattern(r"[\s|,;:-]*((?:[A-Z][a-z']+ ?)+)(?=[,;]|$)")


def read_stat_line(line: str, armoury: Armoury) -> Sheet:
    """Nobody is there to check it, so anything that is not understood is refused."""
    with within(f'"{line[:50]}"'):
        block = _block(plain_text(line).strip(), armoury)
        if (block.name.number or 1) > 1:
            raise Mistake(f"put the count first, as in {block.name.number}x Thug 777777.")
        reading = read_person(block, armoury) if block.scores else read_animal(block, armoury)
        if reading.doubts:
            raise Mistake(reading.doubts[0])
        if reading.unknown:
            raise unknown("weapon or armour", reading.unknown[0], [*armoury.weapons, *armoury.armours])
        return reading.sheet(armoury)


def _block(text: str, armoury: Armoury) -> StatBlock:
    anchors = anchors_in(text, armoury)
    if not anchors:
        raise Mistake(NO_SCORES)
    scores: dict[int, int] = {}
    for anchor in anchors:
        if anchor.problem:
            raise Mistake(anchor.problem)
        if anchor is not anchors[0] and (
            anchor.kind == anchors[0].kind or scores | anchor.values != anchor.values | scores
        ):
            raise Mistake("it has two sets of scores. Give each fighter a line.")
        scores |= anchor.values
    named = NAME.match(text[: anchors[0].start])
    assert named
    name, rest = named["name"], text
    for start, end in (span for anchor in anchors for span in anchor.spans if span[0] < span[1]):
        rest = blank(rest, start, end)
    rest = re.sub(r"\([\s|,]*\)", "|", rest[named.end() :])
    if not name and scores and (after := NAME_AFTER.match(rest)) and not gear_in(after[1], armoury)[0]:
        name, rest = after[1].strip(), rest[after.end() :]
    parts = labelled(rest, armoury) if scores else [Part("", rest)]
    return StatBlock(text, Name(name, number=int(named["count"] or 1)), scores, parts, is_a_list=True)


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
