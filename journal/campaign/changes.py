"""The one way in which the player's sheets, encounters and house gear are changed. Every change can be undone."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from engine.basics.mistake import Mistake, within
from journal.basics.files import MOST_BYTES, decode, handling, parse_toml, patiently, unused, write_text
lazy from journal.sheets.toml_edit import edited, merged

BOM = "\ufeff"


class Change(NamedTuple):
    """A file's exact text before and after. None is no file."""

    path: Path
    before: str | None
    after: str | None


class Act(NamedTuple):
    """The changes that one key made."""

    what: str
    changes: list[Change]


def _text_of(path: Path) -> str | None:
    with handling(path, "read"), within(path):
        if not path.exists():
            return None
        with patiently(lambda: path.open("rb")) as file:
            data = file.read(MOST_BYTES + 1)
        return (BOM if data.startswith(BOM.encode()) else "") + decode(data)


def _plain(text: str) -> str:
    return text.removeprefix(BOM).replace("\r\n", "\n").replace("\r", "\n")


def _saved_like(old: str, text: str) -> str:
    """A file keeps the line ends and the byte order mark that its owner's editor gave it."""
    return (BOM if old.startswith(BOM) else "") + (text.replace("\n", "\r\n") if "\r\n" in old else text)


class Changes:
    def __init__(self) -> None:
        self.done: list[Act] = []
        self.undone: list[Act] = []
        self._open: Act | None = None

    @contextmanager
    def together(self, what: str) -> Iterator[None]:
        """Whatever is changed inside is undone as one. `what` can follow "Undid"."""
        if self._open:
            yield
            return
        self._open = act = Act(what, [])
        try:
            yield
        finally:
            self._open = None
            if act.changes:
                self.done.append(act)
                self.undone.clear()

    def change(self, path: Path, edit: Callable[[str], str], start_from: Path | None = None) -> None:
        """`edit` is given the file as it now is. If there is none, it is given `start_from`, or else nothing."""
        before = _text_of(path)
        old = before if before is not None else (start_from and _text_of(start_from)) or ""
        with within(path):
            after = _saved_like(old, edit(_plain(old)))
        with self.together(f"the change to {path.name}"):
            self._make(Change(path, before, after))

    def move(self, path: Path, wanted: Path) -> Path:
        text, place = _text_of(path), unused(wanted)
        if text is None:
            raise Mistake(f"{path}: it is no longer there.")
        with self.together(f"moving {path.name}"):
            self._make(Change(place, None, text))
            self._make(Change(path, text, None))
        return place

    def _make(self, change: Change) -> None:
        assert self._open
        if change.before == change.after:
            return
        if change.after is None:
            with handling(change.path, "removed"):
                patiently(change.path.unlink)
        else:
            write_text(change.path, change.after)
        self._open.changes.append(change)

    def undo(self) -> str:
        """Returns what was undone."""
        return self._take_back(self.done, self.undone, "undo")

    def redo(self) -> str:
        return self._take_back(self.undone, self.done, "redo")

    def _take_back(self, source: list[Act], onto: list[Act], doing: str) -> str:
        if not source:
            raise Mistake(f"There is nothing to {doing}.")
        what, changes = source[-1]
        self._open = Act(what, [])
        try:
            while changes:
                self._make(_reversed(changes[-1]))
                changes.pop()
            source.pop()
        finally:
            if self._open.changes:
                onto.append(self._open)
            self._open = None
        return what


def _reversed(change: Change) -> Change:
    """What takes a change back, and keeps whatever anyone else has done to the file since."""
    path, before, after = change
    now = _text_of(path)
    if now == after:
        return Change(path, now, before)
    if after is None:
        return Change(unused(path), None, before)
    if now is None or before is None:
        return Change(path, now, now)
    with within(path):
        ours, earlier, present = (parse_toml(_plain(text)) for text in (after, before, now))
        # Where both have changed one value, the later change stands.
        wanted = merged(ours, present, earlier)
        return Change(path, now, _saved_like(now, edited(_plain(now), present, wanted)))
