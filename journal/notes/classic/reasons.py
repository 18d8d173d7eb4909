"""Why the tactics chose an order, and why an order is not offered."""

import re

from journal.basics.english import PLURAL_GEAR, verb

HIGHEST_THROW = 12
REASONS = {
    "stands": "{their} {weapon} {needs} {0} from here",
    "waits": "the enemy is likely to move to {1} range, where {their} {weapon} {needs} {0}",
    "better": "{their} {weapon} {here} from here, and {then} {1} at {2} range",
    "quarry": "against that enemy {their} {weapon} {here} from here, and {then} {1} at {2} range",
    "harder": "{their} {weapon} will do more harm at {0} range",
    "fending": "the enemy is likely to rush in, and this holds them at {1} range, where {their} {weapon} {needs} {0}",
    "nearer": "the fight can only be won from nearer",
    "safer": "the chance of being felled is {0}% standing here, and {1}% that way",
    "keeping": "that should leave them at {1} range, where {their} {weapon} {needs} {0}",
    "keeps back": "going in would risk more than it gains; the risk here is {0}%",
    "too costly": "{their} {weapon} would need {0} at {1} range, where the chance of being felled is {2}%",
    "not needed": "{their} {weapon} would need {0} at {1} range, which is not worth the going",
    "shelter": "cover is -4 to the enemy's attacks",
    "empty": "{their} {weapon} {is} empty",
    "ammo": "{0} would do far more here",
    "useless": "there is no way to hurt the enemy",
    "hopeless": "nobody on that side can hurt the enemy",
    "withdraw": "the chance of winning is about {0}%, and there is still time to get away",
    "yield": "the chance of winning is about {0}%, and there is no safe way out",
    "wins more": "this order won {0} of {1} trial fights, against {2} for the first idea",
    "loses fewer": "this order left {0} of the side down over {1} trial fights, against {2} for the first idea",
    "escape": "the aim is to get away",
    "stop them": "they must not get away",
    "fallen friend": "a fallen friend can still be carried out",
    "protected": "the others are here to do the fighting",
    "grappling": "nobody in a hold can move",
    "held": "two more rounds in the hold make a prisoner",
    "subdue": "nobody is to be killed",
    "upper hand": "the enemy is at a loss, and may give up",
    "aid": "a friend can be back on their feet this round",
    "afraid": "fear has the upper hand",
    "broken": "morale has failed",
    "cornered": "it is too exposed to run",
    "reckless": "blood is up",
    "best": "it needs {0}, and is the best chance of felling someone",
    "threat": "that is their most dangerous fighter, and it needs {0}",
    "spread": "nobody else is attacking that one, and it needs {0}",
    "saving": "a weakened blow loses little and saves a full one",
    "reflec": "reflec would turn {their} {weapon}",
    "outdone": "it needs {0} as it is drawn, and will do more than {their} {weapon}",
    "punch": "{their} {weapon} {here} at {2} range, and a punch needs {1}",
    "wild punch": "no weapon could hit from here, and a punch would be wasted",
    "ready": "it will be wanted next round",
    "evading": "an evader cannot attack",
    "no hit": "no attack could hit",
    "unarmed": "nothing else is worth using",
    "merciless": "nobody else is in reach",
    "thrown": "{their} {weapon} will do more thrown",
    "clubbed": "{their} {weapon} will do more as a club",
    # Fights stored by earlier releases have these, with no figures.
    "steady": "the range was right",
    "far": "{their} {weapon} can't hit from here",
    "near": "this is too near for {their} {weapon}",
    "unready": "{their} {weapon} {is} not in hand yet",
    "rooted": "there is no way to get nearer",
}
"""Each can follow "because". A reason is stored as its id, a weapon and its figures, with colons between."""
DRAWN = "drawn "
"""It goes before the id when the weapon is not yet in hand."""
WITHOUT_FIGURES = {
    "better": "that range suits {their} {weapon} better",
    "safer": "that range suits the enemy less",
    "keeping": "that will hold the range",
    "best": "it is the best chance of felling a threat",
    "spread": "others are attacking the rest",
    "outdone": "it is better here than {their} {weapon}",
}
COMPARISONS = ("better", "quarry", "punch")
"""These set one throw beside another. The first may be out of reach."""
NEEDS_AT: dict[str, tuple[int, ...]] = dict.fromkeys(
    (
        "stands",
        "waits",
        "keeping",
        "fending",
        "too costly",
        "not needed",
        "best",
        "threat",
        "spread",
        "outdone",
    ),
    (0,),
) | dict.fromkeys(COMPARISONS, (1,))
"""Which of a reason's figures are throws needed."""


WHY_NOT = {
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
    "no spare": "can't be reloaded, for want of spare ammunition",
    "broken": "is barred to a side whose morale has broken",
    "animal": "is not open to this animal",
    "taken": "has been taken",
    "needs battle dress": "can only be fired in battle dress",
    "resting": "fires only every second round",
    "no effect": "can do nothing against that armour",
    "adrift": "can't be used while out of control",
    "carrying": "is barred to someone who is carrying a friend",
    "holding": "is barred to someone who has another in a hold",
    "held": "is barred to someone who is being held",
    "something else": "is barred to someone who is busy all round",
    "wall": "is stopped by the wall",
    "no exit": "needs a way out, and there is none",
    "no cover": "needs cover, and there is none here",
    "nobody near": "needs someone who is down in the same band",
    "no medic": "needs Medical-1",
    "past first aid": "is for the unconscious who are not seriously wounded, once each",
    "not in contact": "needs close range",
    "cannot be held": "does not work on animals or battle dress",
    "deaf to it": "means nothing to animals",
    "asked twice": "can be tried only twice in a fight",
    "out of earshot": "carries only to medium range",
    "no upper hand": "needs as many standing, as well armed, and an enemy at a loss",
}


def reason_text(reason: str, their: str) -> str:
    rule, weapon, figures = _parts(reason.removeprefix(DRAWN))
    many = weapon in PLURAL_GEAR
    if reason.startswith(DRAWN):
        weapon += ", once drawn,"
    words = {"their": their, "weapon": weapon, "is": "are" if many else "is", "needs": verb("need", many)}
    if not figures:
        return (WITHOUT_FIGURES.get(rule) or REASONS.get(rule, "")).format_map(words)
    if rule in COMPARISONS:
        can_hit = int(figures[0]) <= HIGHEST_THROW
        words["here"] = f"{words['needs']} {max(2, int(figures[0]))}" if can_hit else "can't hit"
        words["then"] = "only" if can_hit and int(figures[1]) < int(figures[0]) else words["needs"]
    shown = [max(2, int(each)) if at in NEEDS_AT.get(rule, ()) else each for at, each in enumerate(figures)]
    return REASONS.get(rule, "").format(*shown, **words)


def _parts(reason: str) -> tuple[str, str, list[str]]:
    """A house weapon's name may itself hold a colon, so the figures are counted from the end."""
    rule, _, rest = reason.partition(":")
    count = 1 + max(map(int, re.findall(r"\{(\d)\}", REASONS.get(rule, ""))), default=-1)
    weapon, *figures = rest.rsplit(":", count)
    return (rule, weapon, figures) if len(figures) == count else (rule, rest, [])
