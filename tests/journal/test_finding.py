"""Finding a character, an encounter or a fight, and the true state of a fight."""

import shutil

import pytest

from engine.basics.mistake import Mistake
from engine.characters.sheet import Sheet
from engine.core.prompts import Roll
from journal.campaign.roster import Roster
from journal.playing.aftermath import settle
from journal.playing.fight import Fight
from journal.posts.publishing import Posts
from journal.records.summary import read_summary
from tests.reference import FIXTURES


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def duel(campaign, ours, theirs="Thug 777777, club"):
    return campaign.muster(
        {"range": "short", "surprise": "none", "sides": [{"fighters": ours}, {"fighters": theirs}]}
    )


@pytest.mark.parametrize("stem", ["mara", "mara-2"])
def test_the_players_own_comes_before_a_sample(campaign, stem):
    put(campaign.characters / f"{stem}.toml", 'name = "Mara"\nupp = "123456"')
    assert {campaign.sheet(name).upp for name in ("Mara", "mara", "MARA")} == {"123456"}
    assert duel(campaign, ["Mara"]).sides[0].fighters[0].origin == stem
    assert [sheet.upp for _, sheet in campaign.roster() if sheet.name == "Mara"] == ["123456"]


def test_names_that_differ_stay_different_in_any_script(campaign):
    names = ["राम", "रीमा", "José", "Jose", "AC/DC", "???", "!!!", "李雷"]
    roster = Roster(campaign)
    for name in names:
        assert not roster.namesake(Sheet(name))
        roster.add(Sheet(name, "777777"))
    assert [campaign.sheet(name).name for name in names] == names


def test_an_encounter_and_a_fight_are_found_by_their_titles(campaign):
    fight = Fight.start(campaign.fights, campaign.encounter("An Affair of Honour"))
    fight.close()
    renamed = fight.record.path.rename(campaign.fights / "x.jsonl")
    assert campaign.find("fight", "an affair of honour") == renamed


def test_a_sheet_named_by_its_path_takes_the_aftermath(campaign):
    put(campaign.characters / "anna.toml", 'name = "Anna"\nupp = "7F7777"\nweapons = ["rifle"]')
    sides = '[[sides]]\nfighters = ["../characters/anna.toml"]\n[[sides]]\nfighters = ["Thug 777777, club"]'
    put(campaign.encounters / "alley.toml", f'range = "medium"\nsurprise = "Anna"\n{sides}')
    fight = Fight.start(campaign.fights, campaign.encounter("alley"), seed=1)
    fight.play_out()
    settle(campaign, fight, real=True)
    assert campaign.sheet("anna").loaded["rifle"] < 20


def test_house_gear_in_any_case_and_with_txt_added(campaign):
    path = put(campaign.home / "House.TOML", '[weapons.mace]\nlike = "club"')
    assert campaign.armoury().weapon("mace")
    path.rename(campaign.home / "house.toml.txt")
    with pytest.raises(Mistake, match=r"house\.toml\.txt: .*Rename it to house\.toml"):
        campaign.armoury()


def test_a_house_gun_may_borrow_anothers_row(campaign):
    campaign.home.mkdir()
    shutil.copy(FIXTURES / "faults" / "house-guns.toml", campaign.home / "house.toml")
    fight = Fight.start(campaign.fights, duel(campaign, ["Al 777777, battle carbine"]))
    assert fight.state.fighters[0].in_hand.other_bursts == [1]


def test_a_fight_that_cannot_start_leaves_nothing(campaign):
    put(
        campaign.home / "house.toml",
        '[weapons.sprayer]\nlike = "automatic rifle"\nsingle_shots_as = "nonesuch"',
    )
    with pytest.raises(Mistake, match="nonesuch"):
        Fight.start(campaign.fights, duel(campaign, ["Al 777777, sprayer"]))
    assert not campaign.files("fight")


@pytest.mark.parametrize(
    ("entry", "name"),
    [
        ("3 Thieves", "Thief 1"),
        ("3 Zombies", "Zombie 1"),
        ("2 Heavies", "Heavy 1"),
        ("2 Bosses", "Boss 1"),
        ("2 Gunmen", "Gunman 1"),
    ],
)
def test_the_singular_of_a_plural(campaign, entry, name):
    assert duel(campaign, ["joe"], f"{entry} 777777, club").sides[1].fighters[0].name == name


@pytest.mark.parametrize(
    "text",
    ["[notes" + ".a" * 3000 + "]", "a." * 20_000 + "a = 1", "a = " + "[" * 3000 + "]" * 3000],
    ids=["table", "key", "list"],
)
def test_nesting_has_a_limit(campaign, text):
    put(campaign.characters / "deep.toml", f'name = "Deep"\nupp = "777777"\n{text}')
    with pytest.raises(Mistake, match=r"deep\.toml: .*nested more than 32 deep"):
        campaign.sheet("deep")


def test_a_slip_in_a_skill_is_caught(campaign):
    put(campaign.characters / "al.toml", 'name = "Al"\nupp = "777777"\n[skills]\nRifel = 3')
    with pytest.raises(Mistake, match='Did you mean "Rifle"'):
        campaign.sheet("al")


def test_whether_a_fight_has_ended_follows_undo_redo_and_correction(campaign):
    fight = Fight.start(
        campaign.fights, duel(campaign, ["Al 797777, rifle, combat armour"], "Bo 111111, rifle, mesh"), seed=2
    )
    seen = []
    for change in (fight.play_out, fight.undo, fight.redo):
        change()
        seen.append(read_summary(fight.record.path).ended)
    history = fight.history
    last_hit = next(m.beat[0] for m in reversed(history.moments) if getattr(m.event, "hit", False))
    fight.correct(history.steps[last_hit], Roll("hand", 2))
    assert [*seen, read_summary(fight.record.path).ended] == [True, False, True, False]


def test_a_post_is_replaced_only_by_its_own_fight(campaign):
    def play(seed):
        fight = Fight.start(campaign.fights, campaign.encounter("starport"), seed)
        fight.play_out()
        fight.close()
        return Posts(campaign.posts, [fight.history]).publish()

    first = play(1)
    words = first.read_bytes()
    campaign.fights.rename(campaign.home / "last year")
    assert play(2) != first and first.read_bytes() == words
