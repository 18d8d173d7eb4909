"""The commands and files that the manual shows."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from journal.playing.fight import Fight
from journal.playing.lessons import encounter_of, read_lesson
from journal.playing.script import Script
from tui.cli import rangeband

ROOT = Path(__file__).parents[2]
PAGES = {
    path.name: path.read_text(encoding="utf-8")
    for path in (ROOT / "README.md", *(ROOT / "docs").glob("*.md"))
}
OPEN_A_SCREEN = ("write", "play", "resume", "learn")


def blocks(language, page):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```$", page)


def put_files(campaign):
    """Each TOML example opens with a comment that names its file."""
    for text in blocks("toml", "".join(PAGES.values())):
        path = campaign.home / re.match(r"# (\S+\.toml)", text)[1]
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


def run(campaign, words):
    command = [
        sys.executable,
        "-c",
        f"import sys; sys.path.insert(0, {str(ROOT)!r}); from tui.cli import main; main()",
    ]
    return subprocess.run(
        [*command, *words, "--home", "."], capture_output=True, encoding="utf-8", cwd=campaign.home, input=""
    )


@pytest.mark.parametrize(
    "page", [name for name, text in PAGES.items() if re.search(r"(?m)^rangeband ", text)]
)
def test_the_commands_run(campaign, page):
    put_files(campaign)
    (campaign.home / "crew.txt").write_text("Kay 7A7777 Blade-2")
    for line in re.findall(r"(?m)^rangeband (.*)", "".join(blocks("sh", PAGES[page]))):
        words = shlex.split(line, comments=True)
        done = run(campaign, words)
        if not words or words[0] in OPEN_A_SCREEN:
            assert "needs a terminal" in done.stderr, line
        else:
            assert done.returncode == 0, f"{line}: {done.stderr}"


def test_every_command_is_shown():
    assert set(rangeband.commands) <= set(re.findall(r"(?m)^rangeband (\w+)", "".join(PAGES.values())))


def test_the_files_are_read(campaign):
    put_files(campaign)
    assert all(campaign.encounter(str(path)) for path in campaign.encounters.iterdir())
    assert not [sheet for _, sheet in campaign.roster() if isinstance(sheet, Exception)]
    (path,) = (campaign.home / "lessons").iterdir()
    fight = Fight.start(campaign.fights, encounter_of(campaign, path), lesson=("mine", read_lesson(path)))
    fight.play_out()
    assert Script(read_lesson(path), fight.history).finished


def test_the_post_in_the_manual_is_the_products_own(campaign):
    campaign.home.mkdir()
    post = run(campaign, ["auto", "affair-of-honour", "--seed", "2", "--narrate"]).stdout
    assert post in PAGES["publishing.md"]
    assert all(line.removeprefix("> ") in post for line in re.findall(r"(?m)^> .+", PAGES["README.md"]))


def test_ci_runs_the_readmes_own_test_command():
    (command,) = re.findall(r"(?m)^(.*pytest) +# run the tests$", PAGES["README.md"])
    assert command in (ROOT / ".ci" / "run").read_text(encoding="utf-8").split("\n")
