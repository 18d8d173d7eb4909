"""The referee heals or hurts someone."""

import pytest

from engine import referee
from engine import rulings as r
from engine.aftermath import pay, toll_on
from engine.classic import events as e
from engine.mistake import Mistake
from engine.orders import Attack, Move
from engine.sheet import Animal, Sheet
from tests.rosters import encounter, sheet
from tests.table import Refereed, armed, rifles


def test_hurting_and_healing_take_effect_at_once():
    t = rifles().round(Attack(0, "rifle", 1), Attack(2, "rifle", 0))
    t.rule(referee.rescore(t.state, 2, (0, 7, 7)))
    assert (t[2].condition, [shot.who for shot in t.state.shots]) == ("unconscious", [0])
    assert t.rule(referee.rescore(t.state, 2, (7, 7, 7)))[2].condition == "fighting"
    with pytest.raises(Mistake, match="between 0 and 7-7-7"):
        t.rule(referee.rescore(t.state, 2, (8, 7, 7)))


def test_a_prisoner_who_is_hurt_stays_a_prisoner():
    t = rifles().round(Move(1, "surrender"))
    assert t.rule(referee.rescore(t.state, 1, (6, 7, 7)))[1].condition == "surrendered"


def test_an_animal_healed_from_death_is_whole_again():
    rat = Sheet("Rat", weapons=("teeth",), animal=Animal((6, 3)))
    t = Refereed(encounter([sheet("A", "777777", "rifle")], [rat, sheet("B")], morale="off")).start()
    t.round(Attack(0, "rifle", 1)).throw(12).throw(17)
    t.rule(referee.rescore(t.state, 1, (9,)))
    assert not t.round(Attack(0, "rifle", 1)).throw(12).throw(12).last(e.Wounded).destroyed


@pytest.mark.parametrize(
    ("fell", "revived", "serious"), [((0, 0, 5), (1, 1, 5), True), ((0, 7, 7), (3, 7, 7), False)]
)
def test_one_who_is_revived_recovers_no_further_in_the_fight(fell, revived, serious):
    t = rifles()
    t.rule(referee.rescore(t.state, 1, fell)).rule(referee.rescore(t.state, 1, revived)).rule(r.Stopped())
    toll = toll_on(t.state, 1, t.state.sheets[1], t.all(e.Recovered), {})
    assert (t.last(e.Recovered).after, toll.serious) == (revived, serious)


def test_healing_does_not_lift_a_load():
    t = Refereed(encounter([sheet("A", other_kg=8, wounded=(7, 1, 7))], [sheet("B")])).start()
    with pytest.raises(Mistake, match="between 0 and 6-6-6"):
        t.rule(referee.rescore(t.state, 0, (7, 7, 7)))
    t.rule(referee.rescore(t.state, 0, (6, 6, 6))).rule(r.Stopped())
    assert toll_on(t.state, 0, t.state.sheets[0], t.all(e.Recovered), {}).wounds == (0, -6, 0)


@pytest.mark.parametrize(("healed", "serious"), [((1, 1, 2), True), ((7, 7, 7), False)])
def test_a_serious_wound_stays_serious_until_it_is_healed_in_full(healed, serious):
    t = rifles()
    for scores in ((0, 0, 2), (0, 1, 2), healed):
        t.rule(referee.rescore(t.state, 1, scores))
    assert t[1].serious == serious


def test_one_who_is_felled_by_a_ruling_stops_evading():
    t = Refereed(encounter([sheet("A", "777777", "club")], [sheet("B"), sheet("C")], range="close")).start()
    t.move(Move(1, "evade")).rule(referee.rescore(t.state, 1, (0, 7, 7))).attack(Attack(0, "club", 1))
    assert t.dms == {"range": 1, "armour": 0}


def test_one_who_came_hurt_is_not_healed_in_full_by_reviving():
    t = armed(wounded=(3, 3, 3)).rule(r.Reinforced(0, (sheet("D"),)))
    t.rule(referee.rescore(t.state, 0, (0, 0, 3))).rule(referee.rescore(t.state, 0, (3, 3, 3)))
    assert (t[0].serious, t[0].blooded) == (True, True)


