from engine.play.turns import begin
from tests.player import playing

TWO = "Marine Ann Korr 8B7968\nCutlass-2, Revolver-1\n\nBob 777777 Rifle-1, rifle, jack, lucky coin\n"


async def test_two_pasted_characters_are_fighting_within_fifteen_keys(campaign):
    async with playing(campaign) as player:
        await player.paste(TWO)
        seen = await player.sees()
        assert "skill but not the weapon: cutlass and revolver" in seen and "Notes: lucky coin" in seen
        assert not campaign.characters.exists()
        await player.press("a", "enter", "f", "enter")
        assert [(sheet.name, sheet.weapons) for sheet in player.fight.state.sheets] == [
            ("Ann Korr", ("cutlass",)),
            ("Bob", ("rifle",)),
        ]
        assert player.fight.prompt.why == "surprise" and player.keys < 15


async def test_a_paste_never_overwrites_unasked(campaign):
    async with playing(campaign) as player:
        await player.paste("Bob 777777")
        await player.press("enter", "c", "v", *"Bob 999999", "tab", "enter")
        assert "You already have Bob" in await player.sees()
        await player.press("enter")
    assert (campaign.sheet("bob").upp, campaign.sheet("bob-2").upp) == ("777777", "999999")


async def test_a_character_is_created_edited_duplicated_removed_and_restored(campaign):
    async with playing(campaign) as player:
        await player.press(
            "c",
            "n",
            *"Kay",
            "tab",
            "tab",
            *"she",
            "tab",
            *"7 10 7 7 7 7",
            "tab",
            *"blade 2",
            "tab",
            *"laser carbin",
        )
        assert 'Did you mean "laser carbine"' in await player.reads()
        await player.press("e")
        assert "Load 8 kg on STR 7: -1" in await player.sees()
        await player.press("enter")
        kay = campaign.sheet("kay")
        assert (kay.upp, kay.pronouns, kay.skills, kay.weapons) == (
            "7A7777",
            "she",
            {"Blade": 2},
            ("laser carbine",),
        )
        assert "very long" in await player.sees()
        await player.press("enter", *["down"] * 8, *"mesh", "escape", "enter")
        assert campaign.sheet("kay").armour == ("mesh",)
        await player.press("d", "x")
        assert [path.name for path in campaign.characters.glob("*.toml")] == ["kay.toml"]
        await player.press("u")
    assert campaign.sheet("kay-copy").name == "Kay (copy)"


async def test_an_encounter_is_mustered_saved_and_fought(campaign):
    async with playing(campaign) as player:
        await player.press("n", "m", "enter", *"Ursula", "enter")
        await player.press("end", "l", *"3x Thug 777777 cutlas", "enter")
        assert 'Did you mean "cutlass"' in await player.sees()
        await player.press(
            "s",
            "enter",
            "home",
            "down",
            "down",
            "right",
            "down",
            "down",
            "down",
            "right",
            "down",
            "right",
            "s",
            "f",
        )
        fought = player.fight.history.encounter
    assert fought == begin(campaign.encounter("a-fight")).state.encounter
    assert (fought.rules, fought.range, fought.surprise) == ("1977", "close", "none")
    assert [[sheet.name for sheet in side.fighters] for side in fought.sides] == [
        ["Ursula"],
        ["Thug 1", "Thug 2", "Thug 3"],
    ]


async def test_a_quick_fight_takes_the_last_crew_to_the_surprise_throw(campaign):
    async with playing(campaign, "starport") as player:
        await player.press("escape", "q", "r", "enter")
        crew, opposition = player.fight.history.encounter.sides
        assert player.fight.prompt.why == "surprise"
    assert [sheet.name for sheet in crew.fighters] == ["Joe", "Ursula"]
    assert all(sheet.weapons for sheet in opposition.fighters)


async def test_an_animal_is_made_and_its_habits_thrown_and_taken_back(campaign):
    async with playing(campaign) as player:
        await player.press("c", "a", *"Lurker", *["tab"] * 11, *"killer", "enter")
        usual = campaign.sheet("lurker").animal
        assert (usual.attack, usual.flee, usual.speed) == (6, 11, 2)
        await player.press("h", "enter")
        assert 1 + 3 <= campaign.sheet("lurker").animal.flee <= 6 + 3
        await player.press("u")
    assert campaign.sheet("lurker").animal == usual


