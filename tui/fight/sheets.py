"""Everyone's sheet as it stands in the fight."""

from textual.content import Content

from engine.core.state import FightState
from journal.notes.labels import scores_text
from journal.notes.sheets import describe
from journal.playing.fight import Fight
from tui.systems.views import view_for
from tui.widgets.dialogs import Reader
from tui.widgets.page import Page
from tui.widgets.text import BLANK, QUIET, STRONG, line, paragraph


def sheet_lines(state: FightState, width: int) -> list[Content]:
    lines: list[Content] = []
    for who, sheet in enumerate(state.sheets):
        fighter = state.fighters[who]
        now = [f"{fighter.condition} at {scores_text(fighter.scores)} of {scores_text(fighter.fresh)}"]
        now += view_for(state.encounter.rules).particulars(state, who)
        lines += paragraph(line((sheet.name, STRONG), " ", describe(sheet)), width)
        lines += [*paragraph("; ".join(now), width, QUIET, "  "), BLANK]
    return lines[:-1]


def show_sheets(page: Page, fight: Fight) -> None:
    page.app.push_screen(Reader(page, "Fighters", lambda width: sheet_lines(fight.state, width)))
