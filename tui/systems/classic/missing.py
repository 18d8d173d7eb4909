"""Why an order that a player might expect is not offered."""

from engine.equipment.gear import RANGES
from engine.systems.classic.model.orders import Action, Attack, Move
from engine.systems.classic.model.state import State
from engine.systems.classic.rules import legal_actions, legal_attacks, legal_moves
from journal.notes.cast import Cast
from journal.notes.classic.reasons import WHY_NOT

Missing = list[tuple[str, str]]
"""For each: the id of the rule that forbids it, and the words for that."""


def missing(state: State, why: str, who: int) -> Missing:
    """What a fighter might expect to be offered and is not."""
    field, fighter = state.field, state.fighters[who]
    enemies = field.enemies(fighter)
    if who not in state.moves and why != "move":
        return []
    tries: dict[str, list[str | None]] = {}
    if why == "move":
        tries["Standing or closing"] = [legal_moves.forbidden_by(field, Move(who, "stand"))]
        running = legal_moves.forbidden_by(field, Move(who, "open", enemies[0].id, run=True))
        # A wall stops only running away, and is plain to see on the field.
        tries["Running"] = [None if running == "wall" else running]
        tries[f"The {fighter.held}"] = [legal_moves.forbidden_by(field, Move(who, "reload"))]
        at = field.range_between(fighter, enemies[0])
        # With nothing in reach the attack is never asked for, so this is the place to say why.
        if not any(at and arm.weapon.range[RANGES.index(at)] is not None for arm in fighter.kit.arms):
            tries |= {f"The {arm.weapon.name}": ["out of reach"] for arm in fighter.kit.carried}
    else:
        for arm in fighter.kit.carried:
            attacks = [
                Attack(who, arm.weapon.name, each.id, weak) for each in enemies for weak in (False, True)
            ]
            tries[f"The {arm.weapon.name}"] = [
                legal_attacks.forbidden_by(field, state.moves, each) for each in attacks
            ]
    found = []
    for what, rules in tries.items():
        if all(rules) and (rule := rules[0]) in WHY_NOT:
            at = field.range_between(fighter, enemies[0])
            where = f" at {at} range" if at else " that far"
            found.append((rule, f"{what} {WHY_NOT[rule]}{where if rule == 'out of reach' else ''}."))
    return found


def beyond_reach(state: State, cast: Cast, who: int) -> Missing:
    """As `missing`, for each weapon that can reach some enemies but not others."""
    if who not in state.moves:
        return []
    field, fighter, found = state.field, state.fighters[who], []
    for weapon in [arm.weapon.name for arm in fighter.kit.carried]:
        rules = {
            each.id: legal_attacks.forbidden_by(field, state.moves, Attack(who, weapon, each.id))
            for each in field.enemies(fighter)
        }
        far = [enemy for enemy, rule in rules.items() if rule == "out of reach"]
        if far and not all(rule in ("out of reach", "hidden") for rule in rules.values()):
            # They may be too near as well as too far, as for a grenade.
            ranges = {field.range_between(fighter, field.fighters[enemy]) for enemy in far}
            where = f"at {at} range" if len(ranges) == 1 and (at := ranges.pop()) else "from here"
            words = f"The {weapon} can't be used on {cast.names(sorted(far))} {where}."
            found.append(("out of reach", words))
    return found


def beyond_the_book(state: State, why: str, who: int) -> Missing:
    """Each of our own orders that is not offered. These are many, so they are given only when the player asks."""
    field, fighter = state.field, state.fighters[who]
    enemy = field.nearest_enemy(fighter)
    if why == "move":
        moves = {
            "Taking cover": Move(who, "cover"),
            "Leaving": Move(who, "leave"),
            "Opening the range": Move(who, "open", enemy.id),
        }
        rules = {what: legal_moves.forbidden_by(field, move) for what, move in moves.items()}
    else:
        near = [*field.out_of_it(fighter.band), fighter]
        friend = next(each for each in near if each.side == fighter.side)
        actions = {
            "Grabbing": Action(who, "grab", enemy.id),
            "First aid": Action(who, "first aid", friend.id),
            "Carrying": Action(who, "carry", friend.id),
            "Picking up a weapon": Action(who, "pick up", near[0].id, near[0].kit.arms[0].weapon.name),
            "Demanding surrender": Action(who, "demand"),
        }
        rules = {
            what: legal_actions.forbidden_by(field, state.moves, action) for what, action in actions.items()
        }
    found = [(rule, f"{what} {WHY_NOT[rule]}.") for what, rule in rules.items() if rule and rule in WHY_NOT]
    if why != "move" and field.range_between(fighter, enemy) not in ("close", "short"):
        found.append(("pulled blows", "Pulling a blow needs an enemy within reach of a fist or a club."))
    return found
