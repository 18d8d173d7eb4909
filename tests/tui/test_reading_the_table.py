"""What a newcomer could misread: a brawl's odds, the line of fire, groups, and the ending's chart."""

import re

import pytest
from msgspec.structs import replace

from engine.core.encounter import Objective, Place
from engine.systems.classic.model.orders import Attack
from journal.notes.pictures import Chart, Track
from tests.player import playing
from tests.rosters import encounter, sheet
from tests.table import Table
from tests.tui.test_table import SIZES, duel, row_with, stand_and_fire
from tui.fight.chart import ChartView
from tui.systems.classic.bands import BandsView
from tui.systems.classic.field import field_drawing
from tui.systems.scene import Spotlight
from tui.widgets.text import paragraph


def brawl():
    meeting = encounter([sheet("Ann", "777777", "revolver")], [sheet("Bob", "777777", "club")], range="short")
    sides = tuple(replace(side, objective=Objective("subdue")) for side in meeting.sides)
    return replace(meeting, sides=sides, place=Place(longest="short", cover="none"))


async def test_a_side_that_means_to_subdue_is_shown_blows_and_not_shots(campaign):
    async with playing(campaign, brawl(), size=(200, 55)) as player:
        await player.press_until("enter", lambda: player.fight.prompt.why == "move")
        seen = await player.reads()
        assert "if the enemy stands: a pulled" in seen and "stopped by the wall" not in seen
        await player.press_until("enter", lambda: player.fight.prompt.why == "attack")
        await player.press("home")
        assert "held back so as not to kill" in await player.reads()


async def test_a_reason_names_a_fighter_who_goes_by_they(campaign):
    meeting = encounter(
        [replace(sheet("Ann", "777777", "rifle"), pronouns="they")], [sheet("Bob")], range="medium"
    )
    async with playing(campaign, meeting, size=(200, 55)) as player:
        await player.press_until("enter", lambda: player.fight.prompt.why == "move")
        seen = await player.reads()
    assert "Ann's rifle needs" in seen and "their rifle" not in seen


@pytest.mark.parametrize(("first", "word"), [("66", "hit"), ("21", "miss")])
async def test_the_arrow_stays_on_the_one_aimed_at_while_neighbours_are_sprayed(campaign, first, word):
    guards = [sheet(f"Guard {n}", "777777", "club", "cloth") for n in (1, 2, 3)]
    meeting = encounter([sheet("Ann", "777777", "shotgun")], guards, range="medium")
    async with playing(campaign, meeting) as player:
        await stand_and_fire(player)
        aimed = player.fight.state.sheets[player.fight.state.shots[0].target].name
        for dice in (first, "1111", "s") if word == "hit" else (first,):
            await player.type(dice)
        await player.type("21" if word == "hit" else "66")
        seen = await player.sees()
    assert "Ann sprays" in seen and re.search(rf"Ann ■.* {word} .*◆ {aimed}", seen)


@pytest.mark.parametrize("size", SIZES)
async def test_a_short_arrow_keeps_its_word(campaign, size):
    async with playing(campaign, duel(range="close"), size=size) as player:
        await stand_and_fire(player)
        await player.type("66")
        assert "hit" in row_with(await player.sees(), "Ann ■", "◆ Bob")


def test_the_chart_keeps_marks_apart_and_a_winner_who_was_hit_standing():
    def track(name, ours, end):
        return Track(name=name, ours=ours, first_row=0, bands=(0, 0), hit_in=(1,), end=end)

    tracks = [track("Ann", True, "up"), *(track(name, False, "down") for name in ("Bob", "Cy"))]
    chart = Chart("", ("Crew", "Gang"), tuple(tracks))
    last = ChartView(chart, 78, 2).drawing().lines[-1].plain
    assert last.split() == ["Round", "1", "■", "2†", "†", "Bob,", "Cy", "*", "Ann"]


def test_a_number_does_not_end_a_sentence_on_a_line_of_its_own():
    assert [row.plain for row in paragraph("It needs 4 and gets 6.", 20)] == ["It needs 4 and", "gets 6."]


def test_a_group_is_marked_as_in_contact_only_if_all_of_it_is():
    guards = [sheet(f"Guard {n}") for n in range(1, 7)]
    state = Table(encounter([sheet("Ann")], guards, range="short")).start().state
    state = replace(state, field=state.field.placed((0,) * 7, ((0, 4),)))
    drawn = "\n".join(row.plain for row in BandsView(state, state.fighters[0], [], 78, 3).drawing().lines)
    assert re.findall(r"×◆ (Guards? [\d, ]*\d)", drawn) == ["Guard 4"]
    assert "◆ Guards 1, 2, 3, 5, 6" in drawn


def test_someone_felled_this_round_is_marked_as_falling_on_the_field():
    fight = (
        Table(encounter([sheet("Lin", "777777", "rifle")], [sheet("Mott", "777777", "rifle")])).start().move()
    )
    fight.attack(Attack(0, "rifle", 1), Attack(1, "rifle", 0)).set(0, scores=(7, 5, 7)).set(
        1, scores=(0, 5, 7)
    )
    drawing = field_drawing(fight.state, Spotlight(None, None, None, ()), 78, 12)
    drawn = "\n".join(each.plain for each in drawing.lines)
    assert "Lin*" in drawn and "Mott▼" in drawn
    assert {"* hurt", "▼ falling"} <= {each.plain for each in drawing.legend}
