"""An episode: an evening's story, throws and fights in one post."""

import os
import re
from typing import get_args

import pytest

from engine.basics.mistake import Mistake
from engine.core.prompts import Roll
from engine.play import solo
from engine.systems.scene.calendar import later, read_scene
from engine.systems.scene.events import SceneBegan
from journal.campaign.episodes import latest_episode
from journal.campaign.folder import Campaign
from journal.campaign.past import with_crew
from journal.campaign.plan import blank_plan
from journal.playing.episode import Episode
from journal.playing.fight import Fight
from journal.posts.chronicle import Chronicle
from journal.posts.publishing import Format, Options, render
from journal.posts.writing import new_prose, story_beat
from journal.records.lines import Mark
from journal.records.reading import read_history
from journal.records.record import Record

YEVA = """name = "Yeva Okoro"
upp = "8A8997"
weapons = ["carbine"]
# Hers since Regina.
[skills]
Bribery = 1
Carbine = 2
"""


@pytest.fixture
def episode(campaign):
    campaign.characters.mkdir(parents=True, exist_ok=True)
    (campaign.characters / "yeva.toml").write_text(YEVA, "utf-8")
    begun = Episode.start(campaign, "The Ledger")
    yield begun
    begun.close()


def write(episode, text):
    episode.save([new_prose(episode.history, story_beat(episode.history), text)])


def fight_in(episode, title, seed=1):
    plan = blank_plan(["yeva"], [f"2x {title} Thug 777777 dagger"]) | {"title": title, "range": "medium"}
    fight = Fight.start(episode.campaign.fights, episode.campaign.muster(plan), seed)
    fight.play_out()
    fight.close()
    episode.join(fight.history, played_here=True)
    return fight


def post(episode, **options):
    return render([episode.history], Options(**options))


def wound(campaign, line):
    (campaign.characters / "yeva.toml").write_text(f"{line}\n{YEVA}", "utf-8")


@pytest.mark.parametrize(
    ("typed", "scene"),
    [
        ("Roup, 114-1105", ("Roup", "114-1105")),
        ("7/1105", ("", "007-1105")),
        ("Dock 12", ("Dock 12", "")),
        ("LV-426", ("LV-426", "")),
        ("Bay 3-12", ("Bay 3-12", "")),
        ("131-1105, Roup", ("Roup", "131-1105")),
    ],
)
def test_a_scene_is_a_place_and_a_date(typed, scene):
    assert read_scene(typed) == scene


def test_the_imperial_year_has_365_days():
    assert later("360-1105", 7) == "002-1106"
    with pytest.raises(Mistake, match="from 1 to 365"):
        read_scene("Roup 366-1105")


@pytest.mark.parametrize(
    ("typed", "need", "purpose"),
    [
        ("", 7, ""),
        ("to haggle", 7, "to haggle"),
        ("10+ to haggle", 9, "to haggle"),
        ("10 -2, to lie", 11, "to lie"),
        ("+1", 6, ""),
    ],
)
def test_a_skill_throw_takes_its_dm_from_the_sheet(episode, typed, need, purpose):
    throw, said = solo.read_skill_throw(typed, (solo.skill_dm(episode.crew()[0], "Bribery"),))
    assert (throw.need, said) == (need, purpose)


def test_a_characteristic_is_thrown_under_as_wounds_have_left_it(campaign, episode):
    wound(campaign, "wounded = [8, 4, 8]")
    tests = [
        solo.characteristic_test("Yeva", episode.crew()[0], "Dexterity", "", Roll("hand", total))
        for total in (4, 5)
    ]
    assert [each.success for each in tests] == [True, False]


def test_an_evening_is_one_post_with_the_cast_once_and_one_foot(episode):
    episode.aside(SceneBegan("Roup", "114-1105"))
    write(episode, "The woman gives no name.")
    throw, purpose = solo.read_skill_throw("to haggle", (solo.skill_dm(episode.crew()[0], "Bribery"),))
    episode.aside(solo.skill_throw("Yeva", throw, purpose, Roll("hand", 9, (6, 3))))
    fight_in(episode, "Alley")
    episode.pass_days(7, "rest")
    episode.aside(SceneBegan("Boughene"))
    fight_in(episode, "Quay")
    text = post(episode)
    assert re.findall(r"(?m)^##? .*", text) == [
        "# The Ledger",
        "## Roup, 114-1105",
        "## Alley",
        "## Boughene",
        "## Quay",
    ]
    assert "*Yeva tries to haggle, needing 8+ with Bribery-1: 6 and 3, plus 1, make 10, a success.*" in text
    assert "* * *\n\n*Seven days pass, to 121-1105.*" in text and "### Round 1" in text
    assert text.count("**Yeva Okoro**") == text.count("Played in Rangeband") == 1
    assert text.index("**Yeva Okoro**") < text.index("The woman") < text.index("**Alley Thugs 1 and 2**")


