"""The exact chance that an attack fells its target."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from math import comb
from typing import NamedTuple

from engine.basics.dice import Dice, chance, totals, ways_to_fall
from engine.characters.injury import injury, strike
from engine.characters.sheet import Animal
from engine.characters.upp import END, Scores
from engine.systems.classic.model.fighter import Fighter
from engine.systems.classic.rules.placing import rank, shares
from engine.systems.classic.rules.to_hit import ToHit


def hit_chance(needed: ToHit, bursts: int = 1) -> float:
    """Of at least one hit."""
    return 1 - (1 - needed.chance) ** (needed.throws * bursts)


def endurance_against_sleep(fighter: Fighter) -> int:
    """An animal has no END, so by our ruling a third of its hits stands in."""
    return fighter.scores[0] // 3 if fighter.kit.animal else fighter.scores[END]


def fell_chance(needed: ToHit, target: Fighter, bursts: int = 1) -> float:
    """By the end of this round. It counts every throw of a burst, first blood, and the victim's best placing."""
    if needed.drugs:
        return hit_chance(needed) * chance(endurance_against_sleep(target) + 1)
    wound = Harm(needed.wound, needed.halved, target.kit.animal)
    return _fells(needed.chance, needed.throws * bursts, wound, tuple(sorted(target.scores)), target.blooded)


class Harm(NamedTuple):
    dice: Dice
    halved: bool
    animal: Animal | None
    """The victim, if it is one."""

    def points(self) -> Iterator[tuple[int, float]]:
        for total, odds in totals(self.dice.count).items():
            points = max(0, total + self.dice.add)
            yield points // 2 if self.halved else points, odds


@lru_cache(maxsize=1 << 16)
def _fells(hit: float, throws: int, wound: Harm, scores: Scores, blooded: bool) -> float:
    if not throws or not hit:
        return 0.0
    if throws == 1 and blooded and wound.dice.count and not (wound.halved or wound.animal or 0 in scores):
        return hit * max(0.0, 1 - _all_dice_fit(wound.dice, scores))
    standing = _still_standing(wound, scores, blooded)
    felled = 1 - sum(standing.values())
    if throws > 1:
        for after, odds in standing.items():
            felled += odds * _fells(hit, throws - 1, wound, after, blooded or after != scores)
    return max(0.0, hit * felled + (1 - hit) * _fells(hit, throws - 1, wound, scores, blooded))


@lru_cache(maxsize=1 << 14)
def _all_dice_fit(dice: Dice, scores: Scores) -> float:
    """The chance that some dice can be placed, each whole, with no score emptied.

    Sixteen dice fall in too many ways to list each placing. So the points that might be on the two lowest scores
    are held as the bits of one number, a row for each figure of the first and a column for each of the second.
    """
    first, second, third = (score - 1 for score in scores)
    let_off = max(0, -dice.add)
    row = second + let_off + 7
    fits = sum(((1 << second + let_off + 1) - 1) << row * points for points in range(first + let_off + 1))

    def safe_in_row(a: int, rest: int) -> int:
        """A minus comes off whichever dice are too big, and a plus goes only on scores that take a die."""
        spare = let_off - max(0, a - first)
        if not 0 <= rest <= second + third + spare:
            return 0
        columns = range(max(0, rest - third - spare), min(rest, second + spare) + 1)
        if dice.add <= 0:
            return ((1 << len(columns)) - 1) << columns.start
        return sum(1 << b for b in columns if room_left(a, b, rest - b) >= dice.add)

    def room_left(*taken: int) -> int:
        return sum(
            most - points for most, points in zip((first, second, third), taken, strict=True) if points
        )

    @cache
    def safe_with(total: int) -> int:
        return sum([safe_in_row(a, total - a) << row * a for a in range(first + let_off + 1)])

    def share(face: int, left: int, total: int, placed: int) -> float:
        """Of the ways for `left` more dice to show `face` or less."""
        if total + left + dice.add > first + second + third:
            return 0.0
        if not left:
            return 1.0 if placed & safe_with(total) else 0.0
        if not face:
            return 0.0
        ways = 0.0
        for many in range(left + 1):
            ways += comb(left, many) * share(face - 1, left - many, total + many * face, placed)
            placed = (placed | placed << face | placed << row * face) & fits
        return ways

    ways: float = share(6, dice.count, 0, 1) / 6**dice.count
    return ways


@lru_cache(maxsize=1 << 14)
def _still_standing(wound: Harm, scores: Scores, blooded: bool) -> dict[Scores, float]:
    """The chance of each result of one wound that leaves the victim conscious, with its scores sorted."""
    results: dict[Scores, float] = defaultdict(float)
    if wound.animal or not blooded or wound.halved:
        # First blood falls at random, and any later lump goes on the highest score.
        places = range(len(scores)) if not blooded else [len(scores) - 1]
        for points, odds in wound.points():
            for at in places:
                after, _ = strike(scores, at, points)
                if not injury(after, wound.animal):
                    results[tuple(sorted(after))] += odds / len(places)
        return results
    x, y, z = scores
    for faces, odds in ways_to_fall(wound.dice.count):
        points = sum(faces) + wound.dice.add
        if points <= 0:
            results[scores] += odds
        elif points <= x + y + z - 3:
            aims = shares(faces, wound.dice.add) if faces else shares((points,), 0)
            if safe := [(x - a, y - b, z - c) for a, b, c in aims if a < x and b < y and c < z]:
                lowest = max(map(min, safe))
                best = min((each for each in safe if min(each) == lowest), key=rank)
                results[tuple(sorted(best))] += odds
    return results
