"""The field of a Classic fight: the bands above, and everyone's scores below."""

from functools import partial

from engine.core.prompts import total_dm
from engine.systems.classic.model.fighter import Fighter
from engine.systems.classic.model.state import State
from journal.basics.english import counted, signed
from journal.notes.cast import Cast
from journal.notes.labels import short_name
from journal.notes.sheets import armour_text
from tui.systems.classic.bands import BOXED, WITH_A_MINIATURE, BandsView, Fire
from tui.systems.question import both_sides, colour_of_side
from tui.systems.scene import Drawing, Heights, Spotlight
from tui.systems.scores import ScoresView, mark_of_side
from tui.widgets.text import BLANK, joined, line

GROUND_AND_RULER = 2
LEAST_BANDS, FAIR_BANDS = 3, 4
A_CROWD = 20
"""With so many, the bands come before the list of scores, and each side's losses are always counted."""


def heights(state: State) -> Heights:
    """They go by the size of the fight alone, so that the screen holds still from one step to the next."""
    everyone = len(state.fighters)
    larger_side = max(sum(each.side == side for each in state.fighters) for side in (0, 1))
    return Heights(
        LEAST_BANDS + 2, FAIR_BANDS + min(larger_side + 1, 6), _tallest(larger_side) + everyone + 2
    )


def _tallest(stack: int) -> int:
    return WITH_A_MINIATURE * max(3, stack) + GROUND_AND_RULER


def field_drawing(state: State, spotlight: Spotlight, width: int, height: int) -> Drawing:
    scores = ScoresView(state, spotlight, partial(doing, state))
    if not state.on_the_bands or height < LEAST_BANDS:
        return Drawing(scores.lines(width, height))
    crowded = len(state.fighters) >= A_CROWD
    share = height // 2 if crowded else height // 3
    for_bands = max(FAIR_BANDS, share) if height >= 2 * FAIR_BANDS else LEAST_BANDS
    counts = scores.counts(width) if crowded else []
    if everyone := scores.table(width, height - for_bands - len(counts)):
        below = counts + everyone
    else:
        below = scores.summary(width, min(height - for_bands, max(2, height * 2 // 5)))
    if height - len(below) > 2 * BOXED + GROUND_AND_RULER:
        below.insert(0, BLANK)
    bands = BandsView(
        state, _viewer(state, spotlight), _fires(state, spotlight), width, height - len(below)
    ).drawing()
    sides = [
        line((f"{mark_of_side(state, side)} {state.encounter.sides[side].name}", colour_of_side(state, side)))
        for side in both_sides(state)
        if len(state.fighters) > 2
    ]
    return Drawing(
        bands.lines + below, _how_far(state), [*bands.legend, *([joined("  ", sides)] if sides else [])]
    )


def _viewer(state: State, spotlight: Spotlight) -> Fighter:
    if state.wound:
        return state.fighters[state.wound.attack.shot.who]
    if spotlight.focus is not None:
        return state.fighters[spotlight.focus]
    return (state.field.standing(state.player_side) or state.fighters)[0]


def _fires(state: State, spotlight: Spotlight) -> list[Fire]:
    """The attack that is on the table, until anyone moves, and the one that is being aimed."""
    thrown, fires = spotlight.thrown and (spotlight.thrown.aimed or spotlight.thrown), []
    unmoved = state.thrown or state.stage == "move" or state.ended or state.loud_coup
    if thrown and thrown.who is not None and thrown.whom is not None and unmoved:
        fires.append(Fire(thrown.who, thrown.whom, "hit" if thrown.hit else "miss"))
    if spotlight.focus is not None and spotlight.target is not None:
        fires.append(Fire(spotlight.focus, spotlight.target, "next"))
    elif state.stage == "resolve" and state.shots and not state.wound:
        fires.append(Fire(state.shots[0].who, state.shots[0].target, "next"))
    return fires


def _how_far(state: State) -> str:
    field = state.field
    if not (field.standing(0) and field.standing(1)):
        return ""
    pairs = [(each, field.nearest_enemy(each)) for each in field.standing(0)]
    one, other = min(
        pairs, key=lambda pair: (abs(pair[0].band - pair[1].band), not field.in_contact(pair[0]))
    )
    at, gap = field.range_between(one, other), abs(one.band - other.band)
    apart = f"{counted(gap, 'band')} apart" if gap else "in contact" if at == "close" else "in the same band"
    nearest = "nearest are " if len(field.bands(0)) + len(field.bands(1)) > 2 else ""
    weightless = ", zero-G" if field.ground.zero_g else ""
    return f"{nearest}{apart}, {at} range{weightless}" if at else f"{nearest}{apart}"


def doing(state: State, who: int) -> list[str]:
    """What is unusual about a fighter, and then their weapon and armour."""
    fighter, move = state.fighters[who], state.moves.get(who)
    marks = {
        "held": state.field.is_held(who),
        "tumbling": fighter.adrift,
        "evading": move and move.evading,
        f"in {fighter.cover}": fighter.cover != "none",
        "wary": fighter.mood == "wary",
        "fleeing": state.field.fleeing(fighter),
        "busy": max(fighter.busy, default=0) >= max(1, state.round),
    }
    words = [mark for mark, applies in marks.items() if applies]
    if state.field.contacts and state.field.in_contact(fighter):
        words.append(f"close to {Cast(state).short[state.field.nearest_enemy(fighter).id]}")
    words += [f"DM {signed(total_dm(dms))}" for dms in (fighter.dms.own, fighter.dms.against) if dms]
    return [*words, *_in_hand(fighter), armour_text(state.sheets[who])]


def _in_hand(fighter: Fighter) -> list[str]:
    weapon, slot = fighter.in_hand.weapon, fighter.kit.slot(fighter.held)
    if slot is None and not fighter.kit.animal:
        return ["unready" if len(fighter.kit.arms) > 1 else "unarmed"]
    if weapon.gun and slot is not None:
        return [f"{short_name(weapon.name)} {fighter.loaded[slot]}"]
    return [short_name(weapon.name), *([] if fighter.kit.tireless else [counted(fighter.blows, "blow")])]
