import pytest

from engine.basics.dice import Dice
from engine.basics.mistake import Mistake
from engine.core.prompts import Throw
from engine.systems.classic.model import events as e
from journal.playing.fight import Fight
from tests.player import pick, playing
from tests.rosters import encounter, sheet
from tui.systems.typed_dice import read_roll

SIZES = [(80, 24), (120, 40)]


@pytest.mark.parametrize("size", SIZES)
async def test_the_duel_with_its_dice_typed_in(campaign, size):
    async with playing(campaign, "urban-simulation", size=size) as player:
        await player.press("d", "end", "enter")
        for dice in ("1", "5", "7"):
            await player.type(dice)
        await player.press("w")
        await player.type("Cassius hears a boot scrape.")
        await player.press("enter")
        await pick(player, "Stand")
        await player.press("enter", "enter", "9")
        assert "+8 is 17: a hit" in await player.sees()
        await player.press("enter")
        for dice in ("8", "1"):
            await player.type(dice)
        for order in ("Stand", "Open the range", "Strike Cassius (draw cutlass)", "Shoot Aspen"):
            await pick(player, order)
            await player.press("enter")
        for dice in ("11", "8", "d"):
            await player.type(dice)
        await pick(player, "●●●●●● 6   ××××××××× 0   ●●●●●●××× 6")
        await player.press("enter")
        for dice in ("10", "633"):
            await player.type(dice)
        await player.press("space")
        await pick(player, "××××××× 2")
        await player.press("enter")
        assert "Your post is in" in await player.sees()

    post = (campaign.posts / "urban-simulation.md").read_text("utf-8")
    figures = [
        "9.25 kg", "Strength 10", "5 kg (rifle 4.5 kg", "Strength 6",
        "Aspen throws 1 (+1 for military experience)", ("Cassius throws 5 (+1 for Tactics, "
"+1 for military experience)"),
        "At 7 against 2, Cassius has surprise", ("is 7, less 4 for the city: 3, which "
"is short range, 1 to 5 metres"),
        "\n\nCassius hears a boot scrape.\n\n", "15-second round",
        ("needing 8+ with a DM of +8 (Rifle-2 +2, Dexterity "
"+2, short range +1, no armour +3)"), "a hit: 9, plus 8, makes 17",
        "3D wound comes to 8", "Strength (a throw of 1), which drops from 10 to 2", "ends the surprise",
        "Cassius opens the range", "draws his cutlass", ("DM of +4 (Cutlass-1 +1, short range "
"+2, no armour +4, drawing -3)"),
        "11, plus 4, makes 15", "2D+4, for 12 points", "Dexterity, taking it from 9 to 0", ("other 3 points on "
"Endurance, from 9 to 6"),
        "same DM of +8", "10, plus 8, makes 18", "12 points on 3D (6, 3, 3)",
        "Strength drops from 2 to 0, Dexterity from 3 to 0, and Endurance from 9 to 2",
        "Cassius falls unconscious", "Aspen goes down seriously wounded", "no victor", "All the dice were real",
    ]  # fmt: skip
    at = 0
    for figure in figures:
        assert figure in post[at:], figure
        at = post.index(figure, at)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("name", ["starport", "customs-shed", "marsh-road"])
async def test_enter_alone_plays_a_fight_to_its_post(campaign, name, size):
    async with playing(campaign, name, size=size) as player:
        await player.enter_to_the_end()
        assert "Your post is in" in await player.sees()
    (post,) = campaign.posts.glob("*.md")
    assert "## Aftermath" in post.read_text("utf-8")


@pytest.mark.parametrize("both_sides", [False, True])
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    "gear", [("777777", "rifle", "cloth", "long"), ("FFF777", "dagger", "jack", "close")]
)
async def test_a_round_of_four_against_six_takes_four_keys_and_one_for_each_attack(
    campaign, gear, seed, both_sides
):
    *kit, at = gear
    crew, guards = (
        [sheet(f"{kind} {n + 1}", *kit) for n in range(size)] for kind, size in (("Hand", 4), ("Guard", 6))
    )
    async with playing(campaign, encounter(crew, guards, range=at), seed) as player:
        if both_sides:
            await player.press("m", *"Heavies", "enter", "escape")
            assert len(player.fight.history.controls.manual) == 10
        while not player.fight.state.round:
            await player.press("enter")
        for round in (1, 2, 3):
            before, moments = player.keys, len(player.fight.history.moments)
            while (
                player.fight.state.round == round
                and player.fight.prompt
                and player.fight.prompt.why != "pursuit"
            ):
                await player.press("enter")
            attacks = sum(isinstance(m.event, e.AttackThrown) for m in player.fight.history.moments[moments:])
            assert player.keys - before <= 4 + attacks


async def test_a_duel_from_launch_to_post_takes_at_most_twenty_keys(campaign):
    duel = (
        'terrain = "city"\n[[sides]]\nfighters = ["Ann 777777 Rifle-1, rifle, mesh"]\n'
        '[[sides]]\nfighters = ["Bob 777777 Rifle-1, rifle, mesh"]\n'
    )
    campaign.encounters.mkdir(parents=True)
    (campaign.encounters / "duel.toml").write_text(duel)
    async with playing(campaign) as player:
        await player.press("n", "enter")
        while player.fight.prompt and player.fight.state.round <= 2:
            await player.press("enter")
        assert player.keys <= 20


