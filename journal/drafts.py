"""Unfinished writing, kept beside the fight's record."""

from pathlib import Path

import msgspec

from journal.files import handling, unused, write_text


class Drafts:
    """One draft for each place that can be written in."""

    def __init__(self, record: Path) -> None:
        self.path = record.with_suffix(".draft")
        self.texts: dict[str, str] = {}
        with handling(self.path, "read"):
            try:
                if self.path.exists():
                    self.texts = msgspec.json.decode(self.path.read_bytes(), type=dict[str, str])
            except (msgspec.DecodeError, UnicodeDecodeError):
                self.path.rename(unused(self.path.with_suffix(".draft-damaged")))
        self._saved = dict(self.texts)

    def keep(self, place: str, text: str) -> None:
        if text.strip():
            self.texts[place] = text
        else:
            self.texts.pop(place, None)

    def save(self) -> None:
        if self.texts == self._saved:
            return
        if self.texts:
            write_text(self.path, msgspec.json.encode(self.texts).decode())
        else:
            with handling(self.path, "removed"):
                self.path.unlink(missing_ok=True)
        self._saved = dict(self.texts)
