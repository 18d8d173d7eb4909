"""Sheets, encounters and house gear on disk."""

import tomllib

import pytest
from msgspec.structs import replace

from engine.basics.dice import Dice
from engine.basics.mistake import Mistake
from engine.characters.sheet import Sheet
from engine.systems.classic.model.edition import edition
from journal.campaign import roster
from journal.campaign.folder import SAMPLES
from journal.campaign.plan import plan_of, save_plan
from journal.notes.classic.cards import cards

SHEET = (
    'name = "Kay"\nupp = "7A7777"\nweapons = ["laser carbine"]\n'
    'armour = ["jack"]\n\n[skills]\n"Laser Carbine" = 1\n'
)
ENCOUNTER = (
    'title = "Docks"\nterrain = "city"\n\n[[sides]]\nname = "Crew"\nfighters = ["joe"]\n'
    '\n[[sides]]\nname = "Heavies"\nfighters = ["2x Thug 777777 club"]\n'
)


def put(campaign, name, text):
    path = campaign.home / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    return path


def test_every_sample_reads(campaign):
    assert all(isinstance(sheet, Sheet) for _, sheet in campaign.roster())
    assert len([campaign.encounter(path.stem) for path in campaign.files("encounter")]) >= 8


def test_a_sheet_as_people_type_it(campaign):
    put(campaign, "characters/a.toml", SHEET)
    put(
        campaign,
        "characters/B.TOML",
        (
            '\ufeffName = " Kay "\r\nUPP = "7 10 7 7 7 7"\r\nWeapons = "Laser-Carbine"\r\n'
            'Armor = "JACK armor"\r\nskills = ["laser carbine 1"]\r\n'
        ),
    )
    assert campaign.sheet("b") == campaign.sheet("a")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('["laser carbine"]', '["laser carbin"]', 'weapons: .*Did you mean "laser carbine"'),
        ('"7A7777"', '"7107777"', "upp: .*Write 10 as A"),
        ('"7A7777"', "7A7777", "broken TOML.*line 2.*double quotes"),
        ("weapons =", "wepons =", 'Did you mean "weapons"'),
        ('["jack"]', '["jack", "mesh"]', "armour: jack and mesh cannot be worn together"),
        ('"Laser Carbine" = 1', '"Laser Carbin" = 1', 'skills: .*Did you mean "Laser Carbine"'),
        ('"Laser Carbine" = 1', "military = true", "skills: military is under this heading by mistake"),
        ('upp = "7A7777"', "", "upp: it is missing"),
    ],
)
def test_a_bad_sheet_names_the_file_the_field_and_the_fix(campaign, old, new, message):
    put(campaign, "characters/kay.toml", SHEET.replace(old, new))
    with pytest.raises(Mistake, match=f"kay.toml: .*{message}"):
        campaign.sheet("kay")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"city"', '"citty"', 'terrain: .*Did you mean "city"'),
        ('"city"', '"suburb"', 'terrain: the 1981 rules have no "suburb"'),
        ('"joe"', '"jo"', 'side 1: fighters: .*Did you mean "joe"'),
        ("club", "clubb", 'side 2: fighters: .*Did you mean "club"'),
        ("777777", "77777", "side 2: fighters: .*needs six scores"),
        ("2x", "999999x", "at most 200"),
        ('terrain = "city"', 'terrain = "city"\nsurprise = "Crow"', 'surprise: .*Did you mean "Crew"'),
        (
            'terrain = "city"',
            'terrain = "city"\n[settings]\nmorale = "of"',
            'settings: morale: .*Did you mean "off"',
        ),
    ],
)
def test_a_bad_encounter_names_the_file_the_field_and_the_fix(campaign, old, new, message):
    put(campaign, "encounters/docks.toml", ENCOUNTER.replace(old, new))
    with pytest.raises(Mistake, match=f"docks.toml: .*{message}"):
        campaign.encounter("docks")


def test_counts_are_numbered_and_the_first_side_is_the_players(campaign):
    crew, heavies = campaign.encounter(str(put(campaign, "elsewhere/docks.toml", ENCOUNTER))).sides
    assert (crew.player, heavies.player, [each.name for each in heavies.fighters]) == (
        True,
        False,
        ["Thug 1", "Thug 2"],
    )


