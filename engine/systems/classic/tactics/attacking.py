"""Choosing weapon and target, spreading a side's attacks so that few are wasted on the falling."""

from bisect import insort
from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from engine.equipment.gear import HANDS, RANGES
from engine.systems.classic.model.field import Field
from engine.systems.classic.model.kit import Arm
from engine.systems.classic.model.orders import Attack, Moves, Order, evades
from engine.systems.classic.rules import legal_attacks
from engine.systems.classic.rules.legal_attacks import (
    attacks_on,
    can_draw,
    costs_a_blow,
    shots_of,
    stays_down,
    unusable,
)
from engine.systems.classic.rules.to_hit import DRAWING
from engine.systems.classic.tactics.acting import action_for
from engine.systems.classic.tactics.reach import (
    AWAY,
    CLOSE,
    SHORT,
    Way,
    conditions_of,
    effect_of,
    effect_on_a_neighbour,
    harder_by,
    need_with,
    profile,
    reach,
    ways,
    worth_in_mode,
)
from engine.systems.classic.tactics.survey import Seen, range_index, survey_of
from engine.systems.classic.tactics.weights import WEIGHTS

SPARED_BLOW = 0.02
"""What keeping a combat blow is worth, so that a blow which loses nothing by it is struck weakened."""
LOW_ON_BLOWS = 3
NEVER_SURE = 0.01
"""Even against one who is sure to fall, the better attack should still look better."""
A_WILD_PUNCH = 10
"""A punch that needs this much is not worth a combat blow to someone with a weapon."""
SEEING_IT_THROUGH = 2
"""Whoever goes in at one enemy attacks another only if that is this many times better."""
FEW, FROM_EACH_BAND, BANDS_LOOKED_AT = 6, 2, 3
"""Against more than a few, a fighter looks only at the best targets in the nearest bands."""


class Opening(Struct, frozen=True, gc=False):
    """One attack that a fighter might make."""

    worth: float
    target: Seen
    way: Way
    need: int
    weakened: bool
    fells: float


def _has_better_than_fists(me: Seen, target: Seen) -> bool:
    return any(way and not way.is_a_punch for way in reach(me.profile, target.profile).way)


def _must_be_pulled(me: Seen, arm: Arm) -> bool:
    return arm.use == "clubbed" and bool(unusable(me.fighter, me.fighter.kit.slot(arm.weapon.name) or 0, arm))


