"""Going back to the start of a round, in this fight or in a copy of it."""

from textual.content import Content

from engine.basics.mistake import Mistake
from engine.core.state import FightState
from journal.playing.fight import Fight
from journal.playing.going_back import Point, go_back, here, round_starts, try_again
from tui.systems.question import colour_of_side
from tui.systems.session import Session
from tui.systems.views import view_for
from tui.widgets.page import Page
from tui.widgets.text import HURT, Piece, line


def _row(name: str, state: FightState) -> Content:
    """Who was still up, by which the player will know the round."""
    pieces: list[Piece] = [f"{name:<11}"]
    for side in view_for(state.encounter.rules).sides_at_risk(state):
        if members := [each for each in state.fighters if each.side == side]:
            up = [each for each in members if each.condition == "fighting"]
            hurt = sum(each.scores != each.fresh for each in up)
            pieces += [(state.encounter.sides[side].name, colour_of_side(state, side)), f" {len(up)} up"]
            pieces += [(f", {hurt} hurt" if hurt else "", HURT), "   "]
    return line(*pieces)


def _rows(points: list[Point]) -> list[Content]:
    return [
        _row(
            view_for(point.state.encounter.rules).when(point.state) or f"Turn {point.state.round + 1}",
            point.state,
        )
        for point in points
    ]


def choose_a_round(session: Session) -> None:
    fight = session.fight
    points = round_starts(fight.history)[::-1]
    if not points:
        raise Mistake("This is the start of the fight.")
    about = (
        "y brings you forward again. To keep this fight as it is and try again in a new one, press B instead."
    )
    session.page.pick(
        "Go back to the start of",
        _rows(points),
        lambda at: session.act(lambda: go_back(fight, points[at])),
        about=about,
    )


def choose_a_second_try(page: Page, fight: Fight) -> None:
    points = round_starts(fight.history)[::-1]
    rows = _rows(points)
    if fight.prompt:
        points, rows = [here(fight.history), *points], [_row("Here", fight.state), *rows]
    if not points:
        raise Mistake("This fight ended before anything was asked. A rematch starts it afresh.")

    def begin(at: int) -> None:
        again = try_again(fight, points[at])
        page.rangeband.show_fight(again)
        page.tell(f"This is a new fight, {again.record.path.stem}. The first is in Past fights.")

    about = "A new fight starts from there, with the story so far and fresh dice. This one is kept as it is."
    page.pick("Try it again from", rows, begin, about=about)
