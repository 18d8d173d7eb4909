import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.basics.mistake import Mistake
from engine.equipment.editions import book_armoury
from journal.sheets.sheet_file import sheet_from
from journal.statblock import markup
from journal.statblock.reader import read_statblocks
from journal.statblock.stat_line import read_stat_line
from tests.reference import FIXTURES

ARMOURY = book_armoury("1981")


def read(text):
    return [reading.as_json(ARMOURY) for reading in read_statblocks(text, ARMOURY).readings]


def examples():
    texts = sorted((FIXTURES / "statblocks").glob("[0-9]*.txt"))
    assert texts
    return [
        (path.read_text("utf-8"), json.loads(path.with_suffix(".expected.json").read_text("utf-8")))
        for path in texts
    ]


def found(result, expected):
    return {name: result.get(name) for name in expected}


def test_the_reference_examples_alone():
    for text, expected in examples():
        (result,) = read(text)
        assert found(result, expected) == expected


def test_the_reference_examples_in_pairs():
    for first, wanted_first in examples():
        for second, wanted_second in examples():
            results = read(f"{first.strip()}\n\n{second}")
            assert len(results) == 2
            assert [found(results[0], wanted_first), found(results[1], wanted_second)] == [
                wanted_first,
                wanted_second,
            ]


RENN = {
    "name": "Renn Osk",
    "upp": "8A7695",
    "skills": {"Rifle": 2, "Blade": 1},
    "weapons": ["Rifle"],
    "armour": ["Mesh"],
}


@pytest.mark.parametrize(
    "text",
    [
        "Renn Osk 8A7695 Rifle-2, Blade-1, rifle, mesh",
        "Renn Osk 8a7695 rifle 2 blade 1 rifle mesh",
        "Renn Osk (8A7695): Rifle–2, Blade–1. Carries a rifle and wears mesh armor.",
        "**Renn Osk** - UPP 8A7-695 - Rifle-2; Blade-1; rifle (3D); mesh",
        "8A7695 Renn Osk, Rifle-2, Blade-1, rifle, mesh",
        "Renn Osk, 8 10 7 6 9 5, Rifle-2, Blade-1, rifle, mesh",
        "\ufeffRenn Osk\r\n\r\nSkills: Rifle 2, Blade 1\r\nGear: rifle, mesh\r\nUPP: 8A7695\r\n",
        (
            "## Renn Osk\n\n| STR | DEX | END | INT | EDU | SOC |\n|--|--|--|--|--|--|\n| 8 | 10 | "
            "7 | 6 | 9 | 5 |\n\n* Rifle-2\n* Blade-1\n\nEquipment:\n- Rifle\n- Mesh"
        ),
        (
            "Name: Renn Osk\nStrength: 8\nDexterity: A\nEndurance: 7\nIntellect: 6\nEducation: "
            "9\nSocial: 5\nWeapons: Rifle\nArmor: Mesh\nSkills: Rifle: 2, Blade: 1"
        ),
        "Renn Osk\nSTR 8 INT 6\nDEX 10 (+1) EDU 9\nEND 7 SOC 5\nRifle-2 Blade-1\nrifle + mesh",
        "Name;STR;DEX;END;INT;EDU;SOC;Skills;Gear\nRenn Osk;8;10;7;6;9;5;Rifle-2, Blade-1;rifle, mesh",
        "Renn Osk 8A7695 Age 30 Cr100000\nRifle-2, Blade-1\nrifle, mesh\nHe once lost a cutlass in a bet.",
    ],
)
def test_layouts(text):
    assert [found(result, RENN) for result in read(text)] == [RENN]
    assert [found(result, RENN) for result in read(f"{text}\n\n{text}")] == [RENN, RENN]


def test_several_on_one_line():
    assert [
        (each["name"], each["weapons"])
        for each in read("Joe H (777777), revolver and Ursula (7A7777), blade")
    ] == [
        ("Joe H", ["Revolver"]),
        ("Ursula", ["Blade"]),
    ]


def test_a_skill_is_offered_and_not_assumed():
    (result,) = read("Thug 777777 Cutlass-2, Revolver-1")
    assert (result["weapons"], result["offers"]) == ([], ["Cutlass", "Revolver"])