def test_one_bad_file_does_not_hide_the_rest(campaign):
    put(campaign, "characters/bad.toml", b"\xff\xfe")
    put(campaign, "characters/kay.toml", SHEET)
    (_, bad), (_, good), *_ = campaign.roster()
    assert ("UTF-8" in str(bad), good.name) == (True, "Kay")


def test_unknown_keys_and_comments_survive_a_save(campaign):
    path = put(
        campaign,
        "characters/kay.toml",
        f'# my best\nhomeworld = "Regina" # cold\n{SHEET}\n[debts]\nIsaac = 500\n',
    )
    edited = replace(campaign.sheet("kay"), military=True, armour=(), skills={"Blade": 2}, notes="One\nTwo")
    roster.save(campaign, path, campaign.sheet("kay"), edited)
    assert campaign.sheet("kay") == edited
    assert '# my best\nhomeworld = "Regina" # cold' in path.read_text("utf-8")
    assert tomllib.loads(path.read_text("utf-8"))["debts"] == {"Isaac": 500}


def test_a_sample_is_never_changed_in_place(campaign):
    sample = (SAMPLES / "joe.toml").read_text("utf-8")
    roster.save(
        campaign, SAMPLES / "joe.toml", campaign.sheet("joe"), replace(campaign.sheet("joe"), upp="888888")
    )
    assert (campaign.sheet("joe").upp, (SAMPLES / "joe.toml").read_text("utf-8")) == ("888888", sample)


def test_house_gear_adds_and_alters_for_each_edition(campaign):
    put(
        campaign,
        "house.toml",
        (
            '[weapons."gauss rifle"]\nlike = "rifle"\nwound = "4D"\n[weapons.dagger]\n'
            'range = { short = 2 }\n[armour.flak]\nlike = "cloth"\ndm = 1\n'
        ),
    )
    old, new = campaign.armoury("1977"), campaign.armoury("1981")
    assert (old.weapon("Gauss-Rifle").advantage, new.weapon("gauss rifle").advantage) == ((8, 2), (8, 1))
    assert (new.weapon("gauss rifle").wound, new.weapon("gauss rifle").skill) == (Dice(4), "Gauss Rifle")
    assert new.weapon("knife").range == (1, 2, None, None, None)
    assert (new.armour("flak").column, new.weapon("axe").kind) == ("cloth", "blade")


def test_bad_house_gear(campaign):
    put(campaign, "house.toml", '[weapons.mace]\nlike = "clubb"\n')
    with pytest.raises(Mistake, match=r'house.toml: weapons.mace: .*Did you mean "club"'):
        campaign.armoury()


def test_a_saved_plan_is_the_same_encounter(campaign):
    for path in campaign.files("encounter"):
        original = campaign.encounter(str(path))
        assert campaign.encounter(str(save_plan(campaign, plan_of(campaign, original)))) == original


def test_a_card_has_the_characters_own_dms_worked_in(campaign):
    rifle, _ = cards(campaign.sheet("cassius"), edition("1977"), campaign.armoury("1977"))
    # Rifle-2 and DEX give +4. Against cloth (-2) the ranges are -4, +1, 0, -1 and -3.
    assert rifle.rows[4] == ["cloth", "10+", "5+", "6+", "7+", "9+"]
    assert rifle.rows[1][2] == "sure"


@pytest.mark.parametrize(
    "line", ["2x Sentry 777777", "2 x Sentry 777777", "2 Sentries 777777", "2 Sentries, 777777, rifles"]
)
def test_counts_as_people_write_them(campaign, line):
    sides = campaign.muster({"terrain": "city", "sides": [{"fighters": ["joe"]}, {"fighters": [line]}]}).sides
    assert [each.name for each in sides[1].fighters] == ["Sentry 1", "Sentry 2"]


@pytest.mark.parametrize(("rules", "attack", "flights"), [("1977", 6, {9}), ("1981", 0, {4, 5, 6, 7, 8, 9})])
def test_an_animal_with_only_a_type_gets_the_editions_figures(campaign, rules, attack, flights):
    sides = [{"fighters": ["joe"]}, {"fighters": ["2x Chaser 50kg 12/6 jack teeth"]}]
    plan = {"rules": rules, "range": "short", "sides": sides}
    one, other = (campaign.muster(plan).sides[1].fighters[at].animal for at in (0, 1))
    assert one == other and one.attack == attack and one.flee in flights
