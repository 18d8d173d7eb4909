"""Going back to a round, and trying a fight again."""

import pytest

from journal.playing.fight import Fight
from journal.playing.going_back import round_starts, try_again
from journal.records.lines import Mark, TitlePage
from tests.player import pick, playing
from tests.rosters import encounter, sheet


@pytest.fixture
def long_fight(campaign):
    """Nobody falls quickly with such scores."""
    sides = ([sheet(name, "ZZZ777", "rifle")] for name in ("Ann", "Bob"))
    return Fight.start(campaign.fights, encounter(*sides, range="medium"), 1)


async def to_round(player, round):
    await player.press_until("enter", lambda: player.fight.state.round == round)


async def test_one_choice_goes_back_to_a_round_and_one_key_returns(campaign, long_fight):
    async with playing(campaign, long_fight) as player:
        await to_round(player, 2)
        second = player.fight.state
        await to_round(player, 4)
        fourth = player.fight.state
        await player.press("b")
        await pick(player, "Round 2")
        await player.press("enter")
        assert player.fight.state == second and "How does Ann move?" in await player.sees()
        await player.press("y")
        assert player.fight.state == fourth


async def test_rounds_that_were_played_out_are_there_to_go_back_to(campaign, long_fight):
    async with playing(campaign, long_fight) as player:
        await player.press("!", "b", *"Round 3", "enter")
        assert (player.fight.state.round, player.fight.prompt.why, player.fight.prompt.side) == (3, "move", 0)


async def test_a_second_try_has_the_story_so_far_and_leaves_the_first_alone(campaign, long_fight):
    async with playing(campaign, long_fight) as player:
        await to_round(player, 1)
        await player.press("w", *"Early.", "enter")
        await to_round(player, 2)
        second = player.fight.state
        await to_round(player, 3)
        await player.press("w", *"Late.", "enter", "!")
        first, saved = player.fight, player.fight.record.path.read_bytes()
        await pick(player, "Try again")
        await player.press("enter", *"Round 2", "enter")
        again = player.fight
        assert again.state == second
        await player.press("enter")
    assert first.record.path.read_bytes() == saved and again.record.path != first.record.path
    reopened = Fight.open(again.record.path)
    reopened.close()
    assert [piece.text for *_, piece in reopened.history.written()] == ["Early."]
    assert reopened.history.header.seed != first.history.header.seed
    assert reopened.history.header.id != first.history.header.id


async def test_a_second_try_from_here_keeps_whose_dice_they_are(campaign, long_fight):
    async with playing(campaign, long_fight) as player:
        await to_round(player, 2)
        await player.press("enter", "u", "enter", "d", "end", "enter")
        state = player.fight.state
        await player.press("B", "enter")
        assert player.fight is not long_fight and player.fight.state == state
        assert player.fight.history.controls.dice == "everything" and not player.fight.history.redos


def test_changes_to_later_notes_are_not_put_on_the_second_trys_own(long_fight):
    long_fight.play_out()
    point = next(each for each in round_starts(long_fight.history) if each.state.round == 2)
    early, late = Mark(f"note {point.after}.0", text="Mine."), Mark(f"note {point.after + 1}.0", hidden=True)
    long_fight.save([early, late, TitlePage("Rain", closing="It went badly.")])
    again = try_again(long_fight, point)
    for fight in (again, long_fight):
        fight.close()
    assert list(again.history.marks.values()) == [early]
    assert again.history.title_page == TitlePage("Rain")
