import ast
import re
from pathlib import Path
from random import Random
from typing import get_args

import pytest

from engine.core.prompts import DM
from engine.play.autoplay import play_out
from engine.play.controls import Controls
from engine.play.turns import begin
from engine.systems.classic.model import events as e
from engine.systems.classic.model.events import AttackThrown
from engine.systems.classic.model.orders import Act, Status
from journal.campaign.preferences import read_preferences
from journal.notes.abbreviated.narrator import RULE_OF
from journal.notes.classic.reasons import WHY_NOT
from journal.notes.narrators import narrator_for
from journal.notes.practice import what_was_missed
from journal.notes.topics import topic, topics
from journal.playing.fight import Fight
from journal.playing.lessons import SHIPPED
from journal.playing.teaching import start_lesson
from journal.posts.chronicle import Chronicle
from journal.records.lines import ControlsChanged
from journal.reference.pages import manual_page, page
from journal.reference.why import about_note
from tests.player import playing
from tests.rosters import encounter, random_abbreviated, random_encounter, sheet

ROOT = Path(__file__).parents[2]


def rule_ids():
    """From the engine's source: the rule of every DM, the `why` of every prompt, and every bar to an order."""
    found = set()
    for path in (ROOT / "engine").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in (
                "DM",
                "Throw",
                "Choice",
                "Orders",
                "Assign",
                "Allot",
            ):
                found |= {each.value for each in ast.walk(node.args[0]) if isinstance(each, ast.Constant)}
            elif isinstance(node, ast.FunctionDef) and re.search("forbid|unusable", node.name):
                returned = [each.value for each in ast.walk(node) if isinstance(each, ast.Return)]
                while returned:
                    value = returned.pop()
                    returned += [value.body, value.orelse] if isinstance(value, ast.IfExp) else []
                    returned += getattr(value.value, "values", []) if isinstance(value, ast.Subscript) else []
                    found |= {value.value} - {None} if isinstance(value, ast.Constant) else set()
    return found - {"animal "} | {
        "animal attack",
        "animal flee",
        "control",
        "regain control",
        *get_args(Act),
        *WHY_NOT,
    }


def test_every_rule_id_that_the_engine_can_emit_has_an_explanation():
    ids = rule_ids()
    assert {"parry", "out of reach", "winded", "hiding", "linked", "pursuit"} <= ids
    assert all(topic(id).text for id in {*ids, *RULE_OF.values(), *get_args(Status), "referee"})


def test_no_word_leads_to_two_topics_and_every_page_can_be_drawn():
    words = [word for id, each in topics().items() for word in (id, *each.also)]
    assert len(words) == len(set(words))
    assert all(page(id) for id in topics())


def test_the_manuals_rules_page_is_the_apps_text():
    assert (ROOT / "docs" / "rules.md").read_text(encoding="utf-8") == manual_page()


@pytest.mark.parametrize("seed", range(24))
def test_every_prompt_and_note_of_random_fights_is_explained(campaign, seed):
    meeting = (random_encounter if seed % 4 else random_abbreviated)(Random(seed))
    for turn in play_out(begin(meeting), Random(seed)):
        assert all(
            topic(point.rule)
            for point in narrator_for(turn.state.encounter.rules).about_prompt(turn.state, turn.prompt)
        )
    fight = Fight.start(campaign.fights, meeting, seed)
    fight.play_out()
    for block in Chronicle(fight.history, "teaching").blocks():
        assert all(topic(point.rule) for point in about_note(fight.history, block))


async def test_why_gives_this_fights_numbers_the_row_and_what_is_missing(campaign):
    meeting = encounter(
        [sheet("Ann", "787777", "rifle", "blade")], [sheet("Bob", "777777", "mesh")], range="long"
    )
    async with playing(campaign, meeting, size=(120, 70)) as player:
        await player.press("enter", "enter", "home", "enter", "?")
        dialog = " ".join(" ".join(line.plain for line in player.screen.reading.lines(80)).split())
        for words in (
            "Ann's DEX counts as 8",
            "rifle -4 +1 0 -1 -3",
            "Here, mesh gives 0",
            "The blade can't reach at long range",
            "Grabbing needs close range",
        ):
            assert words in dialog
        await player.press("r", "/", *"parry", "enter")
        assert "A defender's skill" in await player.sees()


