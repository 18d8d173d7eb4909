"""Who answers which prompts: the player, or the app."""

from typing import Literal

from msgspec import Struct

from engine.encounter import Encounter
from engine.prompts import Choice, Orders, Prompt, Throw
from engine.systems import AnyState, AnyTurn

CROWD = 6

DiceMode = Literal["app", "own", "all", "everything"]
"""Real dice for nobody, the player's side, everyone, or everyone even where the result is foregone."""


class Seats(Struct, frozen=True):
    manual: tuple[int, ...]
    """The fighters whose orders the player gives."""
    dice: DiceMode = "app"
    practice: bool = False

    def by_hand(self, state: AnyState, throw: Throw) -> bool:
        if self.dice == "own":
            return throw.side is None or state.encounter.sides[throw.side].player
        return self.dice != "app"

    def skips(self, state: AnyState, throw: Throw) -> bool:
        return self.dice != "everything" and self.by_hand(state, throw) and throw.foregone

    def stops_at(self, state: AnyState, prompt: Prompt) -> bool:
        if isinstance(prompt, Orders):
            return any(who in self.manual for who in prompt.who)
        if isinstance(prompt, Throw):
            if self.practice and (prompt.opens_beat or prompt.why == "test"):
                return True
            return not self.skips(state, prompt) if self.by_hand(state, prompt) else prompt.opens_beat
        if not isinstance(prompt, Choice) or prompt.who is None:
            return any(
                (each.side == prompt.side or prompt.why in ("band", "quick draw")) and each.id in self.manual
                for each in state.fighters
            )
        return prompt.who in self.manual and (self.dice != "app" or _matters(state, prompt))

    def goes_on(self, answered: Prompt, turn: AnyTurn) -> bool:
        """To keep a crowd's round short, the key that places a wound also throws the next attack.

        So does the last of the orders, for a player who has had both sides' to give.
        """
        if self.dice != "app" or self.practice or len(turn.state.fighters) < CROWD:
            return False
        both_sides = len({each.side for each in turn.state.fighters if each.id in self.manual}) == 2
        leads_on = answered.why == "placing" or (both_sides and isinstance(answered, Orders))
        return leads_on and isinstance(turn.prompt, Throw) and turn.prompt.why == "attack"


def _matters(state: AnyState, placing: Choice) -> bool:
    """Every Classic placing does. An abbreviated one, if one of the player's own can stand in several ways."""
    if not state.encounter.abbreviated:
        return True
    standing = [scores for scores in placing.options if isinstance(scores, tuple) and scores.count(0) < 2]
    return state.encounter.sides[placing.side].player and len(standing) > 1


def usual_seats(encounter: Encounter) -> Seats:
    players = [side.player for side in encounter.sides for _ in side.fighters]
    return Seats(tuple(who for who, player in enumerate(players) if player))
