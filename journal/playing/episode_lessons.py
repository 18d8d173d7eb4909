"""A lesson that is an episode. Each step asks for one kind of thing, and any of that kind will do."""

from collections import Counter

from engine.basics.names import one_of
from engine.core.asides import CharacteristicTested, FreeThrown, OracleAsked, ReactionThrown, SkillThrown
from engine.core.events import Event
from engine.systems.scene.events import DaysPassed, FightJoined, SceneBegan
from journal.records.history import History
lazy from journal.playing.lessons import Lesson, LessonStep

ASKS: dict[str, tuple[type[Event], ...]] = {
    "story": (),
    "scene": (SceneBegan,),
    "skill": (SkillThrown, CharacteristicTested),
    "oracle": (OracleAsked, ReactionThrown, FreeThrown),
    "days": (DaysPassed,),
    "fight": (FightJoined,),
}


def next_step(lesson: Lesson, history: History) -> LessonStep | None:
    """The first that has not been done. A kind that is asked for twice must be done twice."""
    done = Counter(
        ask for moment in history.moments for ask, kinds in ASKS.items() if isinstance(moment.event, kinds)
    )
    done["story"] = len(history.written())
    for step in lesson.steps:
        ask = one_of("step of an episode", step.ask, ASKS)
        if not done[ask]:
            return step
        done[ask] -= 1
    return None
