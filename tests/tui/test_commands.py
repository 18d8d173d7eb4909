import json
import subprocess
import sys
from itertools import product
from pathlib import Path

import pytest

from engine.equipment.editions import book_four, book_one
from engine.equipment.gear import RANGES
from engine.play.forecast import Forecast
from engine.play.turns import begin
from engine.systems.classic.model.orders import Attack, Move
from engine.systems.classic.preview import attack_odds
from journal.playing.fight import Fight
from tests.rosters import encounter, sheet
from tests.table import Table
from tui.commands.classic.attack import itemise
from tui.commands.forecast import run_forecast


@pytest.fixture
def run(campaign):
    def run(*words, input="", fails=False):
        # The commands that open no screen must work with Textual out of reach.
        program = "import sys; sys.modules['textual'] = None; from tui.cli import main; main()"
        command = [sys.executable, "-c", program, *map(str, words), "--home", campaign.home]
        done = subprocess.run(
            command, input=input, capture_output=True, encoding="utf-8", cwd=Path(__file__).parents[2]
        )
        assert "Traceback" not in done.stderr
        assert bool(done.returncode) == fails, done.stderr
        return done.stderr if fails else done.stdout

    return run


def test_attack(run):
    cassius = (
        "attack --edition 1977 --upp 699777 --weapon Rifle --skill 2 --armour none --range short".split()
    )
    result = json.loads(run(*cassius, "--json"))
    assert (result["possible"], result["total_dm"], result["hit_chance"], result["wound"]) == (
        True,
        8,
        1,
        "3D",
    )
    assert {"rule": "range", "label": "short range", "value": 1} in result["dms"]
    assert "cannot miss" in run(*cassius)
    ursula = (
        "attack --upp 7A7777 --weapon blade --skill 2 --armor "
        "jack+reflec --range short --drawing --parry 1 --json"
    )
    assert json.loads(run(*ursula.split()))["total_dm"] == -1
    assert not json.loads(run(*"attack --weapon auto-pistol --range very_long --json".split()))["possible"]


def test_auto_is_repeatable_and_export_gives_the_same_post(run, campaign, tmp_path):
    post = run("auto", "starport", "--seed", 3)
    assert run("auto", "starport", "--seed", 3) == run("export", "latest") == post
    assert "fight_ended" in [
        event["type"] for event in json.loads(run("export", "latest", "--format", "JSON"))["events"]
    ]
    mine = tmp_path / "mine.md"
    mine.write_text("Mine.")
    assert "--force" in run("export", "latest", "-o", mine, fails=True)
    run("export", "latest", "-o", mine, "--force")
    assert mine.read_text("utf-8") == post


def test_narration_is_only_on_request(run):
    run("auto", "starport", "--seed", 3)
    assert not json.loads(run("export", "latest", "--format", "json"))["prose"]
    run("auto", "starport", "--seed", 3, "--narrate")
    assert json.loads(run("export", "latest", "--format", "json"))["prose"]


def test_import_and_card(run, campaign):
    assert json.loads(run("import", "--json", input="Kay 7A7777 Blade-2"))[0]["offers"] == ["Blade"]
    assert not campaign.characters.exists()
    run("import", "--arm", input="Kay 7A7777 Blade-2")
    assert "--replace" in run("import", input="Kay 999999", fails=True)
    assert "| jack   | 5+    | 5+ " in run("card", "kay")


def test_forecast(run):
    result = json.loads(run("forecast", "starport", "--fights", 50, "--seed", 1, "--json"))
    assert (result["fights"], list(result["outcomes"])) == (50, ["Travellers", "Heavies", "draw"])
    assert sum(result["outcomes"].values()) == pytest.approx(1)
    assert set(result["fighters"][0]) == {"name", "unhurt", "down", "dead"}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("play starprot", 'Did you mean "starport"'),
        ("resume", "no fight in"),
        ("attack --weapon cutlas --range short", 'Did you mean "cutlass"'),
        ("attack --weapon rifle --range short --upp 77", "--upp"),
        ("export latest --format htm", 'Did you mean "html"'),
        ("import no/such.txt", "such.txt: cannot be read"),
    ],
)
def test_mistakes(run, words, message):
    assert message in run(*words.split(), fails=True)


def test_export_makes_the_folder_that_it_is_given(run, campaign, tmp_path):
    Fight.start(campaign.fights, campaign.encounter("starport"), 1).close()
    run("export", "latest", "-o", f"{tmp_path}/new/", "--title", "Stars * and ~")
    (post,) = (tmp_path / "new").iterdir()
    assert "Stars * and" in post.read_text(encoding="utf-8")


def test_import_keeps_what_it_can_read(run):
    read = json.loads(run("import", "--json", "-", input="Al 777777 rifle\n\nBo UPP 77777 club"))
    assert [each["name"] for each in read] == ["Al"]
    assert "no scores" in run("import", "--json", "-", input="Just some words.", fails=True)


@pytest.mark.parametrize("rules", ["1977", "1981"])
def test_attack_agrees_with_a_real_fight_for_every_weapon(campaign, capsys, rules):
    weapons = [
        each.name
        for each in (book_one(rules) + book_four()).weapons
        if each.family != "natural" and not each.needs_battle_dress
    ]
    for weapon, reach in product(weapons, RANGES):
        itemise(
            campaign,
            rules,
            "FA7777",
            weapon,
            0,
            ("mesh",),
            reach,
            False,
            False,
            False,
            0,
            None,
            False,
            None,
            True,
        )
        said = json.loads(capsys.readouterr().out)
        carried = {"hands": (), "bayonet": ("bayonet", "rifle")}.get(weapon, (weapon,))
        ours = sheet("A", "FA7777", *carried, skills={campaign.armoury(rules).weapon(weapon).skill: 0})
        fight = encounter([ours], [sheet("B", "777777", "mesh")], rules, reach, load=False)
        table = Table(fight).start().move(Move(0, "evade" if "hand grenade" in weapon else "stand"))
        attack = Attack(0, weapon, 1)
        odds = (
            table.prompt.why == "attack" and attack in table.options(0) and attack_odds(table.state, attack)
        )
        assert said["total_dm"] == (odds.to_hit.total if odds else None), (weapon, reach)


def test_a_seed_gives_the_same_forecast_on_any_number_of_cores(campaign, monkeypatch):
    meeting = encounter([sheet("A", "777777", "rifle", "mesh")], [sheet("B", "777777", "rifle", "mesh")])
    alone = Forecast(begin(meeting), 5)
    alone.play(130)
    monkeypatch.setattr("tui.commands.forecast.LONG_RUN", 0)
    assert len(alone.tally.outcomes) > 1
    for cores in (1, 3):
        assert run_forecast(meeting, 130, 5, cores).tally == alone.tally


def test_a_long_forecast_shows_its_progress_only_in_a_terminal(campaign, monkeypatch, capsys):
    monkeypatch.setattr("tui.commands.forecast.LONG_RUN", 0)
    run_forecast(campaign.encounter("starport"), 60, 5, 1)
    assert not capsys.readouterr().err
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    run_forecast(campaign.encounter("starport"), 60, 5, 1)
    shown = capsys.readouterr().err
    assert "Fighting" in shown and "100%" in shown