async def test_two_sides_of_non_players_fight_it_out(campaign):
    campaign.encounters.mkdir(parents=True)
    (campaign.encounters / "brawl.toml").write_text(
        'range = "short"\n[[sides]]\nplayer = false\nfighters = ["Al 777777, club, untrained"]\n'
        '[[sides]]\nfighters = ["Bo 777777, club"]\n'
    )
    async with playing(campaign, "brawl") as player:
        await player.enter_to_the_end()
        assert player.fight.state.ended and player.fight.state.fighters[0].in_hand.skill.level is None


PARTY = """Name,UPP,Skills,Gear
Dr. Ilse Varga,5A6BC8,"Pistol-2, Medical-3","revolver, monoblade (3D)"
Dov Okonkwo,B9A675,Combat Rifleman-3,"rifle, cloth"
Rook,A98,Large Blade-2,"cutlass, jack"
Bad Row,77,,club
"""


async def test_a_pasted_party_is_corrected_mustered_and_fights_with_every_skill(campaign):
    async with playing(campaign, size=(120, 40)) as player:
        await player.paste(PARTY)
        assert 'Not read: "Bad Row"' in await player.sees()
        await player.press("l", *"blade", "enter")
        await player.press("down", "down", "e", *["tab"] * 3, *"A98555", "enter")
        await player.press("f", "l", *"3x Thug 777777 Cutlass-1, cutlass, combat armour", "enter", "f", "!")
        post = next(campaign.posts.glob("*.md")).read_text(encoding="utf-8")
        crew = player.fight.state.fighters[:3]
    assert [each.kit.arms[0].skill.level for each in crew] == [2, 3, 2]
    assert (campaign.sheet("Rook").upp, campaign.sheet("Rook").notes) == ("A98555", "")
    assert campaign.sheet("Ilse Varga").weapons == ("revolver", "monoblade")
    assert campaign.armoury().weapon("monoblade").range == campaign.armoury().weapon("blade").range
    assert post.count("Dov Okonkwo") == 1 and post.count("Dov") > 1


async def test_a_correction_outlives_an_edit_to_someone_elses_text(campaign):
    async with playing(campaign) as player:
        await player.paste("Ann 777777 rifle")
        await player.press("n", *"Annika", "enter")
        await player.paste("Bo 888888 blade")
        await player.press("enter")
    assert sorted(path.stem for path in campaign.characters.iterdir()) == ["annika", "bo"]


async def test_a_character_is_rolled_round_what_was_typed_and_given_gear_from_lists(campaign):
    async with playing(campaign) as player:
        await player.press("c", "n", *"Kay Dunn", "ctrl+r", *"scout", "enter", *["tab"] * 3)
        assert "Wounds come off the first three" in await player.reads()
        await player.press("tab", "tab", "ctrl+l", *"foil", "enter")
        assert "No skill with the foil" in await player.reads()
        await player.press("up", "ctrl+l", *"foil", "enter", "ctrl+l", *"foil", "enter", "enter")
    kay = campaign.sheet("Kay Dunn")
    assert (kay.weapons[-1], kay.skills["Foil"]) == ("foil", 2)
    assert kay.skills["Pilot"] >= 1 and kay.notes.startswith("Scout")


async def test_several_are_added_at_once_and_one_brings_other_gear(campaign):
    async with playing(campaign) as player:
        await player.press("n", "m", "a", *"joe", "space", *"ursula", "space", "enter")
        await player.press("end", "l", *"Thug 777777 Pistol-2, club", "enter")
        seen = await player.sees()
        assert "Pistol-2 helps no weapon" in seen and "No skill with the" in seen
        await player.press("home", *["down"] * 10, "enter", *"shotgun", "enter", "s", "f")
        joe, ursula, _ = player.fight.state.sheets
    assert (joe.weapons, joe.origin, ursula.name) == (("shotgun",), "joe", "Ursula")
    assert campaign.encounter("a-fight").sides[0].fighters[0].weapons == ("shotgun",)
    assert "shotgun" not in campaign.sheet("joe").weapons


async def test_time_heals_a_crowd_says_so_briefly_and_the_list_shows_it(campaign):
    campaign.characters.mkdir(parents=True)
    for number in range(9):
        text = f'name = "Hand {number}"\nupp = "777777"\nwounded = [3, 7, 7]\n'
        (campaign.characters / f"hand-{number}.toml").write_text(text)
    async with playing(campaign) as player:
        await player.press("c")
        assert "wounded" in await player.sees()
        await player.press("t", "enter")
        assert "Hand 5 and 3 others: healed." in player.told
        assert "wounded" not in await player.sees()
