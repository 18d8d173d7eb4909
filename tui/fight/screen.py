"""The fight: the field, one question at a time, and the journal."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.content import Content

from engine import systems
from engine.classic.state import State
from engine.mistake import Mistake
from journal.campaign.plan import plan_of
from journal.chronicle import Chronicle
from journal.drafts import Drafts
from journal.fight import Fight
from journal.learning.practice import Quiz
from journal.lines import Seated
from journal.notes import frame
from journal.publishing import Posts
from journal.story.drafting import cue_at, draft, story_so_far
from journal.writing import new_prose
from tui.fight import coach, tools
from tui.fight.abbreviated.gauge import gauge_lines
from tui.fight.asking import app_throws, question_for
from tui.fight.corrections import correct_an_answer
from tui.fight.field import FieldView
from tui.fight.journal_pane import JournalView
from tui.fight.questions.ending import EndingQuestion
from tui.fight.questions.question import Question
from tui.fight.questions.quiz import QuizQuestion
from tui.fight.sheets import sheet_lines
from tui.fight.steps import steps_line
from tui.widgets.dialogs import Reader
from tui.widgets.ink import QUIET, paragraph
from tui.widgets.page import Command, Page, nothing
from tui.widgets.panel import Panel
from tui.widgets.story_box import StoryBox

BARS = 3
"""The title, the steps and the keys."""
LEAST_JOURNAL, LEAST_QUESTION = 4, 14


class FightScreen(Page):
    question: Question

    def __init__(self, fight: Fight) -> None:
        super().__init__()
        self.fight, self.chronicle = fight, Chronicle(fight.history)
        self.drafts = Drafts(fight.record.path)
        self.journal, self.reading = JournalView(), False
        self.journal.fresh_from = len(fight.history.steps)
        self.nudge = self.coaching = ""
        self.quizzes: list[Quiz] = []

    def body(self) -> ComposeResult:
        self.quizzes = coach.quizzes_due(self, len(self.fight.history.steps))
        self.show_journal()
        self.catch_up()
        yield Panel(lambda width, _: [steps_line(self.question.state, width)], id="steps")
        self.field = Panel(self._field, classes="boxed")
        self.asking = Panel(
            lambda *size: self.question.lines(*size), click=self._click, classes="boxed active"
        )
        self.prompting = Panel(
            self._nudge, click=lambda *_: self.attempt(self._write), title="Your story", classes="boxed"
        )
        self.story = StoryBox(self, self.drafts)
        self.story.display = False
        with Container(classes="columns"):
            self.coach = Panel(lambda width, _: paragraph(self.coaching, width), classes="boxed")
            self.play = Vertical(self.field, self.asking, self.coach, id="play")
            yield self.play
            self.pages = Panel(self.journal.lines, wheel=self._wheel, classes="boxed fill")
            yield Vertical(self.pages, self.prompting, self.story, id="pages")

    def show_journal(self) -> None:
        history = self.fight.history
        blocks = [*frame.opening(history), *self.chronicle.body(), *frame.aftermath(history)]
        self.journal.show(list(self.chronicle.marked(blocks)))

    def catch_up(self) -> None:
        """Bring the question, the journal and the post into line with the record."""
        fight, history = self.fight, self.fight.history
        self.heading = f"{history.title} · {history.encounter.rules} rules"
        self.coaching = coach.coach_says(self)
        where = "" if fight.prompt else self._publish()
        # The journal would give away the answer to a question about what has just happened.
        if not self.quizzes or self.quizzes[0].state is fight.state:
            self.show_journal()
        cue = cue_at(history, history.now)
        self.nudge = cue.nudge if cue else "Where are they, and what brought them here?"
        if self.quizzes:
            self.question = QuizQuestion(self.quizzes[0], self._quiz_answered)
        elif fight.prompt:
            self.question = question_for(fight.state, fight.prompt, fight.suggestion(), history.seats)
        else:
            self.question = EndingQuestion(fight.state, where, self._onward())

    def _quiz_answered(self) -> None:
        del self.quizzes[0]
        self.catch_up()

    def _publish(self) -> str:
        stem = self.fight.record.path.stem
        try:
            path = Posts(self.campaign.posts).publish(stem, self.fight.history)
        except Mistake as mistake:
            return f"The fight is saved, but its post is not. {mistake}"
        beside = "You have edited the post, so this version is" if path.stem != stem else "Your post is"
        self.rangeband.parting = f"{beside} in {path}"
        return self.rangeband.parting

    def act(self, change: Callable[[], object]) -> None:
        steps, state, seats = len(self.fight.history.steps), self.fight.state, self.fight.history.seats
        change()
        if self.fight.state is not state or self.fight.history.seats != seats:
            self.quizzes = coach.quizzes_due(self, steps)
        if len(self.fight.history.steps) > steps:
            self.journal.fresh_from = steps
        self.catch_up()

    def status(self) -> str:
        dice = {"app": "app dice", "own": "your dice for your side"}.get(
            self.fight.history.seats.dice, "real dice"
        )
        return f"{'practice · ' * self.fight.history.seats.practice}{dice} · saved"

    def lay_out(self) -> None:
        """Share out the height. On a narrow screen the panes stack, and the journal has what is left."""
        width, height = self.app.size
        narrow, writing = self.narrow, self.story.open
        self.play.display = not (self.reading or (narrow and writing))
        self.story.display, self.prompting.display = writing, not (writing or narrow)
        self.prompting.styles.height = 4
        # A lone top border puts no space round its title.
        titles = {
            self.field: "Field",
            self.asking: self.question.title,
            self.coach: "Coach",
            self.pages: "Journal",
        }
        for panel, title in titles.items():
            panel.entitle(f" {title} " if narrow else title)
        self.asking.set_class(not writing, "active")
        inner, border = (width - 2, 1) if narrow else (width * 11 // 20 - 4, 2)
        self.coach.display = bool(self.coaching)
        self.coach.styles.height = coaching = border + len(paragraph(self.coaching, inner))
        room = height - BARS - coaching * bool(self.coaching)
        if narrow:
            field = 1 + len(self._field(inner, max(4, room // 2 - 2 - bool(self.coaching))))
            least = LEAST_JOURNAL * (not self.coaching)
            asking = 1 + len(self.question.lines(inner, max(3, room - field - least - 1)))
            self.field.styles.height, self.asking.styles.height = field, asking
            self.pages.display = not self.play.display or room - field - asking > 1
        else:
            self.field.styles.height = 2 + len(self._field(inner, max(5, room - LEAST_QUESTION - 2)))
            self.asking.styles.height, self.pages.display = "1fr", True

    def _field(self, width: int, height: int) -> list[Content]:
        state, focus = self.question.state, self.question.focus
        return (
            FieldView(state, focus).lines(width, height)
            if isinstance(state, State)
            else gauge_lines(state, focus, width, height)
        )

    def _nudge(self, width: int, height: int) -> list[Content]:
        kept = self.drafts.texts.get("story")
        return paragraph(f"Draft: {kept[:400]}" if kept else self.nudge, width, QUIET)

    def commands(self) -> list[Command]:
        if self.story.open:
            return self.story.commands()
        if self.reading:
            keys = [
                Command(key, "Back to the fight", self._toggle_journal, in_bar=key == "tab")
                for key in ("tab", "escape", "enter")
            ]
            return [
                *keys,
                Command("up", "Scroll", None),
                Command("w", "Write", self._write),
                Command("?", "Explain a note", lambda: coach.why(self)),
            ]
        fight, playing = self.fight, self.fight.prompt is not None
        drafted = "story" in self.drafts.texts
        commands = [
            Command("enter", self.question.confirm, self._confirm),
            *self.question.commands(),
            Command("w", "Your draft" if drafted else "Write", self._write, "Write some story here"),
            Command("u", "Undo", lambda: self._step(fight.undo, "undo")),
            Command("?", "Why", lambda: coach.why(self), "The rule behind this step, or behind any note"),
            *[Command("a", "Aside", lambda: coach.show_aside(self))]
            * bool(fight.script and fight.script.lesson.aside and not playing),
            Command(
                "y",
                "Redo",
                lambda: self._step(fight.redo, "redo"),
                "With the same dice",
                bool(fight.history.redos),
            ),
            Command(
                "tab", "Journal", self._toggle_journal, "Read the journal on the whole screen", self.narrow
            ),
            Command("d", "Dice", lambda: tools.choose_dice(self), "The app's dice, or real ones", playing),
            Command(
                "c",
                "Change",
                lambda: correct_an_answer(self),
                "Mend a die, a placing or any order",
                False,
            ),
            *[Command("r", "Referee", self._referee, "DMs, overruling, something else, reinforcements…")]
            * playing,
            Command("o", "Oracle", lambda: tools.solo_tools(self), "Oracle, reaction or a free throw"),
            Command("i", "Sheets", self._sheets, "Everyone's gear, ammunition and blows", False),
            Command("e", "Desk", self._desk, "Edit the whole post", False),
            Command("p", "Publish", self._publishing, "Preview and export the post", False),
        ]
        if playing:
            commands += [
                Command("f", "Forecast", self._forecast, "How it tends to end from here"),
                Command(
                    "m",
                    "Manual or auto",
                    lambda: tools.choose_seats(self),
                    "Who gives each fighter's orders",
                    False,
                ),
                Command(
                    ">",
                    "Play this round",
                    lambda: self.act(fight.play_round),
                    "With the app's dice; can be undone",
                    False,
                ),
                Command(
                    "!",
                    "Play it out",
                    lambda: self.act(fight.play_out),
                    "With the app's dice; can be undone",
                    False,
                ),
                Command(
                    "P",
                    "Practice",
                    self._practise,
                    "Work out DMs, ranges and wounds yourself",
                    False,
                ),
                Command("x", "End the fight", self._end, "Stop here and write the post", False),
            ]
        commands.append(Command("escape", "Home", self.leave, "The fight is saved, and can be continued"))
        # A key that is part of the dice being typed is not a command.
        return [each for each in commands if not self.question.claims(each.key)]

    def _onward(self) -> list[Command]:
        return [
            Command("", "Desk", self._desk, "Read the post and write the story into it"),
            Command("", "Aftermath", self._aftermath, "Recovery, and whether it goes on the sheets"),
            Command("", "Publish", self._publishing, "Other formats, and the clipboard"),
            *[Command("", "Lessons", self._lessons, "On to the next")] * bool(self.fight.script),
            Command("", "Rematch", self._rematch, "The same sides again"),
            Command("", "Home", self.leave),
        ]

    def take_key(self, key: str) -> bool:
        if self.story.open:
            return key == "tab"
        if key in ("pageup", "pagedown"):
            self.journal.page(1 if key == "pagedown" else -1)
        elif self.reading:
            self.journal.scroll({"up": -1, "down": 1, "home": -(10**6), "end": 10**6}.get(key, 0))
        elif not self.question.take_key(key):
            return False
        if app_throws(self.question):
            self._confirm()
        return True

    def _confirm(self) -> None:
        if reply := self.question.reply():
            self.act(lambda: self.fight.play(reply))

    def _click(self, x: int, y: int) -> None:
        if not self.story.open:
            self.clicked_again(self.question.click(y))

    def _wheel(self, by: int) -> None:
        self.attempt(lambda: self.journal.scroll(3 * by))

    def _toggle_journal(self) -> None:
        self.reading, self.journal.back = not self.reading, 0

    def _step(self, step: Callable[[], bool], name: str) -> None:
        def take() -> None:
            if not step():
                self.tell(f"There is nothing to {name}.")

        self.act(take)

    def _write(self) -> None:
        history = self.fight.history
        cue = cue_at(history, history.now)
        self.story.begin(
            "story",
            "Your story",
            lambda text: self.act(lambda: self.fight.save([new_prose(history, history.now, text)])),
            nudge=self.nudge,
            draft_line=(lambda: draft(cue, story_so_far(history), Random())) if cue else None,
        )

    def _end(self) -> None:
        def end() -> None:
            self.act(lambda: self.fight.interpose(systems.call_off(self.fight.state)))

        self.choose("End the fight here?", {"End it, and write the post": end, "Fight on": nothing})

    def _practise(self) -> None:
        seats = self.fight.history.seats
        self.act(lambda: self.fight.save([Seated(replace(seats, practice=not seats.practice))]))

    def _referee(self) -> None:
        from tui.fight.referee import Chair

        Chair(self).open()

    def _aftermath(self) -> None:
        from tui.fight.aftermath import AftermathScreen

        self.app.push_screen(AftermathScreen(self.fight))

    def _lessons(self) -> None:
        from tui.learning.lessons import LessonsScreen

        self.app.push_screen(LessonsScreen())

    def _sheets(self) -> None:
        self.app.push_screen(Reader(self, "Fighters", lambda width: sheet_lines(self.fight.state, width)))

    def _forecast(self) -> None:
        from tui.widgets.forecasting import ForecastDialog

        self.app.push_screen(ForecastDialog(self, self.fight.turn))

    def _desk(self) -> None:
        from tui.desk.screen import DeskScreen

        self.app.push_screen(DeskScreen(self.fight, self.drafts, self.catch_up))

    def _publishing(self) -> None:
        from tui.desk.publish import PublishScreen

        self.app.push_screen(PublishScreen([(self.fight.record.path, self.fight.history)]))

    def _rematch(self) -> None:
        from tui.muster.screen import MusterScreen

        self.app.push_screen(MusterScreen(plan_of(self.campaign, self.fight.history.encounter)))

    def may_quit(self) -> bool:
        return self.story.safe_to_quit()

    def put_away(self) -> None:
        with suppress(Mistake):
            self.story.save_draft()
        self.fight.close()
