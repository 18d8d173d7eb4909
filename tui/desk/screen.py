"""The desk: the whole post as it will read, with a cursor for writing anywhere in it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from typing import Literal, NamedTuple

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.content import Content

from engine.basics.mistake import Mistake
from engine.core.state import Beat
from journal.basics.english import counted
from journal.basics.text import one_line
from journal.notes.blocks import Block
from journal.playing.open_record import OpenRecord
from journal.posts.chronicle import Chronicle
from journal.posts.drafting import cue_at, draft, draft_all, story_so_far
from journal.posts.writing import Edit, Position, inverse, new_prose, put
from journal.records.drafts import Drafts
from journal.records.history import BEFORE_THE_ROSTER
from journal.records.lines import Prose, TitlePage
from journal.sheets import fields
from tui.desk.view import PostView
from tui.widgets.page import Command, Page
from tui.widgets.panel import Panel
from tui.widgets.story_box import StoryBox
from tui.widgets.text import QUIET, paragraph
lazy from journal.posts.publishing import Posts
lazy from journal.reference.why import about_note
lazy from tui.widgets.rule_pages import show_why

TITLE = "title"


class Change(NamedTuple):
    undo: Callable[[], object]
    redo: Callable[[], object]


class DeskScreen(Page):
    kind = "Desk"
    starts_at = TITLE

    def __init__(self, fight: OpenRecord, drafts: Drafts, when_done: Callable[[], object]) -> None:
        super().__init__()
        self.fight, self.history, self.drafts = fight, fight.history, drafts
        self.when_done: Callable[[], object] | None = when_done
        self.chronicle, self.view = Chronicle(fight.history), PostView()
        self.undos: list[Change] = []
        self.redos: list[Change] = []
        self._show(self.starts_at)

    def body(self) -> ComposeResult:
        yield Panel(self.view.lines, click=self._click, wheel=self._wheel, classes="boxed fill")
        self.prompting = Panel(self._nudge)
        self.story = StoryBox(self, self.drafts)
        yield self.prompting
        yield self.story

    def lay_out(self) -> None:
        self.story.display, self.prompting.display = self.story.open, not self.story.open

    def status(self) -> str:
        return f"{counted(self.words, 'word')} of story · saved"

    def _blocks(self) -> list[Block]:
        return self.chronicle.blocks()

    def _show(self, key: str | None = None) -> None:
        history, title_page = self.history, self.history.title_page
        tags = "".join(f"  #{tag}" for tag in title_page.tags)
        self.view.show([Block("heading", history.title + tags, key=TITLE), *self._blocks()], key)
        self.words = len(f"{story_so_far(history)} {title_page.introduction} {title_page.closing}".split())
        self.heading = f"{self.kind} · {history.title}"

    def _save(self, edits: Sequence[Edit], show: str | None = None) -> None:
        undo = [inverse(self.history, edit) for edit in edits]
        self.fight.save(edits)
        self._remember(Change(partial(self.fight.save, undo), partial(self.fight.save, edits)))
        self._changed(show)

    def _changed(self, show: str | None = None) -> None:
        self._show(show)
        if self.history.state.ended:
            try:
                self._write_the_post()
            except Mistake as mistake:
                # The change itself is saved, so whatever asked for it must not try again.
                self.complain(mistake)

    def _position(self) -> tuple[Beat, Position]:
        """Where something written after the cursor goes."""
        block, moments = self.view.block, self.history.moments
        if block.beat:
            return block.beat, block.prose or "first"
        return (
            (BEFORE_THE_ROSTER, "first")
            if block.key in (TITLE, "introduction")
            else (moments[-1].beat, "last")
        )

    def _nudge(self, width: int, height: int) -> list[Content]:
        if unfinished := [
            place for place in ("story", "note", "introduction", "closing") if place in self.drafts.texts
        ]:
            key = {"story": "w", "note": "n", "introduction": "i", "closing": "l"}[unfinished[0]]
            return paragraph(
                f"Draft ({key} goes on with it): {self.drafts.texts[unfinished[0]][:200]}", width, QUIET, " "
            )
        if self.view.block.key in self.drafts.texts:
            return paragraph(
                "An unsaved change to this is waiting; Enter goes on with it.", width, QUIET, " "
            )
        cue = cue_at(self.history, self._position()[0])
        return paragraph(cue.nudge if cue else "", width, QUIET, " ")

    def commands(self) -> list[Command]:
        if self.story.open:
            return self.story.commands()
        block = self.view.block
        commands = [
            Command("enter", "Write here", self._write),
            Command("w", "Write", self._write, in_bar=False),
        ]
        if block.key == TITLE:
            commands[0] = Command(
                "enter", "Write an introduction", lambda: self._write_title_page("introduction")
            )
        elif block.key in ("introduction", "closing"):
            commands[0] = Command("enter", "Edit", lambda: self._write_title_page(block.key))
        elif piece := block.prose:
            commands = [
                Command("enter", "Edit", lambda: self._edit(piece)),
                Command("w", "Write", self._write, "More story after this"),
                Command("[", "Up", lambda: self._move(piece, -1), "Move this earlier"),
                Command("]", "Down", lambda: self._move(piece, 1), "Move this later"),
                Command("x", "Delete", lambda: self._delete(piece)),
            ]
        else:
            if block.kind == "heading":
                commands.append(Command("r", "Rename", self._rename))
            commands.append(
                Command("h", "Show" if block.hidden else "Hide", self._hide, "Leave this out of the post")
            )
        return [
            *commands,
            Command("p", "Publish", self._publish, "Preview and export the post"),
            Command("escape", "Back", self.leave),
            Command("u", "Undo", self._undo, "The last change made at the desk", bool(self.undos)),
            Command("y", "Redo", self._redo, "What was last undone", bool(self.redos)),
            Command("g", "Draft a line", self._draft_here, "Offer a line of story for this beat"),
            Command("?", "Why", self._why, "The rule behind this note"),
            Command("n", "Note", lambda: self._write("note"), "A game note of your own"),
            Command("i", "Introduction", lambda: self._write_title_page("introduction")),
            Command("l", "What I learned", lambda: self._write_title_page("closing"), "A closing section"),
            Command("t", "Title", self._retitle),
            Command("#", "Tags", self._tag),
            Command("R", "Restore", self._restore, "Bring back something deleted, however long ago", False),
            Command("G", "Draft all", self._draft_all, "A line at every dramatic beat that has no story"),
        ]

    def take_key(self, key: str) -> bool:
        return key == "tab" if self.story.open else self.view.key(key)

    def _click(self, x: int, y: int) -> None:
        if not self.story.open:
            self.clicked_again(self.view.click(y))

    def _wheel(self, by: int) -> None:
        if not self.story.open:
            self.attempt(lambda: self.view.move(by))

    def _line_for(self, beat: Beat) -> Callable[[], str] | None:
        cue = cue_at(self.history, beat)
        return (lambda: draft(cue, story_so_far(self.history), Random())) if cue else None

    def _write(self, kind: Literal["story", "note"] = "story") -> None:
        (beat, after), history = self._position(), self.history

        def keep(text: str) -> None:
            piece = new_prose(history, beat, text, kind, after)
            self._save([piece], f"prose {piece.id}")

        cue = cue_at(history, beat)
        if kind == "note":
            self.story.begin(
                kind, "Your game note", keep, nudge="It will be set in italics, like the others."
            )
        else:
            self.story.begin(
                kind, "Your story", keep, nudge=cue.nudge if cue else "", draft_line=self._line_for(beat)
            )

    def _edit(self, piece: Prose) -> None:
        def keep(text: str) -> None:
            self._save([replace(piece, text=text)])

        self.story.begin(self.view.block.key, "Edit", keep, piece.text, draft_line=self._line_for(piece.beat))

    def _write_title_page(self, part: str) -> None:
        def keep(text: str) -> None:
            self._save([replace(self.history.title_page, **{part: text})], part)

        title = "Introduction" if part == "introduction" else "What I learned"
        self.story.begin(part, title, keep, getattr(self.history.title_page, part))

    def _draft_here(self) -> None:
        if not self._line_for(self._position()[0]):
            raise Mistake("Nothing dramatic has happened by this point. Move further down.")
        self._write()
        self.story.offer_a_line()

    def _draft_all(self) -> None:
        pieces = draft_all(self.history)
        if pieces:
            self._save(pieces)
        self.tell(
            f"Drafted {counted(len(pieces), 'line')}; u takes them back."
            if pieces
            else "Every beat has its story."
        )

    def _move(self, piece: Prose, by: int) -> None:
        """Move story up or down past one paragraph. Notes on the same event count as one."""
        blocks, at = self.view.blocks, self.view.at
        here = self.history.locate(piece.beat)[0]

        def spot(block: Block) -> object:
            """The same for two blocks that story cannot come between."""
            return block.prose or (block.beat and self.history.locate(block.beat)[0])

        passed = (
            blocks[at + 1 :] if by > 0 else [b for b in blocks[:at][::-1] if spot(b) != spot(blocks[at - 1])]
        )
        target = next((b for b in passed if b.beat and (b.prose or by < 0 or spot(b) != here)), None)
        if target and target.beat:
            self._save([put(self.history, piece, target.beat, target.prose or "first")], f"prose {piece.id}")
        elif by < 0:
            self._save([put(self.history, piece, BEFORE_THE_ROSTER, "first")], f"prose {piece.id}")

    def _delete(self, piece: Prose) -> None:
        self._save([replace(piece, text="")])
        self.tell("Deleted; u brings it back.")

    def _restore(self) -> None:
        deleted = list(reversed(self.history.deleted.items()))
        if not deleted:
            raise Mistake("Nothing has been deleted.")

        def restore(at: int) -> None:
            part, was = deleted[at]
            if isinstance(was, Prose):
                self._save([was], f"prose {was.id}")
            else:
                # Anything written there since is kept after it.
                text = f"{was}\n\n{getattr(self.history.title_page, str(part))}".strip()
                self._save([replace(self.history.title_page, **{str(part): text})], str(part))

        self.pick(
            "Restore which?",
            [one_line(was.text if isinstance(was, Prose) else was) for _, was in deleted],
            restore,
        )

    def _mark(self, **changes: object) -> None:
        key = self.view.block.key
        self._save([replace(self.history.mark(key), **changes)])

    def _hide(self) -> None:
        self._mark(hidden=not self.view.block.hidden)

    def _rename(self) -> None:
        about = "Leave it empty for the usual heading."
        self.ask_text("Heading", str, lambda text: self._mark(text=text), self.view.block.text, about)

    def _change_title_page(self, **changes: object) -> None:
        title_page: TitlePage = replace(self.history.title_page, **changes)
        self._save([title_page])

    def _retitle(self) -> None:
        self.ask_text(
            "Title", fields.name, lambda title: self._change_title_page(title=title), self.history.title
        )

    def _tag(self) -> None:
        def read(text: str) -> tuple[str, ...]:
            return tuple(dict.fromkeys(tag for each in text.split(",") if (tag := each.strip().lstrip("#"))))

        self.ask_text(
            "Tags",
            read,
            lambda tags: self._change_title_page(tags=tags),
            ", ".join(self.history.title_page.tags),
            "With commas between them.",
        )

    def _remember(self, change: Change) -> None:
        self.undos.append(change)
        self.redos.clear()

    def _undo(self) -> None:
        if not self.undos:
            raise Mistake("There is nothing to undo at the desk.")
        self.undos[-1].undo()
        self.redos.append(self.undos.pop())
        self.app.clear_notifications()
        self._changed()

    def _redo(self) -> None:
        if not self.redos:
            raise Mistake("There is nothing to redo.")
        self.redos[-1].redo()
        self.undos.append(self.redos.pop())
        self._changed()

    def _why(self) -> None:
        self._explain(self.view.block)

    def _explain(self, block: Block) -> None:
        show_why(self, about_note(self.history, block))

    def _write_the_post(self) -> Path:
        return Posts(self.campaign.posts, [self.history]).publish()

    def _publish(self) -> None:
        self.rangeband.open("publish", [self.history])

    def may_quit(self) -> bool:
        return self.story.safe_to_quit()

    def put_away(self) -> None:
        with suppress(Mistake):
            self.story.save_draft()
        when_done, self.when_done = self.when_done, None
        if when_done:
            when_done()
