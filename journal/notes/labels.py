"""Words for DMs, dice, ranges and reasons, shared by the notes and the screens."""

from collections.abc import Iterable

from engine.abbreviated.mongoose import CHARACTERISTICS
from engine.dice import chance
from engine.gear import Range
from engine.prompts import DM, Roll
from engine.upp import PHYSICAL, Scores
from journal.notes.english import PLURAL_GEAR, listed, percent, signed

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
    ("surprise", "crowd"): "being eight or more",
    ("surprise", "herd"): "being ten or more animals",
    ("group", "flyer"): "flying target",
    ("unskilled", ""): "unskilled",
    ("unskilled", "Jack of All Trades"): "unskilled, with Jack of All Trades",
    ("stand-ins", "basic training-0"): "basic training",
    ("stand-ins", "instinct-0"): "instinct",
    ("situation", "preparation"): "preparation",
    ("morale", "leader's tactics"): "leader's Tactics",
    ("morale", "heavy casualties"): "over half down",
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
REASONS = {
    "steady": "this range suits",
    "far": "{their} {weapon} can't hit from here",
    "near": "this is too near for {their} {weapon}",
    "better": "that range suits {their} {weapon} better",
    "safer": "that range suits the enemy less",
    "keeping": "that will hold the range",
    "unready": "{their} {weapon} {is} not in hand yet",
    "empty": "{their} {weapon} {is} empty",
    "useless": "there is no way to hurt the enemy",
    "hopeless": "nobody on that side can hurt the enemy",
    "afraid": "fear has the upper hand",
    "broken": "morale has failed",
    "cornered": "it is too exposed to run",
    "reckless": "blood is up",
    "rooted": "there is no way to get nearer",
    "best": "it is the best chance of felling a threat",
    "spread": "the other targets are covered",
    "saving": "a weakened blow loses little and saves a full one",
    "reflec": "reflec would turn {their} {weapon}",
    "outdone": "it is better here than {their} {weapon}",
    "ready": "it will be wanted next round",
    "evading": "an evader cannot attack",
    "no hit": "no attack could hit",
    "unarmed": "nothing else is worth using",
    "merciless": "nobody else is in reach",
    "thrown": "{their} {weapon} will do more thrown",
    "clubbed": "{their} {weapon} will do more as a club",
}
"""Each can follow "because"."""
BARS = {
    "out of reach": "can't reach",
    "empty": "is empty",
    "evading": "can't be used while evading",
    "reloading": "can't be used while reloading",
    "running": "can't be used on the run",
    "hiding": "can't be used while staying down",
    "fetching": "can't be used while fetching a weapon",
    "hidden": "has no target in sight",
    "thrown away": "lies where it was thrown",
    "winded": "needs a combat blow, and none is left",
    "no spare": "has no spare ammunition",
    "broken": "is barred to a side whose morale has broken",
    "animal": "is not open to this animal",
}


def dm_label(dm: DM) -> str:
    if dm.rule in ("required", "advantage", "checks"):
        return "low " * (dm.rule == "required") + next(
            name for name, short in CHARACTERISTICS.items() if short == dm.detail
        )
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


def reason_text(reason: str, their: str) -> str:
    rule, _, weapon = reason.partition(":")
    words = {"their": their, "weapon": weapon, "is": "are" if weapon in PLURAL_GEAR else "is"}
    return REASONS.get(rule, "").format_map(words)


def need_phrase(need: int) -> str:
    """What 2D must show, and the chance of it."""
    if need <= 2 or need > 12:
        return "cannot miss" if need <= 2 else "cannot hit"
    return f"roll {need}{' or more' * (need < 12)} ({percent(chance(need))})"


def short_name(weapon: str) -> str:
    return weapon.replace("submachine gun", "SMG").replace("automatic", "auto")


def named_scores(scores: Scores) -> str:
    names = PHYSICAL if len(scores) > 1 else ("hits",)
    return "  ".join(f"{name} {score:<2}" for name, score in zip(names, scores, strict=True))
