"""The words for an abbreviated fight's throws and choices."""

from engine.core.prompts import Choice, Option, Throw
from engine.systems.abbreviated.reckoning import stopped
from engine.systems.abbreviated.state import State
from engine.systems.abbreviated.tables import SITUATION_DMS
from journal.basics.english import counted, signed
from journal.notes.abbreviated.sentences import ARENAS, KINDS
from journal.notes.cast import Cast
from journal.notes.labels import scores_text

CREDIT = "This system is Matt Adams's, from Freelance Traveller issue 3"
PREPARATION = {0: "", 1: "prepared", 2: "well prepared", -1: "careless", -2: "hopeless"}


def test_number(state: State, side: int) -> str:
    if state.decisive:
        return "Decisive test"
    whose = "Test" if side == state.player_side else "Their test"
    return f"{whose} {len(state.tests_of(side)) + 1} of {state.intensity}"


def describe_throw(state: State, cast: Cast, throw: Throw) -> tuple[str, list[str]]:
    match throw.why:
        case "situation":
            return "How did it start?", ["Throw 2D: low is an ambush on you, and high is one of yours"]
        case "intensity":
            return "How intense is it?", ["2D gives both the number of tests and the danger"]
        case "kind":
            return "What kind of fight is it?", ["2 deadly, 3-7 protracted, 8-10 running, 11-12 hit-and-run"]
        case "table":
            table = (
                f"Throw 2D on the table for {KINDS[state.kind or 'deadly']}, {ARENAS[state.settings.setting]}"
            )
            last = state.tests[-1:] if throw.side == state.player_side else ()
            vignettes = [
                f"Or first press w for a vignette: {cast.name(test.taken.who)} and {test.taken.test}"
                for test in last
            ]
            return f"{test_number(state, throw.side or 0)}: what does it call for?", [table, *vignettes]
        case "test" if state.taken:
            return f"{cast.short[state.taken.who]} tests {state.taken.test}", []
        case "weapon" if state.unthrown:
            add = [f"Leave out the {signed(throw.dice.add)}: the app counts it"] if throw.dice.add else []
            return f"Damage from the {state.unthrown.weapon}: {throw.dice}", add
        case "damage":
            return f"Damage to {cast.side(throw.side or 0)}", [
                f"The danger left is {throw.dice.count}, so throw {throw.dice}"
            ]
    return f"Throw {throw.dice}", []


def describe_choice(state: State, cast: Cast, choice: Choice) -> tuple[str, str]:
    if choice.why == "situation":
        return "How did it start?", f"Throw for it, or pick. {CREDIT}"
    if choice.who is None:
        return "Does it matter who won?", "The damage is done. Decisive tests can name a winner"
    fighter = state.fighters[choice.who]
    points = (fighter.share or 0) - stopped(state, fighter) + fighter.bid
    return (
        f"Where does {cast.name(fighter.id)} take it?",
        f"{counted(points, 'point')} on {scores_text(fighter.scores)}: END first, then STR or DEX",
    )


def label(choice: Choice, option: Option) -> tuple[str, str]:
    if isinstance(option, str):
        return option.capitalize(), next(
            f"{signed(dm)} on every test" for name, dm in SITUATION_DMS.items() if name == option
        )
    assert isinstance(option, int)
    if choice.why == "decisive":
        return ("No: it ends here", "One decisive test", "Two decisive tests")[option], ""
    return f"Throw 2D{option:+}" if option else "Throw 2D", PREPARATION[option]
