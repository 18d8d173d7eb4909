"""Notes on an abbreviated fight."""

from itertools import groupby

from msgspec.structs import replace

from engine.core.prompts import total_dm
from engine.core.state import Moment
from engine.systems.abbreviated import events as e
from engine.systems.abbreviated.settings import Arena, Situation
from engine.systems.abbreviated.state import State
from journal.basics.english import a, counted, listed, number, signed, verb
from journal.notes.cast import Cast
from journal.notes.labels import bracketed, itemised, scores_text, sum_text
from journal.notes.narration import Blocks, Narration, cast_of, note

ARENAS: dict[Arena, str] = {
    "on foot": "on foot",
    "ground vehicles": "in ground vehicles",
    "flyers": "in flyers",
    "aircraft and spacecraft": "in aircraft or spacecraft",
    "in space": "on foot, in space",
    "animals": "against animals",
}
SITUATIONS: dict[Situation, str] = {
    "ambushed": "are ambushed",
    "caught out": "are caught off guard",
    "chance meeting": "run into {enemy}, to the surprise of both",
    "caught them": "catch {enemy} off guard",
    "ambushed them": "spring an ambush",
}
KINDS = {
    "deadly": "deadly combat",
    "protracted": "a protracted fight",
    "running": "a running fight",
    "hit-and-run": "a hit-and-run fight",
}
FALLS = {"unconscious": ": unconscious", "dead": ": dead", None: ""}


def situation_clause(cast: Cast, state: State, situation: Situation) -> str:
    other_side = 1 - state.player_side
    enemy = cast.side(other_side) if cast.members(other_side) else "the opposition"
    return cast.side_does(state.player_side, SITUATIONS[situation].format(enemy=enemy))


def tell_start(moments: list[Moment[State]], narration: Narration) -> Blocks:
    cast, sentences, brief = cast_of(moments[0]), [], narration.detail == "brief"
    for _, event, _, state in moments:
        if isinstance(event, e.SituationSettled):
            clause = situation_clause(cast, state, event.situation)
            if event.roll and not brief:
                total = f", making {event.roll.total + total_dm(event.dms)}" if event.dms else ""
                clause = f"The throw for how it starts is {event.roll.total}{bracketed(event.dms)}{total}: {clause}"
            sentences += [
                clause,
                f"That is {signed(event.dm)} on every test" if event.dm and not brief else "",
            ]
        elif isinstance(event, e.IntensityThrown):
            tests = counted(event.intensity, "test", words=True)
            sentences.append(
                f"The intensity is {event.intensity} ({event.mood}): {tests} against a danger of {event.intensity}"
            )
        elif isinstance(event, e.KindSettled):
            thrown = (
                f"{a(f'throw of {event.roll.total}')} picks the table for"
                if event.roll and not brief
                else "The tests are those of"
            )
            sentences.append(
                f"{thrown} {KINDS[event.kind]}"
                f"{', which will double the final danger' if event.kind == 'deadly' else ''}"
            )
        elif isinstance(event, e.TestsAgreed) and not brief:
            shares = [
                f"{number(share) if share else 'none'} to {cast.name(who)}"
                for who, share in zip(event.among, event.shares, strict=True)
            ]
            sentences.append(f"By agreement, the tests go {listed(shares)}")
    yield from note(sentences, moments[0], moments[-1])


def tell_tests(moments: list[Moment[State]], narration: Narration) -> Blocks:
    cast = cast_of(moments[0])
    tests: list[list[Moment[State]]] = []
    for moment in moments:
        ended = tests and not isinstance(tests[-1][-1].event, e.TestDrawn)
        if not tests or (ended and not isinstance(moment.event, e.WeaponThrown)):
            tests.append([])
        tests[-1].append(moment)

    def side_of(test: list[Moment[State]]) -> int:
        event, state = test[0].event, test[0].after
        assert isinstance(event, e.TestDrawn | e.TestThrown | e.WeaponThrown)
        if isinstance(event, e.TestDrawn):
            return event.side
        return state.fighters[event.taken.who if isinstance(event, e.TestThrown) else event.who].side

    for side, group in groupby(tests, side_of):
        if side == moments[0].after.player_side and narration.detail != "brief":
            for test in group:
                yield from note(
                    [text for moment in test for text in _in_full(cast, moment, narration)], test[0], test[-1]
                )
        else:
            run = [moment for test in group for moment in test]
            yield from note(_together(cast, side, run), run[0], run[-1])


