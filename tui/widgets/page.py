"""What every screen shares: a title line, commands on keys, and a bar that names them."""

from collections.abc import Callable, Mapping, Sequence
from typing import cast

from msgspec import Struct
from msgspec.structs import replace
from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Size
from textual.screen import Screen

from engine.basics.mistake import Mistake
from journal.basics.text import capital
from journal.campaign.folder import Campaign
from tui.widgets.base_app import BaseApp
from tui.widgets.panel import Drawn, Panel
from tui.widgets.text import ACCENT, BLANK, QUIET, line, spread
lazy from journal.playing.fight import Fight
lazy from tui.widgets.dialogs import Picker, TextPrompt
lazy from tui.widgets.words import WordsDialog

WIDE = 110
ALWAYS_SHOWN = ("?", "ctrl+p")
KEY_NAMES = {"escape": "esc", "up": "↑↓", "right": "←→", "pageup": "pgup", "delete": "del"}


def nothing() -> None:
    """What a choice such as "Stay" does."""


def key_of(event: events.Key) -> str:
    """A key as a command names it."""
    typed = event.is_printable and event.character and event.key != "space"
    return str(event.character) if typed else event.key


class Command(Struct, frozen=True):
    key: str
    label: str
    run: Callable[[], object] | None
    """None only names a key that something else handles."""
    about: str = ""
    in_bar: bool = True

    def __call__(self) -> None:
        if self.run:
            self.run()

    def unlisted(self) -> Command:
        return replace(self, in_bar=False)

    @property
    def key_name(self) -> str:
        return KEY_NAMES.get(self.key, self.key.replace("ctrl+", "^"))


class KeyBar(Panel):
    def __init__(self, page: Page) -> None:
        super().__init__(self._bar, click=self._clicked)
        self._page = page
        self._ends: list[tuple[int, Command]] = []

    def _bar(self, width: int, height: int) -> list[Content]:
        """As many commands as fit, and always the ways to help and to the rest."""
        listed = [command for command in self._page.all_commands() if command.in_bar]
        commands = [each for each in listed if each.key not in ALWAYS_SHOWN]
        last = [each for each in listed if each.key in ALWAYS_SHOWN]
        bar, self._ends = BLANK, []
        room = width + 2 - sum(len(each.key_name + each.label) + 3 for each in last)
        for command in commands + last:
            longer = line(bar, (command.key_name, f"bold {ACCENT}"), " ", command.label, "  ")
            if longer.cell_length <= room or command in last:
                bar = longer
                self._ends.append((bar.cell_length, command))
        return [bar.rstrip()]

    def _clicked(self, x: int, y: int) -> None:
        command = next((command for end, command in self._ends if x < end), None)
        if command:
            self._page.press(command.key)


