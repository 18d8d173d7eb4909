"""The box in which the player writes. Whatever is in it is kept as a draft until it is saved."""

import subprocess
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property

from textual.app import SuspendNotSupported
from textual.content import Content
from textual.widget import Widget

from engine.basics.mistake import Mistake
from journal.basics.text import tidied
from journal.records.drafts import Drafts
from tui.widgets.page import Command, Page
lazy from tui.widgets.outside import editor_command
lazy from tui.widgets.writing import Passage

SAVE_DRAFT_WITHIN, LOOK_EVERY = 0.3, 0.5


class StoryBox(Widget):
    DEFAULT_CSS = "StoryBox { height: 7; }"

    def __init__(self, page: Page, drafts: Drafts) -> None:
        super().__init__(classes="boxed active")
        self.page, self.drafts = page, drafts
        self.place: str | None = None
        self.display = False
        self._original, self._offered, self._saving = "", "", False
        self._keep: Callable[[str], object] = bool
        self._draft_line: Callable[[], str] | None = None

    @cached_property
    def passage(self) -> Passage:
        """It is made when the player first writes, so that a screen opens without waiting for it."""
        passage = Passage(self._changed, lambda: self.page.attempt(self._finish))
        self.mount(passage)
        return passage

    @property
    def text(self) -> str:
        return self.passage.text if self.open else ""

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
        passage = self.passage
        self.border_title, passage.placeholder = Content(title), Content(nudge)
        passage.load_text(self.drafts.texts.get(place, text))
        passage.move_cursor(passage.document.end)
        self.display = passage.can_focus = True
        self.page.set_focus(passage, scroll_visible=False)

    def commands(self) -> list[Command]:
        return [
            Command("enter", "Save", self._finish),
            Command("escape", "Keep as draft", self.close),
            Command("ctrl+n", "Paragraph", lambda: self.passage.insert("\n\n")),
            *([Command("ctrl+g", "Draft a line", self.offer_a_line)] if self._draft_line else []),
            Command("ctrl+o", "Editor", self._edit_outside, "Write in $VISUAL or $EDITOR"),
        ]

    def _changed(self) -> None:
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
            self._shut()

    def _shut(self) -> None:
        self.place, self.passage.can_focus = None, False
        self.page.set_focus(None)

    def _finish(self) -> None:
        assert self.place
        # A record that can still be written takes the words, even if the file of drafts cannot.
        with suppress(Mistake):
            self.save_draft()
            if self.place in self.drafts.collect():
                self.passage.load_text(self.drafts.texts[self.place])
        if (text := tidied(self.text)) != self._original:
            self._keep(text)
        place = self.place
        self._shut()
        self.drafts.finished(place)

    def offer_a_line(self) -> None:
        """Asked again, it swaps an untouched offer for another."""
        assert self._draft_line
        own = self.text.removesuffix(self._offered).rstrip(" ")
        earlier = self._offered
        self._offered = next((text for _ in range(20) if (text := self._draft_line()) != earlier), earlier)
        self.passage.rewrite(f"{own} {self._offered}".lstrip(" "))

    def on_mount(self) -> None:
        self._watching = self.set_interval(LOOK_EVERY, self._collect, pause=True)
        if self._collect():
            self.page.tell("What you saved in your editor is waiting as a draft.")

    def _collect(self) -> bool:
        """Take in whatever the player's editor has saved. Returns whether there was anything."""
        try:
            self.save_draft()
            changed = self.drafts.collect()
        except Mistake as mistake:
            self._watching.pause()
            self.page.complain(mistake)
            return False
        if self.place and self.place in changed:
            self.passage.rewrite(self.drafts.texts[self.place])
        if changed:
            self.page.redraw()
        return bool(changed)

    def _edit_outside(self) -> None:
        assert self.place
        command = editor_command()
        self._collect()
        path = self.drafts.hand_out(self.place, self.text)
        failure = None
        try:
            with self.app.suspend():
                try:
                    subprocess.run([*command, str(path)], check=False)
                except OSError as error:
                    failure = f"{command[0]}: it cannot be run: {error.strerror}."
        except SuspendNotSupported:
            failure = "This terminal cannot hand over to an editor."
        if failure:
            raise Mistake(failure)
        # An editor with a window of its own returns at once, and saves later.
        self._watching.resume()
        if not self._collect():
            self.page.tell("Whatever you save in the editor will appear here.")