ENDINGS = {
    "first-fight": [(7, 8, 3), (8, 0, 7)],
    "starport": [(2, 2, 1), (7, 10, 7), (0, 4, 2), (0, 0, 0), (0, 1, 7)],
    "duel": [(0, 0, 2), (6, 0, 6)],
    "abbreviated": [(8, 9, 6), (11, 6, 8)],
    "cover": [(7, 8, 7), (7, 8, 7), (9, 0, 7)],
}


@pytest.mark.parametrize("name", ENDINGS)
async def test_each_lesson_plays_to_its_end_with_the_coach_in_view(campaign, name):
    async with playing(campaign, start_lesson(campaign, name)) as player:
        while True:
            assert " ".join(player.screen.coaching.split()) in await player.reads()
            assert "left the lesson" not in player.screen.coaching
            if not player.fight.prompt:
                break
            await player.press("enter")
        assert [each.scores for each in player.fight.state.fighters] == ENDINGS[name]
    assert read_preferences(campaign.home).lessons_finished == [name]


async def test_a_first_launch_offers_the_first_lesson_which_can_be_left_and_rejoined(campaign):
    async with playing(campaign) as player:
        await player.press("enter", "enter", "enter", "enter", "down", "enter")
        assert "You have left the lesson" in await player.reads()
        await player.press("u", "escape", "r")
        assert "A round is 15 seconds" in await player.reads()


async def test_a_lesson_is_only_data(campaign):
    (campaign.home / "lessons").mkdir(parents=True)
    (campaign.home / "lessons" / "mine.toml").write_text(
        (SHIPPED / "3-duel.toml")
        .read_text("utf-8")
        .replace("This fight comes from a blog, die for die. Two veterans", "Old friends")
    )
    async with playing(campaign) as player:
        await player.press("l", "end", "enter")
        assert "Old friends hunt" in await player.reads()


async def test_practice_asks_before_showing_and_names_what_was_missed(campaign):
    async with playing(campaign, "urban-simulation") as player:
        await player.press("P", "d", "end", "enter", *"1", "enter", *"5", "enter", *"7", "enter")
        assert "which is short range" not in await player.reads()
        await player.type("m")
        assert "You left out the -4 for the terrain" in await player.reads()
        await player.press("enter", "enter", "enter")
        assert "DM +8" not in await player.reads()
        await player.press("enter")
        await player.type("+5")
        assert "You left out the +3 for no armour" in await player.reads()
        await player.press("enter", "9", "enter", "8", "enter", "s", "enter")
        assert "10 to 2" not in await player.reads()
        await player.type("2-3-9")
        assert "Right." in await player.reads()
        await player.press("enter")
        assert any(isinstance(moment.event, e.Wounded) for moment in player.fight.history.moments)
        assert "from 10 to 2" in " ".join(block.text for block in player.screen.journal.blocks)


@pytest.mark.parametrize(
    ("guess", "words"),
    [(2, None), (5, "left out the -3 for drawing"), (8, "Check the sign"), (-3, "the +1 for .* and the +4")],
)
def test_naming_the_missed_modifier(guess, words):
    missed = what_was_missed((DM("skill", 1, "Blade-1"), DM("armour", 4, "none"), DM("drawing", -3)), guess)
    assert missed is None if words is None else re.search(words.replace("+", r"\+"), missed)


async def test_practice_asks_no_real_dice_for_a_throw_that_cannot_miss(campaign):
    meeting = encounter([sheet("A", "797777", "shotgun", skills={"Shotgun": 1})], [sheet("B")])
    async with playing(campaign, meeting) as player:
        player.fight.save([ControlsChanged(Controls((0,), "own", practice=True))])
        for _ in range(20):
            if "No dice are needed" not in await player.sees():
                await player.press("enter")
        await player.press("enter")
        thrown = [each.event for each in player.fight.history.moments if isinstance(each.event, AttackThrown)]
    assert (thrown[0].hit, thrown[0].roll.by) == (True, "nobody")
