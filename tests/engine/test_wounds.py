from itertools import permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.basics.mistake import Mistake
from engine.core.events import Recovered
from engine.play.controls import Controls
from engine.play.turns import call_off
from engine.systems.classic.model.orders import Attack
from engine.systems.classic.rules.placing import placings, scatter, unbeaten
from engine.systems.classic.rules.recovery import wakers
from tests.rosters import encounter, sheet
from tests.table import Table


def hit(weapon="rifle", rules="1981", victim=None, **settings):
    fight = Table(
        encounter([sheet("A", "777777", weapon)], [victim or sheet("B")], rules, "short", **settings)
    ).start()
    return fight.round(Attack(0, weapon, 1)).throw(12)


def by_the_book(scores, dice):
    """Each die in turn, whole, onto a score above 0; what is left over then moves as one group."""
    if not dice or not any(scores):
        return {scores}
    die, *rest = dice
    results = set()
    for at, score in enumerate(scores):
        if score:
            after = (*scores[:at], max(0, score - die), *scores[at + 1 :])
            results |= by_the_book(after, [die - score] * (die > score) + rest)
    return results


def shared_out(faces, add):
    step = 1 if add > 0 else -1
    for parts in product(range(abs(add) + 1), repeat=len(faces)):
        dice = [face + step * part for face, part in zip(faces, parts, strict=True)]
        if sum(parts) == abs(add) and min(dice) >= 0:
            yield dice


@given(
    st.tuples(*[st.integers(0, 9)] * 3).filter(any),
    st.lists(st.integers(1, 6), min_size=1, max_size=3),
    st.integers(-3, 4),
)
def test_placings_are_those_of_the_rule_taken_a_die_at_a_time(scores, faces, add):
    if sum(faces) + add > 0:
        expected = {
            end
            for dice in shared_out(faces, add)
            for order in permutations(dice)
            for end in by_the_book(scores, order)
        }
        assert set(placings(scores, tuple(faces), add)) == expected


def test_the_best_placing_has_fewest_zeros_and_then_the_highest_lowest_score():
    assert placings((9, 4, 6), (3, 4))[:1] == ((5, 4, 3),)
    assert placings((2, 3, 9), (6, 3, 3))[0].count(0) == 2


def test_random_overflow_goes_die_by_die():
    assert scatter((7, 7, 7), [6, 3, 4], (0, 1, 2)) == ((0, 5, 3), False)
    assert scatter((7, 7, 7), [6, 3, 4], (0, 1)) == ((0, 5, 7), True)
    assert scatter((7, 7, 7), [6, 6, 6], (0, 1, 1)) == ((0, 0, 3), False)


def test_the_die_for_a_random_characteristic():
    assert [hit().throw(1, 1, 1).throw(die)[1].scores.index(4) for die in range(1, 7)] == [0, 0, 1, 1, 2, 2]
    assert [hit().throw(2, 3, 3).throw("DEX").throw(die)[1].scores.index(6) for die in range(1, 7)] == [
        0,
        0,
        0,
        2,
        2,
        2,
    ]


def test_a_total_is_refused_where_each_die_counts():
    assert hit().throw(7).prompt.why == "characteristic"
    with pytest.raises(Mistake, match="Each die counts"):
        hit().throw(8)


def test_a_1977_wound_of_nothing_does_not_use_up_first_blood():
    fight = hit("carbine", "1977").throw(1, 1, 3, 3)
    assert (fight[1].scores, fight.state.round) == ((7, 7, 7), 2)
    assert fight.round(Attack(0, "carbine", 1)).throw(12).throw(12).prompt.why == "characteristic"


@pytest.mark.parametrize(("rules", "after"), [("1981", (5, 7, 7)), ("1977", (4, 7, 7))])
def test_the_hurt_who_never_fell_recover_only_in_1981(rules, after):
    fight = hit(rules=rules).throw(1, 1, 1).throw("STR")
    assert fight.take(call_off(fight.state)).last(Recovered).after == after


def test_recovery_ignores_load():
    fight = hit(victim=sheet("B", other_kg=8)).throw(2, 2, 2).throw("DEX")
    assert fight.last(Recovered) == Recovered(1, (6, 0, 6), (7, 3, 7), 10)


