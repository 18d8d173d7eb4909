"""Suggestions that a good player would agree with."""

from random import Random
from statistics import mean

import pytest
from msgspec.structs import replace

from engine.core.encounter import Place
from engine.play.autoplay import play_out, reply_to
from engine.play.forecast import Forecast
from engine.play.turns import begin
from engine.systems.classic.model.events import AttackThrown
from engine.systems.classic.model.orders import Attack, Move
from engine.systems.classic.preview import move_odds
from engine.systems.classic.tactics.moving import moves_for
from engine.systems.classic.tactics.outlook import Outlook
from engine.systems.classic.tactics.risk import risk_of
from engine.systems.classic.tactics.survey import survey_of
from journal.notes.classic.reasons import reason_text
from tests.rosters import encounter, mirrored_encounter, sheet
from tests.table import Table
from tests.tactics import (
    DOV,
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


def test_an_unarmoured_doctor_never_goes_in_among_armed_men():
    meeting = written("doctor-charges")
    assert orders(Table(meeting).start())[ILSE].status == "open"
    for turns in fights(meeting, 30):
        for state in (turn.state for turn in turns if ILSE in turn.state.moves):
            if not state.fighters[DOV].down:
                assert not (state.moves[ILSE].status == "close" and state.moves[ILSE].contact)


def test_the_hijackers_attack_the_one_who_does_the_killing():
    def attacked(turns):
        events = (event for turn in turns for event in turn.events)
        return any(isinstance(event, AttackThrown) and event.shot.target == DOV for event in events)

    assert mean(map(attacked, fights(written("doctor-charges"), 30))) > 0.8


@pytest.mark.parametrize("place", range(3))
def test_the_dangerous_enemy_is_shot_first(place):
    enemies = several(2, "body pistol", "jack")
    enemies.insert(place, sheet("Gunner", "777777", "automatic rifle", "jack", skills={"Auto Rifle": 2}))
    (attack,) = orders(Table(encounter(riflemen(1), enemies)).start().move())
    assert attack.target == 1 + place
    # 8+, less Rifle-1 and 3 for jack.
    assert reason_text(attack.reason, "his") == "that is their most dangerous fighter, and it needs 4"


def test_a_hopeless_side_is_told_to_get_out_and_loses_nobody():
    meeting = written("hopeless-odds")
    forecast = Forecast(begin(meeting), seed=1)
    forecast.play(100)
    assert all(fates["unhurt"] == 1 for _, fates in forecast.fates()[:3])
    for move in orders(Table(meeting).start()):
        assert move.status in ("open", "surrender")
        assert reason_text(move.reason, "her").startswith("the chance of winning is about")


def test_a_hopeless_side_tries_to_escape_before_the_first_round():
    turns = play_out(begin(written("hopeless-odds")), Random(1))
    _, state, prompt = next(turn for turn in turns if turn.prompt.why == "stance" and turn.prompt.side == 0)
    assert reply_to(state, prompt, Random(1)).option == "escape"


def test_a_reckless_side_fights_on_at_hopeless_odds():
    fight = Table(with_ours(written("hopeless-odds"), temperament="reckless")).start()
    assert {move.status for move in orders(fight)} <= {"close", "stand"}


@pytest.mark.parametrize("size", [3, 12, 41])
@pytest.mark.parametrize("at", ["short", "medium", "long"])
def test_an_even_fight_is_never_given_up(size, at):
    side = [*riflemen(size - size // 3), *several(size // 3, "submachine gun", "cloth")]
    fight = Table(encounter(side, side, range=at)).start()
    assert not any(move.reason.startswith(("yield", "withdraw")) for move in orders(fight))


def test_a_fight_that_nobody_is_soon_to_win_is_not_given_up():
    fight = Table(encounter(several(4, "rifle", "cloth"), several(6, "rifle", "cloth"), range="long")).start()
    assert not any(move.reason.startswith(("yield", "withdraw")) for move in orders(fight))


@pytest.mark.parametrize("at", ["short", "medium", "long"])
@pytest.mark.parametrize("weapon", ["rifle", "revolver", "cutlass"])
def test_someone_badly_hurt_and_under_attack_keeps_back(weapon, at):
    ours = [sheet("Hurt", "777777", weapon), *riflemen(2)]
    fight = Table(encounter(ours, several(2, "carbine", "cloth"), range=at)).start().set(0, scores=(1, 1, 3))
    move, field = orders(fight)[0], fight.state.field
    assert move.status in ("open", "evade")
    assert risk_of(field, move) < risk_of(field, Move(0, "stand"))


@pytest.mark.parametrize("at", ["medium", "long"])
@pytest.mark.parametrize("weapon", ["revolver", "body pistol"])
def test_cover_is_not_left_for_a_shot_that_cannot_hit(weapon, at):
    meeting = encounter([sheet("A", "777777", weapon), *riflemen(1)], several(2, "rifle", "cloth"), range=at)
    assert not any(move.travels for move in orders(Table(with_ours(meeting, cover="cover")).start()))


@pytest.mark.parametrize("weapon", ["dagger", "club", "body pistol"])
def test_a_submachine_gun_keeps_its_sure_hit_in_the_dark(weapon):
    meeting = encounter(several(1, "submachine gun", "cloth"), several(1, weapon), range="short")
    fight = Table(replace(meeting, darkness="total")).start()
    (move,) = orders(fight)
    assert move.status == "stand"
    assert move_odds(fight.state, move)[1].hit == 1


def test_there_is_no_long_chase_indoors():
    meeting = encounter(
        several(2, "cutlass", "mesh"), several(2, "revolver", temperament="cowardly"), morale="off"
    )
    for turns in fights(replace(meeting, terrain="building interior"), 30):
        bands = [each.band for turn in turns for each in turn.state.fighters]
        assert turns[-1].state.round <= 8
        assert max(bands) - min(bands) <= 2


def opening_moves(temperament):
    """Each first move in some even fights, with the risk that the fighter sees in it."""
    for seed in range(60):
        meeting = with_ours(mirrored_encounter(Random(seed)), temperament=temperament, player=False)
        fight = Table(replace(meeting, range="medium")).start()
        survey = survey_of(fight.state.field)
        yield from (
            (move, Outlook(survey, survey.seen[move.who]).plan(move).danger.risk) for move in orders(fight)
        )


def test_the_reckless_take_more_risk_than_the_steady_and_the_cautious_less():
    reckless, steady, cautious = (
        mean(risk for _, risk in opening_moves(each)) for each in ("reckless", "steady", "cautious")
    )
    assert reckless > 1.1 * steady
    assert steady > 1.1 * cautious


def test_the_reckless_never_evade():
    statuses = {each: [move.status for move, _ in opening_moves(each)] for each in ("reckless", "cautious")}
    assert "evade" in statuses["cautious"] and "evade" not in statuses["reckless"]


@pytest.mark.parametrize(("temperament", "going_in"), [("steady", 3), ("cowardly", 1)])
def test_cowards_leave_the_going_in_to_the_best_of_them(temperament, going_in):
    ours = [sheet(name, "977777", "cutlass", "mesh", skills={"Cutlass": 1}) for name in "ABC"]
    ours[0] = replace(ours[0], armour=("cloth",), skills={"Cutlass": 3})
    meeting = encounter(ours, several(1, "rifle", "mesh"), range="long")
    moves = orders(Table(with_ours(meeting, temperament=temperament)).start())
    assert sum(move.status == "close" for move in moves) == going_in


@pytest.mark.parametrize("ours", [4, 12])
def test_the_outnumbered_do_not_evade_until_the_fight_is_called_a_draw(ours):
    meeting = encounter(several(ours, "rifle", "mesh"), several(6, "rifle", "mesh"), range="long")
    assert not any(turns[-1].state.ended.how == "disengaged" for turns in fights(meeting, 10))


def test_a_rifle_lets_an_unarmed_enemy_come():
    fight = Table(encounter(several(1, "rifle"), [sheet("B")], range="long")).start()
    assert orders(fight)[0].status != "close"


def in_a_yard(meeting, longest=None):
    return replace(meeting, place=Place("the yard", longest, cover="plenty"))


def takes_cover(meeting):
    return {
        order.who
        for _, order in suggestions(in_a_yard(meeting), 10)
        if isinstance(order, Move) and order.status == "cover"
    }


def test_nobody_takes_cover_in_a_brawl():
    brawlers = [*several(2, "club"), sheet("Ulf", "B8A554", skills={"Brawling": 2})]
    assert not takes_cover(encounter(brawlers, brawlers, range="short", surprise=0))


def test_cover_is_for_those_who_can_shoot_back_from_it():
    ours = [*riflemen(2), *several(2, "cutlass", "mesh", skills={"Cutlass": 4})]
    assert takes_cover(encounter(ours, riflemen(1), range="long")) & {0, 1, 2, 3} == {0, 1}


def test_nobody_takes_cover_with_an_enemy_on_them():
    enemies = [*several(1, "dagger", "cloth"), *several(1, "carbine", "cloth")]
    fight = Table(
        in_a_yard(encounter(several(2, "revolver", "cloth"), enemies, range="short"), "short")
    ).start()
    fight.round(Move(2, "close", 0, contact=True))
    assert fight.range(0, 2) == "close"
    assert orders(fight)[0].status != "cover"


def test_a_broadsword_gives_ground_to_keep_a_dagger_at_its_point():
    duellist = sheet("Oriel", "897A86", "dagger", skills={"Dagger": 2}, temperament="reckless")
    fight = Table(encounter([swordsman()], [duellist], range="short")).start()
    (move,) = orders(fight)
    assert reason_text(move.reason, "his").startswith("the enemy is likely to rush in")
    assert orders(fight.move(move, Move(1, "close", 0, contact=True)))[0].weapon == "broadsword"


def test_duellists_stand_and_fight():
    corvin = sheet("Corvin", "998886", "sword", "mesh", skills={"Sword": 2})
    lazlo = sheet("Lazlo", "A88774", "cutlass", "mesh", skills={"Cutlass": 2})
    meeting = with_ours(encounter([corvin], [lazlo], "1977", "short", morale="off"), player=False)
    given = [order for state, order in suggestions(meeting, 10) if state.round <= 8]
    assert {order.status for order in given if isinstance(order, Move)} == {"stand"}
    assert {order.weapon for order in given if isinstance(order, Attack)} == {"sword", "cutlass"}


@pytest.mark.parametrize("at", ["short", "medium"])
def test_a_laser_that_can_hit_does_not_go_in_to_box(at):
    wren = sheet("Wren", "9AA875", "laser carbine", "cloth", skills={"Laser Carbine": 1})
    meeting = encounter([wren], [sheet("Sniper", "998774", "rifle", "ablat", skills={"Rifle": 1})], range=at)
    assert not any(
        isinstance(order, Move) and order.who == 0 and order.status == "close" and order.contact
        for _, order in suggestions(meeting, 20)
    )


def test_a_rifle_butt_is_used_before_a_fist_but_not_in_a_fight_by_the_book():
    meeting = encounter(several(1, "rifle"), several(1, "dagger", "cloth"), range="close")
    (attack,) = orders(Table(in_a_yard(meeting)).start().move())
    assert (attack.weapon, attack.use, attack.pulled) == ("rifle", "clubbed", True)
    assert not orders(Table(meeting).start().move())[0].pulled


def test_no_blow_is_spent_on_a_wild_punch():
    meeting = encounter(
        several(1, "cutlass"), several(1, "cutlass", "mesh", skills={"Cutlass": 1}), range="close"
    )
    (attack,) = orders(Table(meeting).start().move())
    assert (attack.target, attack.reason) == (None, "wild punch")


def stance_of(meeting, side):
    turns = play_out(begin(meeting), Random(1))
    _, state, prompt = next(
        turn for turn in turns if turn.prompt.why == "stance" and turn.prompt.side == side
    )
    return reply_to(state, prompt, Random(1)).option


@pytest.mark.parametrize(("armour", "stance"), [("battle dress", "avoid"), ("jack", "fight")])
def test_a_side_with_surprise_slips_away_if_it_can_hurt_nobody(armour, stance):
    assert stance_of(encounter(several(2, "rifle", armour), several(2, "club"), surprise=1), 1) == stance


def test_the_player_is_told_to_avoid_a_hopeless_fight():
    assert stance_of(encounter(several(1, "revolver"), riflemen(12), surprise=0), 0) == "avoid"


@pytest.mark.parametrize("enemies", [9, 15])
@pytest.mark.parametrize("gear", [("rifle",), ("blade", "jack")])
def test_a_doctor_with_a_pistol_keeps_out_of_a_crowd(enemies, gear):
    doctor = sheet("Doctor", "5B6AB8", "body pistol", skills={"Body Pistol": 1})
    meeting = encounter([doctor, *several(3, "sword")], several(enemies, *gear), range="short", surprise=0)
    assert orders(Table(in_a_yard(meeting, "short")).start())[0].status != "close"


def test_one_who_goes_in_at_an_enemy_attacks_that_enemy():
    ours = [sheet("Doctor", "587AB8", "body pistol"), *riflemen(1)]
    enemies = [*several(1, "revolver", "jack"), *several(2, "club", "jack")]
    fight = Table(encounter(ours, enemies, range="short")).start()
    assert orders(fight.move(Move(0, "close", 3, contact=True)))[0].target == 3


def test_the_one_target_in_a_crowd_who_can_be_hit_is_found():
    enemies = [*several(7, "rifle", "reflec"), sheet("Porter")]
    fight = Table(encounter(several(1, "laser carbine"), enemies)).start()
    assert orders(fight.move())[0].target == 8


def test_animals_that_mean_to_attack_come_on_under_fire():
    field = raiders_and_hounds().state.field
    hounds = [each.id for each in field.fighters if each.kit.animal]
    assert {move.status for move in moves_for(field, hounds)} == {"close"}
