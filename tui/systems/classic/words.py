"""The words for a Classic fight's throws and choices."""

from msgspec.structs import replace

from engine.characters.upp import PHYSICAL
from engine.core.prompts import Choice, Option, Throw
from engine.equipment.gear import HANDS
from engine.systems.classic.model.orders import Attack
from engine.systems.classic.model.state import State
from engine.systems.classic.rules.to_hit import ToHit, to_hit_for_shot
from engine.systems.classic.steps.escape import escape_throw
from engine.systems.classic.steps.surprise import LEAD, surprise_dms
from journal.basics.english import CHARACTERISTICS, counted, number, percent, sentence, signed
from journal.basics.text import capital
from journal.notes.cast import Cast
from journal.notes.labels import itemised, need_phrase, scores_text
from tui.systems.scores import FALLING, status_of
lazy from engine.systems.classic.rules.odds import fell_chance
lazy from journal.notes.classic.actions import action_clause
lazy from journal.notes.classic.reasons import reason_text

OPTIONS = {
    "fight": ("Fight", ""),
    "avoid": ("Avoid the fight", "they will never know"),
    "flee": ("Run for it", "no more attacks"),
    "surrender": ("Surrender", "ends the fight"),
    "fight on": ("Fight on", "whatever the throw says"),
    "together": ("Draw together", "nobody gets an edge"),
    "quick draw": ("Quick draw", "2D + DEX; the highest shoots first"),
    "answer in kind": ("Answer in kind", "the aim becomes to defeat them"),
    "hold back": ("Hold back", "still kill nobody"),
    "let go": ("Let them go", "ends the fight"),
    "pursue": ("Pursue", "until they fall, give up or escape"),
}


def describe_throw(state: State, cast: Cast, throw: Throw, by_hand: bool) -> tuple[str, list[str]]:
    side = cast.side(throw.side or 0)
    match throw.why:
        case "surprise":
            dms = [
                f"{cast.side_does(each, 'throw')} 1D{f' with {itemised(own)}' if own else ', with no DM'}"
                for each in state.sides_to_go()
                for own in [surprise_dms(state, each)]
            ]
            so_far = (
                [f"{cast.side_does(state.done[0], 'have')} {state.surprise_totals[0]}"] if state.done else []
            )
            title = f"Surprise: the throw for {side}" if by_hand else "Does either side have surprise?"
            return title, [f"A lead of {LEAD} or more wins surprise", *so_far, *dms]
        case "range":
            return "At what range do they meet?", [
                f"Throw 2D with {itemised(throw.dms)}; low is near and high is far"
            ]
        case "attack":
            return _attack(state, cast)
        case "wound":
            assert throw.who is not None
            victim = state.fighters[throw.who]
            first = "" if victim.blooded or victim.kit.animal else ", and this is first blood"
            add = f" Leave out the {signed(throw.dice.add)}: the app counts it." if throw.dice.add else ""
            about = (
                f"A hit. {sentence(cast.name(victim.id) + ' is at ' + scores_text(victim.scores) + first)}"
            )
            return f"The wound to {cast.name(victim.id)}: {throw.dice}", [about + add]
        case "characteristic":
            step = 6 // len(throw.among)
            odds = ", ".join(
                f"{n * step + 1}-{n * step + step} {CHARACTERISTICS[at]}" for n, at in enumerate(throw.among)
            )
            if state.wound and state.wound.struck:
                emptied = f"{CHARACTERISTICS[state.wound.struck[-1]]} is at 0, with points left over"
                return "Where does the overflow go?", [emptied, f"Throw 1D: {odds}"]
            return "Where does first blood fall?", [f"Throw 1D: {odds}"]
        case "escape":
            return f"Can {side} get away?", []
        case "decline":
            return f"Will {side} keep out of it?", ["They have surprise, but are outnumbered"]
        case "quick draw":
            return f"How quick is {cast.name(throw.who or 0)}?", ["Throw 2D and add Dexterity"]
        case "animal attack" | "animal flee":
            return f"Will {cast.name(throw.who or 0)} {throw.why.split()[1]}?", [
                "One throw serves for all of its kind"
            ]
        case "alarm":
            return "Does anyone notice?", ["Every victim dropped quietly"]
        case "morale":
            return f"Morale for {side}", ["A quarter or more of them are down"]
        case "demand":
            return f"Will {side} give up?", [
                "They have been told to. They throw for morale, and yield if they fail"
            ]
    return _own_throw(state, cast, throw)


