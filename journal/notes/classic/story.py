"""A round's attacks as the clauses of one paragraph of story, in the order in which the notes tell them."""

from itertools import groupby
from typing import NamedTuple

from engine.core.state import Moment
from engine.equipment.gear import at_least
from engine.systems.classic.model import events as e
from engine.systems.classic.model.state import State
from journal.basics.english import number
from journal.notes.cast import Cast
from journal.notes.classic.manoeuvres import FEW, group_name
from journal.notes.classic.strikes import Strike, attacks_in, deciding_strikes, strikes_in
from journal.notes.cues import Line, person
from journal.notes.labels import short_name

HITS = {
    "shot": "bullet",
    "burst": "burst",
    "shotgun": "blast",
    "laser": "beam",
    "plasma": "bolt",
    "grenade": "blast",
    "launcher": "blast",
    "edge": "stroke",
    "point": "point",
}
"""What each style of weapon hits with, if it is not a blow."""
MOST_DEEDS = 2
"""So many of a side's attacks get a sentence each."""


class Deed(NamedTuple):
    """An attack by its most telling strike, with everyone whom it felled."""

    strike: Strike
    felled: list[int]


def thrown_in(moments: list[Moment[State]]) -> list[Strike]:
    """The strikes that had a chance, and whose wounds have been dealt with."""
    return [
        each
        for each in strikes_in(moments)
        if each.throws and not each.pointless and not each.moments[-1].after.wound
    ]


def strike_lines(strike: Strike, words: dict[str, str] | None = None) -> list[Line]:
    """What is done and what comes of it, as one sentence. Nobody falls in it."""
    cast = Cast(strike.moments[0].before)
    words = words or person(cast, strike.who, "a") | person(cast, strike.target, "b")
    words = words | {"weapon": short_name(strike.throws[0].weapon), "hit": HITS.get(_style(strike), "blow")}
    return [
        Line(f"act {_act(strike)}", words),
        Line(_result(strike), words, ", and " if strike.hit else ", but "),
    ]


def fall_part(state: State, who: int) -> str:
    return "fall beast" if state.sheets[who].animal else f"fall {state.fighters[who].condition}"


def _style(strike: Strike) -> str:
    """How a weapon does its harm, which its traits say."""
    attack, weapon = strike.throws[0], strike.weapon
    if attack.drugs or weapon.family in ("plasma", "grenade", "launcher"):
        return "dart" if attack.drugs else weapon.family
    if attack.manner in ("shot", "burst"):
        scatters = weapon.neighbours and not weapon.automatic
        return "laser" if weapon.laser else "shotgun" if scatters else attack.manner
    if attack.manner in ("thrown", "clubbed"):
        return "point" if attack.manner == "thrown" else "blunt"
    if attack.manner == "blow":
        return {"slashing": "edge", "piercing": "point"}.get(weapon.family, "blunt")
    return attack.manner


def _act(strike: Strike) -> str:
    attack, style = strike.throws[0], _style(strike)
    if attack.manner == "thrown":
        return "thrown"
    move = strike.moments[0].before.moves.get(strike.who)
    steady = not (move and move.travels)
    return "shot far" if style == "shot" and steady and at_least(attack.range, "long") else style


def _is_gunfire(strike: Strike) -> bool:
    return strike.throws[0].manner in ("shot", "burst", "grenade")


def _result(strike: Strike) -> str:
    style, victim = _style(strike), strike.moments[0].before.fighters[strike.target]
    kind = {"burst": "shot", "grenade": "blast", "launcher": "blast"}.get(style, style)
    if not strike.hit:
        if kind in ("blast", "maul"):
            return f"miss {kind}"
        return "miss shot" if _is_gunfire(strike) else "miss blow"
    if style == "dart":
        return "dart"
    # Someone who will wake in ten minutes has not been shot through the chest, but may have been hit on the jaw.
    if strike.injury and (strike.injury != "unconscious" or kind in ("punch", "blunt")):
        harm = "grave"
    elif strike.injury or _points_lost(strike) > sum(victim.fresh) / 5:
        harm = "heavy"
    else:
        harm = "light"
    return f"{'beast' if victim.kit.animal else kind} {harm}"


def _points_lost(strike: Strike) -> int:
    return sum(strike.before) - sum(strike.after)


