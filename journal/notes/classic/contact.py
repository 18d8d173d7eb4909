"""Notes on everything before the first round."""

from engine.core.prompts import total_dm
from engine.core.state import Moment
from engine.equipment.gear import Armoury
from engine.systems.classic.model import events as e
from engine.systems.classic.model.load import Carried
from engine.systems.classic.model.state import State
from journal.basics.english import counted, kilograms, listed, signed, verb
from journal.notes.cast import Cast
from journal.notes.labels import DISTANCES, FOREGONE, bracketed, itemised, scores_text, sum_text, with_a_throw
from journal.notes.narration import GROUP_FIGHT, Blocks, Narration, cast_of, note
from journal.notes.places import terrain_name

ITEMISED_UP_TO = 2


def tell_load(moments: list[Moment[State]], narration: Narration) -> Blocks:
    cast = cast_of(moments[0])
    weighed = [moment.event for moment in moments if isinstance(moment.event, e.Weighed)]
    few = len(cast.sheets) <= ITEMISED_UP_TO
    alike: dict[object, list[e.Weighed]] = {}
    for each in weighed:
        if each.load.penalty or (few and each.load.items):
            alike.setdefault((cast.kind(each.who), each.load, each.before), []).append(each)
    sentences = [_load(cast, group, few) for group in alike.values()]
    laden = sum(bool(each.load.penalty) for each in weighed)
    if not laden and sentences:
        sentences.append("Neither is encumbered" if len(weighed) == 2 else "That is no burden")
    elif not laden and (narration.in_full or len(weighed) < GROUP_FIGHT):
        sentences.append("Nobody carries enough to be encumbered")
    elif 0 < laden < len(weighed) and not few:
        sentences.append("Nobody else is encumbered")
    for armour in dict.fromkeys(each.load.unskilled_in for each in weighed if each.load.unskilled_in):
        whos = [each.who for each in weighed if each.load.unskilled_in == armour]
        sentences.append(
            f"{cast.do(whos, 'lack')} the Vacc Suit skill for {armour}, and "
            f"{verb('get', len(whos) > 1)} only its protection"
        )
    yield from note(sentences, moments[0], moments[-1])


def _load(cast: Cast, group: list[e.Weighed], itemise: bool) -> str:
    load, whos = group[0].load, [each.who for each in group]
    items = ""
    if itemise and len(load.items) > 1:
        armoury = cast.state.encounter.armoury()
        items = f" ({', '.join(_carried(item, armoury) for item in load.items)})"
    text = f"{cast.do(whos, 'carry')} {kilograms(load.grams)}{items}{' each' if len(whos) > 1 else ''}"
    text += f" on Strength {load.strength}"
    if load.gravity != 1:
        text += f", with the limits multiplied by {load.gravity:g} for gravity"
    if load.penalty:
        text += ", more than the rules allow" if load.past_limit else ""
        text += (
            f", which takes {load.penalty} off each physical score and leaves {scores_text(group[0].after)}"
        )
    return text


def _carried(item: Carried, armoury: Armoury) -> str:
    name = item.name
    if item.spares:
        spare = "spare power pack" if armoury.weapon(name).laser else "spare magazine"
        name = spare if item.spares == 1 else counted(item.spares, spare, words=True)
    return f"{name} {kilograms(item.grams)}"


def tell_surprise(moments: list[Moment[State]], narration: Narration) -> Blocks:
    cast, events = cast_of(moments[0]), [moment.event for moment in moments]
    throws = [
        f"{cast.side_does(event.side, 'throw')} {event.roll.total}{bracketed(event.dms)}"
        for event in events
        if isinstance(event, e.SurpriseThrown)
    ]
    sentences = [f"For surprise, {' and '.join(throws)}"] if throws else []
    if isinstance(settled := events[-1], e.SurpriseSettled):
        result = (
            "neither side has surprise"
            if settled.side is None
            else cast.side_does(settled.side, "have surprise")
        )
        unmodified = not any(event.dms for event in events if isinstance(event, e.SurpriseThrown))
        if len(throws) == 2 and unmodified and not narration.in_full:
            sentences[-1] += f", so {result}"
        elif settled.thrown:
            totals = moments[-1].after.surprise_totals
            # A winner's total comes first, as the sentence is about them.
            one, other = totals if settled.side is None else sorted(totals, reverse=True)
            sentences.append(f"At {one} {'each' if one == other else f'against {other}'}, {result}")
        else:
            sentences.append("Neither side has surprise" if settled.side is None else result)
    yield from note(sentences, moments[0], moments[-1])