def _in_full(cast: Cast, moment: Moment[State], narration: Narration) -> list[str]:
    event, state = moment.event, moment.before
    if isinstance(event, e.TestDrawn):
        tests, thrown = listed(event.tests, "or"), event.roll.total
        count = len(state.tests_of(event.side)) + 1
        which = "last" if count == state.intensity else "first" if count == 1 else "next"
        return [
            narration.vary(
                "drawn",
                f"For the {which} test, {a(f'throw of {thrown}')} on the table calls for {tests}",
                f"The table gives {tests} (a throw of {thrown}){' for the last test' if which == 'last' else ''}",
                f"{'Last' if which == 'last' else 'Next'} comes {tests}, on {a(str(thrown))}",
            )
        ]
    if isinstance(event, e.WeaponThrown):
        even_so = "Even so, " if state.tests[-1].effect < 0 else ""
        faces = f" ({event.dice})" if event.roll else ""
        return [
            (
                f"{even_so}{cast.name(event.who)}'s {event.weapon} "
                f"{'add' if event.weapon.endswith('s') and event.weapon != 'cutlass' else 'adds'} "
                f"{event.points}{faces} to {_damage_to(cast, 1 - state.fighters[event.who].side)}"
            )
        ]
    assert isinstance(event, e.TestThrown)
    taken, name = event.taken, cast.name(event.taken.who)
    if event.decisive:
        opening = f"{name} makes a decisive test of {taken.test}"
    elif taken.bid:
        opening = narration.vary(
            "bids",
            f"{name} bids {counted(taken.bid, 'point')} of damage for a test of {taken.test}",
            f"For a bid of {taken.bid}, {name} tests {taken.test}",
            f"{name} offers {counted(taken.bid, 'point')} and tries {taken.test}",
        )
    elif len(state.drawn) == 1:
        opening = narration.vary(
            "takes", f"{name} takes it", f"It falls to {name}", f"{name} makes the attempt"
        )
    else:
        opening = f"{name} {narration.vary('chooses', 'goes with', 'tests', 'relies on')} {taken.test}"
    dms = [dm for dm in event.dms if dm.value or dm.rule == "stand-ins"]
    if len(dms) == 1 and dms[0].value:
        opening += f", at {bracketed(dms)[2:-1]}".replace("for unskilled", "for lack of skill").replace(
            "for linked", "for the linked"
        )
    else:
        opening += (
            f", with a DM of {signed(total_dm(event.dms))} ({itemised(dms)})" if dms else ", with no DM"
        )
    lead = narration.vary("tested", "On the dice,", "This time", "Here")
    if narration.first("test's target"):
        opening += f", and needs {event.total - event.effect}+"
    said = f"{lead} {sum_text(event.roll, event.total - event.roll.total)}"
    before = state.danger[state.fighters[taken.who].side]
    if event.decisive:
        result = "a success" if event.effect >= 0 else "a failure"
    elif event.effect > 0:
        result = f"an Effect of {event.effect}, which takes the danger from {before} to {event.danger}"
    else:
        miss = "a bare pass, with no Effect" if not event.effect else f"{number(-event.effect)} short"
        stays = f", so the danger stays at {before}", "", f", and the danger is still {before}"
        result = miss + narration.vary("stays", *stays)
    return [opening, f"{said}: {result}"]


def _damage_to(cast: Cast, side: int) -> str:
    return f"the damage that {cast.side_does(side, 'take')}"


def _together(cast: Cast, side: int, moments: list[Moment[State]]) -> list[str]:
    tests = [moment.event for moment in moments if isinstance(moment.event, e.TestThrown)]
    points = sum(moment.event.points for moment in moments if isinstance(moment.event, e.WeaponThrown))
    scored: dict[int, list[str]] = {}
    for test in tests:
        scored.setdefault(test.taken.who, []).append(f"{test.total} on {test.taken.test}")
    told = "; ".join(f"{cast.name(who)} scores {listed(each)}" for who, each in scored.items())
    sentences = []
    if tests:
        decisive = tests[0].decisive
        sentences.append(
            f"{cast.side_does(side, 'make')} "
            f"{counted(len(tests), 'decisive test' if decisive else 'test', words=True)}: {told}"
        )
        before, their = (
            moments[0].before.danger[side],
            cast.their(*(each.id for each in moments[0].after.standing(side))),
        )
        if not decisive:
            change = (
                f"stays at {before}"
                if before == tests[-1].danger
                else f"falls from {before} to {tests[-1].danger}"
            )
            sentences.append(f"{their.capitalize()} danger {change}")
    return [*sentences, f"Weapons add {points} to {_damage_to(cast, 1 - side)}" if points else ""]


