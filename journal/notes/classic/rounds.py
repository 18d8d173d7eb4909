"""A group fight's round as a paragraph that says what happened, and a table that keeps every throw."""

from collections.abc import Callable, Collection
from itertools import groupby, pairwise, takewhile

from msgspec.structs import replace

from engine.characters.injury import injury
from engine.core.events import Event
from engine.core.prompts import total_dm
from engine.core.state import Beat, Moment
from engine.systems.classic.model import events as e
from engine.systems.classic.model.state import State
from journal.basics.english import PLURAL_GEAR, listed, number, verb
from journal.notes.cast import Cast
from journal.notes.classic.actions import action_clause, action_sentence, hold_sentence
from journal.notes.classic.brief import FALLS
from journal.notes.classic.manoeuvres import FEW, group_name, moves_in_short
from journal.notes.classic.movement import leavers
from journal.notes.classic.outcome import BREAKING, alarm_sentence, resolve_sentence
from journal.notes.classic.round_table import HEADINGS, table_rows
from journal.notes.classic.strikes import (
    OF_AN_ATTACK,
    Strike,
    attacks_in,
    deciding_strikes,
    strikes_in,
    turning_sentence,
    weapon_noun,
)
from journal.notes.labels import scores_text
from journal.notes.narration import Blocks, Narration, block, cast_of, note

VERBS = {"unconscious": "drop", "seriously wounded": "cut down", "dead": "kill"}

BLUNT_VERBS = {"drop": "floor", "cut down": "batter down"}

A_REAL_THROW = 5

TellInFull = Callable[[list[Moment[State]], Narration], Blocks]


def tell_in_short(in_full: TellInFull, moments: list[Moment[State]], narration: Narration) -> Blocks:
    """`in_full` tells whatever gets sentences of its own."""
    apart = _set_apart(in_full, moments, narration)
    for own_sentences, group in groupby(moments, lambda moment: moment.beat in apart):
        run = list(group)
        yield from in_full(run, narration) if own_sentences else _summed_up(run, narration)


def _set_apart(in_full: TellInFull, moments: list[Moment[State]], narration: Narration) -> set[Beat]:
    """The attack that the player wrote at, the rest of one that story cut in two, and any note that they hid."""
    apart = {moment.beat for moment in takewhile(_in_mid_attack, moments)}
    attacks = attacks_in(strikes_in(moments))
    if narration.story_follows and attacks and attacks[-1][-1].moments[-1] is moments[-1]:
        apart |= {moment.beat for strike in attacks[-1] for moment in strike.moments}
    if any(f"note {step}.{index}" in narration.marked for (step, index), *_ in moments):
        for told in in_full(moments, narration.copy()):
            if told.key in narration.marked and told.since and told.beat:
                apart |= {moment.beat for moment in moments if told.since <= moment.beat <= told.beat}
    # What is left of an attack that has been told in part is told in the same way.
    for before, moment in pairwise(moments):
        if before.beat in apart and _in_mid_attack(moment):
            apart.add(moment.beat)
    return apart


def _in_mid_attack(moment: Moment[State]) -> bool:
    if isinstance(moment.event, e.AttackThrown | e.CoupDeGrace):
        return moment.event.shot.part not in ("first", "coup")
    return isinstance(moment.event, OF_AN_ATTACK)


def _summed_up(moments: list[Moment[State]], narration: Narration) -> Blocks:
    cast, strikes = cast_of(moments[0]), [each for each in strikes_in(moments) if not each.pointless]
    rows = table_rows(cast, moments)
    felled = [each.target for each in strikes if each.injury]
    felled += [
        each.id for each in cast.state.fighters if ("fall told", cast.state.round, each.id) in narration.said
    ]
    narration.said |= {("fall told", cast.state.round, who): True for who in felled}
    last = max(
        (at for at, moment in enumerate(moments) if isinstance(moment.event, OF_AN_ATTACK)),
        default=len(moments) - 1,
    )
    fought, afterwards = moments[: last + 1], moments[last + 1 :]
    sentences = [*moves_in_short(cast, fought, narration), *_exchange(cast, strikes, narration)]
    # A throw that could hardly miss turns nothing, and nor does one in the first round.
    sentences += [
        turning_sentence(each)
        for each in strikes
        if each.moments[0].beat == narration.turning_point
        and each.need >= A_REAL_THROW
        and cast.state.round > 1
    ]
    yield from _note([*sentences, *_what_followed(cast, fought, felled)], fought)
    if rows:
        yield replace(block("table", "", moments[0], fought[-1]), rows=(HEADINGS, *rows))
    if afterwards:
        yield from _note(
            [*moves_in_short(cast, afterwards, narration), *_what_followed(cast, afterwards, felled)],
            afterwards,
        )


