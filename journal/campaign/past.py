"""Past fights at a glance, read without folding their events."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from engine.encounter import Encounter
from engine.mistake import Mistake
from engine.sheet import Sheet
from journal.campaign.folder import SAMPLES, Campaign
from journal.campaign.plan import Plan, blank_plan, plan_of, side_plan
from journal.files import handling
from journal.lines import Cover, Header, Prose
from journal.record import MOST_BYTES

RECENT, CREW = 5, 4
NOBODY = {"name": "-", "upp": "777777"}
WORDS = re.compile(rb'\n(\{"line": ?"(?:prose|cover)".*)')


class Glance(NamedTuple):
    path: Path
    title: str
    date: str = ""
    encounter: Encounter | None = None
    """None if the file cannot be read."""
    ended: bool = False
    words: str = ""
    """The names, tags and prose that a search looks through."""
    lesson: str = ""


_words = msgspec.json.Decoder(Prose | Cover)


def glance(path: Path) -> Glance:
    try:
        with handling(path, "read"), path.open("rb") as file:
            header = msgspec.json.decode(file.readline(MOST_BYTES).decode("utf-8-sig"), type=Header)
            data = b"\n" + file.read(MOST_BYTES)
        lines = [_words.decode(row) for row in WORDS.findall(data, 0, data.rfind(b"\n"))]
    except (Mistake, msgspec.DecodeError, UnicodeDecodeError):
        return Glance(path, path.name, words=path.name)
    cover = next((line for line in reversed(lines) if isinstance(line, Cover)), Cover())
    prose = {line.id: line.text for line in lines if isinstance(line, Prose)}
    encounter, title = header.encounter, cover.title or header.encounter.title
    names = [
        name for side in encounter.sides for name in (side.name, *(sheet.name for sheet in side.fighters))
    ]
    words = " ".join(
        [
            title,
            header.date,
            path.stem,
            *names,
            *cover.tags,
            cover.introduction,
            cover.closing,
            *prose.values(),
        ]
    )
    ended = data.rfind(b'"type":"fight_ended"') > data.rfind(b'{"line":"undo"')
    return Glance(path, title, header.date, encounter, ended, words, header.lesson)


def last_crew(campaign: Campaign) -> Encounter:
    """An encounter whose first side is the crew last played, as their sheets now stand, or else a sample crew."""
    for path in campaign.shelf("fight")[:RECENT]:
        seen = glance(path)
        if (played := seen.encounter) and not seen.lesson:
            crew = next(side for side in played.sides if side.player)
            plan: Plan = plan_of(campaign, played) | {"surprise": "throw"}
            plan["sides"] = [
                side_plan(campaign, crew),
                {"name": "-", "fighters": [NOBODY]},
            ]
            living = plan["sides"][0]["fighters"]
            with suppress(Mistake):
                living[:] = [each for each in living if not campaign.recruit(each, campaign.armoury()).dead]
            if played.abbreviated:
                plan |= {"rules": "1981", "terrain": "city", "settings": {}}
            with suppress(Mistake):
                return campaign.muster(plan)
    own = [
        path.stem
        for path, sheet in campaign.roster()
        if path.parent != SAMPLES and isinstance(sheet, Sheet) and not (sheet.dead or sheet.animal)
    ]
    if own:
        return campaign.muster(blank_plan([*own[:CREW]], [NOBODY]))
    return Campaign.as_shipped().encounter("customs-shed")
