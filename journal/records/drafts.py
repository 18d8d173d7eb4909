"""Unfinished writing, kept beside the fight's record."""

import re
from pathlib import Path

import msgspec

from journal.basics.files import files_in, handling, read_text, unused, write_text
from journal.basics.text import clean

HANDED_OUT = "in the editor: "
"""Before a place's name in the file of drafts, this marks what its passage held when we last looked."""
PASSAGE = re.compile(r"\.passage(?:-(?P<place>note|introduction|closing|prose-\d+)|-\d+)?\.md")


class Drafts:
    """One draft for each place that can be written in."""

    def __init__(self, record: Path) -> None:
        self.record, self.path = record, record.with_suffix(".draft")
        stored: dict[str, str] = {}
        with handling(self.path, "read"):
            try:
                if self.path.exists():
                    stored = msgspec.json.decode(self.path.read_bytes(), type=dict[str, str])
            except msgspec.DecodeError, UnicodeDecodeError:
                self.path.rename(unused(self.path.with_suffix(".draft-damaged")))
        self._saved = stored
        self.texts = {place: text for place, text in stored.items() if not place.startswith(HANDED_OUT)}
        self._seen = {
            name.removeprefix(HANDED_OUT): text for name, text in stored.items() if name not in self.texts
        }
        """By the name of each passage's file."""

    def keep(self, place: str, text: str) -> None:
        if text.strip():
            self.texts[place] = text
        else:
            self.texts.pop(place, None)

    def save(self) -> None:
        stored = self.texts | {HANDED_OUT + name: text for name, text in self._seen.items()}
        if stored == self._saved:
            return
        if stored:
            write_text(self.path, msgspec.json.encode(stored).decode())
        else:
            with handling(self.path, "removed"):
                self.path.unlink(missing_ok=True)
        self._saved = stored

    def hand_out(self, place: str, text: str) -> Path:
        """Put a draft in a file for the player's own editor. It is beside the record, so that it outlasts a crash."""
        ending = "" if place == "story" else "-" + place.replace(" ", "-")
        path = self.record.with_suffix(f".passage{ending}.md")
        self._seen[path.name] = text
        self.save()
        write_text(path, text)
        return path

    def _passages(self) -> list[tuple[Path, str]]:
        """Each file that has been handed out, with its place."""
        own = [path for path in files_in(self.record.parent, ".md") if path.name.startswith(self.record.stem)]
        endings = [(path, PASSAGE.fullmatch(path.name.removeprefix(self.record.stem))) for path in own]
        return [(path, (ending["place"] or "story").replace("-", " ")) for path, ending in endings if ending]

    def collect(self) -> list[str]:
        """Take in whatever an editor has saved since we last looked. Returns the places whose drafts have changed."""
        changed = []
        for path, place in self._passages():
            saved, seen = clean(read_text(path)).rstrip(), self._seen.get(path.name, "")
            # An editor that crashes may leave the file empty, which must not empty the draft.
            if saved and saved != seen.rstrip():
                own = self.texts.get(place, seen)
                self.texts[place] = saved if own == seen else f"{own}\n\n{saved}"
                self._seen[path.name] = saved
                changed.append(place)
        self.save()
        return changed

    def finished(self, place: str) -> None:
        """A passage that is in the record needs its file no longer, unless that holds something newer."""
        self.texts.pop(place, None)
        if place not in self.collect():
            for path in [path for path, its_place in self._passages() if its_place == place]:
                with handling(path, "removed"):
                    path.unlink(missing_ok=True)
                self._seen.pop(path.name, None)
        self.save()
