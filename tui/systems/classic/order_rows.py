"""An order in words, with its odds and what lies behind them."""

from typing import NamedTuple

from engine.basics.dice import chance
from engine.core.prompts import Throw
from engine.equipment.gear import HANDS, Range
from engine.systems.classic.model.orders import Action, Attack, Deed, Move, Order
from engine.systems.classic.model.state import State
from engine.systems.classic.preview import Odds, attack_odds, move_odds
from engine.systems.classic.rules import legal_actions, legal_attacks
from engine.systems.classic.rules.bands import nearest_exit
from engine.systems.classic.rules.legal_moves import cover_throw
from engine.systems.classic.rules.to_hit import EVADING, uses_a_handhold
from engine.systems.classic.rules.zero_gravity import control_throw
from engine.systems.classic.steps.morale import surrender_throw
from engine.systems.classic.tactics.risk import risk_of
from journal.basics.english import counted, percent, signed
from journal.basics.text import capital
from journal.notes.cast import Cast
from journal.notes.classic.cards import need_text
from journal.notes.classic.movement import move_phrase
from journal.notes.classic.reasons import reason_text
from journal.notes.labels import itemised, mode_text, need_phrase, short_name
from tui.systems.classic.words import means_of, wound_text

TIMES = {1: "", 2: ", twice", 3: ", three times"}
PULLED = "pulled: held back so as not to kill"
ABOUT_ACTIONS = {
    "grab": "It does no wound. Two more rounds in the hold make a prisoner.",
    "break free": "Until then, no moving or evading.",
    "let go": "Both can move again next round.",
    "first aid": "It wakes them at the end of the round. There is one try.",
    "carry": "The carrier cannot run or attack.",
    "put down": "It frees both hands for next round.",
    "pick up": "It comes with what is in it, and is in hand next round.",
    "demand": "They throw for morale at the end of the round, and yield if they fail.",
    "deed": "Say what, with a throw if you like.",
}


class Row(NamedTuple):
    text: str
    explained: tuple[str, ...]
    range: str = ""
    need: str = ""
    chance: float | None = None
    """Of a hit, or of an action's success."""
    odds: Odds | None = None
    risk: float | None = None
    """For a move: that the fighter is down by the end of the round."""


def row_for(state: State, cast: Cast, order: Order) -> Row:
    if isinstance(order, Move):
        return _move_row(state, cast, order)
    return _attack_row(state, cast, order) if isinstance(order, Attack) else _action_row(state, cast, order)


def _with_odds(row: Row, odds: Odds | None) -> Row:
    return row._replace(need=need_text(odds.to_hit), chance=odds.hit, odds=odds) if odds else row


def _deed_text(deed: Deed, instead_of: str) -> str:
    throw = f" ({deed.dice}{f' {deed.target}+' if deed.target else ''})" if deed.dice else ""
    return capital(deed.what) + throw if deed.what else f"Something else{instead_of}…"


def _move_row(state: State, cast: Cast, move: Move) -> Row:
    field, fighter = state.field, state.fighters[move.who]
    at, odds = move_odds(state, move)
    said = [_about_move(state, cast, move, at)]
    if move.run and not fighter.kit.tireless:
        costs = "Running costs" if move.status == "leave" else "Two bands, for"
        said.append(f"{costs} one of {counted(fighter.blows, 'combat blow')}.")
    if odds:
        when = "Next round" if field.settings.movement == "after-attacks" else "Best attack"
        target = cast.name(odds.attack.target or 0)
        said.append(f"{when}, if the enemy stands: {means_of(odds.attack)} at {target}.")
    elif not at:
        said.append("That is an escape, if the enemy stands.")
    elif not any(said):
        subduing = field.parties[fighter.side].objective.goal == "subdue"
        said.append(f"No attack {'that spares life ' if subduing else ''}from there, if the enemy stands.")
    goes_without_saying = [each.id for each in field.standing(1 - fighter.side)] == [move.enemy]
    text = capital(move_phrase(cast, move, name_enemy=not goes_without_saying))
    if move.deed:
        text = _deed_text(move.deed, ", all round" if move.whole_round else ", and then attack")
    return _with_odds(
        Row(text, (" ".join(filter(None, said)),), at or "away", risk=risk_of(field, move)), odds
    )


def _about_move(state: State, cast: Cast, move: Move, at: Range | None) -> str:
    field, fighter = state.field, state.fighters[move.who]
    if move.evading:
        return f"No attack or parry; attacks on {cast.them(move.who)} take {EVADING[at or 'very long']}."
    if move.status == "cover":
        throw = cover_throw(field, fighter)
        return (
            f"Cover is -4 to be hit{', from next round' if field.settings.movement == 'after-attacks' else ''}. "
            f"{f'To find it, {need_phrase(throw.need or 0)}' if throw else 'There is plenty'}."
        )
    if move.status == "leave":
        if bands := abs(nearest_exit(field, fighter) - fighter.band):
            return f"The way out is {counted(bands, 'band', words=True)} off."
        return (
            "Gone after this round's attacks, unless felled or in contact."
            if move.run or fighter.at_the_door
            else "This round to reach the door, and the next to go through."
        )
    about = {
        "hide": "Can neither attack nor be shot at.",
        "surrender": "Out of the fight at once, as a prisoner.",
        "deed": ABOUT_ACTIONS["deed"],
    }
    return about.get(move.status, "")


