"""The throws to hit. Each wound is dealt with straight after its hit."""

from itertools import takewhile

from engine.core.procedure import Events, Next
from engine.core.prompts import Prompt, Reply, Roll, Throw, succeeds
from engine.systems.classic.model.events import (
    REACHED,
    AblatWorn,
    AttacksChanged,
    AttackThrown,
    CoupDeGrace,
    Manner,
    ShotsCancelled,
)
from engine.systems.classic.model.kit import Arm
from engine.systems.classic.model.orders import Ordered, Orders
from engine.systems.classic.model.state import State
from engine.systems.classic.rules.legal_actions import attackers
from engine.systems.classic.rules.legal_attacks import costs_a_blow
from engine.systems.classic.rules.to_hit import is_halved, to_hit_for_shot
from engine.systems.classic.steps.declaring import lined_up
lazy from engine.systems.classic.steps import actions, wounds


def ask(state: State) -> Next:
    if state.wound:
        return wounds.ask(state)
    if state.ask_again:
        side = state.fighters[state.ask_again[0]].side
        whos = tuple(who for who in state.ask_again if state.fighters[who].side == side)
        able = tuple(who for who in attackers(state, side) if who in whos)
        return Orders("attack", side, able) if able else [AttacksChanged(whos)]
    if not state.shots:
        return actions.ask(state) if state.actions else [REACHED["effects"]]
    shot = state.shots[0]
    if shot.part == "splash" and not _has_hit(state, shot.who):
        return [ShotsCancelled((0,), ())]
    attack, fighter = state.attacks[shot.who], state.field.fighters[shot.who]
    if shot.part == "coup":
        slot = fighter.kit.slot(attack.weapon) or 0
        arm = fighter.kit.arms[slot]
        return [
            CoupDeGrace(
                shot,
                arm.weapon.name,
                fighter.loaded[slot] - 1 if arm.weapon.magazine else None,
                _loud(state, arm),
            )
        ]
    to_hit = to_hit_for_shot(state, attack, shot)
    return Throw(
        "attack",
        fighter.side,
        dms=to_hit.dms,
        target=to_hit.target,
        who=shot.who,
        is_attack=True,
        pauses=shot.part == "first",
    )


def answer(state: State, prompt: Prompt, reply: Reply) -> Events:
    if state.wound:
        return wounds.answer(state, prompt, reply)
    if isinstance(reply, Ordered):
        shots, draws = lined_up(state, reply.orders)
        return [AttacksChanged(tuple(order.who for order in reply.orders), reply.orders, shots), *draws]
    assert isinstance(prompt, Throw) and isinstance(reply, Roll)
    if not state.shots:
        return actions.answer(state, prompt, reply)
    assert prompt.target
    field, shot = state.field, state.shots[0]
    attack, fighter, target = state.attacks[shot.who], field.fighters[shot.who], field.fighters[shot.target]
    slot, arm, at = (
        fighter.kit.slot(attack.weapon),
        fighter.arm_for(attack),
        field.range_between(fighter, target),
    )
    assert slot is not None and arm and at
    first, hit = shot.part == "first", succeeds(prompt, reply)
    weapon = arm.weapon_at(at)
    halved = is_halved(weapon, at, shot.part == "splash")
    spends = first and weapon.gun and not weapon.unlimited
    tires = first and not attack.weakened and costs_a_blow(field, fighter, arm, target)
    events: Events = [
        AttackThrown(
            shot=shot,
            weapon=weapon.name,
            manner=_manner(arm),
            range=at,
            dms=prompt.dms,
            target_number=prompt.target,
            roll=reply,
            hit=hit,
            wound=weapon.wound,
            loud=_loud(state, arm),
            loaded=fighter.loaded[slot] - weapon.rounds_per_attack if spends else None,
            blows=fighter.blows - 1 if tires else None,
            halved=halved,
            drugs=weapon.drugs,
            pulled=attack.pulled,
            rests=weapon.rests,
        )
    ]
    if hit and field.settings.ablat_wears and weapon.laser and target.kit.wears_ablat:
        events.append(AblatWorn(target.id, target.ablat_wear + 1))
    return events


def _loud(state: State, arm: Arm) -> bool:
    return arm.loud and not state.encounter.vacuum


def _manner(arm: Arm) -> Manner:
    if arm.use:
        return arm.use
    if arm.weapon.grenade:
        return "grenade"
    if arm.weapon.gun:
        return "burst" if arm.weapon.automatic else "shot"
    if arm.weapon.kind == "animal":
        return "maul"
    return "punch" if arm.ready else "blow"


def _has_hit(state: State, who: int) -> bool:
    """Whether the attack now being thrown has hit its own target."""
    own = takewhile(lambda thrown: thrown.shot.who == who, reversed(state.thrown))
    return any(thrown.hit and thrown.shot.part != "splash" for thrown in own)
