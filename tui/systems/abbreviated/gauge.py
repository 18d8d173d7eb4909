"""The danger gauge, and the scores of those whom it threatens."""

from textual.content import Content

from engine.systems.abbreviated import mongoose
from engine.systems.abbreviated.state import State
from journal.basics.english import signed
from journal.notes.abbreviated.sentences import ARENAS, KINDS
from journal.notes.cast import Cast
from tui.systems.question import colour_of_side
from tui.systems.scene import Drawing, Heights, Spotlight
from tui.systems.scores import ScoresView, mark_of_side
from tui.widgets.text import BLANK, FAINT, HURT, QUIET, STRONG, joined, line, paragraph, quiet

GAUGE_ROWS = 2
"""Each side's danger, and its tests."""


def heights(state: State) -> Heights:
    gauges = GAUGE_ROWS * len(state.sides)
    return Heights(
        gauges + 2,
        gauges + min(4, len(state.fighters)),
        gauges + 2 * len(state.sides) + len(state.fighters) + 1,
    )


def field_drawing(state: State, spotlight: Spotlight, width: int, height: int) -> Drawing:
    facts = [KINDS[state.kind]] if state.kind else []
    facts += [ARENAS[state.settings.setting]]
    facts += [f"{state.situation.detail} (DM {signed(state.situation.value)})"] if state.situation else []
    roomy, lines = height >= heights(state).most, []
    for side in state.sides if state.intensity else ():
        lines += [_danger(state, side, roomy, width), _tests(state, side, width), *([BLANK] if roomy else [])]

    def doing(who: int) -> list[str]:
        bid = [f"bid {state.fighters[who].bid}"] if state.fighters[who].bid else []
        return [*bid, f"armour {mongoose.protection(state.sheets[who], state.armoury)}"]

    lines += ScoresView(state, spotlight, doing, state.sides).lines(width, height - len(lines))
    if len(lines) + 1 < height:
        lines += _opposition(state, width, height - len(lines))
    legend = [quiet("✓ passed"), quiet("✗ failed"), quiet("○ to come")] if state.intensity else []
    return Drawing(lines, " · ".join(facts), legend)


def _opposition(state: State, width: int, height: int) -> list[Content]:
    """An enemy that takes no tests has no scores to show, but the player should still see who it is."""
    side = 1 - state.player_side
    cast = Cast(state)
    if side in state.sides or not (members := cast.members(side)):
        return []
    named = line(
        (f"{mark_of_side(state, side)} {cast.label(members)}", f"bold {colour_of_side(state, side)}")
    )
    rows = [BLANK, *(row.pad_left(1) for row in paragraph(named, width - 1))]
    return rows if len(rows) <= height else []


def _danger(state: State, side: int, roomy: bool, width: int) -> Content:
    """A block for each point that is left, and a trace of each that the tests have taken off."""
    danger, block = max(0, state.danger[side]), 3 if roomy else 2
    gauge = line(
        (("█" * block + " ") * min(state.intensity, danger), HURT),
        (("░" * block + " ") * (state.intensity - danger), FAINT),
    )
    weapons = f" +{state.incoming[side]} from weapons" if state.incoming[side] else ""
    whose = " Danger " if side == state.player_side else " Theirs "
    drawn = line(
        (whose, f"bold {colour_of_side(state, side)}"),
        gauge,
        (str(state.danger[side]), STRONG),
        (weapons, QUIET),
    )
    explained = line(drawn, quiet("  What the tests leave of it becomes damage"))
    return explained if danger and not state.ended and explained.cell_length <= width else drawn


def _tests(state: State, side: int, width: int) -> Content:
    """Each test in its turn, by name if all the names fit."""
    made = [test for test in state.tests_of(side) if not test.decisive]
    for named in (True, False):
        marks = [
            line(
                ("✓" if test.effect >= 0 else "✗", STRONG),
                (f" {test.taken.test}" if named else "", QUIET),
                f" {signed(test.effect)}" if test.effect > 0 else "",
            )
            for test in made
        ]
        marks += [quiet("○")] * (state.intensity - len(made))
        whole = line((" Tests  ", QUIET), joined("  ", marks), (f"  {len(made)}/{state.intensity}", QUIET))
        if whole.cell_length <= width:
            break
    return whole
