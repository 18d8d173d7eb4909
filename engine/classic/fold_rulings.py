"""How the referee's rulings, and the orders that they undo, change the state."""

from operator import add, ge

from msgspec.structs import replace

from engine import rulings as r
from engine.classic import events as e
from engine.classic.fold import at_once, fold, with_fighter
from engine.classic.state import NOTHING, Fighter, State, enlist, first_in_hand
from engine.orders import Attack
from engine.sheet import Sheet


@fold.register
def _dm_added(state: State, event: r.DMAdded) -> State:
    if event.who is None:
        return replace(state, next_dms=(*state.next_dms, event.dm))
    return at_once(state, event.who, dms=state.fighters[event.who].dms.changed(event))


@fold.register
def _dm_removed(state: State, event: r.DMRemoved) -> State:
    return at_once(state, event.who, dms=state.fighters[event.who].dms.changed(event))


@fold.register
def _dm_spent(state: State, event: r.DMSpent) -> State:
    return replace(state, next_dms=())


@fold.register
def _rescored(state: State, event: r.Rescored) -> State:
    was = state.fighters[event.who]
    fresh = tuple(map(max, was.fresh, event.scores))
    full = state.sheets[was.id].full_scores
    each = zip(was.fresh, fresh, full, was.burden, strict=False)
    burden = tuple(
        [min(was.load_penalty, most - now) if now > then else old for then, now, most, old in each]
    )
    whole = tuple(map(add, event.scores, burden)) == full
    returns = was.condition != "fighting" and event.condition == "fighting"
    # This round's own wounds still wait for its end.
    begun = state.opening.fighters[was.id].scores
    undone = begun.count(0) < 2 and all(map(ge, event.scores, begun))
    shift = zip(begun, was.scores, event.scores, fresh, strict=True)
    as_begun = tuple([min(most, start + now - then) for start, then, now, most in shift])
    state = at_once(
        state,
        was.id,
        scores=as_begun,
        fresh=fresh,
        burden=burden,
        blooded=not whole and (was.blooded or event.scores != fresh),
        condition=event.condition,
        fell_in=was.fell_in if was.condition == event.condition else state.round,
        left_in=was.left_by(state.round),
        absences=was.absences + ((was.left_in, _next_moves(state)),) * returns,
        woke=not whole and (was.woke or (was.down and event.condition in ("fighting", "surrendered"))),
        spared=NOTHING,
        captive=was.captive and not returns,
        serious=not whole and (was.serious or (was.scores.count(0) > 1 and not undone)),
        overkill=0 if any(event.scores) else was.overkill,
    )
    state = with_fighter(state, was.id, scores=event.scores)
    return _without_wound(state, was.id) if not any(event.scores) else state


def _next_moves(state: State) -> int:
    """The round of the next choice of moves."""
    return state.round + (state.stage != "move")


def _without_wound(state: State, who: int) -> State:
    return replace(state, wound=None) if state.wound and state.wound.attack.shot.target == who else state


@fold.register
def _taken_off(state: State, event: r.TakenOff) -> State:
    return _without_wound(at_once(state, event.who, condition="withdrawn"), event.who)


def _enlisted(state: State, id: int, side: int, sheet: Sheet) -> Fighter:
    rules, party = state.field.rules, replace(state.encounter.sides[side], cover="none")
    return enlist(id, side, party, sheet, rules, rules.armoury(state.encounter.house))


@fold.register
def _rearmed(state: State, event: r.Rearmed) -> State:
    sheets = (*state.sheets[: event.who], event.sheet, *state.sheets[event.who + 1 :])
    state = replace(state, encounter=state.encounter.with_gear(event.house), sheets=sheets)
    was = state.fighters[event.who]
    new = _enlisted(state, was.id, was.side, event.sheet)
    kit = new.kit
    on_single_shots = [arm.weapon.name for arm in was.kit.arms if arm.other_mode and not arm.weapon.automatic]
    for slot, arm in enumerate(kit.arms):
        if arm.other_mode and arm.weapon.name in on_single_shots:
            kit = kit.switched(slot)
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
        reloading=0,
    )


@fold.register
def _reinforced(state: State, event: r.Reinforced) -> State:
    state = replace(
        state, encounter=state.encounter.with_gear(event.house), sheets=state.sheets + event.sheets
    )
    new = tuple(
        replace(
            _enlisted(state, id, event.side, sheet),
            band=event.band,
            joined_in=_next_moves(state),
        )
        for id, sheet in enumerate(event.sheets, len(state.fighters))
    )
    field, opening = (replace(each, fighters=each.fighters + new) for each in (state.field, state.opening))
    return replace(state, field=field, opening=opening)


@fold.register
def _placed(state: State, event: r.Placed) -> State:
    state = at_once(state, event.who, band=event.band)
    contacts = tuple(each for each in state.field.contacts if event.who not in each)
    return replace(state, field=replace(state.field, contacts=contacts))


@fold.register
def _cover_set(state: State, event: r.CoverSet) -> State:
    for who in event.whos:
        state = at_once(state, who, cover=event.cover)
    return state


@fold.register
def _darkness_set(state: State, event: r.DarknessSet) -> State:
    return replace(state, field=replace(state.field, darkness=event.darkness))


@fold.register
def _occupied(state: State, event: r.Occupied) -> State:
    return at_once(state, event.who, busy=(*state.fighters[event.who].busy, event.round))


@fold.register
def _orders_withdrawn(state: State, event: e.OrdersWithdrawn) -> State:
    hidden = tuple(order for order in state.hidden if state.fighters[order.who].side != event.side)
    return replace(state, hidden=hidden, done=tuple(side for side in state.done if side != event.side))


@fold.register
def _shots_cancelled(state: State, event: e.ShotsCancelled) -> State:
    shots = tuple(shot for at, shot in enumerate(state.shots) if at not in event.at)
    attacks = {who: attack for who, attack in state.attacks.items() if who not in event.ask_again}
    return replace(state, shots=shots, attacks=attacks, ask_again=state.ask_again + event.ask_again)


@fold.register
def _attacks_changed(state: State, event: e.AttacksChanged) -> State:
    return replace(
        state,
        attacks=state.attacks | {order.who: order for order in event.orders if isinstance(order, Attack)},
        shots=state.shots + event.shots,
        ask_again=tuple(who for who in state.ask_again if who not in event.whos),
    )


@fold.register
def _neighbours_changed(state: State, event: e.NeighboursChanged) -> State:
    return replace(state, shots=event.shots)


@fold.register
def _draw_undone(state: State, event: e.DrawUndone) -> State:
    return with_fighter(state, event.who, held=event.held)
