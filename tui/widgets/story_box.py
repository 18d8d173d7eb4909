"""The box in which the player writes. Whatever is in it is kept as a draft until it is saved."""

import os
import shlex
import subprocess
from collections.abc import Callable
from pathlib import Path

from textual import events
from textual.app import SuspendNotSupported
from textual.content import Content
from textual.widgets import TextArea

from engine.mistake import Mistake
from journal.drafts import Drafts
from journal.files import handling, read_text, unused, write_text
from journal.text import clean
from journal.writing import tidied
from tui.widgets.page import Command, Page

SAVE_DRAFT_WITHIN = 0.3


class Writing(TextArea):
    """A text area that takes pasted text without its control codes."""

    def __init__(self, text: str = "", placeholder: str = "") -> None:
        super().__init__(text, classes="boxed", highlight_cursor_line=False, placeholder=Content(placeholder))
        self.cursor_blink = False

    def on_paste(self, event: events.Paste) -> None:
        event.text = clean(event.text + "\n" * event.text.endswith(("\n", "\r")))


class StoryBox(Writing):
    def __init__(self, page: Page, drafts: Drafts) -> None:
        super().__init__()
        self.page, self.drafts = page, drafts
        self.place: str | None = None
        self.can_focus = False
        self._original, self._offered, self._saving = "", "", False
        self._keep: Callable[[str], object] = bool
        self._draft_line: Callable[[], str] | None = None

    @property
    def open(self) -> bool:
        return self.place is not None

    def begin(
        self,
        place: str,
        title: str,
        keep: Callable[[str], object],
        text: str = "",
        nudge: str = "",
        draft_line: Callable[[], str] | None = None,
    ) -> None:
        """`place` names the draft, and `keep` is given the finished text."""
        self.place, self._keep, self._original, self._draft_line = place, keep, text, draft_line
        self._offered = ""
        self.border_title, self.placeholder = Content(title), Content(nudge)
        self.load_text(self.drafts.texts.get(place, text))
        self.move_cursor(self.document.end)
        self.display = self.can_focus = True
        self.page.set_focus(self, scroll_visible=False)

    def commands(self) -> list[Command]:
        return [
            Command("enter", "Save", self._finish),
            Command("escape", "Keep as draft", self.close),
            Command("ctrl+n", "Paragraph", lambda: self.insert("\n\n")),
            *([Command("ctrl+g", "Draft a line", self.offer_a_line)] if self._draft_line else []),
            Command("ctrl+o", "Editor", self._edit_outside, "Write in $VISUAL or $EDITOR"),
        ]

    def on_key(self, event: events.Key) -> None:
        if event.key == "enter":
            event.stop().prevent_default()
            self.page.attempt(self._finish)

    def on_text_area_changed(self) -> None:
        if self.open and not self._saving:
            self._saving = True
            self.set_timer(SAVE_DRAFT_WITHIN, self._save_in_time)

    def _save_in_time(self) -> None:
        self._saving = False
        try:
            self.save_draft()
        except Mistake as mistake:
            self.app.clear_notifications()
            self.page.complain(mistake)

    def save_draft(self) -> None:
        if self.place is not None:
            self.drafts.keep(self.place, "" if self.text == self._original else self.text)
        self.drafts.save()

    def safe_to_quit(self) -> bool:
        try:
            self.save_draft()
        except Mistake as mistake:
            # The terminal keeps what is printed on leaving, so even a full disk loses no words.
            self.page.rangeband.parting = "\n\n".join(
                [f"{mistake} Your unsaved words:", *self.drafts.texts.values()]
            )
        return True

    def close(self) -> None:
        try:
            self.save_draft()
        finally:
            self.place, self.can_focus = None, False
            self.page.set_focus(None)

    def _finish(self) -> None:
        if (text := tidied(self.text)) != self._original:
            self._keep(text)
        self.load_text(self._original)
        self.close()

    def offer_a_line(self) -> None:
        """Asked again, it swaps an untouched offer for another."""
        assert self._draft_line
        own = self.text.removesuffix(self._offered).rstrip(" ")
        earlier = self._offered
        self._offered = next((text for _ in range(20) if (text := self._draft_line()) != earlier), earlier)
        self.replace(f"{own} {self._offered}".lstrip(" "), (0, 0), self.document.end)
        self.move_cursor(self.document.end)

    def _edit_outside(self) -> None:
        editor = os.environ.get("VISUAL") or os.environ.get("EDITOR")
        if not editor:
            raise Mistake("Set VISUAL or EDITOR to your editor's command, and then start Rangeband again.")
        # Beside the record and not in a temporary folder, so that it outlasts a crash.
        path = unused(Path(self.drafts.path).with_suffix(".passage.md"))
        write_text(path, self.text)
        failure = None
        try:
            with self.app.suspend():
                try:
                    subprocess.run([*shlex.split(editor, posix=os.name != "nt"), str(path)], check=False)
                except (OSError, ValueError) as error:
                    failure = f"{editor}: it cannot be run: {getattr(error, 'strerror', error)}."
        except SuspendNotSupported:
            failure = "This terminal cannot hand over to an editor."
        self.replace(clean(read_text(path)).rstrip(), (0, 0), self.document.end)
        self.move_cursor(self.document.end)
        self.save_draft()
        with handling(path, "removed"):
            path.unlink()
        if failure:
            raise Mistake(failure)
