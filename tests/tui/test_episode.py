"""An evening played from the episode's screen."""

import pytest

from journal.campaign.plan import blank_plan
from journal.campaign.preferences import read_preferences
from journal.playing.episode import Episode
from journal.playing.fight import Fight
from journal.posts.publishing import Options, render
from journal.records.reading import read_history
from journal.records.record import Record
from tests.player import playing

YEVA = """name = "Yeva Okoro"
upp = "CCC997"
weapons = ["carbine"]
armour = ["cloth"]
[skills]
Bribery = 1
Carbine = 2
"""
ALLEY = """title = "The Alley"
range = "medium"
surprise = "Us"
[[sides]]
name = "Us"
fighters = ["joe"]
[[sides]]
name = "Thugs"
fighters = ["Thug 555555 dagger"]
"""


@pytest.fixture(autouse=True)
def own_game(campaign):
    for path, text in (
        (campaign.characters / "yeva.toml", YEVA),
        (campaign.encounters / "alley.toml", ALLEY),
    ):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")


def post(campaign):
    return render([read_history(Record(campaign.find("episode", "latest")))], Options())


async def test_one_key_from_home_and_the_player_is_writing(campaign):
    async with playing(campaign) as player:
        await player.press("w", *"Rain.", "enter", "enter", *"More rain.", "enter", "escape")
        assert "Episode 1" in await player.sees()
    assert "Rain.\n\nMore rain." in (campaign.posts / "episode-1.md").read_text("utf-8")


async def test_scenes_throws_and_days_with_real_dice(campaign):
    async with playing(campaign) as player:
        await player.press("w", "escape", "e", *"Roup 114-1105", "enter", "D", "down", "enter")
        await player.press("s", "enter", "enter", *"9 to haggle", "enter", *"63", "enter")
        await player.press("o", "down", "enter", *"the clerk", "enter", *"brib", "enter", *"7", "enter")
        await player.press("d", "enter")
        assert "121-1105" in await player.sees()
        await player.press("u")
        assert "121-1105" not in await player.sees()
    text = post(campaign)
    assert "Yeva tries to haggle, needing 9+ with Bribery-1: 6 and 3, plus 1, make 10, a success." in text
    assert "For the reaction of the clerk, with Yeva's Bribery-1, 7, plus 1, makes 8: interested." in text
    assert "All the dice were real." in text


async def test_a_fight_has_the_crew_goes_on_their_sheets_and_comes_back(campaign):
    async with playing(campaign) as player:
        await player.press("w", "escape", "f", "down", "down", "enter", "enter")
        assert [each.name for each in player.fight.state.sheets] == ["Yeva Okoro", "Thug"]
        await player.press("!", "escape", "enter", *"Afterwards.", "enter")
    text = post(campaign)
    assert text.index("## The Alley") < text.index("Afterwards.")
    assert campaign.sheet("yeva").loaded["carbine"] < 10


async def test_a_fight_left_unfinished_is_continued_within_its_episode(campaign):
    async with playing(campaign) as player:
        await player.press("w", "escape", "f", "down", "down", "enter", "enter")
    async with playing(campaign) as player:
        await player.press("r", "!", "escape")
        assert "Episode · Episode 1" in await player.sees()
    assert post(campaign).count("## The Alley") == 1
    assert len(campaign.sheet("yeva").fights) == 1


async def test_the_list_finds_an_episode_by_its_story_and_a_past_fight_changes_no_sheet(campaign):
    past = Fight.start(campaign.fights, campaign.muster(blank_plan(["yeva"], ["Thug 555555 dagger"])), 1)
    past.play_out()
    past.close()
    async with playing(campaign) as player:
        await player.press("w", *"A unicorn.", "enter", "f", "up", "end", "enter", "enter", "escape")
        await player.press("p", "/", *"unicorn", "enter", "enter")
        assert "Fight: A Fight" in await player.sees()
    assert (campaign.characters / "yeva.toml").read_text("utf-8") == YEVA


async def test_the_lesson_on_episodes_coaches_each_step_and_is_no_part_of_the_campaign(campaign):
    async with playing(campaign) as player:
        await player.press("l", "end", "enter")
        steps = {
            "Begin with a scene": ["e", *"Roup 114-1105", "enter"],
            "has a job for them": ["enter", *"A tall man.", "enter"],
            "talk the fee up": ["s", "enter", "enter", "enter"],
            "With no referee": ["o", "enter", *"Is it?", "enter", "enter"],
            "they lift off": ["d", "enter"],
            "That is an episode": ["escape", "w", "escape"],
        }
        for said, keys in steps.items():
            assert said in await player.reads()
            await player.press(*keys)
        assert "Mara" not in await player.sees()
    assert read_preferences(campaign.home).lessons_finished == ["episode"]


async def test_the_first_lesson_ends_with_the_learners_line_in_an_open_post(campaign):
    async with playing(campaign) as player:
        await player.press("s")
        while not player.fight.state.ended:
            await player.press("enter")
        await player.press("enter", *"She holsters it.", "enter", "enter")
        assert "Publish" in await player.sees() and "She holsters it." in await player.sees()


async def test_a_second_try_takes_the_place_of_the_first(campaign):
    async with playing(campaign) as player:
        await player.press("w", "escape", "f", "down", "down", "enter", "enter", "!", "enter")
        await player.press("up", "enter", "B", "enter", "!")
        second = player.fight.history.header
        await player.press("enter")
    assert second.second_try_of and post(campaign).count("## The Alley") == 1
    assert [mark.split()[-1] for mark in campaign.sheet("yeva").fights] == [second.id]


async def test_story_is_undone_and_redone_and_a_missing_fight_does_not_trap_the_player(campaign):
    async with playing(campaign) as player:
        await player.press("w", *"One.", "enter", "u")
        assert "One." not in await player.sees()
        await player.press("y", "f", "down", "down", "enter", "enter", "!", "enter")
        campaign.find("fight", "latest").unlink()
        await player.press("escape")
        assert "New episode" in await player.sees()
        await player.press("w", "escape", "up", "h", "escape")
    assert "One." in (campaign.posts / "episode-1.md").read_text("utf-8")


async def test_a_fight_that_ended_just_before_the_app_closed_still_goes_on_the_sheets(campaign):
    async with playing(campaign) as player:
        await player.press("w", "escape", "f", "down", "down", "enter", "enter", "!")
    assert not campaign.sheet("yeva").fights
    async with playing(campaign) as player:
        await player.press("w")
    assert len(campaign.sheet("yeva").fights) == 1


async def test_a_broken_house_file_is_reported_and_the_writing_goes_on(campaign):
    Episode.start(campaign).close()
    (campaign.home / "house.toml").write_text("wound = 3D", "utf-8")
    async with playing(campaign) as player:
        await player.press("w", *"Still here.", "enter")
    assert "Still here." in post(campaign)
