"""`forecast`."""

import json
import os
import pickle
import signal
import sys
from collections import Counter
from collections.abc import Iterable
from functools import cache, partial
from time import perf_counter
lazy from multiprocessing import get_context

import click
lazy from rich.console import Console
lazy from rich.progress import track

from engine.core.encounter import Encounter
from engine.play.forecast import BATCH, Forecast, Tally
from engine.play.turns import begin
from journal.campaign.folder import Campaign
from tui.commands.bars import forecast_lines

LONG_RUN = 0.4
"""Seconds of work that are worth starting more processes for, and showing progress."""
MOST_CORES = 60
"""Windows cannot wait on many more processes than this."""
SHARES_EACH = 8
"""The work goes to each process in about so many shares, so that they finish together."""


@cache
def _own_forecast(stored: bytes, seed: int) -> Forecast:
    """One to a process, so that what it has learnt from one share serves for the next."""
    return Forecast(begin(pickle.loads(stored)), seed)


def _play_share(stored: bytes, seed: int, share: tuple[int, int]) -> Tally:
    first_batch, fights = share
    forecast = _own_forecast(stored, seed)
    forecast.tally = Tally(Counter(), Counter())
    forecast.play(fights, first_batch)
    return forecast.tally


def run_forecast(encounter: Encounter, fights: int, seed: int | None, cores: int | None = None) -> Forecast:
    """The figures for a seed are the same however many cores there are."""
    forecast, began = Forecast(begin(encounter), seed), perf_counter()
    forecast.play(min(BATCH, fights))
    left = fights - forecast.fights
    if (perf_counter() - began) * left / BATCH < LONG_RUN:
        forecast.play(left, first_batch=1)
        return forecast
    cores = cores or min(MOST_CORES, os.process_cpu_count() or 1)
    size = BATCH * max(1, left // (BATCH * cores * SHARES_EACH))
    shares = [(done // BATCH, min(size, fights - done)) for done in range(BATCH, fights, size)]
    play = partial(_play_share, pickle.dumps(encounter), forecast.seed)
    # A forked process need not import the rules again. That is safe on Linux, since no thread has started yet.
    context = get_context("fork" if sys.platform == "linux" else None)
    # Ctrl+C is for this process, which then ends the others.
    with context.Pool(cores, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        for tally in _with_progress(pool.imap_unordered(play, shares), len(shares)):
            forecast.add(tally)
    return forecast


def _with_progress[T](work: Iterable[T], total: int) -> Iterable[T]:
    if not sys.stderr.isatty():
        return work
    return track(work, "Fighting", total, console=Console(stderr=True), transient=True)


def print_forecast(campaign: Campaign, encounter: str, fights: int, seed: int | None, as_json: bool) -> None:
    meeting = campaign.encounter(encounter)
    forecast = run_forecast(meeting, fights, seed)
    if as_json:
        fighters = [{"name": name, **fates} for name, fates in forecast.fates()]
        result = {
            "fights": fights,
            "margin": forecast.margin,
            "outcomes": forecast.outcomes(),
            "fighters": fighters,
        }
        click.echo(json.dumps(result, ensure_ascii=False))
    else:
        click.echo("\n".join([meeting.title, "", *forecast_lines(forecast, 72)]))
