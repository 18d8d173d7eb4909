"""Where the points of a wound can go."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import itemgetter

from engine.characters.injury import strike
from engine.characters.upp import Scores


@lru_cache(maxsize=1 << 12)
def overflow(scores: Scores, points: int) -> frozenset[Scores]:
    """Points left over move as one group to a score above 0, and on again if they empty it."""
    if not points or not any(scores):
        return frozenset([scores])
    return frozenset(
        [end for at, score in enumerate(scores) if score for end in overflow(*strike(scores, at, points))]
    )


@lru_cache(maxsize=1 << 13)
def shares(faces: tuple[int, ...], add: int) -> frozenset[tuple[int, int, int]]:
    """Every way to aim the dice, each whole, at three scores, with any add shared out among the dice."""
    if add:
        step = 1 if add > 0 else -1
        return frozenset(
            share
            for a, b, c in shares(faces, add - step)
            for aimed, share in ((a, (a + step, b, c)), (b, (a, b + step, c)), (c, (a, b, c + step)))
            if aimed
        )
    if not faces:
        return frozenset({(0, 0, 0)})
    die = faces[-1]
    return frozenset(
        share
        for a, b, c in shares(faces[:-1], 0)
        for share in ((a + die, b, c), (a, b + die, c), (a, b, c + die))
    )


def rank(scores: Scores) -> tuple[int, list[int], Scores]:
    """Fewest zeros first, then the highest lowest score, then the next lowest."""
    return scores.count(0), [-score for score in sorted(scores) if score], scores


def best_first(results: Iterable[Scores]) -> tuple[Scores, ...]:
    return tuple(sorted(results, key=rank))


@lru_cache(maxsize=1 << 14)
def placings(scores: Scores, faces: tuple[int, ...], add: int = 0) -> tuple[Scores, ...]:
    """The distinct results of a wound that the victim places, best first."""
    if sum(faces) + add >= sum(scores):
        return ((0, 0, 0),)
    strength, dexterity, endurance = scores
    results: set[Scores] = set()
    for a, b, c in shares(tuple(sorted(faces)), add):
        left = (max(0, strength - a), max(0, dexterity - b), max(0, endurance - c))
        results |= overflow(left, a + b + c - (strength + dexterity + endurance - sum(left)))
    return best_first(results)


def in_order(faces: tuple[int, ...], add: int) -> list[int]:
    """The dice as they land in a random overflow. An add goes on the last die, or comes off the last."""
    dice = list(faces)
    dice[-1] += add
    while dice[-1] <= 0:
        short = dice.pop()
        dice[-1] += short
    return dice


def scatter(scores: Scores, dice: list[int], struck: tuple[int, ...]) -> tuple[Scores, bool]:
    """Land first blood on the random characteristics thrown so far. Also says whether another is needed."""
    first, *later = struck
    for points in dice:
        scores, points = strike(scores, first, points)
        while points and any(scores):
            above = [at for at, score in enumerate(scores) if score]
            if len(above) > 1 and not later:
                return scores, True
            scores, points = strike(scores, later.pop(0) if len(above) > 1 else above[0], points)
    return scores, False


def pulled(before: Scores, after: Scores) -> Scores:
    """A pulled blow never takes a second score to 0, and never kills an animal."""
    if len(after) == 1:
        return (max(1, after[0]),)
    if after.count(0) < 2:
        return after
    emptied = [at for at, score in enumerate(before) if not score] or [after.index(0)]
    return tuple([0 if at in emptied else max(1, score) for at, score in enumerate(after)])


def unbeaten(results: Sequence[Scores]) -> dict[Scores, tuple[int, ...]]:
    """The placings worth a look, best first, each with the scores that no placing as safe leaves higher.

    One that empties more scores than it must is always beaten.
    """
    ranked = best_first(results)
    safest = [each for each in ranked if each.count(0) == ranked[0].count(0)]
    highest = [max(column) for column in zip(*safest, strict=True)]
    differ = [at for at, most in enumerate(highest) if any(each[at] < most for each in safest)]
    worthwhile = {safest[0], *(max(safest, key=itemgetter(at)) for at in differ)}
    return {each: tuple(at for at in differ if each[at] == highest[at]) for each in best_first(worthwhile)}
