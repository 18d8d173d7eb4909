"""Notes on attacks. The player's side is told in full; the other side's misses are told together."""

from itertools import groupby

from engine.basics.dice import chance
from engine.core.prompts import DM, total_dm
from engine.core.state import Moment
from engine.systems.classic.model import events as e
from engine.systems.classic.model.state import State
from engine.systems.classic.rules.to_hit import TO_HIT
from journal.basics.english import a, counted, listed, signed, verb
from journal.notes.cast import Cast
from journal.notes.classic.movement import LOW_ON_BLOWS, reasons
from journal.notes.classic.wounds import wound_sentences
from journal.notes.labels import dice_show, dm_label, itemised, short_name, sum_text
from journal.notes.narration import SMALL_FIGHT, Blocks, Narration, block, cast_of, note


def tell_declared(moments: list[Moment[State]], narration: Narration) -> Blocks:
    """Only what the attacks themselves will not tell: draws made alone, and fire held."""
    cast, state = cast_of(moments[0]), moments[-1].after
    alike: dict[str | None, list[int]] = {}
    for attack in state.attacks.values():
        if attack.target is None and (
            attack.weapon or (not attack.reason and state.moves[attack.who].status == "stand")
        ):
            alike.setdefault(attack.weapon, []).append(attack.who)
    clauses = []
    for weapon, whos in alike.items():
        drawn = f"draw {cast.their(*whos)} {weapon}{'s' if len(whos) > 1 else ''}"
        clauses.append(cast.do(whos, drawn if weapon else "make no attack"))
    sentences = [listed(clauses)]
    if not state.shots and not clauses and all(move.status == "stand" for move in state.moves.values()):
        sentences.append("Nobody attacks")
    if narration.detail == "teaching":
        sentences.append(reasons(cast, [*state.attacks.values()]))
    yield from note(sentences, moments[0], moments[-1])


def _split(moments: list[Moment[State]]) -> list[list[Moment[State]]]:
    """One list for each attack, with its further throws and its wounds."""
    attacks: list[list[Moment[State]]] = []
    for moment in moments:
        shot = moment.event.shot if isinstance(moment.event, e.AttackThrown | e.CoupDeGrace) else None
        if not attacks or (shot and shot.part in ("first", "coup")):
            attacks.append([])
        attacks[-1].append(moment)
    return attacks


def _plain_miss(attack: list[Moment[State]]) -> bool:
    """Whether this is a miss by one of the opposition, with nothing else worth telling."""
    first, state = attack[0].event, attack[0].before
    if (
        not isinstance(first, e.AttackThrown)
        or first.shot.part != "first"
        or len(state.fighters) <= SMALL_FIGHT
    ):
        return False
    if (
        state.encounter.sides[state.fighters[first.shot.who].side].player
        or first.loaded == 0
        or first.manner in ("thrown", "grenade")
        or first.roll.ruling is not None
    ):
        return False
    throws = [moment.event for moment in attack]
    return all(
        isinstance(each, e.AttackThrown) and not each.hit and each.shot.target == first.shot.target
        for each in throws
    )


def tell_attacks(moments: list[Moment[State]], narration: Narration) -> Blocks:
    cast, attacks = cast_of(moments[0]), _split(moments)
    if not narration.in_full:
        attacks = [
            attack
            for attack in attacks
            if not _could_not_hit(attack)
            or narration.story_follows
            or block("note", "", attack[0]).key in narration.marked
        ]
    for missed, run in groupby(attacks, _plain_miss):
        attacks = list(run)
        if missed:
            yield from note(_misses(cast, attacks), attacks[0][0], attacks[-1][-1])
            continue
        for attack in attacks:
            yield from _tell_attack(cast, attack, narration)


def _could_not_hit(attack: list[Moment[State]]) -> bool:
    events = [moment.event for moment in attack]
    return all(
        isinstance(each, e.AttackThrown) and not (each.hit or chance(each.target_number - total_dm(each.dms)))
        for each in events
    )


def _misses(cast: Cast, attacks: list[list[Moment[State]]]) -> list[str]:
    alike: dict[tuple[str, bool, int, str], dict[int, list[e.AttackThrown]]] = {}
    for attack in attacks:
        throws = [moment.event for moment in attack if isinstance(moment.event, e.AttackThrown)]
        first = throws[0]
        phrase = {
            "shot": "fire at",
            "burst": "spray",
            "blow": "swing at",
            "punch": "swing at",
            "clubbed": "swing at",
            "maul": "go for",
        }
        need = first.target_number - total_dm(first.dms)
        key = (
            f"{phrase[first.manner]} {cast.name(first.shot.target)}",
            _drew(first),
            need,
            _broad_skill(attack[0]),
        )
        alike.setdefault(key, {})[first.shot.who] = throws
    sentences = []
    for (action, drew, need, skill), by_who in alike.items():
        whos, many = list(by_who), len(by_who) > 1
        totals = [throw.roll.total for throws in by_who.values() for throw in throws]
        act = f"{cast.do(whos, 'draw')}, {verb(action, many)}" if drew else cast.do(whos, action)
        if need > 12:
            sentences.append(f"{act} with no chance of a hit{skill}")
        else:
            sentences.append(
                f"{act} and {verb('miss', many)}, with {listed(totals)} where {need} was needed{skill}"
            )
    return sentences


