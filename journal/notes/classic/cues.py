"""The dramatic beats of a Classic fight."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, takewhile

from engine.core.events import FightEnded, Recovered
from engine.core.state import Moment
from engine.equipment.gear import Weapon, at_least
from engine.systems.classic.model import events as e
from engine.systems.classic.model.state import State
from journal.basics.english import PLURAL_GEAR, sentence
from journal.notes.cast import Cast
from journal.notes.classic.manoeuvres import group_name
from journal.notes.classic.strikes import Strike, strikes_in, weapon_noun
from journal.notes.cues import Cue, Line, person
from journal.notes.labels import short_name
from journal.notes.narration import cast_of

MOST_STRIKES = 4
"""So many of a round's attacks are drafted as story."""
LAST_WORDS = "It is over. What is the first thing that anyone says or does?"


def cues(moments: Sequence[Moment[State]]) -> Iterator[Cue]:
    """One for each attack, fall and turn of the fight, for the player who is writing as they go."""
    found = [_strike_cue(each) for each in strikes_in(moments) if _worth_telling(each)]
    for at, moment in enumerate(moments):
        following = moments[at + 1].event if at + 1 < len(moments) else None
        if isinstance(moment.event, e.Fell) and not isinstance(following, e.Fell):
            falls = list(takewhile(lambda each: isinstance(each.event, e.Fell), reversed(moments[: at + 1])))
            whos = [each.event.who for each in falls if isinstance(each.event, e.Fell)]
            nudge = f"{sentence(cast_of(moment).do(whos, 'are down'))} Who notices?"
            found.append(_cue(moment, nudge, _falls(moment, whos)))
        elif cue := _turn_of_events(moment):
            found.append(cue)
    order = {moment.beat: at for at, moment in enumerate(moments)}
    yield from sorted(found, key=lambda cue: order[cue.beat])


def exchanges(moments: Sequence[Moment[State]]) -> Iterator[Cue]:
    """One for the meeting, one for each round that has any drama, and one for the end."""
    for round, group in groupby(moments, lambda moment: moment.after.round):
        section = list(group)
        turns = [cue for moment in section if (cue := _turn_of_events(moment))]
        ending = [turns.pop()] if any(isinstance(each.event, FightEnded) for each in section) else []
        if not round:
            yield from turns
        elif lines := _exchange(section) + [line for cue in _one_of_each(turns) for line in cue.lines]:
            last = next(
                each for each in reversed(section) if not isinstance(each.event, FightEnded | Recovered)
            )
            yield _cue(last, "", lines)
        yield from ending


def _one_of_each(turns: list[Cue]) -> Iterable[Cue]:
    return {cue.lines[0].part: cue for cue in turns}.values()


def _cue(moment: Moment[State], nudge: str, lines: Iterable[Line]) -> Cue:
    encounter = moment.after.encounter
    conditions = {
        "vacuum": encounter.vacuum,
        "zero gravity": encounter.zero_g,
        "indoors": moment.after.field.ground.walled,
    }
    return Cue(moment.beat, nudge, tuple(lines), tuple(name for name, holds in conditions.items() if holds))


def _exchange(section: list[Moment[State]]) -> list[Line]:
    state = section[-1].after
    strikes = [each for each in strikes_in(section) if _worth_telling(each)]
    falls = [each for each in section if isinstance(each.event, e.Fell)]
    fallen = [each.event.who for each in falls if isinstance(each.event, e.Fell)]

    def drama(strike: Strike) -> tuple[bool, ...]:
        ours = state.fighters[strike.target].side == state.player_side
        return strike.fells and ours, strike.fells, strike.hit, not strike.beside

    chosen: dict[int, Strike] = {}
    for strike in sorted(strikes, key=drama, reverse=True):
        if strike.who not in chosen and not any(
            each.hit and each.target == strike.target for each in chosen.values()
        ):
            chosen[strike.who] = strike
    # Those who fall have their say first, and the blows that fell anyone come last.
    told = sorted(list(chosen.values())[:MOST_STRIKES], key=lambda each: (each.who not in fallen, each.fells))
    lines = [line for strike in told for line in _strike_lines(strike, len(told) > 2)]
    return lines + (_falls(falls[-1], fallen) if falls else [])


def _worth_telling(strike: Strike) -> bool:
    """A hit that has been dealt with, or a miss by one of the player's own or in a duel."""
    state = strike.moments[-1].after
    if strike.pointless or state.wound or not strike.throws:
        return False
    own = state.encounter.sides[state.fighters[strike.who].side].player or len(state.fighters) == 2
    return strike.hit or (own and not strike.beside)


def _strike_cue(strike: Strike) -> Cue:
    state = strike.moments[0].before
    cast = Cast(state)
    a, b, them = cast.name(strike.who), cast.name(strike.target), cast.them(strike.target)
    if not strike.hit:
        nudge = f"{a} has missed {b}. What went wrong?"
    elif strike.injury:
        nudge = f"{a} has felled {b}. What does it look like?"
    elif state.fighters[strike.target].blooded:
        nudge = f"{b} has been hit again, and is still up. What keeps {them} going?"
    else:
        nudge = f"{b} has been hit for the first time. What does the pain do to {them}?"
    return _cue(strike.moments[-1], sentence(nudge), _strike_lines(strike))


