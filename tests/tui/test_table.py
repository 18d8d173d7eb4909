"""The throws, the field, the scores, a loss and the ending, as a player sees them."""

import re
from itertools import pairwise

import pytest
from msgspec.structs import replace

from engine.basics.mistake import Mistake
from engine.core.encounter import Place
from engine.play import referee
from engine.systems.abbreviated.settings import AbbreviatedSettings
from journal.playing.fight import Fight
from tests.player import pick, playing
from tests.rosters import encounter, sheet

SIZES = [(80, 24), (120, 40), (200, 55)]
REAL_DICE = ("d", "end", "enter")


def duel(*more_crew, range="medium"):
    """Under the 1981 rules a rifle at medium range against no armour has a DM of +3, and wounds with 3D."""
    return encounter(
        [sheet("Ann", "777777", "rifle"), *more_crew], [sheet("Bob", "777777", "rifle")], range=range
    )


def crowd(ours, theirs):
    sides = (
        [sheet(f"{kind} {n + 1}", "777777", "rifle", "mesh") for n in range(size)]
        for kind, size in (("Hand", ours), ("Guard", theirs))
    )
    return encounter(*sides, range="long")


async def stand_and_fire(player):
    """Both sides by hand, with real dice, up to the first throw to hit."""
    await player.press(*REAL_DICE, "m", "end", "enter", "escape")
    while not getattr(player.fight.prompt, "is_attack", False):
        prompt = player.fight.prompt
        if prompt.why == "move":
            await player.press(*(["space"] if len(prompt.who) > 1 else []))
            await pick(player, "Stand")
            await player.press(*(["enter", "a"] if len(prompt.who) > 1 else []))
        await player.press("enter")


def row_with(seen, *words):
    return next(row for row in seen.split("\n") if all(each in row for each in words))


@pytest.mark.parametrize("size", SIZES)
async def test_one_picture_says_who_hit_whom_what_it_did_and_how_far_apart_they_are(campaign, size):
    async with playing(campaign, duel(), size=size) as player:
        await stand_and_fire(player)
        for dice in ("64", "211", "d"):
            await player.type(dice)
        seen = await player.sees()
    assert "Ann fires at Bob" in seen and "HIT" in seen and "DEX 7→3" in seen
    assert "10 +3 = 13, needing 8+" in seen or "[6][4] +3 = 13 v 8+" in seen
    assert re.search(r"Ann ■.*━+ hit ━+▶.*◆ Bob\*", seen)
    assert "●●●×××× 7→3" in row_with(seen, "◆ Bob", "hurt")
    assert re.search(r"Field · \d bands? apart, medium range", seen)


async def test_one_who_attacks_while_falling_is_explained(campaign):
    async with playing(campaign, duel(), size=(120, 40)) as player:
        await stand_and_fire(player)
        for dice in ("64", "421", "3"):
            await player.type(dice)
        seen = await player.sees()
    assert "first blood: [3] picks DEX" in seen and "DEX 7→0" in seen
    assert "Next: Bob attacks Ann" in seen and "Bob falls only when the round ends" in seen


@pytest.mark.parametrize("size", SIZES)
async def test_a_crowds_wounded_are_counted_on_the_field_and_under_it(campaign, size):
    fight = Fight.start(campaign.fights, crowd(25, 25), 1)
    while not fight.state.round:
        fight.play()
    for who in (30, 31):
        fight.rule(referee.rescore(fight.state, who, (6, 7, 7)))
    async with playing(campaign, fight, size=size) as player:
        seen = await player.sees()
    assert "23 unhurt · 2 hurt" in row_with(seen, "◆", "unhurt")
    assert re.search(r"◆ [^│]*(\w\*|\(\d+\*\))", seen)


async def test_the_dice_are_drawn_with_their_pips_where_there_is_room(campaign):
    async with playing(campaign, duel(), size=(120, 40)) as player:
        await stand_and_fire(player)
        await player.type("61")
        seen = await player.sees()
    assert seen.count("│ ●   ● │ │       │") == 2 and "│ ●   ● │ │   ●   │" in seen


async def test_a_throw_stays_until_the_next_and_comes_back_with_an_undo_or_a_restart(campaign):
    async with playing(campaign, duel()) as player:
        await stand_and_fire(player)
        await player.type("21")
        await player.type("31")
        assert player.fight.prompt.why == "move" and "Bob fires at Ann" in await player.sees()
        await player.press("enter")
        assert "Last throw · Round 1" in await player.sees() and "Bob fires at Ann" in await player.sees()
        await player.press("u", "u")
        assert "Bob fires at Ann" not in await player.sees()
        path = player.fight.record.path
    async with playing(campaign, Fight.open(path)) as player:
        assert "Ann fires at Bob" in await player.sees() and "MISS" in await player.sees()