def _broad_skill(moment: Moment[State]) -> str:
    """A skill that stands in for the weapon's own is named, even where the DMs are not."""
    assert isinstance(moment.event, e.AttackThrown)
    state: State = moment.before
    who = moment.event.shot.who
    arm = state.fighters[who].arm_for(state.attacks[who])
    return f" (using {arm.skill.name}-{arm.skill.level})" if arm and arm.skill.broad else ""


def _tell_attack(cast: Cast, moments: list[Moment[State]], narration: Narration) -> Blocks:
    """In a small fight the hit and its wound are a paragraph each, which leaves room for story between."""
    small = len(cast.sheets) <= SMALL_FIGHT
    sentences: list[str] = []
    start = previous = moments[0]
    for moment in moments:
        event = moment.event
        opens = isinstance(event, e.WoundThrown) and small
        opens |= isinstance(event, e.AttackThrown) and isinstance(previous.event, e.Wounded) and small
        opens |= (
            isinstance(event, e.AttackThrown)
            and event.shot.part in ("group", "splash")
            and len(sentences) > 4
        )
        if opens and sentences:
            yield from note(sentences, start, previous)
            sentences, start = [], moment
        if isinstance(event, e.AttackThrown):
            sentences += _throw(cast, event, moment.before, narration)
            if event.hit and event.drugs:
                sentences.append("It does no wound, but the drug is in")
            elif (
                event.hit and not moment.after.wound and narration.first(("past wounding", event.shot.target))
            ):
                sentences.append(
                    f"{cast.name(event.shot.target)} has nothing left to lose, so no wound is thrown"
                )
        elif isinstance(event, e.CoupDeGrace):
            who = event.shot.who
            sentences.append(
                f"{cast.name(who)} gives {cast.name(event.shot.target)} the coup de grace "
                f"with {cast.their(who)} {event.weapon}; it needs no throw"
            )
        elif isinstance(event, e.CharacteristicThrown):
            if moment.before.wound and not moment.before.wound.struck and small:
                narration.said["struck die"] = event.roll.total
        else:
            sentences += wound_sentences(moment, cast, narration)
        previous = moment
    yield from note(sentences, start, previous)


def _drew(event: e.AttackThrown) -> bool:
    return any(dm.rule == "drawing" for dm in event.dms)


def _throw(cast: Cast, event: e.AttackThrown, state: State, narration: Narration) -> list[str]:
    who, target, part = event.shot.who, cast.name(event.shot.target), event.shot.part
    dm = total_dm(event.dms)
    if part in ("second", "third"):
        if event.roll.by == "nobody":
            return [f"The burst's {part} throw {'cannot miss' if event.hit else 'cannot hit'} either"]
        again = state.thrown[-1].hit == event.hit
        result = f"{'another' if again else 'a'} {'hit' if event.hit else 'miss'}"
        return [f"On the burst's {part} throw, {sum_text(event.roll, dm)}: {result}"]
    if part in ("group", "splash"):
        spread = "burst" if event.manner == "burst" and part == "group" else "blast"
        before = next((each.dms for each in state.thrown if each.shot.who == who), ())
        items = _changes(before, event.dms) if narration.first(("group", who, event.dms)) else ""
        opening = (
            f"The {spread} {narration.vary('group', 'also threatens', 'spreads to')} "
            f"{target}, at a DM of {signed(dm)}{items}"
        )
        if event.roll.by == "nobody":
            return [f"{opening}, and {'cannot miss' if event.hit else 'cannot hit'}"]
        return [f"{opening}; a throw of {event.roll.total} {'hits' if event.hit else 'misses'}"]

    opening = f"{_act(cast, event, state, narration)}, {_odds(cast, event, narration)}"
    sentences = [opening, _result(cast, event, narration)]
    if event.loaded == 0:
        last = (
            f"That was {cast.their(who)} last"
            if event.manner == "grenade"
            else f"That empties the {event.weapon}"
        )
        sentences.append(last)
    if event.blows is not None and event.blows <= LOW_ON_BLOWS:
        sentences.append(f"{cast.name(who)} has {counted(event.blows, 'combat blow', words=True)} left")
    return sentences


