"""The article's steps in order."""

from engine.abbreviated import opening, reckoning, testing
from engine.abbreviated.fold import fold
from engine.abbreviated.state import State
from engine.events import FightEnded
from engine.procedure import Procedure, Step, Turn

STEPS: dict[str, Step[State]] = {
    "muster": Step(opening.ask_muster),
    "situation": Step(opening.ask_situation, opening.answer_situation),
    "intensity": Step(opening.ask_intensity, opening.answer_intensity),
    "kind": Step(opening.ask_kind, opening.answer_kind),
    "quota": Step(opening.ask_quota, opening.answer_quota),
    "tests": Step(testing.ask, testing.answer),
    "reckoning": Step(reckoning.ask, reckoning.answer),
    "decisive": Step(testing.ask_decisive, testing.answer),
}

PROCEDURE = Procedure(STEPS, fold, testing.check, reckoning.recoveries)


def call_off(state: State) -> Turn[State]:
    return PROCEDURE.settle(state, [FightEnded("called off")])
