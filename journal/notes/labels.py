"""Words for DMs, dice, ranges and reasons, shared by the notes and the screens."""

from collections.abc import Iterable

from engine.basics.dice import chance
from engine.characters.upp import FULL_NAMES, PHYSICAL, Scores
from engine.core.prompts import DM, Roll, total_dm
from engine.equipment.gear import Range
from journal.basics.english import listed, percent, signed

DISTANCES: dict[Range, str] = {
    "close": "touching distance",
    "short": "1 to 5 metres",
    "medium": "6 to 50 metres",
    "long": "51 to 250 metres",
    "very long": "251 to 500 metres",
}
FOREGONE = "Only one result is possible, and no dice are thrown"
DETAILS = {
    ("armour", "none"): "no armour",
    ("untrained", "attacker"): "untrained",
    ("untrained", "defender"): "untrained defender",
    ("animals", "weapon"): "natural weapon",
    ("animals", "hide"): "the animal's hide",
    ("surprise", "leader"): "Leader",
    ("surprise", "tactics"): "Tactics",
    ("surprise", "military"): "military experience",
    ("surprise", "vehicle"): "a vehicle",
    ("surprise", "crowd"): "numbering eight or more",
    ("surprise", "herd"): "numbering ten or more animals",
    ("grenades", "not evading"): "thrower not evading",
    ("group", "flyer"): "flying target",
    ("unskilled", ""): "unskilled",
    ("unskilled", "Jack of All Trades"): "unskilled, with Jack of All Trades",
    ("stand-ins", "basic training-0"): "basic training",
    ("stand-ins", "instinct-0"): "instinct",
    ("situation", "preparation"): "preparation",
    ("morale", "leader's tactics"): "leader's Tactics",
    ("morale", "heavy casualties"): "over half down",
}
SHORT_NAMES = {
    "submachine gun": "SMG",
    "advanced combat rifle": "ACR",
    "light machine gun": "LMG",
    "light assault gun": "LAG",
    "hand grenade": "grenade",
}
RULES = {
    "range": "{} range",
    "escape": "{} range",
    "evading": "target evading",
    "parry": "{} parry",
    "drawing": "drawing",
    "weakened": "weakened blow",
    "group": "group hit",
    "situation": "the situation",
    "linked": "linked test",
}


def dm_label(dm: DM) -> str:
    if dm.rule == "required":
        return f"low {FULL_NAMES[dm.detail]}"
    if dm.rule in ("advantage", "checks"):
        return FULL_NAMES[dm.detail]
    return DETAILS.get((dm.rule, dm.detail)) or RULES.get(dm.rule, "{}").format(dm.detail)


def itemised(dms: Iterable[DM], between: str = ", ") -> str:
    return between.join(f"{dm_label(dm)} {signed(dm.value)}" for dm in dms)


def bracketed(dms: Iterable[DM]) -> str:
    items = ", ".join(f"{signed(dm.value)} for {dm_label(dm)}" for dm in dms)
    return f" ({items})" if items else ""


def dice_show(roll: Roll) -> str:
    """ "show 4 and 5", or "come to 9" where only the total was given."""
    return f"show {listed(roll.faces)}" if roll.faces else f"come to {roll.total}"


def with_a_throw(roll: Roll) -> str:
    return (
        "with no other result possible, and so no throw"
        if roll.by == "nobody"
        else f"with a throw of {roll.total}"
    )


def scores_text(scores: Scores) -> str:
    return "-".join(map(str, scores))


def need_phrase(need: int) -> str:
    """What 2D must show, and the chance of it."""
    if need <= 2 or need > 12:
        return "cannot miss" if need <= 2 else "cannot hit"
    return f"roll {need}{' or more' if need < 12 else ''} ({percent(chance(need))})"


def short_name(weapon: str) -> str:
    return SHORT_NAMES.get(weapon) or weapon.replace("automatic", "auto")


def named_scores(scores: Scores) -> str:
    names = PHYSICAL if len(scores) > 1 else ("hits",)
    return "  ".join(f"{name} {score:<2}" for name, score in zip(names, scores, strict=True))


def sum_text(roll: Roll, dm: int = 0) -> str:
    """A sum that reads right: "3 and 4, less 1, make 6"."""
    change = f", {'plus' if dm > 0 else 'less'} {abs(dm)}," if dm else ""
    if len(roll.faces) > 1:
        return f"{listed(roll.faces)}{change} make {roll.total + dm}"
    return f"{roll.total}{change} makes {roll.total + dm}" if dm else f"the throw is {roll.total}"


def trial_text(roll: Roll, dms: tuple[DM, ...], target: int) -> str:
    """What was needed and what was thrown, to follow a comma."""
    thrown = "no other result is possible" if roll.by == "nobody" else sum_text(roll, total_dm(dms))
    return f"needing {target}+{bracketed(dms)}: {thrown}"


def mode_text(rounds: int) -> str:
    return "single shots" if rounds == 1 else f"bursts of {rounds}"
