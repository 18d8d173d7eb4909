"""How each event changes the state. No rule runs here: the events already hold every result."""

from operator import sub

from msgspec.structs import replace

from engine.classic import events as e
from engine.classic.state import State, Wound
from engine.orders import Attack, Move
from engine.procedure import Fold

fold = Fold[State]()


def with_fighter(state: State, who: int, **changes: object) -> State:
    return replace(state, field=state.field.with_(replace(state.field.fighters[who], **changes)))


def at_once(state: State, who: int, **changes: object) -> State:
    """A change that counts for this round's attacks too, where a wound would wait for the next."""
    opening = state.opening.with_(replace(state.opening.fighters[who], **changes))
    return replace(with_fighter(state, who, **changes), opening=opening)


def _with_slot(state: State, who: int, weapon: str, figures: tuple[int, ...], value: int) -> tuple[int, ...]:
    slot = state.field.fighters[who].kit.slot(weapon)
    assert slot is not None
    return (*figures[:slot], value, *figures[slot + 1 :])


@fold.register
def _stage_reached(state: State, event: e.StageReached) -> State:
    return replace(state, stage=event.stage, done=())


@fold.register
def _weighed(state: State, event: e.Weighed) -> State:
    burden = tuple(map(sub, event.before, event.after))
    return at_once(
        state,
        event.who,
        scores=event.after,
        fresh=event.after,
        load_penalty=event.load.penalty,
        burden=burden,
        blows=event.after[-1],
    )


@fold.register
def _surprise_thrown(state: State, event: e.SurpriseThrown) -> State:
    return replace(
        state, done=(*state.done, event.side), surprise_totals=(*state.surprise_totals, event.total)
    )


@fold.register
def _surprise_settled(state: State, event: e.SurpriseSettled) -> State:
    field = replace(state.field, surprised=None if event.side is None else 1 - event.side)
    return replace(state, field=field, had_surprise=event.side)


@fold.register
def _range_settled(state: State, event: e.RangeSettled) -> State:
    return replace(state, range=event.range)


@fold.register
def _sides_placed(state: State, event: e.SidesPlaced) -> State:
    return replace(state, field=state.field.placed(event.bands, event.contacts))


@fold.register
def _stance_chosen(state: State, event: e.StanceChosen) -> State:
    escaping = event.side if event.stance == "escape" else None
    return replace(state, done=(*state.done, event.side), escaping=escaping)


@fold.register
def _escape_thrown(state: State, event: e.EscapeThrown) -> State:
    return replace(state, done=(*state.done, event.side), escaping=None)


@fold.register
def _round_began(state: State, event: e.RoundBegan) -> State:
    return replace(
        state,
        stage="move",
        done=(),
        round=event.round,
        opening=state.field,
        last_orders=(*state.moves.values(), *state.attacks.values()),
        moves={},
        attacks={},
        thrown=(),
        tested=(),
        loud_coup=False,
        bolted=tuple(filter(state.field.in_flight, state.bolted)),
        hidden=(),
    )


@fold.register
def _woke(state: State, event: e.Woke) -> State:
    was = state.fighters[event.who]
    serious = was.serious or was.condition == "seriously wounded"
    state = with_fighter(
        state,
        was.id,
        scores=event.after,
        woke=True,
        absences=was.absences + ((was.left_in, state.round),) * (not was.captive),
        spared=event.spared,
        condition="surrendered" if was.captive else "fighting",
        serious=serious,
    )
    return replace(state, opening=state.field)


@fold.register
def _orders_given(state: State, event: e.OrdersGiven) -> State:
    return replace(state, done=(*state.done, event.side), hidden=state.hidden + event.orders)


@fold.register
def _moves_shown(state: State, event: e.MovesShown) -> State:
    moves = {order.who: order for order in state.hidden if isinstance(order, Move)}
    for each in state.field.fighters:
        if each.reloading and not (each.id in moves and moves[each.id].status == "reload"):
            state = with_fighter(state, each.id, reloading=0)
    return replace(state, moves=moves, hidden=())


@fold.register
def _ran(state: State, event: e.Ran) -> State:
    return with_fighter(state, event.who, blows=event.blows)


@fold.register
def _reloaded(state: State, event: e.Reloaded) -> State:
    fighter = state.fighters[event.who]
    return with_fighter(
        state,
        event.who,
        reloading=event.rounds_to_go,
        loaded=_with_slot(state, event.who, event.weapon, fighter.loaded, event.loaded),
        spare=_with_slot(state, event.who, event.weapon, fighter.spare, event.spare),
    )


@fold.register
def _moved(state: State, event: e.Moved) -> State:
    for move in state.moves.values():
        mover = state.field.fighters[move.who]
        if move.enemy is not None and mover.cover != "none" and not mover.down:
            state = at_once(state, move.who, cover="none")
    return replace(state, field=state.field.placed(event.bands, event.contacts))


@fold.register
def _left(state: State, event: e.Left) -> State:
    return with_fighter(
        state, event.who, condition=event.how, captive=event.how == "surrendered", left_in=state.round
    )


@fold.register
def _attacks_shown(state: State, event: e.AttacksShown) -> State:
    attacks = {order.who: order for order in state.hidden if isinstance(order, Attack)}
    return replace(state, attacks=attacks, hidden=(), shots=event.shots)


