from engine.characters.aftereffects import Aftereffects, care_needed
from engine.characters.sheet import Animal, Sheet
from engine.systems.classic.model.orders import Move, Ordered
from journal.notes.cast import Cast
from tests.benchmarks.monkey import monkey
from tests.player import playing
from tests.rosters import encounter, sheet
from tests.table import Table
from tui.systems.classic.missing import beyond_reach, missing
from tui.systems.classic.orders import OrdersQuestion


async def to(player, why):
    while player.fight.prompt.why != why:
        await player.press("enter")


async def test_every_ruling_is_noted_with_its_reason(campaign):
    async with playing(campaign, "salt-flats", seed=3) as player:
        await to(player, "move")

        async def rule(menu, *answers):
            await player.press("r", *menu, "enter")
            for answer in answers:
                await player.type(answer)

        await rule("DM on a", "Vesna", "by", "-1 glare")
        await rule("Remove", "", "a cloud")
        await rule("Heal", "Nuala", "9-8-6", "a fall")
        await rule("Move", "Jumper 1", "9 bands", "a gully")
        await rule("Re-arm", "Jumper 2", "carbine, mesh", "his truck")
        await rule("Cover", "Surveyors", "", "a ridge")
        await rule("Darkness", "Partial", "dusk")
        await rule("Bring", "Claim", "Jumper 777777 rifle", "", "the shooting")
        await rule("Take", "Jumper 3", "cold feet")
        while player.fight.prompt.why != "attack" or not hasattr(player.fight.prompt, "dms"):
            await player.press("enter")
        await rule("DM on the next", "wind -2")
        await rule("Overrule", "Next", "failure", "a misfire")
        await rule("End", "Surveyors", "the ship lands")
    post = (campaign.posts / "across-the-salt-flats.md").read_text("utf-8")
    for words in [
        "Referee's ruling: Vesna's attacks take -1 for glare",
        "(a cloud): Vesna's attacks no longer take -1",
        "(a fall): Nuala goes from 9-11-6 to 9-8-6",
        "(a gully): Jumper 1 is moved to nine bands from",
        "(his truck): Jumper 2 is re-armed: carbine; mesh",
        "(a ridge): Vesna and Nuala are behind cover",
        "(dusk): it is now partly dark",
        "(the shooting): Jumper 4 joins the Claim Jumpers",
        "(cold feet): Jumper 3 leaves the fight",
        "the next throw takes -2 for wind",
        "(a misfire): the next throw fails",
        "(the ship lands): the fight ends here",
        "the Surveyors win",
    ]:
        assert words in post


async def test_a_real_fight_wounds_the_sheet_and_time_heals_it(campaign):
    async with playing(campaign, "affair-of-honour") as player:
        await player.press(
            "r", *"Heal", "enter", *"Idris", "enter", *"8-0-8", "enter", "enter", "down", "enter"
        )
        seen = await player.reads()
        assert "wakes after ten minutes at 8-5-8" in seen and "3 days of rest" in seen
        await player.press("down", "enter")
        assert campaign.sheet("idris").wounded == (8, 5, 8)
        await player.press("enter", "escape", "c", "t", "enter")
        assert campaign.sheet("idris").wounded is None
        await player.press("u")
        assert campaign.sheet("idris").wounded == (8, 5, 8)


async def test_quick_fight_rolls_a_pack(campaign):
    async with playing(campaign) as player:
        await player.press("q", "k", *"pack", "enter", "enter", "!")
        assert all(sheet.animal for sheet in player.fight.history.encounter.sides[1].fighters)
        assert player.fight.state.ended


async def test_random_input_raises_nothing(tmp_path, monkeypatch):
    monkeypatch.delenv("VISUAL", raising=False)
    monkeypatch.delenv("EDITOR", raising=False)
    assert len(await monkey(tmp_path, 500, seed=2)) > 3


def test_the_enemies_beyond_a_weapons_reach_are_named():
    t = Table(encounter([sheet("A", "777777", "body pistol")], [sheet("Near"), sheet("Far")])).start()
    t.set(2, band=6).move()
    assert beyond_reach(t.state, Cast(t.state), 0) == [
        ("out of reach", "The body pistol can't be used on Far at long range.")
    ]


def test_a_fast_animal_is_offered_contact_from_afar():
    t = Table(
        encounter([Sheet("Ox", weapons=("horns",), animal=Animal((9, 6), speed=4))], [sheet("B")], "1977")
    ).start(3)
    asked = OrdersQuestion(t.state, t.prompt, Ordered((Move(0, "stand"),)), (0,))
    assert Move(0, "close", 1, contact=True) in asked.options()


def test_one_with_nothing_in_reach_is_told_so_when_moving():
    t = Table(encounter([sheet("A", "777777", "cutlass")], [sheet("B")])).start()
    assert missing(t.state, "move", 0) == [("out of reach", "The cutlass can't reach at medium range.")]


def test_a_scratch_on_top_of_a_serious_wound_still_needs_a_hospital():
    came = sheet("A", wounded=(1, 1, 7), serious=True)
    assert care_needed(came, Aftereffects(wounds=(0, 0, 2))) == "hospital"


async def test_a_small_screen_still_says_why_a_weapon_is_not_offered(campaign):
    theirs = [sheet(f"Guard {n}", "777777") for n in range(1, 7)]
    async with playing(
        campaign, encounter([sheet("A", "777777", "rifle", "cutlass")], theirs, "1977"), size=(80, 24)
    ) as player:
        while player.fight.prompt.why != "attack":
            await player.press("enter")
        assert "The cutlass can't reach at medium range" in await player.sees()


def test_moves_name_the_nearest_enemy_beside_the_suggestion():
    t = Table(encounter([sheet("A")], [sheet("Near"), sheet("Far")])).start().set(2, band=4)
    asked = OrdersQuestion(t.state, t.prompt, Ordered((Move(0, "close", 2, reason="far"),)), (0,))
    assert [each for each in asked.options() if each.enemy not in (None, 1)] == [Move(0, "close", 2)]
