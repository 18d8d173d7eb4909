"""The moves of those who have no fight to weigh: they are leaving, reloading, or being kept from harm."""

from msgspec.structs import replace

from engine.systems.classic.model.field import Field
from engine.systems.classic.model.fighter import Fighter
from engine.systems.classic.model.orders import Move
from engine.systems.classic.rules.legal_attacks import unusable
from engine.systems.classic.rules.legal_moves import forbidden_by
from engine.systems.classic.tactics.outlook import Outlook
from engine.systems.classic.tactics.prospects import is_hopeless, percent_to_win
from engine.systems.classic.tactics.reach import AWAY, CLOSE, SHORT, reach, worth_in_mode
from engine.systems.classic.tactics.survey import Seen, Survey

POOR = 0.1
"""An attack worth less than this is hardly an attack."""
TOO_HOT = 0.4
"""The risk above which nobody stops for a fallen friend."""


def _first_legal(field: Field, reason: str, *moves: Move) -> Move | None:
    return next((replace(move, reason=reason) for move in moves if not forbidden_by(field, move)), None)


def _ways_out(field: Field, me: Seen) -> list[Move]:
    who = me.fighter.id
    if field.ground.walled:
        return [Move(who, "leave", run=True), Move(who, "leave")]
    return [Move(who, "open", me.nearest.id, run=True), Move(who, "open", me.nearest.id)]


def is_beyond_the_book(field: Field, side: int) -> bool:
    """Whether a place or the side's aim calls for our own orders. A plain fight outdoors does not."""
    return field.ground.named or field.parties[side].objective.goal != "defeat"


def would_take_cover(field: Field, side: int) -> bool:
    """In a plain fight, only if the enemy has taken cover first."""
    return is_beyond_the_book(field, side) or "cover" in field.parties[1 - side].tried


def is_the_last_one_up(survey: Survey, me: Seen) -> bool:
    """Someone must stay up to fight, or to hold the ground. It is whoever is worth most."""
    return me is max(survey.sides[me.fighter.side], key=lambda each: each.value)


def bound_move(survey: Survey, me: Seen, undaunted: bool = False) -> Move | None:
    """The `undaunted` fight on however hopeless it looks."""
    field, fighter = survey.field, me.fighter
    who, party = fighter.id, field.parties[fighter.side]
    if field.holds and field.hold_of(who):
        return Move(who, "stand", reason="grappling")
    if field.fleeing(fighter):
        reason = "broken" if fighter.side in field.broken else "afraid"
        return _first_legal(
            field, reason, *_ways_out(field, me), Move(who, "open", me.nearest.id), Move(who, "evade")
        )
    if party.objective.goal == "escape" and (move := _escaping(survey, me)):
        return move
    if (
        party.player
        and fighter.kit.temperament != "reckless"
        and not undaunted
        and is_hopeless(survey, fighter.side)
        and (move := _giving_up(survey, me))
    ):
        return move
    if fighter.kit.protected and (move := _keeping_safe(survey, me)):
        return move
    if (
        fighter.kit.temperament == "cowardly"
        and fighter.blooded
        and (move := _first_legal(field, "afraid", *_ways_out(field, me)))
    ):
        return move
    return _rearming(survey, me) if fighter.thrown or fighter.in_hand.weapon.gun else None


def _escaping(survey: Survey, me: Seen) -> Move | None:
    field, fighter = survey.field, me.fighter
    if fighter.band in field.ground.exits and me.range == CLOSE:
        # Nobody can go through a door with an enemy on them.
        return None
    stand = Move(fighter.id, "stand")
    if (
        fighter.carrying is None
        and bearer_for(field, fighter) is not None
        and Outlook(survey, me).plan(stand).danger.risk < TOO_HOT
    ):
        return replace(stand, reason="fallen friend")
    return _first_legal(field, "escape", *_ways_out(field, me))


def bearer_for(field: Field, fighter: Fighter) -> int | None:
    """The fallen friend whom a fighter should carry, if each of the living in the band gets one bearer."""
    beside = field.bands(fighter.side)[fighter.band]
    carried = {each.carrying for each in beside}
    fallen = [
        each.id
        for each in field.out_of_it(fighter.band)
        if each.side == fighter.side and each.down and each.condition != "dead" and each.id not in carried
    ]
    free = [each.id for each in beside if each.carrying is None and not each.kit.animal]
    return dict(zip(free, fallen, strict=False)).get(fighter.id)


