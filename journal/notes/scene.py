"""The narrator of an episode. Its fights have narrators of their own."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.core.events import Event
from engine.core.state import Moment
from engine.systems.scene.events import DaysPassed, FightJoined, Mended, SceneBegan
from engine.systems.scene.system import State
from journal.basics.english import counted, listed, verb
from journal.notes.labels import scores_text
from journal.notes.narration import Blocks, Narration, block, note
from journal.notes.narrator import Narrator

CARE = {"rest": "of rest", "hospital": "in a medical facility", "first aid": "with medical care"}


def tell_days(moments: list[Moment[State]], narration: Narration) -> Blocks:
    for moment in moments:
        event = moment.event
        assert isinstance(event, DaysPassed)
        hurt = [each for each in event.crew if each.before.wounded]
        days = f"{counted(event.days, 'day', words=True)} {CARE[event.care] if hurt else ''}".strip()
        passing = f"{days} {verb('pass', event.days > 1)}" + (
            f", to {moment.after.date}" if moment.after.date else ""
        )
        healed = [each.name for each in hurt if not each.after.wounded]
        sentences = [passing]
        sentences += [f"{listed(healed)} {verb('are', len(healed) > 1)} healed"] if healed else []
        yield from note([*sentences, *(_still_hurt(each) for each in hurt if each.after.wounded)], moment)


def _still_hurt(patient: Mended) -> str:
    after = patient.after
    if after.days_of_care:
        return f"{patient.name} needs {counted(after.days_of_care, 'more day', words=True)} of care"
    if after.serious:
        return f"{patient.name} is seriously wounded, and needs a medical facility"
    return f"{patient.name} is still at {scores_text(after.wounded or ())}"


def tell_fights(moments: list[Moment[State]], narration: Narration) -> Blocks:
    """A fight is one block here. The post puts the fight's own blocks in its place."""
    for moment in moments:
        assert isinstance(moment.event, FightJoined)
        yield replace(
            block("fight", moment.event.title, moment), fight=moment.event.id, file=moment.event.stem
        )


class SceneNarrator(Narrator[State]):
    tellers = {tell_days: (DaysPassed,), tell_fights: (FightJoined,)}
    topics = {DaysPassed: "recovery"}
    main_topic = "skill throws"
    opens_with_story = False

    def title(self, rules: str) -> str:
        return "an episode"

    def opening(self, state: State) -> str:
        return ""

    def ending(self, state: State) -> str:
        return ""

    def foot(self, state: State, changed: Sequence[str]) -> list[str]:
        return ["Played in Rangeband."]

    def heading_for(self, event: Event) -> str | None:
        return ", ".join(filter(None, (event.place, event.date))) if isinstance(event, SceneBegan) else None


NARRATOR = SceneNarrator()
