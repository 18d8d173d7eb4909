import re
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest

from journal.campaign.preferences import Preferences, read_preferences, write_preferences
from journal.playing.fight import Fight
from journal.posts.assembly import post_of
from tests.player import playing
from tui.app import Rangeband
from tui.widgets.story_box import LOOK_EVERY


@pytest.fixture
def finished(campaign):
    fight = Fight.start(campaign.fights, campaign.encounter("affair-of-honour"), 4)
    fight.play_out()
    return fight


def texts(fight):
    return [block.text for block in post_of([fight.history]).blocks]


async def go_to(player, words):
    await player.press("home")
    while words not in player.screen.view.block.text:
        await player.press("down")


async def test_story_is_inserted_edited_moved_and_deleted(campaign, finished):
    async with playing(campaign, finished) as player:
        await player.press("e")
        before = texts(finished)
        await go_to(player, "first blood")
        assert "Sabeth has been hit for the first time" in await player.sees()
        at = before.index(player.screen.view.block.text) + 1
        await player.press("enter", *"Steel", "enter", "enter", *" rings.", "enter")
        assert texts(finished) == [*before[:at], "Steel rings.", *before[at:]]
        for key, place in (("]", at + 1), ("]", at + 2), ("[", at + 1), ("[", at), ("[", at - 1)):
            await player.press(key)
            assert texts(finished) == [*before[:place], "Steel rings.", *before[place:]]
        await player.press("x")
        assert texts(finished) == before
        await player.press("R", "enter")
    assert "\nSteel rings.\n" in (campaign.posts / "an-affair-of-honour.md").read_text("utf-8")


async def test_notes_headings_and_the_cover(campaign, finished):
    async with playing(campaign, finished) as player:
        await player.press("e")
        await go_to(player, "Neither is encumbered")
        await player.press("h", "n", *"I skipped load.", "enter")
        await go_to(player, "Round 1")
        await player.press("r", *"En garde", "enter")
        await go_to(player, "Contact")
        await player.press("h", "t", *"Dawn: a/b", "enter", "#", *"solo, #traveller", "enter")
        await player.press("i", *"Hello.", "enter", "l", *"Parry.", "enter", "escape")
    post = (campaign.posts / "an-affair-of-honour.md").read_text("utf-8")
    assert post.startswith("# Dawn: a/b\n\nHello.\n\n")
    assert all(part in post for part in ("*I skipped load.*", "## En garde", "## What I learned\n\nParry."))
    assert "encumbered" not in post and "## Contact" not in post
    assert finished.history.title_page.tags == ("solo", "traveller")


async def test_a_draft_line_enters_the_story_only_when_kept(campaign, finished):
    async with playing(campaign, finished) as player:
        await player.press("e")
        await go_to(player, "first blood")
        await player.press("g")
        offered = player.screen.story.text
        assert "Sabeth" in offered
        await player.press("ctrl+g")
        assert player.screen.story.text != offered
        await player.press("escape")
        assert not finished.history.written()
        await player.press("G")
        assert len(finished.history.written()) > 2
        await player.press("u")
        assert not finished.history.written()


@pytest.fixture
def editor(monkeypatch, tmp_path):
    """Sets the player's editor to a line of Python, in quotes as a path with a space needs."""

    def set_to(line):
        script = tmp_path / "my editor.py"
        script.write_text(f"import os, sys; path = sys.argv[1]; {line}")
        monkeypatch.setenv("VISUAL", f'"{sys.executable}" "{script}"')
        monkeypatch.setattr(Rangeband, "suspend", lambda app: nullcontext())

    return set_to


@pytest.mark.parametrize(
    ("line", "story"),
    [
        ("open(path, 'a').write(' and more')", "Some and more"),
        ("open(path, 'w').close(); os._exit(3)", "Some"),
    ],
    ids=["saves", "crashes"],
)
async def test_a_passage_goes_to_the_players_editor(campaign, finished, editor, line, story):
    editor(line)
    async with playing(campaign, finished) as player:
        await player.press("w", *"Some", "ctrl+o", "enter")
    assert story in texts(finished)
    assert not list(campaign.fights.glob("*.md"))


