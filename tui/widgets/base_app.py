"""What a screen may ask of the app. Screens open each other by name, and never import each other."""

from typing import Any, Literal

from journal.campaign.folder import Campaign
from journal.campaign.preferences import Preferences, write_preferences
from tui.widgets.in_order import KeysInOrder
lazy from journal.playing.fight import Fight

ScreenName = Literal[
    "encounters", "quick fight", "muster", "characters", "paste", "sheet editor", "past fights", "desk", "publish",
    "lessons", "rules", "episode", "home",
]  # fmt: skip


class BaseApp(KeysInOrder):
    campaign: Campaign
    preferences: Preferences
    parting = ""
    """What to print on leaving, such as where the post is."""

    def open(self, name: ScreenName, *given: Any) -> None:
        """Show a screen over this one. `given` goes to its constructor."""
        raise NotImplementedError

    def show_fight(self, fight: Fight) -> None:
        raise NotImplementedError

    def start_lesson(self, name: str) -> None:
        raise NotImplementedError

    def finish_lesson(self, name: str) -> None:
        if name not in self.preferences.lessons_finished:
            self.preferences.lessons_finished.append(name)
            write_preferences(self.campaign.home, self.preferences)

    @property
    def in_an_episode(self) -> bool:
        return any(getattr(screen, "hosts_fights", False) for screen in self.screen_stack)

    def switch_theme(self) -> None:
        raise NotImplementedError
