"""The few things that the app remembers between runs."""

from pathlib import Path

import msgspec

from journal.basics.files import write_text

FILE = ".preferences.json"


class Preferences(msgspec.Struct):
    light: bool = False
    destination: str = ""
    """Where the last post went."""
    lessons_finished: list[str] = []


def read_preferences(home: Path) -> Preferences:
    """Nothing here is worth an error, so a missing or damaged file gives the defaults."""
    try:
        return msgspec.json.decode((home / FILE).read_bytes(), type=Preferences)
    except OSError, ValueError:
        return Preferences()


def write_preferences(home: Path, preferences: Preferences) -> None:
    write_text(home / FILE, msgspec.json.encode(preferences).decode())
