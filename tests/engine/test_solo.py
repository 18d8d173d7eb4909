import pytest

from engine.basics.dice import Dice
from engine.basics.mistake import Mistake
from engine.play import solo
from tests.table import roll


@pytest.mark.parametrize(
    ("total", "dms", "reaction"),
    [
        (2, [solo.LONG_SERVICE], "violent"),
        (3, [solo.CROWDED_WORLD], "very hostile"),
        (11, [solo.LONG_SERVICE], "friendly"),
        (12, [solo.CROWDED_WORLD], "friendly"),
        (7, [], "non-committal"),
    ],
)
def test_reactions(total, dms, reaction):
    assert solo.reaction(solo.reaction_throw(dms), roll(total)).reaction == reaction


def test_the_oracle_is_even_at_even_odds():
    assert [solo.oracle("", "even", roll(die)).yes for die in range(1, 7)] == [False] * 3 + [True] * 3


@pytest.mark.parametrize(
    ("text", "dice", "target", "purpose"),
    [
        ("2D+1 8+", Dice(2, 1), 8, ""),
        ("d6", Dice(1), None, ""),
        ("3d6 - 2 10+ to jump", Dice(3, -2), 10, "to jump"),
        ("2D 8+", Dice(2), 8, ""),
    ],
)
def test_free_throws(text, dice, target, purpose):
    throw, said = solo.read_free_throw(text)
    assert (throw.dice, throw.target, said) == (dice, target, purpose)


@pytest.mark.parametrize("text", ["", "2d20", "0D", "999999D", "2D 8", "jump"])
def test_what_is_not_a_free_throw(text):
    with pytest.raises(Mistake):
        solo.read_free_throw(text)
