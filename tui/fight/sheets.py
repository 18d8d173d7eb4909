"""Everyone's sheet as it stands in the fight."""

from textual.content import Content

from engine.classic.state import Fighter, State
from engine.systems import AnyState
from journal.notes.cast import Cast
from journal.notes.english import counted, listed
from journal.notes.labels import reason_text, scores_text
from journal.notes.sheets import describe
from tui.widgets.ink import BLANK, QUIET, STRONG, line, paragraph


def sheet_lines(state: AnyState, width: int) -> list[Content]:
    lines: list[Content] = []
    for who, sheet in enumerate(state.sheets):
        fighter = state.fighters[who]
        now = [f"{fighter.condition} at {scores_text(fighter.scores)} of {scores_text(fighter.fresh)}"]
        now += _in_hand(fighter) if isinstance(fighter, Fighter) else []
        if isinstance(state, State):
            orders = (
                [state.moves.get(who), state.attacks.get(who)]
                if state.moves
                else [o for o in state.last_orders if o.who == who]
            )
            reasons = [reason_text(order.reason, Cast(state).their(who)) for order in orders if order]
            now += [f"latest orders because {listed(filter(None, reasons))}"] * any(reasons)
        lines += paragraph(line((sheet.name, STRONG), " ", describe(sheet)), width)
        lines += [*paragraph("; ".join(now), width, QUIET, "  "), BLANK]
    return lines[:-1]


def _in_hand(fighter: Fighter) -> list[str]:
    now = [counted(fighter.blows, "combat blow")] * (not fighter.kit.tireless)
    for arm, loaded, spare in zip(fighter.kit.arms, fighter.loaded, fighter.spare, strict=True):
        if arm.weapon.gun:
            now.append(
                f"{arm.weapon.name} {loaded}/{arm.weapon.magazine}" + f" and {spare} spare" * bool(spare)
            )
    return now + [f"{fighter.held} in hand"] * bool(fighter.held)
