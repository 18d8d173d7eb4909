"""Words for DMs, dice, ranges and reasons, shared by the notes and the screens."""

from collections.abc import Iterable

from engine.abbreviated.mongoose import CHARACTERISTICS
from engine.dice import chance
from engine.gear import Range
from engine.prompts import DM, Roll
from engine.sheet import Sheet
from engine.upp import PHYSICAL, Scores
from journal.notes.english import PLURAL_GEAR, counted, listed, percent, signed

DISTANCES: dict[Range, str] = {
    "close": "touching distance",
    "short": "1 to 5 metres",
    "medium": "6 to 50 metres",
    "long": "51 to 250 metres",
    "very long": "251 to 500 metres",
}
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
    "parry": "parry",
    "drawing": "drawing",
    "weakened": "weakened blow",
    "group": "group hit",
    "situation": "the situation",
    "linked": "linked test",
}
REASONS = {
    "steady": "this range suits",
    "far": "{their} {weapon} can't hit from here",
    "near": "too near to use {their} {weapon}",
    "better": "a better range for {their} {weapon}",
    "safer": "a worse range for the enemy",
    "keeping": "to hold the range",
    "unready": "{their} {weapon} {is} not in hand yet",
    "empty": "{their} {weapon} {is} empty",
    "useless": "no way to hurt the enemy",
    "hopeless": "nobody on this side can hurt the enemy",
    "afraid": "no stomach for this",
    "broken": "morale has failed",
    "cornered": "too exposed to run",
    "reckless": "too fired up to stop",
    "rooted": "no way to get nearer",
    "best": "the best chance of felling a threat",
    "spread": "the others have their targets covered",
    "saving": "saves a combat blow at little cost",
    "reflec": "reflec would turn {their} {weapon}",
    "outdone": "better here than {their} {weapon}",
    "ready": "wants it in hand for next round",
    "evading": "busy evading",
    "no hit": "no attack could hit",
    "lesson": "",
    "unarmed": "nothing else worth using",
    "merciless": "nobody else in reach, and no mercy",
    "thrown": "{their} {weapon} will do more thrown",
    "clubbed": "{their} {weapon} will do more as a club",
}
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


def gear_text(sheet: Sheet) -> str:
    weapons = [
        f"{name} with {listed(sheet.fittings[name])}" if name in sheet.fittings else name
        for name in sheet.weapons
    ]
    return f"{listed(weapons) or 'unarmed'}; {armour_text(sheet)}"


def armour_text(sheet: Sheet) -> str:
    return " over ".join(sorted(sheet.armour, key=lambda name: name == "reflec")) or "no armour"


def condition_text(sheet: Sheet) -> str:
    """What past fights have left on a sheet."""
    if sheet.dead:
        return "dead"
    parts = (
        [f"{'seriously ' * sheet.serious}wounded, at {scores_text(sheet.wounded)}"] if sheet.wounded else []
    )
    parts += [f"{counted(sheet.days_of_care, 'more day')} of care needed"] * bool(sheet.days_of_care)
    parts += [f"{left} in the {gun}" for gun, left in sheet.loaded.items()]
    return "; ".join(parts + [f"ablat worn by {sheet.ablat_wear}"] * bool(sheet.ablat_wear))
