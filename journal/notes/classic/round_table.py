"""The table that keeps every throw of a group fight's round."""

from collections.abc import Iterator

from engine.characters.injury import injury
from engine.core.events import Event
from engine.core.prompts import Roll, total_dm
from engine.core.state import Beat, Moment
from engine.systems.classic.model import events as e
from engine.systems.classic.model.state import State
from journal.basics.english import counted
from journal.notes.cast import Cast
from journal.notes.classic.reasons import HIGHEST_THROW
from journal.notes.classic.strikes import Strike, attacks_in, strikes_in, weapon_noun
from journal.notes.labels import scores_text

HEADINGS = ("Attack", "Needs", "Throws", "Wounds", "Leaves")
ACTIONS = {
    "grab": ("grabs at", "caught"),
    "break free": ("struggles", "free"),
    "first aid": ("treats", "helped"),
}
"""What a row calls the attempt, and what it leaves if it succeeds."""


def table_rows(cast: Cast, moments: list[Moment[State]]) -> list[tuple[str, ...]]:
    rows: list[tuple[Beat, tuple[str, ...]]] = []
    shooter = None
    for strike in _worth_a_row(moments):
        if strike.beside and shooter == strike.who:
            what = f"and at {cast.short[strike.target]}"
        else:
            what = f"{cast.short[strike.who]}'s {weapon_noun(strike)} at {cast.short[strike.target]}"
        shooter = strike.who
        thrown = ", ".join(str(each.roll.total) for each in strike.throws if each.roll.total)
        wounds = ", ".join(str(each.points) for each in strike.wounds)
        rows.append((strike.moments[0].beat, (what, _need(strike.need), thrown, wounds, _leaves(strike))))
    rows += [(moment.beat, row) for moment in moments if (row := _own_throw(cast, moment.event))]
    return [row for _, row in sorted(rows)]


def _worth_a_row(moments: list[Moment[State]]) -> Iterator[Strike]:
    """A pointless throw is left out, unless it shows at whom a shot that mattered to the neighbours was aimed."""
    for aimed, *beside in attacks_in(strikes_in(moments)):
        beside = [each for each in beside if not each.pointless]
        if beside or not aimed.pointless:
            yield from (aimed, *beside)


def _need(need: int) -> str:
    return f"{max(2, need)}+"


def _leaves(strike: Strike) -> str:
    if not any(strike.before):
        return "dead already"
    if strike.after == strike.before:
        return "drugged" if any(each.hit and each.drugs for each in strike.throws) else ""
    scores = scores_text(strike.after) if len(strike.after) > 1 else f"{counted(strike.after[0], 'hit')} left"
    hurt = injury(strike.after, strike.moments[0].before.fighters[strike.target].kit.animal)
    return "dead" if hurt == "dead" else f"{scores}, out" if hurt else scores


def _own_throw(cast: Cast, event: Event) -> tuple[str, ...] | None:
    match event:
        case e.CoverSought(roll=Roll() as roll):
            what, need, leaves = (
                "seeks cover",
                event.target - total_dm(event.dms),
                "in cover" if event.found else "",
            )
        case e.ControlThrown(roll=roll):
            what, need = "throws for control", event.target - total_dm(event.dms)
            leaves = "in control" if event.in_control else "adrift"
        case e.SleepThrown(roll=roll):
            what, need, leaves = (
                "throws for sleep",
                event.endurance + 1,
                "asleep" if event.sleeps else "awake",
            )
        case e.ActionTaken(roll=Roll() as roll, target=int(target)) if not event.action.deed:
            action = event.action
            what, done = ACTIONS.get(action.act, (f"tries to {action.act}", "done"))
            whom = (
                "" if action.target is None or action.act == "break free" else f" {cast.short[action.target]}"
            )
            row = f"{cast.short[action.who]} {what}{whom}", _need(target - total_dm(event.dms))
            return *row, str(roll.total or ""), "", done if event.succeeded else ""
        case _:
            return None
    return (
        (f"{cast.short[event.who]} {what}", _need(need), str(roll.total), "", leaves)
        if 2 < need <= HIGHEST_THROW
        else None
    )
