"""A character's sheet as a form, checked as it is typed."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content

from engine.mistake import Mistake
from engine.sheet import Sheet
from journal.campaign import roster
from journal.campaign.folder import Campaign
from journal.campaign.sheet_file import sheet_from, sheet_table
from journal.cards import load_text
from journal.notes.labels import scores_text
from journal.notes.sheets import describe
from tui.widgets.dialogs import text_input
from tui.widgets.ink import ACCENT, QUIET, STRONG, paragraph, quiet
from tui.widgets.page import Command, Page
from tui.widgets.panel import Panel
from tui.widgets.story_box import Writing

PERSON = {
    "name": ("Name", ""),
    "pronouns": ("Pronouns", "they, she, he or it"),
    "upp": ("UPP", "7A7777, or 7 10 7 7 7 7"),
    "skills": ("Skills", "Rifle-2, Blade-1, Tactics-1"),
    "weapons": ("Weapons", "rifle, blade (the first is in hand)"),
    "spare_ammo": ("Spare ammo", "rifle 2 (magazines or power packs)"),
    "fittings": ("Fittings", "rifle: telescopic sights, revolver: silencer"),
    "armour": ("Armour", "jack, mesh, cloth, reflec, ablat…"),
    "other_kg": ("Other kg", "anything else carried"),
    "military": ("Military", "yes or no"),
    "wounded": ("Wounded at", "3-7-5, if not at full scores"),
    "dead": ("Dead", "yes or no"),
}
ANIMAL = {
    "name": ("Name", ""),
    "weapons": ("Weapon", "teeth, claws, horns…"),
    "animal.weapon_dm": ("Weapon DM", "the 1 of teeth +1"),
    "armour": ("Armour", "none, jack, mesh…"),
    "animal.armour_dm": ("Armour DM", "the 4 of battle +4"),
    "animal.hits": ("Hits", "9/6"),
    "animal.wounds": ("Fixed wound", "8, or empty to throw at every hit"),
    "animal.dice": ("Wound dice", "3D, or +1D to add to the weapon's own"),
    "animal.attack": ("Attacks on", "5"),
    "animal.flee": ("Flees on", "8"),
    "animal.speed": ("Speed", "bands a round"),
    "animal.type": ("Type", "grazer, pouncer, chaser…"),
    "dead": ("Dead", "yes or no"),
}


def _typed(field: str, table: dict[str, Any]) -> str:
    section, _, name = field.rpartition(".")
    value = table.get(section, table).get(name, "")
    if name == "fittings":
        return ", ".join(f"{weapon}: {each}" for weapon, names in (value or {}).items() for each in names)
    if isinstance(value, dict):
        return ", ".join(
            f"{each}{'-' if name == 'skills' else ' '}{number}" for each, number in value.items()
        )
    if isinstance(value, list):
        return (
            scores_text(tuple(value))
            if name == "wounded"
            else ("/" if section else ", ").join(map(str, value))
        )
    return "yes" if value is True else str(value)


class SheetEditor(Page):
    AUTO_FOCUS = "Input"

    def __init__(
        self, campaign: Campaign, path: Path | None, sheet: Sheet | None, saved: Callable[[Path], object]
    ) -> None:
        super().__init__()
        self.heading = f"Edit {sheet.name}" if sheet and path else "New animal" if sheet else "New character"
        self.path, self.saved, self.armoury = path, saved, campaign.armoury()
        self.table = sheet_table(sheet) if sheet else {}
        self.form = ANIMAL if sheet and sheet.animal else PERSON
        self.inputs = {
            field: text_input(_typed(field, self.table), hint) for field, (_, hint) in self.form.items()
        }
        self.notes = Writing(sheet.notes if sheet else "")
        self.notes.border_title = "Notes"
        self._as_opened = self._filled_in()

    def body(self) -> ComposeResult:
        for field, (label, _) in self.form.items():
            name = Panel(lambda *_, label=label: [quiet(f" {label}")])
            yield Container(name, self.inputs[field], classes="field")
        summary = Panel(self._summary, classes="boxed")
        summary.styles.height = 5
        yield summary
        yield self.notes.add_class("fill")

    def _filled_in(self) -> dict[str, Any]:
        """The sheet's table. Fields that the form does not show stay as they were."""
        table = {
            name: dict(value) if isinstance(value, dict) else value for name, value in self.table.items()
        }
        for field, widget in self.inputs.items():
            section, _, name = field.rpartition(".")
            into = table.get(section, table)
            into.pop(name, None)
            if widget.value.strip():
                into[name] = widget.value
        carried = str(table.get("weapons", "")).lower()
        table["loaded"] = {
            gun: left
            for gun, left in table.get("loaded", {}).items()
            if gun.lower() in map(str.strip, carried.split(","))
        }
        if "ablat" not in str(table.get("armour", "")).lower() and "ablat" in self.table.get("armour", ()):
            table.pop("ablat_wear", None)
        if "wounded" not in table:
            table |= {"serious": False, "days_of_care": 0, "days_rested": 0}
        return table | {"notes": self.notes.text}

    def _sheet(self) -> Sheet:
        table = self._filled_in()
        for field in ("name", "weapons" if self.form is ANIMAL else "upp"):
            if field not in table:
                raise Mistake(f"Fill in the {self.form[field][0]} field.")
        return sheet_from(table, self.armoury)

    def _summary(self, width: int, height: int) -> list[Content]:
        try:
            sheet = self._sheet()
        except Mistake as mistake:
            return paragraph(str(mistake), width, ACCENT)
        return paragraph(load_text(sheet, self.armoury), width, STRONG) + paragraph(
            describe(sheet), width, QUIET
        )

    def on_input_changed(self) -> None:
        self.redraw()

    def commands(self) -> list[Command]:
        in_notes = self.focused is self.notes
        return [
            Command("enter", "Save", self._save, in_bar=not in_notes),
            Command("ctrl+s", "Save", self._save, in_bar=in_notes),
            Command("tab", "Next field", self.focus_next),
            Command("escape", "Back", self._back),
        ]

    def take_key(self, key: str) -> bool:
        moves = key in ("up", "down") and (
            self.focused is not self.notes or (key == "up" and self.notes.cursor_at_start_of_text)
        )
        if moves:
            self.focus_next() if key == "down" else self.focus_previous()
        return moves

    def _save(self) -> None:
        sheet = self._sheet()
        self.saved(
            roster.save(self.campaign, self.path, sheet)
            if self.path
            else roster.Roster(self.campaign).add(sheet)
        )
        self.leave()

    def _unsaved(self, discard: Callable[[], object]) -> bool:
        changed = self._filled_in() != self._as_opened
        if changed:
            self.choose("Save the changes?", {"Save": self._save, "Discard them": discard})
        return changed

    def _back(self) -> None:
        if not self._unsaved(self.leave):
            self.leave()

    def may_quit(self) -> bool:
        return not self._unsaved(self.app.exit)