def tell_reckoning(moments: list[Moment[State]], narration: Narration) -> Blocks:
    cast, sentences, start = cast_of(moments[0]), list[str](), moments[0]
    previous = start
    for _, group in groupby(moments, lambda moment: _fares_like(moment, narration)):
        moment, *alike = group
        event, state = moment.event, moment.after
        if isinstance(event, e.DangerSettled):
            yield from note(sentences, start, previous)
            sentences, start = _danger(cast, event, state), moment
        elif isinstance(event, e.DamageThrown) and event.total:
            parts = (
                [f"The {state.danger[event.side]}D of damage comes to {event.roll.total}"]
                if event.roll
                else []
            )
            if event.from_weapons:
                parts.append(
                    f"the weapons of {cast.side(1 - event.side)} {'add' if event.roll else 'still do'} "
                    f"{event.from_weapons}"
                )
            sentences.append(", and ".join(parts) + (f", for {event.total} in all" if len(parts) > 1 else ""))
        elif isinstance(event, e.Damaged):
            others = [each.event.who for each in alike if isinstance(each.event, e.Damaged)]
            sentences.append(_damaged(cast, event, others, narration))
        previous = alike[-1] if alike else moment
    yield from note(sentences, start, previous)


def _fares_like(moment: Moment[State], narration: Narration) -> object:
    """Neighbours who take the same damage to the same scores share a sentence, except at full detail."""
    event = moment.event
    return replace(event, who=0) if isinstance(event, e.Damaged) and not narration.in_full else moment.beat


def _danger(cast: Cast, event: e.DangerSettled, state: State) -> list[str]:
    whose = f"For {cast.side(event.side)}, the" if len(state.sides) > 1 else "The"
    doubled = f", which deadly combat doubles to {event.after}" if event.after != event.before else ""
    if event.after > 0:
        return [f"{whose} danger ends at {event.before}{doubled}"]
    extra = (
        f", and {cast.side_does(event.side, 'have')} {counted(-event.after, 'point')} of extra effectiveness"
        if event.after
        else ""
    )
    return [f"{whose} danger ends at {event.before}{doubled}", f"It does no damage{extra}"]


def _damaged(cast: Cast, event: e.Damaged, others: list[int], narration: Narration) -> str:
    """`others` have fared exactly as the one in the event."""
    whos = [event.who, *others]
    name, each = cast.names(whos), " each" if others else ""
    if event.after == event.before:
        stopped = f"{name}{each} {verb('face', bool(others))} {event.share}, and armour stops it all"
        return "" if narration.detail == "brief" else stopped
    hits = " hits" if len(event.after) == 1 and event.after[0] > 1 else ""
    drop = f"from {scores_text(event.before)} to {scores_text(event.after)}{hits}{FALLS[event.injury]}"
    drops = f"{verb('drop', bool(others))} {drop}"
    if narration.detail == "brief":
        return f"{name} {drops}"
    armour = f", less {event.stopped} for armour," if event.stopped else ""
    bid = f"{cast.their(*whos)} bid of {event.bid}"
    if not event.share:
        return narration.vary(
            "pays", f"{cast.do(whos, 'pay')} {bid}, and {drops}", f"A bid of {event.bid} takes {name} {drop}"
        )
    also = f" and {bid}," if event.bid else ""
    takes = f"{name}{each} {verb('take', bool(others))} {event.share}{armour}{also} and {drops}"
    if also or others:
        return takes
    return narration.vary("share", takes, f"{a(f'share of {event.share}')}{armour} takes {name} {drop}")


def ending_sentence(cast: Cast, state: State) -> str:
    ended, crew = state.ended, state.player_side
    assert ended
    if ended.how == "called off":
        return "The fight is called off" + (
            f", and {cast.side_does(ended.winner, 'win')}" if ended.winner is not None else ""
        )
    if not state.standing(crew):
        return f"The fight is over, and {cast.side_does(crew, 'are down')}"
    if ended.how == "survived":
        return f"The fight is over, and {cast.side_does(crew, 'have come through it')}"
    if ended.winner is None:
        return "With one test passed and one failed, neither side has the better of it"
    return f"That decides it: {cast.side_does(crew, 'win' if ended.winner == crew else 'lose')} the fight"


def tell_ending(moments: list[Moment[State]], narration: Narration) -> Blocks:
    yield from note([ending_sentence(cast_of(moments[0]), moments[0].after)], moments[0])
