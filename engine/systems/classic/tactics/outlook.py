"""One fighter's view of the field: what they could do from each spot, and what could be done to them there."""

from collections.abc import Iterable
from functools import lru_cache
from math import exp, sqrt

from msgspec import Struct
from msgspec.structs import replace

from engine.basics.dice import chance
from engine.core.encounter import Cover
from engine.systems.classic.model.orders import Move
from engine.systems.classic.rules.bands import away_from, nearest_exit, pace
from engine.systems.classic.rules.legal_moves import cover_throw
from engine.systems.classic.tactics.reach import AWAY, CLOSE, SHORT, Reach, reach
from engine.systems.classic.tactics.survey import Seen, Survey, range_index
from engine.systems.classic.tactics.temperament import LEANINGS
from engine.systems.classic.tactics.weights import WEIGHTS

SLIGHT_RISK = 0.1

Ranges = tuple[int, ...]
"""The range to each foe."""


class Foe(Struct, frozen=True, gc=False):
    seen: Seen
    many: float
    """How many of the enemy they stand for."""
    mine: Reach
    theirs: dict[Cover, Reach]
    """By the cover that the fighter might have."""
    beside: int
    """How many more are in their band."""
    other_targets: float
    harm_elsewhere: float
    """What draws their fire elsewhere, and the harm that it would do there on average."""


class Danger(Struct, frozen=True, gc=False):
    cost: float
    """The harm to the side that comes of the fighter's being there."""
    risk: float
    """The chance that they are felled."""


SAFE = Danger(0, 0)


class Plan(Struct, frozen=True, gc=False):
    """What a move is expected to lead to."""

    band: int
    ranges: Ranges
    attack: float
    """The worth of this round's attack."""
    danger: Danger


def _blend(one: Danger, other: Danger, chance_of_other: float) -> Danger:
    return Danger(
        one.cost + chance_of_other * (other.cost - one.cost),
        one.risk + chance_of_other * (other.risk - one.risk),
    )


@lru_cache(maxsize=8)
def _other_targets(survey: Survey, side: int) -> dict[int, list[tuple[Seen, float, float]]]:
    """For each of the enemy's sample: each of ours whom they might attack, how many, and the harm."""
    return {enemy.fighter.id: _targets_of(survey, enemy) for enemy, _ in survey.samples[1 - side]}


def _targets_of(survey: Survey, enemy: Seen) -> list[tuple[Seen, float, float]]:
    targets = []
    for ours, count in survey.samples[1 - enemy.fighter.side]:
        at = survey.range_at(abs(ours.band - enemy.band))
        if ours.nearest is enemy.fighter and ours.range == CLOSE:
            at = CLOSE
        targets.append(
            (ours, count, reach(enemy.profile, ours.profile).now[at] * (ours.value + WEIGHTS.life))
        )
    return targets


