"""Objectives, places, and the orders beyond the book."""

from random import Random

import pytest
from msgspec.structs import replace

from engine.basics.dice import Dice
from engine.core.encounter import Place
from engine.play.autoplay import play_out
from engine.play.turns import begin
from engine.systems.classic.model import events as e
from engine.systems.classic.model.orders import Action, Attack, Deed, Move
from engine.systems.classic.steps import procedure
from journal.campaign.intentions import read_objective
from tests.benchmarks import soak
from tests.rosters import encounter, random_encounter, random_mission, sheet
from tests.table import MISS, Refereed, Table


def mission(ours, theirs, at="close", goals=("defeat", "defeat"), place=None, protect=(), **settings):
    meeting = encounter(ours, theirs, range=at, **{"morale": "off"} | settings)
    sides = [
        replace(side, objective=read_objective(goal)) for side, goal in zip(meeting.sides, goals, strict=True)
    ]
    return Refereed(
        replace(meeting, sides=(replace(sides[0], protect=protect), sides[1]), place=place)
    ).start()


def people(names, *gear, **fields):
    return [sheet(name, "777777", *gear, **fields) for name in names]


def barred(fight, order):
    return procedure.forbidden_by(fight.state, fight.prompt, order)


ROOM = Place("the room", "medium", cover="some")


def test_walls_stop_a_retreat_and_cut_a_thrown_range():
    meeting = replace(encounter(people("A"), people("B"), range=None), terrain="building interior")
    assert Table(meeting).state.encounter.place.longest == "medium"
    meeting = replace(meeting, terrain="desert", place=ROOM)
    assert Table(meeting).throw(12).last(e.RangeSettled).thrown_as == "very long"
    assert barred(mission(people("A"), people("B"), "medium", place=ROOM), Move(0, "open", 1)) == "wall"


@pytest.mark.parametrize(("run", "rounds"), [(False, 2), (True, 1)])
def test_leaving_takes_two_rounds_or_one_at_a_run(run, rounds):
    fight = mission(people("A"), people("B"), "medium", ("escape", "defeat"), ROOM)
    while not fight.state.ended:
        fight.round(Move(0, "leave", run=run))
    assert (fight.state.round, fight.state.ended.winner) == (rounds, 0)


def test_nobody_leaves_without_an_exit_or_with_an_enemy_on_them():
    assert (
        barred(mission(people("A"), people("B"), place=replace(ROOM, exits=())), Move(0, "leave"))
        == "no exit"
    )
    fight = mission(people("A"), people("B"), place=Place(longest="short"))
    assert fight.round(Move(0, "leave", run=True))[0].condition == "fighting"


def test_cover_is_found_on_eight_and_is_no_help_at_close_range():
    def covered(at, total):
        fight = mission(people("A", skills={"Recon": 1}), people("B", "revolver"), at, place=ROOM)
        return fight.move(Move(0, "cover")).throw(total).attack(Attack(1, "revolver", 0)).dms.get("cover")

    assert [covered("medium", 7), covered("medium", 6), covered("close", 7)] == [-4, None, None]


def test_a_pulled_blow_never_empties_a_second_score():
    fight = mission(people("A", "club"), people("B")).set(1, scores=(1, 2, 1))
    fight.round(Attack(0, "club", 1, pulled=True)).throw(12).throw(6, 6)
    fight.start()
    assert (sorted(fight[1].scores), fight[1].condition) == ([0, 1, 1], "unconscious")


def test_two_more_rounds_in_a_hold_make_a_prisoner():
    fight = mission(
        [sheet("A", "977777", skills={"Brawling": 2})], people("B", "dagger", skills={"Brawling": 1})
    )
    assert fight.round(Move(1, "evade"), Action(0, "grab", 1)).dm == 2 - 1 + 1 - 1
    fight.throw(7)
    assert (fight[0].blows, barred(fight, Move(1, "open", 0)), barred(fight, Move(0, "evade"))) == (
        6,
        "held",
        "holding",
    )
    assert fight.round(Attack(1, "dagger", 0)).dms["grabbing"] == -2
    assert fight.answer(MISS).round(Action(1, "break free")).dm == 1 - 2 - 1
    assert fight.throw(9)[1].condition == "surrendered"


def test_two_who_grab_each_other_are_both_free_and_battle_dress_cannot_be_held():
    fight = mission(people("A"), people("B")).round(Action(0, "grab", 1), Action(1, "grab", 0))
    assert not fight.throw(12).throw(12).state.field.holds
    assert (
        barred(mission(people("A"), people("B", "battle dress")).move(), Action(0, "grab", 1))
        == "cannot be held"
    )


