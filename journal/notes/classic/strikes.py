"""A round's events, gathered into what each attack did to each target."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from engine.characters.injury import Injury, injury
from engine.characters.upp import Scores
from engine.core.prompts import total_dm
from engine.core.state import Moment
from engine.equipment.gear import HANDS, Weapon
from engine.systems.classic.model import events as e
from engine.systems.classic.model.state import State
from journal.notes.cast import Cast
from journal.notes.classic.reasons import HIGHEST_THROW
from journal.notes.labels import short_name

OF_AN_ATTACK = (e.AttackThrown, e.CoupDeGrace, e.AblatWorn, e.WoundThrown, e.CharacteristicThrown, e.Wounded)


class Strike(Struct):
    """One attack's throws at one target, and the wounds that came of them."""

    opening: e.AttackThrown | e.CoupDeGrace
    moments: list[Moment[State]]

    @property
    def who(self) -> int:
        return self.opening.shot.who

    @property
    def target(self) -> int:
        return self.opening.shot.target

    @property
    def beside(self) -> bool:
        """Whether it is at a neighbour of the one who was aimed at."""
        return self.opening.shot.part in ("group", "splash")

    @property
    def throws(self) -> list[e.AttackThrown]:
        return [each.event for each in self.moments if isinstance(each.event, e.AttackThrown)]

    @property
    def wounds(self) -> list[e.WoundThrown]:
        return [each.event for each in self.moments if isinstance(each.event, e.WoundThrown)]

    @property
    def need(self) -> int:
        """What the dice had to show."""
        first = self.opening
        return first.target_number - total_dm(first.dms) if isinstance(first, e.AttackThrown) else 0

    @property
    def hit(self) -> bool:
        return isinstance(self.opening, e.CoupDeGrace) or any(each.hit for each in self.throws)

    @property
    def before(self) -> Scores:
        return self.moments[0].before.fighters[self.target].scores

    @property
    def after(self) -> Scores:
        return self.moments[-1].after.fighters[self.target].scores

    @property
    def injury(self) -> Injury | None:
        """What the target's scores now mean, if this strike made that worse."""
        animal = self.moments[0].before.fighters[self.target].kit.animal
        now = injury(self.after, animal)
        return now if now != injury(self.before, animal) else None

    @property
    def fells(self) -> bool:
        return bool(self.injury) and not injury(
            self.before, self.moments[0].before.fighters[self.target].kit.animal
        )

    @property
    def pointless(self) -> bool:
        """It could not hit, or its target was dead already."""
        return not any(self.before) or (self.need > HIGHEST_THROW and not self.hit)

    @property
    def weapon(self) -> Weapon:
        return self.moments[0].before.fighters[self.who].kit.arm(self.opening.weapon).weapon


def strikes_in(moments: Iterable[Moment[State]]) -> list[Strike]:
    """Anything that belongs to a strike which began before these moments is left out."""
    strikes: list[Strike] = []
    for moment in moments:
        event = moment.event
        if isinstance(event, e.AttackThrown | e.CoupDeGrace) and event.shot.part not in ("second", "third"):
            strikes.append(Strike(event, [moment]))
        elif strikes and isinstance(event, OF_AN_ATTACK):
            strikes[-1].moments.append(moment)
    return strikes


def attacks_in(strikes: Iterable[Strike]) -> list[list[Strike]]:
    """The strikes of each attack: at its target, and then at the neighbours."""
    attacks: list[list[Strike]] = []
    for strike in strikes:
        if not (attacks and strike.beside):
            attacks.append([])
        attacks[-1].append(strike)
    return attacks


def deciding_strikes(strikes: Iterable[Strike]) -> dict[int, Strike]:
    """For each target who was felled, the strike that did the worst to them."""
    return {each.target: each for each in strikes if each.injury}


def weapon_noun(strike: Strike) -> str:
    """What the attack is called after the attacker's name: "burst", "pistol", "punch"."""
    first, weapon = strike.opening, strike.weapon
    if isinstance(first, e.AttackThrown):
        if first.pulled:
            return "pulled punch" if weapon.name == HANDS else "pulled blow"
        if first.manner == "burst" or weapon.name == HANDS:
            return "burst" if first.manner == "burst" else "punch"
        if first.manner in ("thrown", "clubbed"):
            return f"thrown {weapon.name}" if first.manner == "thrown" else f"{short_name(weapon.name)} butt"
    last_word = weapon.name.rpartition(" ")[2]
    return last_word if last_word in ("pistol", "grenade", "launcher") else short_name(weapon.name)


def turning_strike(moments: Sequence[Moment[State]]) -> Strike | None:
    """The winner's strike that first left half of the losers down, or failing that the last to fell one."""
    end = moments[-1].after
    if not end.ended or end.ended.winner is None:
        return None
    losers = {each.id for each in end.fighters if each.side != end.ended.winner}
    felling = [each for each in strikes_in(moments) if each.target in losers and each.fells]
    return felling[min(len(felling), (len(losers) + 1) // 2) - 1] if felling else None


def turning_sentence(strike: Strike) -> str:
    """Its figures are those of the round's table: what the dice had to show, and what they did."""
    cast, noun = Cast(strike.moments[0].before), weapon_noun(strike)
    noun = "shot" if strike.throws and strike.throws[0].manner == "shot" else noun
    noun = noun if noun in ("shot", "burst", "punch") else "attack"
    at = "on" if noun == "attack" else "at"
    at = "catching" if strike.beside else at
    lead = f"The turning point is {cast.name(strike.who)}'s {noun} {at} {cast.name(strike.target)}"
    hit = next((each for each in strike.throws if each.hit and each.roll.total), None)
    if not hit or strike.need <= 2:
        return f"{lead}, a sure hit"
    thrown = "exactly that" if hit.roll.total == strike.need else hit.roll.total
    return f"{lead}, which needs {strike.need} on the dice and gets {thrown}"
