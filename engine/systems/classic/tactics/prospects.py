"""A side's chance of winning, from one quick sketch of the fight to come.

No dice are thrown. Everyone makes for a range that suits them, and each attack takes its share off the target's
chance of still standing.
"""

from functools import lru_cache
from math import ceil, prod
from operator import itemgetter

from engine.core.system import HOPELESS
from engine.systems.classic.model.field import Field
from engine.systems.classic.model.fighter import Fighter
from engine.systems.classic.rules.legal_attacks import unusable
from engine.systems.classic.tactics.reach import CLOSE, SHORT, reach
from engine.systems.classic.tactics.survey import Seen, Survey
from engine.systems.classic.tactics.weights import SKETCH

CLEARLY_AHEAD = 0.6
"""A side with this share of the strength on the field needs no sketch to know that it has hope."""
MOST_ROUNDS, MOST_ROUNDS_OF_ATTACKS = 30, 8
AS_GOOD_AS_OVER = 0.08
"""The sketch stops when the fight is no more likely than this to be still going on."""
NEVER_CERTAIN, UNSETTLED = 0.007, 0.05
"""Each side is given a little chance for luck, and more if the sketch ends with the fight still going on."""


class Figure:
    """One of a side's sample, who stands for `many` like them."""

    __slots__ = (
        "band",
        "blows",
        "effort",
        "many",
        "place",
        "ran",
        "reaches",
        "seen",
        "up",
        "was_at",
        "was_up",
    )

    def __init__(self, survey: Survey, place: int, seen: Seen, many: float) -> None:
        field, fighter = survey.field, seen.fighter
        self.place, self.seen, self.many = place, seen, many
        self.reaches = [reach(seen.profile, enemy.profile) for enemy, _ in survey.samples[1 - fighter.side]]
        self.effort = 0.0 if field.fleeing(fighter) else SKETCH.wary if field.hangs_back(fighter) else 1.0
        self.band = self.was_at = fighter.band
        self.up = self.was_up = 1.0
        """The chance that they are standing, if the fight is still going on."""
        self.blows = MOST_ROUNDS if fighter.kit.tireless else fighter.blows
        self.ran = False


