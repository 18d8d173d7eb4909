"""The command line. Each command imports only what it needs, which keeps start-up quick."""

import io
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from engine.basics.mistake import Mistake
lazy from journal.campaign.folder import Campaign
lazy from journal.playing.episode import Episode
lazy from journal.playing.fight import Fight
lazy from journal.playing.lessons import find_lesson
lazy from journal.playing.teaching import start_lesson
lazy from tui.app import run
lazy from tui.commands.card import print_cards
lazy from tui.commands.characters import import_statblocks
lazy from tui.commands.classic.attack import itemise
lazy from tui.commands.forecast import print_forecast
lazy from tui.commands.posts import auto as play_unattended
lazy from tui.commands.posts import export as export_post
lazy from tui.commands.rules import print_rules


def _remember_home(context: click.Context, _: click.Parameter, home: Path | None) -> None:
    if home:
        context.meta["home"] = home


home_option = click.option(
    "--home",
    type=click.Path(path_type=Path, file_okay=False),
    metavar="DIR",
    expose_value=False,
    callback=_remember_home,
    help="The campaign folder. Default: $RANGEBAND_HOME, else Rangeband in your documents.",
)
seed_option = click.option("--seed", type=int, help="Throw the same dice as another run with this seed.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
edition_option = click.option("--edition", default="1981", show_default=True, help="1977 or 1981.")


def campaign() -> Campaign:
    return Campaign(click.get_current_context().meta.get("home"))


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="rangeband", prog_name="Rangeband")
@home_option
@click.pass_context
def rangeband(context: click.Context) -> None:
    """Solo Traveller combat: play the fight, and the blog post is already written.

    With no command, opens the app.
    """
    if not context.invoked_subcommand:
        _need_a_terminal()
        run(campaign())


def command[F: Callable[..., Any]](name: str | None = None) -> Callable[[F], click.Command]:
    return lambda function: rangeband.command(name)(home_option(function))


def _need_a_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Mistake("the app needs a terminal. To play a fight unattended, use `rangeband auto`.")


@command()
@click.argument("encounter")
@seed_option
def play(encounter: str, seed: int | None) -> None:
    """Open the app at an encounter's first step."""
    home = campaign()
    meeting = home.encounter(encounter)
    _need_a_terminal()
    run(home, Fight.start(home.fights, meeting, seed))


@command()
@click.argument("fight", default="latest")
def resume(fight: str) -> None:
    """Reopen a fight where it stopped."""
    home = campaign()
    opened = Fight.open(home.find("fight", fight))
    _need_a_terminal()
    run(home, opened)


@command()
@click.argument("episode", required=False)
def write(episode: str | None) -> None:
    """Open an episode: the one named, or the latest, or a new one."""
    _need_a_terminal()
    home = campaign()
    run(home, episode=Episode.called(home, episode))


@command()
@click.argument("encounter")
@seed_option
@click.option("--narrate", is_flag=True, help="Draft a paragraph of story for each exchange.")
def auto(encounter: str, seed: int | None, narrate: bool) -> None:
    """Play both sides unattended, save the fight and print the post."""
    play_unattended(campaign(), encounter, seed, narrate)


@command()
@click.argument("fights", nargs=-1, required=True, metavar="NAME...")
@click.option(
    "--format",
    default="md",
    help="md (the default), hugo, jekyll, obsidian, html, blogger, substack, bbcode or json.",
)
@click.option("--view", default="full", help="full (the default), story or notes.")
@click.option("--detail", default="standard", help="brief, standard (the default), full or teaching.")
@click.option("--pictures", is_flag=True, help="Also write the pictures as PNG files, beside the post.")
@click.option("--title", default="", help="A title in place of the fight's own.")
@click.option("-o", "--output", type=click.Path(), help="Write to this file, or into this folder.")
@click.option("--force", is_flag=True, help="Overwrite a file even if it has been edited.")
def export(**given: Any) -> None:
    """Print or write the post of a fight or an episode, or of several joined. NAME may be `latest`."""
    export_post(campaign(), **given)


@command("import")
@click.argument("file", required=False, type=click.Path(path_type=Path, allow_dash=True))
@click.option("--json", "as_json", is_flag=True, help="Only print what was read, as JSON.")
@click.option("--arm", is_flag=True, help="Give the unarmed the weapon that they have most skill in.")
@click.option("--replace", is_flag=True, help="Replace a character of the same name.")
def import_(**given: Any) -> None:
    """Read stat blocks from a file or standard input, and save them as sheets."""
    import_statblocks(campaign(), **given)


@command()
@edition_option
@click.option("--upp", default="777777", show_default=True, help="The attacker's.")
@click.option("--weapon", required=True)
@click.option(
    "--skill", type=click.IntRange(0, 15), default=0, metavar="N", help="The level with the weapon."
)
@click.option("--armour", "--armor", multiple=True, help="The target's, such as mesh or jack+reflec.")
@click.option("--range", "at", required=True, help="close, short, medium, long or very-long.")
@click.option("--evading", is_flag=True, help="The target evades.")
@click.option("--drawing", is_flag=True, help="The weapon is drawn this round.")
@click.option("--weakened", is_flag=True, help="It is a weakened blow.")
@click.option(
    "--parry", type=click.IntRange(0, 15), default=0, metavar="N", help="The target's parrying skill."
)
@click.option("--ammo", metavar="KIND", help="For a gun with several kinds, such as HE or flechettes.")
@click.option("--single", is_flag=True, help="Single shots, from a gun that can fire bursts.")
@click.option("--burst", type=click.IntRange(2, 100), metavar="N", help="The rounds in a burst, such as 10.")
@json_option
def attack(**given: Any) -> None:
    """Itemise one attack. Load is ignored."""
    itemise(campaign(), **given)


@command()
@click.argument("character")
@edition_option
def card(character: str, edition: str) -> None:
    """Print a character's weapon cards as Markdown."""
    print_cards(campaign(), character, edition)


@command()
@click.argument("encounter")
@click.option("--fights", type=click.IntRange(1, 1_000_000), default=2000, show_default=True)
@seed_option
@json_option
def forecast(**given: Any) -> None:
    """Show how an encounter tends to end."""
    print_forecast(campaign(), **given)


@command()
@click.argument("lesson", required=False)
def learn(lesson: str | None) -> None:
    """Open the lessons, or one of them by its name or number."""
    home = campaign()
    name = find_lesson(home, lesson) if lesson else None
    _need_a_terminal()
    begun = start_lesson(home, name) if name else None
    if isinstance(begun, Episode):
        run(home, episode=begun)
    else:
        run(home, begun, lessons=True)


@command()
@click.argument("topic", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Print every topic.")
def rules(topic: tuple[str, ...], everything: bool) -> None:
    """Print a topic of the rules reference, search it, or list the topics."""
    print_rules(" ".join(topic), everything)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        # On Windows, click would expand a * or a ~ in any argument, a title too.
        rangeband(windows_expand_args=False)
    except Mistake as mistake:
        sys.exit(f"rangeband: {mistake}")