def _style(attack: e.AttackThrown, weapon: Weapon) -> str:
    """How a weapon does its harm, which its traits say."""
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


def _strike_lines(strike: Strike, briefly: bool = False) -> list[Line]:
    """`briefly` is for a crowded round, in which a hit is one sentence that names both."""
    attack, state = strike.throws[0], strike.moments[0].before
    cast, style, victim = Cast(state), _style(attack, strike.weapon), state.fighters[strike.target]
    words = (
        person(cast, strike.who, "a")
        | person(cast, strike.target, "b")
        | {"weapon": short_name(attack.weapon)}
    )
    act = (
        "thrown"
        if attack.manner == "thrown"
        else "shot far"
        if style == "shot" and at_least(attack.range, "long")
        else style
    )
    lost = sum(strike.before) - sum(strike.after)
    harm = "grave" if strike.injury else "light" if lost <= sum(victim.fresh) / 5 else "heavy"
    kind = {"burst": "shot", "grenade": "blast", "launcher": "blast"}.get(style, style)
    if not strike.hit:
        result = (
            "miss blast"
            if kind == "blast"
            else "miss shot"
            if strike.weapon.gun and attack.manner != "clubbed"
            else "miss blow"
        )
    elif style == "dart":
        result = "dart"
    else:
        result = f"{'beast' if victim.kit.animal else kind} {harm}"
    if briefly and strike.hit:
        words["blow"] = weapon_noun(strike) if weapon_noun(strike) not in PLURAL_GEAR else "attack"
        return [Line(f"in short {'grave' if strike.injury else 'hurt'}", words)]
    return [Line(f"act {act}", words), Line(result, words)]


def _falls(last: Moment[State], whos: list[int]) -> list[Line]:
    """The player's own are each given a line. So is anyone who falls alone."""
    state, cast = last.after, cast_of(last)
    ours = [who for who in whos if state.fighters[who].side == state.player_side]
    lines = []
    for group in filter(None, ([who for who in whos if who not in ours], ours)):
        if len(group) == 1 or (group is ours and len(group) == 2):
            lines += [
                Line(
                    "fall beast" if state.sheets[who].animal else f"fall {state.fighters[who].condition}",
                    person(cast, who, "a"),
                )
                for who in group
            ]
        else:
            lines.append(Line("fall many", {"names": group_name(cast, sorted(group))}))
    return lines


def _turn_of_events(moment: Moment[State]) -> Cue | None:
    event, state, cast = moment.event, moment.after, cast_of(moment)
    match event:
        case e.SidesPlaced() if state.field.standing(0) and state.field.standing(1):
            return _contact(moment, cast)
        case e.SideBroke(response="flee" | "surrender") if left := [
            each.id for each in state.field.standing(event.side)
        ]:
            nudge = f"{sentence(cast.do(left, 'have had enough'))} What was the last straw?"
            part = "flee beast" if state.sheets[left[0]].animal else event.response
            return _cue(moment, nudge, [Line(part, person(cast, left[0], "a"))])
        case e.Left(how="escaped"):
            nudge = f"{sentence(cast.do([event.who], 'have got away'))} Where to?"
            return _cue(
                moment,
                nudge,
                [Line("out" if state.field.ground.walled else "escaped", person(cast, event.who, "a"))],
            )
        case e.HoldBegan():
            nudge = sentence(
                f"{cast.name(event.holder)} has {cast.name(event.held)} in a hold. What is said?"
            )
            return _cue(
                moment, nudge, [Line("hold", person(cast, event.holder, "a") | person(cast, event.held, "b"))]
            )
        case e.SleepThrown(sleeps=True):
            return _cue(
                moment,
                f"{sentence(cast.do([event.who], 'are asleep'))} Who notices?",
                [Line("fall asleep", person(cast, event.who, "a"))],
            )
        case FightEnded():
            people = [
                each.id
                for each in state.field.standing(event.winner or 0)
                if not each.kit.animal and event.winner is not None
            ]
            if event.how == "avoided":
                return _cue(moment, LAST_WORDS, [Line("avoided", {})])
            if not people:
                return _cue(moment, LAST_WORDS, [Line("over", {})])
            last = Line("held" if event.how == "held" else "won", person(cast, people[0], "a"))
            return _cue(moment, LAST_WORDS, [last])
    return None


def _contact(moment: Moment[State], cast: Cast) -> Cue:
    state = moment.after
    surprised = state.field.surprised
    first = state.player_side if surprised is None else 1 - surprised
    one, other = state.field.standing(first)[0].id, state.field.standing(1 - first)[0].id
    if surprised is None:
        nudge = f"The sides meet at {state.range} range. What does {cast.name(one)} see first?"
    else:
        nudge = (
            f"{sentence(cast.side_does(first, 'have the drop on ' + cast.side(surprised)))} "
            "How did that come about?"
        )
    distance = (
        "near" if state.range in ("close", "short") else "middling" if state.range == "medium" else "far"
    )
    words = person(cast, one, "a") | person(cast, other, "b") | {"them": cast.side(1 - first)}
    return _cue(moment, nudge, [Line(f"{'meet' if surprised is None else 'stalk'} {distance}", words)])