def _act(cast: Cast, event: e.AttackThrown, state: State, narration: Narration) -> str:
    who, target = event.shot.who, cast.name(event.shot.target)
    weapon, drew = (
        f"{cast.their(who)} {event.weapon if narration.in_full else short_name(event.weapon)}",
        _drew(event),
    )
    last = narration.said.get(("last attack", who))
    narration.said["last attack", who] = event.weapon, target, event.manner
    known = drew or (isinstance(last, tuple) and last[0] == event.weapon)
    if ammo := state.fighters[who].kit.arm(event.weapon).weapon.ammo:
        weapon += f" ({ammo})"
    if event.manner == "grenade":
        act = f"throws {a(event.weapon)} at {target}"
    elif event.pulled:
        act = (
            f"throws a pulled punch at {target}"
            if event.weapon == "hands"
            else f"aims a pulled blow at {target} with {'it' if drew else weapon}"
        )
    elif event.manner == "thrown":
        act = f"throws {'it' if drew else weapon} at {target}"
    elif event.manner == "clubbed":
        act = f"swings {'it' if drew else weapon} at {target} like a club"
    elif event.manner == "shot":
        act = f"fires at {target}" if known else f"fires {weapon} at {target}"
    elif event.manner == "burst":
        act = f"fires a burst at {target}" if known else f"fires a burst from {weapon} at {target}"
    elif event.manner == "punch" and event.weapon == "hands":
        act = f"throws a punch at {target}"
    else:
        strikes = (
            "goes for"
            if event.manner == "maul"
            else narration.vary("blow", "strikes at", "attacks", "goes for")
        )
        act = f"{strikes} {target}" if known else f"{strikes} {target} with {weapon}"
    if drew:
        return f"{cast.name(who)} draws {weapon} and {act}"
    alone = [move.status for move in state.moves.values()] == ["stand"]
    return (
        f"{cast.name(who)} {'stands and ' if alone else ''}{act}"
        f"{' again' if last == (event.weapon, target, event.manner) else ''}"
    )


def _odds(cast: Cast, event: e.AttackThrown, narration: Narration) -> str:
    dm, whose = signed(total_dm(event.dms)), ("dms", cast.kind(event.shot.who), event.weapon, event.manner)
    before, by = narration.said.get(whose), narration.said.get((*whose, "by"))
    narration.said[whose], narration.said[*whose, "by"] = event.dms, event.shot.who
    if before == event.dms and isinstance(by, int):
        same = narration.vary("same", f"with the same DM of {dm}", f"still at {dm}", f"at {dm} as before")
        return same if by == event.shot.who else f"at {dm} like {cast.name(by)}"
    items = (
        _changes(before, event.dms)
        if isinstance(before, tuple) and by == event.shot.who
        else f" ({itemised(event.dms)})"
    )
    needing = (
        f"needing {event.target_number}+ "
        if narration.times("needing") < 2 or event.target_number != TO_HIT
        else ""
    )
    return f"{needing}with a DM of {dm}{items}"


def _changes(before: tuple[DM, ...], now: tuple[DM, ...]) -> str:
    new = [dm for dm in now if dm not in before]
    scores = {"required", "advantage"}
    rules = {dm.rule for dm in now}
    rules |= scores if rules & scores else set()
    gone = [f"no {dm_label(dm)} DM" for dm in before if dm.rule not in rules]
    if not new and not gone:
        return ""
    if len(new) + len(gone) >= len(now):
        return f" ({itemised(now)})"
    return f" ({', '.join(filter(None, [itemised(new), *gone]))}; the rest as before)"


def _result(cast: Cast, event: e.AttackThrown, narration: Narration) -> str:
    if event.roll.by == "nobody":
        return (
            f"{cast.they(event.shot.who, 'cannot miss' if event.hit else 'cannot hit')}, "
            "so no dice are thrown"
        )
    roll, total = event.roll, event.roll.total + total_dm(event.dms)
    if roll.verdict is not None:
        return f"The dice {dice_show(roll)}, and it is ruled {'a hit' if event.hit else 'a miss'}"
    margin = total - event.target_number
    result = (
        "a hit, just"
        if margin == 0
        else "a hit"
        if event.hit
        else "a miss by one"
        if margin == -1
        else "a miss"
    )
    thrown = sum_text(roll, total - roll.total)
    # A sentence does not open with a figure.
    return narration.vary(
        "result", f"It is {result}: {thrown}", f"This time {thrown}: {result}", f"Here {thrown}, {result}"
    )
