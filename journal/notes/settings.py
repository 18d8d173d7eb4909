"""Each value of each setting in words, for the foot of a post and for the muster."""

from typing import get_args

from engine.encounter import FightKind, Situation
from journal.notes.abbreviated import PLACES

SETTINGS: dict[tuple[str, object], str] = {
    ("movement", "before-attacks"): "moves land before attacks",
    ("movement", "after-attacks"): "moves land after attacks",
    ("first_blood_overflow", "chosen"): "the victim places what overflows from first blood",
    ("first_blood_overflow", "random"): "first blood overflows at random",
    ("runner_attacks", "none"): "a runner may not attack",
    ("runner_attacks", "shots"): "a runner may shoot but not strike",
    ("runner_attacks", "any"): "a runner may strike as well as shoot",
    ("morale", "all"): "both sides throw for morale",
    ("morale", "opposition"): "only the opposition throws for morale",
    ("morale", "off"): "nobody throws for morale",
    ("load", True): "load counts",
    ("load", False): "load is ignored",
    ("ablat_wears", True): "ablat wears away",
    ("ablat_wears", False): "ablat does not wear",
    ("wounds_lower_dms", True): "wounds lower DMs at once",
    ("wounds_lower_dms", False): "wounds leave DMs alone",
    **{("setting", place): f"it is fought {words}" for place, words in PLACES.items()},
    ("tests", "tables"): "tests come from the tables",
    ("tests", "agreement"): "tests are handed out by agreement",
    ("tests", "bidding"): "tests are bid for with points of damage",
    ("tests", "round robin"): "tests are picked in turn from the lists",
    ("situation", "throw"): "how it starts is open",
    **{("situation", each): f'the start is fixed as "{each}"' for each in get_args(Situation)},
    ("kind", "throw"): "the kind of fight is open",
    **{("kind", each): f"the kind of fight is fixed as {each}" for each in get_args(FightKind)},
    ("linked", True): "each test is linked to the last",
    ("linked", False): "tests stand alone",
    ("weapons", True): "weapons count",
    ("weapons", False): "weapons are not counted",
    ("basic_training", True): "basic training gives level 0 in Athletics, Recon, Stealth and Survival",
    ("basic_training", False): "nobody has basic training",
}
