"""What the screens need from a rule system."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from engine.characters.injury import Injury, injury
from engine.characters.sheet import Animal
from engine.characters.upp import Scores
from engine.core.prompts import SKIPPED, Choice, Chosen, Option, Prompt, Reply, Roll, Throw, succeeds
from engine.core.state import FightState, Moment
from engine.play.controls import Controls
from tui.systems.question import Question, both_sides
from tui.systems.scene import Drawing, Heights, Spotlight
from tui.systems.session import Session
from tui.systems.thrown import Thrown
from tui.systems.throws import ThrowQuestion
from tui.widgets.page import Command
lazy from tui.systems.choices import ChoiceQuestion
lazy from tui.systems.placing import STANDING, PlacingQuestion
lazy from tui.systems.referee import RefereeMenu


class SystemView[S: FightState = FightState](ABC):
    """Only `steps` and the abstract methods must be supplied."""

    steps: Mapping[str, tuple[str, ...]]
    """For the bar at the top: each step's name, with the stages that it covers."""
    first_step_of_a_round = ""
    skills_go_by_weapon = False
    """Whether only a fighter's weapon skills matter, so that the muster can show those and warn of idle ones."""

    @abstractmethod
    def field(self, state: S, spotlight: Spotlight, width: int, height: int) -> Drawing:
        """How the fight stands, in no more lines than `height`."""

    def field_heights(self, state: S) -> Heights:
        everyone = len(state.fighters)
        return Heights(2, everyone, everyone + 1)

    def sides_at_risk(self, state: S) -> tuple[int, ...]:
        """Those that can suffer losses, the player's first."""
        return both_sides(state)

    def add_to_the_table(self, table: list[Thrown], moment: Moment[S]) -> None:  # noqa: B027
        """If an event is a throw, add it to those that are shown. If it follows from one, add it to that."""

    @abstractmethod
    def describe_throw(self, state: S, throw: Throw, by_hand: bool) -> tuple[str, list[str]]:
        """A title, and some sentences."""

    def describe_choice(self, state: S, choice: Choice) -> tuple[str, str]:
        """A title, and a sentence."""
        return choice.why.capitalize(), ""

    def label(self, state: S, choice: Choice, option: Option) -> tuple[str, str]:
        """An option's words, and an aside."""
        return str(option).capitalize(), ""

    def injury_at(self, scores: Scores, animal: Animal | None = None) -> Injury | None:
        return injury(scores, animal)

    def few_placings(self, placings: Sequence[Scores]) -> dict[Scores, str]:
        """The ways to take a wound that are shown at first, each with a word on its merit."""
        return dict.fromkeys(placings, "")

    def result_of(self, throw: Throw, roll: Roll) -> str:
        """What some dice would mean, for the echo under real dice."""
        if throw.target is None:
            return ""
        return "a success" if succeeds(throw, roll) else "a failure"

    def own_question(self, state: S, prompt: Prompt, suggested: Reply, manual: tuple[int, ...]) -> Question:
        """For the system's own kinds of prompt."""
        raise NotImplementedError

    def question(self, state: S, prompt: Prompt, suggested: Reply, controls: Controls) -> Question:
        question: Question
        if isinstance(prompt, Throw) and isinstance(suggested, Roll):
            skipped = controls.skips(state, prompt)
            by_hand = controls.by_hand(state, prompt) and not skipped
            words = self.describe_throw(state, prompt, by_hand)
            question = ThrowQuestion(
                state, prompt, SKIPPED if skipped else suggested, by_hand, words, self.result_of
            )
        elif (
            isinstance(prompt, Choice)
            and isinstance(suggested, Chosen)
            and isinstance(suggested.option, tuple)
        ):
            placings = [each for each in prompt.options if isinstance(each, tuple)]
            results = {each: self.injury_at(each) or STANDING for each in placings}
            about = self.describe_choice(state, prompt)
            question = PlacingQuestion(state, prompt, suggested, about, self.few_placings(placings), results)
        elif isinstance(prompt, Choice) and isinstance(suggested, Chosen):
            label = partial(self.label, state, prompt)
            question = ChoiceQuestion(state, prompt, suggested, self.describe_choice(state, prompt), label)
        else:
            question = self.own_question(state, prompt, suggested, controls.manual)
        question.practice = controls.practice
        return question

    def when(self, state: S) -> str:
        """A word or two that places an earlier answer."""
        return ""

    def particulars(self, state: S, who: int) -> list[str]:
        """What the list of everyone says of a fighter, beside their sheet and scores."""
        return []

    def commands(self, session: Session) -> list[Command]:
        """Any keys of the system's own, for while the fight is on."""
        return []

    def referee_menu(self, session: Session, overrule: Callable[[], None]) -> RefereeMenu:
        return RefereeMenu(session, overrule)

    def muster_hint(self, state: S) -> str:
        return ""