async def test_every_throw_of_a_burst_is_listed(campaign):
    gunner = [sheet("Ann", "777777", "submachine gun")]
    guards = [sheet(f"Guard {n}", "777777", "club", "cloth") for n in (1, 2, 3)]
    async with playing(campaign, encounter(gunner, guards, range="medium")) as player:
        await player.press_until("enter", lambda: getattr(player.fight.prompt, "is_attack", False))
        await player.press("enter")
        seen = await player.sees()
    assert [seen.count(words) for words in ("Ann fires at", "Ann fires again at", "Ann sprays")] == [1, 1, 2]


async def test_practice_keeps_a_wound_off_the_table_until_it_has_been_worked_out(campaign):
    async with playing(campaign, duel()) as player:
        await stand_and_fire(player)
        for dice in ("64", "211"):
            await player.type(dice)
        await player.press("P")
        await player.type("d")
        assert "Your answer" in await player.sees() and "7→3" not in await player.sees()
        await player.press("enter", "enter")
        assert "7→3" in await player.sees()


async def test_the_field_is_to_scale(campaign):
    async with playing(campaign, crowd(1, 2), size=(120, 40)) as player:
        await player.press_until("enter", lambda: player.fight.state.round == 1)
        rows, (ours, theirs, _) = (await player.sees()).split("\n"), player.fight.state.fighters
    ground = row_with("\n".join(rows), "┴", "▲")
    lines = [found.start() for found in re.finditer("┴", ground)]
    assert len({after - before for before, after in pairwise(lines)}) == 1
    here, there = (
        row_with("\n".join(rows), "Hand 1 ■").index("■"),
        row_with("\n".join(rows), "◆ Guard 1").index("◆"),
    )
    assert sum(here < x < there for x in lines) == theirs.band - ours.band > 2


async def test_walls_exits_cover_and_contact_are_drawn(campaign):
    meeting = duel(range="close")
    sides = (meeting.sides[0], replace(meeting.sides[1], cover="cover"))
    async with playing(
        campaign, replace(meeting, sides=sides, place=Place(longest="medium", exits=(0,))), size=(120, 40)
    ) as player:
        await player.press_until("enter", lambda: player.fight.state.round == 1)
        seen = await player.sees()
    assert re.search(r"█.*Ann ■×.*×▓◆ Bob.*█", seen)
    assert "◂ exit" in seen and "exit ▸" not in seen and "in contact, close range" in seen


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("sides", [(4, 6), (25, 25)])
async def test_no_word_is_cut_and_a_status_is_the_same_at_every_size(campaign, size, sides):
    fight = Fight.start(campaign.fights, crowd(*sides), 1)
    while not fight.state.round:
        fight.play()
    fight.rule(referee.rescore(fight.state, sides[0], (0, 0, 3)))
    async with playing(campaign, fight, size=size) as player:
        for _ in range(6):
            seen = await player.sees()
            assert "seriously wounded" in seen and "…" not in seen.replace("else…", "")
            assert {len(row) for row in seen.split("\n")} == {size[0]}
            await player.press("enter")


@pytest.mark.parametrize("crew", [4, 12, 25])
async def test_orders_are_all_in_view_or_counted_at_80x24(campaign, crew):
    async with playing(campaign, crowd(crew, 6)) as player:
        await player.press_until("enter", lambda: player.fight.prompt.why == "attack")
        seen = await player.sees()
    if crew < 25:
        assert len(re.findall(r"Hand \d+ +Shoot Guard", seen)) == crew
    else:
        assert "All 25: 25 shoot" in seen


async def test_a_wound_offers_the_few_placings_and_then_all(campaign):
    async with playing(campaign, duel()) as player:
        await stand_and_fire(player)
        for dice in ("21", "66", "111", "s"):
            await player.type(dice)
        await player.press_until("enter", lambda: getattr(player.fight.prompt, "is_attack", False))
        for dice in ("21", "66", "421"):
            await player.type(dice)
        # On 4-7-7 the most even way is the 4 on one seven, and the 2 and the 1 on the other.
        seen = await player.sees()
        assert re.search(r"▸ ●●●●○○○ 4 +●●●×××× 3 +●●●●××× 4 +still up; best", seen)
        assert "unconscious" not in seen
        await player.press("space")
        await pick(player, "unconscious")
        await player.press("enter")
        assert player.fight.state.fighters[0].condition == "unconscious"


