"""Notes on the referee's rulings, each marked as such and given its reason."""

from engine import rulings as r
from engine.events import Event
from engine.systems import AnyState
from journal.history import Moment
from journal.notes.cast import Cast
from journal.notes.english import counted, listed, signed
from journal.notes.labels import scores_text
from journal.notes.sheets import describe, gear_text
from journal.notes.telling import Blocks, Telling, cast_of, note

COVER = {"none": "are in the open", "concealment": "have concealment", "cover": "are behind cover"}
DARKNESS = {
    "none": "there is light to see by",
    "partial": "it is now partly dark",
    "total": "it is now totally dark",
}


def tell_rulings(moments: list[Moment], telling: Telling) -> Blocks:
    for moment in moments:
        event = moment.event
        reason = str(getattr(event, "reason", "")).rstrip(".")
        if isinstance(event, r.Occupied):
            told = f"{cast_of(moment).name(event.who)} spends round {event.round} on something else: {reason}"
            yield from note([told], moment)
        else:
            because = f" ({reason})" if reason else ""
            yield from note(
                [f"Referee's ruling{because}: {_clause(event, moment.before, cast_of(moment))}"], moment
            )


def _clause(event: Event, before: AnyState, cast: Cast) -> str:
    match event:
        case r.DMAdded() | r.DMRemoved():
            dm = f"{signed(event.dm.value)} for {event.dm.detail}"
            if event.who is None:
                return f"the next throw takes {dm}"
            name, takes = cast.name(event.who), "take" if isinstance(event, r.DMAdded) else "no longer take"
            throws = (
                f"attacks on {name}"
                if event.against
                else f"{name}'s {'tests' if before.encounter.abbreviated else 'attacks'}"
            )
            return f"{throws} {takes} {dm}"
        case r.ThrowOverruled():
            if event.verdict is None:
                return "the dice for the next throw are the referee's choice"
            return f"the next throw {'succeeds' if event.verdict else 'fails'}, whatever the dice"
        case r.Rescored():
            was = before.fighters[event.who]
            state = "back in the fight" if event.condition == "fighting" else event.condition
            change = f", and is {state}" * (event.condition != was.condition)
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
        case r.Placed():
            enemies = [
                each
                for each in getattr(before, "fighters", ())
                if each.side != before.fighters[event.who].side and each.condition == "fighting"
            ]
            nearest = min(enemies, key=lambda each: abs(each.band - event.band), default=None)
            if not nearest:
                return f"{cast.name(event.who)} is moved"
            gap = abs(nearest.band - event.band)
            where = f"{counted(gap, 'band', words=True)} from" if gap else "the same band as"
            return f"{cast.name(event.who)} is moved to {where} {cast.name(nearest.id)}"
        case r.CoverSet():
            return cast.do(event.whos, COVER[event.cover])
        case r.DarknessSet():
            return DARKNESS[event.darkness]
    assert isinstance(event, r.Stopped)
    return "the fight ends here"
