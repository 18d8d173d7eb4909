"""Choosing an encounter."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from textual.content import Content

from engine.basics.mistake import Mistake
from engine.basics.names import key
from engine.characters.sheet import Sheet
from engine.core.encounter import Encounter
from engine.play.forecast import Forecast
from engine.play.turns import begin
from journal.basics.files import read_toml
from journal.basics.text import one_line
from journal.basics.text import width as text_width
from journal.campaign.folder import SAMPLES
from journal.campaign.past import with_crew
from journal.campaign.plan import blank_plan, plan_of
from journal.playing.fight import Fight
from tui.muster.facing import Facing, facts_text, numbers_text
from tui.widgets.background import Background
from tui.widgets.forecasting import refining
from tui.widgets.listing import Listing
from tui.widgets.page import Command
from tui.widgets.text import BLANK, line, paragraph, quiet, spread

Entry = tuple[Path, str, str]
"""A file, its title and what it is about."""
BESIDE_A_TITLE = 14
"""The columns of the list that go to its frame, its cursor and the word "sample"."""


class EncountersScreen(Listing[Entry]):
    heading = "New fight"
    DEFAULT_CLASSES = "stacking"

    def __init__(self, crew: Sequence[Sheet] = ()) -> None:
        """`crew` is that of the episode from which the fight is being started."""
        super().__init__()
        self.crew = crew
        self._read: dict[Path, Encounter | Mistake] = {}
        self._facing: Facing | None = None
        self._forecasts: dict[Path, Forecast] = {}

    def load(self) -> list[Entry]:
        self._read.clear()
        self._forecasts.clear()
        entries = []
        for path in self.campaign.files("encounter"):
            try:
                table = {key(name): one_line(str(value)) for name, value in read_toml(path).items()}
            except Mistake:
                table = {}
            entries.append((path, table.get("title", path.name), table.get("about", "")))
        return entries

    def on_mount(self) -> None:
        self.background = Background(self)

    def lay_out(self) -> None:
        # A narrow screen has the list above, which leaves its whole width for the two sides.
        longest = max((text_width(title) for _, title, _ in self.entries), default=0)
        width, height = self.app.size
        self.list_box.styles.width = "100%" if self.narrow else min(width // 3, longest + BESIDE_A_TITLE)
        self.list_box.styles.height = height * 3 // 10 if self.narrow else "1fr"
        self._face()

    def _face(self) -> None:
        """Turn to the chosen encounter, and go on with its forecast."""
        try:
            encounter = self._encounter(self.chosen[0]) if self.chosen else None
        except Mistake:
            encounter = None
        if self.chosen and encounter and not (self._facing and self._facing.encounter is encounter):
            self._facing = Facing(encounter)
            self.background.start(self._forecasting(self.chosen[0], encounter))
        self.reading.border_title = Content(facts_text(encounter) if encounter else "")

    def _forecasting(self, path: Path, encounter: Encounter) -> Iterator[None]:
        if path not in self._forecasts:
            self._forecasts[path] = Forecast(begin(encounter))
        yield from refining(self._forecasts[path])

    def _as_it_stands(self, path: Path) -> Encounter:
        return with_crew(self.campaign, self.campaign.encounter(str(path)), self.crew)

    def _encounter(self, path: Path) -> Encounter:
        if path not in self._read:
            try:
                self._read[path] = self._as_it_stands(path)
            except Mistake as mistake:
                self._read[path] = mistake
        if isinstance(read := self._read[path], Mistake):
            raise read
        return read

    def words(self, entry: Entry) -> str:
        return f"{entry[0].stem} {entry[1]} {entry[2]}"

    def row(self, entry: Entry, width: int) -> Content:
        path, title, _ = entry
        marks = ["sample"] if path.is_relative_to(SAMPLES) else []
        if self.narrow:
            with suppress(Mistake):
                marks.append(f"{numbers_text(self._encounter(path)):>13}")
        return spread(line(title), quiet("  ".join(marks)), width)

    def details(self, entry: Entry, width: int) -> list[Content]:
        path, _, about = entry
        encounter, height = self._encounter(path), self.reading.size.height
        if not self._facing or self._facing.encounter is not encounter:
            return []
        lines = paragraph(about, width) if about else []
        if about and not self.narrow:
            lines.append(BLANK)
        return lines + self._facing.lines(self._forecasts.get(path), width, height - len(lines))

    def actions(self, entry: Entry | None) -> list[Command]:
        own = Command("m", "Muster your own", lambda: self._muster(None))
        if not entry:
            return [own]
        return [
            Command(
                "enter",
                "Fight",
                lambda: self.rangeband.show_fight(
                    Fight.start(self.campaign.fights, self._as_it_stands(entry[0]))
                ),
            ),
            own,
            Command(
                "e", "Adjust", lambda: self._muster(entry[0]), "Change this encounter, and see its forecast"
            ),
        ]

    def _muster(self, path: Path | None) -> None:
        self.rangeband.open(
            "muster",
            plan_of(self.campaign, self._encounter(path))
            if path
            else blank_plan([each.origin for each in self.crew], []),
        )