def _action_row(state: State, cast: Cast, action: Action) -> Row:
    if action.deed:
        text = _deed_text(action.deed, "")
    else:
        other = "" if action.target is None else cast.short[action.target]
        phrases = {
            "first aid": f"First aid for {other}",
            "pick up": f"Pick up {other}'s {action.weapon}",
            "demand": "Demand surrender",
            "put down": "Put them down",
        }
        text = phrases.get(action.act) or f"{capital(action.act)} {other}".strip()
    row = Row(text, (ABOUT_ACTIONS[action.act],))
    if action.act == "demand":
        throw: Throw | None = surrender_throw(state, 1 - state.fighters[action.who].side, [action.who])
    else:
        throw = legal_actions.throw_for(state.field, state.moves, action)
    if not throw or throw.need is None:
        return row
    odds = chance(throw.need, throw.dice.count)
    if action.act == "demand":
        return row._replace(chance=1 - odds)
    explained = (*row.explained, itemised(throw.dms, " · ")) if throw.dms else row.explained
    return row._replace(need=f"{throw.need}+", chance=odds, explained=explained)


def attack_phrase(state: State, cast: Cast, attack: Attack) -> str:
    fighter = state.opening.fighters[attack.who]
    arm, then = fighter.arm_for(attack), ""
    if attack.switch:
        others = (arm if arm and not arm.ready else fighter.in_hand).other_bursts
        then = f", then {mode_text(attack.switch_to or others[0])}"
    if not arm or attack.target is None:
        return (f"Draw {attack.weapon}" if attack.weapon else "Hold fire") + then
    weapon, target = arm.weapon, cast.short[attack.target]
    if attack.second_target is not None:
        target += (
            " twice" if attack.second_target == attack.target else f" and {cast.short[attack.second_target]}"
        )
    grip = uses_a_handhold(state.field, fighter, attack.other_grip)
    ways = {
        "single": arm.other_bursts and not weapon.automatic,
        "pulled": attack.pulled,
        "weakened": attack.weakened,
        "handhold" if grip else "floating": attack.other_grip,
    }
    how = [way for way, applies in ways.items() if applies]
    if weapon.name == HANDS:
        return ", ".join([f"Punch {target}", *how])
    act = {"thrown": "Throw at", "clubbed": "Club"}.get(attack.use) or (
        "Throw at" if weapon.grenade else "Shoot" if weapon.gun else "Strike"
    )
    if legal_attacks.shots_of(state.field, state.moves, attack)[0].part == "coup":
        act = "Kill"
    drawing = "draw " if not arm.ready and attack.weapon != fighter.held else ""
    return f"{act} {target} ({', '.join([drawing + short_name(weapon.name), *how])}){then}"


def _attack_row(state: State, cast: Cast, attack: Attack) -> Row:
    odds, text = attack_odds(state, attack), attack_phrase(state, cast, attack)
    if not odds or attack.target is None:
        return Row(
            text,
            (
                "It will be in hand next round, with no penalty."
                if attack.weapon
                else "No attack this round.",
            ),
        )
    needed, field, fighter = odds.to_hit, state.field, state.fighters[attack.who]
    if not needed.dms:
        return _with_odds(
            Row(text, ("The coup de grace: a helpless enemy dies, with no throw.",), "close"), odds
        )
    others = {
        shot.target
        for shot in legal_attacks.shots_of(field, state.moves, attack)
        if shot.part in ("group", "splash")
    }
    facts = [
        f"{needed.target}+ with DM {signed(needed.total)}: {need_phrase(needed.need)}{TIMES[needed.throws]}",
        wound_text(needed),
    ]
    if attack.pulled:
        facts.append(PULLED)
    if others:
        facts.append(f"may also hit {len(others)} more")
    if field.ground.zero_g and not fighter.kit.animal:
        facts.append(f"{percent(chance(control_throw(field, fighter, attack).need or 0))} to keep control")
    at = field.range_between(fighter, state.fighters[attack.target])
    return _with_odds(Row(text, ("; ".join(facts), itemised(needed.dms, " · ")), at or ""), odds)


def doings(state: State, cast: Cast, side: int) -> list[str]:
    """What a side is doing, or did last round, with the tactics' reasons."""
    moves = list(state.moves.values()) or [each for each in state.last_orders if isinstance(each, Move)]
    alike: dict[tuple[str, str], list[int]] = {}
    for move in moves:
        fighter = state.fighters[move.who]
        if fighter.side == side and fighter.condition == "fighting":
            alike.setdefault((move_phrase(cast, move), move.reason.removeprefix("lesson")), []).append(
                move.who
            )
    lead = "" if state.moves else "Last round: "
    return [
        capital(
            f"{lead}{cast.do(whos, phrase)}{f': {reason_text(reason, cast.their(*whos))}' if reason else ''}."
        )
        for (phrase, reason), whos in alike.items()
    ]
