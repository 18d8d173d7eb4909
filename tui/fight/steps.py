"""Where we are in the procedure."""

from textual.content import Content

from engine.systems import AnyState
from tui.widgets.ink import ACCENT, QUIET, Piece, line

STEPS = {
    "Surprise": ("muster", "surprise"),
    "Range": ("range", "band"),
    "Escape": ("escape", "quick draw"),
    "Move": ("move",),
    "Declare": ("declare",),
    "Resolve": ("resolve", "effects", "alarm"),
    "Morale": ("morale", "round end"),
    "Aftermath": ("ended",),
}


ABBREVIATED_STEPS = {
    "How it started": ("muster", "situation"),
    "Intensity": ("intensity", "kind", "quota"),
    "Tests": ("tests",),
    "Damage": ("reckoning",),
    "Outcome": ("decisive",),
    "Aftermath": ("ended",),
}


def steps_line(state: AnyState, width: int) -> Content:
    steps = ABBREVIATED_STEPS if state.encounter.abbreviated else STEPS
    now = next(at for at, stages in enumerate(steps.values()) if state.stage in stages)
    gap = "  " if width > 90 or state.encounter.abbreviated else " "
    pieces: list[Piece] = []
    for at, name in enumerate(steps):
        if name == "Move":
            pieces += [(f"│{gap}Round {max(1, state.round)}", "bold" if state.round else QUIET), gap]
        pieces += [(f"▸{name}", f"bold {ACCENT}") if at == now else (f"{'✓' * (at < now)}{name}", QUIET), gap]
    return line(*pieces).rstrip()
