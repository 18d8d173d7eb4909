"""Second thoughts for the player's side: the suggestion and its rivals are each played out on the same dice.

The enemy is assumed to go by the usual tactics. Nothing that they have really been ordered to do is looked at,
and the dice are never those of the fight.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from math import sqrt
from random import Random
from statistics import fmean

from engine.core.procedure import Turn
from engine.core.prompts import Reply, Throw
from engine.core.state import FightState
from engine.core.system import HOPELESS, Rival, Trial
from engine.play.trial_fights import DiceSource, Fork, TrialFights
from engine.play.turns import advance, system_of

WIN, EVERYONE_DOWN = 100, 50
"""What an ending gains if the side meets its objective, and loses if all its people are down."""
WORK = 6000
"""The most turns that are played. A count, unlike a clock, gives the same answer on every machine."""
FEWEST, ENOUGH = 12, 120
"""Fights for one plan. With fewer it is never taken up, and with more it is tried no further."""
DOUBT, USUAL_SPREAD = 2, 20
"""A rival starts as if it had been tried so many times to no gain, give or take so many points each time."""
HOPE, CAUTION = 1.5, 1.0
"""So many standard errors are added in choosing what to try next, and taken off in choosing what to advise."""
CLEARLY = 2.0
"""The trials stop early only for a plan that leads by so many."""
WORTH_CHANGING = 4
"""The least gain in points."""


class Plan:
    """One reply, and how the fights that began with it have ended."""

    def __init__(self, turn: Turn, rival: Rival) -> None:
        self.rival, self.start = rival, Fork(advance(turn, rival.reply))
        self.wins: list[bool] = []
        self.fallen: list[int] = []
        self._people = sum(each.side == turn.state.encounter.player_side for each in turn.state.fighters)
        self.gain, self.error = 0.0, USUAL_SPREAD / sqrt(DOUBT)
        """Over the suggestion, in points."""

    @property
    def at_best(self) -> float:
        return self.gain + HOPE * self.error

    @property
    def at_worst(self) -> float:
        return self.gain - CAUTION * self.error

    @property
    def fights(self) -> int:
        return len(self.wins)

    def worth(self, fight: int) -> float:
        return WIN * self.wins[fight] - EVERYONE_DOWN * self.fallen[fight] / self._people

    def compare_with(self, other: Plan) -> None:
        gains = [self.worth(fight) - other.worth(fight) for fight in range(self.fights)]
        fights = len(gains) + DOUBT
        self.gain = sum(gains) / fights
        spread = sum([(each - self.gain) ** 2 for each in gains]) + DOUBT * USUAL_SPREAD**2
        self.error = sqrt(spread) / fights

    def trial(self, fights: int) -> Trial:
        return Trial(fights, sum(self.wins[:fights]), sum(self.fallen[:fights]))


class Rehearsal:
    def __init__(self, turn: Turn, suggested: Reply) -> None:
        assert turn.prompt
        self.turn, self.side, self.system = turn, turn.state.encounter.player_side, system_of(turn.state)
        self.advice = suggested
        """The reply that did best, once all the steps have been taken."""
        self.rivals = self.system.rivals(turn.state, turn.prompt, suggested)
        self._trials = TrialFights(turn.state)
        self._faces: dict[object, list[int]] = {}
        self._rng = Random(0)

    def steps(self) -> Iterator[None]:
        """It pauses after each piece of work, for a caller that must stay responsive."""
        if not self.rivals:
            return
        first = Plan(self.turn, Rival(self.advice))
        plans = [Plan(self.turn, rival) for rival in self.rivals]
        yield from islice(self._try_out(plans, first), WORK)
        tried = [plan for plan in self._allowed(plans, first) if plan.fights >= FEWEST]
        best = max(tried, key=lambda plan: plan.at_worst, default=first)
        if best.at_worst >= WORTH_CHANGING:
            self.advice = self.system.explained(best.rival, best.trial(best.fights), first.trial(best.fights))

    def _try_out(self, plans: list[Plan], first: Plan) -> Iterator[None]:
        while plan := self._most_promising(plans, first):
            if first.fights == plan.fights:
                yield from self._play(first)
            yield from self._play(plan)
            plan.compare_with(first)

    def _allowed(self, plans: list[Plan], first: Plan) -> list[Plan]:
        """Giving up may spare losses in any hard fight, but it is only for a hopeless one."""
        hopeless = bool(first.wins) and fmean(first.wins) <= HOPELESS
        return [plan for plan in plans if hopeless or not plan.rival.gives_up] or [first]

    def _most_promising(self, plans: list[Plan], first: Plan) -> Plan | None:
        """The one that might yet prove best, as long as any might prove worth changing to."""
        *others, plan = sorted(self._allowed(plans, first), key=lambda plan: plan.at_best)
        if plan is first or plan.at_best < WORTH_CHANGING:
            return None
        to_beat = max(WORTH_CHANGING, others[-1].at_best) if others else WORTH_CHANGING
        is_clear = plan.fights >= FEWEST and plan.gain - CLEARLY * plan.error > to_beat
        return None if is_clear or plan.fights >= ENOUGH else plan

    def _play(self, plan: Plan) -> Iterator[None]:
        end = yield from self._trials.play(plan.start, self._dice(plan.fights))
        plan.wins.append(self.system.outcome(end) == end.encounter.sides[self.side].name)
        plan.fallen.append(sum([each.down for each in end.fighters if each.side == self.side]))

    def _dice(self, fight: int) -> DiceSource:
        """A fighter's throw in a round is the same under every plan, so that luck favours none of them."""
        made: Counter[object] = Counter()

        def dice(state: FightState, throw: Throw) -> list[int]:
            what = fight, state.round, throw.why, throw.side, throw.who
            made[what] += 1
            faces = self._faces.setdefault((what, made[what]), [])
            while len(faces) < throw.dice.count:
                faces.append(self._rng.randint(1, 6))
            return faces[: throw.dice.count]

        return dice
