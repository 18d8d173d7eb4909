"""The referee's other rulings, and the orders that they undo."""

import pytest

from engine import referee
from engine import rulings as r
from engine.classic import events as e
from engine.classic.preview import attack_odds
from engine.orders import Attack, Move
from engine.prompts import DM, Ordered, Roll, Taken
from engine.sheet import Animal, Sheet
from tests.rosters import abbreviated, encounter, sheet
from tests.table import MISS, Refereed, armed, rifles

SMOKE = DM("referee", -2, "smoke")


def test_a_dm_on_one_throw():
    t = rifles().round(Attack(0, "rifle", 1), Attack(1, "rifle", 0)).rule(r.DMAdded(SMOKE))
    assert [t.dm, t.throw(2).dm] == [1, 3]


def test_a_dm_on_a_fighter_counts_in_the_odds_until_it_is_removed():
    t = rifles().rule(r.DMAdded(SMOKE, 0)).rule(r.DMAdded(SMOKE, 1, against=True)).move()
    assert [attack_odds(t.state, Attack(0, "rifle", target)).price.total for target in (1, 2)] == [-1, 1]
    assert t.attack(Attack(0, "rifle", 1)).rule(r.DMRemoved(SMOKE, 0)).dm == 1


def test_a_verdict_overrules_the_dice():
    t = rifles().round(Attack(0, "rifle", 1)).answer(Roll("hand", 2, ruling="a lucky shot", verdict=True))
    assert (t.last(r.ThrowOverruled).reason, t.prompt.why) == ("a lucky shot", "wound")


def test_orders_that_a_ruling_makes_illegal_are_asked_for_again():
    t = rifles().answer(Ordered((Move(0, "close", 1),))).rule(r.TakenOff(1))
    assert (t.prompt.why, t.prompt.side) == ("move", 0)
    t = (
        rifles()
        .round(Attack(0, "rifle", 1), Attack(2, "rifle", 0))
        .rule(r.Rearmed(0, sheet("A", "777777", "revolver")))
    )
    assert (t.prompt.why, t.prompt.who) == ("attack", (0,))
    t.answer(Ordered((Attack(0, "revolver", 2),)))
    assert [(shot.who, shot.target) for shot in t.state.shots] == [(2, 0), (0, 2)]


def test_orders_that_still_fit_are_kept():
    t = rifles().answer(Ordered((Move(0, "close", 1),))).rule(r.Placed(2, 9))
    assert (t.prompt.side, t.range(0, 2)) == (1, "long")


def test_reinforcements_can_be_shot_at_once_and_act_from_the_next_moves():
    t = rifles().move().rule(r.Reinforced(1, (sheet("D", "777777", "laser rifle"),), band=5))
    assert (t[3].scores, t.range(0, 3)) == ((6, 6, 6), "long")
    assert t.attack(Attack(0, "rifle", 3)).throw(2).answer(Ordered((Move(0, "stand"),))).prompt.who == (
        1,
        2,
        3,
    )


def test_something_else_takes_one_round():
    t = rifles().rule(r.Occupied(1, "forcing the door")).answer(Ordered((Move(0, "stand"),)))
    assert t.prompt.who == (2,)
    assert t.round().answer(Ordered((Move(0, "stand"),))).prompt.who == (1, 2)


def test_the_fight_ends_when_the_referee_says_or_takes_the_last_enemy_off():
    assert rifles().rule(r.Stopped(1)).state.ended == e.FightEnded("called off", 1)
    assert rifles().rule(r.TakenOff(1)).rule(r.TakenOff(2)).state.ended.winner == 0


def test_rulings_in_an_abbreviated_fight():
    t = Refereed(abbreviated([sheet("A")], tests="round robin", situation="chance meeting")).throw(4)
    t.rule(r.DMAdded(SMOKE, 0)).rule(r.Reinforced(0, (sheet("B"),)))
    assert t.answer(Taken(0, "Strength", "STR")).dm == -2
    assert t.throw(7).prompt.among == (1,)


@pytest.mark.parametrize("thrown", [False, True])
def test_a_neighbour_who_is_moved_away_is_out_of_the_group(thrown):
    t = armed("automatic rifle").round(Attack(0, "automatic rifle", 1))
    if thrown:
        t.answer(MISS)
    assert (t.rule(r.Placed(2, 6)).prompt.why, {shot.target for shot in t.state.shots}) == ("attack", {1})


def test_something_else_breaks_off_a_reload():
    t = armed("shotgun", spare_ammo={"shotgun": 1}, loaded={"shotgun": 0})
    t.round(Move(0, "reload")).rule(r.Occupied(0, "shouting")).round().round(Move(0, "reload"))
    assert t[0].loaded[0] == 0


def test_something_else_after_the_moves_takes_the_attack_and_lets_the_move_land():
    t = armed("rifle", rules="1977").move(Move(0, "close", 1)).rule(r.CoverSet((0,), "cover"))
    t.rule(r.Occupied(0, "shouting"))
    assert (t.last(r.Occupied).round, t[0].band, t[0].cover) == (1, 1, "none")
    t = armed("rifle", "blade").move(Move(0, "evade")).rule(r.Occupied(0, "shouting"))
    assert t.last(r.Occupied).round == 2


def test_new_armour_leaves_a_gun_on_single_shots():
    gun = "automatic rifle"
    t = armed(gun).round(Attack(0, switch=True)).round(Attack(0, gun, 1))
    t.rule(r.Rearmed(0, sheet("A", "A77777", gun, "cloth")))
    assert t.throw(2)[0].loaded[0] == 19


def test_fresh_ablat_is_not_worn():
    t = armed("ablat", ablat_wear=4)
    wear = [
        t.rule(r.Rearmed(0, sheet("A", "A77777", each)))[0].ablat_wear for each in ("ablat", "cloth", "ablat")
    ]
    assert wear == [4, 0, 0]


