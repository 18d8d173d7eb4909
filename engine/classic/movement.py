"""Movement: each side declares unseen, and then all move together."""

from collections.abc import Iterator

from engine.classic import animals
from engine.classic.bands import positions_after
from engine.classic.events import REACHED, Fetched, Left, Moved, MovesShown, OrdersGiven, Ran, Reloaded
from engine.classic.state import Field, Fighter, State, pair
from engine.orders import Move
from engine.procedure import Events, Next
from engine.prompts import Ordered, Orders, Roll, Throw

SHOWN = MovesShown()


def barred(field: Field, move: Move) -> str | None:
    """The id of the rule that forbids a move, if any does."""
    fighter, status = field.fighters[move.who], move.status
    travels = status == "close" or status == "open"
    if field.fleeing(fighter) and status not in ("open", "evade", "surrender"):
        return "broken"
    if (move.hasty and status != "reload") or (
        not travels and (move.run or move.contact or move.enemy is not None)
    ):
        return "no such order"
    if travels:
        return _travel_barred(field, fighter, move)
    if status == "reload":
        return _reload_barred(fighter, move)
    if (status == "hide" and fighter.cover == "none") or (
        status == "fetch" and not within_reach(field, fighter)
    ):
        return "no such order"
    return "animal" if status == "surrender" and fighter.kit.animal else None


def _travel_barred(field: Field, fighter: Fighter, move: Move) -> str | None:
    if move.enemy is None or not 0 <= move.enemy < len(field.fighters):
        return "no target"
    enemy = field.fighters[move.enemy]
    to_the_fallen = move.status == "close" and move.contact and (enemy.helpless or enemy.down)
    if enemy.side == fighter.side or not (enemy.condition == "fighting" or to_the_fallen):
        return "no target"
    if fighter.kit.animal and (move.run or not fighter.kit.animal.speed):
        return "animal"
    if move.run and not (fighter.blows or fighter.kit.tireless):
        return "winded"
    if (
        move.status == "open"
        and move.contact
        and (move.run or pair(move.who, move.enemy) not in field.contacts)
    ):
        return "no such order"
    return None


def within_reach(field: Field, fighter: Fighter) -> str | None:
    """A thrown weapon that can now be fetched: in this band, and at close range to its target, if still there."""
    for weapon, band, at_whom in fighter.thrown:
        target = field.fighters[at_whom]
        beside = target.condition not in ("escaped", "withdrawn") and target.band == band
        if fighter.band == band and (not beside or field.range_between(fighter, target) == "close"):
            return weapon
    return None


def _reload_barred(fighter: Fighter, move: Move) -> str | None:
    slot, weapon = fighter.kit.slot(fighter.held), fighter.in_hand.weapon
    if slot is None or fighter.loaded[slot] == weapon.magazine or (move.hasty and not weapon.hasty_reload):
        return "no such order"
    return None if fighter.spare[slot] else "no spare"


def options(field: Field, who: int, enemies: list[Fighter] | None = None) -> list[Move]:
    """Every legal move, naming each of `enemies`, or by default each enemy from the nearest out."""

    def candidates() -> Iterator[Move]:
        yield Move(who, "stand")
        yield Move(who, "evade")
        for enemy in enemies or field.enemies(field.fighters[who]):
            for status in ("close", "open"):
                for contact in (False, True):
                    for run in (False, True):
                        yield Move(who, status, enemy.id, run, contact)
        me = field.fighters[who]
        for each in field.fighters:
            wanted = each.helpless or any(each.down and each.id == at_whom for *_, at_whom in me.thrown)
            if wanted and each.side != me.side and field.range_between(me, each) == "short":
                yield Move(who, "close", each.id, contact=True)
        yield Move(who, "hide")
        yield Move(who, "fetch")
        yield Move(who, "reload")
        yield Move(who, "reload", hasty=True)
        yield Move(who, "surrender")

    return [move for move in candidates() if not barred(field, move)]


def movers(state: State, side: int) -> tuple[int, ...]:
    return tuple([each.id for each in state.field.standing(side) if state.acts(each)])


def ask(state: State) -> Next:
    field = state.field
    if undecided := animals.ask(state):
        return undecided
    for side in state.sides_to_go():
        if who := movers(state, side):
            return Orders("move", side, who)
    events: Events = [SHOWN]
    moves = [order for order in state.hidden if isinstance(order, Move)]
    for move in moves:
        fighter = field.fighters[move.who]
        if move.run and not fighter.kit.tireless:
            events.append(Ran(move.who, fighter.blows - 1))
        elif move.status == "reload":
            events.append(_reload(fighter, move))
        elif move.status == "fetch":
            events.append(Fetched(move.who, within_reach(field, fighter) or ""))
        elif move.status == "surrender":
            events.append(Left(move.who, "surrendered"))
    if field.settings.movement == "before-attacks":
        events += land(field, moves)
    return [*events, REACHED["declare"]]


def answer(state: State, prompt: Orders | Throw, reply: Ordered | Roll) -> Events:
    if isinstance(prompt, Throw) and isinstance(reply, Roll):
        return animals.answer(state, prompt, reply)
    assert isinstance(prompt, Orders) and isinstance(reply, Ordered)
    return [OrdersGiven(prompt.side, reply.orders)]


def _reload(fighter: Fighter, move: Move) -> Reloaded:
    slot, weapon = fighter.kit.slot(fighter.held), fighter.in_hand.weapon
    assert slot is not None
    to_go = 0 if move.hasty else (fighter.reloading or weapon.reload_rounds) - 1
    if to_go:
        return Reloaded(fighter.id, weapon.name, to_go, fighter.loaded[slot], fighter.spare[slot])
    return Reloaded(fighter.id, weapon.name, 0, weapon.magazine, fighter.spare[slot] - 1)


def land(field: Field, moves: list[Move]) -> Events:
    """Move everyone. Whoever opens the range beyond all pursuit has escaped."""
    if all(move.enemy is None for move in moves):
        return []
    bands, contacts = positions_after(field, moves)
    after = field.placed(bands, tuple(sorted(contacts)))
    nearest = [(each, after.enemies(each)[:1]) for each in after.fighters]
    ranges = tuple([after.range_between(each, enemy[0]) if enemy else None for each, enemy in nearest])
    events: Events = [Moved(tuple(bands), ranges, after.contacts)]
    for move in moves:
        fighter, enemy = nearest[move.who]
        if move.status == "open" and fighter.condition == "fighting" and enemy and not ranges[move.who]:
            watchers = (each for each in after.fighters if each.side != fighter.side and each.conscious)
            if not any(after.range_between(fighter, each) for each in watchers):
                events.append(Left(move.who, "escaped"))
    return events