def tell_range(moments: list[Moment[State]], narration: Narration) -> Blocks:
    sentences = []
    for _, event, _, state in moments:
        if isinstance(event, e.RangeSettled):
            where = f"{event.range} range, {DISTANCES[event.range]}"
            if not event.roll:
                sentences.append(f"The sides meet at {where}")
                continue
            change = f"{'plus' if event.dm > 0 else 'less'} {abs(event.dm)}" if event.dm else "with no DM"
            walls = state.encounter.place and state.encounter.place.longest == event.range
            cut_short = "between these walls" if walls else "in the dark"
            total = f": {event.total}" if event.total != event.roll.total else ""
            where = (
                f"{event.thrown_as} range; {cut_short}, they do not meet until {where}"
                if event.thrown_as
                else where
            )
            terrain = terrain_name(state.encounter.terrain)
            sentences.append(
                f"The range throw is {event.roll.total}, {change} for {terrain}{total}, which is {where}"
            )
        elif isinstance(event, e.SidesPlaced) and state.range not in ("close", "short"):
            sentences.append(f"They start {counted(event.gap, 'band', words=True)} apart")
    yield from note(sentences, moments[0], moments[-1])


def tell_escape(moments: list[Moment[State]], narration: Narration) -> Blocks:
    cast, sentences, standing = cast_of(moments[0]), [], []
    for _, event, _, state in moments:
        if isinstance(event, e.StanceChosen) and event.stance == "avoid":
            sentences.append(f"Unseen, {cast.side_does(event.side, 'choose to avoid the fight')}")
        elif isinstance(event, e.StanceChosen) and event.stance == "fight":
            standing.append(event.side)
            if state.field.surprised is not None:
                sentences.append(cast.side_does(event.side, "pass up the chance to slip away unseen"))
        elif isinstance(event, e.EscapeThrown):
            sentences.append(_escape_throw(cast, event))
    if len(standing) == 2:
        sentences.append("Neither side tries to escape")
    yield from note(sentences, moments[0], moments[-1])


def _escape_throw(cast: Cast, event: e.EscapeThrown) -> str:
    total = event.roll.total + total_dm(event.dms)
    skipped = event.roll.by == "nobody"
    if event.outnumbered:
        result = "decline the fight" if event.away else "attack all the same"
        return (
            f"Outnumbered, {cast.side(event.side)} will keep out of it on {event.target}+. "
            f"{FOREGONE if skipped else f'The throw is {total}'}, so {cast.side_does(event.side, result)}"
        )
    dm = f" with a DM of {signed(total_dm(event.dms))} ({itemised(event.dms)})"
    result = "a clean getaway" if event.away else "not enough"
    return (
        f"{cast.side_does(event.side, 'try to escape')}, needing {event.target}+{dm}. "
        f"{FOREGONE if skipped else f'Here {sum_text(event.roll, total_dm(event.dms))}'}: {result}"
    )


def tell_quick_draw(moments: list[Moment[State]], narration: Narration) -> Blocks:
    cast, events = cast_of(moments[0]), [moment.event for moment in moments]
    throws = [
        f"{cast.name(each.who)} makes {each.total} (a throw of {each.roll.total})"
        for each in events
        if isinstance(each, e.DrawThrown)
    ]
    sentences = [f"It comes to a quick draw, on 2D plus Dexterity: {listed(throws)}"] if throws else []
    if isinstance(settled := events[-1], e.QuickDrawSettled):
        sentences.append(
            cast.do(settled.quickest, "are quickest, and will act alone in the first round")
            if settled.quickest
            else "Neither side is quicker"
        )
    yield from note(sentences, moments[0], moments[-1])


def tell_animals(moments: list[Moment[State]], narration: Narration) -> Blocks:
    cast, sentences = cast_of(moments[0]), []
    for _, event, _, _ in moments:
        assert isinstance(event, e.AnimalsTested)
        they = cast.they(event.whos[0], "do") if len(event.whos) == 1 else "they do"
        if event.roll:
            sentences.append(
                f"{cast.names(event.whos)} will {event.test} on {event.target}+; "
                f"{with_a_throw(event.roll)}, {they}{' not' if not event.does else ''}"
            )
        else:
            sentences.append(
                f"As is the way of {cast.their(*event.whos)} kind, "
                f"{cast.do(event.whos, event.test if event.does else f'do not {event.test}')}"
            )
    yield from note(sentences, moments[0], moments[-1])