class Volley:
    """One side's attacks, given one fighter at a time."""

    def __init__(self, field: Field, moves: Moves, side: int) -> None:
        self.field, self.moves, self.side, self.survey = field, moves, side, survey_of(field)
        self.left = {each.fighter.id: 1.0 for each in self.survey.sides[1 - side]}
        """The chance that each enemy survives the attacks already ordered."""
        self.by_band: dict[int, list[Seen]] = {}
        for enemy in sorted(self.survey.sides[1 - side], key=self._appeal):
            self.by_band.setdefault(enemy.fighter.band, []).append(enemy)
        self.claimed: set[object] = set()
        """What someone has already been ordered to do, which nobody else need."""

    def _appeal(self, enemy: Seen) -> float:
        """Lowest for the best target."""
        hard = (
            4 if stays_down(self.moves, enemy.fighter) else 1.5 if evades(self.moves, enemy.fighter.id) else 1
        )
        return -enemy.value * self.left[enemy.fighter.id] / hard

    def orders(self, whos: Sequence[int]) -> tuple[Order, ...]:
        # Those in contact choose first, then those who can do the most, and the rest take what they leave.
        in_turn = sorted(
            (self.survey.seen[who] for who in whos), key=lambda each: (each.range != CLOSE, -each.power)
        )
        orders = {me.fighter.id: self._order(me) for me in in_turn}
        return tuple([orders[who] for who in whos])

    def _order(self, me: Seen) -> Order:
        field, fighter = self.field, me.fighter
        for opening in self._best_first(me):
            attack = self._attack(me, opening)
            if not legal_attacks.forbidden_by(field, self.moves, attack):
                if action := action_for(self.survey, self.moves, me, opening.worth, self.claimed):
                    return action
                if (draw := self._draw(me)) and self._worth_of_drawing(me) > opening.worth:
                    return draw
                self._count_in(opening, attack)
                return self._with_mode(me, attack)
        if action := action_for(self.survey, self.moves, me, 0.0, self.claimed):
            return action
        reason = self._why_no_attack(me)
        return self._mercy(me) or self._draw(me) or self._with_mode(me, Attack(fighter.id, reason=reason))

    def _why_no_attack(self, me: Seen) -> str:
        if evades(self.moves, me.fighter.id):
            return "evading"
        nearest = self.survey.seen[me.nearest.id]
        punch = Attack(me.fighter.id, HANDS, me.nearest.id, weakened=not me.fighter.blows)
        could_punch = me.range <= SHORT and not legal_attacks.forbidden_by(self.field, self.moves, punch)
        wasted = could_punch and not me.fighter.kit.protected and _has_better_than_fists(me, nearest)
        return "wild punch" if wasted else "no hit"

    def _targets(self, me: Seen) -> list[Seen]:
        enemies, seen = self.survey.sides[1 - self.side], self.survey.seen
        if len(enemies) <= FEW:
            return enemies
        if hold := self.field.hold_of(me.fighter.id):
            return [seen[hold.held if hold.holder == me.fighter.id else hold.holder]]
        nearest = sorted(self.by_band, key=lambda band: abs(band - me.fighter.band))[:BANDS_LOOKED_AT]
        targets = [enemy for band in nearest for enemy in self.by_band[band][:FROM_EACH_BAND]]
        return [*targets, seen[me.nearest.id]] if me.range == CLOSE else targets

    @cached_property
    def _one_of_each_kind(self) -> list[Seen]:
        """Enemies of one kind are as hard to hit as each other."""
        moves = self.moves
        kinds = {
            (
                band,
                each.profile.defender,
                each.profile.cover,
                evades(moves, each.fighter.id),
                stays_down(moves, each.fighter),
            ): each
            for band, enemies in self.by_band.items()
            for each in reversed(enemies)
        }
        return list(kinds.values())

    def _best_first(self, me: Seen) -> Iterator[Opening]:
        """The attacks on the likeliest targets. If none of those will do, the rest of a crowd is looked at."""
        yield from sorted(self._openings(me, self._targets(me)), key=lambda each: -each.worth)
        enemies = self.survey.sides[1 - self.side]
        if len(enemies) > FEW:
            rest = enemies if me.range == CLOSE else self._one_of_each_kind
            yield from sorted(self._openings(me, rest), key=lambda each: -each.worth)

    def _openings(self, me: Seen, targets: list[Seen]) -> Iterator[Opening]:
        fighter, move = me.fighter, self.moves[me.fighter.id]
        if fighter.kit.protected and move.status != "stand":
            return
        for target in targets:
            at, who = range_index(self.field, fighter, target.fighter), target.fighter.id
            options = ways(me.profile.attacker, target.profile.defender)[at]
            if at <= SHORT and self.field.ground.named:
                options = options + self._with_the_butt(me, target, at)
            harder = harder_by(at, target.profile.cover, evades(self.moves, who)) if options else 0
            for way in options:
                if (move.run and not way.on_the_run) or (move.evading and not way.arm.weapon.grenade):
                    continue
                yield from self._weighed(me, target, way, way.need + harder)

    def _with_the_butt(self, me: Seen, target: Seen, at: int) -> list[Way]:
        """A loaded long gun is a club only for a pulled blow, which a plain fight outdoors does without."""
        gentle = profile(conditions_of(self.field), me.fighter, gentle=True)
        return [
            way for way in ways(gentle.attacker, target.profile.defender)[at] if _must_be_pulled(me, way.arm)
        ]

    def _weighed(self, me: Seen, target: Seen, way: Way, ready_need: int) -> Iterator[Opening]:
        fighter, weapon, tough = me.fighter, way.arm.weapon, target.profile.toughness
        move = self.moves[fighter.id]
        need = ready_need - DRAWING if way.drawing else ready_need
        worth, fells = effect_of(way, need, tough)
        # An evader cannot parry, so a punch at one may be easier than it is reckoned here.
        wild = way.is_a_punch and need >= A_WILD_PUNCH and not evades(self.moves, target.fighter.id)
        if not worth or (wild and _has_better_than_fists(me, target)):
            return
        stake = target.value * self.left[target.fighter.id]
        if move.contact and move.status == "close" and move.enemy == target.fighter.id:
            stake *= SEEING_IT_THROUGH
        if way.arm.use == "thrown" or weapon.grenade:
            in_hand = reach(me.profile, target.profile).now[range_index(self.field, fighter, target.fighter)]
            later = 0.0 if way.arm.use else 0.9 * min(in_hand, worth)
        else:
            later = effect_of(way, ready_need, tough)[0]
        extra = WEIGHTS.next_round * later * stake
        if way.caught:
            beside = [
                each for each in self.by_band[target.fighter.band][: way.caught + 1] if each is not target
            ]
            others = sum([each.value * self.left[each.fighter.id] for each in beside[: way.caught]])
            extra += others * effect_on_a_neighbour(way, need, tough)[0]
        yield Opening(worth * stake + extra, target, way, need, way.weakened, fells)
        if 0 < fighter.blows <= LOW_ON_BLOWS and costs_a_blow(self.field, fighter, way.arm, target.fighter):
            worth, fells = effect_of(way, need - weapon.weakened, tough)
            if worth:
                yield Opening(
                    worth * stake + extra + SPARED_BLOW, target, way, need - weapon.weakened, True, fells
                )

    def _attack(self, me: Seen, opening: Opening) -> Attack:
        fighter, arm, target = me.fighter, opening.way.arm, opening.target
        second = None
        if (
            arm.weapon.fires_twice
            and fighter.loaded[fighter.kit.slot(arm.weapon.name) or 0] >= 2 * arm.weapon.rounds_per_attack
        ):
            others = (each for each in self.by_band[target.fighter.band] if each is not target)
            second = next(
                (each for each in others if not stays_down(self.moves, each.fighter)), target
            ).fighter.id
        pulled = (me.profile.attacker.gentle and arm.can_be_pulled) or _must_be_pulled(me, arm)
        reason = self._reason(me, opening)
        return Attack(
            fighter.id,
            arm.weapon.name,
            target.fighter.id,
            opening.weakened,
            arm.use,
            False,
            reason,
            0,
            pulled,
            second,
        )

    def _reason(self, me: Seen, opening: Opening) -> str:
        fighter, arm, target = me.fighter, opening.way.arm, opening.target
        if me.profile.attacker.gentle:
            return "subdue"
        if arm.use:
            return f"{arm.use}:{arm.weapon.name}"
        if opening.weakened and fighter.blows:
            return "saving"
        if opening.way.is_a_punch and fighter.held:
            return self._why_a_punch(me, opening)
        if fighter.held and opening.way.drawing:
            if unusable(fighter, fighter.kit.slot(fighter.held) or 0, fighter.in_hand) == "empty":
                return f"empty:{fighter.held}"
            reflec = fighter.in_hand.weapon.laser and any(
                layer.column == "reflec" for layer in target.fighter.kit.armour
            )
            return f"reflec:{fighter.held}" if reflec else f"outdone:{fighter.held}:{opening.need}"
        if self.left[target.fighter.id] == 1 and "attacked" in self.claimed:
            return f"spread::{opening.need}"
        return f"{'threat' if target.value > 1.25 else 'best'}::{opening.need}"

    def _why_a_punch(self, me: Seen, opening: Opening) -> str:
        fighter, target = me.fighter, opening.target
        if unusable(fighter, fighter.kit.slot(fighter.held) or 0, fighter.in_hand) == "empty":
            return f"empty:{fighter.held}"
        at = range_index(self.field, fighter, target.fighter)
        need = need_with(
            me.profile, target.profile, fighter.in_hand, at, evades(self.moves, target.fighter.id)
        )
        return f"punch:{fighter.held}:{need}:{opening.need}:{RANGES[at]}"

    def _count_in(self, opening: Opening, attack: Attack) -> None:
        self.claimed.add("attacked")
        band = self.by_band[opening.target.fighter.band]
        struck = [(opening.target, opening.fells)]
        if attack.second_target is not None:
            struck.append((self.survey.seen[attack.second_target], opening.fells))
        if opening.way.caught:
            fells = effect_on_a_neighbour(opening.way, opening.need, opening.target.profile.toughness)[1]
            for shot in shots_of(self.field, self.moves, attack):
                if shot.part in ("group", "splash") and shot.target in self.left:
                    struck.append((self.survey.seen[shot.target], fells))
        for enemy, fells in struck:
            self.left[enemy.fighter.id] = max(NEVER_SURE, self.left[enemy.fighter.id] * (1 - fells))
            band.remove(enemy)
            insort(band, enemy, key=self._appeal)

    def _wanted_weapon(self, me: Seen) -> str | None:
        """The best for here, or else for the nearest range at which there is any."""
        fighter = me.fighter
        for slot, arm in enumerate(fighter.kit.arms):
            if (
                fighter.spare[slot]
                and unusable(fighter, slot, arm) == "empty"
                and not me.profile.attacker.gentle
                and not me.power
            ):
                return arm.weapon.name
        mine = reach(me.profile, self.survey.seen[me.nearest.id].profile)
        at = max(range(AWAY), key=lambda at: mine.ready[at] * WEIGHTS.later ** abs(at - me.range))
        return way.arm.weapon.name if (way := mine.way[at]) else None

    def _worth_of_drawing(self, me: Seen) -> float:
        nearest = self.survey.seen[me.nearest.id]
        mine = reach(me.profile, nearest.profile)
        way = mine.way[me.range]
        stake = nearest.value * self.left[nearest.fighter.id]
        return WEIGHTS.next_round * mine.ready[me.range] * stake if way and way.drawing else 0.0

    def _draw(self, me: Seen) -> Attack | None:
        fighter = me.fighter
        if (
            len(fighter.kit.arms) < (3 if fighter.held else 2)
            or self.moves[fighter.id].status in ("reload", "fetch")
            or self.field.fleeing(fighter)
        ):
            return None
        slot = fighter.kit.slot(wanted := self._wanted_weapon(me))
        return (
            Attack(fighter.id, wanted, reason="ready")
            if slot is not None and can_draw(fighter, slot)
            else None
        )

    def _mercy(self, me: Seen) -> Attack | None:
        """The reckless have none."""
        if me.fighter.kit.temperament != "reckless" or me.profile.attacker.gentle:
            return None
        fallen = [each for each in self.field.out_of_it(me.fighter.band) if each.down]
        attack = next(attacks_on(self.field, self.moves, me.fighter.id, fallen), None)
        return replace(attack, reason="merciless") if attack else None

    def _with_mode(self, me: Seen, attack: Attack) -> Attack:
        """A gun that fires in several ways is left in the one that will serve best next round."""
        fighter, arm = me.fighter, me.fighter.in_hand
        if not arm.modes or attack.weapon not in (None, fighter.held) or attack.use or me.range == AWAY:
            return attack
        slot = fighter.kit.slot(fighter.held) or 0
        left = fighter.loaded[slot] - (arm.weapon.rounds_per_attack if attack.weapon else 0)

        def serves(rounds: int) -> float:
            if left < rounds and (left or not fighter.spare[slot]):
                return 0.0
            # A little is taken off for the ammunition, so that a long burst must be clearly better.
            return worth_in_mode(self.field, fighter, arm.set_to(rounds=rounds), me.nearest, me.range) * (
                1 - rounds / 100
            )

        best = max([arm.weapon.rounds_per_attack, *arm.other_bursts], key=serves)
        return (
            attack if best == arm.weapon.rounds_per_attack else replace(attack, switch=True, switch_to=best)
        )
