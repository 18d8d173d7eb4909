"""The text areas in which the player types. Only a screen that shows one imports them, since that is slow."""

from collections.abc import Callable

from textual import events
from textual.content import Content
from textual.widgets import TextArea

from journal.basics.text import clean


class Writing(TextArea):
    """A text area that takes pasted text without its control codes."""

    def __init__(self, text: str = "", placeholder: str = "", classes: str = "boxed") -> None:
        super().__init__(text, classes=classes, highlight_cursor_line=False, placeholder=Content(placeholder))
        self.cursor_blink = self.match_cursor_bracket = False
        self.disable_messages(TextArea.SelectionChanged)

    def on_paste(self, event: events.Paste) -> None:
        # Cleaning drops one last line end, so a paste that has one is given another.
        ends_a_line = event.text.endswith(("\n", "\r"))
        event.text = clean(event.text + "\n" if ends_a_line else event.text)


class Passage(Writing):
    """Enter finishes it. Its border is the story box's, so that a letter does not have that painted again."""

    def __init__(self, changed: Callable[[], None], finish: Callable[[], None]) -> None:
        super().__init__(classes="bare")
        self._changed, self._finish = changed, finish

    def on_key(self, event: events.Key) -> None:
        if event.key == "enter":
            event.stop().prevent_default()
            self._finish()

    def on_text_area_changed(self, event: TextArea.Changed) -> None:
        event.stop()
        self._changed()

    def rewrite(self, text: str) -> None:
        """Unlike `load_text`, this can be undone."""
        self.replace(text, (0, 0), self.document.end)
        self.move_cursor(self.document.end)
