"""Kill the app at random moments of play and of typing: `python -m tests.benchmarks.kills [KILLS]`."""

import sys
import tempfile
from pathlib import Path
from random import Random
from time import perf_counter

from journal.playing.episode import Episode
from journal.playing.fight import Fight
from journal.records.drafts import Drafts
from tests.benchmarks import campaigns
from tests.benchmarks.terminal import RANGEBAND, Terminal


def kill_once(campaign, rng, typing):
    """Returns how old the oldest letter lost was, in seconds."""
    fight = campaigns.long_battle(campaign, "Kill")
    path, before = fight.record.path, sum(step.asked for step in fight.history.path)
    terminal = Terminal([*RANGEBAND, "resume", str(path), "--home", str(campaign.home)], (80, 24))
    terminal.until("Round", quiet=0.1)
    typed, confirmed = [], 0
    if typing:
        terminal.press("w", 0.05)
    end = perf_counter() + rng.uniform(0.05, 1.6 if typing else 0.6)
    while perf_counter() < end:
        if typing:
            letter = rng.choice("abcdefgh")
            typed.append((terminal.send(letter), letter))
            terminal.output(0.03, 0.02)
        else:
            terminal.press("\r", 0.08)
            confirmed += 1
    if not typing:
        terminal.send("\r")
    terminal.output(rng.uniform(0, 0.02), 0)
    killed = perf_counter()
    terminal.kill()

    fight = Fight.open(path)
    assert sum(step.asked for step in fight.history.path) - before >= confirmed, (
        "a step that was shown is lost"
    )
    fight.play()
    fight.close()
    draft = Drafts(path).texts.get("story", "")
    assert "".join(letter for _, letter in typed).startswith(draft)
    lost = killed - typed[len(draft)][0] if len(draft) < len(typed) else 0
    assert lost <= 1, f"a letter typed {lost:.1f} s before the kill is lost"
    return lost


def kill_an_episode(campaign, rng, number):
    """It is killed while lines of story and questions to the oracle are being added."""
    title = f"Evening {number}"
    terminal = Terminal([*RANGEBAND, "write", title, "--home", str(campaign.home)], (80, 24))
    terminal.until("next line", quiet=0.1)
    confirmed = rng.randrange(1, 4)
    for _ in range(confirmed):
        for keys in ("w", "A line.", "\r", "o", "\r", "Is it?", "\r", "\r"):
            terminal.press(keys, 0.08)
    terminal.send("wAnother.\r")
    terminal.output(rng.uniform(0, 0.1), 0)
    terminal.kill()

    episode = Episode.called(campaign, title)
    episode.close()
    assert len(episode.history.written()) >= confirmed, "a line that was shown is lost"
    assert len(episode.history.path) > confirmed, "a throw that was shown is lost"


if __name__ == "__main__":
    kills, rng = int(sys.argv[1]) if sys.argv[1:] else 200, Random(1)
    with tempfile.TemporaryDirectory() as folder:
        campaign = campaigns.small(Path(folder))
        worst = max(kill_once(campaign, rng, typing=number % 2) for number in range(kills))
        for number in range(kills // 5):
            kill_an_episode(campaign, rng, number)
    print(
        f"{kills} kills of a fight and {kills // 5} of an episode: each reopened "
        f"with every shown step. The oldest letter lost was {worst:.2f} s old."
    )