class Outlook:
    def __init__(self, survey: Survey, me: Seen) -> None:
        self.survey, self.field, self.me = survey, survey.field, me
        field, side = survey.field, me.fighter.side
        sample = survey.samples[1 - side]
        if all(enemy.fighter.band != me.nearest.band for enemy, _ in sample) or (
            me.range == CLOSE and all(enemy.fighter is not me.nearest for enemy, _ in sample)
        ):
            sample = [(survey.seen[me.nearest.id], 1), *sample]
        self._company = survey.alike[me.likeness]
        """How many are in the same case. They will all do the same, and share the fire that it draws."""
        self.foes = [self._foe(enemy, count) for enemy, count in sample]
        self.here = tuple([range_index(field, me.fighter, foe.seen.fighter) for foe in self.foes])
        self.late = field.settings.movement == "after-attacks"
        self.unopposed = field.surprised == 1 - side or field.in_flight(1 - side)
        ours, theirs = len(survey.sides[side]), len(survey.sides[1 - side])
        caution = WEIGHTS.caution + WEIGHTS.caution_when_winning * survey.share_of_strength(side)
        self._caution = caution * LEANINGS[me.fighter.kit.temperament].caution * sqrt(theirs / ours)
        self.frail = (
            me.fighter.kit.temperament != "reckless" and not me.fighter.kit.animal and survey.is_frail(me)
        )
        if self.frail:
            self._caution *= WEIGHTS.frailty
        if field.parties[1 - side].objective.goal in ("hold", "escape"):
            # Time is on the enemy's side.
            self._caution /= 3
        self._needed = exp(-WEIGHTS.overkill * survey.firepower[side] * (ours - 1) / ours / theirs)
        self._even_share = 1 / ours
        self._dangers: dict[tuple[Ranges, str, Cover], Danger] = {}
        self._gains: dict[tuple[Ranges, str], float] = {}
        self._ranges: dict[tuple[int, Seen | None], Ranges] = {}
        self._plans: dict[Move, Plan] = {}
        self._steady: dict[tuple[Ranges, Cover], float] = {}
        self.standing = self.plan(Move(me.fighter.id, "stand"))
        """What comes of not moving, which every other move is set against."""

    def _foe(self, enemy: Seen, count: float) -> Foe:
        me, survey = self.me, self.survey
        targets = _other_targets(survey, me.fighter.side).get(enemy.fighter.id) or _targets_of(survey, enemy)
        others = harm = 0.0
        for ours, many, each in targets:
            if ours.likeness != me.likeness:
                others, harm = others + many * each * each, harm + many * each**3
        theirs = {me.profile.cover: reach(enemy.profile, me.profile)}
        beside = len(self.field.bands(enemy.fighter.side)[enemy.fighter.band]) - 1
        elsewhere = harm / others if others > 1e-9 else 0.0
        return Foe(enemy, count, reach(me.profile, enemy.profile), theirs, beside, others, elsewhere)

    def gain(self, ranges: Ranges, how: str) -> float:
        """The worth of the best attack from some ranges. `how` names a row of `Reach`."""
        if (known := self._gains.get((ranges, how))) is not None:
            return known
        best = 0.0
        for foe, at in zip(self.foes, ranges, strict=True):
            mine = foe.mine
            if worth := getattr(mine, how)[at]:
                if foe.beside and (way := mine.way[at]) and way.caught:
                    worth += min(foe.beside, way.caught) * mine.each_neighbour[at] * worth / mine.ready[at]
                best = max(best, worth * foe.seen.value)
        found = self._gains[ranges, how] = best * self._needed + WEIGHTS.taking_part if best else 0.0
        return found

    def danger(self, ranges: Ranges, how: str, cover: Cover) -> Danger:
        """Each foe shares their fire among our side, and most goes where it does most harm."""
        if known := self._dangers.get((ranges, how, cover)):
            return known
        value, company, even_share = self.me.value + WEIGHTS.life, self._company, self._even_share
        cost = drawn = 0.0
        unharmed = standing = 1.0
        for foe, at in self._attackers(ranges):
            theirs = foe.theirs.get(cover) or foe.theirs.setdefault(
                cover, reach(foe.seen.profile, self.me.profile, cover)
            )
            worth = getattr(theirs, how)[at]
            if not worth or not foe.seen.power:
                continue
            harm = worth * value
            share = harm * harm / (foe.other_targets + company * harm * harm)
            cost += foe.many * share * max(harm - foe.harm_elsewhere, WEIGHTS.exposure * harm)
            drawn += foe.many * share * worth
            unharmed *= max(0.0, 1 - share * worth) ** foe.many
            aimed = share + WEIGHTS.stray * (even_share - share)
            standing *= max(0.0, 1 - aimed * worth * theirs.fells[at]) ** (foe.many * WEIGHTS.piling)
        # Nobody can be felled more than once.
        found = Danger(self._caution * cost * (1 - unharmed) / drawn, 1 - standing) if drawn else SAFE
        self._dangers[ranges, how, cover] = found
        return found

    def _attackers(self, ranges: Ranges) -> Iterable[tuple[Foe, int]]:
        """Each foe and their range. Contact is with one enemy, and not with the others whom that one stands for."""
        if CLOSE not in ranges or not self.field.rules.has_contact:
            return zip(self.foes, ranges, strict=True)
        attackers = []
        for foe, at in zip(self.foes, ranges, strict=True):
            if at == CLOSE and foe.many > 1:
                attackers += [(replace(foe, many=1), CLOSE), (replace(foe, many=foe.many - 1), SHORT)]
            else:
                attackers.append((foe, at))
        return attackers

    def steady(self, ranges: Ranges, cover: Cover) -> float:
        """What each round of staying at some ranges would be worth."""
        if (known := self._steady.get((ranges, cover))) is None:
            known = self.gain(ranges, "ready") - self.danger(ranges, "ready", cover).cost
            self._steady[ranges, cover] = known
        return known

    def ranges_from(self, band: int, touching: Seen | None = None) -> Ranges:
        """From a band, once the enemy has moved as expected."""
        if known := self._ranges.get((band, touching)):
            return known
        range_at, start, ranges = self.survey.range_at, self.me.fighter.band, []
        for foe in self.foes:
            enemy = foe.seen
            apart, was = enemy.band - band, enemy.fighter.band - start
            # Two who close on each other meet, and do not pass.
            met = apart * was <= 0 and enemy.closing
            rushed = enemy.rushing and not apart and enemy.nearest is self.me.fighter
            ranges.append(CLOSE if enemy is touching or rushed else SHORT if met else range_at(abs(apart)))
        found = self._ranges[band, touching] = tuple(ranges)
        return found

    def _after(self, move: Move) -> tuple[int, Ranges]:
        """The band and the ranges that a move is expected to lead to."""
        fighter = self.me.fighter
        if not move.travels:
            ranges = self.ranges_from(fighter.band)
            return fighter.band, tuple(
                [CLOSE if was == CLOSE else at for was, at in zip(self.here, ranges, strict=True)]
            )
        enemy = None if move.enemy is None else self.survey.seen.get(move.enemy)
        band, touches = self._spot(move, enemy.band if enemy else None)
        return band, self.ranges_from(band, enemy if touches else None)

    def _spot(self, move: Move, enemy_band: int | None) -> tuple[int, bool]:
        """The band that a walk or a run ends in, and whether in contact. With no `enemy_band`, the enemy stands."""
        field, fighter = self.field, self.me.fighter
        steps = pace(fighter, move)
        if move.enemy is None:
            return fighter.band + max(-steps, min(steps, nearest_exit(field, fighter) - fighter.band)), False
        enemy = field.fighters[move.enemy]
        if move.status == "open":
            steps = 0 if move.contact else steps * away_from(field, fighter, enemy)
            return field.ground.within_the_walls(fighter.band + steps), False
        apart = (enemy.band if enemy_band is None else enemy_band) - fighter.band
        to_go = max(0, abs(apart) - (0 if move.contact else field.rules.short_gap))
        band = fighter.band + min(steps, to_go) * (1 if apart > 0 else -1)
        return band, move.contact and to_go + field.rules.has_contact <= steps

    def if_they_stand(self, move: Move) -> Ranges:
        """The ranges that a move leads to if no enemy moves."""
        if not move.travels:
            return self.here
        band, touches = self._spot(move, None)
        enemies, range_at = [foe.seen.fighter for foe in self.foes], self.survey.range_at
        return tuple(
            [
                CLOSE if touches and each.id == move.enemy else range_at(abs(each.band - band))
                for each in enemies
            ]
        )

    def _otherwise(self, band: int, expected: Ranges) -> Ranges:
        """If those who were expected to close stand instead, and the rest come a band nearer."""
        range_at, ranges = self.survey.range_at, []
        for foe, at in zip(self.foes, expected, strict=True):
            enemy = foe.seen
            if enemy.closing:
                ranges.append(range_at(abs(enemy.fighter.band - band)))
            else:
                ranges.append(min(at, range_at(max(0, abs(enemy.band - band) - 1))))
        return tuple(ranges)

    def plan(self, move: Move) -> Plan:
        if known := self._plans.get(move):
            return known
        band, ranges = self._after(move)
        attack, danger = self.exchange(move, self.here if self.late else ranges)
        if not (self.late or self.unopposed) and (other := self._otherwise(band, ranges)) != ranges:
            other_attack, other_danger = self.exchange(move, other)
            attack += WEIGHTS.doubt * (other_attack - attack)
            danger = _blend(danger, other_danger, WEIGHTS.doubt)
        self._plans[move] = Plan(band, ranges, attack, danger)
        return self._plans[move]

    def exchange(self, move: Move, ranges: Ranges) -> tuple[float, Danger]:
        """This round's attack and danger, if it is fought at some ranges."""
        evading, hiding = move.evading, move.status == "hide"
        how = "evading" if evading else "running" if move.run else "now"
        attack = 0.0 if hiding or self.me.fighter.adrift else self.gain(ranges, how)
        if self.unopposed or move.status == "surrender":
            return attack, SAFE
        if hiding:
            ranges = tuple([at if at == CLOSE else AWAY for at in ranges])
        cover = self.me.profile.cover if self.late or not move.travels else "none"
        danger = self.danger(ranges, "evaded" if evading else "now", cover)
        if move.status == "cover" and not self.late:
            danger = _blend(danger, self.danger(ranges, "now", "cover"), self.finds_cover())
        return attack, danger

    def finds_cover(self) -> float:
        throw = cover_throw(self.field, self.me.fighter)
        return chance(throw.need or 0) if throw else 1.0
