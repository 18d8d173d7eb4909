"""Learning within a fight: what the coach says, which practice questions are due, and "why?"."""

from typing import TYPE_CHECKING

from engine.prompts import Chosen
from journal.campaign.preferences import write_preferences
from journal.learning.practice import Quiz, quiz_after, quiz_before
from journal.learning.why import Point, about_note, about_prompt
from tui.widgets.dialogs import Reader
from tui.widgets.ink import paragraph
from tui.widgets.page import Command

if TYPE_CHECKING:
    from tui.fight.screen import FightScreen

OFF_SCRIPT = (
    "You have left the lesson, so the dice are no longer fixed. Play on as you like, or press u to go back."
)
NOTES_OFFERED, MOST_AT_ONCE = 60, 4


def coach_says(screen: "FightScreen") -> str:
    fight = screen.fight
    if not (script := fight.script):
        return ""
    if script.finished:
        preferences, name = screen.rangeband.preferences, fight.history.header.lesson
        if name not in preferences.lessons_finished:
            preferences.lessons_finished.append(name)
            screen.attempt(lambda: write_preferences(screen.campaign.home, preferences))
        return script.lesson.finish
    step = script.step_for(fight.prompt)
    if step and step.quiz and not screen.quizzes:
        return "Now go on, with Enter."
    return step.say if step else OFF_SCRIPT if fight.prompt else ""


def quizzes_due(screen: "FightScreen", since: int) -> list[Quiz]:
    """For what has happened from a step on, and then for the prompt that is waiting."""
    fight, history = screen.fight, screen.fight.history
    due: list[Quiz] = []
    if history.seats.practice:
        fresh = [
            step
            for step in history.path[-50:]
            if step.id >= since and not (step.asked and isinstance(step.reply, Chosen))
        ]
        ids = {step.id for step in fresh}
        due = [
            quiz
            for moment in history.moments[-300:]
            if moment.beat[0] in ids and (quiz := quiz_after(moment))
        ][:MOST_AT_ONCE]
    step = fight.script.step_for(fight.prompt) if fight.script else None
    if (history.seats.practice or (step and step.quiz)) and (quiz := quiz_before(fight.state, fight.prompt)):
        due.append(quiz)
    return due


def why(screen: "FightScreen") -> None:
    from tui.learning.rules import show_why

    fight = screen.fight
    notes = [block for block in reversed(screen.journal.blocks) if block.kind == "note" and not block.prose][
        :NOTES_OFFERED
    ]

    def pick_a_note() -> None:
        screen.pick(
            "Which note?",
            [block.text for block in notes],
            lambda at: show_why(screen, about_note(fight.history, notes[at])),
        )

    if screen.reading:
        pick_a_note()
        return
    points = screen.question.why() or about_prompt(fight.state, fight.prompt)
    if screen.quizzes:
        points = [Point(point.rule, rows=point.rows) for point in points]
    show_why(screen, points, Command("n", "Explain a note", pick_a_note))


def show_aside(screen: "FightScreen") -> None:
    assert screen.fight.script
    text = screen.fight.script.lesson.aside
    screen.app.push_screen(Reader(screen, "An aside", lambda width: paragraph(text, width)))