def _own_throw(state: State, cast: Cast, throw: Throw) -> tuple[str, list[str]]:
    name = cast.name(throw.who or 0)
    match throw.why:
        case "sleep":
            return f"Does the drug take {name}?", ["A total over Endurance brings ten minutes' sleep"]
        case "control" | "regain control":
            return f"Does {name} {'keep' if throw.why == 'control' else 'regain'} control?", [
                "In zero gravity, whoever fails is tumbling, and cannot attack until they regain control"
            ]
        case "taking cover":
            return f"Does {name} find cover?", []
    return sentence(action_clause(cast, state.actions[0], state, succeeded=False))[:-1], []


def _attack(state: State, cast: Cast) -> tuple[str, list[str]]:
    shot = state.shots[0]
    attack, target = state.attacks[shot.who], state.fighters[shot.target]
    to_hit = to_hit_for_shot(state, attack, shot)
    parts = {
        "second": ": the burst's second throw",
        "third": ": the burst's third throw",
        "group": ": a group hit, beside the target",
        "splash": ": the blast, beside the target",
    }
    part = parts.get(shot.part, "")
    at = state.field.range_between(state.fighters[shot.who], target)
    to_come = to_hit.throws - {"second": 1, "third": 2}.get(shot.part, 0)
    fells = fell_chance(replace(to_hit, throws=to_come), target)
    effect = "the target is already falling" if 0 in target.scores else f"{percent(fells)} to fell"
    throws = f", {number(to_hit.throws)} throws" if to_hit.throws > 1 and shot.part == "first" else ""
    about = [f"{capital(means_of(attack))} at {at} range{throws}; {wound_text(to_hit)}; {effect}"]
    if status_of(state, state.fighters[shot.who]) in FALLING:
        about.append(f"{cast.name(shot.who)} falls only when the round ends, since all attack at once")
    elif attack.pulled:
        about.append("A pulled blow is held back, so that it cannot kill")
    elif attack.reason not in ("", "best", "lesson") and shot.part == "first" and 0 not in target.scores:
        about.append(f"Why: {reason_text(attack.reason, cast.whose(shot.who))}")
    does = "clubs" if attack.use == "clubbed" else "attacks"
    return f"Next: {cast.name(shot.who)} {does} {cast.name(shot.target)}{part}", about


def describe_choice(state: State, cast: Cast, choice: Choice) -> tuple[str, str]:
    side = choice.side
    match choice.why:
        case "band":
            return (
                "How far apart do they start?",
                f"{state.range.capitalize()} range covers several bands",
            )
        case "stance":
            unseen = cast.side_does(side, "have surprise") if state.field.surprised is not None else ""
            return (
                f"Will {cast.side(side)} fight?",
                unseen or "This is the last chance to leave without a chase",
            )
        case "quick draw":
            return "Is it a quick draw?", "Both sides have guns, and nobody has one in hand"
        case "broken":
            return f"What now for {cast.side(side)}?", "Their morale has broken"
        case "told to yield":
            return (
                f"Will {cast.side(side)} give up?",
                "They have been told to, and have failed the throw for morale",
            )
        case "deadly force":
            return f"Will {cast.side(side)} answer in kind?", "The enemy has used a gun or a blade"
        case "pursuit":
            return f"Will {cast.side(side)} pursue?", cast.side_does(1 - side, "are running")
    assert state.wound and state.wound.thrown and choice.who is not None
    thrown, scores = state.wound.thrown, scores_text(state.fighters[choice.who].scores)
    faces = f" ({', '.join(map(str, thrown.roll.faces))})" if thrown.roll and thrown.roll.faces else ""
    what = f"First blood empties {PHYSICAL[state.wound.struck[0]]}. " if state.wound.struck else ""
    about = f"{what}{counted(thrown.points, 'point')}{faces} on {scores}"
    return f"Where does {cast.name(choice.who)} take the wound?", about


def label(state: State, choice: Choice, option: Option) -> tuple[str, str]:
    if isinstance(option, int):
        return counted(option, "band"), ""
    if option == "escape":
        return "Try to escape", need_phrase(escape_throw(state, choice.side).need or 0)
    return OPTIONS[str(option)]


def means_of(attack: Attack) -> str:
    """The weapon, and how it is used if that is not the usual way."""
    pulled = "pulled " if attack.pulled else ""
    if attack.weapon == HANDS:
        return f"a {pulled}punch"
    if attack.use == "clubbed":
        return f"a {pulled}blow with the butt of the {attack.weapon}"
    if attack.pulled:
        return f"a pulled blow with the {attack.weapon}"
    return f"{attack.use} {attack.weapon}".strip()


def wound_text(needed: ToHit) -> str:
    return (
        "no wound, but it may bring sleep"
        if needed.drugs
        else f"wound {needed.wound}{', halved' if needed.halved else ''}"
    )
