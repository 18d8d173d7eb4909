"""The counters that stand on the drawn field: one for each fighter, or for several where rows are short."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property

from msgspec import Struct

from engine.systems.classic.model.fighter import Fighter
from engine.systems.classic.model.state import State
from journal.basics.english import plural
from journal.basics.text import fit
from journal.basics.text import width as text_width
from journal.notes.cast import Cast
from tui.systems.question import side_style
from tui.systems.scores import FALLING, HURT_MARK, LONGEST_NAME, mark_of, status_of
from tui.widgets.text import HURT, QUIET, STRONG

COVER_MARKS = {"cover": "▓", "concealment": "░", "none": ""}
MOVED_RIGHT, MOVED_LEFT, CONTACT_MARK, FALLING_MARK = "»", "«", "×", "▼"


class Counter(Struct, dict=True):
    state: State
    fighters: Sequence[Fighter]
    """They are of one side and in one band, and either all standing or none."""
    name: str
    faces_right: bool
    x: int = 0
    row: int = -1

    @property
    def first(self) -> Fighter:
        return self.fighters[0]

    @property
    def standing(self) -> bool:
        return self.first.condition == "fighting"

    @property
    def style(self) -> str:
        return side_style(self.state, self.first.id)

    @cached_property
    def moved(self) -> int:
        """The bands that they have gone this round, if they all went alike."""
        opening = self.state.opening.fighters
        gone = {each.band - opening[each.id].band if each.id < len(opening) else 0 for each in self.fighters}
        return gone.pop() if len(gone) == 1 and self.standing and self.state.moves else 0

    @cached_property
    def hurt(self) -> bool:
        return self.standing and all(each.scores != each.fresh for each in self.fighters)

    @cached_property
    def wound_mark(self) -> str:
        """If only some of a group are falling or hurt, it says how many."""
        statuses = [status_of(self.state, each) for each in self.fighters]
        falling, hurt = sum(each in FALLING for each in statuses), statuses.count("hurt")
        mark, count = (FALLING_MARK, falling) if falling else (HURT_MARK, hurt)
        if count == len(statuses):
            return mark
        return f" ({count}{mark})" if count else ""

    @cached_property
    def cover(self) -> str:
        covers = {each.cover for each in self.fighters}
        return COVER_MARKS[covers.pop()] if len(covers) == 1 and self.standing else ""

    @cached_property
    def in_contact(self) -> bool:
        field = self.state.field
        return self.standing and bool(field.contacts) and all(map(field.in_contact, self.fighters))

    @cached_property
    def pieces(self) -> list[tuple[str, str]]:
        """From left to right. The mark is toward the enemy, with any cover in front of it."""
        trail = (MOVED_RIGHT if self.moved > 0 else MOVED_LEFT) * abs(self.moved)
        name = [(self.name, self.style), (self.wound_mark, f"bold {HURT}")]
        front = [(" ", ""), (mark_of(self.state, self.first), self.style), (self.cover, QUIET)]
        front += [(CONTACT_MARK, STRONG)] if self.in_contact else []
        if self.faces_right:
            return [(trail and f"{trail} ", QUIET), *name, *front]
        return [*reversed(front), *name, (trail and f" {trail}", QUIET)]

    @cached_property
    def width(self) -> int:
        return sum(text_width(text) for text, _ in self.pieces)


def gathered(cast: Cast, fighters: Sequence[Fighter], most: int) -> list[Sequence[Fighter]]:
    """One band's fighters in no more than so many groups. Those who are most alike go together first."""
    likenesses: list[Callable[[Fighter], object]] = [
        lambda each: each.id,
        lambda each: cast.kind(each.id) if each.scores == each.fresh else each.id,
        lambda each: (cast.kind(each.id), each.scores == each.fresh),
        lambda each: cast.kind(each.id),
    ]
    for likeness in likenesses:
        groups: dict[object, list[Fighter]] = {}
        for each in fighters:
            groups.setdefault(likeness(each), []).append(each)
        if len(groups) <= most:
            return list(groups.values())
    size = -(-len(fighters) // most)
    return [fighters[at : at + size] for at in range(0, len(fighters), size)]


def name_for(cast: Cast, fighters: Collection[Fighter], room: int) -> str:
    """Their names if they fit, and otherwise how many they are."""
    whos = [each.id for each in fighters]
    if len(whos) == 1:
        return fit(cast.short[whos[0]], max(room, LONGEST_NAME)).rstrip()
    kinds = {cast.kind(who) for who in whos}
    if len(kinds) == 1:
        names = [cast.names(whos).replace(" and ", ", "), f"{len(whos)} {plural(kinds.pop())}"]
    else:
        names = [", ".join(cast.short[who] for who in whos), f"{cast.short[whos[0]]} & {len(whos) - 1} more"]
    return next((name for name in names if text_width(name) <= room), str(len(whos)))
