"""A fighter's scores: what they came with, their load, and each change since. All else is worked out from those."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.characters.upp import Scores

NOTHING = (0, 0, 0)


class Change(Struct, frozen=True, gc=False):
    cause: Literal["wound", "waking", "ruling"]
    scores: Scores
    """As it left them."""
    came_round: bool = False
    spared: Scores = NOTHING
    """The load that was let off on waking, as load takes no score below 1."""
    overkill: int = 0
    """The points that an animal has taken beyond its last hit."""


class Health(Struct, frozen=True, cache_hash=True, gc=False):
    full: Scores
    """The sheet's own scores."""
    came_with: Scores
    """Those less any wound from an earlier fight."""
    laden: Scores
    """Those less the load, as the fight began."""
    load_penalty: int = 0
    changes: tuple[Change, ...] = ()

    def after(self, change: Change) -> Health:
        return replace(self, changes=(*self.changes, change))

    @property
    def scores(self) -> Scores:
        return self.changes[-1].scores if self.changes else self.laden

    @property
    def fresh(self) -> Scores:
        """The scores with no wound from this fight. A ruling raises them if it heals an older wound."""
        fresh = self.laden
        for change in self.changes:
            if change.cause == "ruling":
                fresh = tuple(map(max, fresh, change.scores, strict=True))
        return fresh

    @property
    def unladen(self) -> Scores:
        """As `fresh`, with the load put down."""
        each = zip(self.fresh, self.laden, self.came_with, self.full, strict=True)
        return tuple(
            [
                came if fresh == laden else min(full, fresh + self.load_penalty)
                for fresh, laden, came, full in each
            ]
        )

    def _since_made_whole(self) -> tuple[Change, ...]:
        """The changes after the last ruling that healed every wound, old and new."""
        for at in reversed(range(len(self.changes))):
            if self.changes[at].cause == "ruling":
                then = replace(self, changes=self.changes[: at + 1])
                if then.scores == then.fresh and then.unladen == self.full:
                    return self.changes[at + 1 :]
        return self.changes

    @property
    def mended(self) -> bool:
        return len(self._since_made_whole()) < len(self.changes)

    @property
    def blooded(self) -> bool:
        """Whether first blood has been drawn."""
        if not self.changes or self.changes[-1].cause == "wound":
            return bool(self.changes)
        return any(
            change.cause == "wound" or change.scores != self.fresh for change in self._since_made_whole()
        )

    @property
    def woke(self) -> bool:
        return any(change.came_round for change in self._since_made_whole())

    @property
    def serious(self) -> bool:
        """Whether they have had two scores at 0, though they may have come round since."""
        return any(change.scores.count(0) > 1 for change in self._since_made_whole())

    @property
    def spared(self) -> Scores:
        return next((change.spared for change in reversed(self.changes) if change.cause != "wound"), NOTHING)

    @property
    def overkill(self) -> int:
        return self.changes[-1].overkill if self.changes else 0

    def in_short(self, scores: Scores) -> Health:
        """Only as much as bears on the next attack, so that like fighters compare equal."""
        wounds = (Change("wound", scores, overkill=self.overkill),) if self.blooded else ()
        return Health(self.fresh, self.fresh, self.fresh, changes=wounds)