def test_a_name_may_be_made_of_gear():
    (result,) = read("Jack Blade 777777 Foil-1, foil")
    assert (result["name"], result["weapons"], result["armour"]) == ("Jack Blade", ["Foil"], [])


def test_what_is_not_understood_is_reported():
    (result,) = read("Thug 777777 Cutlas-1, cutlas, lucky coin, jack, mesh")
    assert (result["skills"], result["notes"]) == ({"Cutlass": 1}, "cutlas, lucky coin")
    assert re.search(
        'taken as Cutlass-1.*Did you mean "cutlass".*jack is kept, not mesh', " ".join(result["doubts"])
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Bob 77777 cutlass", "Bob.*needs six scores"),
        ("Bob\nUPP: 7O7777\nGear: cutlass", "Bob.*Did you mean 0"),
        ("Bob\nSTR 9 DEX 7 INT 7\nCutlass-1", "Bob.*lack END"),
        ("Bob\nSkills: Cutlass-1\nGear: cutlass", "Bob.*no scores"),
        ("Bob: Cutlass-1, cutlass", "Bob.*no scores"),
        ("Hound 25kg 9/6 none 5 teth A5 F8 S2", "Hound.*needs a weapon, such as teeth"),
        ("Security Robot FF8000 Laser Rifle-1, laser rifle", "it is a robot"),
        ("Gun Truck\nHull 20, Speed Medium\nWeapons: laser rifle", "it is a vehicle"),
        ('{"name": "Bob", "upp": "777777" "skills": [}', "broken JSON"),
        ("Bob 777777\n" + "Rifle-1, rifle\n" * 1500, "20,000 letters"),
    ],
    ids=lambda text: text[:30],
)
def test_a_block_that_cannot_be_read_is_named_and_costs_only_itself(text, message):
    readings, (refusal,) = read_statblocks(f"Ann 777777 Rifle-1, rifle\n\n{text}\n\nCy 888888 blade", ARMOURY)
    assert re.search(message, refusal)
    assert [(each.name, each.table["skills"], each.table["weapons"]) for each in readings] == [
        ("Ann", {"Rifle": 1}, ["rifle"]),
        ("Cy", {}, ["blade"]),
    ]


def test_a_stat_line_takes_spares_pronouns_and_temperament():
    sheet = read_stat_line(
        "Sergeant Kay 777777 Rifle-1, rifle, 2 spare magazines, military, she/her, reckless", ARMOURY
    )
    assert (sheet.name, sheet.spare_ammo, sheet.military, sheet.pronouns, sheet.temperament) == (
        "Sergeant Kay", {"rifle": 2}, True, "she", "reckless",
    )  # fmt: skip


PIECES = (
    "Joe 777777 7A7-777 UPP: STR 7 DEX END 12 Rifle-1 rifle mesh Skills: Name: ( ) | , ; - 9/6 25kg "
    "teeth A5 F8 S2 +1 Cr1,000 \n \n\n \t # ** ½ 3x ٣ 2 spare mags Gear: 0 99999"
).split(" ")


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=25), st.sampled_from([" ", "", "\n"]))
def test_any_text_is_read_or_refused(pieces, between):
    try:
        results = read(between.join(pieces))
    except Mistake as mistake:
        assert str(mistake)
    else:
        assert all("upp" in result or "hits" in result for result in results)


def test_a_table_with_a_row_for_each():
    rows = (
        "| Name | UPP | Skills | Gear |\n|---|---|---|---|\n| Ann | 7A7777 | "
        "Rifle-1 | rifle |\n| Bo | 877777 | Blade 2 | blade, jack |"
    )
    assert [(each["name"], each["skills"], each["weapons"]) for each in read(rows)] == [
        ("Ann", {"Rifle": 1}, ["Rifle"]),
        ("Bo", {"Blade": 2}, ["Blade"]),
    ]


