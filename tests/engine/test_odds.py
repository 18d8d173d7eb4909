"""The exact odds against a count over every fall of the dice, and forecasts against arithmetic."""

from functools import cache
from itertools import product
from random import Random

import pytest

from engine.characters.sheet import Animal, Sheet
from engine.core.prompts import Choice, Chosen, Roll
from engine.play.forecast import Forecast
from engine.play.opposition import roll_band, size_up
from engine.play.turns import advance, begin
from engine.systems.classic.model.orders import Attack, Move
from engine.systems.classic.preview import attack_odds, move_odds
from tests.rosters import encounter, sheet
from tests.table import Table


@cache
def ways(count):
    found = {}
    for faces in product(range(1, 7), repeat=count):
        found[tuple(sorted(faces))] = found.get(tuple(sorted(faces)), 0) + 1
    return found


def counted(turn, known):
    """The chance that fighter 1 falls, by taking every branch of the real procedure."""
    _, state, prompt = turn
    victim = state.fighters[1]
    if 0 in victim.scores or victim.down:
        return 1
    if state.stage != "resolve":
        return 0
    if isinstance(prompt, Choice):
        return counted(advance(turn, Chosen(prompt.options[0])), known)
    here = (
        victim.scores,
        victim.blooded,
        state.shots,
        prompt.why,
        state.wound and (state.wound.thrown, state.wound.struck),
    )
    if here not in known:
        count = prompt.dice.count
        branches = (
            n * counted(advance(turn, Roll("app", sum(faces), faces)), known)
            for faces, n in ways(count).items()
        )
        known[here] = sum(branches) / 6**count
    return known[here]


@pytest.mark.parametrize(
    ("rules", "weapon", "scores", "blooded"),
    [
        ("1981", "revolver", (5, 9, 12), False),
        ("1981", "revolver", (5, 3, 8), True),
        ("1981", "submachine gun", (12, 9, 11), False),
        ("1981", "submachine gun", (7, 8, 4), True),
        ("1977", "submachine gun", (9, 5, 7), False),
        ("1977", "cutlass", (4, 7, 6), True),
        ("1977", "carbine", (3, 4, 2), True),
        ("1977", "cutlass", (2, 9, 7), True),
        ("1977", "foil", (2, 3, 8), True),
        ("1977", "revolver", (2, 5, 4), True),
    ],
)
def test_felling_odds_equal_a_brute_force_count(rules, weapon, scores, blooded):
    fight = Table(
        encounter([sheet("A", "777777", weapon)], [sheet("B", "FFF777", "mesh")], rules, "short")
    ).start()
    attack = Attack(0, weapon, 1)
    odds = attack_odds(fight.set(1, scores=scores, blooded=blooded).move().state, attack)
    assert 0 < odds.fells < odds.hit < 1
    assert odds.fells == pytest.approx(counted(fight.attack(attack).turn, {}), abs=1e-12)


def test_felling_odds_against_an_animal():
    beast = Sheet("Beast", weapons=("teeth",), animal=Animal((11, 4)))
    fight = Table(encounter([sheet("A", "777777", "rifle")], [beast])).start().move()
    assert attack_odds(fight.state, Attack(0, "rifle", 1)).fells == pytest.approx(30 / 36 * 1 / 2)


def test_the_odds_beside_a_move_are_from_where_it_leads():
    fight = Table(encounter([sheet("A", "777777", "cutlass")], [sheet("B")])).start(gap=1)
    assert move_odds(fight.state, Move(0, "stand")) == ("medium", None)
    at, odds = move_odds(fight.state, Move(0, "close", 1))
    assert (at, odds.to_hit.total) == ("short", 4 + 2)


def test_a_forecast_agrees_with_a_duel_worked_by_hand():
    """On 1-1-1 any rifle hit is death. A hits on 5+ (30/36); B, with Rifle-1, on 4+ (33/36)."""
    rifles = [
        [sheet(name, "111777", "rifle", skills={"Rifle": level})] for name, level in (("A", 2), ("B", 3))
    ]
    fixed = encounter(*rifles, "1977", load=False)
    a, b = 30 / 36, 33 / 36
    forecast = Forecast(begin(fixed), seed=1)
    forecast.play(4000)
    decided = 1 - (1 - a) * (1 - b)
    expected = {"Crew": a * (1 - b) / decided, "Heavies": b * (1 - a) / decided, "draw": a * b / decided}
    assert forecast.outcomes() == pytest.approx(expected, abs=forecast.margin)
    assert forecast.fates()[0][1] == pytest.approx(
        {"unhurt": expected["Crew"], "down": 0, "dead": b / decided}, abs=forecast.margin
    )


@pytest.mark.parametrize("kind", ["Guards", "Hunters"])
def test_an_easy_match_is_easier_than_a_deadly_one(kind):
    meeting = encounter(
        [sheet(name, "888777", "carbine", skills={"Carbine": 1}) for name in "AB"], [], range=None
    )
    band = roll_band(kind, meeting.sides[0], Random(3))
    wins = []
    for match in ("easy", "deadly"):
        *_, sized = filter(None, size_up(meeting, band, match, 1))
        forecast = Forecast(begin(sized), 2)
        forecast.play(100)
        wins.append(forecast.outcomes()["Crew"])
    assert wins[0] > wins[1] + 0.2
