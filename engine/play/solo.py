"""Tools for the solo player, usable at any step: an oracle, the reaction table, skill throws and a free throw."""

import re
from collections.abc import Iterable

from engine.basics.dice import ONE_DIE, read_dice
from engine.basics.mistake import Mistake
from engine.characters.sheet import Sheet
from engine.characters.upp import FULL_NAMES, read_upp
from engine.core.asides import CharacteristicTested, FreeThrown, OracleAsked, ReactionThrown, SkillThrown
from engine.core.prompts import DM, Roll, Throw, succeeds, total_dm

LIKELIHOODS = {"very likely": 2, "likely": 3, "even": 4, "unlikely": 5, "very unlikely": 6}
"""Our own oracle: the 1D throw for a yes."""
REACTIONS = (
    "violent", "very hostile", "hostile", "unfriendly", "unreceptive", "non-committal",
    "interested", "intrigued", "responsive", "enthusiastic", "friendly",
)  # fmt: skip
LONG_SERVICE, CROWDED_WORLD = DM("reaction", 1, "long service"), DM("reaction", -1, "crowded world")
USUAL_TARGET = 8


def oracle_throw(likelihood: str) -> Throw:
    return Throw("oracle", dice=ONE_DIE, target=LIKELIHOODS[likelihood])


def oracle(question: str, likelihood: str, roll: Roll) -> OracleAsked:
    target = LIKELIHOODS[likelihood]
    return OracleAsked(question, likelihood, target, roll, roll.total >= target)


def reaction_throw(dms: Iterable[DM]) -> Throw:
    return Throw("reaction", dms=tuple(dms))


def reaction(throw: Throw, roll: Roll, subject: str = "") -> ReactionThrown:
    """A natural 2 or 12 ignores DMs; any other total is held between 3 and 12."""
    dms = () if roll.total in (2, 12) else throw.dms
    total = min(12, max(3, roll.total + total_dm(dms))) if dms else roll.total
    return ReactionThrown(roll, dms, total, REACTIONS[total - 2], subject)


def read_free_throw(text: str) -> tuple[Throw, str]:
    """Read `2D+1 8+ to force the door` as a throw and its purpose."""
    found = re.fullmatch(
        (
            r"\s*(\d*\s*d6?(?:\s*[+−-]\s*\d+(?![\d+]))?)(?:[\s,]+(?:for |"
            r"vs )?(\d{1,3})\+)?(?:[\s,:]+(?![+−\d-])(.*))?\s*"
        ),
        text,
        re.I,
    )
    if not found:
        raise Mistake("Write the dice, then any target and purpose, like 2D+1 8+ to force the door.")
    target = int(found[2]) if found[2] else None
    return Throw("free", dice=read_dice(found[1]), target=target), (found[3] or "").strip()


def free_throw(throw: Throw, purpose: str, roll: Roll) -> FreeThrown:
    total = roll.total + throw.dice.add
    success = None if throw.target is None else total >= throw.target
    return FreeThrown(purpose, str(throw.dice), roll, total, throw.target, success)


def skill_dm(sheet: Sheet, skill: str) -> DM:
    """A skill adds its level."""
    return DM("skill throws", sheet.skills[skill], f"{skill}-{sheet.skills[skill]}")


def read_skill_throw(text: str, skills: tuple[DM, ...]) -> tuple[Throw, str]:
    """Read `10+ -1 to haggle` as a throw and its purpose. The target, the DM and the purpose may each be left out."""
    found = re.fullmatch(
        r"\s*(?:(\d{1,2})\+?(?!\w))?[\s,]*(?:(?:dm\s*)?([+−-]\s*\d{1,2})(?!\w))?[\s,:]*([^\d+−-].*)?",
        text,
        re.I,
    )
    if not found:
        raise Mistake("Write the target, then any other DM and the purpose, like 10+ -1 to haggle.")
    other = (DM("skill throws", int(found[2].replace("−", "-").replace(" ", ""))),) if found[2] else ()
    return Throw("skill", dms=skills + other, target=int(found[1] or USUAL_TARGET)), (found[3] or "").strip()


def skill_throw(name: str, throw: Throw, purpose: str, roll: Roll) -> SkillThrown:
    assert throw.target is not None
    return SkillThrown(name, purpose, throw.target, throw.dms, roll, succeeds(throw, roll))


def scores_now(sheet: Sheet) -> dict[str, int]:
    """Each characteristic by its name, as wounds have left it."""
    return dict(zip(FULL_NAMES.values(), (*sheet.scores, *read_upp(sheet.upp)[3:]), strict=True))


def characteristic_test(
    name: str, sheet: Sheet, characteristic: str, purpose: str, roll: Roll
) -> CharacteristicTested:
    score = scores_now(sheet)[characteristic]
    return CharacteristicTested(name, purpose, characteristic, score, roll, roll.total <= score)
