"""How the notes refer to fighters and sides."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby

from engine.core.state import FightState
from journal.basics.english import listed, plural, verb
from journal.notes.short_names import is_common_noun, short_names

NUMBERED = re.compile(r"(.+) (\d+)")
FORMS = {
    "he": ("he", "him", "his"),
    "she": ("she", "her", "her"),
    "they": ("they", "them", "their"),
    "it": ("it", "it", "its"),
}


class Cast:
    def __init__(self, state: FightState) -> None:
        self.state, self.sheets = state, state.sheets

    @cached_property
    def short(self) -> list[str]:
        """Each fighter's short name, for a label. In a sentence, use `name`."""
        return short_names(self.sheets)

    def name(self, who: int) -> str:
        return f"the {self.short[who]}" if is_common_noun(self.sheets[who]) else self.short[who]

    def introduced(self, whos: Sequence[int]) -> str:
        """As `label`, for the roster, where a short name that is not part of the whole one is given beside it."""
        if len(whos) > 1:
            return self.names(whos)
        whole, short = self.sheets[whos[0]].name, self.short[whos[0]]
        return whole if short in whole else f"{whole} ({short})"

    def kind(self, who: int) -> str:
        """ "Guard" for Guard 2."""
        found = NUMBERED.fullmatch(self.short[who])
        return found[1] if found else self.short[who]

    def names(self, whos: Sequence[int]) -> str:
        """ "Mara and Guards 1, 2 and 4"."""
        parts = []
        for kind, group in groupby(sorted(whos), self.kind):
            alike = [self.name(who) for who in group]
            numbers = [name.removeprefix(kind).strip() for name in alike]
            if len(alike) == 1 or not all(numbers) or not kind[-1].isalpha() or not kind.isascii():
                parts += alike
            elif len(alike) > 3 and [*map(int, numbers)] == [*range(int(numbers[0]), int(numbers[-1]) + 1)]:
                parts.append(f"{plural(kind)} {numbers[0]} to {numbers[-1]}")
            else:
                parts.append(f"{plural(kind)} {listed(numbers)}")
        # A comma between two would cut the subject off from its verb.
        return " and ".join(parts) if len(parts) == 2 else listed(parts)

    def label(self, whos: Sequence[int]) -> str:
        """As `names`, to head a row."""
        return self.short[whos[0]] if len(whos) == 1 else self.names(whos)

    def do(self, whos: Sequence[int], phrase: str) -> str:
        """A clause with its verb agreeing: "Guards 1 and 2 stand"."""
        return f"{self.names(whos)} {verb(phrase, len(whos) > 1)}"

    def they(self, who: int, phrase: str) -> str:
        pronouns = self.sheets[who].pronouns
        return f"{FORMS[pronouns][0]} {verb(phrase, pronouns == 'they')}"

    def them(self, who: int) -> str:
        return FORMS[self.sheets[who].pronouns][1]

    def their(self, *whos: int) -> str:
        return FORMS[self.sheets[whos[0]].pronouns][2] if len(whos) == 1 else "their"

    def whose(self, who: int) -> str:
        """As `their`, for a sentence that has not named the fighter, where "their" would suggest the enemy."""
        return f"{self.name(who)}'s" if self.sheets[who].pronouns == "they" else self.their(who)

    def members(self, side: int) -> list[int]:
        return [each.id for each in self.state.fighters if each.side == side]

    def side(self, side: int) -> str:
        """A side of one goes by its fighter's name."""
        name, members = self.state.encounter.sides[side].name, self.members(side)
        if len(members) == 1:
            return self.name(members[0])
        if members and name == self.sheets[members[0]].name:
            return f"{self.name(members[0])}'s side"
        bare = re.match(r"(?i:the|our|my|side|team) |\S+['’]s? ", name)
        named = any(self.short[who] in name for who in members) and re.search(r" (and|&) ", name)
        return name if bare or named else f"the {name}"

    def side_does(self, side: int, phrase: str) -> str:
        return f"{self.side(side)} {verb(phrase, len(self.members(side)) > 1)}"

    def tags(self) -> list[str]:
        """One to three characters for each fighter, all different, for where a name will not fit."""
        tags: list[str] = []
        for name in self.short:
            found = NUMBERED.fullmatch(name)
            letters = "".join(filter(str.isalnum, found[1] if found else name)) or "X"
            digits, initial = found[2][-2:] if found else "", letters[0].upper()
            choices = [initial + digits, *(initial + each.lower() + digits for each in letters[1:])]
            tags.append(next(tag for tag in (*choices, f"#{len(tags) + 1}") if tag not in tags))
        return tags