def test_a_prisoner_who_is_revived_stays_a_prisoner():
    t = rifles().round(Move(1, "surrender"))
    t.rule(referee.rescore(t.state, 1, (0, 7, 7))).rule(referee.rescore(t.state, 1, (3, 7, 7)))
    assert t[1].condition == "surrendered"


def test_a_serious_wound_that_a_ruling_heals_does_not_come_back(campaign):
    t = armed(wounded=(1, 1, 4), serious=True, days_of_care=9)
    came = t.state.sheets[0]
    t.rule(referee.rescore(t.state, 0, (10, 7, 7))).rule(referee.rescore(t.state, 0, (10, 5, 7))).rule(
        r.Stopped()
    )
    left = pay(came, toll_on(t.state, 0, came, t.all(e.Recovered), {}), campaign.armoury())
    assert (left.wounded, left.serious, left.days_of_care) == ((10, 6, 7), False, 0)


def test_healing_before_the_fall_leaves_the_attack_and_the_serious_wound():
    t = rifles().round(Attack(0, "rifle", 1), Attack(1, "rifle", 0)).throw(12).throw(6, 6, 6).throw("STR")
    t.throw("DEX").throw("DEX")
    assert t[1].scores == (0, 0, 3)
    t.rule(referee.rescore(t.state, 1, (0, 1, 3)))
    assert (t.prompt.why, t.prompt.who, t[1].serious) == ("attack", 1, True)
    assert t.throw(2)[1].condition == "unconscious"


def test_one_who_has_left_is_not_brought_back_by_a_wound():
    t = rifles().rule(r.TakenOff(1))
    assert t.rule(referee.rescore(t.state, 1, (0, 7, 7)))[1].condition == "withdrawn"


def test_hurting_one_who_is_about_to_fall_leaves_their_attack():
    t = rifles().round(Attack(0, "rifle", 1), Attack(1, "rifle", 0)).throw(12).throw(1, 3, 3).throw("STR")
    assert t.rule(referee.rescore(t.state, 1, (0, 7, 6))).prompt.who == 1


def test_a_ruling_does_not_bring_this_rounds_wound_into_the_dms():
    pair = [[sheet(name, "797777", "rifle")] for name in "AB"]
    t = Refereed(encounter(*pair, wounds_lower_dms=True)).start()
    t.round(Attack(0, "rifle", 1), Attack(1, "rifle", 0)).throw(12).throw(2, 2, 2).throw("DEX")
    assert t.rule(referee.rescore(t.state, 1, (7, 4, 7))).dms["advantage"] == 1


def test_taking_back_a_coup_leaves_no_serious_wound():
    pair = [sheet("A", "777777", "revolver")], [sheet("B"), sheet("C")]
    t = Refereed(encounter(*pair, range="close", morale="off")).start()
    t.rule(referee.rescore(t.state, 1, (0, 7, 7))).round(Attack(0, "revolver", 1), Attack(2, "hands", 0))
    t.rule(referee.rescore(t.state, 1, (0, 7, 7))).rule(r.Stopped())
    assert t.last(e.Recovered).after == (3, 7, 7)


def test_a_senior_who_comes_round_was_still_the_leader_when_he_fell():
    side = [sheet("L", skills={"Leader": 2}), sheet("M", skills={"Leader": 1}), sheet("B")]
    t = Refereed(encounter([sheet("A", "777777", "rifle")], side)).start()
    t.rule(referee.rescore(t.state, 1, (0, 7, 7))).rule(referee.rescore(t.state, 2, (0, 0, 0))).round().throw(
        12
    )
    assert t.rule(referee.rescore(t.state, 1, (7, 7, 7))).round().dm == 1


def test_a_rounds_wounds_can_be_taken_back_in_steps():
    t = rifles()
    t.rule(referee.rescore(t.state, 1, (4, 7, 7))).round(Attack(0, "rifle", 1), Attack(1, "rifle", 0))
    t.throw(12).throw(6, 6, 3).choose((0, 0, 3))
    t.rule(referee.rescore(t.state, 1, (1, 1, 3))).rule(referee.rescore(t.state, 1, (4, 7, 7)))
    assert (t[1].serious, t.state.opening.fighters[1].scores) == (False, (4, 7, 7))
