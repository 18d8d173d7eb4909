"""The screens' speed targets beside their baselines, and every screen and command, in one run.

python -m tests.benchmarks.speed
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from tests.benchmarks import campaigns, healing
from tests.benchmarks.terminal import RANGEBAND, Terminal

HERE = Path(__file__).parent
RUNS, STARTS = 5, 21


def app(campaign, *words):
    return Terminal([*RANGEBAND, *words, "--home", str(campaign.home)])


def command(campaign, *words, input=b""):
    began = perf_counter()
    subprocess.run(
        [*RANGEBAND, *words, "--home", campaign.home], check=True, capture_output=True, input=input
    )
    return (perf_counter() - began) * 1000


def started(open_it, marker, *work):
    """The medians, over some runs, of the start, of each piece of work, and of the peak memory."""
    runs = []
    for _ in range(RUNS + 1):
        terminal = open_it()
        runs.append([terminal.until(marker), *(each(terminal) for each in work), terminal.kill()])
    return [median(column) for column in zip(*runs[1:], strict=True)]


def starts_in_turn(*ways):
    """The median start of each. They take turns, since a machine's speed drifts from one minute to the next."""

    def start(open_it, marker):
        terminal = open_it()
        took = terminal.until(marker, quiet=0.1)
        terminal.kill()
        return took

    rounds = [[start(*way) for way in ways] for _ in range(STARTS + 1)]
    return [median(column) for column in zip(*rounds[1:], strict=True)]


def keys(*pressed, quiet=0.2):
    return lambda terminal: median(terminal.press(key, quiet) for key in pressed)


def opens(key, marker):
    return lambda terminal: terminal.until(marker, terminal.send(key), 0.15)


def install_posting(folder):
    subprocess.run(["uv", "venv", "--quiet", "--python", sys.executable, folder], check=True)
    subprocess.run(
        ["uv", "pip", "install", "--quiet", "--compile-bytecode", "--python", folder, "posting"], check=True
    )
    homes = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder / "home"))
    return lambda: Terminal(
        [folder / "bin" / "posting"], POSTING_TEXT_INPUT__BLINKING_CURSOR="false", **homes
    )


def targets(folder, small):
    _, floor_memory = started(lambda: Terminal([sys.executable, HERE / "floor_app.py"]), "READY")
    peer, peer_letter, peer_step, _ = started(
        install_posting(folder / "posting"), "Send", keys(*"letters"), keys(*"\t\t\t")
    )
    _, _, memory = started(
        lambda: app(small, "play", "customs-shed", "--seed", "1"), "Throw", keys(*"\r" * 10)
    )
    campaigns.long_battle(small, "Longest", entries=2000)
    _, step, _, letter, long_memory = started(
        lambda: app(small, "resume", "longest"), "Round", keys(*"\r" * 12), keys("w"), keys(*"letters")
    )
    campaigns.long_battle(small, "Usual", rounds=4)
    campaigns.long_battle(small, "Tenfold", rounds=40)
    usual, tenfold = (
        median(command(small, "export", name) for _ in range(RUNS)) for name in ("usual", "tenfold")
    )
    opened, opened_tenfold = (
        started(lambda name=name: app(small, "resume", name), "Round")[0] for name in ("usual", "tenfold")
    )
    campaigns.long_episode(small, "Evening", words=2000, fights=1)
    campaigns.long_episode(small, "Saga", words=20_000, fights=10)
    _, _, saga_letter, _, saga_step, saga_memory = started(
        lambda: app(small, "write", "saga"),
        "next line",
        keys("w"),
        keys(*"letters"),
        keys("\r"),
        keys(*"uyuy"),
    )
    floor, home, play, told, saga = starts_in_turn(
        (lambda: Terminal([sys.executable, HERE / "floor_app.py"]), "READY"),
        (lambda: app(small), "New fight"),
        (lambda: app(small, "play", "customs-shed", "--seed", "1"), "Throw"),
        (lambda: app(small, "play", "customs-shed", "--seed", "1"), "Against them"),
        (lambda: app(small, "write", "saga"), "next line"),
    )
    passing, opening = healing.measure(folder)
    return [
        ("Start to Home, ms", home, "the baseline", floor, 1.3),
        ("Start to Home, ms", home, "posting", peer, 0.5),
        ("Start to a fight's first step, ms", play, "the baseline", floor, 1.6),
        ("Start to that fight's journal, ms", told, "the baseline", floor, None),
        ("A step with 2,000 journal entries, ms", step, "posting's focus change", peer_step, 0.12),
        ("A letter of prose, ms", letter, "posting", peer_letter, 0.1),
        ("Peak memory, four against six, MiB", memory, "the baseline", floor_memory, 1.6),
        ("Peak memory with 2,000 entries, MiB", long_memory, "the baseline", floor_memory, 1.7),
        ("Start to an episode of 20,000 words and ten fights, ms", saga, "the baseline", floor, 1.6),
        ("A letter in that episode, ms", saga_letter, "posting", peer_letter, 0.1),
        ("A step in it, ms", saga_step, "posting's focus change", peer_step, 0.12),
        ("Peak memory in it, MiB", saga_memory, "the baseline", floor_memory, 1.7),
        ("Exporting 40 rounds, ms", tenfold, "4 rounds", usual, 12),
        ("Opening 40 rounds, ms", opened_tenfold, "4 rounds", opened, 12),
        ("Time passes for 2,000 characters, 20 of them hurt, ms", passing, "opening the roster", opening, 1),
    ]


