"""An episode: a desk at whose end play goes on."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.content import Content

from engine.basics.mistake import Mistake
from engine.characters.sheet import Sheet
from engine.play.controls import DiceMode
from engine.systems.scene.calendar import read_scene
from engine.systems.scene.events import SceneBegan
from journal.basics.english import listed
from journal.basics.files import handling
from journal.campaign.plan import blank_plan
from journal.notes.blocks import Block
from journal.notes.labels import scores_text
from journal.notes.short_names import short_names
from journal.playing.episode import Episode
from journal.playing.episode_fights import EpisodeFights
from journal.playing.episode_lessons import next_step
from journal.records.drafts import Drafts
from journal.records.lines import ControlsChanged
from journal.records.reading import read_history
from journal.records.record import Record
from journal.records.summary import joined_fight, read_summary
from tui.desk.screen import Change, DeskScreen
from tui.widgets.page import Command
from tui.widgets.panel import Panel
from tui.widgets.text import ACCENT, HURT, QUIET, line, paragraph
lazy from journal.playing.fight import Fight
lazy from journal.playing.lessons import Lesson
lazy from journal.playing.teaching import lesson_of
lazy from tui.desk.crew import choose_crew, let_days_pass, skill_throw
lazy from tui.systems.solo_tools import SoloTools

END = "end"
NOT_HERE = ("g", "G")
"""The desk's keys that draft story, which only a fight gives the facts for."""


