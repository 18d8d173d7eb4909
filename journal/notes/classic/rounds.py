"""A group fight's round as a paragraph that says what happened, and a table that keeps every throw."""

from collections.abc import Callable
from itertools import groupby, pairwise, takewhile

from msgspec.structs import replace

from engine.characters.injury import injury
from engine.core.events import Event
from engine.core.prompts import Roll, total_dm
from engine.core.state import Beat, Moment
from engine.systems.classic.model import events as e
from engine.systems.classic.model.state import State
from journal.basics.english import PLURAL_GEAR, counted, listed, number, verb
from journal.notes.cast import Cast
from journal.notes.classic.actions import action_clause, action_sentence, hold_sentence
from journal.notes.classic.manoeuvres import FEW, group_name, moves_in_short
from journal.notes.classic.movement import leavers
from journal.notes.classic.outcome import alarm_sentence, resolve_sentence
from journal.notes.classic.reasons import HIGHEST_THROW
from journal.notes.classic.strikes import (
    OF_AN_ATTACK,
    Strike,
    attacks_in,
    strikes_in,
    turning_sentence,
    weapon_noun,
)
from journal.notes.labels import scores_text
from journal.notes.narration import Blocks, Narration, block, cast_of, note

HEADINGS = ("Attack", "Needs", "Throws", "Wounds", "Leaves")
VERBS = {"unconscious": "drop", "seriously wounded": "cut down", "dead": "kill"}

BLUNT_VERBS = {"drop": "floor", "cut down": "batter down"}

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
    rows = _rows(cast, moments, strikes)
    last = max(
        (at for at, moment in enumerate(moments) if isinstance(moment.event, OF_AN_ATTACK)),
        default=len(moments) - 1,
    )
    fought, afterwards = moments[: last + 1], moments[last + 1 :]
    sentences = [*moves_in_short(cast, fought, narration), *_exchange(cast, strikes, narration)]
    sentences += [
        turning_sentence(each) for each in strikes if each.moments[0].beat == narration.turning_point
    ]
    yield from _note([*sentences, *_what_followed(cast, fought)], fought)
    if rows:
        yield replace(block("table", "", moments[0], fought[-1]), rows=(HEADINGS, *rows))
    if afterwards:
        yield from _note(
            [*moves_in_short(cast, afterwards, narration), *_what_followed(cast, afterwards)], afterwards
        )


def _note(sentences: list[str], moments: list[Moment[State]]) -> Blocks:
    """Its key is not that of the note which tells the same events in full."""
    for each in note(sentences, moments[0], moments[-1]):
        yield replace(each, key=f"summary {each.key.partition(' ')[2]}")


def _exchange(cast: Cast, strikes: list[Strike], narration: Narration) -> list[str]:
    """Who hurt whom, side by side. Misses are left to the table."""
    if not strikes:
        return []
    state, sentences = cast.state, list[str]()
    for side in (state.encounter.player_side, 1 - state.encounter.player_side):
        own = [each for each in strikes if state.fighters[each.who].side == side]
        telling = [attack for attack in attacks_in(own) if any(each.hit for each in attack)]
        if not own:
            continue
        if not telling:
            whos = sorted({each.who for each in own})
            said = (
                f"{group_name(cast, whos)} {verb('miss' if len(whos) < FEW else 'hit nobody', len(whos) > 1)}"
            )
        elif len(telling) > FEW:
            said = _toll(cast, side, own)
        else:
            said = _deeds(cast, telling)
        # Someone who has just been felled still attacks, which needs a word.
        felled_first = any(
            each.fells and each.target in {other.who for other in own if other.hit} for each in strikes
        )
        if sentences and felled_first and narration.first("all at once"):
            said = f"But everyone attacks at once: {said}"
        sentences.append(said)
    return sentences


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
    return listed(_deed(cast, same) for same in telling)


def _deed(cast: Cast, same: list[list[Strike]]) -> str:
    first, noun = same[0][0], weapon_noun(same[0][0])
    blunt = noun == "punch" or first.weapon.family == "bludgeoning"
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
    return f"{doers} {' and '.join(done)}"


def _toll(cast: Cast, side: int, strikes: list[Strike]) -> str:
    attackers = sorted({each.who for each in strikes})
    effects = _effects(strikes)
    crowd = side == cast.state.encounter.player_side and max(map(len, effects.values())) > FEW
    done = [
        f"{does} {number(len(whos)) if crowd else _some_of(cast, whos)}" for does, whos in effects.items()
    ]
    return f"{group_name(cast, attackers) if len(attackers) <= FEW else cast.side(side)} {listed(done)}"