class Sketch:
    def __init__(self, survey: Survey) -> None:
        self.survey, self.field = survey, survey.field
        self.sides = [
            [Figure(survey, place, *each) for place, each in enumerate(sample)] for sample in survey.samples
        ]
        self.late = self.field.settings.movement == "after-attacks"
        self.round = self.rounds_of_attacks = 0

    def chance_of_winning(self, side: int, enough: float) -> float:
        """It stops early, with too low a figure, once the chance is known to be more than `enough`."""
        going, won, lost = 1.0, NEVER_CERTAIN, NEVER_CERTAIN
        while going > AS_GOOD_AS_OVER and self._next_exchange():
            ours, theirs = self._beaten(side), self._beaten(1 - side)
            won += going * theirs * (1 - ours)
            lost += going * ours
            going *= (1 - ours) * (1 - theirs)
            if (at_least := won / (won + lost + going)) > enough:
                return at_least
        unsettled = UNSETTLED * going
        return (won + unsettled) / (won + lost + 2 * unsettled)

    def _next_exchange(self) -> bool:
        """Go on to the end of the next round that has an attack in it, if one comes."""
        everyone = self.sides[0] + self.sides[1]
        while self.round < MOST_ROUNDS and self.rounds_of_attacks < MOST_ROUNDS_OF_ATTACKS:
            self.round += 1
            waiting = self.field.surprised if self.round == 1 else None
            acting = [me for me in everyone if me.effort and me.seen.fighter.side != waiting]
            for me in everyone:
                me.was_at, me.was_up = me.band, me.up
            for me in acting:
                self._move(me)
            if sum([self._attack(me) for me in acting]):
                self.rounds_of_attacks += 1
                return True
            if self.round > 1 and all(me.band == me.was_at for me in acting):
                break
        return False

    def _move(self, me: Figure) -> None:
        """Close for a much better attack, or back away from those who must come nearer to strike."""
        fighter, range_at = me.seen.fighter, self.survey.range_at
        here = nearer = further = threat_if_backing = threat_if_caught = 0.0
        to_the_quarry = 0
        for foe, mine in zip(self.sides[1 - fighter.side], me.reaches, strict=True):
            apart = foe.was_at - me.band
            at, one_back = range_at(abs(apart)), range_at(abs(apart) + 1)
            here = max(here, foe.up * (mine.ready[at] if apart else mine.best_within[SHORT]))
            further = max(further, foe.up * mine.ready[one_back])
            if (best := foe.up * mine.best_within[at]) > nearer:
                nearer, to_the_quarry = best, apart
            theirs, weight = foe.reaches[me.place], foe.up * foe.effort * foe.many
            threat_if_backing += weight * theirs.ready[one_back]
            threat_if_caught += weight * theirs.best_within[range_at(max(0, abs(apart) - 2))]
        animal = fighter.kit.animal
        if here < SKETCH.closing * nearer:
            pace = animal.speed if animal else 2 if me.blows > 1 else 1
            step = max(-pace, min(pace, to_the_quarry))
        elif further > SKETCH.backing * here and threat_if_backing < SKETCH.backing * threat_if_caught:
            pace = 2 if me.blows > 0 and self.field.settings.runner_attacks != "none" else 1
            step = -pace if to_the_quarry > 0 else pace
        else:
            step = 0
        me.ran = abs(step) == 2 and not animal
        me.blows -= me.ran
        me.band = self.field.ground.within_the_walls(me.band + step)

    def _attack(self, me: Figure) -> bool:
        """Attack the best target who is still standing. Says whether there is any."""
        foes = self.sides[1 - me.seen.fighter.side]
        targets = []
        for foe, mine in zip(foes, me.reaches, strict=True):
            worths = mine.running if me.ran else mine.now if self.round == 1 else mine.ready
            gap = abs(me.was_at - foe.was_at) if self.late else abs(me.band - foe.band)
            at = self.survey.range_at(gap)
            if not gap and self.late and self.round == 1:
                at = min(at, me.seen.range)
            elif not gap and worths[CLOSE] > worths[SHORT]:
                at = CLOSE
            if worths[at]:
                targets.append((worths[at] * foe.up, worths[at], foe, mine, at))
        if not targets:
            return False
        targets.sort(key=itemgetter(0), reverse=True)
        _, _, first, mine, at = targets[0]
        free = me.was_up * me.effort
        if (way := mine.way[at]) and not way.arm.weapon.gun:
            free *= 1 if me.blows > 0 else SKETCH.weakened
            me.blows -= 1
        if way and way.caught:
            _catch_neighbours(
                foes, first, way.caught, free * SKETCH.neighbour * mine.each_neighbour[at], me.many
            )
        for _, worth, foe, _, _ in targets:
            if foe.was_up > 1e-6:
                any_up = 1 - (1 - foe.was_up) ** foe.many
                each = min(1.0, any_up / (foe.was_up * foe.many))
                foe.up *= (1 - free * each * SKETCH.felling * worth) ** me.many
                free *= 1 - any_up
        return True

    def _beaten(self, side: int) -> float:
        """The chance that this round was a side's last. Its figures are left as they would be if it was not."""
        field, figures = self.field, self.sides[side]
        all_down = prod([(1 - each.up) ** each.many for each in figures])
        for each in figures:
            each.up = min(1.0, each.up / max(1e-6, 1 - all_down))
        if field.settings.morale == "off" or field.parties[side].player:
            return all_down
        members = sum([each.side == side for each in field.fighters])
        fallen = members - sum([each.up * each.many for each in figures])
        must_throw = min(1.0, max(0.0, fallen - ceil(members / 4) + 1))
        return all_down + (1 - all_down) * must_throw * SKETCH.breaking


def _catch_neighbours(foes: list[Figure], target: Figure, caught: int, worth: float, shooters: float) -> None:
    beside = [each for each in foes if each.band == target.band]
    crowd = sum([each.many for each in beside]) - 1
    for each in beside if crowd > 0 else ():
        exposed = (each.many - 1) / each.many if each is target else 1
        each.up *= (1 - worth * exposed * min(1.0, caught / crowd)) ** shooters


@lru_cache(maxsize=8)
def chance_of_winning(survey: Survey, side: int, enough: float = 1) -> float:
    """In a fight to the finish. It is only an estimate."""
    return Sketch(survey).chance_of_winning(side, enough)


def can_give_up(field: Field, side: int, unseen: bool = False) -> bool:
    """A side that has chosen to attack by surprise sees it through. `unseen` is for one that has yet to choose."""
    return (
        field.parties[side].objective.goal in ("defeat", "subdue")
        and field.parties[1 - side].objective.goal != "escape"
        and (unseen or field.surprised != 1 - side)
        and not field.in_flight(1 - side)
    )


def is_hopeless(survey: Survey, side: int, unseen: bool = False) -> bool:
    return (
        survey.share_of_strength(side) < CLEARLY_AHEAD
        and can_give_up(survey.field, side, unseen)
        and chance_of_winning(survey, side, HOPELESS) <= HOPELESS
        and not any(map(_has_only_to_reload, survey.field.standing(side)))
    )


def _has_only_to_reload(fighter: Fighter) -> bool:
    """The sketch takes an empty gun to be useless."""
    return any(
        fighter.spare[slot] and unusable(fighter, slot, arm) == "empty"
        for slot, arm in enumerate(fighter.kit.arms)
    )


def percent_to_win(survey: Survey, side: int) -> int:
    return max(1, round(100 * chance_of_winning(survey, side)))
