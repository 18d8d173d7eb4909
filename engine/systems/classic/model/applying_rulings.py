"""How the referee's rulings, and the orders that they undo, change the state."""

from operator import ge

from msgspec.structs import replace

from engine.characters.sheet import Sheet
from engine.core import rulings as r
from engine.systems.classic.model import events as e
from engine.systems.classic.model.applying import apply_events, at_once, with_changed, with_fighter
from engine.systems.classic.model.fighter import Fighter, Spell, first_in_hand, new_fighter
from engine.systems.classic.model.health import Change
from engine.systems.classic.model.orders import Action, Attack
from engine.systems.classic.model.rulings import CoverSet, DarknessSet, ObjectiveChanged, Occupied, Placed
from engine.systems.classic.model.state import State


@apply_events.register
def _dm_added(state: State, event: r.DMAdded) -> State:
    if event.who is None:
        return replace(state, next_dms=(*state.next_dms, event.dm))
    return at_once(state, event.who, dms=state.fighters[event.who].dms.changed(event))


@apply_events.register
def _dm_removed(state: State, event: r.DMRemoved) -> State:
    return at_once(state, event.who, dms=state.fighters[event.who].dms.changed(event))


@apply_events.register
def _dm_spent(state: State, event: r.DMSpent) -> State:
    return replace(state, next_dms=())


@apply_events.register
def _rescored(state: State, event: r.Rescored) -> State:
    now, began = state.fighters[event.who], state.opening.fighters[event.who]
    # Scores as high as those that the round began with take back the round's wounds, as if never made.
    earlier = began if all(map(ge, event.scores, began.scores, strict=True)) else now
    came_round = earlier.down and event.condition in ("fighting", "surrendered")
    ruled = Change(
        "ruling", event.scores, came_round, overkill=0 if any(event.scores) else now.health.overkill
    )
    # This round's attacks count the ruling, but not the wounds that still wait for the round's end.
    counted = tuple(map(_without_pending_wounds, began.scores, now.scores, event.scores, strict=True))
    began = began.changed(replace(ruled, scores=counted))
    now = replace(now, health=earlier.health).changed(ruled)
    since = _next_moves(state) if event.condition == "fighting" else state.round
    state = replace(
        with_changed(state, now.becomes(event.condition, since)),
        opening=state.opening.with_changed(began.becomes(event.condition, since)),
    )
    return state if any(event.scores) else _without_wound(state, event.who)


def _without_pending_wounds(at_the_start: int, before_ruling: int, ruled: int) -> int:
    if ruled >= before_ruling:
        return max(at_the_start, ruled)
    return at_the_start - (before_ruling - ruled)


def _next_moves(state: State) -> int:
    """The round of the next choice of moves."""
    return state.round + (state.stage != "move")


def _without_wound(state: State, who: int) -> State:
    return replace(state, wound=None) if state.wound and state.wound.attack.shot.target == who else state


@apply_events.register
def _taken_off(state: State, event: r.TakenOff) -> State:
    gone = state.fighters[event.who].becomes("withdrawn", state.round)
    return _without_wound(at_once(state, event.who, condition=gone.condition, spells=gone.spells), event.who)


def _newcomer(state: State, id: int, side: int, sheet: Sheet) -> Fighter:
    rules, party = state.field.rules, replace(state.encounter.sides[side], cover="none")
    return new_fighter(id, side, party, sheet, rules, state.encounter.armoury())


@apply_events.register
def _rearmed(state: State, event: r.Rearmed) -> State:
    sheets = (*state.sheets[: event.who], event.sheet, *state.sheets[event.who + 1 :])
    state = replace(state, encounter=state.encounter.with_gear(event.book, event.house), sheets=sheets)
    was = state.fighters[event.who]
    new = _newcomer(state, was.id, was.side, event.sheet)
    kit = new.kit
    for arm in kit.arms:
        kept = was.kit.slot(arm.weapon.name) is not None
        if kept and (rounds := was.kit.arm(arm.weapon.name).weapon.rounds_per_attack) in arm.other_bursts:
            kit = kit.with_arm(arm.set_to(rounds=rounds))
    if not (was.kit.wears_ablat and kit.wears_ablat):
        state = at_once(state, was.id, ablat_wear=0)
    # One who drew this round, and keeps that weapon, still has the DM for drawing it.
    if (held := first_in_hand(event.sheet, kit)) != was.held:
        state = at_once(state, was.id, held=held)
    return at_once(
        state,
        was.id,
        kit=kit,
        loaded=new.loaded,
        spare=new.spare,
        thrown=(),
        lost=(),
        reloading=0,
    )


