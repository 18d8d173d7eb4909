"""A character's sheet as a form, checked as it is typed."""

import re
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from random import Random
from typing import Any

from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.content import Content

from engine.basics.mistake import Mistake
from engine.characters.careers import careers, roll_character
from engine.characters.sheet import Sheet
from engine.equipment.gear import Armoury
from journal.basics.text import capital
from journal.notes.narrators import narrator_for
from journal.notes.sheets import mismatches
from journal.sheets.sheet_file import for_weapons_carried, sheet_from, sheet_table
from tui.roster.form import ANIMAL, BRINGS, LISTS, NOTES, PERSON, choices, typed
from tui.widgets.dialogs import text_input
from tui.widgets.page import Command, Page
from tui.widgets.panel import Panel
from tui.widgets.scrolling import TextPane
from tui.widgets.sheet import sheet_and_cards
from tui.widgets.text import ACCENT, QUIET, line, paragraph, quiet
from tui.widgets.writing import Writing


class SheetEditor(Page):
    DEFAULT_CSS = """
    SheetEditor .field { layout: horizontal; height: 1; }
    SheetEditor .field > Panel { width: 14; }
    SheetEditor .field > Input { width: 1fr; }
    SheetEditor #advice { padding: 1 1 0 1; }
    """
    AUTO_FOCUS = "Input"

    def __init__(
        self,
        heading: str,
        sheet: Sheet | None,
        armoury: Armoury,
        keep: Callable[[Sheet], object],
        only_gear: bool = False,
    ) -> None:
        """`keep` is given the finished sheet. If it raises Mistake, the form stays open."""
        super().__init__()
        self.heading, self.armoury, self.keep, self.is_new = heading, armoury, keep, sheet is None
        self.table = sheet_table(sheet) if sheet else {}
        self.form = BRINGS if only_gear else ANIMAL if sheet and sheet.animal else PERSON
        self.inputs = {
            field: text_input(typed(field, self.table), each.example) for field, each in self.form.items()
        }
        self.notes = Writing(sheet.notes if sheet else "")
        self.notes.border_title = "Notes"
        self._as_opened = self._texts()
        self._as_rolled = self._as_opened
        self._last_whole = sheet

    def body(self) -> ComposeResult:
        self.advice = Panel(self._advice, id="advice")
        self.preview = TextPane(self._preview, "As it stands", classes="boxed")
        with Container(classes="columns"):
            with Vertical():
                for field, each in self.form.items():
                    label = Panel(lambda *_, label=each.label: [quiet(f" {label}")])
                    yield Container(label, self.inputs[field], classes="field")
                yield self.advice
                if self.form is not BRINGS:
                    yield self.notes.add_class("fill")
            yield self.preview

    def lay_out(self) -> None:
        self.advice.styles.height = 6 if self.app.size.height < 30 else 8
        self.preview.display, self.preview.styles.width = not self.narrow, "40%"

    def _preview(self, width: int) -> list[Content]:
        """While a field is half typed, the sheet is shown as it last made sense."""
        with suppress(Mistake):
            self._last_whole = self._sheet()
        return sheet_and_cards(self._last_whole, "1981", self.armoury, width) if self._last_whole else []

    @property
    def field(self) -> str:
        return next((field for field, widget in self.inputs.items() if widget is self.focused), "notes")

    def _texts(self) -> dict[str, str]:
        return {field: widget.value for field, widget in self.inputs.items()} | {"notes": self.notes.text}

    def _sheet(self) -> Sheet:
        """Fields that have not been typed in stay exactly as they were."""
        table: dict[str, Any] = deepcopy(self.table)
        changed = {field: text for field, text in self._texts().items() if text != self._as_opened[field]}
        for field, text in changed.items():
            section, _, name = field.rpartition(".")
            into = table.get(section, table)
            into.pop(name, None)
            if text.strip():
                into[name] = text
        for field in ("name", "weapons" if "animal" in table else "upp"):
            if not table.get(field):
                raise Mistake(f"Fill in the {(ANIMAL | PERSON)[field].label} field." + self._or_roll())
        if "armour" in changed and "ablat" not in changed["armour"].lower():
            table.pop("ablat_wear", None)
        if "wounded" not in table:
            table |= {"serious": False, "days_of_care": 0, "days_rested": 0}
        return sheet_from(for_weapons_carried(table, self.armoury, keep=changed), self.armoury)

    def _or_roll(self) -> str:
        return " Or press Ctrl+R to roll a ready character." if self.is_new else ""

    def _advice(self, width: int, height: int) -> list[Content]:
        """What the field means, and then what is wrong with the sheet or how it will play."""
        about = paragraph(self.form[self.field].about if self.field in self.form else NOTES, width, QUIET)
        try:
            sheet = self._sheet()
        except Mistake as mistake:
            return about + paragraph(capital(str(mistake)), width, ACCENT)
        warnings = " ".join(mismatches(sheet, self.armoury))
        warned = paragraph(warnings, width, ACCENT) if warnings else []
        return about + warned + paragraph(narrator_for("1981").load_text(sheet, self.armoury), width)

    def on_input_changed(self) -> None:
        self.redraw()

    def commands(self) -> list[Command]:
        in_notes = self.focused is self.notes
        commands = [
            Command("enter", "Save", self._save, in_bar=not in_notes),
            Command("ctrl+s", "Save", self._save, in_bar=in_notes),
            Command("tab", "Next", self.focus_next),
        ]
        if self.field in (*LISTS, "armour", "pronouns", "military", "dead", "animal.type"):
            commands.append(Command("ctrl+l", "Pick from a list", self._pick))
        if self.is_new:
            commands.append(
                Command("ctrl+r", "Roll one", self._roll, "A ready marine, scout, merchant or other")
            )
        return [*commands, Command("escape", "Back", self._back)]

    def take_key(self, key: str) -> bool:
        in_notes = self.focused is self.notes
        if key == "down" and not in_notes:
            self.focus_next()
        elif key == "up" and (not in_notes or self.notes.cursor_at_start_of_text):
            self.focus_previous()
        else:
            return False
        return True

    def _pick(self) -> None:
        field, names = self.field, self.inputs["weapons"].value.split(",")
        carried = [weapon for name in names if (weapon := self.armoury.find_weapon(name))]
        options = choices(field, self.armoury, carried, animal="animal" in self.table)
        if not options:
            raise Mistake("None of these weapons takes a fitting.")
        rows = [line(f"{name:<30} ", (about, QUIET)) for name, about in options]
        about = "Pick a skill again to raise it." if field == "skills" else ""
        self.pick(self.form[field].label, rows, lambda at: self._put(field, options[at][0]), about=about)

    def _put(self, field: str, choice: str) -> None:
        widget = self.inputs[field]
        items = [item.strip() for item in widget.value.split(",") if item.strip()]
        if field == "skills":
            had = [item for item in items if re.fullmatch(rf"{re.escape(choice)}[ -]*\d+", item, re.I)]
            level = int(had[0][len(choice) :].strip(" -")) if had else 0
            items, choice = [item for item in items if item not in had], f"{choice}-{level + 1}"
        elif field == "armour":
            # One layer may go under another, and any other choice replaces the outer one.
            under = self.armoury.armour(choice).goes_under
            items = [
                item
                for item in items
                if (worn := self.armoury.find_armour(item)) and worn.goes_under != under
            ]
        elif field not in LISTS or "animal" in self.table:
            items = []
        widget.value = ", ".join([*items, choice])
        widget.cursor_position = len(widget.value)

    def _roll(self) -> None:
        self.pick("What kind of character?", careers(), lambda at: self._fill(careers()[at]))

    def _fill(self, career: str) -> None:
        """Whatever the player has typed stays, and the rest is rolled."""
        table = sheet_table(roll_character(career, self.armoury, Random()))
        own = {field for field, text in self._texts().items() if text != self._as_rolled[field]}
        if "weapons" in own:
            own.add("spare_ammo")
        self._as_rolled = self._as_rolled | {
            field: typed(field, table) for field in self._as_rolled if field not in own
        }
        for field, widget in self.inputs.items():
            if field not in own:
                widget.value = self._as_rolled[field]
        if "notes" not in own:
            self.notes.load_text(self._as_rolled["notes"])

    def _save(self) -> None:
        self.keep(self._sheet())
        self.leave()

    def _unsaved(self, discard: Callable[[], object]) -> bool:
        changed = self._texts() != self._as_opened
        if changed:
            self.choose("Save the changes?", {"Save": self._save, "Discard them": discard})
        return changed

    def _back(self) -> None:
        if not self._unsaved(self.leave):
            self.leave()

    def may_quit(self) -> bool:
        return not self._unsaved(self.app.exit)
