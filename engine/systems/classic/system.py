"""Classic Traveller combat as a rule system."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import astuple, replace

from engine.characters.aftereffects import Aftereffects, Loot
from engine.characters.injury import Condition
from engine.characters.sheet import Figures, Sheet
from engine.characters.upp import Scores
from engine.core.encounter import Encounter
from engine.core.events import Event, events_in
from engine.core.procedure import Events
from engine.core.prompts import Choice, Prompt, Reply
from engine.core.rulings import COMMON_RULINGS, Ruling
from engine.core.state import Moment
from engine.core.system import Rival, RuleSystem, Trial
from engine.equipment.editions import EDITIONS, edition_for
from engine.equipment.gear import Armoury
from engine.systems.classic.model import events, kit, rulings
from engine.systems.classic.model.edition import edition
from engine.systems.classic.model.events import OrdersGiven
from engine.systems.classic.model.fighter import Fighter
from engine.systems.classic.model.ground import with_its_walls
from engine.systems.classic.model.orders import Action, Attack, Move, Ordered, Orders
from engine.systems.classic.model.rulings import CoverSet, DarknessSet, ObjectiveChanged, Occupied, Placed
from engine.systems.classic.model.state import State, starting_state
from engine.systems.classic.steps.effects import pending_falls
from engine.systems.classic.steps.procedure import PROCEDURE
lazy from engine.systems.classic import refereeing
lazy from engine.systems.classic.aftereffects import aftereffects, loot
lazy from engine.systems.classic.tactics import driver
lazy from engine.systems.classic.tactics.rivals import explained, rivals

NO_BEARING = ("encounter", "sheets", "moves", "attacks", "surprise_totals", "last_orders", "field", "opening")
"""As a round begins, these parts of the state are fixed, empty, only of interest to the notes, or summed up apart."""


class Classic(RuleSystem[State]):
    rule_sets = {name: edition(name).settings for name in EDITIONS}
    procedure = PROCEDURE
    events = events_in(events, rulings)
    replies = (Ordered,)
    rulings = (*COMMON_RULINGS, Placed, CoverSet, DarknessSet, Occupied, ObjectiveChanged)
    has_ground = True

    def starting_state(self, encounter: Encounter) -> State:
        return starting_state(encounter)

    def prepared(self, encounter: Encounter) -> Encounter:
        return with_its_walls(encounter)

    def suggest(self, state: State, prompt: Prompt, manual: tuple[int, ...] = ()) -> Reply:
        if isinstance(prompt, Choice):
            return driver.choose(state, prompt)
        assert isinstance(prompt, Orders)
        return driver.suggest(state, prompt, manual) if manual else driver.give_orders(state, prompt)

    def rivals(self, state: State, prompt: Prompt, suggested: Reply) -> Sequence[Rival]:
        return (
            rivals(state, prompt, suggested)
            if isinstance(prompt, Orders) and isinstance(suggested, Ordered)
            else ()
        )

    def explained(self, rival: Rival, trial: Trial, suggested: Trial) -> Reply:
        return explained(rival, trial, suggested)

    def written_reply(self, prompt: Prompt, rows: Sequence[Mapping[str, Any]]) -> Reply:
        """Anyone left out stands or holds fire."""
        assert isinstance(prompt, Orders)
        given = {row.get("who"): dict(row) for row in rows}
        written = [{"who": who, "reason": "lesson"} | given.get(who, {}) for who in prompt.who]
        if prompt.why == "move":
            return Ordered(tuple(msgspec.convert({"status": "stand"} | row, Move) for row in written))
        return Ordered(
            tuple(
                msgspec.convert(row, Action) if "act" in row else msgspec.convert(row, Attack)
                for row in written
            )
        )

    def terrains(self, rules: str) -> Mapping[str, int]:
        return edition(edition_for(rules)).terrains

    def figures_for(self, sheet: Sheet, armoury: Armoury) -> Figures:
        return kit.figures_for(sheet, armoury)

    def checked_ruling(self, state: State, ruling: Ruling) -> Ruling:
        return refereeing.checked_ruling(state, ruling)

    def after_ruling(self, state: State, ruling: Ruling) -> Events:
        return refereeing.consequences(state, ruling)

    def on_calling_off(self, state: State) -> Events:
        return pending_falls(state)

    def condition_at(self, state: State, who: int, scores: Scores) -> Condition:
        return refereeing.condition_at(state, who, scores)

    def position(self, state: State) -> Hashable | None:
        if state.stage != "move" or state.done or state.hidden:
            return None
        fighters = tuple([_without_history(each) for each in state.fighters])
        return astuple(replace(state, **dict.fromkeys(NO_BEARING))), replace(state.field, fighters=fighters)

    def aftereffects(self, moments: Sequence[Moment[State]]) -> dict[int, Aftereffects]:
        return aftereffects(moments)

    def loot(self, moments: Sequence[Moment[State]]) -> list[Loot]:
        return loot(moments)

    def check_stored(self, event: Event, state: State) -> None:
        for order in event.orders if isinstance(event, OrdersGiven) else ():
            other = order.enemy if isinstance(order, Move) else order.target
            if max(order.who, other or 0) >= len(state.sheets):
                raise ValueError("it names an unknown fighter")


def _without_history(fighter: Fighter) -> Fighter:
    if len(fighter.health.changes) < 2 or fighter.health.woke:
        return fighter
    return replace(fighter, health=fighter.health.in_short(fighter.scores))


SYSTEM = Classic()
