"""The list of lessons."""

from textual.content import Content

from engine.basics.mistake import Mistake
from journal.playing.lessons import lesson_files, read_lesson
from tui.widgets.listing import Listing
from tui.widgets.page import Command
from tui.widgets.text import ACCENT, BLANK, QUIET, line, paragraph, quiet, spread

HOW = (
    "A lesson is played on the real screens. In a fight its dice are fixed, and Enter follows the "
    "coach; choose anything else and you play on freely. Afterwards, P in any fight turns on practice mode."
)


class LessonsScreen(Listing[str]):
    heading = "Lessons"
    DEFAULT_CLASSES = "stacking"

    def load(self) -> list[str]:
        self.files = lesson_files(self.campaign)
        finished = self.rangeband.preferences.lessons_finished
        self.wanted_at = next((at for at, name in enumerate(self.files) if name not in finished), 0)
        return list(self.files)

    def _about(self, name: str) -> tuple[str, str]:
        try:
            lesson = read_lesson(self.files[name])
        except Mistake as mistake:
            return name, str(mistake)
        return lesson.title, lesson.about

    def words(self, entry: str) -> str:
        return " ".join(self._about(entry))

    def row(self, entry: str, width: int) -> Content:
        done = entry in self.rangeband.preferences.lessons_finished
        return spread(
            line((f"{self.entries.index(entry) + 1} ", ACCENT), self._about(entry)[0]),
            quiet("✓" if done else ""),
            width,
        )

    def lay_out(self) -> None:
        self.list_box.styles.width = "100%" if self.narrow else 56
        self.list_box.styles.height = min(12, len(self.entries) + 3) if self.narrow else "1fr"

    def details(self, entry: str, width: int) -> list[Content]:
        return [*paragraph(self._about(entry)[1], width), BLANK, *paragraph(HOW, width, QUIET)]

    def take_key(self, key: str) -> bool:
        if key.isdecimal() and 0 < int(key) <= len(self.shown):
            self.menu.at = int(key) - 1
            return True
        return super().take_key(key)

    def actions(self, entry: str | None) -> list[Command]:
        return [Command("enter", "Begin", lambda: self.rangeband.start_lesson(entry))] if entry else []
