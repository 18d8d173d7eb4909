"""The end of a fight: who won, at what cost, the throw that turned it, and what next."""

from textual.content import Content

from engine.core.events import FightEnded
from journal.basics.english import sentence
from journal.notes.narrators import narrator_for
from journal.records.history import History
from tui.fight.chart import ChartView
from tui.fight.dice import SMALL, DiceView
from tui.fight.latest import LOOK_BACK, Latest, latest_in, throws_in
from tui.systems.question import Question, colour_of_side
from tui.systems.scene import Drawing, Spotlight
from tui.systems.scores import ScoresView, mark_of_side, status_of, status_style
from tui.systems.views import view_for
from tui.widgets.menu import Menu
from tui.widgets.page import Command
from tui.widgets.text import ACCENT, BLANK, CHOSEN, QUIET, STRONG, joined, line, paragraph, quiet

MOST_NAMED = 4


class EndingQuestion(Question):
    def __init__(self, history: History, where: str, onward: list[Command]) -> None:
        # Some may come round afterwards, but the result is how they lay when it ended.
        super().__init__(
            next(each.after for each in reversed(history.moments) if isinstance(each.event, FightEnded))
        )
        narrator = narrator_for(history.encounter.rules)
        self.title, self.result = "Result", sentence(narrator.ending(history.state))
        self.chart, self.turning = narrator.chart(history.moments), narrator.turning_point(history.moments)
        self.turning_throws = Latest()
        if self.turning:
            at, _ = history.locate(self.turning[0])
            throws = throws_in(self.state, history.moments[at : at + LOOK_BACK])[:1]
            # If it was also the last, its dice are on the table already.
            self.turning_throws = Latest(
                throws=[each for each in throws if each not in latest_in(history).throws]
            )
        self.where, self.onward, self.menu = where, onward, Menu(len(onward))
        self._menu_row, self._ends = 0, list[int]()

    @property
    def confirm(self) -> str:  # type: ignore[override]
        return self.onward[self.menu.at].label

    def picture(self, spotlight: Spotlight, width: int, height: int) -> Drawing | None:
        if not self.chart:
            return None
        room = height - self.chart.rows - 1
        scores = (
            ScoresView(self.state, spotlight, lambda who: []).lines(width, room) if room > MOST_NAMED else []
        )
        below = [BLANK, *scores] if scores else []
        drawing = ChartView(self.chart, width, height - len(below)).drawing()
        return drawing._replace(lines=drawing.lines + below)

    def _verdict(self) -> Content:
        assert self.state.ended
        winner = self.state.ended.winner
        if winner is None:
            return line(self.result)
        word = " VICTORY " if winner == self.state.encounter.player_side else " DEFEAT "
        return line((word, f"bold reverse {colour_of_side(self.state, winner)}"), " ", (self.result, STRONG))

    def _losses(self, side: int) -> Content:
        """They are named if they are few, unless the side is one fighter and so named already."""
        state, by_status = self.state, dict[str, list[int]]()
        members = [each for each in state.fighters if each.side == side]
        for each in sorted(members, key=lambda each: (not each.down, each.condition != "dead")):
            by_status.setdefault(status_of(state, each), []).append(each.id)
        if len(members) > 1:
            by_status.pop("unhurt", None)
        few, losses = sum(map(len, by_status.values())) <= MOST_NAMED, []
        for status, whos in by_status.items():
            who = f"{self.cast.label(whos) if few else len(whos)} " if len(members) > 1 else ""
            losses.append(line(who, (status, status_style(status))))
        name = f"{mark_of_side(state, side)} {state.encounter.sides[side].name}: "
        return line(
            (name, f"bold {colour_of_side(state, side)}"), joined(quiet(" · "), losses) or quiet("no losses")
        )

    def _told(self, width: int) -> list[Content]:
        sides = view_for(self.state.encounter.rules).sides_at_risk(self.state)
        told = [self._verdict(), *map(self._losses, sides)]
        told += [line(sentence(self.turning[1]))] if self.turning else []
        return [row for each in told for row in paragraph(each, width)]

    def _choices(self, width: int) -> list[Content]:
        row, self._ends = BLANK, []
        for at, command in enumerate(self.onward):
            chosen = line(("▸", ACCENT), f"{command.label} ").stylize_before(CHOSEN)
            row = line(row, chosen if at == self.menu.at else f" {command.label} ", " ")
            self._ends.append(row.cell_length)
        return [row.rstrip(), quiet(f" {self.onward[self.menu.at].about}")]

    def needs(self, width: int, most: int) -> int:
        return min(most, len(self._told(width) + paragraph(self.where, width) + self._choices(width)))

    def lines(self, width: int, height: int) -> list[Content]:
        where, choices = paragraph(self.where, width, QUIET), self._choices(width)
        above = self._told(width)
        spare = height - len(above + where + choices)
        if self.turning_throws.throws and spare > SMALL:
            above += DiceView(self.state, self.turning_throws, width).lines(spare - 1)
        above = (above + where + ([BLANK] if spare > 0 else []))[: max(0, height - len(choices))]
        self._menu_row = len(above)
        return above + choices

    def commands(self) -> list[Command]:
        return [Command("right", "Choose", None)]

    def take_key(self, key: str) -> bool:
        arrow = {"left": "up", "right": "down"}.get(key, key)
        return arrow in ("up", "down") and self.menu.key(arrow)

    def click_at(self, x: int, y: int) -> bool:
        at = next((at for at, end in enumerate(self._ends) if x < end), None)
        if y != self._menu_row or at is None:
            return False
        self.menu.at = at
        return True

    def reply(self) -> None:
        self.onward[self.menu.at]()