def _note(sentences: list[str], moments: list[Moment[State]]) -> Blocks:
    """Its key is not that of the note which tells the same events in full."""
    for each in note(sentences, moments[0], moments[-1]):
        yield replace(each, key=f"summary {each.key.partition(' ')[2]}")


def _exchange(cast: Cast, strikes: list[Strike], narration: Narration) -> list[str]:
    """Who hurt whom, side by side. Misses are left to the table."""
    state = cast.state
    by_side = [
        own
        for side in (state.encounter.player_side, 1 - state.encounter.player_side)
        if (own := [each for each in strikes if state.fighters[each.who].side == side])
    ]
    said = [_what_one_side_did(cast, own) for own in by_side]
    if len({each.who for each in strikes}) > 1 and not any(each.hit for each in strikes):
        return [narration.vary("no hits", "Every attack misses", "Nobody is hit")]
    if len(by_side) < 2:
        return said
    we_hit, they_hit = (any(each.hit for each in own) for own in by_side)
    if not we_hit:
        return [f"{said[0]}, but {said[1]}"]
    if not they_hit:
        missers = cast.names(sorted({each.who for each in by_side[1]}))
        if said[0].endswith(f" {missers}") and said[1].startswith(missers):
            return [f"{said[0]}, who{said[1].removeprefix(missers)}"]
        if {each.who for each in by_side[1]} <= deciding_strikes(by_side[0]).keys():
            return [said[0]]
        return [f"{said[0]}, while {said[1]}"]
    # Someone who has just been felled still attacks, which needs a word.
    hitting_back = {each.who for each in by_side[1] if each.hit}
    felled_first = any(each.fells and each.target in hitting_back for each in by_side[0])
    if felled_first and narration.first("all at once"):
        return [said[0], f"But everyone attacks at once: {said[1]}"]
    return [said[0], f"{narration.vary('answer', 'In return', 'Meanwhile', 'At the same time')}, {said[1]}"]


def _what_one_side_did(cast: Cast, own: list[Strike]) -> str:
    """Someone who is felled is put down to the one strike that did the worst to them."""
    deciding = deciding_strikes(own)
    # A machine gun attacks twice, and is told once.
    telling = [
        hits
        for _, attack in groupby(own, lambda each: each.who)
        if (hits := [each for each in attack if each.hit and deciding.get(each.target, each) is each])
    ]
    if len(telling) > FEW:
        return _toll(cast, own)
    if telling:
        return _deeds(cast, telling)
    whos = sorted({each.who for each in own})
    return f"{group_name(cast, whos)} {verb('miss', len(whos) > 1)}"


def _effects(strikes: list[Strike]) -> dict[str, list[int]]:
    """Each verb with the targets whom it fits, the gravest first."""
    worst: dict[int, str] = {}
    for strike in strikes:
        if strike.injury:
            worst[strike.target] = VERBS[strike.injury]
        elif strike.hit:
            worst.setdefault(
                strike.target,
                "wound" if strike.after != strike.before and not injury(strike.before) else "hit",
            )
    return {
        does: whos
        for does in ("kill", "cut down", "drop", "wound", "hit")
        if (whos := [who for who in worst if worst[who] == does])
    }


def _deeds(cast: Cast, attacks: list[list[Strike]]) -> str:
    """Those who do the same to the same people share a clause. A hit that changes nothing gives way to any other."""
    alike: dict[str, list[list[Strike]]] = {}
    for attack in attacks:
        alike.setdefault(str(_effects(attack)), []).append(attack)
    telling = [same for same in alike.values() if set(_effects(same[0])) != {"hit"}] or list(alike.values())
    *most, last = [_deed(cast, same) for same in telling]
    if len(most) > 1 and any(", " in each for each in (*most, last)):
        return f"{'; '.join(most)}; and {last}"
    return ", ".join([*most, f"and {last}"]) if most else last


def _deed(cast: Cast, same: list[list[Strike]]) -> str:
    first, noun = same[0][0], weapon_noun(same[0][0])
    blunt = noun == "punch" or noun.startswith("pulled ") or first.weapon.family == "bludgeoning"
    several = len(same) > 1 or noun in PLURAL_GEAR
    done = [
        f"{verb(BLUNT_VERBS.get(does, does) if blunt else does, several)} {_some_of(cast, whos)}"
        for does, whos in _effects(same[0]).items()
    ]
    doers = (
        cast.names([attack[0].who for attack in same])
        if len(same) > 1
        else f"{cast.name(first.who)}'s {noun}"
    )
    return f"{doers} {listed(done)}"