def test_first_aid_wakes_a_friend_and_has_one_try():
    def tried(total):
        fight = mission(people("AB", skills={"Medical": 2}), people("C"), "medium").rescore(1, (0, 7, 7))
        return fight.round(Action(0, "first aid", 1)).throw(total)

    assert (tried(6)[1].condition, tried(6)[1].scores) == ("fighting", (3, 7, 7))
    assert barred(tried(5).move(), Action(0, "first aid", 1)) == "past first aid"


def test_the_carried_go_where_their_bearer_goes():
    fight = mission(people("AB"), people("C"), "medium", ("escape", "defeat"), ROOM).rescore(1, (0, 7, 7))
    assert barred(fight.round(Action(0, "carry", 1)), Move(0, "leave", run=True)) == "carrying"
    fight.round(Move(0, "leave")).round(Move(0, "leave"))
    assert fight[1].carried_off and fight.state.ended.winner == 0


def test_a_weapon_is_picked_up_with_what_is_in_it():
    fight = mission(people("A"), people("BC", "revolver", loaded={"revolver": 2})).rescore(1, (0, 7, 7))
    fight.round(Action(0, "pick up", 1, "revolver"))
    assert "drawing" not in fight.round(Attack(0, "revolver", 2)).dms
    assert fight.answer(MISS)[0].loaded[0] == 1


def test_a_demand_needs_the_upper_hand_and_is_tried_twice_at_most():
    demand = Action(0, "demand")
    assert barred(mission(people("A", "rifle"), people("B")).move(), demand) == "no upper hand"
    assert barred(mission(people("AB"), people("C", "rifle")).move(), demand) == "no upper hand"
    fight = mission(people("AB", skills={"Leader": 1}), people("C"))
    assert fight.round(demand).dm == -1
    assert barred(fight.throw(8).round(demand).throw(8).move(), demand) == "asked twice"
    assert mission(people("AB"), people("C")).round(demand).throw(6).state.ended.how == "surrender"


def test_the_players_side_is_asked_to_yield_and_never_forced():
    fight = mission(people("A"), people("BC")).round(Action(1, "demand")).throw(2)
    assert fight.choose("fight on")[0].condition == "fighting"


def test_a_death_fails_subduing_or_protecting():
    def ended(scores):
        return mission(people("A"), people("B"), goals=("subdue", "defeat")).rescore(1, scores).state.ended

    assert (ended((0, 7, 7)).winner, ended((0, 0, 0)).winner) == (0, None)
    fight = mission(people("AB"), people("C"), protect=("B",)).rescore(1, (0, 0, 0))
    assert fight.rescore(2, (0, 7, 7)).state.ended.winner is None


def test_holding_ends_the_fight_on_time_and_needs_someone_up():
    fight = mission(people("A"), people("B"), "very long", ("hold 12", "defeat"))
    while not fight.state.ended:
        fight.round()
    assert (fight.state.round, fight.state.ended.winner) == (12, 0)
    hiding = mission(people("A"), people("B"), "long", ("hold 1", "defeat")).set(0, cover="cover")
    assert hiding.round(Move(0, "hide")).state.ended.winner != 0


def test_deadly_force_is_answered_once():
    fight = mission(people("A"), people("B", "revolver"), goals=("subdue", "defeat"))
    fight.round(Attack(1, "revolver", 0)).answer(MISS).choose("hold back")
    assert fight.round(Attack(1, "revolver", 0)).answer(MISS).prompt.why == "move"


def test_something_else_may_have_a_throw():
    deed = Deed("force the door", Dice(2, 1), 8)
    fight = mission(people("A", "rifle"), people("B"), "medium").round(
        Move(0, "deed", deed=deed, whole_round=True)
    )
    assert fight.throw(7).last(e.ActionTaken).succeeded


def test_a_plain_fight_outdoors_is_played_by_the_book():
    for seed in range(60):
        rng = Random(seed)
        *_, last = play_out(begin(replace(random_encounter(rng), terrain="forest")), rng)
        assert not any(party.tried for party in last.state.field.parties)


@pytest.mark.parametrize("batch", range(2))
def test_random_missions_end(batch):
    assert max(soak.play(seed, random_mission) for seed in range(batch * 50, batch * 50 + 50)) > 1


def test_gear_is_left_behind_without_touching_the_sheet(campaign):
    sides = [{"fighters": ["joe"], "leave_behind": ["guns"]}, {"fighters": ["Bob 777777"]}]
    assert campaign.muster({"range": "short", "sides": sides}).sides[0].fighters[0].weapons == ("blade",)
    assert campaign.sheet("joe").weapons == ("submachine gun", "blade")


@pytest.mark.parametrize(("protect", "got_away"), [((), True), (("B",), False)])
def test_an_escape_fails_if_the_protected_one_is_left_lying(protect, got_away):
    fight = mission(people("AB"), people("C"), goals=("escape", "defeat"), protect=protect)
    ended = fight.rescore(1, (0, 7, 7)).rescore(2, (0, 7, 7)).state.ended
    assert (0 in ended.met) == got_away