def test_reinforcements_to_a_stowed_side_are_stowed_but_the_re_armed_are_not():
    t = Refereed(encounter([sheet("A", "777777", "rifle")], [sheet("B")], stowed=True)).start()
    t.rule(r.Reinforced(0, (sheet("C", "777777", "rifle"),))).rule(
        r.Rearmed(0, sheet("A", "777777", "blade"))
    )
    assert (t[0].held, t[2].held) == ("blade", None)


def test_a_senior_who_arrives_does_not_cut_short_the_loss_of_a_leader():
    t = Refereed(
        encounter([sheet("A", "777777", "rifle")], [sheet("L", skills={"Leader": 1}), sheet("B")])
    ).start()
    t.rule(referee.rescore(t.state, 1, (0, 0, 0))).round().throw(12)
    t.rule(r.Reinforced(1, (sheet("M", skills={"Leader": 2}),)))
    assert [t.round().dm, t.throw(12).round().dm] == [1 - 2, 1]


def test_a_weapon_that_re_arming_puts_away_must_be_drawn_again():
    t = armed("revolver", "rifle").round(Attack(0, "rifle")).round(Attack(0, "rifle", 1))
    t.rule(r.Rearmed(0, sheet("A", "A77777", "revolver", "rifle", "jack"))).attack(Attack(0, "rifle", 1))
    assert (t[0].held, t.dms["drawing"]) == ("rifle", -3)


def test_a_fleeing_animal_does_not_break_those_who_join_it():
    deer = Sheet("Deer", weapons=("hooves",), animal=Animal((6, 3), flee=5))
    t = Refereed(encounter([sheet("A")], [deer], morale="off")).start().throw(5)
    t.round(Move(1, "open", 0)).choose("pursue").rule(r.Reinforced(1, (sheet("B", "777777", "rifle"),), 2))
    assert t.round(Move(1, "open", 0), Attack(2, "rifle", 0)).prompt.who == 2


def test_a_kind_that_has_thrown_does_not_throw_again_for_a_newcomer():
    dog = Sheet("Dog", weapons=("teeth",), animal=Animal((6, 3), attack=9, flee=9))
    t = Refereed(encounter([sheet("A")], [dog])).start().throw(2).throw(2)
    assert t.rule(r.Reinforced(1, (dog,), 2)).prompt.why == "move"


def test_a_deed_for_next_round_leaves_this_rounds_draw():
    t = armed("rifle", "blade").move(Move(0, "evade")).rule(r.Occupied(0, "shouting"))
    assert t.attack(Attack(0, "blade"))[0].held == "blade"


def test_new_armour_leaves_the_dm_for_drawing():
    t = armed("blade", "revolver").round(Attack(0, "revolver", 1))
    assert t.rule(r.Rearmed(0, sheet("A", "A77777", "revolver", "blade", "jack"))).dms["drawing"] == -3


def test_reinforcements_make_a_side_of_any_size():
    assert len(rifles().rule(r.Reinforced(1, (sheet("D"),) * 60)).state.field.standing(1)) == 62


def test_a_burst_stops_when_its_gun_is_put_away():
    gun = "submachine gun"
    t = (
        armed(gun)
        .round(Attack(0, gun, 1))
        .answer(MISS)
        .rule(r.Rearmed(0, sheet("A", "A77777", "dagger", gun)))
    )
    assert (t.state.round, len(t.all(e.AttackThrown))) == (2, 1)


def test_a_runner_with_no_attack_to_give_up_does_the_deed_next_round():
    t = armed("sword", "dagger").move(Move(0, "open", 1, run=True))
    assert t.rule(r.Occupied(0, "shouting")).last(r.Occupied).round == 2


def test_a_burst_that_has_not_begun_takes_in_the_next_neighbour():
    gun = "submachine gun"
    t = Refereed(encounter([sheet("A", "777777", gun)], [sheet(name) for name in "BCDE"])).start()
    t.round(Attack(0, gun, 1)).rule(r.TakenOff(2))
    assert [shot.target for shot in t.state.shots] == [1, 1, 3, 4]


def test_an_animal_that_joins_after_its_sides_moves_still_gets_one():
    t = rifles().answer(Ordered((Move(0, "stand"),)))
    t.rule(r.Reinforced(0, (Sheet("Dog", weapons=("teeth",), animal=Animal((6, 3), attack=6)),))).throw(6)
    assert t.prompt.who == (0, 3)


def test_a_pouncer_that_comes_after_the_alarm_has_no_surprise():
    t = Refereed(
        encounter([sheet("A", "777777", "rifle")], [sheet("B", "777777", "cloth")], surprise=0)
    ).start()
    t.round(Attack(0, "rifle", 1)).answer(MISS)
    t.rule(
        r.Reinforced(
            0, (Sheet("Cat", weapons=("teeth",), animal=Animal((6, 3), attack=0, flee=0, type="pouncer")),)
        )
    )
    assert t[2].mood == "wary"


def test_an_order_that_has_become_a_coup_is_asked_for_again():
    t = Refereed(
        encounter([sheet("A", "777777", "revolver")], [sheet("B"), sheet("C")], range="close")
    ).start()
    t.move().answer(Ordered((Attack(0, "revolver", 1),))).rule(referee.rescore(t.state, 1, (0, 7, 7)))
    assert (t.prompt.why, t.prompt.who) == ("attack", (0,))


def test_an_order_that_is_asked_for_again_takes_its_draw_with_it():
    t = armed("rifle", "sword").rule(r.Placed(1, 0)).round(Attack(0, "sword", 1)).rule(r.Placed(1, 2))
    assert (t.prompt.why, t[0].held) == ("attack", "rifle")
