"""The glossary, and ? on every screen."""

import re

import pytest
from click.testing import CliRunner

from engine.characters.upp import CHARACTERISTICS
from engine.equipment.gear import COLUMNS, RANGES
from journal.notes.labels import SHORT_NAMES
from journal.reference.glossary import found_in, glossary
from tests.player import playing
from tui.cli import rangeband


def terms(text):
    return {each.term for each in found_in(text, glossary())}


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("^p More", {"^p"}),
        ("Mara, 7 blows", {"blow"}),
        ("Kay 7A7777, Rifle-2; jack", {"7A7777", "Rifle-2", "jack"}),
        ("3D at 10+ with DM -4", {"2D", "8+", "DM", "+1, -2"}),
        ("two bands off, at very\n   long", {"band", "very long"}),
        ("wounded, at 3-7-5", {"wounded", "3-7-5"}),
        ("« Vesna ■ ━━▶ ×◆ Guard*", {"« »", "■ ◆", "━▶ ─▷ ┄▷", "×", "*"}),
        ("[6][4] = 10 v 8+  DEX 7→0  FALLS", {"[6][4]", "9 v 8+", "8+", "DEX", "7→2", "falling"}),
        ("In the end Jack took his jacket to the bandstand.", set()),
    ],
)
def test_words_and_symbols_are_found_in_any_form_and_not_inside_other_words(text, wanted):
    assert terms(text) == wanted


def test_every_score_range_armour_and_short_name_of_a_weapon_is_explained():
    short = [name for name in SHORT_NAMES.values() if name.isupper()]
    assert [word for word in (*CHARACTERISTICS, *RANGES, *COLUMNS[1:], *short) if not terms(word)] == []


def test_the_command_line_prints_the_glossary_or_one_word_of_it():
    whole, one = (CliRunner().invoke(rangeband, ["rules", word]).output for word in ("glossary", "mesh"))
    assert {"^p", "jack", "mesh", "DM", "UPP", "2D", "8+", "band"} <= set(
        re.findall(r"(?m)^- [*`]+(.+?)[*`]+:", whole)
    )
    assert max(map(len, whole.split("\n"))) <= 80
    assert one.startswith("- **mesh**: Armour") and "**jack**" not in one


def explained(player):
    return {each.term for each in player.screen.showing}


async def test_a_question_mark_explains_what_is_showing_and_typing_finds_the_rest(campaign):
    campaign.characters.mkdir(parents=True)
    campaign.house_file.write_text('[weapons.vibroknife]\nlike = "dagger"\n')
    (campaign.characters / "kay.toml").write_text('name = "Kay"\nupp = "7A7777"\nweapons = ["vibroknife"]\n')
    async with playing(campaign) as player:
        await player.press("c")
        assert "? Words" in await player.sees()
        await player.press("?")
        assert {"^p", "7A7777", "DEX", "●○", "vibroknife"} <= explained(player)
        assert "morale" not in explained(player)
        await player.press(*"moral")
        assert "Once a quarter of a side is down" in await player.reads()
        await player.press("tab")
        assert player.screen.chosen == "glossary"


async def test_in_a_fight_the_rule_comes_first_and_then_the_words_of_the_fight_itself(campaign):
    async with playing(campaign, "customs-shed") as player:
        await player.sees()
        await player.press("?")
        assert "? Words on the screen" in await player.sees()
        await player.press("?")
        assert {"^p", "surprise", "morale"} <= explained(player)
        await player.press("escape", "escape")
        assert player.fight.prompt.why == "surprise"


async def test_a_list_of_choices_is_explained_and_a_form_still_takes_a_question_mark(campaign):
    async with playing(campaign) as player:
        await player.press("c", "n", *"Who?", *["tab"] * 8, "ctrl+l")
        await player.sees()
        await player.press("?")
        assert {"jack", "reflec"} <= explained(player)
        await player.press("escape", "escape", "ctrl+p", *"words", "enter")
        assert "UPP" in explained(player)
        await player.press("escape")
        assert player.screen.inputs["name"].value == "Who?"
