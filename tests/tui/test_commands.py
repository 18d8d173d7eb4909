import json
import subprocess
import sys
from pathlib import Path

import pytest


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
    assert mine.read_text() == post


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
        ("import no/such.txt", "no/such.txt: cannot be read"),
    ],
)
def test_mistakes(run, words, message):
    assert message in run(*words.split(), fails=True)
