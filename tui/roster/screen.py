"""The roster."""

from pathlib import Path
from random import Random

from msgspec.structs import replace
from textual import events
from textual.content import Content

from engine.basics.mistake import Mistake
from engine.characters.habits import throw_habits
from engine.characters.sheet import Animal, Sheet
from engine.equipment.editions import EditionName
from journal.campaign import roster
from journal.campaign.folder import SAMPLES
from journal.notes.sheets import describe
from tui.roster.editor import SheetEditor
from tui.roster.paste import PasteScreen
from tui.roster.time import let_time_pass
from tui.widgets.columns import GAP
from tui.widgets.dialogs import Reader
from tui.widgets.listing import Listing
from tui.widgets.page import Command
from tui.widgets.sheet import CARD_WIDTH, card_lines, sheet_and_cards
from tui.widgets.text import ACCENT, DOWN, HURT, QUIET, line, padded, paragraph, quiet, spread

Entry = tuple[Path, Sheet | Mistake]

NAME, ROOM_FOR_MORE = 22, 56
NARROWEST_LIST, BESIDE_THE_SHEET = 30, 5

UNNAMED_ANIMAL = Sheet("", pronouns="it", weapons=("teeth",), animal=Animal((9, 6)))


class RosterScreen(Listing[Entry]):
    heading = "Characters"

    def __init__(self) -> None:
        super().__init__()
        self.rules: EditionName = "1981"
        self.wanted: Path | None = None
        """The sheet to put the cursor on when the list is next read."""

    def load(self) -> list[Entry]:
        entries = self.campaign.roster()
        if self.wanted:
            self.forget_search()
            self.wanted_at = next((at for at, (path, _) in enumerate(entries) if path == self.wanted), 0)
            self.wanted = None
        return entries

    def show(self, path: Path) -> None:
        self.wanted = path
        if self.app.screen is self:
            self.resumed()

    def words(self, entry: Entry) -> str:
        path, sheet = entry
        return (
            f"{path.stem} {sheet.name} {describe(sheet)} {sheet.notes}"
            if isinstance(sheet, Sheet)
            else path.stem
        )

    def row(self, entry: Entry, width: int) -> Content:
        path, sheet = entry
        if isinstance(sheet, Mistake):
            return spread(line(path.name), line(("needs mending", ACCENT)), width)
        name = line((sheet.name, DOWN if sheet.dead else ""))
        mark = quiet("sample" if path.parent == SAMPLES else "")
        if sheet.dead or sheet.wounded:
            mark = line(("dead", DOWN) if sheet.dead else ("wounded", HURT))
        if width >= ROOM_FOR_MORE and name.cell_length <= NAME:
            name = line(
                padded(name, NAME), (f" {sheet.upp or 'animal'}  {''.join(sheet.weapons[:1])}", QUIET)
            )
        return spread(name, mark, width) if mark else name

    def lay_out(self) -> None:
        # The sheet takes as many weapon cards across as it can, and the list has the rest.
        width = self.app.size.width
        cards = max(1, (width - NARROWEST_LIST - BESIDE_THE_SHEET + GAP) // (CARD_WIDTH + GAP))
        self.list_box.styles.width = min(
            width * 3 // 8, width - BESIDE_THE_SHEET + GAP - cards * (CARD_WIDTH + GAP)
        )

    def details(self, entry: Entry, width: int) -> list[Content]:
        if isinstance(entry[1], Mistake):
            return paragraph(str(entry[1]), width, ACCENT)
        return sheet_and_cards(entry[1], self.rules, self.campaign.armoury(self.rules), width)

    def actions(self, entry: Entry | None) -> list[Command]:
        commands = [
            Command(
                "v", "Paste", lambda: self._paste(""), "Read stat blocks from a blog, a generator or a book"
            ),
            Command("n", "New", lambda: self._edit(None, None)),
            Command("a", "New animal", lambda: self._edit(None, UNNAMED_ANIMAL), in_bar=False),
        ]
        changes = self.campaign.changes
        commands += [
            Command("u", "Undo", self._undo, "The last change to any sheet", bool(changes.done)),
            Command("y", "Redo", self._redo, in_bar=bool(changes.undone)),
        ]
        commands.append(
            Command(
                "t",
                "Time",
                lambda: let_time_pass(self),
                "Rest, medical care and reloading",
            )
        )
        if not entry:
            return commands
        path, sheet = entry
        remove = Command("x", "Remove", lambda: self._remove(path), "It can be undone")
        if isinstance(sheet, Mistake):
            return [*commands, remove]
        habits = Command(
            "h", "Habits", lambda: self._habits(path, sheet), "Throw a species' attack, flight and speed"
        )
        switch = Command("e", "Edition", self._switch_edition, "Cards for 1977 or 1981")
        return [
            Command("enter", "Edit", lambda: self._edit(path, sheet)),
            *([habits] if sheet.animal else []),
            *commands,
            Command("c", "Cards", lambda: self._cards(sheet), "The weapon cards on the whole screen"),
            Command("d", "Duplicate", lambda: self._duplicate(sheet)),
            remove,
            switch,
        ]

    def on_paste(self, event: events.Paste) -> None:
        self.attempt(lambda: self._paste(event.text))

    def _paste(self, text: str) -> None:
        self.app.push_screen(PasteScreen(self.campaign, text))

    def _edit(self, path: Path | None, sheet: Sheet | None) -> None:
        def keep(edited: Sheet) -> None:
            if path and sheet:
                self.wanted = roster.save(self.campaign, path, sheet, edited)
            else:
                self.wanted = roster.Roster(self.campaign).add(edited)

        heading = f"Edit {sheet.name}" if sheet and path else "New animal" if sheet else "New character"
        self.app.push_screen(SheetEditor(heading, sheet, self.campaign.armoury(), keep))

    def _cards(self, sheet: Sheet) -> None:
        def cards(width: int) -> list[Content]:
            return card_lines(sheet, self.rules, self.campaign.armoury(self.rules), width)

        reader = Reader(self, f"Weapon cards for {sheet.name}", cards)
        reader.widest = self.app.size.width
        self.app.push_screen(reader)

    def _switch_edition(self) -> None:
        self.rules = "1977" if self.rules == "1981" else "1981"

    def _habits(self, path: Path, sheet: Sheet) -> None:
        if not (animal := sheet.animal) or not animal.type:
            raise Mistake("Habits come from an animal's type, such as grazer. Edit it to give it one.")

        def throw(rules: EditionName) -> None:
            species = replace(sheet, animal=throw_habits(animal, rules, Random()))
            self.show(roster.save(self.campaign, path, sheet, species))
            self.tell(f"{sheet.name}: {describe(species)}. u takes it back.")

        self.choose(
            f"Habits for this {animal.type}",
            {
                "Throw them, as in 1981": lambda: throw("1981"),
                "Take its type's, as in 1977": lambda: throw("1977"),
            },
        )

    def _duplicate(self, sheet: Sheet) -> None:
        self.show(
            roster.Roster(self.campaign).add(
                replace(sheet, name=f"{sheet.name[:70]} (copy)", short_name="", fights=())
            )
        )

    def _remove(self, path: Path) -> None:
        roster.remove(self.campaign, path)
        self.resumed()
        self.tell(f"Moved {path.name} to the folder characters/removed. u brings it back.")

    def _undo(self) -> None:
        self.tell(f"Undid {self.campaign.changes.undo()}. y does it again.")
        self.resumed()

    def _redo(self) -> None:
        self.tell(f"Redid {self.campaign.changes.redo()}.")
        self.resumed()