@fold.register
def _drew(state: State, event: e.Drew) -> State:
    return with_fighter(state, event.who, held=event.weapon, reloading=0)


@fold.register
def _attack_thrown(state: State, event: e.AttackThrown) -> State:
    who = event.shot.who
    if event.loaded is not None:
        loaded = _with_slot(state, who, event.weapon, state.field.fighters[who].loaded, event.loaded)
        state = with_fighter(state, who, loaded=loaded)
    if event.blows is not None:
        state = with_fighter(state, who, blows=event.blows)
    if event.manner == "thrown":
        lies = event.weapon, state.fighters[event.shot.target].band, event.shot.target
        state = with_fighter(state, who, held=None, thrown=(*state.fighters[who].thrown, lies))
    target = state.field.fighters[event.shot.target]
    wounds = event.hit and (any(target.scores) or (target.kit.animal and target.overkill < target.fresh[0]))
    return replace(
        state, shots=state.shots[1:], thrown=(*state.thrown, event), wound=Wound(event) if wounds else None
    )


@fold.register
def _ablat_worn(state: State, event: e.AblatWorn) -> State:
    return with_fighter(state, event.who, ablat_wear=event.wear)


@fold.register
def _wound_thrown(state: State, event: e.WoundThrown) -> State:
    assert state.wound
    return replace(state, wound=Wound(state.wound.attack, event) if event.points else None)


@fold.register
def _characteristic_thrown(state: State, event: e.CharacteristicThrown) -> State:
    assert state.wound
    return replace(state, wound=replace(state.wound, struck=(*state.wound.struck, event.characteristic)))


@fold.register
def _wounded(state: State, event: e.Wounded) -> State:
    state = with_fighter(state, event.who, scores=event.after, blooded=True, overkill=event.overkill)
    return replace(state, wound=None)


@fold.register
def _fell(state: State, event: e.Fell) -> State:
    left_in = state.fighters[event.who].left_by(state.round)
    return with_fighter(state, event.who, condition=event.injury, fell_in=state.round, left_in=left_in)


@fold.register
def _alarm_settled(state: State, event: e.AlarmSettled) -> State:
    return replace(state, field=replace(state.field, surprised=None), quickest=()) if event.raised else state


@fold.register
def _morale_thrown(state: State, event: e.MoraleThrown) -> State:
    return replace(state, done=(*state.done, event.side), shaken=None if event.holds else event.side)


@fold.register
def _side_broke(state: State, event: e.SideBroke) -> State:
    if event.response != "flee":
        return replace(state, shaken=None)
    if state.field.in_flight(event.side):
        return replace(state, shaken=None, fleeing=event.side, bolted=(*state.bolted, event.side))
    field = replace(state.field, broken=(*state.field.broken, event.side))
    return replace(state, shaken=None, fleeing=event.side, field=field)


@fold.register
def _pursuit_chosen(state: State, event: e.PursuitChosen) -> State:
    return replace(state, fleeing=None)


@fold.register
def _round_ended(state: State, event: e.RoundEnded) -> State:
    return replace(state, quiet_rounds=event.quiet_rounds)


@fold.register
def _fight_ended(state: State, event: e.FightEnded) -> State:
    return replace(state, stage="ended", ended=event, wound=None, shots=(), hidden=())


@fold.register
def _quick_draw_chosen(state: State, event: e.QuickDrawChosen) -> State:
    return replace(state, draws=())


@fold.register
def _draw_thrown(state: State, event: e.DrawThrown) -> State:
    return replace(state, draws=(*(state.draws or ()), (event.who, event.total)))


@fold.register
def _quick_draw_settled(state: State, event: e.QuickDrawSettled) -> State:
    surprised = 1 - state.fighters[event.quickest[0]].side if event.quickest else None
    return replace(state, quickest=event.quickest, field=replace(state.field, surprised=surprised))


@fold.register
def _animals_tested(state: State, event: e.AnimalsTested) -> State:
    for who in event.whos if event.does else ():
        state = with_fighter(state, who, mood=event.test)
    return replace(state, tested=(*state.tested, *((who, event.test) for who in event.whos)))


@fold.register
def _fetched(state: State, event: e.Fetched) -> State:
    fighter = state.fighters[event.who]
    thrown = tuple(each for each in fighter.thrown if each[1] != fighter.band)
    return with_fighter(state, event.who, thrown=thrown, held=event.weapon)


@fold.register
def _mode_switched(state: State, event: e.ModeSwitched) -> State:
    kit = state.fighters[event.who].kit
    return with_fighter(state, event.who, kit=kit.switched(kit.slot(event.weapon) or 0))


@fold.register
def _coup_de_grace(state: State, event: e.CoupDeGrace) -> State:
    who, target = event.shot.who, state.fighters[event.shot.target]
    if event.loaded is not None:
        state = with_fighter(
            state, who, loaded=_with_slot(state, who, event.weapon, state.fighters[who].loaded, event.loaded)
        )
    return replace(
        with_fighter(state, target.id, scores=(0,) * len(target.scores)),
        shots=state.shots[1:],
        loud_coup=state.loud_coup or event.loud,
    )