def test_the_unconscious_wake_after_forty_rounds():
    fight = Table(
        encounter([sheet("A", "777777", "rifle")], [sheet("B"), sheet("C", "777777", "cloth")], morale="off")
    ).start()
    fight.round(Attack(0, "rifle", 1)).throw(12).throw(1, 3, 3).throw("STR")
    while fight.state.round <= 41:
        assert fight[1].condition == "unconscious"
        fight.set(0, loaded=(20, 0)).round(Attack(0, "rifle", 2)).throw(2)
    assert (fight[1].condition, fight[1].scores) == ("fighting", (3, 7, 7))


def test_load_leaves_no_lasting_wound_in_1977():
    fight = hit(rules="1977", victim=sheet("B", other_kg=8)).throw(1, 1, 1).throw("STR")
    assert fight.take(call_off(fight.state)).last(Recovered).after == (4, 7, 7)


def test_load_does_not_change_what_waking_gives_back():
    laden = sheet("A", "888888", other_kg=20, military=True)
    fight = Table(encounter([laden, sheet("C")], [sheet("B")])).start()
    fight.set(0, scores=(0, 6, 6), condition="unconscious", since=1)
    (woke,) = wakers(replace(fight.state, round=41))
    assert woke.after == (4 - 2, 8 - 2, 8 - 2)


def test_the_seriously_wounded_wake_after_three_hours_and_still_need_a_hospital():
    fight = Table(encounter([sheet("A", "777777", "rifle")], [sheet("B"), sheet("C")], morale="off")).start()
    fight.set(1, scores=(0, 0, 3), condition="seriously wounded", since=1)
    while fight.state.round <= 3 * 60 * 4 + 1:
        assert fight[1].down
        fight.round()
    assert (fight[1].condition, fight[1].scores) == ("fighting", (1, 1, 3))
    fight.take(call_off(fight.set(1, scores=(1, 1, 2)).state))
    aftereffects = fight.aftereffects(1)
    assert (aftereffects.wounds, aftereffects.serious) == ((6, 6, 5), True)


def fallen(victim, scores, was="fighting"):
    fight = Table(encounter([sheet("A", "777777", "rifle")], [victim, sheet("C")], morale="off")).start()
    return fight.set(1, condition=was).set(1, scores=scores, condition="unconscious", since=-39).round()


def test_one_who_has_woken_gets_no_second_recovery():
    fight = fallen(sheet("B", "C77777"), (0, 7, 7))
    assert fight[1].scores == (6, 7, 7)
    assert fight.take(call_off(fight.set(1, scores=(6, 6, 7)).state)).last(Recovered).after == (6, 6, 7)


def test_waking_under_a_load_gains_nothing():
    fight = fallen(sheet("B", "477777", other_kg=10, military=True), (0, 5, 5))
    assert fight[1].scores == (1, 5, 5)
    assert fight.take(call_off(fight.state)).last(Recovered).after == (2, 7, 7)


def test_a_prisoner_wakes_a_prisoner():
    assert fallen(sheet("B"), (0, 7, 7), was="surrendered")[1].condition == "surrendered"


@pytest.mark.parametrize(("manual", "asked"), [((0,), False), ((0, 1), True)])
def test_whoever_gives_a_fighters_orders_places_even_a_wound_that_fells(manual, asked):
    fight = hit(rules="1977").throw(3, 3, 3).throw("STR")
    assert (set(fight.prompt.options), Controls(manual).stops_at(fight.state, fight.prompt)) == (
        {(0, 5, 7), (0, 7, 5)},
        asked,
    )


def test_a_wound_that_load_hides_on_waking_is_still_a_wound():
    fight = fallen(sheet("B", "277777", other_kg=3), (0, 6, 6))
    assert fight.take(call_off(fight.state)).last(Recovered).after == (1, 7, 7)


def test_the_placings_worth_a_look_are_the_most_even_and_those_that_spare_a_score():
    """A 4 and a 2 on 4-7-9. The 4 on Strength would empty it, so no such placing is among them."""
    assert unbeaten(placings((4, 7, 9), (4, 2))) == {(4, 5, 5): (0,), (4, 7, 3): (0, 1), (2, 3, 9): (2,)}
