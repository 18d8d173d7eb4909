"""After each round: either the fight is over, or the next round begins."""

from engine.classic.events import RoundBegan, RoundEnded
from engine.classic.recovery import wakers
from engine.classic.state import Field, State
from engine.dice import chance
from engine.events import Ending, FightEnded
from engine.procedure import Events
from engine.prompts import total_dm

STALEMATE_ROUNDS = 10


def ask(state: State) -> Events:
    field = state.field
    left = [side for side in (0, 1) if field.standing(side)]
    if len(left) < 2:
        beaten = [each for each in field.fighters if each.side not in left]
        fates = {each.condition for each in beaten}
        how: Ending = (
            "surrender"
            if "surrendered" in fates
            else "escape"
            if fates & {"escaped", "withdrawn"}
            else "defeat"
        )
        return [FightEnded(how, left[0] if left else None)]
    if len(field.broken) == 2:
        return [FightEnded("rout")]
    could_hit = any(chance(attack.target_number - total_dm(attack.dms)) for attack in state.thrown)
    quiet = 0 if could_hit or _closed(state.opening, field) else state.quiet_rounds + 1
    if quiet >= STALEMATE_ROUNDS:
        return [RoundEnded(quiet), FightEnded("disengaged", 1 - field.broken[0] if field.broken else None)]
    return [RoundEnded(quiet), RoundBegan(state.round + 1), *wakers(state)]


def _closed(before: Field, after: Field) -> bool:
    """Whether anyone is nearer to their nearest enemy than they were."""

    def gap(field: Field, who: int) -> int:
        fighter = field.fighters[who]
        enemy = (field.enemies(fighter) or after.enemies(fighter))[0]
        return abs(enemy.band - fighter.band) - (field.range_between(fighter, enemy) == "close")

    return any(gap(after, each.id) < gap(before, each.id) for each in after.standing(0) + after.standing(1))
