"""Lessons: an encounter, and a script with one step for each prompt. docs/files.md describes the format."""

from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from engine.basics.mistake import Mistake, within
from engine.basics.names import key, look_up
from engine.core.encounter import Encounter
from engine.core.prompts import Choice, Chosen, Prompt, Reply, Roll, Throw
from engine.core.state import FightState
from engine.play.turns import advance, begin, system_of
from journal.basics.files import files_in, read_toml
from journal.campaign.folder import Campaign

SHIPPED = Path(__file__).parents[1] / "data" / "lessons"


class LessonStep(Struct, frozen=True, forbid_unknown_fields=True):
    ask: str
    """The `why` of the prompt that this step answers."""
    say: str = ""
    """What the coach says. A step with nothing to say does not stop."""
    quiz: bool = False
    dice: tuple[int, ...] = ()
    total: int = 0
    choose: str | int | tuple[int, ...] | None = None
    orders: tuple[dict[str, Any], ...] = ()
    test: dict[str, Any] = {}

    def answers(self, prompt: Prompt) -> bool:
        return key(prompt.why) == key(self.ask)

    def reply(self, state: FightState, prompt: Prompt) -> Reply:
        if not self.answers(prompt):
            raise Mistake(f'the lesson has a step for "{self.ask}" where the rules ask for "{prompt.why}".')
        ids = {sheet.name: who for who, sheet in enumerate(state.sheets)}

        def named(given: dict[str, Any]) -> dict[str, Any]:
            return given | {
                f: look_up("fighter", str(given[f]), ids) for f in ("who", "enemy", "target") if f in given
            }

        try:
            if isinstance(prompt, Throw):
                return Roll("app", self.total or sum(self.dice), self.dice)
            if isinstance(prompt, Choice) and isinstance(self.choose, str):
                return Chosen(look_up("choice", self.choose, {str(each): each for each in prompt.options}))
            if isinstance(prompt, Choice):
                return msgspec.convert({"option": self.choose}, Chosen)
            rows = self.orders or [self.test or {"choose": self.choose}]
            return system_of(state).written_reply(prompt, [*map(named, rows)])
        except msgspec.ValidationError as error:
            raise Mistake(f'the lesson\'s step for "{self.ask}" is wrong: {error}.') from None


class Lesson(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    about: str
    steps: tuple[LessonStep, ...]
    finish: str
    encounter: str | dict[str, Any] = ""
    crew: tuple[str, ...] = ()
    """A lesson with a crew in place of an encounter is an episode."""
    write: str = ""
    """What the coach says when the fight is over, until the learner has written some story."""
    aside: str = ""


def same_answer(given: Reply, scripted: Reply) -> bool:
    if isinstance(given, Roll) and isinstance(scripted, Roll):
        return given.total == scripted.total and given.faces in ((), scripted.faces)
    return given.bare() == scripted.bare()


def lesson_files(campaign: Campaign) -> dict[str, Path]:
    """Ours in order, then any in the campaign's own lessons folder, each by its file's name less a leading number."""
    paths = [path for folder in (SHIPPED, campaign.home / "lessons") for path in files_in(folder, ".toml")]
    return {path.stem.lstrip("0123456789-") or path.stem: path for path in paths}


def find_lesson(campaign: Campaign, name: str) -> str:
    names = list(lesson_files(campaign))
    return (
        names[int(name) - 1]
        if name in map(str, range(1, len(names) + 1))
        else look_up("lesson", name, {each: each for each in names})
    )


def read_lesson(path: Path) -> Lesson:
    try:
        return msgspec.convert(read_toml(path), Lesson)
    except msgspec.ValidationError as error:
        raise Mistake(f"{path}: {str(error).replace('$.', '')}.") from None


def encounter_of(campaign: Campaign, path: Path) -> Encounter:
    lesson, source = read_lesson(path), Campaign.as_shipped() if path.parent == SHIPPED else campaign
    with within(path):
        if not lesson.encounter:
            raise Mistake("it needs an encounter, or for an episode, a crew.")
        return (
            source.encounter(lesson.encounter)
            if isinstance(lesson.encounter, str)
            else source.muster(lesson.encounter)
        )


def rehearse(lesson: Lesson, encounter: Encounter) -> None:
    """Play a lesson through, so that a step that the rules do not allow is found before it has begun."""
    turn = begin(encounter)
    for number, step in enumerate(lesson.steps, 1):
        # A step for some other question only ends the script, and the learner plays on freely.
        if turn.prompt is None or not step.answers(turn.prompt):
            return
        with within(f"step {number}"):
            turn = advance(turn, step.reply(turn.state, turn.prompt))


def checked_lesson(path: Path, encounter: Encounter) -> Lesson:
    lesson = read_lesson(path)
    with within(path):
        rehearse(lesson, encounter)
    return lesson
