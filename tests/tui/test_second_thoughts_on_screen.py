"""A suggestion that improves while it is being read. The first idea here is always to waste a sure shot."""

import asyncio

import pytest

from engine.core.prompts import Choice, Chosen
from engine.systems.classic.model.orders import Attack, Move, Ordered, Orders
from journal.playing.fight import Fight
from tests.player import playing
from tests.rosters import encounter, sheet

YUSUF = sheet("Yusuf", "888777", "rifle", "cloth", skills={"Rifle": 2})
MOTT = sheet("Mott", "777777", "rifle", skills={"Rifle": 3})
GLANCE = "tui.systems.classic.second_thoughts.A_GLANCE"


@pytest.fixture
def fight(campaign, monkeypatch):
    fight = Fight.start(campaign.fights, encounter([YUSUF], [MOTT]), 1)
    while not (isinstance(fight.prompt, Orders) and fight.prompt.why == "attack"):
        plain = Chosen(fight.prompt.options[0]) if isinstance(fight.prompt, Choice) else None
        fight.play(plain or Ordered((Move(0, "stand"),)))
    suggestion, state = fight.suggestion, fight.state
    wasted = Ordered((Attack(0, reason="no hit"),))
    monkeypatch.setattr(fight, "suggestion", lambda: wasted if fight.state is state else suggestion())
    return fight


async def pause_for_thought(player):
    while player.screen.thinking.busy:
        await asyncio.sleep(0.02)


def order_given(fight):
    return next(step.reply for step in reversed(fight.history.path) if step.asked).orders[0]


async def test_the_better_order_is_shown_with_its_reason_and_enter_gives_it(campaign, fight, monkeypatch):
    monkeypatch.setattr(GLANCE, 0)
    async with playing(campaign, fight) as player:
        await pause_for_thought(player)
        assert "Second thoughts for Yusuf (was: Hold fire): this order won" in await player.reads()
        await player.press("w", *"He thinks again.", "enter")
        assert "Second thoughts for Yusuf (was: Hold fire): this order won" in await player.reads()
        await player.press("enter")
        assert order_given(fight).target == 1


async def test_enter_never_gives_an_order_that_there_was_no_time_to_see(campaign, fight, monkeypatch):
    monkeypatch.setattr(GLANCE, 600)
    async with playing(campaign, fight) as player:
        await pause_for_thought(player)
        assert "Second thoughts" in await player.reads()
        await player.press("enter")
        assert order_given(fight).target is None
        assert "the orders that you had read stand" in player.told


async def test_a_choice_that_the_player_has_begun_is_left_alone(campaign, fight, monkeypatch):
    monkeypatch.setattr("tui.widgets.background.AFTER_A_KEY", float("inf"))
    async with playing(campaign, fight) as player:
        await player.press("up")
        chosen = player.screen.question.order
        monkeypatch.setattr("tui.widgets.background.AFTER_A_KEY", 0)
        await pause_for_thought(player)
        assert "Second thoughts" not in await player.reads()
        assert player.screen.question.order == chosen