def _toll(cast: Cast, strikes: list[Strike]) -> str:
    attackers, effects = sorted({each.who for each in strikes}), _effects(strikes)
    side = cast.state.fighters[attackers[0]].side
    if side == cast.state.encounter.player_side and max(map(len, effects.values())) > FEW:
        done = [f"{does} {number(len(whos))}" for does, whos in effects.items()]
        done[0] += f" of {cast.side(1 - side)}"
    else:
        done = [f"{does} {_some_of(cast, whos)}" for does, whos in effects.items()]
    return f"{group_name(cast, attackers) if len(attackers) <= FEW else cast.side(side)} {listed(done)}"


def _some_of(cast: Cast, whos: list[int]) -> str:
    """The player's own people are always named, unless they are a crowd."""
    side = cast.state.fighters[whos[0]].side
    if len(whos) <= (2 * FEW if side == cast.state.encounter.player_side else FEW):
        return cast.names(whos)
    return f"{number(len(whos))} of {cast.side(side)}"


def _what_followed(cast: Cast, moments: list[Moment[State]], told_falling: Collection[int]) -> list[str]:
    """Everything but the moves and the attacks. A fall is told here if its attack had sentences of its own."""
    sentences: list[str] = []
    alike: dict[str, list[int]] = {}
    for _, event, before, _ in moments:
        match event:
            case e.Fell() if event.who not in told_falling:
                alike.setdefault(FALLS[event.injury], []).append(event.who)
            case e.ActionTaken() if event.action.deed:
                sentences.append(action_sentence(cast, event, before))
            case e.HoldBegan():
                sentences.append(f"{cast.name(event.holder)} gets hold of {cast.name(event.held)}")
            # A failure is left to the table, and so is a grab, which may yet come to nothing.
            case e.ActionTaken() if event.action.act != "grab" and (event.succeeded or not event.roll):
                sentences.append(action_clause(cast, event.action, before, event.succeeded))
            case e.SleepThrown(sleeps=True):
                alike.setdefault("fall asleep", []).append(event.who)
            case e.ControlThrown() if event.in_control == event.regaining:
                alike.setdefault("regain control" if event.regaining else "tumble out of control", []).append(
                    event.who
                )
            case e.HoldEnded():
                sentences.append(hold_sentence(cast, event))
            case e.Woke():
                sentences.append(f"{cast.name(event.who)} comes round at {scores_text(event.after)}")
            case e.AlarmSettled() if event.raised or event.roll:
                sentences.append(alarm_sentence(event, before))
    clauses = [f"{group_name(cast, whos)} {verb(does, len(whos) > 1)}" for does, whos in alike.items()]
    return [*clauses, *sentences, *leavers(cast, moments), *_morale(cast, moments)]


def _morale(cast: Cast, moments: list[Moment[State]]) -> list[str]:
    """What a side does on breaking goes in the same sentence as the throw."""
    sentences: list[str] = []
    previous: Event | None = None
    for _, event, _, state in moments:
        if isinstance(event, e.MoraleThrown | e.SurrenderThrown):
            sentences.append(_nerve(cast, event, state))
        elif isinstance(event, e.SideBroke) and isinstance(previous, e.MoraleThrown | e.SurrenderThrown):
            does = verb(BREAKING[event.response], len(state.field.standing(event.side)) > 1)
            sentences[-1] += f", {'but' if event.response == 'fight on' else 'and'} {does}"
        elif isinstance(event, e.SideBroke | e.PursuitChosen | e.ForceAnswered):
            sentences.append(resolve_sentence(cast, event, state))
        previous = event
    return sentences


def _nerve(cast: Cast, event: e.MoraleThrown | e.SurrenderThrown, state: State) -> str:
    left = [each.id for each in state.field.standing(event.side)]
    thrown = (
        f" ({event.roll.total}, needing {event.target - total_dm(event.dms)})" if event.roll.total else ""
    )
    if isinstance(event, e.SurrenderThrown):
        return f"{group_name(cast, left)} {verb('refuse to yield' if event.holds else 'waver', len(left) > 1)}{thrown}"
    nerve = f"{verb('hold' if event.holds else 'lose', len(left) > 1)} {cast.their(*left)} nerve{thrown}"
    rest = "the rest" if len(left) > 1 else cast.names(left)
    return f"With {number(event.casualties)} of {cast.side(event.side)} down, {rest} {nerve}"