def test_a_fight_can_be_told_in_brief_and_is_found_when_renamed(episode):
    fight = fight_in(episode, "Alley")
    in_full = post(episode)
    fight.record.path.rename(fight.record.path.with_stem("other"))
    assert post(episode) == in_full
    key = next(block.key for block in Chronicle(episode.history).blocks() if block.kind == "fight")
    episode.save([Mark(key, brief=True)])
    assert "needing 8+" in in_full and "needing 8+" not in post(episode)
    fight.record.path.with_stem("other").unlink()
    with pytest.raises(Mistake, match=r"alley\.jsonl: this fight of the episode is missing"):
        post(episode)
    episode.save([Mark(key, hidden=True)])
    assert "Alley" not in post(episode)


def test_days_heal_the_crew_and_undo_takes_that_back_in_a_later_sitting(campaign, episode):
    wound(campaign, "wounded = [8, 4, 8]")
    episode.pass_days(2, "rest")
    assert campaign.sheet("yeva").wounded == (8, 4, 8)
    episode.pass_days(1, "rest")
    assert campaign.sheet("yeva").wounded is None and "Yeva is healed" in post(episode)
    episode.close()
    again = Episode.called(campaign, "the ledger")
    again.undo()
    assert campaign.sheet("yeva").wounded == (8, 4, 8)
    again.redo()
    again.close()
    assert campaign.sheet("yeva").wounded is None
    assert "# Hers since Regina." in (campaign.characters / "yeva.toml").read_text("utf-8")


def test_the_next_episode_has_the_crew_and_the_date(campaign, episode):
    episode.aside(SceneBegan("Roup", "114-1105"))
    episode.pass_days(7, "rest")
    following = Episode.start(campaign)
    following.close()
    assert (following.scene.date, [each.name for each in following.crew()]) == ("121-1105", ["Yeva Okoro"])


def test_a_second_window_is_refused_and_a_torn_line_costs_only_itself(campaign, episode):
    write(episode, "Whole.")
    with pytest.raises(Mistake, match="another window"):
        Episode.open(campaign, episode.record.path)
    episode.close()
    with episode.record.path.open("ab") as file:
        file.write(b'{"line":"prose","id":1,"be')
    again = Episode.open(campaign, episode.record.path)
    write(again, "After.")
    again.close()
    assert "Whole.\n\nAfter." in render([read_history(Record(episode.record.path))], Options())


@pytest.mark.parametrize("name", [path.stem for path in Campaign.as_shipped().files("encounter")])
def test_the_crew_can_take_the_players_side_in_any_sample(campaign, episode, name):
    met = with_crew(campaign, campaign.encounter(name), episode.crew())
    assert [each.name for each in met.sides[met.player_side].fighters] == ["Yeva Okoro"]


@pytest.mark.parametrize("format", get_args(Format))
def test_an_episode_goes_out_in_every_format(episode, format):
    write(episode, "UNICORN")
    fight_in(episode, "Alley")
    assert all(word in post(episode, format=format) for word in ("UNICORN", "Alley Thug"))


def test_undo_never_reorders_the_story(episode):
    write(episode, "One")
    write(episode, "Two")
    episode.aside(SceneBegan("Bar"))
    write(episode, "Three")
    episode.undo()
    write(episode, "Four")
    assert "One\n\nTwo\n\nThree\n\nFour" in post(episode)


def test_undoing_days_puts_wounds_back_though_ammunition_has_been_spent_since(campaign, episode):
    wound(campaign, "wounded = [8, 4, 8]")
    episode.pass_days(7, "rest")
    wound(campaign, "loaded = {carbine = 3}")
    episode.undo()
    assert (campaign.sheet("yeva").wounded, campaign.sheet("yeva").loaded) == ((8, 4, 8), {"carbine": 3})


def test_the_latest_episode_is_the_one_last_begun(campaign, episode):
    second = Episode.start(campaign)
    second.close()
    os.utime(second.record.path, (0, 0))
    assert latest_episode(campaign) == (second.record.path, 2)


def test_scenes_of_one_name_are_renamed_apart(episode):
    for _ in range(2):
        episode.aside(SceneBegan("Ship"))
    last = [block for block in Chronicle(episode.history).blocks() if block.kind == "heading"][-1]
    episode.save([Mark(last.key, text="Bridge")])
    assert "## Ship\n\n## Bridge" in post(episode)
