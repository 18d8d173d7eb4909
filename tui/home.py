"""The first screen."""

from contextlib import suppress
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.content import Content

from engine.basics.mistake import Mistake
from journal.campaign.episodes import latest_episode
from journal.records.summary import FightSummary, read_summary
from tui.widgets.page import Command, Page
from tui.widgets.panel import Panel
from tui.widgets.scrolling import RowList
from tui.widgets.text import ACCENT, BLANK, QUIET, line, quiet
lazy from journal.playing.episode import Episode
lazy from journal.playing.fight import Fight


class HomeScreen(Page):
    DEFAULT_CSS = """
    HomeScreen #cover { width: 72; max-width: 100%; height: auto; }
    HomeScreen #middle { height: 1fr; align: center middle; }
    """

    def __init__(self) -> None:
        super().__init__()
        self.latest: FightSummary | None = None
        self.episode: FightSummary | None = None
        self.entries: list[Command] = []
        self.menu = RowList(self._row, lambda _: self.attempt(self._open))

    def body(self) -> ComposeResult:
        self.attempt(self.resumed)
        title, foot = Panel(self._title), Panel(self._foot)
        title.styles.height, foot.styles.height = 4, 3
        yield Container(Vertical(title, self.menu, foot, id="cover"), id="middle")

    def resumed(self) -> None:
        try:
            fights = self.campaign.files("fight")
            self.latest = read_summary(fights[0]) if fights else None
            episode, _ = latest_episode(self.campaign)
            self.episode = read_summary(episode) if episode else None
        finally:
            self.entries = self._entries()
            self.menu.resize(len(self.entries), at=0)
            self.menu.styles.height = len(self.entries)

    def _entries(self) -> list[Command]:
        app, campaign = self.rangeband, self.campaign
        episodes = [Command("w", "Write", self._write, "An episode: story, throws and fights in one post")]
        if self.episode:
            episodes = [
                Command("w", "Write on", self._write, self.episode.title),
                Command(
                    "e",
                    "New episode",
                    partial(self._write, anew=True),
                    "With the same crew, from the same date",
                ),
            ]
        entries = [
            Command(
                "n", "New fight", partial(app.open, "encounters"), "Choose an encounter, or muster your own"
            ),
            Command(
                "q",
                "Quick fight",
                partial(app.open, "quick fight", campaign),
                "Your last crew against a rolled opposition",
            ),
            *episodes,
            Command(
                "c",
                "Characters",
                partial(app.open, "characters"),
                "Paste, edit and print; you can paste right here",
            ),
            Command(
                "p", "Past fights", partial(app.open, "past fights"), "And episodes: find, write up, publish"
            ),
            Command("l", "Lessons", partial(app.open, "lessons"), "Learn the rules by playing them"),
            Command("?", "The rules", partial(app.open, "rules"), "A short reference, with the tables"),
            Command("x", "Quit", self.quit, "Everything is saved as you go"),
        ]
        if self.latest and self.latest.readable and not self.latest.ended:
            entries.insert(0, Command("r", "Continue", self._continue, self.latest.title))
        elif not self.latest and not app.preferences.lessons_finished:
            first_lesson = partial(app.start_lesson, "first-fight")
            entries.insert(
                0, Command("s", "Start here", first_lesson, "A two-minute first fight, with a coach")
            )
        return entries

    def commands(self) -> list[Command]:
        return [
            Command("enter", "Open", self._open),
            Command("up", "Move", None),
            *(entry.unlisted() for entry in self.entries),
            Command("ctrl+q", "Quit", self.quit),
        ]

    def take_key(self, key: str) -> bool:
        return self.menu.key(key)

    def _title(self, width: int, height: int) -> list[Content]:
        return [
            quiet("Solo combat for Traveller, with the notes already written"),
            line(("━" * width, ACCENT)),
            line(("R A N G E B A N D", f"bold {ACCENT}")),
        ]

    def _row(self, at: int, width: int) -> Content:
        entry = self.entries[at]
        return line((entry.key, ACCENT), f"  {entry.label:<14}", (entry.about, QUIET))

    def _foot(self, width: int, height: int) -> list[Content]:
        return [
            BLANK,
            quiet(f"Your campaign is in {self.campaign.home}"),
            quiet("An unofficial, non-commercial fan tool."),
        ]

    def _open(self) -> None:
        self.entries[self.menu.at]()

    def on_paste(self, event: events.Paste) -> None:
        self.attempt(lambda: self.rangeband.open("paste", self.campaign, event.text))

    def _continue(self) -> None:
        assert self.latest
        fight = Fight.open(self.latest.path)
        # A fight that is part of the latest episode goes back to it when it ends.
        if self.episode and self.latest.id in self.episode.fights:
            with suppress(Mistake):
                self._write()
        self.rangeband.show_fight(fight)

    def _write(self, anew: bool = False) -> None:
        episode = Episode.start(self.campaign) if anew else Episode.called(self.campaign, None)
        self.rangeband.open("episode", episode, True)
