"""Letting time pass for 2,000 characters, beside opening their roster. The speed benchmark includes it.

python -m tests.benchmarks.healing
"""

import tempfile
from pathlib import Path
from statistics import median

from tests.benchmarks import campaigns
from tests.benchmarks.terminal import RANGEBAND, Terminal

RUNS = 5


def once(home):
    """Each is timed from its key to the last byte of the list as it then stands."""
    campaign = campaigns.crowded(home)
    terminal = Terminal([*RANGEBAND, "--home", str(campaign.home)])
    terminal.until("New fight")
    opening = terminal.press("c", quiet=0.8)
    assert "wounded" in terminal.text
    terminal.until("days of rest", terminal.send("t"))
    passing = terminal.press("\r", quiet=0.8)
    assert "healed" in terminal.text and "wounded" not in terminal.text
    terminal.kill()
    return passing, opening


def measure(folder):
    """Milliseconds to let time pass, and to open the roster."""
    runs = [once(folder / f"crowded-{run}") for run in range(RUNS)]
    return [median(column) for column in zip(*runs, strict=True)]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        passing, opening = measure(Path(name))
    print(
        f"Time passes in {passing:.0f} ms, and the roster opens in {opening:.0f} ms: {passing / opening:.2f}"
    )