async def test_a_death_on_the_players_side_waits_for_a_key(campaign):
    async with playing(
        campaign, duel(sheet("Cy", "777777", "club"), sheet("Di"), sheet("Eb"), sheet("Flo"))
    ) as player:
        await stand_and_fire(player)
        await player.type("21")
        victim = player.fight.state.shots[0].target
        player.screen.act(lambda: player.fight.rule(referee.rescore(player.fight.state, victim, (1, 1, 1))))
        for dice in ("66", "666"):
            await player.type(dice)
        name, steps = player.fight.state.sheets[victim].name, len(player.fight.history.steps)
        assert f"† {name} is dead at 0-0-0, hit by Bob" in await player.reads()
        await player.press("w", *"No.", "enter")
        assert "4 of 5 still fighting" in await player.sees()
        await player.press("enter")
        assert len(player.fight.history.steps) == steps and "Moves for" in await player.sees()


@pytest.mark.parametrize("size", SIZES)
async def test_the_ending_gives_the_result_and_enter_opens_the_post(campaign, size):
    async with playing(campaign, duel(), size=size) as player:
        await stand_and_fire(player)
        await player.type("21")
        await player.type("21")
        await player.press_until("enter", lambda: getattr(player.fight.prompt, "is_attack", False))
        for dice in ("21", "64", "331", "e"):
            await player.type(dice)
        seen = await player.reads()
        assert all(
            words in seen
            for words in ("DEFEAT", "Bob wins", ": unconscious", ": unhurt", "turning point is Bob's shot")
        )
        assert "† Ann" in row_with(await player.sees(), " Round 2 ", "†")
        assert "still fighting" not in seen
        await player.press("enter")
        assert "Publish ·" in await player.sees()
        await player.press_until("escape", lambda: hasattr(player.screen, "fight"))
        await player.click("Aftermath   Desk")
        assert "Was this fight real?" in await player.sees()


async def test_abbreviated_tests_and_damage_lie_on_the_table(campaign):
    meeting = replace(duel(), rules="abbreviated", settings=AbbreviatedSettings())
    async with playing(campaign, meeting) as player:
        await player.press("end", "enter", *REAL_DICE)
        # An intensity of 2, a protracted fight, and Gun Combat from the table. Unskilled is -3, and the ambush +2.
        for dice in ("2", "5", "5", "", "64"):
            await player.type(dice)
        seen = await player.sees()
        assert (
            "Ann tests Gun Combat" in seen
            and "SUCCESS: DANGER 2→1" in seen
            and "Tests  ✓ Gun Combat +1" in seen
        )
        for dice in ("5", "", "21", "4"):
            await player.type(dice)
        seen = await player.sees()
        assert "Damage to Ann" in seen and "4 POINTS" in seen and "END 7→3" in seen


async def test_one_score_at_nothing_fells_nobody_under_the_abbreviated_rules(campaign):
    meeting = replace(duel(), rules="abbreviated", settings=AbbreviatedSettings())
    fight = Fight.start(campaign.fights, meeting, 1)
    fight.rule(referee.rescore(fight.state, 0, (7, 7, 0)))
    async with playing(campaign, fight) as player:
        assert "hurt" in row_with(await player.sees(), "■ Ann")


async def test_every_move_of_a_duel_is_in_view_at_120x40(campaign):
    async with playing(campaign, duel(range="short"), size=(120, 40)) as player:
        await player.press_until("enter", lambda: player.fight.prompt.why == "move")
        seen = await player.sees()
    assert "Open the range" in seen and "Something else" in seen and not re.search(r"↓ \d+ more", seen)


@pytest.mark.parametrize("size", SIZES)
async def test_a_name_does_not_overhang_a_wall(campaign, size):
    ours, theirs = ([sheet(name, "777777", "rifle")] for name in ("Bartholomew-Wilhelm", "Bob"))
    meeting = replace(encounter(ours, theirs, range="medium"), place=Place("hold", "long", exits=()))
    async with playing(campaign, meeting, size=size) as player:
        await stand_and_fire(player)
        assert row_with(await player.sees(), "Wilhelm ■").count("█") == 2


async def test_home_is_there_if_the_fight_that_the_app_opens_at_cannot_be_shown(campaign, monkeypatch):
    def refuse(self, fight):
        raise Mistake("Its drafts cannot be read.")

    monkeypatch.setattr("tui.fight.screen.FightScreen.__init__", refuse)
    async with playing(campaign, duel()) as player:
        assert "Quick fight" in await player.sees() and "cannot be read" in player.told
