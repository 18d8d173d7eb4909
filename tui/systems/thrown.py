"""A throw as it lies on the table, in terms that suit any rule system."""

from msgspec import Struct

from engine.characters.injury import Injury
from engine.characters.upp import Scores
from engine.core.asides import CharacteristicTested, FreeThrown, OracleAsked, ReactionThrown, SkillThrown
from engine.core.prompts import Roll, total_dm
from engine.core.state import Moment


class Harm(Struct):
    """What a throw has cost one fighter."""

    who: int
    before: Scores
    after: Scores
    injury: Injury | None


class Thrown(Struct):
    step: int
    """The last step that added to it, since a hit's wound may come a key later."""
    what: str
    """Such as "fires at". It stands between the names of `who` and `whom`, if there are any."""
    roll: Roll | None
    verdict: str
    dm: int = 0
    target: int | None = None
    side: int | None = None
    who: int | None = None
    whom: int | None = None
    hit: bool = False
    matters: bool = True
    """If not, it is drawn large only when there is no other."""
    aimed: Thrown | None = None
    """For a throw at someone who was only near the target, the throw at the target."""
    aside: str = ""
    """Such as the weapon and the range, for where there is room."""
    wound: Roll | None = None
    points: int | None = None
    first_blood: tuple[int, Roll] | None = None
    """The characteristic on which the wound fell, and the die that picked it."""
    harms: tuple[Harm, ...] = ()


def thrown_aside(moment: Moment) -> Thrown | None:
    """The solo tools' throws, which every system has."""
    step, event = moment.beat[0], moment.event
    match event:
        case OracleAsked():
            verdict = "yes" if event.yes else "no"
            return Thrown(step, event.question or "The oracle", event.roll, verdict, target=event.target)
        case ReactionThrown():
            return Thrown(step, "Reaction", event.roll, event.reaction, total_dm(event.dms))
        case SkillThrown():
            what, verdict = (
                f"{event.name}: {event.purpose}".rstrip(": "),
                "success" if event.success else "failure",
            )
            return Thrown(step, what, event.roll, verdict, total_dm(event.dms), event.target)
        case CharacteristicTested():
            what = f"{event.name}, {event.characteristic} {event.score} or less"
            return Thrown(step, what, event.roll, "success" if event.success else "failure")
        case FreeThrown():
            verdict = {True: "success", False: "failure", None: ""}[event.success]
            what = f"{event.throw} {event.purpose}".strip()
            return Thrown(step, what, event.roll, verdict, event.total - event.roll.total, event.target)
    return None
