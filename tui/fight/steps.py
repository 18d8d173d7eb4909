"""Where we are in the procedure."""

from textual.content import Content

from engine.classic.state import State
from tui.widgets.ink import ACCENT, QUIET, Piece, line

STEPS = {
    "Surprise": ("muster", "surprise"),
    "Range": ("range", "band"),
    "Escape": ("escape",),
    "Move": ("move",),
    "Declare": ("declare",),
    "Resolve": ("resolve", "effects", "alarm"),
    "Morale": ("morale", "round end"),
    "Aftermath": ("ended",),
}


def steps_line(state: State, width: int) -> Content:
    now = next(at for at, stages in enumerate(STEPS.values()) if state.stage in stages)
    gap = "  " if width > 90 else " "
    pieces: list[Piece] = []
    for at, name in enumerate(STEPS):
        if name == "Move":
            pieces += [(f"│{gap}Round {max(1, state.round)}", "bold" if state.round else QUIET), gap]
        pieces += [(f"▸{name}", f"bold {ACCENT}") if at == now else (f"{'✓' * (at < now)}{name}", QUIET), gap]
    return line(*pieces).rstrip()