async def test_prose_never_triggers_commands_and_escape_keeps_the_draft(campaign):
    words = "undo? quit! [b]dice[/] x>"
    async with playing(campaign, "starport") as player:
        await player.press("enter", "w", *words, "escape")
        path, steps = player.fight.record.path, list(player.fight.history.path)
    async with playing(campaign, Fight.open(path)) as player:
        await player.press("w", "enter")
        assert [piece.text for piece in player.fight.history.prose.values()] == [words]
        assert player.fight.history.path == steps
        assert words in await player.sees()
    assert not path.with_suffix(".draft").exists()


async def test_undo_redo_and_continuing_from_home(campaign):
    async with playing(campaign, "customs-shed") as player:
        await player.press("enter", "enter")
        state = player.fight.state
        await player.press("enter", "u", "u", "y")
        assert player.fight.state == state
        await player.press("escape", "enter")
        assert player.fight.state == state


async def test_an_empty_enter_does_not_throw_for_real_dice_but_space_does(campaign):
    async with playing(campaign, "urban-simulation") as player:
        await player.press("d", "down", "down", "enter", "enter", "9", "enter")
        assert "each from 1 to 6" in await player.sees()
        assert not player.fight.state.done
        await player.press("backspace", "space")
        assert player.fight.history.path[-1].reply.by == "app"


async def test_orders_are_changed_in_the_table_and_given_to_all(campaign):
    async with playing(campaign, "customs-shed", seed=6) as player:
        while player.fight.prompt.why != "move":
            await player.press("enter")
        await player.press("space")
        await pick(player, "Evade")
        await player.press("enter", "a", "enter")
        assert [player.fight.state.moves[who].status for who in range(4)] == ["evade"] * 4


async def test_an_automatic_order_is_explained_and_can_be_overruled(campaign):
    meeting = encounter(
        [sheet("Ann", "777777", "rifle")], [sheet("Bob", "777777", "club", pronouns="he")], range="long"
    )
    async with playing(campaign, meeting) as player:
        await player.press("enter", "enter", "enter")
        assert ": his club can't hit from here, and needs 7 at close range." in await player.reads()
        await player.press("c", *"Moves for Bob", "enter")
        await pick(player, "Evade")
        await player.press("enter")
        assert player.fight.state.moves[1].status == "evade"


async def test_a_missing_attack_says_why(campaign):
    async with playing(
        campaign, encounter([sheet("Ann", "777777", "rifle", "blade")], [sheet("Bob")], range="long")
    ) as player:
        await player.press("enter", "enter", "enter")
        assert "The blade can't reach at long range." in await player.sees()


async def test_fast_forward_and_ending_can_be_undone(campaign):
    async with playing(campaign, "salt-flats") as player:
        state = player.fight.state
        await player.press(">")
        assert player.fight.state.round == 2 or player.fight.state.ended
        await player.press("u", "x", "enter")
        assert player.fight.state.ended.how == "called off"
        await player.press("u")
        assert player.fight.state == state


async def test_the_forecast_leaves_the_fight_and_its_dice_alone(campaign):
    async with playing(campaign, "affair-of-honour") as player:
        saved, suggestion = player.fight.record.path.read_bytes(), player.fight.rng().random()
        await player.press("f")
        while player.screen.forecast.fights < 20 or "fights" not in await player.sees():
            await player.pilot.pause(0.05)
        await player.press("escape")
        assert (player.fight.record.path.read_bytes(), player.fight.rng().random()) == (saved, suggestion)


async def test_solo_tools_are_logged_as_notes(campaign):
    async with playing(campaign, "starport") as player:
        prompt = player.fight.prompt
        await player.press("o", "enter", *"Is it locked?", "enter", "enter")
        await player.press("o", "down", "enter", *"the heavies", "enter", "enter")
        await player.press("o", "end", "enter", *"2D+1 8+ to jump", "enter")
        assert player.fight.prompt == prompt
        await player.press("!")
    post = next(campaign.posts.glob("*.md")).read_text("utf-8")
    assert all(
        words in post
        for words in (
            "oracle: Is it locked?",
            "For the reaction of the heavies",
            "A throw of 2D+1 to jump, needing 8+",
        )
    )


async def test_markup_in_names_stays_text(campaign):
    meeting = encounter(
        [sheet("Joe", "777777", "rifle", short_name="Joe [scout]")], [sheet("[/b]", "777777", "rifle")]
    )
    async with playing(campaign, meeting) as player:
        await player.press("enter", "enter")
        assert "How does Joe [scout] move?" in await player.sees()
        await player.enter_to_the_end()
        assert "[/b]" in await player.sees()


@pytest.mark.parametrize(
    ("text", "dice", "faces_matter", "total", "faces"),
    [("12", 2, False, 12, ()), ("63", 2, False, 9, (6, 3)), ("12", 2, True, 3, (1, 2)), ("6 3", 2, False, 9, (6, 3)),
     ("633", 3, True, 12, (6, 3, 3)), ("12", 3, False, 12, ())],
)  # fmt: skip
def test_typed_dice(text, dice, faces_matter, total, faces):
    roll = read_roll(text, Throw("wound", dice=Dice(dice), faces_matter_above=0 if faces_matter else None))
    assert (roll.total, roll.faces) == (total, faces)


@pytest.mark.parametrize("text", ["1", "17", "70", "633", "s", ""])
def test_what_two_dice_cannot_show(text):
    with pytest.raises(Mistake):
        read_roll(text, Throw("attack"))
