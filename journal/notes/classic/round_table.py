"""The table that keeps every throw of a group fight's round."""

from engine.characters.injury import injury
from engine.core.events import Event
from engine.core.prompts import Roll, total_dm
from engine.core.state import Beat, Moment
from engine.systems.classic.model import events as e
from engine.systems.classic.model.state import State
from journal.basics.english import counted
from journal.notes.cast import Cast
from journal.notes.classic.reasons import HIGHEST_THROW
from journal.notes.classic.strikes import Strike, weapon_noun
from journal.notes.labels import scores_text

HEADINGS = ("Attack", "Needs", "Throws", "Wounds", "Leaves")
ACTIONS = {
    "grab": ("grabs at", "caught"),
    "break free": ("struggles", "free"),
    "first aid": ("treats", "helped"),
}
"""What a row calls the attempt, and what it leaves if it succeeds."""


def table_rows(cast: Cast, moments: list[Moment[State]], strikes: list[Strike]) -> list[tuple[str, ...]]:
    rows: list[tuple[Beat, tuple[str, ...]]] = []
    aimed_at: tuple[int, int] | None = None
    for strike in strikes:
        if strike.beside and aimed_at and aimed_at[0] == strike.who:
            what = f"and at {cast.short[strike.target]}"
        else:
            what = f"{cast.short[strike.who]}'s {weapon_noun(strike)} at {cast.short[strike.target]}"
        aimed_at = strike.who, strike.target
        thrown = ", ".join(str(each.roll.total) for each in strike.throws if each.roll.total)
        wounds = ", ".join(str(each.points) for each in strike.wounds)
        rows.append((strike.moments[0].beat, (what, _need(strike.need), thrown, wounds, _leaves(strike))))
    rows += [(moment.beat, row) for moment in moments if (row := _own_throw(cast, moment.event))]
    return [row for _, row in sorted(rows)]


def _need(need: int) -> str:
    return f"{max(2, need)}+"


def _leaves(strike: Strike) -> str:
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
