"""The dramatic beats of a Classic fight."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from engine.core.events import FightEnded, Recovered
from engine.core.state import Moment
from engine.systems.classic.model import events as e
from engine.systems.classic.model.state import State
from journal.basics.english import plural, sentence
from journal.notes.cast import Cast
from journal.notes.classic.manoeuvres import group_name
from journal.notes.classic.story import Exchange, fall_part, strike_lines, thrown_in
from journal.notes.classic.strikes import Strike
from journal.notes.cues import Cue, Line, one_or_many, person
from journal.notes.narration import cast_of

LAST_WORDS = "It is over. What is the first thing that anyone says or does?"


def cues(moments: Sequence[Moment[State]]) -> Iterator[Cue]:
    """One for each attack, fall and turn of the fight, for the player who is writing as they go."""
    found = [_strike_cue(each) for each in thrown_in(list(moments)) if _worth_a_cue(each)]
    for falling, group in groupby(moments, lambda moment: isinstance(moment.event, e.Fell)):
        run = list(group)
        found += [_fall_cue(run)] if falling else _turns(run)
    order = {moment.beat: at for at, moment in enumerate(moments)}
    yield from sorted(found, key=lambda cue: order[cue.beat])


def exchanges(moments: Sequence[Moment[State]]) -> Iterator[Cue]:
    """One for the meeting, one for each round that has any drama, and one for the end."""
    was_bloodless = False
    for round, group in groupby(moments, lambda moment: moment.after.round):
        section = list(group)
        turns = _turns(section)
        ending = [turns.pop()] if any(isinstance(each.event, FightEnded) for each in section) else []
        strikes = thrown_in(section)
        bloodless = bool(strikes) and not any(each.hit for each in strikes)
        # A run of rounds in which everyone misses is worth one paragraph.
        fought = [] if bloodless and was_bloodless and not turns else Exchange(section).tell()
        was_bloodless = bloodless
        if not round:
            yield from turns
        elif lines := fought + [line for cue in turns for line in cue.lines]:
            last = next(
                each for each in reversed(section) if not isinstance(each.event, FightEnded | Recovered)
            )
            yield _cue(last, "", lines)
        yield from ending


def _cue(moment: Moment[State], nudge: str, lines: Iterable[Line]) -> Cue:
    encounter = moment.after.encounter
    conditions = {
        "vacuum": encounter.vacuum,
        "zero gravity": encounter.zero_g,
        "darkness": encounter.darkness != "none",
        "indoors": moment.after.field.ground.walled,
    }
    return Cue(moment.beat, nudge, tuple(lines), tuple(name for name, holds in conditions.items() if holds))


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
    return _cue(strike.moments[-1], sentence(nudge), strike_lines(strike))


def _worth_a_cue(strike: Strike) -> bool:
    """A hit, or a miss by one of the player's own or in a duel."""
    state = strike.moments[-1].after
    own = state.encounter.sides[state.fighters[strike.who].side].player or len(state.fighters) == 2
    return strike.hit or (own and not strike.beside)


def _fall_cue(falls: list[Moment[State]]) -> Cue:
    """The player's own are each given a line. So is anyone who falls alone."""
    state, cast = falls[-1].after, cast_of(falls[-1])
    whos = [each.event.who for each in falls if isinstance(each.event, e.Fell)]
    ours = [who for who in whos if state.fighters[who].side == state.player_side]
    lines = []
    for group in filter(None, ([who for who in whos if who not in ours], ours)):
        if len(group) == 1 or (group is ours and len(group) == 2):
            lines += [Line(fall_part(state, who), person(cast, who, "a")) for who in group]
        else:
            lines.append(Line("fall many", {"names": group_name(cast, sorted(group))}))
    return _cue(falls[-1], f"{sentence(cast.do(whos, 'are down'))} Who notices?", lines)


def _turns(moments: list[Moment[State]]) -> list[Cue]:
    """Everything but the attacks and the falls. Those who leave together, or fall asleep together, share a cue."""
    escapes = [each for each in moments if isinstance(each.event, e.Left) and each.event.how == "escaped"]
    sleeps = [each for each in moments if isinstance(each.event, e.SleepThrown) and each.event.sleeps]
    found = [cue for moment in moments if (cue := _turn_of_events(moment))]
    for run in _by_round(escapes):
        part = "out" if run[-1].after.field.ground.walled else "escaped"
        found.append(_shared_cue(run, part, "have got away", "Where to?"))
    found += [_shared_cue(run, "asleep", "are asleep", "Who notices?") for run in _by_round(sleeps)]
    return sorted(found, key=lambda cue: cue.beat)


