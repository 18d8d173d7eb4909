"""Clicks, the wheel and pastes reach every list and box."""

from textual import events

from engine.core.prompts import Roll
from tests.player import playing


async def wheel(player, widget, turns=5):
    for _ in range(turns):
        await player.pilot._post_mouse_events([events.MouseScrollDown], widget, offset=(3, 2))


async def test_a_click_chooses_a_row_and_a_second_confirms_it(campaign):
    async with playing(campaign) as player:
        await player.click("New fight")
        await player.press("end")
        await player.click("Trouble at the Star")
        assert "Two travellers meet three heavies" in await player.reads()
        await player.click("Trouble at the Star")
        assert player.fight.history.title == "Trouble at the Starport"


async def test_the_wheel_scrolls_a_list_its_details_and_a_box(campaign):
    async with playing(campaign) as player:
        await player.press("?", "/", *"weapons", "enter")
        await player.press("escape", "end")
        rules = player.screen
        await player.press("home")
        await wheel(player, rules.menu)
        assert rules.menu.scroll_y > 0 and rules.menu.show_vertical_scrollbar
        await player.press("escape", "c")
        await player.sees()
        await wheel(player, player.screen.reading)
        assert player.screen.reading.scroll_y > 0
        await player.press("c")
        await player.sees()
        await wheel(player, player.screen.reading)
        assert player.screen.reading.scroll_y > 0


async def test_a_search_takes_a_paste_and_has_a_cursor(campaign):
    async with playing(campaign) as player:
        await player.press("c", "/")
        await player.paste("rsula")
        await player.press("home", "U")
        assert [sheet.name for _, sheet in player.screen.shown] == ["Ursula"]


async def test_a_box_of_choices_takes_a_click_and_real_dice_take_a_paste(campaign):
    async with playing(campaign, "customs-shed") as player:
        await player.press("d")
        await player.click("I throw real dice for everyone")
        await player.paste("6")
        await player.press("enter")
        assert player.fight.history.path[-1].reply == Roll("hand", 6, (6,))
