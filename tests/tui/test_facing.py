"""The two sides and the forecast between them, the character sheet, and tables in a narrow room."""

import re

import pytest

from engine.play.forecast import Forecast
from engine.play.turns import begin
from journal.notes.topics import topics
from journal.reference.fitting import row_lines
from journal.reference.pages import page, page_markdown, weapons
from tests.player import playing
from tests.rosters import encounter, sheet
from tui.muster.facing import Facing
from tui.widgets.forecast_bars import outcome_lines
from tui.widgets.rule_pages import table_lines
from tui.widgets.sheet import sheet_lines

BERTH = """title = "A Berth Too Far"
terrain = "city"
[[sides]]
name = "Traders"
objective = "escape"
fighters = ["Ysolde Marchetti 8A7B9A Revolver-2, revolver, mesh", "Wen 5B6CC7 Medical-3, carbine, cloth"]
[[sides]]
name = "Gang"
objective = "hold 3"
fighters = ["Hanrahan A88765 Shotgun-2, shotgun, mesh", "3x Docker 977555 Brawling-1, club, jack"]
"""


@pytest.fixture
def berth(campaign):
    campaign.encounters.mkdir(parents=True)
    (campaign.encounters / "berth.toml").write_text(BERTH)
    return campaign.encounter("berth")


def plain(lines):
    return [each.plain for each in lines]


def forecast_of(meeting, outcomes, fates=()):
    forecast = Forecast(begin(meeting))
    forecast.tally.outcomes.update(outcomes)
    forecast.tally.fates.update(dict(fates))
    return forecast


def test_each_sides_chance_pushes_in_from_its_own_end_over_its_aim(berth):
    forecast = forecast_of(berth, {"Traders": 60, "Gang": 30, "draw": 10})
    names, bar, aims = plain(outcome_lines(berth, forecast, 111))
    assert re.fullmatch(r"Traders \(you\) +100 trial fights, ±10% +Gang", names)
    assert re.fullmatch(r"60% +▇{60}─{11}▇{30} +30%", bar)
    assert re.fullmatch(r"to escape +10% drawn +to hold for 3 rounds", aims)


def test_fighters_face_each_other_with_their_chance_of_falling(berth):
    fates = {(0, "dead"): 5, (0, "down"): 20, (2, "unhurt"): 100, (3, "down"): 90, (4, "down"): 30}
    rows = plain(Facing(berth).lines(forecast_of(berth, {"Traders": 100}, fates), 76, 6))
    assert re.match(r"Ysolde .* 25% │ 0% .* Hanrahan", rows[3])
    assert re.match(r"Wen .* 0% │ 40% .* Dockers 1, 2 and 3", rows[4])


@pytest.mark.parametrize(("ours", "theirs"), [(1, 1), (4, 6), (25, 25)])
@pytest.mark.parametrize(("width", "height"), [(75, 13), (75, 35), (155, 50)])
def test_nobody_is_cut_short_or_out_of_sight_while_there_is_room(ours, theirs, width, height):
    sides = [
        [sheet(f"{name}{chr(97 + n)}", "777777", "submachine gun", "mesh") for n in range(count)]
        for name, count in (("Al", ours), ("Bo", theirs))
    ]
    rows = plain(Facing(encounter(*sides)).lines(None, width, height))
    assert len(rows) <= max(height, theirs + 4) and max(map(len, rows)) <= width
    assert all(each.name in "\n".join(rows) for side in sides for each in side)
    assert "…" not in "".join(rows[1:])


def test_with_room_each_weapon_shows_its_throws_against_the_enemys_armour():
    meeting = encounter([sheet("Al", "777777", "rifle")], [sheet("Bo", "777777", "club", "cloth")])
    text = "\n".join(plain(Facing(meeting).lines(None, 120, 16)))
    # A rifle is -4, +1, 0, -1 and -3 by range, and -3 against cloth.
    assert re.search(r"to hit cloth .*\nRifle +no +10\+ +11\+ +12\+ +no", text)


async def test_the_list_forecasts_whichever_encounter_is_chosen(campaign, berth):
    async with playing(campaign) as player:
        await player.press("n")
        while "trial fights" not in (seen := await player.sees()):
            pass
        assert "to escape" in seen and "2 against 4" in seen
        await player.press("down")
        assert "Traders" not in await player.sees()


async def test_the_musters_cursor_crosses_between_the_sides_by_key_and_by_click(campaign, berth):
    async with playing(campaign) as player:
        await player.press("n", "e", "tab", "down", "down", "right", "x")
        await player.click("Wen")
        await player.press("c", "f")
        crew, gang = player.fight.history.encounter.sides
    assert [each.name for each in crew.fighters] == ["Ysolde Marchetti"]
    assert [each.name for each in gang.fighters] == ["Docker 1", "Docker 2", "Docker 3", "Wen"]


def test_a_sheet_has_a_pip_for_each_point_and_a_hollow_one_for_each_lost(campaign):
    kay = sheet("Kay", "8A7B95", "rifle", "mesh", wounded=(3, 10, 7), spare_ammo={"rifle": 2})
    text = "\n".join(plain(sheet_lines(kay, "1981", campaign.armoury(), 44)))
    assert re.search(r"STR  3 ●{3}○{5} +INT 11\nDEX 10 ●{10} +EDU  9\nEND  7 ●{7} +SOC  5", text)
    assert "rifle  3D, 20 rounds, 2 spare" in text


def test_a_wide_table_is_split_by_columns_and_each_part_names_its_rows():
    rows = [["weapon", "none", "jack", "mesh", "cloth"], ["laser carbine", "+2", "+2", "+1", "+1"]]
    assert [row.split("  ")[0] for row in plain(table_lines(rows, 28))] == [
        *("weapon", "laser carbine", ""),
        *("weapon", "laser carbine"),
    ]
    assert plain(table_lines(rows, 28))[3].split() == ["weapon", "mesh", "cloth"]


@pytest.mark.parametrize("width", [51, 75])
def test_every_table_of_the_rules_fits_and_loses_nothing(width):
    for id in (*topics(), *weapons()):
        for rows in (part for part in page(id) if isinstance(part, list)):
            lines = plain(table_lines(rows, width))
            words = {word for row in rows for cells in row_lines(row) for word in " ".join(cells).split()}
            assert max(map(len, lines)) <= width and set(" ".join(lines).split()) == words, id


def test_every_printed_page_fits_80_columns():
    for id in (*topics(), *weapons()):
        assert max(map(len, page_markdown(id, width=80).split("\n"))) <= 80, id
