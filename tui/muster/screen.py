"""The muster: rules, ground and sides, with the forecast between the sides."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from engine.basics.mistake import Mistake
from engine.characters.sheet import Sheet
from engine.play.forecast import Forecast
from engine.play.turns import begin
from engine.systems import system_for, usual_settings
from journal.basics.text import fit
from journal.basics.text import width as text_width
from journal.campaign.encounter_file import read_fighters, split_count
from journal.campaign.plan import Plan, equipped_entry, recount, save_plan
from journal.notes.sheets import describe, mismatches
from journal.playing.fight import Fight
from journal.sheets import fields
from tui.muster.board import GROUND, Board, Row
from tui.muster.fighter_text import gauge_width, gear_lines, in_one_line, name_lines
from tui.muster.selector_text import labelled_lines, selector_lines
from tui.muster.selectors import (
    Selector,
    encounter_selectors,
    fit_to_rules,
    objective_selectors,
    place_selectors,
    setting_selectors,
    side_selectors,
)
from tui.systems.views import view_for
from tui.widgets.background import Background
from tui.widgets.columns import beside
from tui.widgets.dialogs import MultiPicker
from tui.widgets.forecast_bars import FIGURE_KEY, fate_gauge, fate_key, outcome_lines, shared_fate
from tui.widgets.forecasting import refining
from tui.widgets.page import Command, Page
from tui.widgets.panel import Panel
from tui.widgets.text import ACCENT, BLANK, OURS, QUIET, THEIRS, line, paragraph

LINE_HELP = "A name from the roster, or a stat line: 3x Thug 777777 Cutlass-1, cutlass, jack"
FRAME = 2
BESIDE_A_ROW = 7
"""The columns of a box that go to its frame, its cursor and its scrollbar."""
FEWEST_LINES = 3
"""A box that the cursor is not in may shrink to this."""


def _protect(side: Plan, name: str, wanted: bool) -> None:
    others = [each for each in side.pop("protect", ()) if each != name]
    if protected := [*others, name] if wanted else others:
        side["protect"] = protected


class MusterScreen(Page):
    DEFAULT_CSS = "MusterScreen #sides > * { width: 1fr; height: 1fr; }"
    heading = "Muster"

    def __init__(self, plan: Plan) -> None:
        super().__init__()
        self.plan = plan
        self.board = Board(self.clicked_again)
        self.unfolded: set[object] = set()
        self.forecast: Forecast | Mistake = Mistake()
        self._fates: list[tuple[str, dict[str, float]]] = []

    def body(self) -> ComposeResult:
        self.odds = Panel(self._odds)
        self.odds.styles.padding = (0, 2)
        yield self.board.boxes[GROUND]
        yield self.odds
        yield Horizontal(self.board.boxes[0], self.board.boxes[1], id="sides", classes="fill")

    def on_mount(self) -> None:
        self.background = Background(self)
        self._changed()
        if isinstance(self.forecast, Mistake):
            self.board.go(next((at for at, row in enumerate(self.board.rows) if self._lacks(row)), 0))

    def resumed(self) -> None:
        if self.board.rows and isinstance(self.forecast, Mistake):
            self._changed()

    def _lacks(self, row: Row) -> bool:
        return row.adds and not self.plan["sides"][row.side]["fighters"]

    def lay_out(self) -> None:
        """Where the boxes cannot all be shown whole, the sides have half of the height, or more with the cursor."""
        board, forecast = self.board, self.forecast
        self._fates = forecast.fates() if isinstance(forecast, Forecast) and forecast.fights else []
        width, height = self.app.size
        self.odds.styles.height = odds = max(3, len(self._odds(width - 4, height)))
        room = height - odds - 2 - 2 * FRAME
        needed = [board.lines_needed(side, width // 2 - BESIDE_A_ROW) for side in (0, 1)]
        sides = max(needed)
        if sides > room - FEWEST_LINES:
            sides = max(board.lines_at_least(side, width // 2 - BESIDE_A_ROW) for side in (0, 1))
        most = room - (min(sides, room // 2) if board.row.side == GROUND else sides)
        ground = min(board.lines_needed(GROUND, width - BESIDE_A_ROW), max(FEWEST_LINES, most))
        board.boxes[GROUND].styles.height = ground + FRAME
        board.crowded = {side for side in (0, 1) if needed[side] > room - ground}
        board.boxes[0].border_subtitle = fate_key() if self._fates else None
        board.boxes[1].border_subtitle = Content(FIGURE_KEY if self._fates else "")

    def _changed(self) -> None:
        plan = self.plan
        fit_to_rules(plan)
        self._fates = []
        self.board.show(self._rows())
        try:
            settings = replace(usual_settings(plan["rules"]), **plan["settings"])
            alone = not system_for(plan["rules"]).needs_opponents(settings)
            if not all(side["fighters"] for side in plan["sides"][: 2 - alone]):
                raise Mistake(
                    "Each side needs a fighter: a adds some from the roster, and l one from a typed line."
                )
            self.forecast = Forecast(begin(self.campaign.muster(plan)))
            self.background.start(refining(self.forecast))
        except Mistake as mistake:
            self.forecast = mistake
            self.background.start(None)

    def _does(self, key: str, label: str, change: Callable[[], object]) -> Command:
        def run() -> None:
            change()
            self._changed()

        return Command(key, label, run)

    def _then(self, change: Callable[..., object]) -> Callable[..., None]:
        return lambda value: self._does("", "", lambda: change(value))()

    def _rows(self) -> list[Row]:
        plan = self.plan
        retitle = self._then(lambda title: plan.update(title=title))
        rows = [
            Row(lambda _: [line(("Fight", f"bold {ACCENT}"))], [Command("enter", "Fight", self._fight)]),
            self._labelled(
                "Title",
                plan["title"],
                Command(
                    "enter", "Change", lambda: self.ask_text("Title", fields.name, retitle, plan["title"])
                ),
            ),
            *(row for selector in encounter_selectors(plan) for row in self._encounter_rows(selector)),
            self._labelled(
                "Settings",
                f"{sum(selector.value != selector.default for selector in setting_selectors(plan)) or 'none'} changed",
                self._fold("settings"),
            ),
            *(
                self._selector_row(selector)
                for selector in setting_selectors(plan)
                if ("settings" in self.unfolded) == system_for(plan["rules"]).has_ground
            ),
        ]
        for number, side in enumerate(plan["sides"]):
            rows += self._side_rows(number, side)
        return rows

    def _encounter_rows(self, selector: Selector) -> list[Row]:
        rows = [self._selector_row(selector)]
        if selector.field != "place" or (place := self.plan.get("place")) is None:
            return rows
        name = place.get("name", "")
        rename = partial(
            self.ask_text,
            "What the notes call it",
            fields.name,
            self._then(lambda text: place.update(name=text)),
            name,
        )
        return [
            *rows,
            self._labelled("  Name", name or "none", Command("enter", "Change", rename)),
            *map(self._selector_row, place_selectors(self.plan)),
        ]

    def _labelled(self, label: str, text: str, *commands: Command) -> Row:
        return Row(partial(labelled_lines, label, text), list(commands))

    def _fold(self, what: object) -> Command:
        return self._does(
            "enter",
            "Close" if what in self.unfolded else "Open",
            lambda: self.unfolded.symmetric_difference_update({what}),
        )

    def _selector_row(self, selector: Selector, side: int = GROUND) -> Row:
        values = list(selector.values)
        at = selector.at or 0

        def choose() -> None:
            self.pick(
                selector.label.strip() or "Setting",
                list(selector.values.values()),
                self._then(lambda n: selector.set(values[n])),
                at,
            )

        commands = [
            Command("enter", "Choose", choose),
            self._does("right", "Change", lambda: selector.turn(1)),
        ]
        back = self._does("left", "Previous", lambda: selector.turn(-1)).unlisted()
        return Row(cache(partial(selector_lines, selector)), [*commands, back], side)

    def _side_rows(self, number: int, side: Plan) -> list[Row]:
        def rename(name: str) -> None:
            for table, field in ((self.plan, "surprise"), (self.plan.get("place", {}), "exits")):
                if table.get(field) == side["name"]:
                    table[field] = name
            side["name"] = name

        selectors = side_selectors(side)
        about = ", ".join(
            each.words if each.field == "player" else f"{each.label.lower()} {each.words}"
            for each in selectors
            if each.value != each.default
        )
        heading = line((side["name"], f"bold {self._colour(number)}"), (f"  {about}", QUIET))
        naming = Command(
            "n",
            "Name",
            lambda: self.ask_text("The side's name", fields.name, self._then(rename), side["name"]),
        )
        rows = [Row(partial(paragraph, heading), [self._fold(number), naming], number)]
        rows += [self._selector_row(selector, number) for selector in selectors if number in self.unfolded]
        rows += [self._selector_row(selector, number) for selector in objective_selectors(self.plan, side)]
        rows += [self._fighter_row(number, at) for at in range(len(side["fighters"]))]
        return [
            *rows,
            Row(
                lambda _: [line(("+ add a fighter", QUIET))],
                [Command("enter", "Add", lambda: self._add(number))],
                number,
                adds=True,
            ),
        ]

    def _colour(self, side: int) -> str:
        first, second = (each.get("player") for each in self.plan["sides"])
        return OURS if side == bool(second and not first) else THEIRS

    def _fighter_row(self, number: int, at: int) -> Row:
        """A fighter with their fate, and under them any skill or weapon of theirs that will not count."""
        ours, theirs = (self.plan["sides"][each]["fighters"] for each in (number, 1 - number))
        count, who = split_count(ours[at])
        commands = [
            self._does("c", "Change sides", lambda: theirs.append(self._take_out(number, at))),
            self._does("x", "Remove", lambda: self._take_out(number, at)),
            self._does("+", "More", lambda: recount(ours, at, 1)),
            self._does("-", "Fewer", lambda: recount(ours, at, -1)),
        ]
        try:
            armoury = self.campaign.armoury()
            sheet = self.campaign.recruit(who, armoury)
        except Mistake as mistake:
            return Row(partial(paragraph, line((str(mistake), ACCENT))), commands, number)
        commands.insert(
            0, Command("enter", "Gear", lambda: self._equip(ours, at, sheet), "What they bring to this fight")
        )
        side = self.plan["sides"][number]
        if count == 1 and system_for(self.plan["rules"]).has_ground:
            commands.append(
                self._does(
                    "p",
                    "Protect",
                    lambda: _protect(side, sheet.name, sheet.name not in side.get("protect", ())),
                )
            )
        many = f"{count}x " if count > 1 else ""
        kept_safe = " (protected)" if sheet.name in side.get("protect", ()) else ""
        name, colour = many + sheet.name + kept_safe, self._colour(number)
        warnings = mismatches(sheet, armoury) if view_for(self.plan["rules"]).skills_go_by_weapon else []
        # The forecast numbers the fighters in this order, the first side before the second.
        first = sum(split_count(entry)[0] for entry in (*(theirs if number else ()), *ours[:at]))

        @cache
        def words(width: int, in_full: bool) -> tuple[list[Content], list[Content]]:
            """Those that go beside the gauge, and those under it."""
            room = width - gauge_width(width) - 1
            warned = paragraph(" ".join(warnings), width, ACCENT, "  ") if warnings else []
            if in_full:
                return name_lines(name, sheet, colour, room), gear_lines(sheet, width) + warned
            return [in_one_line(name, sheet, colour, room)], warned

        def draw(in_full: bool, width: int) -> list[Content]:
            fate = shared_fate(self._fates, range(first, first + count))
            gauge = fate_gauge(fate, colour, gauge_width(width))
            named, under = words(width, in_full)
            return beside(named, width - gauge.cell_length, [gauge], "") + under

        return Row(partial(draw, True), commands, number, briefly=partial(draw, False))

    def _take_out(self, number: int, at: int) -> object:
        side = self.plan["sides"][number]
        entry: object = side["fighters"].pop(at)
        with suppress(Mistake):
            _protect(side, self.campaign.recruit(split_count(entry)[1], self.campaign.armoury()).name, False)
        return entry

    def _equip(self, entries: list[object], at: int, sheet: Sheet) -> None:
        def keep(equipped: Sheet) -> None:
            entries[at] = equipped_entry(self.campaign, entries[at], equipped)
            self._changed()

        heading = f"What {sheet.name} brings to this fight"
        self.rangeband.open("sheet editor", heading, sheet, self.campaign.armoury(), keep, True)

    def _add(self, side: int) -> None:
        roster = [
            (path, sheet)
            for path, sheet in self.campaign.roster()
            if isinstance(sheet, Sheet) and not sheet.dead
        ]
        named = max((text_width(sheet.name) for _, sheet in roster), default=0)
        rows = [
            line(fit(sheet.name, min(28, named)), (f" {describe(sheet, fighting_only=True)}", QUIET))
            for _, sheet in roster
        ]

        def chosen(picked: list[int]) -> None:
            for at in picked:
                self._add_entry(side, roster[at][0].stem)

        self.app.push_screen(MultiPicker(self, f"Add to {self.plan['sides'][side]['name']}", rows, chosen))

    def _type(self, side: int) -> None:
        def read(text: str) -> str:
            read_fighters([text], lambda entry: self.campaign.recruit(entry, self.campaign.armoury()))
            return text

        self.ask_text(
            f"Add to {self.plan['sides'][side]['name']}",
            read,
            lambda text: self._add_entry(side, text),
            about=LINE_HELP,
        )

    def _add_entry(self, side: int, entry: str) -> None:
        self.plan["sides"][side]["fighters"].append(entry)
        self._changed()
        self.board.go(max(at for at, row in enumerate(self.board.rows) if row.side == side))

    def commands(self) -> list[Command]:
        if not self.board.rows:
            return []
        row, side = self.board.row, max(0, self.board.row.side)
        return [
            *row.commands,
            Command("f", "Fight", self._fight, in_bar=bool(self.board.at)),
            Command("a", "Add", lambda: self._add(side), "A fighter from the roster", not row.adds),
            Command("l", "Line", lambda: self._type(side), "A fighter from a typed line"),
            Command("tab", "Next box", self.board.next_box, "The ground, and then each side"),
            Command("s", "Save", self._save, "Save as an encounter"),
            Command("escape", "Back", self.leave),
        ]

    def take_key(self, key: str) -> bool:
        if (key, self.board.row.side) in (("right", 0), ("left", 1)):
            self.board.cross_over()
            return True
        return self.board.key(key)

    def _odds(self, width: int, height: int) -> list[Content]:
        if isinstance(self.forecast, Mistake):
            return [BLANK, *paragraph(str(self.forecast), width, QUIET)]
        state = self.forecast.start.state
        hint = view_for(self.plan["rules"]).muster_hint(state)
        return outcome_lines(state.encounter, self.forecast, width) + (
            paragraph(hint, width, ACCENT) if hint else []
        )

    def _ready(self) -> Forecast:
        if isinstance(self.forecast, Mistake):
            raise self.forecast
        return self.forecast

    def _fight(self) -> None:
        # The sheets are read again, since any of them may have changed while this screen was open.
        self._changed()
        self.rangeband.show_fight(Fight.start(self.campaign.fights, self._ready().start.state.encounter))

    def _save(self) -> None:
        self._ready()
        self.tell(f"Saved as {save_plan(self.campaign, self.plan)}")