class Exchange:
    """Each side's chief attacks in turn, each linked to the one before, with every fall told once."""

    def __init__(self, section: list[Moment[State]]) -> None:
        self.start, self.end = section[0].after, section[-1].after
        self.cast = Cast(self.end)
        self.strikes = thrown_in(section)
        self.falls = {each.event.who: each for each in section if isinstance(each.event, e.Fell)}
        self.deciding = deciding_strikes(self.strikes)
        self.lines: list[Line] = []
        self.told: list[Strike] = []
        self.struck_down: set[int] = set()
        """Those whom the paragraph has dealt the blow that fells them."""
        self.yet_to_fall = list(self.falls)
        self.last_sentence: dict[int, bool] = {}
        """Who is in it, and whether by name."""

    def tell(self) -> list[Line]:
        by_side = [list(own) for _, own in groupby(sorted(self.strikes, key=self._turn), self._turn)]
        if len(by_side) == 2 and not any(each.hit for each in self.strikes):
            self._all_miss(*by_side)
        else:
            chosen = [self._chief_deeds(own) for own in by_side]
            to_come = [deed.strike.who for deeds in chosen for deed in deeds]
            for own, deeds in zip(by_side, chosen, strict=True):
                for deed in deeds:
                    to_come.remove(deed.strike.who)
                    self._deed(deed, to_come)
                if not deeds:
                    self._many_miss(own)
                self._others_felled(own)
        for who in list(self.yet_to_fall):
            self._fall(who)
        return self.lines

    def _side(self, who: int) -> int:
        return self.end.fighters[who].side

    def _turn(self, strike: Strike) -> bool:
        """Whether a strike belongs to the side that threw second."""
        return self._side(strike.who) != self._side(self.strikes[0].who)

    def _fells(self, strike: Strike) -> bool:
        return strike.target in self.falls and self.deciding.get(strike.target) is strike

    def _chief_deeds(self, own: list[Strike]) -> list[Deed]:
        """The most telling hits, each on a different target; or else the miss of one who attacked alone."""
        deeds = []
        for attack in attacks_in(own):
            felling = [each for each in attack if self._fells(each)]
            wounding = [each for each in attack if each.hit and each.target not in self.falls]
            if felling or wounding:
                strike = felling[0] if felling else max(wounding, key=_points_lost)
                deeds.append(Deed(strike, [each.target for each in felling]))
        if not deeds and len({each.who for each in own}) == 1:
            return [Deed(own[0], [])]
        chief: dict[int, Deed] = {}
        for deed in sorted(deeds, key=self._drama, reverse=True):
            chief.setdefault(deed.strike.target, deed)
        return sorted([*chief.values()][:MOST_DEEDS], key=lambda deed: deed.strike.moments[0].beat)

    def _drama(self, deed: Deed) -> tuple[int, ...]:
        """The fall of someone with a name counts for more than that of Guard 3."""
        named = [who for who in deed.felled if self.cast.kind(who) == self.cast.short[who]]
        return len(named) + len(deed.felled), _points_lost(deed.strike)

    def _people(self, **roles: int) -> dict[str, str]:
        """The words for those in a new sentence. Someone just named is "he" or "she" if nobody else could be."""
        sheets, words, this_sentence = self.cast.sheets, dict[str, str](), {}
        for role, who in roles.items():
            words |= person(self.cast, who, role)
            others = {*self.last_sentence, *roles.values()} - {who}
            pronoun = sheets[who].pronouns
            clear = pronoun in ("he", "she") and all(sheets[other].pronouns != pronoun for other in others)
            # After "Guard 2 fires", a "he" would be taken for the guard.
            clear = clear and sheets[roles["a"]].pronouns in ("he", "she")
            by_pronoun = clear and self.last_sentence.get(who, False)
            if by_pronoun:
                words |= {
                    role: pronoun,
                    f"{role}_obj": self.cast.them(who),
                    f"{role}_s": self.cast.their(who),
                }
            this_sentence[who] = not by_pronoun
        self.last_sentence = this_sentence
        return words

    def _about_several(self, line: Line) -> None:
        self.lines.append(line)
        self.last_sentence = {}

    def _deed(self, deed: Deed, to_come: list[int]) -> None:
        strike, felled = deed
        link, words = self._link(strike), self._people(a=strike.who, b=strike.target)
        act, result = strike_lines(strike, words)
        self.lines += [Line(f"link {link}", words), act._replace(joint=", ")] if link else [act]
        self.told.append(strike)
        self.struck_down.update(felled)
        if len(felled) > 1:
            self._about_several(Line("sweep", {"names": self._names(felled)}, ", and "))
            self._have_fallen(felled)
        elif felled and strike.target not in to_come:
            self.lines += [result, Line(f"tail {strike.injury}", words, ", ")]
            self._have_fallen(felled)
        else:
            self.lines.append(result)
        if strike.who in self.struck_down and strike.who in self.yet_to_fall and strike.who not in to_come:
            self._fall(strike.who, after_attacking=True)

    def _link(self, strike: Strike) -> str:
        """How an attack follows from the one before it, or for the first, from the attacker's move."""
        if not self.lines:
            return self._opening_link(strike)
        if self.told and self._side(self.told[-1].who) == self._side(strike.who):
            return "also"
        if strike.who in self.struck_down:
            return "last"
        if any(each.target == strike.who and each.hit for each in self.told):
            return "hurt"
        if any((each.who, each.target) == (strike.target, strike.who) for each in self.told):
            return "reply"
        return "other side"

    def _opening_link(self, strike: Strike) -> str:
        state = strike.moments[0].before
        fighter, move = state.fighters[strike.who], state.moves.get(strike.who)
        if state.field.surprised is not None:
            return "unseen"
        # Under the 1977 rules the moves are still to come, and one who is already in contact has nowhere to go.
        moved = move and move.travels and state.field.settings.movement == "before-attacks"
        if move and moved and move.status == "close":
            return "" if strike.who in self._in_contact() else "charging" if move.run else "closing"
        if move and moved:
            return "running" if move.run else "retreating"
        return "covered" if fighter.cover == "cover" and _is_gunfire(strike) else ""

    def _in_contact(self) -> set[int]:
        return {who for pair in self.start.field.contacts for who in pair}

    def _names(self, whos: list[int]) -> str:
        """The player's own people are named unless they are a crowd."""
        side = self._side(whos[0])
        if len(whos) <= (2 * FEW if side == self.start.player_side else FEW + 1):
            return self.cast.names(whos)
        more = " more" if any(self._side(who) == side for who in self.struck_down - set(whos)) else ""
        return f"{number(len(whos))}{more} of {self.cast.side(side)}"

    def _attackers(self, own: list[Strike]) -> str:
        return group_name(Cast(own[0].moments[0].before), sorted({each.who for each in own}))

    def _all_miss(self, one: list[Strike], other: list[Strike]) -> None:
        kind = "shots" if all(map(_is_gunfire, self.strikes)) else "blows"
        sides = {
            role: self.cast.side(self._side(own[0].who))
            if len({each.who for each in own}) > 1
            else self._attackers(own)
            for role, own in (("one", one), ("other", other))
        }
        self._about_several(Line(f"all miss {kind}", sides))

    def _many_miss(self, own: list[Strike]) -> None:
        """Nothing more is said of those who have already been seen to fall."""
        if not any(each.hit for each in own) and not {each.who for each in own} <= self.struck_down:
            kind = "shots" if all(map(_is_gunfire, own)) else "blows"
            self._about_several(Line(f"miss many {kind}", {"names": self._attackers(own)}))

    def _others_felled(self, own: list[Strike]) -> None:
        others = [each.target for each in own if self._fells(each) and each.target not in self.struck_down]
        if len(others) == 1:
            self.lines.append(Line("too", self._people(a=others[0])))
        elif others:
            self._about_several(Line("too many", {"names": self._names(others)}))
        self.struck_down.update(others)
        self._have_fallen(others)

    def _have_fallen(self, whos: list[int]) -> None:
        self.yet_to_fall = [who for who in self.yet_to_fall if who not in whos]

    def _fall(self, who: int, after_attacking: bool = False) -> None:
        line = Line(fall_part(self.falls[who].after, who), self._people(a=who))
        self.lines += [Line("then", {}), line._replace(joint=" ")] if after_attacking else [line]
        self._have_fallen([who])
