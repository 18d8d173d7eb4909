"""The speed of forecasts, and how the work grows with a fight's size: `python -m tests.benchmarks.growth`.

It needs the project's git history, from which it takes release 0.2.0. Linux and macOS.
"""

import os
import resource
import subprocess
import sys
import tarfile
import tempfile
from io import BytesIO
from pathlib import Path
from statistics import median
from time import perf_counter, process_time
from typing import NamedTuple

from engine.core.encounter import MOST_IN_A_SIDE
from engine.systems.classic.model.orders import Attack
from engine.systems.classic.preview import attack_odds
from tests.benchmarks import campaigns
from tests.benchmarks.terminal import RANGEBAND, Terminal
from tests.rosters import encounter, sheet
from tests.table import Table

PROJECT = Path(__file__).parents[2]
RELEASE_0_2_0 = "53e939f"
RUNS, MOST_KEYS = 3, 300

SOLDIERS = (
    "Trooper 888777 Rifle-1, rifle, blade, cloth",
    "Gunner 797777 SMG-1, SMG, dagger, mesh",
    "Marine A78777 Cutlass-2, cutlass, revolver, mesh",
    "Scout 698877 Carbine-1, carbine, jack",
    "Sergeant 989887 Auto Rifle-2, auto rifle, cloth",
)
RAIDERS = (
    "Pirate 877666 Shotgun-1, shotgun, cutlass, jack",
    "Sniper 7A7777 Laser Carbine-1, laser carbine, dagger, cloth",
    "Brute B69555 Broadsword-1, broadsword, mesh",
    "Gunman 787766 Auto Pistol-2, auto pistol, cloth",
    "Raider 888666 Rifle-1, rifle, dagger, cloth",
)


class Cost(NamedTuple):
    """Of one fight, in milliseconds."""

    clock: float
    cpu: float


def write_battle(campaign, size):
    """So many a side in mixed gear. Returns the encounter's name."""
    lines = [f'title = "{size} a Side"', 'terrain = "forest"', 'range = "medium"', 'surprise = "none"']
    for kinds in (SOLDIERS, RAIDERS):
        fighters = [f"{len(range(at, size, len(kinds)))}x {kind}" for at, kind in enumerate(kinds)]
        lines += ["[[sides]]", f"fighters = {fighters}"]
    (campaign.encounters / f"mixed-{size}.toml").write_text("\n".join(lines))
    return f"mixed-{size}"


def unpack_release(folder):
    archive = subprocess.run(["git", "archive", RELEASE_0_2_0], cwd=PROJECT, check=True, capture_output=True)
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder


def run(source, *words):
    """The seconds that a command takes, by the clock and in CPU time over all its processes."""

    def cpu():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    began, used = perf_counter(), cpu()
    env = os.environ | {"PYTHONPATH": str(source)}
    subprocess.run([*RANGEBAND, *map(str, words)], cwd=source, env=env, check=True, capture_output=True)
    return perf_counter() - began, cpu() - used


def forecast_cost(source, campaign, name, fights):
    """A forecast of one fight is taken off, so that starting the program does not count."""
    costs = []
    for seed in range(RUNS):
        one, many = (
            run(source, "forecast", name, "--fights", count, "--seed", seed, "--home", campaign.home)
            for count in (1, 1 + fights)
        )
        costs.append([1000 * (more - less) / fights for less, more in zip(one, many, strict=True)])
    return Cost(*map(median, zip(*costs, strict=True)))


def bare_loop():
    """Milliseconds for one duel."""
    command = [sys.executable, Path(__file__).with_name("bare_duel.py")]
    return 1000 / median(float(subprocess.check_output(command)) for _ in range(RUNS))


def slowest_step(campaign, name):
    """Milliseconds from Enter to the end of the repaint, for the slowest step of a fight."""
    slowest = []
    for seed in range(RUNS):
        terminal = Terminal([*RANGEBAND, "play", name, "--seed", str(seed), "--home", str(campaign.home)])
        terminal.until("Write")
        steps = []
        while len(steps) < MOST_KEYS and "The fight is over" not in terminal.text:
            steps.append(terminal.press("\r", quiet=0.1))
        terminal.kill()
        slowest.append(max(steps))
    return median(slowest)


def big_wound():
    """Milliseconds for the hardest case: a wounded victim with the highest scores, and dice that only just fit."""
    gunner, victim = sheet("Ann", "777777", "FGMP-15"), sheet("Bob", "FFF777")
    fight = Table(encounter([gunner], [victim])).start().set(1, scores=(15, 15, 14)).move()
    began = process_time()
    attack_odds(fight.state, Attack(0, "FGMP-15", 1))
    fight.attack(Attack(0, "FGMP-15", 1)).throw(12).throw(*(1, 2, 3, 4, 5, 6), *(1, 2, 3) * 3, 2)
    assert fight.prompt.why == "placing"
    return 1000 * (process_time() - began)


def forecast_rows(campaign, old):
    few, many = write_battle(campaign, 5), write_battle(campaign, 50)
    duel = forecast_cost(PROJECT, campaign, "duel", 10_000)
    yield "A forecast duel, by the clock", duel.clock, "the bare loop", bare_loop(), 25
    now, then = (forecast_cost(source, campaign, "battle", 400) for source in (PROJECT, old))
    yield "A forecast of 12 against 12, by the clock", now.clock, "0.2.0", then.clock, 0.33
    now, then = (forecast_cost(source, campaign, few, 1000) for source in (PROJECT, old))
    yield "CPU time for a fight of 5 a side", now.cpu, "0.2.0", then.cpu, 1
    yield (
        "CPU time for a fight of 50 a side",
        forecast_cost(PROJECT, campaign, many, 100).cpu,
        "5 a side",
        now.cpu,
        20,
    )


def step_rows(campaign):
    few = slowest_step(campaign, write_battle(campaign, 5))
    for size, target in ((41, None), (50, 5), (MOST_IN_A_SIDE, None)):
        yield (
            f"The slowest step at {size} a side",
            slowest_step(campaign, write_battle(campaign, size)),
            "5 a side",
            few,
            target,
        )
    yield "Pricing and placing a 16D wound", big_wound(), "that step at 5 a side", few, 1


def main():
    with tempfile.TemporaryDirectory() as name:
        campaign, old = campaigns.small(Path(name) / "campaign"), unpack_release(Path(name) / "0.2.0")
        print("| Measure | Rangeband, ms | Beside, ms | Ratio | Target |\n|---|--:|---|--:|--:|")
        for rows in (forecast_rows(campaign, old), step_rows(campaign)):
            for what, ours, other, theirs, most in rows:
                missed = " (missed)" if most and ours / theirs > most else ""
                print(
                    f"| {what} | {ours:.3g} | {other}, {theirs:.3g} | {ours / theirs:.2f} | {most or ''}{missed} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
