"""The throws that can be made at any time, in a fight or an episode: the oracle, reactions, skills and free throws."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from engine.characters.sheet import Sheet
from engine.core.events import Event
from engine.core.prompts import DM, Reply, Roll, Throw, succeeds
from engine.play import solo
from engine.play.autoplay import roll
from journal.basics.english import signed
from journal.notes.short_names import short_names
from journal.playing.open_record import OpenRecord
from tui.systems.asking import AskingDialog
from tui.systems.throws import ThrowQuestion
from tui.widgets.dialogs import MultiPicker
from tui.widgets.page import Page
from tui.widgets.text import QUIET, line

SOCIAL = (
    "Liaison",
    "Carousing",
    "Streetwise",
    "Admin",
    "Bribery",
    "Diplomat",
    "Persuade",
    "Leader",
    "Steward",
)
"""The skills that are offered first for a reaction."""


class SoloTools(Struct):
    page: Page
    open: OpenRecord
    crew: Sequence[Sheet]
    note: Callable[[Event], object]
    """Puts a throw in the record, and brings the screen up to date."""

    def throw(self, dice: Throw, event: Callable[[Roll], Event]) -> None:
        def note(reply: Reply) -> None:
            assert isinstance(reply, Roll)
            self.note(event(reply))

        thrown = roll(dice, self.open.rng())
        if self.open.history.controls.dice == "app":
            note(thrown)
        else:
            question = ThrowQuestion(
                self.open.state, dice, thrown, True, (f"Throw {dice.dice}", []), _result_of
            )
            self.page.app.push_screen(AskingDialog(self.page, question, note))

    def menu(self) -> None:
        example = "The dice, then any target and purpose: 2D+1 8+ to force the door"
        ask = self.page.ask_text
        tools: dict[str, Callable[[], object]] = {
            "Oracle: a question of yes or no": partial(
                ask, "Your question", str, self._oracle, about="Is the door locked?"
            ),
            "Reaction: how they take to you": partial(
                ask, "Whose reaction?", str, self._reaction, about="Such as: the customs officer"
            ),
            "Free throw: any dice": partial(
                ask, "Free throw", solo.read_free_throw, self._free_throw, about=example
            ),
        }
        self.page.choose("Solo tools", tools)

    def _oracle(self, question: str) -> None:
        def weigh(at: int) -> None:
            likelihood = list(solo.LIKELIHOODS)[at]
            self.throw(solo.oracle_throw(likelihood), partial(solo.oracle, question, likelihood))

        rows = [
            line(f"{name.capitalize():<15}", (f"yes on {need}+ on 1D", QUIET))
            for name, need in solo.LIKELIHOODS.items()
        ]
        self.page.pick("How likely is a yes?", rows, weigh, at=2)

    def _reaction(self, subject: str) -> None:
        helps: dict[str, DM | None] = {
            "No DM": None,
            "+1: five or more terms in the army, navy, marines or scouts": solo.LONG_SERVICE,
            "-1: a world of population 9 or more": solo.CROWDED_WORLD,
        }
        skills = [
            (name, sheet, skill)
            for name, sheet in zip(short_names(self.crew), self.crew, strict=True)
            for skill in sheet.skills
        ]
        for name, sheet, skill in sorted(skills, key=lambda each: each[2] not in SOCIAL):
            if (dm := solo.skill_dm(sheet, skill)).value:
                helps[f"{signed(dm.value)}: {name}'s {dm.detail}"] = replace(
                    dm, detail=f"{name}'s {dm.detail}"
                )

        def react(marked: list[int]) -> None:
            dice = solo.reaction_throw(filter(None, (list(helps.values())[at] for at in marked)))
            self.throw(dice, lambda thrown: solo.reaction(dice, thrown, subject))

        self.page.app.push_screen(
            MultiPicker(self.page, "What helps or hinders?", [line(each) for each in helps], react, "Throw")
        )

    def _free_throw(self, read: tuple[Throw, str]) -> None:
        self.throw(read[0], partial(solo.free_throw, *read))

    def skill_throw(self, name: str, sheet: Sheet) -> None:
        def with_skills(*skills: DM) -> None:
            def throw(read: tuple[Throw, str]) -> None:
                self.throw(read[0], partial(solo.skill_throw, name, *read))

            about = (
                "The target, any other DM, and what it is for: "
                f"10+ -1 to haggle. With no target, it is {solo.USUAL_TARGET}+."
            )
            title = f"{name}'s {skills[0].detail}" if skills else f"{name}'s throw"
            self.page.ask_text(title, lambda text: solo.read_skill_throw(text, skills), throw, about=about)

        def under(characteristic: str) -> None:
            def throw(purpose: str) -> None:
                self.throw(
                    Throw("characteristic"),
                    partial(solo.characteristic_test, name, sheet, characteristic, purpose),
                )

            self.page.ask_text(
                f"{name}'s {characteristic}", str, throw, about="What it is for: to hold the hatch shut"
            )

        dms = [solo.skill_dm(sheet, skill) for skill in sheet.skills]
        options = {dm.detail: partial(with_skills, dm) for dm in dms} | {"No skill": partial(with_skills)}
        options |= {
            f"{each}: {score} or less on 2D": partial(under, each)
            for each, score in solo.scores_now(sheet).items()
        }
        self.page.choose(f"What does {name} use?", options)


def _result_of(throw: Throw, roll: Roll) -> str:
    return "" if throw.target is None else "yes" if succeeds(throw, roll) else "no"
