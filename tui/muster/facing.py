"""An encounter at a glance: the two sides face each other, with the forecast between them."""

from enum import IntEnum
from functools import cache
from statistics import mode
from typing import NamedTuple

from textual.content import Content

from engine.core.encounter import Encounter
from engine.equipment.gear import HANDS
from engine.play.forecast import Forecast
from engine.play.turns import starting_state
from engine.systems import system_for
from journal.basics.text import capital
from journal.notes.cast import Cast
from journal.notes.narrators import narrator_for
from journal.notes.sheets import condition_text, describe, gear_text, skills_text
from tui.muster.fighter_text import gauge_width, in_one_line, name_lines
from tui.systems.views import view_for
from tui.widgets.columns import across, beside, flush_right, stacked
from tui.widgets.forecast_bars import (
    FIGURE_KEY,
    fate_gauge,
    fate_key,
    outcome_lines,
    shared_fate,
)
from tui.widgets.rule_pages import table_lines
from tui.widgets.scores import physical_scores, side_colour
from tui.widgets.sheet import CARD_WIDTH, card_lines
from tui.widgets.text import BLANK, HURT, QUIET, line, padded, paragraph, quiet

DIVIDE = " │ "


class Detail(IntEnum):
    """How much is said of each fighter. Each level says more than the one before."""

    NAME = 0
    GEAR = 1
    SKILLS = 2
    SCORES = 3
    THROWS = 4
    CARDS = 5


class Group(NamedTuple):
    """Fighters who are alike share an entry."""

    side: int
    whos: tuple[int, ...]


def facts_text(encounter: Encounter) -> str:
    facts = [
        f"{encounter.rules} rules",
        (encounter.place and encounter.place.name) or encounter.terrain,
        "zero gravity" if encounter.zero_g else "",
        f"{encounter.range} range" if encounter.range else "",
    ]
    return " · ".join(filter(None, facts))


def numbers_text(encounter: Encounter) -> str:
    ours, theirs = (len(side.fighters) for side in encounter.sides)
    return f"{ours} against {theirs}" if ours and theirs else f"a party of {ours or theirs}"


