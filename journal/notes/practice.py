"""Practice: the player works out a DM, a range or a wound before it is shown."""

import re
from collections.abc import Callable
from itertools import combinations

from msgspec import Struct

from engine.basics.mistake import Mistake
from engine.core.prompts import DM, total_dm
from engine.core.state import FightState
from journal.basics.english import listed, signed
from journal.notes.labels import dm_label, itemised

WORKED_OUT = (
    "skill required advantage range armour evading parry drawing weakened group checks stand-ins unskilled"
).split()
"""The DMs that the player works out from the facts. Any others are simply given."""


class Quiz(Struct, frozen=True):
    state: FightState
    """What may be shown while it is asked."""
    title: str
    facts: list[str]
    example: str
    answer: str
    judge: Callable[[str], str | None]
    """What was missed, or None if the guess is right. It raises Mistake for what is no guess at all."""


def what_was_missed(dms: tuple[DM, ...], guess: int) -> str | None:
    off, counting = guess - total_dm(dms), [dm for dm in dms if dm.value]
    if not off:
        return None
    if left_out := [dm_label(dm) for dm in counting if dm.value == -off]:
        return f"You left out the {signed(-off)} for {listed(left_out, 'or')}."
    if flipped := [dm for dm in counting if 2 * dm.value == -off]:
        return f"Check the sign: it is {signed(flipped[0].value)} for {dm_label(flipped[0])}."
    if two := next((pair for pair in combinations(counting, 2) if total_dm(pair) == -off), None):
        return f"It looks as if you left out {listed(f'the {signed(dm.value)} for {dm_label(dm)}' for dm in two)}."
    return f"That is {abs(off)} too {'high' if off > 0 else 'low'}."


def dm_quiz(state: FightState, title: str, facts: list[str], dms: tuple[DM, ...]) -> Quiz:
    def judge(text: str) -> str | None:
        if not re.fullmatch(r"[+-]?[0-9]{1,3}", text):
            raise Mistake("Type the total, like +2 or -1.")
        return what_was_missed(dms, int(text))

    given = [dm for dm in dms if dm.rule not in WORKED_OUT]
    facts = facts + ([f"Also: {itemised(given)}."] if given else [])
    return Quiz(
        state,
        f"{title}: what is the total DM?",
        facts,
        "+2",
        f"It is {signed(total_dm(dms))}: {itemised(dms)}.",
        judge,
    )
