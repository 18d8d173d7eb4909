"""Sentences for wounds."""

from engine.characters.upp import Scores
from engine.core.state import Moment
from engine.systems.classic.model import events as e
from engine.systems.classic.model.state import State
from journal.basics.english import CHARACTERISTICS, counted, listed
from journal.notes.cast import Cast
from journal.notes.labels import scores_text
from journal.notes.narration import SMALL_FIGHT, Narration


def wound_sentences(moment: Moment[State], cast: Cast, narration: Narration) -> list[str]:
    event = moment.event
    if isinstance(event, e.WoundThrown):
        return [_thrown(event, narration, bool(moment.before.wound and moment.before.wound.attack.halved))]
    if isinstance(event, e.AblatWorn):
        return [f"The beam burns a point of protection off {cast.name(event.who)}'s ablat"]
    if not isinstance(event, e.Wounded):
        return []
    wound = moment.before.wound
    assert wound
    victim = moment.before.fighters[event.who]
    if len(event.before) > 1 and not any(event.after) and not wound.struck:
        placed = [f"That takes {cast.name(event.who)} from {scores_text(event.before)} to 0-0-0"]
    elif wound.attack.pulled and wound.thrown and sum(event.before) - sum(event.after) < wound.thrown.points:
        placed = [
            f"As the blow is pulled, it leaves {cast.name(event.who)} at {scores_text(event.after)}, and no worse"
        ]
    elif len(event.before) == 1:
        name, (before,), (after,) = cast.name(event.who), event.before, event.after
        destroyed = (
            ["That is twice what it can take, and nothing is left to salvage"] if event.destroyed else []
        )
        if not before:
            return destroyed or [f"It makes no difference to {name}"]
        placed = [f"That takes {name} from {counted(before, 'hit')} to {after or 'none'}", *destroyed]
    elif len(cast.sheets) > SMALL_FIGHT and not moment.before.encounter.sides[victim.side].player:
        return [_in_short(cast, event, wound.struck, narration)]
    elif wound.struck:
        placed = _first_blood(cast, event, moment.before, narration)
    else:
        drops = _drops(event.before, event.after)
        placed = [
            narration.vary(
                "placing",
                f"{cast.name(event.who)} places the wound: {drops[0]} drops {drops[1]}{drops[2]}",
                f"{cast.name(event.who)} takes it on {drops[0]}, {drops[1]}{drops[2]}",
            )
        ]
    return [*placed, _effect(cast, event, moment.before, narration)]


def _in_short(cast: Cast, event: e.Wounded, struck: tuple[int, ...], narration: Narration) -> str:
    name, scores = cast.name(event.who), scores_text(event.after)
    if not struck:
        return f"That takes {name} from {scores_text(event.before)} to {scores}"
    spills = " and spills over" if sum(map(int.__ne__, event.before, event.after, strict=True)) > 1 else ""
    score = CHARACTERISTICS[struck[0]]
    return narration.vary(
        "in short",
        f"First blood falls on {score}{spills}, leaving {name} at {scores}",
        f"It is first blood, on {score}{' with some left over' if spills else ''}, and {name} drops to {scores}",
    )


def _thrown(event: e.WoundThrown, narration: Narration, halved: bool) -> str:
    roll, dice = event.roll, event.dice
    if not roll:
        return f"The wound is a fixed {counted(event.points, 'point')}"
    if halved:
        return f"The {dice} wound comes to {roll.total + dice.add}, halved to {event.points}"
    shown = ", ".join(map(str, roll.faces)) if dice.count > 1 or dice.add else ""
    if dice.add:
        shown = (
            f"{shown or f'{roll.total} on the dice'}, {'plus' if dice.add > 0 else 'less'} {abs(dice.add)}"
        )
    shown = f" ({shown})" if shown else ""
    if not event.points:
        return f"But the {dice} wound comes to nothing{shown}: only a graze"
    return narration.vary(
        "wound",
        f"The {dice} wound comes to {event.points}{shown}",
        f"The wound is {dice}, for {counted(event.points, 'point')}{shown}",
        f"It does {counted(event.points, 'point')} on {dice}{shown}",
    )


def _drops(before: Scores, after: Scores, skip: int | None = None) -> tuple[str, str, str]:
    """The first score that drops, its fall, and the rest."""
    first, *rest = [at for at in range(3) if before[at] != after[at] and at != skip]
    more = [f"{CHARACTERISTICS[at]} from {before[at]} to {after[at]}" for at in rest]
    tail = "".join(f", {each}" for each in more[:-1]) + (f", and {more[-1]}" if more else "")
    return CHARACTERISTICS[first], f"from {before[first]} to {after[first]}", tail


def _first_blood(cast: Cast, event: e.Wounded, state: State, narration: Narration) -> list[str]:
    assert state.wound and state.wound.thrown
    at, name = state.wound.struck[0], cast.name(event.who)
    score, fall = CHARACTERISTICS[at], f"from {event.before[at]} to {event.after[at]}"
    die = narration.said.pop("struck die", 0)
    thrown = f" (a throw of {die})" if die else ""
    if narration.first("first blood"):
        opening = (
            "This is first blood, so it all lands on one random "
            f"characteristic: {score}{thrown}, which drops {fall}"
        )
    else:
        opening = narration.vary(
            "blooded",
            f"First blood falls on {name}'s {score}{thrown}, taking it {fall}",
            f"As {name}'s first wound, it goes at random to {score}{thrown}, which drops {fall}",
        )
    over = state.wound.thrown.points - event.before[at]
    if over <= 0:
        return [opening]
    if event.after == (*event.before[:at], 0, *event.before[at + 1 :]):
        return [opening]
    first, drop, rest = _drops(event.before, event.after, at)
    others = "last point" if over == 1 else f"other {over} points"
    if state.field.settings.first_blood_overflow == "chosen":
        return [opening, f"{cast.they(event.who, 'put')} the {others} on {first}, {drop}{rest}"]
    return [opening, f"The {others} spill{'s' if over == 1 else ''} at random, taking {first} {drop}{rest}"]


def _effect(cast: Cast, event: e.Wounded, state: State, narration: Narration) -> str:
    who, name = event.who, cast.name(event.who)
    if not event.injury:
        if len(event.before) == 1:
            return ""
        return narration.vary(
            "upright", f"{name} stays on {cast.their(who)} feet", f"{name} is still standing", ""
        )
    if any(shot.who == who and shot.part == "first" for shot in state.shots) and narration.first(
        ("dying blow", who)
    ):
        if narration.first("simultaneous"):
            return (
                f"That will put {cast.them(who)} down, but attacks are simultaneous, "
                f"so {cast.they(who, 'get')} {cast.their(who)} own attack first"
            )
        if len(cast.sheets) > SMALL_FIGHT:
            return ""
        return f"{name} will fall, but not before making {cast.their(who)} own attack"
    return ""


def fell_sentence(cast: Cast, falls: list[e.Fell], narration: Narration) -> str:
    phrases = {
        "unconscious": "fall unconscious",
        "seriously wounded": "go down seriously wounded",
        "dead": "die",
    }
    clauses = [
        cast.do(whos, phrase)
        for injury, phrase in phrases.items()
        if (whos := [fall.who for fall in falls if fall.injury == injury])
    ]
    when = narration.vary(
        "falling", "As the round ends", "When the wounds take effect", "At the end of the round"
    )
    tangled = any(" and " in clause for clause in clauses)
    return f"{when}, {'; '.join(clauses) if tangled else listed(clauses)}"
