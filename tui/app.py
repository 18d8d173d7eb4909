"""The application."""

import gc
from dataclasses import replace
from pkgutil import resolve_name
from typing import Any, cast

from textual import events
from textual.binding import Binding
from textual.screen import Screen

from engine.basics.mistake import Mistake
from journal.campaign.folder import Campaign
from journal.campaign.preferences import read_preferences, write_preferences
from tui.themes import DARK, LIGHT
from tui.widgets.base_app import BaseApp, ScreenName
from tui.widgets.page import Page
lazy from journal.playing.episode import Episode
lazy from journal.playing.fight import Fight
lazy from journal.playing.teaching import resume_lesson, start_lesson
lazy from tui.fight.screen import FightScreen

SCREENS: dict[ScreenName, str] = {
    "home": "tui.home:HomeScreen",
    "encounters": "tui.muster.encounters:EncountersScreen",
    "quick fight": "tui.muster.quick:QuickFightScreen",
    "muster": "tui.muster.screen:MusterScreen",
    "characters": "tui.roster.screen:RosterScreen",
    "paste": "tui.roster.paste:PasteScreen",
    "sheet editor": "tui.roster.editor:SheetEditor",
    "past fights": "tui.desk.past:PastFightsScreen",
    "desk": "tui.desk.screen:DeskScreen",
    "episode": "tui.desk.episode:EpisodeScreen",
    "publish": "tui.desk.publish:PublishScreen",
    "lessons": "tui.learning.lessons:LessonsScreen",
    "rules": "tui.learning.rules:RulesScreen",
}
"""Each is imported when it is first opened, which keeps start-up quick."""


class BeforeHome(Screen[None]):
    """It lies under a fight or an episode at which the app opened, so that Home is not built until it is wanted."""

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False
        if self.app.screen is self:
            cast(BaseApp, self.app).open("home")


class Rangeband(BaseApp):
    TITLE = "Rangeband"
    CSS_PATH = "style.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS = [Binding("ctrl+q", "quit", priority=True)]

    def __init__(
        self,
        campaign: Campaign,
        fight: Fight | None = None,
        lessons: bool = False,
        episode: Episode | None = None,
    ) -> None:
        super().__init__()
        self.campaign, self._first_fight, self._at_lessons = campaign, fight, lessons
        self._first_episode = episode
        self.preferences = read_preferences(campaign.home)
        self.animation_level = "none"
        for theme in (DARK, LIGHT):
            # Without colour the red would be a dim grey, so the accent becomes the ink.
            ink = theme.foreground or theme.primary
            plain = replace(
                theme, primary=ink, variables=theme.variables | dict.fromkeys(("ours", "theirs", "hurt"), ink)
            )
            self.register_theme(plain if self.no_color else theme)
        # Assigning the theme would have the style sheet parsed twice before anything is shown.
        self.set_reactive(BaseApp.theme, (LIGHT if self.preferences.light else DARK).name)
        self.stylesheet.set_variables(self.get_css_variables())

    def get_default_screen(self) -> Screen[None]:
        if self._first_fight or self._first_episode:
            return BeforeHome()
        return cast(Page, resolve_name(SCREENS["home"])())

    def on_ready(self) -> None:
        # Start-up makes many objects and little garbage; drawing makes plenty, which is better not left to pile up.
        gc.freeze()
        gc.set_threshold(4000, 5, 5)

    def on_mount(self) -> None:
        if self._first_fight:
            try:
                self.show_fight(self._first_fight)
            except Mistake as mistake:
                self.notify(str(mistake), severity="error", markup=False)
        elif self._first_episode:
            self.open("episode", self._first_episode)
        elif self._at_lessons:
            self.open("lessons")

    def open(self, name: ScreenName, *given: Any) -> None:
        self.push_screen(resolve_name(SCREENS[name])(*given))

    def start_lesson(self, name: str) -> None:
        begun = start_lesson(self.campaign, name)
        if isinstance(begun, Episode):
            self.go_home()
            self.open("episode", begun)
        else:
            self.show_fight(begun)

    def go_home(self, or_to: Page | None = None) -> None:
        while len(self.screen_stack) > 1 and self.screen is not or_to:
            page = self.screen
            if isinstance(page, Page):
                page.put_away()
            self.pop_screen()

    def show_fight(self, fight: Fight) -> None:
        if fight.history.header.lesson and not fight.script:
            try:
                resume_lesson(self.campaign, fight)
            except Mistake as mistake:
                self.notify(f"{mistake} The fight goes on without its coach.", severity="error", markup=False)
        hosts = [each for each in self.screen_stack if isinstance(each, Page) and each.hosts_fights]
        host = hosts[-1] if hosts and not fight.script else None
        try:
            if host:
                host.host(fight)
            screen = FightScreen(fight)
        except Mistake:
            fight.close()
            raise
        self.go_home(or_to=host)
        self.push_screen(screen)

    def switch_theme(self) -> None:
        self.preferences.light = not self.preferences.light
        self.theme = (LIGHT if self.preferences.light else DARK).name
        write_preferences(self.campaign.home, self.preferences)

    async def action_quit(self) -> None:
        if all(page.may_quit() for page in reversed(self.screen_stack) if isinstance(page, Page)):
            self.exit()


def run(
    campaign: Campaign, fight: Fight | None = None, lessons: bool = False, episode: Episode | None = None
) -> None:
    app = Rangeband(campaign, fight, lessons, episode)
    app.run()
    if app.parting:
        print(app.parting)
    raise SystemExit(app.return_code)
