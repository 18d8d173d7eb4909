"""Notes on the solo tools."""

from engine.core.asides import FreeThrown, OracleAsked, ReactionThrown
from engine.core.events import Event
from engine.core.state import Moment, S
from journal.notes.labels import bracketed
from journal.notes.narration import Blocks, Narration, note

REACTIONS = {
    "violent": "they attack at once",
    "very hostile": "they are hostile, and attack on 5+",
    "hostile": "they are hostile, and attack on 8+",
    "unfriendly": "they are hostile, and might attack",
}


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
        total = f", making {event.total}" if event.dms else ""
        result = REACTIONS.get(event.reaction, f"they are {event.reaction}")
        return [f"The reaction throw is {event.roll.total}{bracketed(event.dms)}{total}: {result}"]
    assert isinstance(event, FreeThrown)
    purpose = event.purpose.rstrip(".")
    purpose = f" {purpose}" if purpose.startswith(("to ", "for ")) else (f" ({purpose})" if purpose else "")
    needing = f", needing {event.target}+," if event.target is not None else ""
    faces = (
        f" ({', '.join(map(str, event.roll.faces))})"
        if event.roll.faces != (event.total,) and event.roll.faces
        else ""
    )
    result = "" if event.success is None else ": a success" if event.success else ": a failure"
    return [f"A throw of {event.throw}{purpose}{needing} comes to {event.total}{faces}{result}"]


def tell_asides(moments: list[Moment[S]], narration: Narration) -> Blocks:
    for moment in moments:
        yield from note(aside_sentences(moment.event), moment)


ASIDE_TOPICS: dict[type[Event], str] = {OracleAsked: "oracle", ReactionThrown: "reaction"}