class Page(Screen[None]):
    DEFAULT_CSS = "Page { background: $background; color: $foreground; overflow: hidden; }"
    AUTO_FOCUS = ""
    heading = ""
    was_covered = False
    _drawn_at = Size()
    hosts_fights = False
    """A fight opens over this screen, and comes back to it."""

    @property
    def rangeband(self) -> BaseApp:
        return cast(BaseApp, self.app)

    @property
    def campaign(self) -> Campaign:
        return self.rangeband.campaign

    @property
    def narrow(self) -> bool:
        return self.app.size.width < WIDE

    def compose(self) -> ComposeResult:
        self._drawn_at = self.app.size
        self.set_class(self.narrow, "-narrow", update=False)
        yield Panel(self._top_line, id="top")
        yield from self.body()
        yield KeyBar(self)

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def commands(self) -> list[Command]:
        raise NotImplementedError

    def status(self) -> str:
        return ""

    def take_key(self, key: str) -> bool:
        """Deal with a key that is not a command, such as an arrow."""
        return False

    def lay_out(self) -> None:
        """Set whatever depends on the state but is not drawn by a panel: sizes, titles, what is in view."""

    def put_away(self) -> None:
        """Save and release whatever the screen holds. It may be called twice."""

    def host(self, fight: Fight) -> None:
        """If it hosts fights: one is about to open over it."""

    def may_quit(self) -> bool:
        return True

    def leave(self) -> None:
        self.put_away()
        self.app.pop_screen()

    def quit(self) -> None:
        self.app.call_later(self.app.action_quit)

    def on_unmount(self) -> None:
        self.attempt(self.put_away)

    def _top_line(self, width: int, height: int) -> list[Content]:
        title = line(("Rangeband", f"bold {ACCENT}"), (f" · {self.heading}" if self.heading else "", "bold"))
        return [spread(title, line((self.status(), QUIET)), width)]

    def all_commands(self) -> list[Command]:
        return [
            *self.with_words(self.commands()),
            Command(
                "ctrl+t", "Theme", self.rangeband.switch_theme, "Switch between dark and light", in_bar=False
            ),
            Command("ctrl+q", "Quit", self.quit, in_bar=False),
            Command("ctrl+p", "More", self._list_commands),
        ]

    def with_words(self, commands: list[Command]) -> list[Command]:
        """Where ? already does something, or would be typed, the words are still among the commands of Ctrl+P."""
        free = not self.is_typing and all(each.key != "?" for each in commands)
        about = "What the words and symbols on this screen mean"
        return [*commands, Command("?" if free else "", "Words", self.explain_words, about, in_bar=free)]

    @property
    def is_typing(self) -> bool:
        return bool(self.focused)

    def explain_words(self) -> None:
        self.app.push_screen(WordsDialog(self))

    def _list_commands(self) -> None:
        commands = [each for each in self.all_commands()[:-1] if each.run]
        rows = [
            line((f"{each.key_name:>7}  ", ACCENT), f"{each.label:<16}", (each.about, QUIET))
            for each in commands
        ]
        self.pick("Commands", rows, lambda index: commands[index]())

    def on_key(self, event: events.Key) -> None:
        if self.press(key_of(event)):
            event.stop().prevent_default()

    def press(self, key: str) -> bool:
        """Returns whether the key meant anything here."""
        taken = True

        def deal() -> None:
            nonlocal taken
            if command := next((each for each in self.all_commands() if each.key == key and each.run), None):
                command()
            else:
                taken = self.take_key(key)

        self.attempt(deal)
        return taken

    def attempt(self, action: Callable[[], object]) -> None:
        """Do something that the player asked for, and show either the result or what was wrong."""
        try:
            action()
        except Mistake as mistake:
            self.complain(mistake)
        self.redraw()

    def clicked_again(self, again: bool) -> None:
        """A click on the row that is already chosen does what Enter does."""
        self.attempt(self.commands()[0] if again else nothing)

    def complain(self, mistake: Mistake) -> None:
        text = str(mistake)
        self.app.notify(capital(text), severity="error", timeout=4 + len(text) / 15, markup=False)

    def tell(self, text: str) -> None:
        self.app.clear_notifications()
        self.app.notify(text, timeout=2 + len(text) / 20, markup=False)

    def redraw(self) -> None:
        if self.is_mounted and self.is_running and self in self.app.screen_stack:
            if self.has_class("-narrow") != self.narrow:
                self.set_class(self.narrow, "-narrow")
            self.lay_out()
            for widget in self.walk_children():
                if isinstance(widget, Drawn):
                    widget.redraw()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        # A screen that has never been covered was styled a moment ago, as it was built.
        event.refresh_styles = event.refresh_styles and self.was_covered
        self.attempt(self.resumed)

    def on_screen_suspend(self) -> None:
        self.was_covered = True

    def resumed(self) -> None:
        """Catch up with whatever another screen has changed."""

    def on_resize(self) -> None:
        # A screen is also told its size as it opens, when it has only just been drawn.
        if self._drawn_at != self.app.size:
            self._drawn_at = self.app.size
            self.redraw()

    def on_descendant_focus(self) -> None:
        self.redraw()

    def pick(
        self,
        title: str,
        rows: Sequence[str | Content],
        then: Callable[[int], object],
        at: int = 0,
        about: str = "",
    ) -> None:
        self.app.push_screen(Picker(self, title, rows, then, at, about))

    def choose(self, title: str, options: Mapping[str, Callable[[], object]], about: str = "") -> None:
        self.pick(title, list(options), lambda index: list(options.values())[index](), about=about)

    def ask_text[T](
        self,
        title: str,
        read: Callable[[str], T],
        then: Callable[[T], object],
        value: str = "",
        about: str = "",
    ) -> None:
        """`read` may raise Mistake, which is shown under the text until it is put right."""
        self.app.push_screen(TextPrompt(self, title, read, then, value, about))
