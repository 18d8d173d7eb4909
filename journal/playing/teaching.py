"""Starting and resuming a lesson."""

from engine.basics.mistake import within
from engine.basics.names import look_up, one_of
from journal.campaign.folder import Campaign
from journal.playing.episode import Episode
from journal.playing.episode_lessons import ASKS
from journal.playing.fight import Fight
from journal.playing.lessons import Lesson, checked_lesson, encounter_of, lesson_files, read_lesson
from journal.playing.script import Script
from journal.records.history import History


def start_lesson(campaign: Campaign, name: str) -> Fight | Episode:
    path = look_up("lesson", name, lesson_files(campaign))
    if (lesson := read_lesson(path)).crew:
        with within(path):
            for step in lesson.steps:
                one_of("step of an episode", step.ask, ASKS)
            crew = [campaign.find("character", each).stem for each in lesson.crew]
        return Episode.start(campaign, lesson.title, lesson=(name, crew))
    encounter = encounter_of(campaign, path)
    return Fight.start(campaign.fights, encounter, lesson=(name, checked_lesson(path, encounter)))


def lesson_of(campaign: Campaign, history: History) -> Lesson:
    return read_lesson(look_up("lesson", history.header.lesson, lesson_files(campaign)))


def resume_lesson(campaign: Campaign, fight: Fight) -> None:
    path = look_up("lesson", fight.history.header.lesson, lesson_files(campaign))
    fight.script = Script(checked_lesson(path, fight.history.encounter), fight.history)
