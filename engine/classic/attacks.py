"""The throws to hit. Each wound is dealt with straight after its hit."""

from typing import Literal

from msgspec.structs import replace

from engine.classic import wounds
from engine.classic.declaring import costs_a_blow, evades
from engine.classic.events import REACHED, AblatWorn, AttackThrown, Shot
from engine.classic.kit import Arm
from engine.classic.pricing import TO_HIT, Price, price_between
from engine.classic.state import State
from engine.orders import Attack
from engine.procedure import Events, Next
from engine.prompts import Prompt, Reply, Roll, Throw, succeeds


def price_shot(state: State, attack: Attack, shot: Shot) -> Price:
    """Price one throw of a legal attack, whether it is only being considered or is about to be made."""
    field, opening = state.field, state.opening.fighters
    attacker, target = opening[shot.who], opening[shot.target]
    now = field.fighters[shot.target]
    if now.held != target.held:
        # A parry uses the weapon held after this round's draws.
        target = replace(target, held=now.held)
    slot, at = attacker.kit.slot(attack.weapon), field.range_between(field.fighters[shot.who], now)
    assert slot is not None and at
    price = price_between(
        field,
        attacker,
        attacker.kit.arms[slot],
        target,
        at,
        evading=evades(state.moves, shot.target),
        weakened=attack.weakened,
        group=shot.part == "group",
    )
    assert price
    return price


def ask(state: State) -> Next:
    if state.wound:
        return wounds.ask(state)
    if not state.shots:
        return [REACHED["effects"]]
    shot = state.shots[0]
    return Throw(
        "attack",
        state.field.fighters[shot.who].side,
        dms=price_shot(state, state.attacks[shot.who], shot).dms,
        target=TO_HIT,
        who=shot.who,
        opens_beat=shot.part == "first",
    )


def answer(state: State, prompt: Prompt, reply: Reply) -> Events:
    if state.wound:
        return wounds.answer(state, prompt, reply)
    assert isinstance(prompt, Throw) and isinstance(reply, Roll)
    field, shot = state.field, state.shots[0]
    attack, fighter, target = state.attacks[shot.who], field.fighters[shot.who], field.fighters[shot.target]
    slot, at = fighter.kit.slot(attack.weapon), field.range_between(fighter, target)
    assert slot is not None and at
    arm, first, hit = fighter.kit.arms[slot], shot.part == "first", succeeds(prompt, reply)
    weapon = arm.weapon
    tires = first and not attack.weakened and costs_a_blow(field, fighter, arm)
    events: Events = [
        AttackThrown(
            shot=shot,
            weapon=weapon.name,
            manner=_manner(arm),
            range=at,
            dms=prompt.dms,
            target_number=TO_HIT,
            roll=reply,
            hit=hit,
            wound=weapon.wound,
            loud=weapon.gun and not weapon.laser,
            loaded=fighter.loaded[slot] - weapon.rounds_per_attack if first and weapon.gun else None,
            blows=fighter.blows - 1 if tires else None,
        )
    ]
    if (
        hit
        and field.settings.ablat_wears
        and weapon.laser
        and any(a.column == "ablat" for a in target.kit.armour)
    ):
        events.append(AblatWorn(target.id, target.ablat_wear + 1))
    return events


def _manner(arm: Arm) -> Literal["shot", "burst", "blow", "punch", "maul"]:
    if arm.weapon.gun:
        return "burst" if arm.weapon.automatic else "shot"
    if arm.weapon.kind == "animal":
        return "maul"
    return "punch" if arm.ready else "blow"
