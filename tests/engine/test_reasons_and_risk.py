"""What is said beside a suggestion: its reason, its odds and its risk."""

import re
from random import Random
from statistics import mean

import pytest

from engine.systems.classic.model.orders import Move
from engine.systems.classic.preview import move_odds
from engine.systems.classic.tactics.risk import risk_of, with_the_risks_shown
from journal.notes.classic.reasons import reason_text
from tests.benchmarks.risk import fell_in, risks_and_falls
from tests.rosters import encounter, random_encounter, sheet
from tests.table import Table
from tests.tactics import (
    ILSE,
    fights,
    orders,
    raiders_and_hounds,
    riflemen,
    several,
    suggestions,
    swordsman,
    with_ours,
    written,
)


def test_a_reason_names_the_weapon_and_its_throws():
    # A revolver is +1 against jack, and -3 at medium range or +2 at short.
    meeting = encounter(
        several(1, "revolver", "combat armour"), several(1, "rifle", "jack", skills={"Rifle": 3})
    )
    (move,) = orders(Table(with_ours(meeting, temperament="reckless")).start())
    assert reason_text(move.reason, "her") == "her revolver needs 10 from here, and only 5 at short range"


def test_the_risk_shown_is_about_how_often_people_fall():
    moves = risks_and_falls(range(300))
    for least, most in ((0, 0.1), (0.1, 0.5), (0.5, 1)):
        shown, fell = zip(*[each for each in moves if least <= each[0] <= most], strict=True)
        assert mean(fell) == pytest.approx(mean(shown), abs=0.08)


def test_the_risk_shown_allows_for_an_enemy_who_will_give_chase():
    fight = Table(written("doctor-charges")).start()
    flight, field = orders(fight)[ILSE], fight.state.field
    fell = mean(
        fell_in(turns[-1].state.fighters[ILSE], 1) for turns in fights(written("doctor-charges"), 150)
    )
    shown = risk_of(field, flight)
    assert shown == pytest.approx(fell, abs=0.15)
    assert f"{shown:.0%} that way" in reason_text(with_the_risks_shown(field, flight), "her")


def test_a_punch_says_what_is_wrong_with_the_weapon():
    duellist = sheet("Oriel", "897A86", "foil", skills={"Foil": 2})
    (attack,) = orders(Table(encounter([swordsman()], [duellist], range="close")).start().move())
    # His broadsword is -8 for range, +5 for no armour and +1 for skill. His hands are +2, +1 and +1 for Strength.
    # She parries either at -2.
    assert reason_text(attack.reason, "his") == "his broadsword needs 12 at close range, and a punch needs 6"


def test_a_reason_for_changing_the_range_quotes_an_easier_throw():
    compared = []
    for seed in range(150):
        for _, order in suggestions(random_encounter(Random(seed)), 1):
            text = reason_text(order.reason, "her")
            compared += re.findall(r"needs? (\d+) from here, and \w+ (\d+)", text)
    assert compared and all(int(there) < int(here) for here, there in compared)


@pytest.mark.parametrize("armours", [("mesh", "jack"), ("jack", "mesh")])
def test_a_reason_speaks_of_the_same_enemy_as_the_odds(armours):
    enemies = [
        sheet("Gunner", "777777", "automatic rifle", armours[0], skills={"Auto Rifle": 3}),
        sheet("Porter", "777777", armours[1]),
    ]
    fight = Table(encounter(riflemen(3, temperament="reckless"), enemies)).start()
    move = orders(fight)[0]
    assert (
        reason_text(move.reason, "his")
        == f"his rifle needs {move_odds(fight.state, move)[1].to_hit.need} from here"
    )


def test_a_reason_says_when_the_weapon_has_yet_to_be_drawn():
    fight = Table(encounter(several(1, "club"), several(1, "blade"), range="long", stowed=True)).start()
    assert reason_text(orders(fight)[0].reason, "his").startswith("his club, once drawn, can't hit from here")


def test_the_best_attack_on_a_crowd_is_sought_among_all_its_kinds():
    """At long range a rifle has +3 against no armour and 0 against mesh, and 3D fells 9 hits more often than not."""
    state = raiders_and_hounds().state
    _, odds = move_odds(state, Move(0, "stand"))
    assert state.fighters[odds.attack.target].kit.animal
