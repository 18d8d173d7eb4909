"""Pasting stat blocks: what was understood and what was ignored, before anything is saved."""

from collections.abc import Callable
from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content

from engine.mistake import Mistake
from journal.campaign import fields
from journal.campaign.folder import Campaign
from journal.campaign.plan import blank_plan
from journal.campaign.roster import Roster
from journal.files import MOST_BYTES
from journal.notes.english import counted, listed
from journal.notes.sheets import describe
from journal.statblock.reader import read_statblocks
from journal.statblock.reading import Reading
from journal.text import capital, clean
from tui.widgets.ink import ACCENT, BLANK, QUIET, STRONG, line, paragraph
from tui.widgets.menu import Menu
from tui.widgets.page import Command, Page, nothing
from tui.widgets.panel import Panel
from tui.widgets.story_box import Writing

EXAMPLE = "Paste or type characters here, in almost any layout:\n\nThug 777777 Cutlass-1, cutlass, jack"


class PasteScreen(Page):
    heading = "Paste characters"

    def __init__(self, campaign: Campaign, text: str) -> None:
        super().__init__()
        if len(text) > MOST_BYTES:
            raise Mistake("That paste is over the limit of 1 MB.")
        self.armoury = campaign.armoury()
        self.source = Writing(clean(text), EXAMPLE)
        self.source.border_title = "As pasted"
        self.readings: list[Reading] = []
        self.menu, self.problem, self._rows = Menu(), "", [0]
        self._read_from: str | None = None
        self._read()

    def body(self) -> ComposeResult:
        self.review = Panel(self._review, click=self._click, title="As understood", classes="boxed")
        yield Container(self.source, self.review, classes="columns")

    def on_mount(self) -> None:
        self.set_focus(None if self.readings else self.source)

    def lay_out(self) -> None:
        self.review.set_class(not self.focused, "active")
        self.review.styles.height = "2fr" if self.narrow else "1fr"

    def _read(self) -> None:
        if self.source.text == self._read_from:
            return
        self._read_from = self.source.text
        try:
            self.readings, self.problem = read_statblocks(self._read_from, self.armoury), ""
        except Mistake as mistake:
            self.readings, self.problem = [], str(mistake) if self._read_from.strip() else ""
        self.menu.resize(len(self.readings))

    def on_text_area_changed(self) -> None:
        self._read()
        self.redraw()

    def on_paste(self, event: events.Paste) -> None:
        """A paste adds to the text, wherever the cursor is, and then Enter saves."""
        event.stop()
        if not self.focused:
            self.source.insert(f"\n\n{clean(event.text)}", self.source.document.end)
        self._read()
        self.set_focus(None if self.readings else self.source)
        self.redraw()

    def _described(self, reading: Reading, chosen: bool, width: int) -> list[Content]:
        sheet = reading.sheet(self.armoury)
        traits = "; military" * sheet.military + f"; {sheet.pronouns}" * (
            sheet.pronouns != "they" and not sheet.animal
        )
        traits += "".join(f"; {count} spare for the {name}" for name, count in sheet.spare_ammo.items())
        rows = paragraph(line((sheet.name, STRONG), " ", describe(sheet) + traits), width - 2)
        notes = [(doubt, ACCENT) for doubt in reading.doubts]
        if offers := reading.offers(self.armoury):
            notes.append(
                (
                    f"Has the skill but not the weapon: {listed(offers)}. a adds one.",
                    "" if sheet.weapons else ACCENT,
                )
            )
        if reading.ignored:
            notes.append((f"Ignored: {' · '.join(reading.ignored)}"[: 3 * width], QUIET))
        rows += [row for text, style in notes for row in paragraph(text.expandtabs(1), width - 2, style)]
        return [line(("▸ " if chosen and not at else "  ", ACCENT), row) for at, row in enumerate(rows)] + [
            BLANK
        ]

    def _review(self, width: int, height: int) -> list[Content]:
        if not self.readings:
            return paragraph(capital(self.problem), width, ACCENT)
        near = range(
            max(0, self.menu.at - height // 2), min(len(self.readings), self.menu.at + height // 2 + 1)
        )
        rows = [
            (at, row) for at in near for row in self._described(self.readings[at], at == self.menu.at, width)
        ]
        own = [index for index, (at, _) in enumerate(rows) if at == self.menu.at]
        rows = rows[min(own[0], max(0, own[-1] - height)) :]
        self._rows = [at for at, _ in rows]
        return [row for _, row in rows]

    def status(self) -> str:
        return f"{counted(len(self.readings), 'character')} found" if self.readings else ""

    def commands(self) -> list[Command]:
        if self.focused:
            review = Command("tab", "Review and save", lambda: self.set_focus(None))
            return [review, Command("escape", "Back", self._back)]
        edit = Command("tab", "Edit text", lambda: self.set_focus(self.source))
        if not self.readings:
            return [edit, Command("escape", "Back", self._back)]
        reading = self.readings[self.menu.at]
        return [
            Command("enter", "Save", lambda: self._save(self._done)),
            Command("f", "Save and fight", lambda: self._save(self._fight)),
            *[Command("a", "Add weapon", lambda: self._arm(reading))] * bool(reading.offers(self.armoury)),
            Command("n", "Name", lambda: self._rename(reading)),
            edit,
            Command("escape", "Back", self._back),
        ]

    def take_key(self, key: str) -> bool:
        return not self.focused and self.menu.key(key)

    def _click(self, x: int, y: int) -> None:
        self.menu.at = self._rows[min(y, len(self._rows) - 1)] if self.readings else 0
        self.attempt(lambda: self.set_focus(None))

    def _back(self) -> None:
        if self.source.text.strip():
            self.choose("Leave without saving?", {"Leave": self.leave, "Stay": nothing})
        else:
            self.leave()

    def _arm(self, reading: Reading) -> None:
        offers = reading.offers(self.armoury)
        if len(offers) == 1:
            reading.table["weapons"].append(offers[0])
        else:
            self.pick("Add which weapon?", offers, lambda at: reading.table["weapons"].append(offers[at]))

    def _rename(self, reading: Reading) -> None:
        self.ask_text("Name", fields.name, lambda name: setattr(reading, "name", name), reading.name or "")

    def _save(self, then: Callable[[list[Path]], object]) -> None:
        roster = Roster(self.campaign)
        sheets = [reading.sheet(self.armoury) for reading in self.readings]
        namesakes = [
            roster.namesake(sheet) if reading.name else None
            for reading, sheet in zip(self.readings, sheets, strict=True)
        ]

        def save(clash: str) -> None:
            paths: list[Path] = []
            for sheet, old in zip(sheets, namesakes, strict=True):
                if old and old not in paths and clash == "replace":
                    roster.replace(old, sheet)
                paths.append(old if old and old not in paths and clash != "both" else roster.add(sheet))
            self.leave()
            then(paths)

        if not any(namesakes):
            save("both")
            return
        names = listed(sheet.name for sheet, old in zip(sheets, namesakes, strict=True) if old)
        options: dict[str, Callable[[], object]] = {
            "Keep both": lambda: save("both"),
            "Replace the old (it goes to characters/removed)": lambda: save("replace"),
            "Keep only the old": lambda: save("old"),
        }
        self.choose("Already in the roster", options, f"You already have {names[:300]}.")

    def _done(self, paths: list[Path]) -> None:
        self.tell(
            f"{counted(len(paths), 'character', words=True).capitalize()} "
            f"saved in {self.campaign.characters}."
        )

    def _fight(self, paths: list[Path]) -> None:
        from tui.muster.screen import MusterScreen

        entries: list[object] = [
            f"{reading.count}x {path.stem}" if (reading.count or 1) > 1 else path.stem
            for reading, path in zip(self.readings, paths, strict=True)
        ]
        half = (len(entries) + 1) // 2
        self.app.push_screen(MusterScreen(blank_plan(entries[:half], entries[half:])))