def _by_round(moments: list[Moment[State]]) -> list[list[Moment[State]]]:
    return [list(run) for _, run in groupby(moments, lambda moment: moment.after.round)]


def _shared_cue(run: list[Moment[State]], part: str, news: str, question: str) -> Cue:
    cast = cast_of(run[0])
    whos = [each.event.who for each in run if isinstance(each.event, e.Left | e.SleepThrown)]
    nudge = f"{sentence(cast.do(whos, news))} {question}"
    return _cue(run[-1], nudge, [one_or_many(cast, whos, part, cast.names(whos))])


def _turn_of_events(moment: Moment[State]) -> Cue | None:
    event, state, cast = moment.event, moment.after, cast_of(moment)
    match event:
        case e.SidesPlaced() if state.field.standing(0) and state.field.standing(1):
            return _contact(moment, cast)
        case e.SideBroke(response="flee" | "surrender") if left := [
            each.id for each in state.field.standing(event.side) if not state.field.is_held(each.id)
        ]:
            nudge = f"{sentence(cast.do(left, 'have had enough'))} What was the last straw?"
            part = "flee beast" if state.sheets[left[0]].animal else event.response
            return _cue(moment, nudge, [one_or_many(cast, left, part, group_name(cast, left))])
        case e.HoldBegan() | e.HoldEnded(why="broke free" | "prisoner"):
            words = person(cast, event.holder, "a") | person(cast, event.held, "b")
            if isinstance(event, e.HoldBegan):
                nudge = sentence(f"{words['a']} has {words['b']} in a hold. What is said?")
                return _cue(moment, nudge, [Line("hold", words)])
            nudge = sentence(f"{words['a_s']} struggle with {words['b']} is over. How did it end?")
            return _cue(moment, nudge, [Line(event.why, words)])
        case FightEnded():
            return _cue(moment, LAST_WORDS, [_last_line(state, event)])
    return None


def _last_line(state: State, ended: FightEnded) -> Line:
    if ended.how == "avoided" or ended.winner is None:
        return Line("avoided" if ended.how == "avoided" else "over", {})
    cast, standing = Cast(state), state.field.standing(ended.winner)
    people = [each.id for each in standing if not each.kit.animal]
    if not standing or state.field.parties[ended.winner].objective.goal == "escape":
        return Line("got clear", {})
    if ended.how == "disengaged":
        return Line("over", {})
    if not people:
        return Line("won beasts", {"them": cast.side(ended.winner)})
    words = _one_of(cast, people, "a")
    if ended.how == "held":
        return Line("held", words)
    fallen = [
        each for each in state.fighters if each.side == ended.winner and each.down and each.on_the_field
    ]
    for part, friends in (
        ("won friend down", [each.id for each in fallen if each.condition != "dead"]),
        ("won friend dead", [each.id for each in fallen]),
    ):
        if friends:
            return Line(part, words | person(cast, friends[0], "b"))
    return Line("won rout" if ended.how in ("rout", "escape") else "won", words)


def _one_of(cast: Cast, whos: list[int], role: str) -> dict[str, str]:
    """Someone to stand for a side: the first with a name, or else "one of the Guards"."""
    who = next((each for each in whos if cast.kind(each) == cast.short[each]), whos[0])
    nameless = len(whos) > 1 and cast.kind(who) != cast.short[who]
    return person(cast, who, role, f"one of the {plural(cast.kind(who))}" if nameless else "")


def _contact(moment: Moment[State], cast: Cast) -> Cue:
    state = moment.after
    surprised = state.field.surprised
    first = state.player_side if surprised is None else 1 - surprised
    ones, others = ([each.id for each in state.field.standing(side)] for side in (first, 1 - first))
    words = _one_of(cast, ones, "a") | _one_of(cast, others, "b") | {"them": cast.side(1 - first)}
    if surprised is None:
        nudge = f"The sides meet at {state.range} range. What does {words['a']} see first?"
    else:
        nudge = (
            f"{sentence(cast.side_does(first, 'have the drop on ' + cast.side(surprised)))} "
            "How did that come about?"
        )
    distance = {"close": "near", "short": "near", "medium": "middling"}.get(state.range or "", "far")
    return _cue(moment, nudge, [Line(f"{'meet' if surprised is None else 'stalk'} {distance}", words)])
