"""Fights and helpers for the tests of the tactics."""

from pathlib import Path
from random import Random

from msgspec.structs import replace

from engine.characters.sheet import Animal, Sheet
from engine.play.autoplay import play_out
from engine.play.turns import begin
from engine.systems.classic.model.orders import Orders
from engine.systems.classic.tactics.driver import give_orders
from journal.campaign.folder import Campaign
from tests.rosters import encounter, sheet
from tests.table import Table

FAULTS = Path(__file__).parent / "fixtures" / "faults"
DOV, ILSE = 1, 2


def written(name):
    return Campaign.as_shipped().encounter(str(FAULTS / f"{name}.toml"))


def orders(fight):
    return give_orders(fight.state, fight.prompt).orders


def several(count, *gear, **fields):
    return [sheet(f"{gear[0]} {n + 1}", "777777", *gear, **fields) for n in range(count)]


def riflemen(count, **fields):
    return several(count, "rifle", "mesh", skills={"Rifle": 1}, **fields)


def with_ours(meeting, **changes):
    return replace(meeting, sides=(replace(meeting.sides[0], **changes), meeting.sides[1]))


def fights(meeting, count):
    return [list(play_out(begin(meeting), Random(seed))) for seed in range(count)]


def suggestions(meeting, count):
    """Each order that the tactics give in some fights, with the state that it is given in."""
    for turns in fights(meeting, count):
        for turn in (turn for turn in turns if isinstance(turn.prompt, Orders)):
            yield from ((turn.state, order) for order in orders(turn))


def swordsman():
    return sheet("Baron", "A7987C", "broadsword", "jack", skills={"Broadsword": 1})


def raiders_and_hounds():
    riflemen = [sheet(f"Rifleman {n}", "787777", "rifle", "cloth", skills={"Rifle": 1}) for n in range(16)]
    riflemen += [sheet(f"Pioneer {n}", "977777", "cutlass", "mesh") for n in range(8)]
    raiders = [sheet(f"Raider {n}", "777777", "carbine", "mesh") for n in range(15)]
    hounds = [
        Sheet(f"Hound {n}", weapons=("teeth",), animal=Animal((9, 6), speed=2, wounds=5)) for n in range(10)
    ]
    return Table(encounter(riflemen, raiders + hounds, range="long")).start()