def test_counts_asides_and_current_scores_are_not_dropped():
    (thugs,) = read("3 Thugs, 876544, auto rifle w/ 2 spare magazines, shotgun (20 shells)")
    assert (thugs["count"], thugs["spare_ammo"], thugs["ignored"]) == (
        3,
        {"automatic rifle": 2},
        ["shotgun (20 shells)"],
    )
    (dov,) = read_statblocks("Dov 687878\nWounded: currently 487878", ARMOURY).readings
    assert dov.sheet(ARMOURY).wounded == (4, 8, 7)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("Joe 777777\n" + "x\n" * 20_000, "20,000 lines"),
        ("Joe 777777\n" * 1001, "1000 characters"),
    ],
    ids=["lines", "blocks"],
)
def test_a_paste_past_a_limit_is_refused(text, limit):
    with pytest.raises(Mistake, match=limit):
        read(text)


@pytest.mark.parametrize("daggers", ["3 daggers", "3x dagger", "dagger x3"])
def test_a_count_of_throwing_weapons_is_kept(daggers):
    (reading,) = read(f"Al 777777, {daggers}, 2 revolvers")
    assert reading["weapons"] == ["Dagger"] * 3 + ["Revolver"]
    with pytest.raises(Mistake, match="Only one revolver"):
        read_stat_line(f"Al 777777, {daggers}, 2 revolvers", ARMOURY)


@pytest.mark.parametrize(("habits", "figures"), [("", (8, 5, 2)), ("A3 F4 S1", (3, 4, 1))])
def test_an_animal_without_throws_takes_those_of_its_type(habits, figures):
    animal = read_stat_line(f"Grazer 50kg 9/6 none 4 hooves {habits}", ARMOURY).animal
    assert (animal.attack, animal.flee, animal.speed) == figures


@pytest.mark.parametrize("half", ["1/2", "0.5", "½"])
def test_half_a_level_of_skill_counts_as_0(half):
    table = {"name": "Al", "upp": "777777", "skills": f"Rifle-{half}, Blade-12"}
    assert sheet_from(table, ARMOURY).skills == {"Rifle": 0, "Blade": 12}


def test_a_herbivores_line_with_more_dice():
    (ox,) = read_statblocks("Grazer 400kg 22/11 jack horns +1D +2 F5 A8 S3", ARMOURY).readings
    animal = sheet_from(ox.table | {"name": ox.name}, ARMOURY).animal
    assert (animal.flee, animal.attack, animal.speed, animal.dice, animal.weapon_dm) == (5, 8, 3, "+1D", 2)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Wolf 20/9 teeth A6 F7", {"attack": 6, "flee": 7}),
        ("Wolf 20/9 teeth A6", {"attack": 6}),
        ("Wolf 20/9 teeth 4 A6F7S2", {"attack": 6, "flee": 7, "speed": 2, "wounds": 4}),
        ("Killer 20/9 claws F9 A5", {"attack": 5, "flee": 9, "type": "killer", "speed": 2}),
        ("Pouncer\n20/9 teeth", {"type": "pouncer"}),
        ("Wolf 20/9 teeth carrion-eater", {"type": "carrion-eater"}),
        ("Anteater 20/9 claws F4 A9", {"attack": 9, "flee": 4, "herbivore": True}),
        ("Moon Cow 20/9 hooves F5 A8", {"attack": 8, "flee": 5, "herbivore": True}),
    ],
)
def test_an_animals_throws_are_never_taken_for_its_wound(line, expected):
    assert read_statblocks(line, ARMOURY).readings[0].table["animal"] == {"hits": [20, 9]} | expected


