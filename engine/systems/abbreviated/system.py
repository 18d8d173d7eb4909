"""Abbreviated combat as a rule system."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from engine.characters.aftereffects import Aftereffects, points_lost
from engine.characters.injury import Condition
from engine.characters.sheet import Figures, Sheet
from engine.characters.upp import Scores
from engine.core.encounter import Encounter, Settings
from engine.core.events import events_in
from engine.core.prompts import Prompt, Reply
from engine.core.rulings import COMMON_RULINGS, Rescored, Ruling, check_scores
from engine.core.state import Moment, recoveries_in, sheets_as_they_came
from engine.core.system import RuleSystem
from engine.equipment.gear import Armoury
from engine.systems.abbreviated import driver, events, mongoose
from engine.systems.abbreviated.procedure import PROCEDURE
from engine.systems.abbreviated.prompts import Allot, Allotted, Taken
from engine.systems.abbreviated.reckoning import injury_at
from engine.systems.abbreviated.settings import AbbreviatedSettings
from engine.systems.abbreviated.state import State, starting_state

COSTS = ("unscathed", "hurt", "all down")
"""An abbreviated fight has no winner, so its outcome is what it costs the player's side."""


class Abbreviated(RuleSystem[State]):
    rule_sets = {"abbreviated": AbbreviatedSettings()}
    procedure = PROCEDURE
    events = events_in(events)
    replies = (Taken, Allotted)
    rulings = COMMON_RULINGS

    def starting_state(self, encounter: Encounter) -> State:
        return starting_state(encounter)

    def suggest(self, state: State, prompt: Prompt, manual: tuple[int, ...] = ()) -> Reply:
        return driver.decide(state, prompt)

    def written_reply(self, prompt: Prompt, rows: Sequence[Mapping[str, Any]]) -> Reply:
        if isinstance(prompt, Allot):
            return msgspec.convert({"shares": rows[0].get("choose")}, Allotted)
        return msgspec.convert(rows[0], Taken)

    def needs_opponents(self, settings: Settings) -> bool:
        assert isinstance(settings, AbbreviatedSettings)
        return settings.weapons

    def figures_for(self, sheet: Sheet, armoury: Armoury) -> Figures:
        return mongoose.figures_for(sheet, armoury)

    def checked_ruling(self, state: State, ruling: Ruling) -> Ruling:
        if isinstance(ruling, Rescored):
            check_scores(ruling, state.sheets[ruling.who].full_scores)
        return ruling

    def condition_at(self, state: State, who: int, scores: Scores) -> Condition:
        was, hurt = state.fighters[who], injury_at(scores, state.sheets[who].animal)
        # Giving the scores unchanged is the way to bring back one who has left.
        stays_away = was.condition == "withdrawn" and any(scores) and (hurt or scores != was.scores)
        return "withdrawn" if stays_away else hurt or "fighting"

    def outcomes(self, encounter: Encounter) -> tuple[str, ...]:
        return COSTS

    def outcome(self, state: State) -> str:
        crew = [each for each in state.fighters if each.side == state.player_side]
        if all(each.down for each in crew):
            return "all down"
        return "hurt" if any(each.scores != each.fresh for each in crew) else "unscathed"

    def aftereffects(self, moments: Sequence[Moment[State]]) -> dict[int, Aftereffects]:
        came, recovered = sheets_as_they_came(moments), recoveries_in(moments)
        return {
            each.id: Aftereffects(
                wounds=points_lost(
                    came[each.id], recovered[each.id].after if each.id in recovered else each.scores
                ),
                serious=each.scores.count(0) == 2,
                mended=came[each.id].serious and each.fresh == came[each.id].full_scores,
                dead=not any(each.scores),
            )
            for each in moments[-1].after.fighters
        }


SYSTEM = Abbreviated()
