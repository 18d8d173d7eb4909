from typing import get_args

import pytest

from engine.systems.abbreviated import events as e
from engine.systems.abbreviated.settings import Arena
from tests.player import playing
from tests.rosters import abbreviated, sheet

CREW = [sheet("Ann", "777777", "rifle", skills={"Rifle": 2}), sheet("Bob", "777777", "jack")]


def events(player, kind):
    return [moment.event for moment in player.fight.history.moments if isinstance(moment.event, kind)]


async def enter_until(player, why):
    while player.fight.prompt.why != why:
        await player.press("enter")


@pytest.mark.parametrize("place", get_args(Arena))
async def test_the_tables_on_enter_alone(campaign, place):
    async with playing(campaign, abbreviated(CREW, setting=place)) as player:
        assert "Matt Adams" in await player.sees()
        await player.enter_to_the_end()
        tests = events(player, e.TestThrown)
        assert [test.taken.who for test in tests] == [n % 2 for n in range(player.fight.state.intensity)]
        assert player.keys <= 2 * len(tests) + 8
    assert "## How it played out" in (campaign.posts / "a-test.md").read_text("utf-8")


async def test_a_picked_situation_typed_dice_and_a_cell_with_a_choice(campaign):
    async with playing(campaign, abbreviated(CREW)) as player:
        await player.press("end", "enter", *"4", "enter", *"5", "enter", *"5", "enter")
        seen = await player.reads()
        assert all(
            words in seen
            for words in (
                "‹ Gun Combat › Rifle-2 stands in",
                "the situation +2",
                "roll 4 or more",
                "Danger ██ ██ ██ ██ 4",
            )
        )
        await player.press("down", "right", "enter")
        assert events(player, e.TestThrown)[0].taken.test == "Heavy Weapons"
        assert "vignette" in await player.reads()


async def test_by_agreement_with_a_linked_test(campaign):
    async with playing(campaign, abbreviated(CREW, tests="agreement")) as player:
        await player.press("enter", "4", "enter", "right", "enter", "enter", "up", "right")
        assert "linked test" in await player.reads()
        await player.enter_to_the_end()
        tests = events(player, e.TestThrown)
        assert [(test.taken.who, test.taken.linked) for test in tests] == [
            (0, False),
            (1, True),
            (0, False),
            (0, False),
        ]


async def test_by_bidding_with_points_moved_and_decisive_tests(campaign):
    async with playing(campaign, abbreviated(CREW, tests="bidding", situation="ambushed"), seed=2) as player:
        await player.press("3", "enter", "up", "right", "enter")
        await enter_until(player, "damage")
        await player.press("enter", "left", "enter")
        await enter_until(player, "decisive")
        await player.press("end", "enter")
        await player.enter_to_the_end()
        (shared,) = events(player, e.DamageShared)
        assert shared.shares[0] < shared.shares[1]
        assert [each.bid for each in events(player, e.Damaged)] == [3, 1]
        assert player.fight.state.ended.how == "decided"


async def test_round_robin_with_weapons(campaign):
    meeting = abbreviated(
        CREW, [sheet("Cy", "777777", "cutlass", skills={"Cutlass": 3})], tests="round robin", weapons=True
    )
    async with playing(campaign, meeting) as player:
        await player.enter_to_the_end()
        assert {each.weapon for each in events(player, e.WeaponThrown)} >= {"rifle", "cutlass"}
        assert [each.side for each in events(player, e.DamageThrown)] == [0, 1]


async def test_the_muster_needs_no_opponents_and_suggests_basic_training(campaign):
    async with playing(campaign) as player:
        await player.press("n", "m", "enter", *"Joe", "enter", "home", "down", "down", "left")
        assert "try basic training" in await player.reads()
        await player.press("f")
        assert player.fight.prompt.why == "situation"