@pytest.mark.parametrize(
    ("text", "military"),
    [
        ("\nService history: Army, 4 terms", True),
        ("\nService history:\nAttempted to enlist in the Navy. Drafted into the Marines.", True),
        ("\nService history:\nAttempted to enlist in the Marines. Drafted into the Navy.", False),
        ("\nService history:\nAttempted to enlist in Army.\nEnlistment accepted.", True),
        ("\nService history: Attempted to enlist in Navy, drafted into Army.", True),
        ("\nService history: Served in the Army for 3 terms, failed to reenlist.", True),
        ("\nService history: Rejected by the Army and joined the Scouts.", False),
        (" Navy, military academy", False),
        ("\nGear: army revolver", False),
        (", army revolver", False),
        (" Marine Cutlass-1", True),
        ("\nService: Army    Grade: O3", True),
        ("\nBackground: Retired Marine", True),
        ("\nHistory: ex-Army sergeant, 3 terms", True),
        ("\nMilitary service: Navy", False),
        ("\nMilitary service: Army", True),
        ("\nMilitary: none", False),
        ("\nMilitary: yes", True),
        ("   Army   Rifle   Cloth", True),
        ("\nEquipment:\nrifle\nService: Army", True),
        ("\nBackground: Army, 3 terms", True),
        ("\nNotes: hates the Marines", False),
        ("\nService History:\nDenied reenlistment in the Army after 3 terms", True),
        (" Merchant Marine 3 terms", False),
        (" Marine Blade Combat-1, cutlass", True),
        (" Army\tTactics-1, rifle", True),
        (" Army Rifle 1, rifle", True),
        (", Military Tactics-1", False),
        (", ex-army", True),
        (", Scout, no military service", False),
        (", marine biologist", False),
        (", Navy, army knife", False),
        (", Tactics (Military)-1", False),
    ],
)
def test_who_is_military(text, military):
    assert read(f"Kor 777777{text}")[0]["military"] == military


@pytest.mark.parametrize(
    ("gear", "level"),
    [
        ("vacc suit TL 12", 12),
        ("reflec (TL 10), vacc suit (TL 8)", 8),
        ("vacc suit, reflec (TL 10)", 0),
        ("Rifle-1 vacc suit (TL 12), rifle", 12),
        ("rifle, TL-10 vacc suit", 10),
        ("vacc suit (TL 9) over reflec", 9),
        ("rifle TL 7, vacc suit", 0),
    ],
)
def test_an_armours_tech_level(gear, level):
    sheet = read_stat_line(f"Kor 777777, {gear}", ARMOURY)
    assert "vacc suit" in sheet.armour and sheet.armour_tl == level


def test_spare_belts():
    gun = "belt-fed automatic rifle"
    assert read_stat_line(f"Kor 777777, {gun}, 2 spare {gun} magazines", ARMOURY).spare_ammo == {gun: 2}


def test_a_marine_in_battle_dress():
    kor = read_stat_line("Kor 777777 Marine in battle dress", ARMOURY)
    assert (kor.military, kor.armour) == (True, ("battle dress",))


@pytest.mark.parametrize(
    ("gear", "weapons"),
    [("hands, dagger", ("hands", "dagger")), ("dagger, hands", ("dagger",)), ("hands", ())],
)
def test_hands_count_only_before_a_weapon(gear, weapons):
    assert read_stat_line(f"Kor 777777, {gear}", ARMOURY).weapons == weapons


def test_book_fours_gear_is_read():
    line = "Ann 777777 Combat Rifleman-1, ACR with HE, 2 hand grenades (TL 9), PGMP-13, flak jacket"
    (pasted,) = [each.sheet(ARMOURY) for each in read_statblocks(line, ARMOURY).readings]
    for ann in (pasted, read_stat_line(line, ARMOURY)):
        assert ann.weapons == (
            "advanced combat rifle",
            "advanced hand grenade",
            "advanced hand grenade",
            "PGMP-13",
        )
        assert (ann.skills, ann.fittings) == (
            {"Combat Rifleman": 1},
            {"advanced combat rifle": ("high explosive",)},
        )


@pytest.mark.parametrize(
    ("prose", "pronouns"),
    [("She carries a revolver.", "she"), ("He carries a revolver.", "he"), ("She owes him money.", "they")],
)
def test_pronouns_come_from_prose_only_when_it_is_plain(prose, pronouns):
    (found,) = read(f"Ilse Varga 787777 Revolver-1\n{prose}")
    assert found["pronouns"] == pronouns


@given(st.from_regex(markup.BARE.pattern, fullmatch=True))
def test_a_bare_line_has_no_markup_to_take_off(line):
    assert all(re.sub(pattern, replacement, line) == line for pattern, replacement in markup.MARKUP)