class Facing:
    def __init__(self, encounter: Encounter) -> None:
        self.encounter, self._armoury = encounter, encounter.armoury()
        opposed = system_for(encounter.rules).needs_opponents(encounter.settings)
        self._alone = not opposed and not all(side.fighters for side in encounter.sides)
        state = starting_state(encounter)
        self.cast, self.sheets = Cast(state), state.sheets
        alike: dict[tuple[int, str, str], list[int]] = {}
        for each in state.fighters:
            alike.setdefault((each.side, self.cast.kind(each.id), describe(self.sheets[each.id])), []).append(
                each.id
            )
        self.groups = [Group(side, tuple(whos)) for (side, *_), whos in alike.items()]
        # The forecast is redrawn many times over the same words.
        self._entries = cache(self._entries_that_fit)

    def lines(self, forecast: Forecast | None, width: int, height: int) -> list[Content]:
        """As much about each fighter as the height allows. With too many for that, each has one line."""
        head = outcome_lines(self.encounter, forecast, width)
        fates = forecast.fates() if forecast and forecast.fights else []
        column = width if self._alone else (width - len(DIVIDE)) // 2
        room = gauge_width(column)
        spare = height - len(head) - 1
        halves: tuple[list[Content], list[Content]] = ([], [])
        for group, (first, *rest) in self._entries(column, spare):
            colour, mirrored = side_colour(self.encounter, group.side), bool(group.side)
            gauge = fate_gauge(shared_fate(fates, group.whos), colour, room, mirrored)
            if mirrored:
                halves[1].append(line(gauge, flush_right(first, column - room)))
                halves[1].extend(flush_right(row, column) for row in rest)
            else:
                halves[0].extend([line(padded(first, column - room), gauge), *rest])
        body = halves[0] + halves[1] if self._alone else beside(halves[0], column, halves[1], quiet(DIVIDE))
        key = across(BLANK, line(fate_key(), (f"   {FIGURE_KEY}", QUIET)), BLANK, width)
        margin = [BLANK] if len(body) < spare else []
        return [*head, *margin, *body, key]

    def _entries_that_fit(self, column: int, height: int) -> list[tuple[Group, list[Content]]]:
        """A crowd of enemies takes no room from the player's side, and is never shown more fully than it."""
        entries: list[tuple[Group, list[Content]]] = []
        ours = self.encounter.player_side
        detail = Detail.CARDS if column >= CARD_WIDTH else Detail.THROWS
        for side in (ours, 1 - ours):
            groups = [group for group in self.groups if group.side == side]
            while detail and self._height(groups, detail, column, height) > height:
                detail = Detail(detail - 1)
            spaced = detail and self._height(groups, detail, column, height) + len(groups) <= height
            entries += [
                (group, self._entry(group, detail, column) + ([BLANK] if spaced else [])) for group in groups
            ]
        return entries

    def _height(self, groups: list[Group], detail: Detail, column: int, limit: int) -> int:
        """The count stops once it is past the limit."""
        lines = 0
        for group in groups:
            if lines <= limit:
                lines += len(self._entry(group, detail, column))
        return lines

    def _entry(self, group: Group, detail: Detail, column: int) -> list[Content]:
        sheet, colour = self.sheets[group.whos[0]], side_colour(self.encounter, group.side)
        beside_the_gauge = column - gauge_width(column) - 1
        if detail == Detail.NAME:
            return [in_one_line(self.cast.label(group.whos), sheet, colour, beside_the_gauge)]
        name = self.cast.label(group.whos) if len(group.whos) > 1 else sheet.name
        rows = name_lines(name, sheet, colour, beside_the_gauge)
        if detail >= Detail.SCORES:
            scores = physical_scores(sheet, colour, column - 8)
            in_a_row = line("   ").join(scores)
            rows += [in_a_row] if in_a_row.cell_length <= column else _as_a_block(scores, group.side)
        rows += paragraph(describe(sheet) if sheet.animal else gear_text(sheet), column)
        only_for_fighting = detail < Detail.SCORES and view_for(self.encounter.rules).skills_go_by_weapon
        if detail >= Detail.SKILLS and (skills := skills_text(sheet, only_for_fighting)):
            rows += paragraph(skills, column, QUIET)
        if condition := condition_text(sheet):
            rows += paragraph(condition, column, HURT)
        if sheet.name in self.encounter.sides[group.side].protect:
            rows.append(line("protected"))
        if detail == Detail.THROWS:
            rows += _as_a_block(self._throws(group, column), group.side)
        if detail == Detail.CARDS:
            cards = card_lines(sheet, self.encounter.rules, self._armoury, column, legend=False)
            rows = stacked([rows, _as_a_block(cards, group.side)])
        return rows

    def _throws(self, group: Group, width: int) -> list[Content]:
        """From each of a fighter's weapon cards, the row for the armour that most of the enemy wear."""
        rules, armoury = self.encounter.rules, self._armoury
        enemies = self.encounter.sides[1 - group.side].fighters
        cards = narrator_for(rules).cards(self.sheets[group.whos[0]], rules, armoury)
        if not cards or not enemies:
            return []
        cards = [card for card in cards if card.title != capital(HANDS)] or cards
        worn = mode(next((layer.column for layer in armoury.layers(each.armour)), "none") for each in enemies)
        rows = [[card.title, *needs] for card in cards for armour, *needs in card.rows if armour == worn]
        heading = "to hit no armour" if worn == "none" else f"to hit {worn}"
        return table_lines([[heading, *cards[0].rows[0][1:]], *rows], width)


def _as_a_block(rows: list[Content], side: int) -> list[Content]:
    """Lines of one length stay in line with each other when they are set against the right edge."""
    longest = max((row.cell_length for row in rows), default=0)
    return [padded(row, longest) for row in rows] if side else rows
