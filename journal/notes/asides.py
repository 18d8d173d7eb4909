"""Notes on the solo tools."""

from engine.core.asides import CharacteristicTested, FreeThrown, OracleAsked, ReactionThrown, SkillThrown
from engine.core.events import Event
from engine.core.prompts import DM, total_dm
from engine.core.state import FightState, Moment
from journal.basics.english import listed, signed
from journal.basics.text import capital
from journal.notes.labels import sum_text
from journal.notes.narration import Blocks, Narration, note

REACTIONS = {
    "violent": "violent, and an attack at once",
    "very hostile": "hostile, and an attack on 5+",
    "hostile": "hostile, and an attack on 8+",
    "unfriendly": "hostile, and perhaps an attack",
}


def _tries(name: str, purpose: str) -> str:
    purpose = purpose.rstrip(".")
    if purpose.endswith("?"):
        return f"{capital(purpose)} {name} throws"
    if purpose.lower().startswith("to "):
        return f"{name} tries {purpose}"
    return f"{name} throws" + (
        f" {purpose}" if purpose.startswith("for ") else f" ({purpose})" if purpose else ""
    )


def _with(dms: tuple[DM, ...], end: str = "") -> str:
    return f" with {listed(map(_dm_words, dms))}{end}" if dms else ""


def _dm_words(dm: DM) -> str:
    """A skill's name and level say what it adds."""
    if not dm.detail:
        return f"a DM of {signed(dm.value)}"
    return dm.detail if dm.rule == "skill throws" else f"{signed(dm.value)} for {dm.detail}"


def _result(success: bool) -> str:
    return "a success" if success else "a failure"


def aside_sentences(event: Event) -> list[str]:
    if isinstance(event, OracleAsked):
        question = event.question.rstrip("?")
        asked = f"A question for the oracle: {question}?" if question else "A question goes to the oracle"
        odds = "At even odds" if event.likelihood == "even" else f"As that is {event.likelihood},"
        answer = "yes" if event.yes else "no"
        return [
            asked,
            f"{odds} a yes needs {event.target}+ on 1D. The die shows {event.roll.total}: {answer}",
        ]
    if isinstance(event, ReactionThrown):
        whose = f"For the reaction of {event.subject}," if event.subject else "For a reaction,"
        result = REACTIONS.get(event.reaction, event.reaction)
        held = (
            f", which counts as {event.total}"
            if event.total != event.roll.total + total_dm(event.dms)
            else ""
        )
        return [f"{whose}{_with(event.dms, ',')} {sum_text(event.roll, total_dm(event.dms))}{held}: {result}"]
    if isinstance(event, SkillThrown):
        thrown = sum_text(event.roll, total_dm(event.dms))
        return [
            f"{_tries(event.name, event.purpose)}, "
            f"needing {event.target}+{_with(event.dms)}: {thrown}, {_result(event.success)}"
        ]
    if isinstance(event, CharacteristicTested):
        needing = f"needing {event.score} or less for {event.characteristic}"
        return [
            f"{_tries(event.name, event.purpose)}, {needing}: {sum_text(event.roll)}, {_result(event.success)}"
        ]
    assert isinstance(event, FreeThrown)
    purpose = event.purpose.rstrip(".")
    purpose = f" {purpose}" if purpose.startswith(("to ", "for ")) else (f" ({purpose})" if purpose else "")
    needing = f", needing {event.target}+," if event.target is not None else ""
    faces = (
        f" ({', '.join(map(str, event.roll.faces))})"
        if event.roll.faces != (event.total,) and event.roll.faces
        else ""
    )
    result = "" if event.success is None else f": {_result(event.success)}"
    return [f"A throw of {event.throw}{purpose}{needing} comes to {event.total}{faces}{result}"]


def tell_asides[S: FightState](moments: list[Moment[S]], narration: Narration) -> Blocks:
    for moment in moments:
        yield from note(aside_sentences(moment.event), moment)


ASIDE_TOPICS: dict[type[Event], str] = {
    OracleAsked: "oracle",
    ReactionThrown: "reaction",
    SkillThrown: "skill throws",
    CharacteristicTested: "skill throws",
}
