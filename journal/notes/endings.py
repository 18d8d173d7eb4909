"""What any rule system says once a fight is over."""

from collections.abc import Iterable, Mapping

from engine.core.encounter import Settings
from engine.core.events import Recovered
from engine.core.state import FightState
from journal.basics.english import counted, listed, verb
from journal.notes.labels import scores_text


def fate(
    at_the_end: FightState, who: int, recovered: Recovered | None, gone: str = "", scored: bool = True
) -> str:
    """How someone ends the fight, and what they recover to. `gone` says how they left it, if they did."""
    fighter, came = at_the_end.fighters[who], at_the_end.sheets[who]
    gone = gone or ("" if fighter.condition == "fighting" or fighter.down else fighter.condition)
    gone = f"{gone}, " if gone else ""
    if fighter.condition == "dead":
        return f"{gone}dead"
    if fighter.scores == fighter.fresh and not recovered:
        gone += "asleep, " if fighter.condition == "asleep" else ""
        return f"{gone}no new wound" if came.wounded else f"{gone}unhurt"
    state = gone + (fighter.condition if fighter.down else "wounded")
    if not scored:
        return state
    if len(fighter.scores) == 1:
        return f"{state}, with {fighter.scores[0]} of {counted(fighter.fresh[0], 'hit')} left"
    text = f"{state} at {scores_text(fighter.scores)}"
    if recovered and recovered.minutes:
        wait = "three hours" if recovered.minutes > 60 else "ten minutes"
        care = ", needing medical care" if fighter.condition == "seriously wounded" else ""
        return f"{text}; wakes after {wait} at {scores_text(recovered.after)}{care}"
    if recovered and recovered.after != fighter.scores:
        if fighter.down:
            return f"{text}; comes round at {scores_text(recovered.after)}, needing medical care"
        return f"{text}; back to {scores_text(recovered.after)} once the fight is over"
    return text


def changed_settings(
    settings: Settings, changed: Iterable[str], words: Mapping[tuple[str, object], str]
) -> str:
    changes = [words[name, getattr(settings, name)] for name in changed]
    return f"In this fight {listed(changes)}." if changes else ""


def house_gear(state: FightState) -> str:
    carried = {item for sheet in state.sheets for item in sheet.weapons}
    house = state.encounter.house
    names = [each.name for each in house.weapons if each.name in carried] + [
        each.name for each in house.armour
    ]
    return f"The {listed(names)} {verb('are', len(names) > 1)} house gear, not the book's." if names else ""
