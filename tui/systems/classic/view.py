"""Classic fights on the screen."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from engine.characters.upp import PHYSICAL, Scores
from engine.core.encounter import Objective
from engine.core.prompts import Choice, Option, Prompt, Reply, Roll, Throw, succeeds, total_dm
from engine.core.state import Moment
from engine.systems.classic.model.fighter import Fighter
from engine.systems.classic.model.orders import Order, Ordered, Orders
from engine.systems.classic.model.rulings import ObjectiveChanged
from engine.systems.classic.model.state import State
from engine.systems.classic.steps.encounter_range import range_for
from journal.basics.english import counted, listed
from journal.campaign.intentions import OBJECTIVES, read_objective
from journal.notes.cast import Cast
from journal.notes.weapons import mode_name
from tui.systems.classic import field, thrown, words
from tui.systems.question import Question
from tui.systems.scene import Drawing, Heights, Spotlight
from tui.systems.session import Session
from tui.systems.thrown import Thrown
from tui.systems.view import SystemView
from tui.widgets.page import Command
lazy from engine.systems.classic.rules.placing import unbeaten
lazy from journal.notes.classic.reasons import reason_text
lazy from tui.systems.classic.orders import OrdersQuestion
lazy from tui.systems.classic.referee import ClassicRefereeMenu
lazy from tui.systems.referee import RefereeMenu

RESULTS = {
    "attack": ("a hit", "a miss"),
    "escape": ("away", "no escape"),
    "decline": ("they keep out of it", "they attack"),
    "alarm": ("the alarm is raised", "nobody notices"),
    "morale": ("they hold", "they break"),
    "demand": ("they refuse", "they lose heart"),
    "sleep": ("asleep", "still awake"),
    "control": ("in control", "out of control"),
    "regain control": ("in control", "still tumbling"),
    "taking cover": ("in cover", "no cover"),
}


class ClassicView(SystemView[State]):
    steps = {
        "Surprise": ("muster", "surprise"),
        "Range": ("range", "band"),
        "Escape": ("escape", "quick draw"),
        "Move": ("move",),
        "Declare": ("declare",),
        "Resolve": ("resolve", "effects", "alarm"),
        "Morale": ("morale", "round end"),
        "Aftermath": ("ended",),
    }

    first_step_of_a_round = "Move"
    skills_go_by_weapon = True

    def field(self, state: State, spotlight: Spotlight, width: int, height: int) -> Drawing:
        return field.field_drawing(state, spotlight, width, height)

    def field_heights(self, state: State) -> Heights:
        return field.heights(state)

    def add_to_the_table(self, table: list[Thrown], moment: Moment[State]) -> None:
        thrown.add_to_the_table(table, moment)

    def describe_throw(self, state: State, throw: Throw, by_hand: bool) -> tuple[str, list[str]]:
        return words.describe_throw(state, Cast(state), throw, by_hand)

    def describe_choice(self, state: State, choice: Choice) -> tuple[str, str]:
        return words.describe_choice(state, Cast(state), choice)

    def label(self, state: State, choice: Choice, option: Option) -> tuple[str, str]:
        return words.label(state, choice, option)

    def few_placings(self, placings: Sequence[Scores]) -> dict[Scores, str]:
        merits = {
            placing: f"spares {'/'.join(PHYSICAL[at] for at in spared)}"
            for placing, spared in unbeaten(placings).items()
        }
        return merits | {placings[0]: "best"}

    def result_of(self, throw: Throw, roll: Roll) -> str:
        if throw.why == "range":
            return f"{range_for(roll.total + total_dm(throw.dms))} range"
        if throw.why in RESULTS:
            success, failure = RESULTS[throw.why]
            return success if succeeds(throw, roll) else failure
        return super().result_of(throw, roll)

    def own_question(
        self, state: State, prompt: Prompt, suggested: Reply, manual: tuple[int, ...]
    ) -> Question:
        assert isinstance(prompt, Orders) and isinstance(suggested, Ordered)
        return OrdersQuestion(state, prompt, suggested, manual)

    def when(self, state: State) -> str:
        return f"Round {state.round}" if state.round else "Contact"

    def particulars(self, state: State, who: int) -> list[str]:
        latest: Sequence[Order] = [*state.moves.values(), *state.attacks.values()] or state.last_orders
        reasons = [reason_text(order.reason, Cast(state).whose(who)) for order in latest if order.who == who]
        said = _in_hand(state.fighters[who])
        if any(reasons):
            said.append(f"latest orders because {listed(filter(None, reasons))}")
        return said

    def commands(self, session: Session) -> list[Command]:
        return [
            Command(
                "g", "Objective", partial(_change_objective, session), "Defeat, subdue, escape or hold", False
            )
        ]

    def referee_menu(self, session: Session, overrule: Callable[[], None]) -> RefereeMenu:
        return ClassicRefereeMenu(session, overrule)


def _change_objective(session: Session) -> None:
    state = session.fight.state

    def change(objective: Objective) -> None:
        if objective.goal == "hold":
            objective = replace(objective, rounds=objective.rounds + max(0, state.round - 1))
        session.act(lambda: session.fight.rule(ObjectiveChanged(state.encounter.player_side, objective)))

    objectives = list(OBJECTIVES)
    session.page.pick(
        "What is the aim now?", list(OBJECTIVES.values()), lambda at: change(read_objective(objectives[at]))
    )


def _in_hand(fighter: Fighter) -> list[str]:
    now = [counted(fighter.blows, "combat blow")] if not fighter.kit.tireless else []
    for arm, loaded, spare in zip(fighter.kit.arms, fighter.loaded, fighter.spare, strict=True):
        if arm.weapon.gun:
            left = (
                ""
                if arm.weapon.unlimited
                else f" {loaded}/{arm.carried if arm.weapon.grenade else arm.weapon.magazine}"
            )
            mode = f" ({mode_name(arm.weapon)})" if arm.modes else ""
            now.append(f"{arm.weapon.name}{mode}{left}" + (f" and {spare} spare" if spare else ""))
    return now + ([f"{fighter.held} in hand"] if fighter.held else [])


VIEW = ClassicView()