async def test_what_a_graphical_editor_saves_later_arrives(campaign, finished, editor):
    editor("pass")
    async with playing(campaign, finished) as player:
        await player.press("w", *"Some", "ctrl+o")
        next(campaign.fights.glob("*.md")).write_text("Three paragraphs.")
        await player.pilot.pause(2 * LOOK_EVERY)
        assert "Three paragraphs." in await player.sees()
        await player.press("enter")
    assert "Three paragraphs." in texts(finished)


async def test_what_was_saved_in_the_editor_outlasts_the_terminal(campaign, finished, editor):
    editor("pass")
    async with playing(campaign, finished) as player:
        await player.press("w", "ctrl+o")
    next(campaign.fights.glob("*.md")).write_text("Saved afterwards.")
    async with playing(campaign, Fight.open(finished.record.path)) as player:
        assert "waiting as a draft" in player.told
        await player.press("w", "enter")
        assert "Saved afterwards." in texts(player.fight)


async def test_a_cleared_introduction_is_restored(campaign, finished):
    async with playing(campaign, finished) as player:
        await player.press("e", "i", *"Hi", "enter", "i", "backspace", "backspace", "enter")
        assert finished.history.title_page.introduction == ""
        await player.press("R", "enter")
    assert finished.history.title_page.introduction == "Hi"


async def test_publishing_previews_writes_copies_and_asks_before_overwriting(campaign, finished, monkeypatch):
    clipboard = []
    monkeypatch.setattr("pyperclip.copy", clipboard.append)
    path = campaign.posts / "an-affair-of-honour.bbcode.txt"
    async with playing(campaign, finished) as player:
        await player.press("p")
        assert "Where is this post going?" in await player.sees()
        await player.press("down", "down", "down", "enter")
        assert "[b]" not in await player.sees()
        await player.press("s")
        assert "[b]An Affair of Honour[/b]" in await player.sees()
        await player.press("enter")
        assert "Copied. In a new message" in await player.sees()
        assert clipboard == [path.read_text(encoding="utf-8")]
        path.write_text("Edited.")
        await player.press("enter")
        assert "already a post of that name" in await player.sees()
        await player.press("enter")
    assert path.read_text("utf-8") == "Edited."
    assert len(list(campaign.posts.glob("*.new.txt"))) == 1


async def test_past_fights_are_found_renamed_joined_and_refought(campaign, finished):
    finished.close()
    other = Fight.start(campaign.fights, campaign.encounter("starport"), 1)
    other.close()
    (campaign.fights / "bad.jsonl").write_text("nonsense")
    async with playing(campaign) as player:
        await player.press("p")
        assert "unreadable" in await player.sees()
        await player.press("/", *"sabeth", "enter", "r", *"Dawn", "enter", "space", "escape")
        await player.press("/", *"ursula", "enter", "space", "p", "down", "enter", "enter")
        assert (
            (campaign.posts / "an-affair-of-honour-and-1-more.md")
            .read_text("utf-8")
            .startswith("# Dawn · Trouble at the Starport")
        )
        await player.press("escape", "m", "enter")
        assert player.fight.record.path.name == "trouble-at-the-starport-2.jsonl"


async def test_the_destination_is_remembered_and_its_page_is_opened(campaign, finished, monkeypatch):
    opened = []
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr("click.launch", lambda path: opened.append(Path(path)) or 0)
    write_preferences(campaign.home, Preferences(destination="Substack"))
    async with playing(campaign, finished) as player:
        await player.press("p", "enter")
        assert "Select all, copy" in await player.sees()
        await player.press("f", "right", "right", "enter")
    assert opened == [campaign.posts / "an-affair-of-honour.substack.html", campaign.posts]
    picture = re.search(r'<img src="(.+?)"', opened[0].read_text("utf-8"))[1]
    assert (campaign.posts / picture).read_bytes().startswith(b"\x89PNG")
    assert read_preferences(campaign.home).destination == "Hugo"


async def test_story_written_before_the_first_throw_comes_before_the_roster(campaign):
    fight = Fight.start(campaign.fights, campaign.encounter("starport"), 1)
    async with playing(campaign, fight) as player:
        await player.press("w", *"Rain.", "enter")
    assert post_of([fight.history]).blocks[0].text == "Rain."
