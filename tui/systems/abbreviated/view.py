"""Abbreviated fights on the screen."""

from engine.characters.injury import Injury
from engine.characters.sheet import Animal
from engine.characters.upp import Scores
from engine.core.prompts import Choice, Option, Prompt, Reply, Throw
from engine.core.state import Moment
from engine.systems.abbreviated.mongoose import lacks_basic_training
from engine.systems.abbreviated.prompts import Allot, Allotted, Assign, Taken
from engine.systems.abbreviated.reckoning import injury_at
from engine.systems.abbreviated.state import State
from journal.notes.cast import Cast
from tui.systems.abbreviated import gauge, thrown, words
from tui.systems.abbreviated.questions import AllotQuestion, TestQuestion
from tui.systems.question import Question
from tui.systems.scene import Drawing, Heights, Spotlight
from tui.systems.thrown import Thrown
from tui.systems.view import SystemView


class AbbreviatedView(SystemView[State]):
    steps = {
        "How it started": ("muster", "situation"),
        "Intensity": ("intensity", "kind", "quota"),
        "Tests": ("tests",),
        "Damage": ("reckoning",),
        "Outcome": ("decisive",),
        "Aftermath": ("ended",),
    }

    def field(self, state: State, spotlight: Spotlight, width: int, height: int) -> Drawing:
        return gauge.field_drawing(state, spotlight, width, height)

    def field_heights(self, state: State) -> Heights:
        return gauge.heights(state)

    def sides_at_risk(self, state: State) -> tuple[int, ...]:
        return state.sides

    def add_to_the_table(self, table: list[Thrown], moment: Moment[State]) -> None:
        thrown.add_to_the_table(table, moment)

    def describe_throw(self, state: State, throw: Throw, by_hand: bool) -> tuple[str, list[str]]:
        return words.describe_throw(state, Cast(state), throw)

    def describe_choice(self, state: State, choice: Choice) -> tuple[str, str]:
        return words.describe_choice(state, Cast(state), choice)

    def label(self, state: State, choice: Choice, option: Option) -> tuple[str, str]:
        return words.label(choice, option)

    def injury_at(self, scores: Scores, animal: Animal | None = None) -> Injury | None:
        return injury_at(scores, animal)

    def when(self, state: State) -> str:
        if not state.intensity:
            return "The start"
        made = len(state.tests_of(state.player_side))
        return f"Test {made + 1}" if made < state.intensity else "The end"

    def own_question(
        self, state: State, prompt: Prompt, suggested: Reply, manual: tuple[int, ...]
    ) -> Question:
        if isinstance(prompt, Assign) and isinstance(suggested, Taken):
            return TestQuestion(state, prompt, suggested)
        assert isinstance(prompt, Allot) and isinstance(suggested, Allotted)
        return AllotQuestion(state, prompt, suggested)

    def muster_hint(self, state: State) -> str:
        if lacks_basic_training(state.sheets) and not state.settings.basic_training:
            return "Book 1 has no Athletics, Recon, Stealth or Survival: try basic training."
        return ""


VIEW = AbbreviatedView()
