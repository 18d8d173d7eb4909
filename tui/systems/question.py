"""What every question shares."""

from collections.abc import Iterator
from typing import Self

from textual.content import Content

from engine.core.prompts import Reply
from engine.core.state import FightState
from journal.notes.cast import Cast
from tui.systems.scene import Drawing, Spotlight
from tui.widgets.page import Command, Page
from tui.widgets.scores import side_colour
from tui.widgets.text import DOWN
lazy from journal.notes.why import Point


class Question:
    title = ""
    confirm = "Confirm"
    focus: int | None = None
    """The fighter whom the question is about."""
    target: int | None = None
    """The fighter whom they are aiming at."""
    page: Page
    """Where it is being asked, once it is."""
    outlives_its_answer = False
    """Whether it is asked only once a round, and so is still the same question after an undo."""
    app_throws = False
    """Whether the key just taken has asked for the app's dice, which needs no Enter."""
    practice = False
    """Whether to keep back the figures that the player will be asked for."""

    def __init__(self, state: FightState) -> None:
        self.state: FightState = state
        self.cast = Cast(state)

    def lines(self, width: int, height: int) -> list[Content]:
        """No more lines than are wanted, so that a small screen can give the rest to the journal."""
        raise NotImplementedError

    def without_scrolling(self, width: int) -> int:
        """The lines that would show every option, if `needs` asks for fewer."""
        return 0

    def needs(self, width: int, most: int) -> int:
        """The height that it cannot do without, which it gets before anything else on the screen."""
        return len(self.lines(width, most))

    def picture(self, spotlight: Spotlight, width: int, height: int) -> Drawing | None:
        """What to show in place of the field, if anything."""
        return None

    def reply(self) -> Reply | None:
        """The answer as it stands. None if Enter only settled something within the question."""
        raise NotImplementedError

    def as_it_stands(self) -> Reply | None:
        """The choices made so far, for playing on from here. None leaves them to the app."""
        return None

    def carry_on_from(self, earlier: Self) -> None:
        """Take over the choices half made when this was last asked, as far as they still fit."""

    def second_thoughts(self) -> Iterator[None] | None:
        """Work to be done between keys, which may lead to a better suggestion."""
        return None

    def summary(self, reply: Reply) -> str:
        """The question and an earlier answer to it, in a line."""
        return self.title

    def paste(self, text: str) -> None:
        """Take pasted text, if this is a question that is typed into."""

    def commands(self) -> list[Command]:
        return []

    def why(self) -> list[Point]:
        """The rules behind what the cursor is on, where that is more than the prompt's own."""
        return []

    def claims(self, key: str) -> bool:
        """Whether a key is part of the answer here, though it is a command elsewhere."""
        return False

    def take_key(self, key: str) -> bool:
        return False

    def click(self, y: int) -> bool:
        """Returns whether the click confirms."""
        return False

    def click_at(self, x: int, y: int) -> bool:
        """As `click`, for a question whose options stand side by side."""
        return self.click(y)


def both_sides(state: FightState) -> tuple[int, ...]:
    """The player's first."""
    return state.encounter.player_side, 1 - state.encounter.player_side


def colour_of_side(state: FightState, side: int) -> str:
    return side_colour(state.encounter, side)


def side_style(state: FightState, who: int) -> str:
    fighter = state.fighters[who]
    return f"bold {colour_of_side(state, fighter.side)}" if fighter.condition == "fighting" else DOWN
