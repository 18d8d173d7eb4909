"""Notes on the referee's rulings, each marked as such and given its reason."""

from engine.core import rulings as r
from engine.core.events import Event
from engine.core.state import FightState, Moment
from journal.basics.english import listed, signed
from journal.notes.cast import Cast
from journal.notes.labels import scores_text
from journal.notes.narration import Blocks, Narration, cast_of, note
from journal.notes.sheets import describe, gear_text


def ruling_note[S: FightState](moment: Moment[S], clause: str) -> Blocks:
    assert isinstance(moment.event, r.Ruling | r.ThrowOverruled)
    reason = moment.event.reason.rstrip(".")
    because = f" ({reason})" if reason else ""
    return note([f"Referee's ruling{because}: {clause}"], moment)


def tell_rulings[S: FightState](
    moments: list[Moment[S]], narration: Narration, throws: str = "attacks"
) -> Blocks:
    """`throws` is the system's word for those that a fighter's own DM counts on."""
    for moment in moments:
        yield from ruling_note(moment, _clause(moment.event, moment.before, cast_of(moment), throws))


def _clause(event: Event, before: FightState, cast: Cast, own_throws: str) -> str:
    match event:
        case r.DMAdded() | r.DMRemoved():
            dm = f"{signed(event.dm.value)} for {event.dm.detail}"
            if event.who is None:
                return f"the next throw takes {dm}"
            name, takes = cast.name(event.who), "take" if isinstance(event, r.DMAdded) else "no longer take"
            throws = f"attacks on {name}" if event.against else f"{name}'s {own_throws}"
            return f"{throws} {takes} {dm}"
        case r.ThrowOverruled():
            if event.verdict is None:
                return "the dice for the next throw are the referee's choice"
            return f"the next throw {'succeeds' if event.verdict else 'fails'}, whatever the dice"
        case r.Rescored():
            was = before.fighters[event.who]
            state = "back in the fight" if event.condition == "fighting" else event.condition
            change = f", and is {state}" if event.condition != was.condition else ""
            if was.scores == event.scores:
                return f"{cast.name(event.who)} is {state}"
            return f"{cast.name(event.who)} goes from {scores_text(was.scores)} to {scores_text(event.scores)}{change}"
        case r.Rearmed():
            return f"{cast.name(event.who)} is re-armed: {gear_text(event.sheet)}"
        case r.Reinforced():
            whos = range(len(before.sheets), len(before.sheets) + len(event.sheets))
            kits = dict.fromkeys(describe(sheet, fighting_only=True) for sheet in event.sheets)
            return f"{cast.do(whos, 'join')} {Cast(before).side(event.side)} ({listed(kits)})"
        case r.TakenOff():
            return cast.do([event.who], "leave the fight")
    assert isinstance(event, r.Stopped)
    return "the fight ends here"
