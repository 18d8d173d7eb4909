import pytest

from engine.classic import events as e
from engine.classic.morale import morale_dms
from engine.classic.preview import move_odds
from engine.mistake import Mistake
from engine.orders import Attack, Move
from engine.prompts import Ordered
from tests.rosters import encounter, sheet
from tests.table import Table


def losing(theirs, *down, condition="unconscious", **settings):
    t = Table(encounter([sheet("A", "777777", "rifle")], theirs, **settings)).start()
    for who in down:
        t.set(who, condition=condition, fell_in=1, left_in=1)
    return t.round()


def band(count, **fields):
    return [sheet(f"T{n}", "777777", "rifle", **fields) for n in range(count)]


def test_morale_is_tested_from_a_quarter_down_and_every_round():
    assert losing(band(5), 1).prompt.why == "move"
    t = losing(band(4), 1)
    assert (t.prompt.why, t.prompt.target, t.dm) == ("morale", 7, 0)
    assert t.throw(7).round().prompt.why == "morale"


def test_morale_dms():
    leader = sheet("L", skills={"Leader": 1, "Tactics": 1}, military=True)
    assert losing([*band(3, military=True), leader], 1).dm == 3
    assert losing([*band(3), leader], 1, 2).dm == 2
    assert losing([*band(3), leader], 1, 2, 3).dm == 0
    assert losing([*band(3), leader], 4).dm == 0
    assert losing([*band(3), leader], 4, condition="dead").dm == -2


def test_a_killed_leader_is_replaced_after_two_rounds():
    t = losing(
        [sheet("L", skills={"Leader": 2}), sheet("M", skills={"Leader": 1}), *band(2)], 1, condition="dead"
    )
    assert [t.dm, t.throw(12).round().dm, t.throw(12).round().dm] == [1 - 2, 1 - 2, 1]


@pytest.mark.parametrize(("setting", "tested"), [("all", True), ("opposition", False), ("off", False)])
def test_whether_the_players_side_throws(setting, tested):
    t = Table(encounter(band(2), [sheet("B")], morale=setting)).start().set(0, condition="dead").round()
    assert (t.prompt.why == "morale") == tested
    if tested:
        assert t.throw(6).choose("fight on").state.field.broken == ()


def test_surrender_ends_the_fight():
    t = losing(band(2), 1).throw(6).choose("surrender")
    assert (t[2].condition, t.state.ended) == ("surrendered", e.FightEnded("surrender", 0))


def test_the_broken_may_be_let_go():
    assert losing(band(2), 1).throw(6).choose("flee").choose("let go").state.ended == e.FightEnded("rout", 0)


def test_the_pursued_only_open_evade_or_surrender():
    t = losing(band(2), 1).throw(6).choose("flee").choose("pursue")
    assert {move.status for move in t.options(2)} == {"open", "evade", "surrender"}
    assert move_odds(t.state, Move(2, "open", 0))[1] is None
    with pytest.raises(Mistake, match="broken"):
        t.move()
    t.round(Move(2, "open", 0), Attack(0, "rifle", 2))
    assert [shot.who for shot in t.state.shots] == [0]


@pytest.mark.parametrize("died_in", [1, 5])
def test_the_death_of_a_junior_is_not_the_death_of_the_leader(died_in):
    side = [sheet("L", skills={"Leader": 2}), sheet("M", skills={"Leader": 1}), *band(4)]
    t = Table(encounter([sheet("A")], side, morale="off")).start()
    t.set(2, condition="dead", fell_in=died_in).set(1, condition="unconscious", left_in=5)
    assert morale_dms(t.state, 1) == ()


def test_of_equal_leaders_the_tactician_leads():
    leaders = [sheet("L", skills={"Leader": 1}), sheet("M", skills={"Leader": 1, "Tactics": 1})]
    assert losing([*band(2), *leaders], 1).dm == 2


def test_a_fallen_senior_who_is_hurt_again_replaces_nobody():
    side = [sheet("L", skills={"Leader": 2}), sheet("M", skills={"Leader": 1}), *band(4)]
    t = Table(encounter([sheet("A", "777777", "rifle")], side, morale="off")).start()
    t.set(1, scores=(0, 7, 7)).round().set(2, scores=(0, 0, 0)).round().round().set(
        1, scores=(0, 0, 7)
    ).round()
    assert [dm.detail for dm in morale_dms(t.state, 1)] == ["leader killed"]


def test_the_broken_do_not_win_if_the_other_side_gives_up():
    t = losing(band(2), 1).throw(6).choose("flee").choose("pursue")
    assert t.round(Move(0, "surrender"), Move(2, "evade")).state.ended == e.FightEnded("surrender", None)


def test_the_broken_may_draw_but_not_attack():
    side = [sheet(name, "777777", "rifle", "blade") for name in "BC"]
    t = losing(side, 1).throw(6).choose("flee").choose("pursue").move(Move(2, "open", 0))
    assert t.answer(Ordered((Attack(0),))).options(2) == [Attack(2, "blade"), Attack(2)]


@pytest.mark.parametrize(("throw", "surprised"), [(7, 1), (6, None)])
def test_the_surprised_throw_too_and_a_panic_ends_the_surprise(throw, surprised):
    assert losing(band(4), 1, surprise=0).throw(throw).state.field.surprised == surprised
