"""The list of narrators. Each is imported only when a fight needs it."""

from functools import cache
from importlib import import_module

from engine.systems import SCENE
lazy from journal.notes.narrator import Narrator

NARRATORS = {
    "1981": "journal.notes.classic.narrator",
    "1977": "journal.notes.classic.narrator",
    "abbreviated": "journal.notes.abbreviated.narrator",
    SCENE: "journal.notes.scene",
}
"""For each set of rules, the module whose NARRATOR tells it."""


@cache
def narrator_for(rules: str) -> Narrator:
    narrator: Narrator = import_module(NARRATORS[rules]).NARRATOR
    return narrator