@apply_events.register
def _reinforced(state: State, event: r.Reinforced) -> State:
    state = replace(
        state,
        encounter=state.encounter.with_gear(event.book, event.house),
        sheets=state.sheets + event.sheets,
    )
    new = tuple(
        replace(
            _newcomer(state, id, event.side, sheet),
            band=event.band,
            spells=(Spell("fighting", _next_moves(state)),),
        )
        for id, sheet in enumerate(event.sheets, len(state.fighters))
    )
    field, opening = (replace(each, fighters=each.fighters + new) for each in (state.field, state.opening))
    # The newcomers rally their side, whose losses are counted afresh.
    fallen = frozenset(each.id for each in state.fighters if each.side == event.side and each.down)
    field = replace(field, broken=tuple(side for side in field.broken if side != event.side))
    fleeing = None if state.fleeing == event.side else state.fleeing
    shaken = None if state.shaken == event.side else state.shaken
    field = field.with_party(event.side, written_off=fallen)
    return replace(state, field=field, opening=opening, fleeing=fleeing, shaken=shaken)


@apply_events.register
def _placed(state: State, event: Placed) -> State:
    state = at_once(state, event.who, band=event.band)
    contacts = frozenset(each for each in state.field.contacts if event.who not in each)
    holds = tuple(hold for hold in state.field.holds if hold != state.field.hold_of(event.who))
    return replace(state, field=replace(state.field, contacts=contacts, holds=holds))


@apply_events.register
def _cover_set(state: State, event: CoverSet) -> State:
    for who in event.whos:
        state = at_once(state, who, cover=event.cover)
    return state


@apply_events.register
def _darkness_set(state: State, event: DarknessSet) -> State:
    return replace(state, field=replace(state.field, darkness=event.darkness))


@apply_events.register
def _occupied(state: State, event: Occupied) -> State:
    return at_once(state, event.who, busy=(*state.fighters[event.who].busy, event.round))


@apply_events.register
def _orders_withdrawn(state: State, event: e.OrdersWithdrawn) -> State:
    hidden = tuple(order for order in state.hidden if state.fighters[order.who].side != event.side)
    return replace(state, hidden=hidden, done=tuple(side for side in state.done if side != event.side))


@apply_events.register
def _shots_cancelled(state: State, event: e.ShotsCancelled) -> State:
    shots = tuple(shot for at, shot in enumerate(state.shots) if at not in event.at)
    attacks = {who: attack for who, attack in state.attacks.items() if who not in event.ask_again}
    return replace(state, shots=shots, attacks=attacks, ask_again=state.ask_again + event.ask_again)


@apply_events.register
def _attacks_changed(state: State, event: e.AttacksChanged) -> State:
    return replace(
        state,
        attacks=state.attacks | {order.who: order for order in event.orders if isinstance(order, Attack)},
        shots=state.shots + event.shots,
        actions=state.actions + tuple(order for order in event.orders if isinstance(order, Action)),
        ask_again=tuple(who for who in state.ask_again if who not in event.whos),
    )


@apply_events.register
def _neighbours_changed(state: State, event: e.NeighboursChanged) -> State:
    return replace(state, shots=event.shots)


@apply_events.register
def _draw_undone(state: State, event: e.DrawUndone) -> State:
    return with_fighter(state, event.who, held=event.held)


@apply_events.register
def _objective_changed(state: State, event: ObjectiveChanged) -> State:
    return replace(state, field=state.field.with_party(event.side, objective=event.objective))
