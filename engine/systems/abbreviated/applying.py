"""How each event changes the state of an abbreviated fight."""

from msgspec.structs import replace

from engine.core import rulings as r
from engine.core.events import FightEnded, StageReached
from engine.core.procedure import EventHandlers
from engine.core.prompts import DM
from engine.systems.abbreviated import events as e
from engine.systems.abbreviated.state import Fighter, State

apply_events = EventHandlers[State]()


def with_fighter(state: State, who: int, **changes: object) -> State:
    fighters = list(state.fighters)
    fighters[who] = replace(fighters[who], **changes)
    return replace(state, fighters=tuple(fighters))


def _with(figures: tuple[int, ...], side: int, value: int) -> tuple[int, ...]:
    return (figures[0], value) if side else (value, figures[1])


@apply_events.register
def _stage_reached(state: State, event: StageReached) -> State:
    return replace(state, stage=event.stage)


@apply_events.register
def _preparation_judged(state: State, event: e.PreparationJudged) -> State:
    return replace(state, preparation=event.dm)


@apply_events.register
def _situation_settled(state: State, event: e.SituationSettled) -> State:
    return replace(state, situation=DM("situation", event.dm, event.situation))


@apply_events.register
def _intensity_thrown(state: State, event: e.IntensityThrown) -> State:
    return replace(state, intensity=event.intensity, danger=(event.intensity,) * 2)


@apply_events.register
def _kind_settled(state: State, event: e.KindSettled) -> State:
    return replace(state, kind=event.kind)


@apply_events.register
def _tests_agreed(state: State, event: e.TestsAgreed) -> State:
    for who, share in zip(event.among, event.shares, strict=True):
        state = with_fighter(state, who, quota=share)
    return state


@apply_events.register
def _test_drawn(state: State, event: e.TestDrawn) -> State:
    return replace(state, drawn=event.tests)


@apply_events.register
def _test_taken(state: State, event: e.TestTaken) -> State:
    return replace(state, taken=event.taken)


@apply_events.register
def _test_thrown(state: State, event: e.TestThrown) -> State:
    tester = state.fighters[event.taken.who]
    return replace(
        with_fighter(state, tester.id, quota=max(0, tester.quota - 1), bid=tester.bid + event.taken.bid),
        tests=(*state.tests, event),
        danger=_with(state.danger, tester.side, event.danger),
        drawn=(),
        taken=None,
        unthrown=event if event.damage else None,
    )


@apply_events.register
def _weapon_thrown(state: State, event: e.WeaponThrown) -> State:
    other = 1 - state.fighters[event.who].side
    return replace(
        state, unthrown=None, incoming=_with(state.incoming, other, state.incoming[other] + event.points)
    )


@apply_events.register
def _danger_settled(state: State, event: e.DangerSettled) -> State:
    return replace(state, reckoning=event, danger=_with(state.danger, event.side, event.after))


@apply_events.register
def _damage_thrown(state: State, event: e.DamageThrown) -> State:
    return replace(state, reckoning=event)


@apply_events.register
def _damage_shared(state: State, event: e.DamageShared) -> State:
    for who, share in zip(event.among, event.shares, strict=True):
        state = with_fighter(state, who, share=share if share or state.fighters[who].bid else None)
    return replace(state, reckoning=None, reckoned=(*state.reckoned, event.side))


@apply_events.register
def _damaged(state: State, event: e.Damaged) -> State:
    return with_fighter(
        state, event.who, scores=event.after, condition=event.injury or "fighting", share=None, bid=0
    )


@apply_events.register
def _decisive_tests_chosen(state: State, event: e.DecisiveTestsChosen) -> State:
    return replace(state, decisive=event.count)


@apply_events.register
def _fight_ended(state: State, event: FightEnded) -> State:
    return replace(state, stage="ended", ended=event)


@apply_events.register
def _dm_added(state: State, event: r.DMAdded) -> State:
    if event.who is None:
        return replace(state, next_dms=(*state.next_dms, event.dm))
    return with_fighter(state, event.who, dms=state.fighters[event.who].dms.changed(event))


@apply_events.register
def _dm_removed(state: State, event: r.DMRemoved) -> State:
    return with_fighter(state, event.who, dms=state.fighters[event.who].dms.changed(event))


@apply_events.register
def _dm_spent(state: State, event: r.DMSpent) -> State:
    return replace(state, next_dms=())


def _excused(state: State, who: int) -> State:
    """Someone who has dropped out leaves their test to another."""
    dropped = state.taken and state.taken.who == who and state.fighters[who].condition != "fighting"
    return replace(state, taken=None) if dropped else state


@apply_events.register
def _rescored(state: State, event: r.Rescored) -> State:
    fresh = tuple(map(max, state.fighters[event.who].fresh, event.scores, strict=True))
    return _excused(
        with_fighter(state, event.who, scores=event.scores, fresh=fresh, condition=event.condition), event.who
    )


@apply_events.register
def _taken_off(state: State, event: r.TakenOff) -> State:
    return _excused(with_fighter(state, event.who, condition="withdrawn", share=None), event.who)


def _with_gear(state: State, event: r.Rearmed | r.Reinforced) -> State:
    encounter = state.encounter.with_gear(event.book, event.house)
    return replace(state, encounter=encounter, armoury=encounter.armoury())


@apply_events.register
def _rearmed(state: State, event: r.Rearmed) -> State:
    sheets = (*state.sheets[: event.who], event.sheet, *state.sheets[event.who + 1 :])
    return replace(_with_gear(state, event), sheets=sheets)


@apply_events.register
def _reinforced(state: State, event: r.Reinforced) -> State:
    new = [
        Fighter(id, event.side, sheet.scores, sheet.scores)
        for id, sheet in enumerate(event.sheets, len(state.fighters))
    ]
    return replace(
        _with_gear(state, event), sheets=state.sheets + event.sheets, fighters=(*state.fighters, *new)
    )