def _some_of(cast: Cast, whos: list[int]) -> str:
    """The player's own people are always named, unless they are a crowd."""
    ours = cast.state.fighters[whos[0]].side == cast.state.encounter.player_side
    return cast.names(whos) if len(whos) <= (2 * FEW if ours else FEW) else number(len(whos))


def _rows(cast: Cast, moments: list[Moment[State]], strikes: list[Strike]) -> list[tuple[str, ...]]:
    rows: list[tuple[Beat, tuple[str, ...]]] = []
    aimed_at: tuple[int, int] | None = None
    for strike in strikes:
        if strike.beside and aimed_at and aimed_at[0] == strike.who:
            what = f"and at {cast.short[strike.target]}"
        else:
            what = f"{cast.short[strike.who]}'s {weapon_noun(strike)} at {cast.short[strike.target]}"
        aimed_at = strike.who, strike.target
        thrown = ", ".join(str(each.roll.total) for each in strike.throws if each.roll.total)
        wounds = ", ".join(str(each.points) for each in strike.wounds)
        rows.append((strike.moments[0].beat, (what, _need(strike.need), thrown, wounds, _leaves(strike))))
    rows += [(moment.beat, row) for moment in moments if (row := _own_throw(cast, moment.event))]
    return [row for _, row in sorted(rows)]


def _need(need: int) -> str:
    return "sure" if need <= 2 else f"{need}+"


def _leaves(strike: Strike) -> str:
    if strike.after == strike.before:
        return "drugged" if any(each.hit and each.drugs for each in strike.throws) else ""
    scores = scores_text(strike.after) if len(strike.after) > 1 else counted(strike.after[0], "hit")
    hurt = injury(strike.after, strike.moments[0].before.fighters[strike.target].kit.animal)
    return "dead" if hurt == "dead" else f"{scores}, out" if hurt else scores


def _own_throw(cast: Cast, event: Event) -> tuple[str, ...] | None:
    match event:
        case e.CoverSought(roll=Roll() as roll):
            what, need, leaves = (
                "seeks cover",
                event.target - total_dm(event.dms),
                "in cover" if event.found else "",
            )
        case e.ControlThrown(roll=roll):
            what, need = "throws for control", event.target - total_dm(event.dms)
            leaves = "in control" if event.in_control else "adrift"
        case e.SleepThrown(roll=roll):
            what, need, leaves = (
                "throws for sleep",
                event.endurance + 1,
                "asleep" if event.sleeps else "awake",
            )
        case e.ActionTaken(roll=Roll() as roll, target=int(target)) if not event.action.deed:
            what = "tries first aid" if event.action.act == "first aid" else f"tries to {event.action.act}"
            need, leaves = target - total_dm(event.dms), "done" if event.succeeded else ""
            return f"{cast.short[event.action.who]} {what}", _need(need), str(roll.total or ""), "", leaves
        case _:
            return None
    return (
        (f"{cast.short[event.who]} {what}", _need(need), str(roll.total), "", leaves)
        if 2 < need <= HIGHEST_THROW
        else None
    )


def _what_followed(cast: Cast, moments: list[Moment[State]]) -> list[str]:
    """Everything but the moves and the attacks."""
    sentences: list[str] = []
    alike: dict[str, list[int]] = {}
    for _, event, before, _ in moments:
        match event:
            case e.ActionTaken() if event.action.deed:
                sentences.append(action_sentence(cast, event, before))
            case e.ActionTaken():
                sentences.append(action_clause(cast, event.action, before, event.succeeded))
            case e.CoverSought(found=False):
                alike.setdefault("find no cover", []).append(event.who)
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
    sentences = []
    for _, event, _, state in moments:
        if isinstance(event, e.MoraleThrown | e.SurrenderThrown):
            left = [each.id for each in state.field.standing(event.side)]
            need = event.target - total_dm(event.dms)
            thrown = f" ({event.roll.total}, needing {need})" if event.roll.total else ""
            nerve = (
                f"{verb('hold' if event.holds else 'lose', len(left) > 1)} {cast.their(*left)} nerve{thrown}"
            )
            if isinstance(event, e.SurrenderThrown):
                sentences.append(f"{group_name(cast, left)} {nerve}")
            else:
                down = f"With {number(event.casualties)} of {cast.side(event.side)} down"
                sentences.append(f"{down}, the {'rest' if len(left) > 1 else 'last'} {nerve}")
        elif isinstance(event, e.SideBroke | e.PursuitChosen | e.ForceAnswered):
            sentences.append(resolve_sentence(cast, event, state))
    return sentences