def once(terminal, marker, *work):
    figures = [terminal.until(marker), *(each(terminal) for each in work)]
    terminal.kill()
    return figures


def in_a_fight(campaign, name):
    work = {
        "Step": keys(*"\r\r"),
        "Undo": keys("u"),
        "Why": opens("?", "Why?"),
        "Close a box": opens("\r", "Write"),
        "Forecast": opens("f", "tends to end"),
        "A key during a forecast": opens("\r", "Write"),
        "Desk": opens("e", "Desk ·"),
        "Desk: a key": keys("\x1b[B", "\x1b[F"),
        "Publish": opens("p", "Preview"),
    }
    figures = once(app(campaign, "resume", name), "Round", *work.values())
    return dict(zip(["resume", *work], figures, strict=True)) | exports(campaign, name)


def exports(campaign, name):
    ways = ("--format md", "--format blogger", "--format json", "--pictures")
    return {f"export {way}": command(campaign, "export", name, *way.split()) for way in ways}


def in_an_episode(campaign, name):
    work = {
        "Open the story box": opens("w", "Keep as draft"),
        "Save a line": opens("A line.\r", "Skill"),
        "Publish": opens("p", "Preview"),
    }
    figures = once(app(campaign, "write", name), "next line", *work.values())
    leaving = once(app(campaign, "write", name), "next line", opens("\x1b", "New fight"))[1]
    timed = dict(zip(["write", *work], figures, strict=True))
    return timed | {"Leave, with Escape's wait of 100": leaving} | exports(campaign, name)


def in_a_campaign(campaign):
    screens = {
        "New fight": ("n", "sample"),
        "Quick fight": ("q", "Match:"),
        "Characters": ("c", "Load "),
        "Past fights": ("p", ".jsonl"),
        "Lessons": ("l", "Begin"),
        "The rules": ("?", "six sides"),
    }
    figures = {"Home": once(app(campaign), "New fight")[0]}
    figures |= {name: once(app(campaign), "New fight", opens(*how))[1] for name, how in screens.items()}
    figures["Muster"] = once(app(campaign), "New fight", opens("n", "sample"), opens("e", "Muster "))[2]
    figures["Characters: find"] = once(app(campaign), "New fight", opens("c", "Load "), keys(*"/rifle"))[2]
    commands = [
        "auto duel",
        "auto battle",
        "card joe",
        "rules parry",
        "attack --weapon rifle --range long",
        "forecast duel",
        "forecast battle --fights 200",
    ]
    figures |= {words: command(campaign, *words.split()) for words in commands}
    return figures | {"import": command(campaign, "import", "--replace", input=b"Kay 777777 Rifle-1, rifle")}


def table(heading, columns):
    print(f"\n| {heading} | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for row in next(iter(columns.values())):
        print(f"| {row} | {' | '.join(f'{column[row]:.0f}' for column in columns.values())} |")


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        small = campaigns.small(folder / "small")
        print("| Measure | Rangeband | Beside | Ratio | Target |\n|---|--:|---|--:|--:|")
        for what, ours, other, theirs, most in targets(folder, small):
            missed = " (missed)" if most and ours / theirs > most else ""
            print(
                f"| {what} | {ours:.0f} | {other}, {theirs:.1f} | {ours / theirs:.2f} "
                f"| {most or ''}{missed} |"
            )
        duel = app(small, "play", "duel", "--seed", "3")
        once(duel, "Throw")
        table(
            "In a fight, ms",
            {"A duel": in_a_fight(small, "duel"), "12 a side, 40 rounds": in_a_fight(small, "tenfold")},
        )
        table(
            "In an episode, ms",
            {
                "2,000 words, one fight": in_an_episode(small, "evening"),
                "20,000 words, ten fights": in_an_episode(small, "saga"),
            },
        )
        table(
            "In a campaign, ms",
            {
                "Small": in_a_campaign(small),
                "500 characters, 500 fights": in_a_campaign(campaigns.large(folder / "large")),
            },
        )


if __name__ == "__main__":
    main()
