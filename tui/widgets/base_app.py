"""What a screen may ask of the app. Screens open each other by name, and never import each other."""

from typing import TYPE_CHECKING, Any, Literal

from journal.campaign.folder import Campaign
from journal.campaign.preferences import Preferences
from tui.widgets.in_order import KeysInOrder

if TYPE_CHECKING:
    from journal.playing.fight import Fight

ScreenName = Literal[
    "encounters", "quick fight", "muster", "characters", "paste", "sheet editor", "past fights", "desk", "publish",
    "lessons", "rules", "episode",
]  # fmt: skip


class BaseApp(KeysInOrder):
    campaign: Campaign
    preferences: Preferences
    parting = ""
    """What to print on leaving, such as where the post is."""

    def open(self, name: ScreenName, *given: Any) -> None:
        """Show a screen over this one. `given` goes to its constructor."""
        raise NotImplementedError

    def show_fight(self, fight: "Fight") -> None:
        raise NotImplementedError

    def start_lesson(self, name: str) -> None:
        raise NotImplementedError

    def switch_theme(self) -> None:
        raise NotImplementedError
