"""Notes on how a round and a fight end."""

from engine.core.prompts import total_dm
from engine.core.state import Moment
from engine.systems.classic.model import events as e
from engine.systems.classic.model.fighter import Fighter
from engine.systems.classic.model.state import State
from engine.systems.classic.steps.ending import STALEMATE_ROUNDS
from journal.basics.english import counted, number, verb
from journal.basics.text import capital
from journal.notes.cast import Cast
from journal.notes.classic.actions import hold_sentence
from journal.notes.classic.aims import verdict
from journal.notes.classic.manoeuvres import group_name
from journal.notes.classic.wounds import fell_sentence
from journal.notes.labels import FOREGONE, bracketed, mode_text, trial_text, with_a_throw
from journal.notes.narration import Blocks, Narration, cast_of, note

BREAKING = {"flee": "turn to flee", "surrender": "surrender", "fight on": "fight on regardless"}


def tell_effects(moments: list[Moment[State]], narration: Narration) -> Blocks:
    cast = cast_of(moments[0])
    falls = [moment.event for moment in moments if isinstance(moment.event, e.Fell)]
    sentences = [fell_sentence(cast, falls, narration)] if falls else []
    for _, event, before, _ in moments:
        if isinstance(event, e.AlarmSettled):
            sentences.append(alarm_sentence(event, before))
        elif isinstance(event, e.ModeSwitched):
            mode = mode_text(event.rounds) if event.rounds else "automatic fire"
            sentences.append(
                f"{cast.name(event.who)} sets the {event.weapon} to {mode if event.automatic else 'single shots'}"
            )
        elif isinstance(event, e.HoldBegan | e.HoldEnded):
            sentences.append(hold_sentence(cast, event))
    yield from note(sentences, moments[0], moments[-1])


def alarm_sentence(event: e.AlarmSettled, state: State) -> str:
    if not event.roll:
        if event.cause == "quick draw":
            return "From here on, both sides act together"
        if event.cause == "panic":
            return "Their panic ends the surprise"
        if event.cause == "shot":
            return f"The {'shot' if len(state.thrown) == 1 else 'gunfire'} ends the surprise"
        victim = next(each.shot.target for each in state.thrown if not state.fighters[each.shot.target].down)
        return f"{Cast(state).name(victim)} raises the alarm, which ends the surprise"
    result = "someone does, and the surprise is over" if event.raised else "nobody does"
    return (
        f"It was quietly done, so the rest notice only on {event.target}+. "
        f"{capital(with_a_throw(event.roll))}, {result}"
    )


def tell_morale(moments: list[Moment[State]], narration: Narration) -> Blocks:
    cast, sentences = cast_of(moments[0]), []
    for _, event, _, state in moments:
        if isinstance(event, e.MoraleThrown):
            size = sum(each.side == event.side and each.condition != "withdrawn" for each in state.fighters)
            seen = narration.said.get(("morale", event.side))
            narration.said["morale", event.side] = event.casualties, event.dms
            total = event.roll.total + total_dm(event.dms)
            change = total - event.roll.total
            makes = (
                f", which {'plus' if change > 0 else 'less'} {abs(change)} makes {total}" if change else ""
            )
            result = "they hold" if event.holds else "they break"
            skipped = event.roll.by == "nobody"
            if seen == (event.casualties, event.dms) and not skipped:
                sentences.append(
                    f"{cast.side(event.side)} throw {event.roll.total} for morale{makes}, and {result}"
                )
            else:
                sentences.append(
                    f"With {number(event.casualties)} of {number(size)} down, {cast.side(event.side)} need "
                    f"{event.target}+ for morale{bracketed(event.dms)}. "
                    + (
                        f"{FOREGONE}: {result}"
                        if skipped
                        else f"The throw is {event.roll.total}{makes}, and {result}"
                    )
                )
        elif isinstance(event, e.SurrenderThrown):
            result = "refuse" if event.holds else "lose heart"
            trial = trial_text(event.roll, event.dms, event.target)
            many = len(cast.members(event.side)) > 1
            answer = f"they {result}" if many else cast.they(cast.members(event.side)[0], result)
            sentences.append(
                f"Told to give up, {cast.side_does(event.side, 'throw for morale')}, {trial}, and {answer}"
            )
        elif isinstance(event, e.SideBroke | e.PursuitChosen | e.ForceAnswered):
            sentences.append(resolve_sentence(cast, event, state))
    yield from note(sentences, moments[0], moments[-1])


def resolve_sentence(cast: Cast, event: e.SideBroke | e.PursuitChosen | e.ForceAnswered, state: State) -> str:
    """What a side has made up its mind to do."""
    if isinstance(event, e.ForceAnswered):
        answer = "will answer in kind" if event.in_kind else "will still try not to kill"
        return (
            f"It has turned deadly, {'and' if event.in_kind else 'but'} {cast.side_does(event.side, answer)}"
        )
    if isinstance(event, e.SideBroke):
        left = [each.id for each in state.field.standing(event.side)]
        return f"{group_name(Cast(state), left)} {verb(BREAKING[event.response], len(left) > 1)}"
    fleeing = [each.id for each in state.field.standing(1 - event.side)]
    them = cast.them(fleeing[0]) if len(fleeing) == 1 else "them"
    return cast.side_does(event.side, "give chase" if event.pursues else f"let {them} go")


def how_gone(state: State, fighter: Fighter) -> str:
    """How someone has left the fight, if they have."""
    if fighter.carried_off:
        return "carried off"
    if state.has_fled(fighter):
        return "fled"
    if fighter.condition == "surrendered":
        return "taken prisoner"
    if fighter.condition == "escaped":
        return "fled" if state.field.fleeing(fighter) else "got away"
    abandoned = not state.field.standing(fighter.side) or state.field.in_flight(fighter.side)
    fled = any(
        each.side == fighter.side and (each.condition == "escaped" or state.has_fled(each))
        for each in state.fighters
    )
    return "left behind" if fighter.helpless and abandoned and fled else ""


def ending_sentence(cast: Cast, state: State) -> str:
    ended = state.ended
    assert ended
    after = f" after {counted(state.rounds_fought, 'round', words=True)}" if state.rounds_fought else ""
    if ended.how == "avoided":
        return "There is no fight" + (f": {verdict(cast, state)}" if ended.met else "")
    if ended.met is not None:
        return f"The fight is over{after}: {verdict(cast, state)}"
    if ended.how == "called off":
        return f"The fight is called off{after}" + (
            f", and {cast.side_does(ended.winner, 'win')}" if ended.winner is not None else ""
        )
    if ended.how == "disengaged" and ended.winner is not None:
        return f"The sides lose touch{after}, and {cast.side_does(ended.winner, 'hold the field')}"
    if ended.how == "disengaged" and state.quiet_rounds < STALEMATE_ROUNDS:
        return f"Ten minutes have gone by with nobody hurt, so the fight peters out{after}"
    if ended.how == "disengaged":
        return (
            "Ten rounds have gone by with no hit possible and no "
            f"ground gained, so the fight peters out{after}"
        )
    if ended.winner is None:
        cause = {"defeat": "With nobody left standing, the", "rout": "With both sides in flight, the"}
        return f"{cause.get(ended.how, 'The')} fight ends{after}, and there is no victor"
    result = {"rout": "hold the field", "escape": "are left holding the field"}.get(ended.how, "win")
    return f"The fight is over{after}, and {cast.side_does(ended.winner, result)}"


def tell_ending(moments: list[Moment[State]], narration: Narration) -> Blocks:
    yield from note([ending_sentence(cast_of(moments[0]), moments[0].after)], moments[0])
