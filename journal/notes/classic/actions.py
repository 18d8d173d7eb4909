"""Notes on what is done in place of an attack, and on the throws that a fighter makes for themselves."""

import re

from engine.core.state import Moment
from engine.systems.classic.model import events as e
from engine.systems.classic.model.orders import Action
from engine.systems.classic.model.rulings import ObjectiveChanged, Occupied
from engine.systems.classic.model.state import State
from journal.basics.english import verb
from journal.notes.cast import Cast
from journal.notes.classic.aims import aim_text
from journal.notes.labels import sum_text, trial_text
from journal.notes.narration import Blocks, Narration, cast_of, note

ENDS_IN_ING = re.compile(r"(?!(?:br|cl|fl|p|r|s|sl|spr|st|str|sw|wr)ing\b)\w+ing\b", re.I)
HOLD_ENDS = {
    "fell": "{holder}'s hold on {held} is broken",
    "prisoner": "{holder} has held {held} long enough to make {them} a prisoner",
}


def deed_clause(cast: Cast, who: int, what: str, only_tries: bool = False) -> str:
    """The player's own words as a clause, whether they typed "force", "forces" or "forcing"."""
    name, what = cast.name(who), what.rstrip(".").removeprefix("to ")
    first = what.split(" ")[0]
    if first.lower() in ("a", "an", "the", "his", "her", "their"):
        return f"{name} is busy with {what}"
    if ENDS_IN_ING.match(first):
        return f"{name} is busy {what}"
    if first.endswith("s") and not first.endswith(("ss", "us")):
        return f"{name} {what}"
    return f"{name} tries to {what}" if only_tries else cast.do([who], what)


def action_clause(cast: Cast, action: Action, state: State, succeeded: bool = True) -> str:
    """What was done, with no figures. `state` is from before it."""
    who, hold = action.who, state.field.hold_of(action.who)
    other = action.target if action.target is not None else state.fighters[who].carrying
    if hold and other is None:
        other = hold.held if hold.holder == who else hold.holder
    them = "" if other is None else cast.name(other)
    if action.deed:
        return deed_clause(cast, who, action.deed.what, only_tries=not succeeded)
    phrases = {
        "grab": f"grab {them}" if succeeded else f"try to grab {them}",
        "break free": f"break free of {them}" if succeeded else f"struggle against {them}'s hold",
        "let go": f"let go of {them}",
        "first aid": f"give {them} first aid" if succeeded else f"try to bring {them} round",
        "carry": f"take up {them}",
        "put down": f"put {them} down",
        "pick up": f"pick up {them}'s {action.weapon}",
        "demand": f"call on {cast.side(1 - state.fighters[who].side)} to give up",
    }
    return cast.do([who], phrases[action.act])


def action_sentence(cast: Cast, event: e.ActionTaken, state: State) -> str:
    action, roll = event.action, event.roll
    if not roll:
        return action_clause(cast, action, state)
    add = action.deed.dice.add if action.deed and action.deed.dice else 0
    if event.target is None:
        return f"{action_clause(cast, action, state)}: {sum_text(roll, add)}"
    trial = (
        f"needing {event.target}+: {sum_text(roll, add)}"
        if add
        else trial_text(roll, event.dms, event.target)
    )
    result = "succeed" if event.succeeded else "fail"
    return (
        f"{action_clause(cast, action, state, succeeded=False)}, {trial}, and {cast.they(action.who, result)}"
    )


def tell_actions(moments: list[Moment[State]], narration: Narration) -> Blocks:
    for moment in moments:
        event, cast = moment.event, cast_of(moment)
        if isinstance(event, e.ActionTaken):
            yield from note([action_sentence(cast, event, moment.before)], moment)
        elif isinstance(event, Occupied):
            yield from note([deed_clause(cast, event.who, event.reason)], moment)
        elif isinstance(event, ObjectiveChanged):
            yield from note(
                [
                    cast.side_does(
                        event.side,
                        f"change plan, and will try to {aim_text(cast, event.side, event.objective)}",
                    )
                ],
                moment,
            )


def hold_sentence(cast: Cast, event: e.HoldBegan | e.HoldEnded) -> str:
    holder, held = cast.name(event.holder), cast.name(event.held)
    if isinstance(event, e.HoldBegan):
        return f"{holder} now has {held} in a hold"
    return HOLD_ENDS.get(event.why, "").format(holder=holder, held=held, them=cast.them(event.held))


def tell_own_throws(moments: list[Moment[State]], narration: Narration) -> Blocks:
    cast, events = cast_of(moments[0]), [moment.event for moment in moments]
    sentences = []
    if at_once := [each.who for each in events if isinstance(each, e.CoverSought) and not each.roll]:
        sentences.append(f"Cover is plentiful here, so {cast.do(at_once, 'need no throw to find some')}")
    for event in events:
        if isinstance(event, e.CoverSought) and event.roll:
            result = "find some" if event.found else "find none"
            trial = trial_text(event.roll, event.dms, event.target)
            sentences.append(
                f"{cast.name(event.who)} looks for cover, {trial}, and {cast.they(event.who, result)}"
            )
        elif isinstance(event, e.ControlThrown):
            sentences.append(_control(cast, event))
        elif isinstance(event, e.SleepThrown):
            result = "fall asleep" if event.sleeps else "stay awake"
            thrown = (
                f"{event.roll.total} against Endurance {event.endurance}"
                if event.roll.total
                else "with no need to throw"
            )
            sentences.append(f"{cast.name(event.who)} fights the drug, and {verb(result, False)} ({thrown})")
    yield from note(sentences, moments[0], moments[-1])


def _control(cast: Cast, event: e.ControlThrown) -> str:
    if event.regaining:
        result = "stop tumbling" if event.in_control else "tumble on"
    else:
        result = "keep control" if event.in_control else "spin away out of control"
    if event.roll.by == "nobody":
        return cast.do([event.who], result)
    aim = "regain" if event.regaining else "keep"
    trial = trial_text(event.roll, event.dms, event.target)
    result = result.replace("keep control", "stay steady")
    return f"{cast.name(event.who)} throws to {aim} control, {trial}, and {cast.they(event.who, result)}"