class EpisodeScreen(DeskScreen):
    kind = "Episode"
    hosts_fights = True
    starts_at = END

    def __init__(self, episode: Episode, writing: bool = False) -> None:
        self.episode, self._writing_at_once = episode, writing
        self.fights = EpisodeFights(episode)
        self.crew: list[Sheet] = []
        self.lesson: Lesson | None = None
        if episode.history.header.lesson:
            # If its file has gone, the episode goes on without a coach.
            with suppress(Mistake):
                self.lesson = lesson_of(episode.campaign, episode.history)
        super().__init__(episode, Drafts(episode.record.path), self._finish)

    def body(self) -> ComposeResult:
        self.coach = Panel(
            lambda width, _: paragraph(self._coaching(), width), title="Coach", classes="boxed"
        )
        self.coach.display = bool(self.lesson)
        post, *below = super().body()
        yield from (post, self.coach, *below)

    def _coaching(self) -> str:
        if not self.lesson:
            return ""
        step = next_step(self.lesson, self.history)
        return step.say if step else self.lesson.finish

    def lay_out(self) -> None:
        super().lay_out()
        if self.lesson:
            self.coach.styles.height = 2 + len(paragraph(self._coaching(), self.app.size.width - 4))

    def _read_the_crew(self) -> None:
        """A broken house file hides the crew, but never stops the writing."""
        try:
            self.crew = self.episode.crew()
        except Mistake as mistake:
            self.complain(mistake)

    def on_mount(self) -> None:
        self._read_the_crew()
        if self._writing_at_once and not self.fights.unfinished():
            self.attempt(self._write)

    def _described(self, block: Block) -> Block:
        summary = self.fights.summary(block.fight, block.file)
        if isinstance(summary, Mistake):
            return replace(block, text=f"{block.text}\n{summary}")
        told = "in brief" if self.history.mark(block.key).brief else "in full"
        about = (
            f"{summary.sides}. It is told here {told}."
            if summary.ended
            else f"{summary.sides}. It is unfinished."
        )
        return replace(block, text=f"{summary.title}\n{about}")

    def _blocks(self) -> list[Block]:
        blocks = [
            self._described(each) if each.kind == "fight" else each
            for each in self.chronicle.above_the_foot()
        ]
        closing = 2 if self.history.title_page.closing else 0
        blocks.insert(
            len(blocks) - closing,
            Block("diagram", "Enter writes the next line. t sets the title, and p publishes.", key=END),
        )
        return blocks

    def _nudge(self, width: int, height: int) -> list[Content]:
        if self.drafts.texts:
            return super()._nudge(width, height)
        scene = self.episode.scene
        people = [
            line(name, (f" {scores_text(sheet.wounded)}" if sheet.wounded else "", HURT))
            for name, sheet in zip(short_names(self.crew), self.crew, strict=True)
        ]
        if missing := self.episode.missing:
            people.insert(
                0, line((f"The sheet of {listed(missing)} cannot be read; c chooses the crew", ACCENT))
            )
        facts = [line((each, QUIET)) for each in (scene.place, scene.date) if each]
        return paragraph(
            line(" · ").join([*facts, *(people or [line(("c chooses the crew", QUIET))])]), width, indent=" "
        )

    def commands(self) -> list[Command]:
        if self.story.open:
            return self.story.commands()
        block, (enter, *desk) = self.view.block, super().commands()
        here = (
            [Command("enter", "Write", self._write), Command("w", "Write", self._write, in_bar=False)]
            if block.key == END
            else [enter]
        )
        if block.kind == "fight":
            brief = self.history.mark(block.key).brief
            here = [
                Command("enter", "Open the fight", partial(self._reopen, block.fight, block.file)),
                Command(
                    "b",
                    "In full" if brief else "In brief",
                    partial(self._mark, brief=not brief),
                    "How the post tells this fight",
                ),
            ]
        elif block.key == END and (fight := self.fights.unfinished()):
            here[0] = Command("enter", "Back to the fight", partial(self._reopen, fight.id, fight.path.stem))
        for_the_crew = self, self.episode, self._take_step
        play = [
            Command("s", "Skill", lambda: skill_throw(*for_the_crew), "A throw for one of the crew"),
            Command("o", "Oracle", self._oracle, "Oracle, reaction or a free throw"),
            Command("f", "Fight", self._fight, "Start a fight, or bring in a past one"),
            Command("e", "Scene", self._scene, "A heading with a place and a date"),
            Command("d", "Days", lambda: let_days_pass(*for_the_crew), "Let time pass, and the crew heal"),
        ]
        rest = [
            Command("c", "Crew", lambda: choose_crew(*for_the_crew), "Who is in the cast"),
            Command("D", "Dice", self._dice, "The app's dice, or real ones", False),
        ]
        editing = [each for each in desk if each.key in ("[", "]", "x", "r", "h") and block.key != END]
        others = [each for each in desk if each.key not in ("[", "]", "x", "r", "h", *NOT_HERE)]
        if block.key == END:
            return [*here, *play, *(each for each in others if each.key != "w"), *rest]
        return [*here, *editing, *others, *(each.unlisted() for each in play), *rest]

    def _changed(self, show: str | None = None) -> None:
        """What has been written at the end is followed by more, so the cursor stays there."""
        self._show(END if self.view.block.key == END and (show or "").startswith("prose") else show)

    def _take_step(self, step: Callable[[], object]) -> None:
        """Take a step at the end of the episode."""
        steps = len(self.history.steps)
        step()
        if len(self.history.steps) > steps:
            self._remember(Change(self.episode.undo, self.episode.redo))
        self._read_the_crew()
        self._show(END)
        self.view.fresh = self.view.blocks[self.view.at - 1].key

    def _undo(self) -> None:
        """What was done since the episode was opened comes first, and then the steps from before."""
        if not self.undos and self.history.path[1:]:
            self.undos.append(Change(self.episode.undo, self.episode.redo))
        super()._undo()
        self._after_going_back()

    def _redo(self) -> None:
        if not self.redos and self.history.redos:
            self.redos.append(Change(self.episode.undo, self.episode.redo))
        super()._redo()
        self._after_going_back()

    def _after_going_back(self) -> None:
        self._read_the_crew()
        names, self.episode.left_alone = self.episode.left_alone, []
        if names:
            self.tell(
                f"The wounds of {listed(names)} have changed since those days, so they stay as they are."
            )

    def _why(self) -> None:
        """At the end, it is about whatever happened last."""
        at = self.view.at - (self.view.block.key == END)
        self._explain(self.view.blocks[at])

    def _oracle(self) -> None:
        SoloTools(
            self, self.episode, self.crew, lambda event: self._take_step(partial(self.episode.aside, event))
        ).menu()

    def _dice(self) -> None:
        def throw_by(dice: DiceMode) -> None:
            self.episode.save([ControlsChanged(replace(self.history.controls, dice=dice))])

        self.choose(
            "Whose dice?",
            {"The app throws": partial(throw_by, "app"), "I throw real dice": partial(throw_by, "own")},
        )

    def _scene(self) -> None:
        def begin(scene: tuple[str, str]) -> None:
            if any(scene):
                self._take_step(partial(self.episode.aside, SceneBegan(scene[0], scene[1] or date)))

        date = self.episode.scene.date
        about = (
            f"A place, and a date if it is not {date}."
            if date
            else "A place, and an Imperial date if you like: Roup, 114-1105"
        )
        self.ask_text("A new scene", read_scene, begin, about=about)

    def _fight(self) -> None:
        app, crew = self.rangeband, self.episode.crew()
        ways: dict[str, Callable[[], object]] = {
            "Quick fight: against a rolled opposition": lambda: app.open(
                "quick fight", self.campaign, None, crew
            ),
            "Muster the other side yourself": lambda: app.open(
                "muster", blank_plan([each.origin for each in crew], [])
            ),
            "A saved encounter": lambda: app.open("encounters", crew),
            "Bring in a past fight": self._bring_in,
        }
        self.choose("A fight", ways)

    def _bring_in(self) -> None:
        here = {each.id for each in self.episode.scene.fights}
        past = [
            each
            for each in map(read_summary, self.campaign.files("fight"))
            if each.readable and each.id not in here
        ]
        if not past:
            raise Mistake("There is no past fight to bring in.")

        def bring(at: int) -> None:
            self._take_step(
                partial(self.episode.join, read_history(Record(past[at].path)), played_here=False)
            )

        self.pick("Which fight?", [f"{each.title}  ({each.date}, {each.sides})" for each in past], bring)

    def _reopen(self, id: str, stem: str) -> None:
        self.rangeband.show_fight(Fight.open(joined_fight(self.history.file, id, stem).path))

    def host(self, fight: Fight) -> None:
        self._take_step(partial(self.fights.host, fight))

    def resumed(self) -> None:
        if self.app.screen is not self or not self.fights.to_settle:
            return
        try:
            if said := self.fights.settle():
                self.tell(said)
        finally:
            self._read_the_crew()
            self._show()

    def _finish(self) -> None:
        self.episode.close()
        if self.lesson and not next_step(self.lesson, self.history):
            self.rangeband.finish_lesson(self.history.header.lesson)
        if not (self.history.prose or self.history.path[1:]):
            return
        try:
            # So that `latest` means the evening, and not the last fight in it.
            with handling(self.history.file, "written"):
                os.utime(self.history.file)
            self.rangeband.parting = f"Your post is in {self._write_the_post()}"
        except Mistake as mistake:
            self.complain(Mistake(f"The episode is saved, but its post is not. {mistake}"))
