"""Learning within a fight: what the coach says, which practice questions are due, and "why?"."""

from functools import partial
from itertools import islice

from engine.core.prompts import Chosen
from journal.notes.practice import Quiz
from journal.playing.fight import Fight
from tui.systems.session import Session
from tui.widgets.base_app import BaseApp
from tui.widgets.page import Command, Page
from tui.widgets.text import paragraph
lazy from journal.notes.blocks import Block
lazy from journal.notes.narrators import narrator_for
lazy from journal.notes.why import Point
lazy from journal.reference.why import about_note
lazy from tui.widgets.dialogs import Reader
lazy from tui.widgets.rule_pages import show_why

OFF_SCRIPT = (
    "You have left the lesson, so the dice are no longer fixed. Play on as you like, or press u to go back."
)
NOTES_OFFERED, MOST_AT_ONCE = 60, 4


def coach_says(fight: Fight, quizzing: bool) -> str:
    if not (script := fight.script):
        return ""
    if script.finished:
        return script.lesson.write if wants_story(fight) else script.lesson.finish
    step = script.step_for(fight.prompt)
    if step and step.quiz and not quizzing:
        return "Now go on, with Enter."
    return step.say if step else OFF_SCRIPT if fight.prompt else ""


def note_a_finished_lesson(app: BaseApp, fight: Fight) -> None:
    if fight.script and fight.script.finished:
        app.finish_lesson(fight.history.header.lesson)


def wants_story(fight: Fight) -> bool:
    return bool(fight.script and fight.script.lesson.write and not fight.history.written())


def quizzes_due(fight: Fight, since: int) -> list[Quiz]:
    """For what has happened from a step on, and then for the prompt that is waiting."""
    history, due = fight.history, list[Quiz]()
    step = fight.script.step_for(fight.prompt) if fight.script else None
    if not (history.controls.practice or (step and step.quiz)):
        return due
    narrator = narrator_for(history.encounter.rules)
    if history.controls.practice:
        # What the player has just chosen for themselves is no question.
        fresh = [
            step
            for step in history.path[-50:]
            if step.id >= since and not (step.asked and isinstance(step.reply, Chosen))
        ]
        moments = [moment for step in fresh for moment in history.moments_of(step)]
        due = list(islice(filter(None, map(narrator.quiz_after, moments)), MOST_AT_ONCE))
    if quiz := narrator.quiz_before(fight.state, fight.prompt):
        due.append(quiz)
    return due


def explain_a_note(session: Session, blocks: list[Block]) -> None:
    notes = [block for block in reversed(blocks) if block.kind == "note" and not block.prose][:NOTES_OFFERED]

    def explain(at: int) -> None:
        show_why(session.page, about_note(session.fight.history, notes[at]))

    session.page.pick("Which note?", [block.text for block in notes], explain)


def explain_the_step(session: Session, blocks: list[Block], quizzing: bool) -> None:
    state = session.fight.state
    points = session.question.why() or narrator_for(state.encounter.rules).about_prompt(
        state, session.fight.prompt
    )
    if quizzing:
        points = [Point(point.rule, rows=point.rows) for point in points]
    show_why(session.page, points, Command("n", "Explain a note", lambda: explain_a_note(session, blocks)))


def show_an_aside(page: Page, aside: str) -> None:
    page.app.push_screen(Reader(page, "An aside", partial(paragraph, aside)))
