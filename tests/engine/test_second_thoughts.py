"""Playing out a suggestion and its rivals. Each test starts from a first idea of its own, good or bad."""

from random import Random

import pytest
from msgspec.structs import replace

from engine.core.encounter import Objective, Place
from engine.play import turns
from engine.play.autoplay import play_out, reply_to
from engine.play.rehearsal import Rehearsal
from engine.systems.classic.model.orders import Action, Attack, Move, Ordered, Orders
from journal.notes.classic.reasons import reason_text
from tests.rosters import encounter, random_mission, sheet
from tests.table import Table, second_thoughts

# At medium range the rifle needs 3 against no armour, and the revolver 11 against cloth.
RIFLEMAN = sheet("Yusuf", "888777", "rifle", "cloth", skills={"Rifle": 2})
GUNMAN = sheet("Mott", "777777", "revolver")
GUNNERS = [
    sheet(f"Gunner {n}", "999777", "automatic rifle", "cloth", skills={"Auto Rifle": 2}) for n in (1, 2, 3)
]


def advice(fight, *orders):
    return second_thoughts(fight.turn, Ordered(orders)).orders


def rivals(fight):
    suggested = reply_to(fight.state, fight.prompt, Random(0))
    return [order for rival in Rehearsal(fight.turn, suggested).rivals for order in rival.reply.orders]


def shootout(ours=RIFLEMAN):
    """Yusuf is nearly sure to fell Mott, and each round that he does not gives Mott a fair shot at him."""
    return Table(encounter([ours], [sheet("Mott", "777777", "rifle", skills={"Rifle": 3})])).start()


def test_a_wasted_shot_is_taken_after_all_and_the_reason_gives_the_trials():
    fight = shootout().move()
    (attack,) = advice(fight, Attack(0, reason="no hit"))
    assert (attack.weapon, attack.target) == ("rifle", 1)
    won, fights, first_won = (
        int(word.strip(",")) for word in reason_text(attack.reason, "his").split() if word[0].isdigit()
    )
    assert fights >= won > first_won


def test_a_good_first_idea_stands():
    shot = Attack(0, "rifle", 1, reason="best::3")
    assert advice(shootout().move(), shot) == (shot,)


def test_a_side_that_would_win_does_not_yield():
    fight = Table(encounter([RIFLEMAN], [GUNMAN])).start()
    (move,) = advice(fight, Move(0, "surrender", reason="yield::9"))
    assert move.status != "surrender"


def test_a_side_that_cannot_win_gives_up():
    fight = Table(encounter([GUNMAN], GUNNERS)).start()
    (move,) = advice(fight, Move(0, "stand", reason="stands:revolver:11"))
    assert move.status == "surrender"
    assert "chance of winning is about 1%" in reason_text(move.reason, "his")


def test_an_even_fight_is_not_given_up_to_spare_losses():
    fight = Table(encounter([GUNNERS[0]], [GUNNERS[1]], range="long")).start()
    assert advice(fight, Move(0, "stand", reason="stands:automatic rifle:5"))[0].status != "surrender"


def test_an_order_of_the_players_own_is_never_changed():
    assert advice(shootout().move(), Attack(0)) == (Attack(0),)
    assert advice(Table(encounter([GUNMAN], GUNNERS)).start(), Move(0, "stand")) == (Move(0, "stand"),)


@pytest.mark.parametrize("temperament", ["reckless", "cautious", "cowardly"])
def test_a_temperament_is_left_to_decide(temperament):
    assert not rivals(shootout(replace(RIFLEMAN, temperament=temperament)))


def test_only_a_small_fight_is_played_out():
    def crowd(size):
        return Table(encounter([RIFLEMAN], [replace(GUNMAN, name=f"Mott {n}") for n in range(size)])).start()

    assert rivals(crowd(7))
    assert not rivals(crowd(8))


def test_the_opposition_has_no_second_thoughts():
    fight = shootout().answer(Ordered((Move(0, "stand"),)))
    assert fight.prompt.side == 1
    assert not rivals(fight)


@pytest.mark.parametrize("place", [None, Place("the yard", cover="plenty")])
def test_only_a_place_or_an_aim_calls_for_orders_beyond_the_book(place):
    fight = Table(replace(encounter([RIFLEMAN, GUNMAN], GUNNERS[:1]), place=place)).start()
    assert any(move.status == "cover" for move in rivals(fight)) == bool(place)
    assert any(isinstance(order, Action) for order in rivals(fight.move())) == bool(place)


@pytest.mark.parametrize("batch", range(4))
def test_the_advice_is_legal_has_a_reason_and_is_the_same_every_time(batch, monkeypatch):
    monkeypatch.setattr("engine.play.rehearsal.WORK", 800)
    rng = Random(batch)
    for _ in range(3):
        played = play_out(turns.begin(random_mission(rng, most=2)), rng)
        asked = [turn for turn in played if isinstance(turn.prompt, Orders) and turn.prompt.side == 0]
        for turn in asked[:2]:
            suggested = reply_to(turn.state, turn.prompt, rng)
            reply = second_thoughts(turn, suggested)
            assert turns.advance(turn, reply).events
            assert all(reason_text(order.reason, "their") for order in reply.orders)
            assert reply == second_thoughts(turn, suggested)


def brawl():
    ours = sheet("Oona", "687987", "dagger", "club", skills={"Dagger": 2})
    meeting = encounter([ours], [sheet("Drunk", "766555", "club")], range="close")
    crew = replace(meeting.sides[0], objective=Objective("subdue"))
    return Table(
        replace(meeting, sides=(crew, meeting.sides[1]), place=Place("the bar", cover="plenty"))
    ).start()


def test_nobody_in_a_melee_is_told_to_take_cover():
    statuses = {move.status for move in rivals(brawl())}
    assert "evade" in statuses and "cover" not in statuses


def test_a_side_that_means_to_subdue_is_never_told_to_strike_in_earnest():
    attacks = [order for order in rivals(brawl().move()) if isinstance(order, Attack)]
    assert attacks and all(attack.pulled for attack in attacks if attack.target is not None)
