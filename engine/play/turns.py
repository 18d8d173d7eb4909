"""Taking a fight from one prompt to the next, under whichever rules its encounter names."""

from engine.basics.mistake import Mistake
from engine.core.encounter import MOST_IN_A_SIDE, Encounter
from engine.core.events import FightEnded
from engine.core.figures import with_figures
from engine.core.procedure import Turn
from engine.core.prompts import Prompt, Reply
from engine.core.state import FightState
from engine.core.system import RuleSystem
from engine.systems import system_for


def system_of(state: FightState) -> RuleSystem:
    return system_for(state.encounter.rules)


def starting_state(encounter: Encounter) -> FightState:
    return system_for(encounter.rules).starting_state(encounter)


def begin(encounter: Encounter) -> Turn:
    system = system_for(encounter.rules)
    if not encounter.book.weapons:
        encounter = system.prepared(encounter)
    return system.procedure.settle(
        system.starting_state(with_figures(encounter, system.tables(encounter))), []
    )


def prompt(state: FightState) -> Prompt | None:
    return system_of(state).procedure.prompt(state)


def advance(turn: Turn, reply: Reply) -> Turn:
    return system_of(turn.state).procedure.advance(turn, reply)


def call_off(state: FightState) -> Turn:
    """End the fight at the player's word."""
    system = system_of(state)
    return system.procedure.settle(state, [*system.on_calling_off(state), FightEnded("called off")])


def check_size(encounter: Encounter) -> None:
    """For a new fight. One that is already stored plays on at any size."""
    for side in encounter.sides:
        if len(side.fighters) > MOST_IN_A_SIDE:
            raise Mistake(
                f'"{encounter.title}" has {len(side.fighters)} fighters in {side.name}, and a side has at most '
                f"{MOST_IN_A_SIDE}. Take some out at muster, or in the encounter's file."
            )
