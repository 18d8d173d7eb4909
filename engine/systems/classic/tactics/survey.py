"""How a fight stands, as anyone on the field could see it: who is dangerous, who will move, and who is stronger."""

from collections import Counter
from collections.abc import Callable
from functools import cache, lru_cache

from engine.equipment.gear import RANGES
from engine.systems.classic.model.edition import Edition
from engine.systems.classic.model.field import Field
from engine.systems.classic.model.fighter import Fighter
from engine.systems.classic.tactics.reach import AWAY, CLOSE, SHORT, Profile, conditions_of, profile, reach
from engine.systems.classic.tactics.weights import WEIGHTS

SAMPLE = 5
"""A side with more kinds of fighter than this is judged from so many of them."""
WEAK, BADLY_HURT = 0.5, 5
"""Less than this share of the side's usual power, and no more than so many points from falling."""


class Seen:
    """One fighter who is standing."""

    __slots__ = (
        "band",
        "closing",
        "fighter",
        "gap",
        "likeness",
        "nearest",
        "power",
        "profile",
        "range",
        "rushing",
        "value",
    )

    def __init__(self, field: Field, fighter: Fighter, profile: Profile) -> None:
        self.fighter, self.profile = fighter, profile
        self.nearest = field.nearest_enemy(fighter)
        self.gap = abs(self.nearest.band - fighter.band)
        self.range = range_index(field, fighter, self.nearest)
        self.likeness = profile, fighter.band, self.nearest.id if self.range == CLOSE else None
        """It is the same for those who are alike and stand together."""
        self.band = fighter.band
        """Where they are expected to be after this round's move."""
        self.closing = False
        self.rushing = False
        """Whether they are expected to go into contact with their nearest enemy this round."""
        self.power = 0.0
        """About how many of the enemy they can fell in a round."""
        self.value = 1.0
        """What felling them is worth, where their side's average is 1."""


def range_index(field: Field, one: Fighter, other: Fighter) -> int:
    at = field.range_between(one, other)
    return RANGES.index(at) if at else AWAY


@cache
def _range_by_gap(rules: Edition) -> Callable[[int], int]:
    """It is asked so often that each answer is remembered."""
    return cache(lambda gap: RANGES.index(rules.by_gap[gap]) if gap < len(rules.by_gap) else AWAY)


class Survey:
    def __init__(self, field: Field) -> None:
        self.field, self.range_at = field, _range_by_gap(field.rules)
        conditions = conditions_of(field)
        self.sides = [
            [
                Seen(field, each, profile(conditions, each, party.objective.goal == "subdue"))
                for each in field.standing(side)
            ]
            for side, party in enumerate(field.parties)
        ]
        self.seen = {each.fighter.id: each for side in self.sides for each in side}
        self.alike = Counter([each.likeness for each in self.seen.values()])
        self.samples = [_sample(side) for side in self.sides]
        self.firepower = [0.0, 0.0]
        """What each side can do from where it stands."""
        for side in (0, 1):
            self._weigh(side)
        self._strength = [len(side) * sum([each.power for each in side]) + 1e-3 for side in self.sides]

    def _weigh(self, side: int) -> None:
        field, ours, theirs = self.field, self.sides[side], self.samples[1 - side]
        known: dict[object, tuple[float, float, int]] = {}
        for each in ours:
            fighter = each.fighter
            likeness = each.profile.attacker, fighter.band, each.range
            here, nearer, pace = known.get(likeness) or known.setdefault(likeness, self._power(each, theirs))
            if field.fleeing(fighter):
                here, nearer, pace = 0.0, 0.0, -pace
            elif field.parties[side].objective.goal == "escape":
                pace = -pace
            elif fighter.adrift or fighter.carrying is not None or field.hold_of(fighter.id):
                here, nearer, pace = here / 4, nearer / 4, 0
            elif (
                here >= WEIGHTS.closing * nearer
                or fighter.kit.protected
                or field.parties[side].objective.goal == "hold"
            ):
                pace = 0
            if side != field.surprised and not field.hangs_back(fighter):
                toward = 1 if each.nearest.band > fighter.band else -1
                each.band = field.ground.within_the_walls(fighter.band + toward * min(pace, each.gap))
                each.closing = pace > 0
                if each.range == SHORT and pace >= 0 and here and self._would_rush(each):
                    each.band, each.closing, each.rushing = each.nearest.band, True, True
            each.power = max(here, nearer * WEIGHTS.later * WEIGHTS.each_band ** (each.gap / 2))
            self.firepower[side] += here
        usual = sum([each.power for each in ours]) / len(ours) or 1
        for each in ours:
            each.value = 1 - WEIGHTS.firepower + WEIGHTS.firepower * each.power / usual

    def _would_rush(self, me: Seen) -> bool:
        fighter = me.fighter
        if fighter.kit.protected or self.field.parties[fighter.side].objective.goal == "hold":
            return False
        mine = reach(me.profile, self.seen[me.nearest.id].profile)
        return mine.best_within[CLOSE] > mine.ready[SHORT]

    def _power(self, me: Seen, theirs: list[tuple[Seen, float]]) -> tuple[float, float, int]:
        """A fighter's attack from here and their best from anywhere nearer, and the pace at which they would close."""
        here = nearer = mean = 0.0
        fighter = me.fighter
        for enemy, count in theirs:
            mine = reach(me.profile, enemy.profile)
            at = (
                me.range
                if enemy.fighter.band == me.nearest.band
                else self.range_at(abs(enemy.fighter.band - fighter.band))
            )
            worth = mine.ready[at] + mine.each_neighbour[at] * min(count - 1 + (len(theirs) > 1), 2)
            here, mean = max(here, worth), mean + worth * count
            nearer = max(nearer, mine.best_within[at])
        pace = (
            fighter.kit.animal.speed if fighter.kit.animal else 2 if me.gap > 1 and fighter.blows > 1 else 1
        )
        # They will go for the easiest target first, but it will not last for ever.
        return (here + mean / sum([count for _, count in theirs])) / 2, nearer, pace

    def is_frail(self, me: Seen) -> bool:
        """Whether someone is weak or badly hurt, and can leave the fighting to others."""
        side = self.sides[me.fighter.side]
        power = sum([each.power for each in side])
        hurt = me.fighter.blooded and me.profile.toughness[0] <= BADLY_HURT
        return me.power * len(side) < WEAK * power or (hurt and 2 * me.power <= power)

    def share_of_strength(self, side: int) -> float:
        """From 0 to 1. A side's strength is what it can do, times how many must be felled to stop it."""
        return self._strength[side] / sum(self._strength)


def _sample(side: list[Seen]) -> list[tuple[Seen, float]]:
    """A few who stand for a whole side, each with how many they stand for."""
    if len(side) <= SAMPLE:
        return [(each, 1) for each in side]
    alike: dict[object, list[Seen]] = {}
    for each in side:
        alike.setdefault((each.fighter.band, each.profile.attacker, each.profile.defender), []).append(each)
    if len(alike) <= SAMPLE:
        return [(group[0], len(group)) for group in alike.values()]
    in_order = [each for group in sorted(alike.values(), key=lambda group: group[0].gap) for each in group]
    return [(in_order[len(side) * at // SAMPLE], len(side) / SAMPLE) for at in range(SAMPLE)]


@lru_cache(maxsize=8)
def survey_of(field: Field) -> Survey:
    """Both sides ask about the same field, and so does the screen."""
    return Survey(field)
