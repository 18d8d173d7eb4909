"""The fight: the field, one question at a time, and the journal."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.content import Content

from engine.basics.mistake import Mistake
from engine.core.prompts import Prompt, Reply
from journal.notes.practice import Quiz
from journal.playing.fight import Fight
from journal.records.drafts import Drafts
from tui.fight import coach, keys
from tui.fight.journal_pane import JournalView
from tui.fight.latest import LOOK_BACK, latest_in
from tui.fight.steps import steps_line
from tui.fight.table import OnTheTable, Table
from tui.systems.question import Question
from tui.systems.session import Session
from tui.systems.views import view_for
from tui.widgets.background import Background
from tui.widgets.page import Command, Page
from tui.widgets.panel import Panel
from tui.widgets.story_box import StoryBox
from tui.widgets.text import QUIET, paragraph
lazy from journal.posts.publishing import Posts
lazy from tui.fight.ending import EndingQuestion
lazy from tui.fight.loss import LossQuestion, newly_lost
lazy from tui.fight.quiz import QuizQuestion
lazy from tui.fight.story import LivePost

NARROWEST_JOURNAL, WIDEST_JOURNAL = 38, 66


class FightScreen(Page):
    DEFAULT_CSS = """
    FightScreen #steps { padding: 0 1; }
    FightScreen #nudge { height: 4; }
    """
    question: Question

    def __init__(self, fight: Fight) -> None:
        super().__init__()
        self.fight = fight
        self.view = view_for(fight.history.encounter.rules)
        self.drafts = Drafts(fight.record.path)
        self.journal, self.reading = JournalView(), False
        self.journal.fresh_from = len(fight.history.steps)
        self.coaching = ""
        self.latest, self.just_wrote = latest_in(fight.history), False
        self.quizzes: list[Quiz] = []
        self.lost: list[int] = []
        """Those of the player's side whose fall has yet to be acknowledged."""
        self.asked: dict[object, Question] = {}
        """Each question of this round as it was left, by what it asks."""

    def body(self) -> ComposeResult:
        self.quizzes = coach.quizzes_due(self.fight, len(self.fight.history.steps))
        self._pose_the_question()
        yield Panel(lambda width, _: [steps_line(self.question.state, width)], id="steps")
        self.table = Table(self._on_the_table, self._click, self._wheel_over)
        self.prompting = Panel(
            self._nudge,
            click=lambda *_: self.attempt(self.write),
            title="Your story",
            id="nudge",
            classes="boxed",
        )
        self.story = StoryBox(self, self.drafts)
        self.pages = Panel(self.journal.lines, wheel=self._wheel, title="Journal", classes="boxed fill")
        self.beside = Vertical(self.pages, self.prompting, self.story, id="pages")
        self.lay_out()
        yield Container(self.table, self.beside, classes="columns")

    @cached_property
    def post(self) -> LivePost:
        return LivePost(self.fight, self.journal)

    def on_mount(self) -> None:
        # Telling the fight so far is the slowest part of opening it, so the table is shown first.
        self.app.call_after_refresh(self.attempt, lambda: self.post)
        self.thinking = Background(self)
        self._think_again()

    def _think_again(self) -> None:
        """A lesson's orders are its own, and are never improved on."""
        self.thinking.start(None if self.fight.script else self.question.second_thoughts())

    def catch_up(self) -> None:
        """Bring the question, the journal and the post into line with the record."""
        # The journal would give away the answer to a question about what has just happened.
        if not self.quizzes or self.quizzes[0].state is self.fight.state:
            self.post.show()
            self.latest = latest_in(self.fight.history)
        self._pose_the_question()
        self._think_again()

    def _pose_the_question(self) -> None:
        fight, history = self.fight, self.fight.history
        self.heading = f"{history.title} · {history.encounter.rules} rules"
        self.coaching = coach.coach_says(fight, bool(self.quizzes))
        with suppress(Mistake):
            coach.note_a_finished_lesson(self.rangeband, fight)
        where = "" if fight.prompt else self._publish()
        if self.quizzes:
            waiting = getattr(self, "question", None)
            if not (isinstance(waiting, QuizQuestion) and waiting.quiz is self.quizzes[0]):
                self.question = QuizQuestion(self.quizzes[0], self._quiz_answered)
        elif fight.prompt and self.lost:
            self.question = LossQuestion(
                fight.state, self.lost, history.moments[-2 * LOOK_BACK :], self._loss_seen
            )
        elif fight.prompt:
            self.question = self._ask(fight.prompt)
        else:
            self.question = self._ending(where)

    def _ask(self, prompt: Prompt) -> Question:
        """Half-made choices outlive whatever has happened since, such as a line of story, a ruling or an undo."""
        fight, state = self.fight, self.fight.state
        question = self.view.question(state, prompt, fight.suggestion(), fight.history.controls)
        question.page = self
        what = state.round, prompt.why, prompt.side, () if question.outlives_its_answer else prompt.fighters
        if earlier := self.asked.get(what):
            question.carry_on_from(earlier)
        self.asked = {
            key: each
            for key, each in self.asked.items()
            if each.outlives_its_answer and abs(each.state.round - state.round) < 2
        }
        self.asked[what] = question
        return question

    def _quiz_answered(self) -> None:
        del self.quizzes[0]
        self.catch_up()

    def _ending(self, where: str) -> Question:
        onward = keys.onward(self, self.fight, self._desk, self.write)
        return EndingQuestion(self.fight.history, where, onward)

    def _loss_seen(self) -> None:
        self.lost = []
        self.catch_up()

    def _publish(self) -> str:
        stem = self.fight.record.path.stem
        try:
            path = Posts(self.campaign.posts, [self.fight.history]).publish()
        except Mistake as mistake:
            return f"The fight is saved, but its post is not. {mistake}"
        beside = (
            "You have edited the post, so this version is"
            if ".new" in path.stem.removeprefix(stem)
            else "Your post is"
        )
        self.rangeband.parting = f"{beside} in {path}"
        return self.rangeband.parting

    def act(self, change: Callable[[], object]) -> None:
        steps, state, controls = len(self.fight.history.steps), self.fight.state, self.fight.history.controls
        lost, self.lost = self.lost, []
        change()
        self.lost = lost if self.fight.state is state else self.lost
        self.just_wrote = False
        if self.fight.state is not state or self.fight.history.controls != controls:
            self.quizzes = coach.quizzes_due(self.fight, steps)
        if len(self.fight.history.steps) > steps:
            self.journal.fresh_from = steps
        self.catch_up()

    @property
    def session(self) -> Session:
        return Session(self, self.fight, self.act, self.question)

    def commands(self) -> list[Command]:
        if self.story.open:
            return self.story.commands()
        if self.reading:
            return self._reading_commands()
        fight, session = self.fight, self.session
        why = partial(coach.explain_the_step, session, self.journal.blocks, bool(self.quizzes))
        commands = [
            Command("enter", self.question.confirm, self.confirm),
            *self.question.commands(),
            Command(
                "w",
                "Your draft" if "story" in self.drafts.texts else "Write",
                self.write,
                "Write some story here",
            ),
            Command("u", "Undo", partial(self._step, fight.undo, "undo")),
            Command("?", "Why", why, "The rule behind this step, or behind any note"),
            Command(
                "y",
                "Redo",
                partial(self._step, fight.redo, "redo"),
                "With the same dice",
                bool(fight.history.redos),
            ),
            Command(
                "tab", "Journal", self.toggle_journal, "Read the journal on the whole screen", self.narrow
            ),
        ]
        if fight.prompt:
            about = "With the app's dice; can be undone"
            commands += [*keys.while_playing(session), *self.view.commands(session)]
            commands.append(
                Command(">", "Play this round", partial(self.play_on, fight.play_round), about, False)
            )
            commands.append(Command("!", "Play it out", partial(self.play_on, fight.play_out), about, False))
        elif fight.script and (aside := fight.script.lesson.aside):
            commands.append(Command("a", "Aside", partial(coach.show_an_aside, self, aside)))
        commands += keys.at_any_time(session)
        commands.append(Command("e", "Desk", self._desk, "Edit the whole post", False))
        commands.append(
            Command(
                "escape",
                "Episode" if self.rangeband.in_an_episode else "Home",
                self.leave,
                "The fight is saved, and can be continued",
            )
        )
        # A key that is part of the dice being typed is not a command.
        return [each for each in commands if not self.question.claims(each.key)]

    def _reading_commands(self) -> list[Command]:
        back = [
            Command(key, "Back to the fight", self.toggle_journal, in_bar=key == "tab")
            for key in ("tab", "escape", "enter")
        ]
        explain = partial(coach.explain_a_note, self.session, self.journal.blocks)
        return [
            *back,
            Command("up", "Scroll", None),
            Command("w", "Write", self.write),
            Command("?", "Explain a note", explain),
        ]

    def _step(self, step: Callable[[], bool], name: str) -> None:
        def take() -> None:
            if not step():
                self.tell(f"There is nothing to {name}.")

        self.act(take)

    def _desk(self) -> None:
        self.rangeband.open("desk", self.fight, self.drafts, self.catch_up)

    def on_paste(self, event: events.Paste) -> None:
        if not self.story.open:
            self.attempt(lambda: self.question.paste(event.text))

    def lay_out(self) -> None:
        """On a narrow screen the table has the journal at its foot, and gives way to it for reading or writing."""
        narrow, writing = self.narrow, self.story.open
        self.table.display = not (self.reading or (narrow and writing))
        self.beside.display = not (narrow and self.table.display)
        self.story.display, self.prompting.display = writing, not (writing or narrow)
        beside = max(NARROWEST_JOURNAL, min(WIDEST_JOURNAL, self.app.size.width // 3))
        self.beside.styles.width = beside if self.table.display else "1fr"

    def _on_the_table(self) -> OnTheTable:
        journal = self.journal if self.narrow else None
        return OnTheTable(
            self.question, self.latest, self.coaching, not self.story.open, journal, self.just_wrote
        )

    def status(self) -> str:
        dice = {"app": "app dice", "own": "your dice for your side"}.get(
            self.fight.history.controls.dice, "real dice"
        )
        return f"{'practice · ' if self.fight.history.controls.practice else ''}{dice} · saved"

    def _nudge(self, width: int, height: int) -> list[Content]:
        kept = self.drafts.texts.get("story")
        return paragraph(f"Draft: {kept[:400]}" if kept else self.journal.nudge, width, QUIET)

    def take_key(self, key: str) -> bool:
        if self.story.open:
            return key == "tab"
        if key in ("pageup", "pagedown"):
            # A narrow screen may have left the journal no lines to scroll.
            self.reading = self.reading or (self.narrow and key == "pageup")
            self.journal.page(1 if key == "pagedown" else -1)
        elif self.reading:
            self.journal.scroll({"up": -1, "down": 1, "home": -(10**6), "end": 10**6}.get(key, 0))
        elif not self.question.take_key(key):
            return False
        if self.question.app_throws:
            self.confirm()
        return True

    def confirm(self) -> None:
        if reply := self.question.reply():
            self.act(lambda: self._answer(reply))

    def _answer(self, reply: Reply | None, play: Callable[[Reply | None], object] | None = None) -> None:
        fight, before = self.fight, self.fight.state
        (play or fight.play)(reply)
        # In a lesson the coach speaks of each fall.
        coached = fight.script and fight.script.step_for(fight.prompt)
        self.lost = [] if coached else newly_lost(before, fight.state)
        self.asked = {what: each for what, each in self.asked.items() if each.outlives_its_answer}

    def play_on(self, play: Callable[[Reply | None], object]) -> None:
        """Fast-forward from the choices as they stand, with no practice questions on the way."""
        self.journal.fresh_from = len(self.fight.history.steps)
        self._answer(self.question.as_it_stands(), play)
        self.quizzes = coach.quizzes_due(self.fight, len(self.fight.history.steps))
        self.catch_up()

    def _click(self, section: str, x: int, y: int) -> None:
        if section == "question" and y >= 0 and not self.story.open:
            self.clicked_again(self.question.click_at(x, y))

    def _wheel_over(self, section: str, by: int) -> None:
        if section == "journal":
            self._wheel(by)
        elif section == "question":
            self.attempt(lambda: self.question.take_key("down" if by > 0 else "up"))

    def _wheel(self, by: int) -> None:
        self.attempt(lambda: self.journal.scroll(3 * by))

    def toggle_journal(self) -> None:
        self.reading, self.journal.back = not self.reading, 0

    def write(self) -> None:
        self.post.write(self.story, self._written)

    def _written(self) -> None:
        self.just_wrote = True
        self.catch_up()

    def may_quit(self) -> bool:
        return self.story.safe_to_quit()

    def put_away(self) -> None:
        with suppress(Mistake):
            self.story.save_draft()
        self.fight.close()
