"""Pasting stat blocks: what was understood and what was ignored, before anything is saved."""

import textwrap
from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from textual import events
from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content

from engine.basics.mistake import Mistake
from engine.characters.skills import weapons_to_suit
from engine.equipment.gear import Armour, Weapon
from journal.basics.english import counted, listed
from journal.basics.files import MOST_BYTES
from journal.basics.text import clean
from journal.campaign.folder import Campaign
from journal.campaign.plan import blank_plan
from journal.campaign.review import Clash, Newcomer, Review
from journal.notes.sheets import describe
from journal.sheets import fields
from tui.roster.editor import SheetEditor
from tui.widgets.menu import Menu
from tui.widgets.page import Command, Page, nothing
from tui.widgets.panel import Panel
from tui.widgets.text import ACCENT, BLANK, OURS, QUIET, line, paragraph
from tui.widgets.writing import Writing

MOST_REFUSALS_SHOWN = 20
EXAMPLE = "Paste or type characters here, in almost any layout:\n\nThug 777777 Cutlass-1, cutlass, jack"


class PasteScreen(Page):
    heading = "Paste characters"

    def __init__(self, campaign: Campaign, text: str) -> None:
        super().__init__()
        if len(text) > MOST_BYTES:
            raise Mistake("That paste is over the limit of 1 MB.")
        self.paste = Review(campaign)
        self.source = Writing(clean(text), EXAMPLE)
        self.source.border_title = "As pasted"
        self.menu, self._rows, self._above = Menu(), [0], 0
        self._read_from: str | None = None
        self._read()

    def body(self) -> ComposeResult:
        self.review = Panel(
            self._review,
            click=self._click,
            wheel=lambda by: self.attempt(lambda: self.menu.move(by)),
            title="As understood",
            classes="boxed",
        )
        yield Container(self.source, self.review, classes="columns")

    def on_mount(self) -> None:
        self.set_focus(None if self.paste.newcomers else self.source)

    def lay_out(self) -> None:
        self.review.set_class(not self.focused, "active")
        self.review.styles.height = "2fr" if self.narrow else "1fr"

    def _read(self) -> None:
        if self.source.text == self._read_from:
            return
        self._read_from = self.source.text
        self.paste.read(self._read_from)
        self.menu.resize(len(self.paste.newcomers))

    def on_text_area_changed(self) -> None:
        self._read()
        self.redraw()

    def on_paste(self, event: events.Paste) -> None:
        """A paste adds to the text, wherever the cursor is, and then Enter saves."""
        event.stop()
        if not self.focused:
            self.source.insert(f"\n\n{clean(event.text)}", self.source.document.end)
        self._read()
        self.set_focus(None if self.paste.newcomers else self.source)
        self.redraw()

    def _described(self, newcomer: Newcomer, chosen: bool, width: int) -> list[Content]:
        sheet, armoury = newcomer.sheet, self.paste.armoury
        traits = [
            describe(sheet),
            *(f"{count} spare for the {name}" for name, count in sheet.spare_ammo.items()),
        ]
        if sheet.military:
            traits.append("military")
        if sheet.pronouns != "they" and not sheet.animal:
            traits.append(sheet.pronouns)
        rows = paragraph(line((sheet.name, f"bold {OURS}"), " ", "; ".join(traits)), width - 2)
        notes = [(f"? {doubt}", ACCENT) for doubt in newcomer.doubts]
        if offers := weapons_to_suit(sheet, armoury):
            offered = f"Has the skill but not the weapon: {listed(offers)}. a adds one."
            notes.append((offered, "" if sheet.weapons else ACCENT))
        if sheet.notes:
            notes.append(
                (
                    textwrap.shorten(
                        "Notes: " + "; ".join(sheet.notes.split("\n")), 2 * width - 12, placeholder="…"
                    ),
                    QUIET,
                )
            )
        rows += [row for text, style in notes for row in paragraph(text.expandtabs(1), width - 2, style)]
        return [line(("▸ " if chosen and not at else "  ", ACCENT), row) for at, row in enumerate(rows)] + [
            BLANK
        ]

    def _review(self, width: int, height: int) -> list[Content]:
        refused = [
            row
            for text in self.paste.refusals[:MOST_REFUSALS_SHOWN]
            for row in paragraph(f"Not read: {text}", width, ACCENT)
        ]
        if not self.paste.newcomers:
            return refused
        above = [*refused[: height // 3], BLANK] if refused else []
        self._above = len(above)
        return above + self._people(width, height - len(above))

    def _people(self, width: int, height: int) -> list[Content]:
        newcomers = self.paste.newcomers
        near = range(max(0, self.menu.at - height // 2), min(len(newcomers), self.menu.at + height // 2 + 1))
        rows = [(at, row) for at in near for row in self._described(newcomers[at], at == self.menu.at, width)]
        own = [index for index, (at, _) in enumerate(rows) if at == self.menu.at]
        rows = rows[min(own[0], max(0, own[-1] - height)) :]
        self._rows = [at for at, _ in rows]
        return [row for _, row in rows]

    def status(self) -> str:
        newcomers, refusals = self.paste.newcomers, self.paste.refusals
        counts = {
            "found": len(newcomers),
            "to check": sum(bool(each.doubts) for each in newcomers),
            "not read": len(refusals),
        }
        return " · ".join(f"{count} {what}" for what, count in counts.items() if count) if newcomers else ""

    def commands(self) -> list[Command]:
        if self.focused:
            review = Command("tab", "Review and save", lambda: self.set_focus(None))
            return [review, Command("escape", "Back", self._back)]
        edit = Command("tab", "Edit text", lambda: self.set_focus(self.source))
        if not self.paste.newcomers:
            return [edit, Command("escape", "Back", self._back)]
        newcomer = self.paste.newcomers[self.menu.at]
        commands = [
            Command("enter", "Save", lambda: self._save(self._done)),
            Command("f", "Fight", lambda: self._save(self._fight), "Save them, and muster them"),
            Command("e", "Correct", lambda: self._correct(newcomer), "The name, a score, a skill or an item"),
        ]
        if newcomer.strange_items and not newcomer.sheet.animal:
            commands.append(
                Command("l", "Is like…", lambda: self._say_like(newcomer), "Say what an unknown item is like")
            )
        if weapons_to_suit(newcomer.sheet, self.paste.armoury):
            commands.append(
                Command("a", "Arm", lambda: self._arm(newcomer), "Add a weapon that they have skill in")
            )
        return [
            *commands,
            Command("escape", "Back", self._back),
            edit,
            Command("n", "Name", lambda: self._rename(newcomer)),
            Command("x", "Leave out", lambda: self._leave_out(newcomer)),
        ]

    def take_key(self, key: str) -> bool:
        return not self.focused and self.menu.key(key)

    def _click(self, x: int, y: int) -> None:
        self.menu.at = (
            self._rows[max(0, min(y - self._above, len(self._rows) - 1))] if self.paste.newcomers else 0
        )
        self.attempt(lambda: self.set_focus(None))

    def _back(self) -> None:
        if self.source.text.strip():
            self.choose("Leave without saving?", {"Leave": self.leave, "Stay": nothing})
        else:
            self.leave()

    def may_quit(self) -> bool:
        if self.source.text.strip():
            self.choose("Quit without saving these?", {"Quit": self.app.exit, "Stay": nothing})
        return not self.source.text.strip()

    def _change(self, newcomer: Newcomer, **changes: object) -> None:
        self.paste.correct(newcomer, replace(newcomer.sheet, **changes))

    def _correct(self, newcomer: Newcomer) -> None:
        keep = partial(self.paste.correct, newcomer)
        self.app.push_screen(
            SheetEditor(f"Correct {newcomer.sheet.name}", newcomer.sheet, self.paste.armoury, keep)
        )

    def _arm(self, newcomer: Newcomer) -> None:
        offers = weapons_to_suit(newcomer.sheet, self.paste.armoury)

        def add(at: int) -> None:
            self._change(newcomer, weapons=(*newcomer.sheet.weapons, offers[at]))

        if len(offers) == 1:
            add(0)
        else:
            self.pick("Add which weapon?", offers, add)

    def _rename(self, newcomer: Newcomer) -> None:
        self.ask_text(
            "Name", fields.name, lambda name: self._change(newcomer, name=name), newcomer.sheet.name
        )

    def _leave_out(self, newcomer: Newcomer) -> None:
        self.paste.newcomers = [each for each in self.paste.newcomers if each is not newcomer]
        self.menu.resize(len(self.paste.newcomers))

    def _say_like(self, newcomer: Newcomer) -> None:
        armoury, items = self.paste.armoury, newcomer.strange_items
        stock: list[Weapon | Armour] = [
            weapon for weapon in armoury.weapons.values() if weapon.kind != "animal"
        ]
        stock += armoury.armours.values()

        def ask(at: int) -> None:
            about = "It keeps its name, and is added to your house gear when you save."
            names = [each.name for each in stock]
            self.pick(
                f"What is the {items[at]} like?",
                names,
                lambda n: self.paste.say_like(items[at], stock[n]),
                about=about,
            )

        if len(items) == 1:
            ask(0)
        else:
            self.pick("Which item?", items, ask)

    def _save(self, then: Callable[[list[Path]], object]) -> None:
        def save(clash: Clash) -> None:
            paths = self.paste.save(clash)
            self.leave()
            then(paths)

        namesakes = zip(self.paste.newcomers, self.paste.namesakes(), strict=True)
        names = listed(each.sheet.name for each, old in namesakes if old)
        if not names:
            save("keep both")
            return
        options: dict[str, Callable[[], object]] = {
            "Keep both": lambda: save("keep both"),
            "Replace the old (it goes to characters/removed)": lambda: save("replace"),
            "Keep only the old": lambda: save("keep the old"),
        }
        self.choose("Already in the roster", options, f"You already have {names[:300]}.")

    def _done(self, paths: list[Path]) -> None:
        self.tell(
            f"{counted(len(paths), 'character', words=True).capitalize()} "
            f"saved in {self.campaign.characters}."
        )

    def _fight(self, paths: list[Path]) -> None:
        crew: list[object] = []
        others: list[object] = []
        for each, path in zip(self.paste.newcomers, paths, strict=True):
            count = each.reading.count or 1
            # Animals and those who come in numbers are more likely the opposition than the crew.
            side = others if each.sheet.animal or count > 1 else crew
            side.append(f"{count}x {path.stem}" if count > 1 else path.stem)
        if len(crew) == 2 and not others:
            others.append(crew.pop())
        self.rangeband.open("muster", blank_plan(crew, others))