def _giving_up(survey: Survey, me: Seen) -> Move | None:
    """Withdraw if the enemy can hardly stop it, and otherwise yield."""
    field, side = survey.field, me.fighter.side
    percent = percent_to_win(survey, side)
    under_fire = survey.firepower[1 - side] / len(survey.sides[side])
    near_a_door = any(abs(band - me.fighter.band) <= 2 for band in field.ground.exits)
    can_get_away = under_fire < (3 * POOR if near_a_door else POOR / 2)
    return (withdrawing(survey, me, percent) if can_get_away else None) or yielding(survey, me, percent)


def withdrawing(survey: Survey, me: Seen, percent: int) -> Move | None:
    return _first_legal(survey.field, f"withdraw::{percent}", *_ways_out(survey.field, me))


def yielding(survey: Survey, me: Seen, percent: int) -> Move | None:
    if all(each.fighter.kit.animal for each in survey.sides[1 - me.fighter.side]):
        return None
    return _first_legal(survey.field, f"yield::{percent}", Move(me.fighter.id, "surrender"))


def _keeping_safe(survey: Survey, me: Seen) -> Move | None:
    field, who = survey.field, me.fighter.id
    guards = [each for each in survey.sides[me.fighter.side] if not each.fighter.kit.protected]
    back = Move(who, "open", me.nearest.id)
    if not guards or (me.range <= SHORT and forbidden_by(field, back)):
        # They are cornered.
        return None
    sheltering = [Move(who, "hide"), Move(who, "cover"), Move(who, "evade")]
    in_front = me.gap <= min(each.gap for each in guards) and me.fighter.cover == "none"
    return _first_legal(
        field, "protected", *([back, *sheltering] if in_front or me.range <= SHORT else sheltering)
    )


def move_of_the_harmless(survey: Survey, me: Seen) -> Move:
    """For one who cannot hurt the enemy from anywhere."""
    field, who, side = survey.field, me.fighter.id, me.fighter.side
    if field.parties[side].objective.goal == "hold" or any(each.power for each in survey.sides[side]):
        hiding = [] if is_the_last_one_up(survey, me) else [Move(who, "hide")]
        back = [Move(who, "open", me.nearest.id)] if me.range <= SHORT else []
        move = _first_legal(field, "useless", *back, *hiding, Move(who, "evade"))
    else:
        move = _first_legal(
            field, "hopeless", *_ways_out(field, me), Move(who, "surrender"), Move(who, "evade")
        )
    assert move
    return move


def _rearming(survey: Survey, me: Seen) -> Move | None:
    field, fighter = survey.field, me.fighter
    who, arm, slot = fighter.id, fighter.in_hand, fighter.kit.slot(fighter.held)
    enemy = survey.seen[me.nearest.id]
    spare = slot is not None and fighter.spare[slot]
    empty = slot is not None and unusable(fighter, slot, arm) == "empty"
    if not (fighter.thrown or (spare and (empty or arm.kinds_of_ammo))):
        return None
    attack = reach(me.profile, enemy.profile).now[me.range]
    if attack < POOR and (move := _first_legal(field, "unarmed", Move(who, "fetch"))):
        return move
    if not spare:
        return None
    ammo, better = _best_ammo(field, me, enemy)
    if not empty:
        return (
            Move(who, "reload", ammo=ammo, reason=f"ammo:{fighter.held}:{ammo}") if ammo and better else None
        )
    if attack >= 3 * POOR:
        return None
    calm = not fighter.reloading and not ammo and reach(enemy.profile, me.profile).now[me.range] < 3 * POOR
    return _first_legal(
        field,
        f"empty:{fighter.held}",
        Move(who, "reload", hasty=calm, ammo=ammo),
        Move(who, "reload", ammo=ammo),
    )


def _best_ammo(field: Field, me: Seen, enemy: Seen) -> tuple[str, bool]:
    """Another kind that would serve better, if any, and whether by so much that it is worth a round to load."""
    fighter, arm = me.fighter, me.fighter.in_hand
    gentle = me.profile.attacker.gentle

    def serves(ammo: str) -> float:
        mode = arm.set_to(ammo)
        return (
            0.0
            if gentle and mode.deadly
            else worth_in_mode(
                field, fighter, mode, enemy.fighter, min(me.range, AWAY - 1) if not gentle else SHORT
            )
        )

    worths = {ammo: serves(ammo) for ammo in arm.kinds_of_ammo}
    best = max(worths, key=worths.__getitem__, default="")
    if not best or worths[best] <= worths[arm.weapon.ammo]:
        return "", False
    return best, worths[best] > max(POOR, 3 * worths[arm.weapon.ammo])
