"""The throws on the table, drawn with the largest dice that there is room for."""

from collections.abc import Sequence
from itertools import zip_longest

from textual.content import Content

from engine.characters.upp import PHYSICAL
from engine.core.prompts import Roll
from engine.core.state import FightState
from journal.basics.english import signed
from journal.basics.text import one_line
from journal.notes.cast import Cast
from journal.notes.labels import scores_text
from tui.fight.latest import Latest
from tui.systems.question import colour_of_side
from tui.systems.thrown import Harm, Thrown
from tui.widgets.text import BLANK, FAINT, HURT, QUIET, STRONG, Piece, joined, line, padded, paragraph, quiet

PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}
LARGE, SMALL = 5, 3
"""The heights of the two sizes of drawn die."""
ROOM_FOR_WORDS, LEAST_FOR_WORDS = 46, 30
GAP = Content("  ")


def drawn_dice(roll: Roll, size: int, style: str) -> list[Content]:
    """Real dice that were given only as a total are drawn as one tile."""

    def die(face: int) -> list[str]:
        rows: Sequence[str] = [str(face)]
        if size == LARGE:
            rows = PIPS[face] if roll.faces else ("     ", f"{face:^5}", "     ")
        edge = "─" * (len(rows[0]) + 2)
        return [f"╭{edge}╮", *(f"│ {row} │" for row in rows), f"╰{edge}╯"]

    return [line((" ".join(row), style)) for row in zip(*map(die, roll.faces or [roll.total]), strict=True)]


def typed_dice(roll: Roll) -> str:
    """Real dice may have been given only as their total."""
    return "".join(f"[{face}]" for face in roll.faces) or str(roll.total)


class DiceView:
    def __init__(self, state: FightState, latest: Latest, width: int) -> None:
        self.state, self.latest, self.width = state, latest, width
        self.names = Cast(state).short
        self._in_full = [self._wrapped(thrown) for thrown in latest.throws]

    @property
    def listed_height(self) -> int:
        """The lines that show every die of every throw."""
        return sum(map(len, self._in_full))

    @property
    def large_height(self) -> int:
        return len(self._with_drawn_dice(LARGE))

    def lines(self, height: int, with_earlier: bool = False) -> list[Content]:
        lines = self._latest(height)
        spare = height - len(lines) - 1
        if not with_earlier or spare < 1 or not self.latest.earlier:
            return lines
        earlier = [quiet(self._one_line(thrown).plain) for thrown in self.latest.earlier[-spare:]]
        return [
            *earlier,
            line(("↑ earlier ", QUIET), ("╌" * (self.width - len("↑ earlier ")), FAINT)),
            *lines,
        ]

    def _latest(self, height: int) -> list[Content]:
        throws = self.latest.throws
        if self.listed_height < height:
            for size in (LARGE, SMALL):
                if len(lines := self._with_drawn_dice(size)) <= height:
                    return lines
        if self.listed_height <= height:
            return [row for rows in self._in_full for row in rows]
        if len(throws) <= height:
            return self._as_fully_as_fits(height)
        # The headline and the last throw stay, and then the wounds, and then whatever came later.
        headline = self.latest.headline

        def rank(at: int) -> tuple[int, ...]:
            return throws[at] is headline, at == len(throws) - 1, bool(throws[at].harms), at

        ranked = sorted(range(len(throws)), key=rank)
        return [self._one_line(throws[at]) for at in sorted(ranked[-height:])]

    def _as_fully_as_fits(self, height: int) -> list[Content]:
        """Each throw has a line, and the latest have the lines that are over."""
        spare, lines = height - len(self.latest.throws), list[Content]()
        for thrown, rows in reversed(list(zip(self.latest.throws, self._in_full, strict=True))):
            rows = rows if len(rows) - 1 <= spare else [self._one_line(thrown)]
            spare, lines = spare - (len(rows) - 1), rows + lines
        return lines

    def left_out(self, height: int) -> int:
        return max(0, len(self.latest.throws) - height)

    def _with_drawn_dice(self, size: int) -> list[Content]:
        headline, lines = self.latest.headline, []
        for thrown, rows in zip(self.latest.throws, self._in_full, strict=True):
            lines += (self._drawn(thrown, size) if thrown is headline else None) or rows
        return lines

    def _drawn(self, thrown: Thrown, size: int) -> list[Content] | None:
        """The dice, with the words beside them, and then the wound's dice if they fit."""
        if not thrown.roll or not thrown.roll.total:
            return None
        dice = drawn_dice(thrown.roll, size, self._colour(thrown))
        room = self.width - dice[0].cell_length - GAP.cell_length
        if room < LEAST_FOR_WORDS:
            return self._drawn(thrown, SMALL) if size == LARGE else None
        needing = "" if thrown.target is None else f", needing {thrown.target}+"
        parts = [
            [self._deed(thrown), quiet(thrown.aside)],
            [line(_sum(str(thrown.roll.total), thrown), needing), _verdict(thrown)],
            [_wound(thrown)],
            [self._harm(harm, named=True) for harm in thrown.harms],
        ]
        if size == SMALL:
            parts[2:] = [parts[2] + parts[3]]
        words = [row for each in parts for row in _flowed(each, room)]
        words = [BLANK] * ((size - len(words) + 1) // 2) + words
        columns = [dice, words]
        if thrown.wound and thrown.wound.faces:
            wound = drawn_dice(thrown.wound, size, HURT)
            if max(ROOM_FOR_WORDS, _widest(words)) + GAP.cell_length + _widest(wound) <= room:
                columns.append(wound)
        widths = [_widest(dice), min(room, max(ROOM_FOR_WORDS, _widest(words))), _widest(columns[-1])]
        return [
            joined(GAP, map(padded, row, widths, strict=False))
            for row in zip_longest(*columns, fillvalue=BLANK)
        ]

    def _parts(self, thrown: Thrown) -> list[Content]:
        named = thrown.whom is None
        harms = [self._harm(harm, named) for harm in thrown.harms]
        return [self._deed(thrown), _figures(thrown), _verdict(thrown), _wound(thrown), *harms]

    def _wrapped(self, thrown: Thrown) -> list[Content]:
        return _flowed(self._parts(thrown), self.width, indent="  ")

    def _one_line(self, thrown: Thrown) -> Content:
        """What does not fit gives way: the wound's dice, the names of the scores, and last the sum or the hurt."""
        deed, figures, verdict, wound, *harms = self._parts(thrown)
        briefly = [self._harm(harm, thrown.whom is None, briefly=True) for harm in thrown.harms]
        for rest in (
            [figures, verdict, wound, *harms],
            [figures, verdict, *harms],
            [figures, verdict, *briefly],
            [figures, verdict, line((f"{len(harms)} hurt", HURT))] if len(harms) > 1 else [verdict, *briefly],
        ):
            whole = joined(GAP, filter(None, (deed, *rest)))
            if whole.cell_length <= self.width:
                break
        return whole

    def _colour(self, thrown: Thrown) -> str:
        return "" if thrown.side is None else colour_of_side(self.state, thrown.side)

    def _name(self, who: int) -> tuple[str, str]:
        return self.names[who], f"bold {colour_of_side(self.state, self.state.fighters[who].side)}"

    def _deed(self, thrown: Thrown) -> Content:
        if thrown.who is None:
            return line(one_line(thrown.what))
        whom: list[Piece] = [] if thrown.whom is None else [" ", self._name(thrown.whom)]
        return line(self._name(thrown.who), " ", thrown.what, *whom)

    def _harm(self, harm: Harm, named: bool, briefly: bool = False) -> Content:
        labels = PHYSICAL if len(harm.before) > 1 else ("hits",)
        scores = zip(labels, harm.before, harm.after, strict=True)
        changes = " ".join(f"{label} {was}→{now}" for label, was, now in scores if was != now)
        if briefly:
            changes = f"→{scores_text(harm.after)}"
        fate = "" if not harm.injury else "  KILLED" if harm.injury == "dead" else "  FALLS"
        name: list[Piece] = [self._name(harm.who), " "] if named else []
        return line(*name, (changes or "no further harm", HURT), (fate, f"bold {HURT}"))


def _sum(dice: str, thrown: Thrown) -> str:
    assert thrown.roll
    total = thrown.roll.total + thrown.dm
    if thrown.dm:
        return f"{dice} {signed(thrown.dm)} = {total}"
    return dice if dice in (str(total), f"[{total}]") else f"{dice} = {total}"


def _figures(thrown: Thrown) -> Content:
    if not thrown.roll:
        return BLANK
    if thrown.roll.by == "nobody":
        return quiet("no throw needed")
    return line(
        _sum(typed_dice(thrown.roll), thrown),
        ("" if thrown.target is None else f" v {thrown.target}+", QUIET),
    )


def _verdict(thrown: Thrown) -> Content:
    if not thrown.verdict:
        return BLANK
    ruled = " by ruling" if thrown.roll and thrown.roll.verdict is not None else ""
    if thrown.hit:
        return line((f" {thrown.verdict.upper()} ", f"bold reverse {HURT}"), (ruled, QUIET))
    return line((thrown.verdict.upper(), STRONG), (ruled, QUIET))


def _wound(thrown: Thrown) -> Content:
    if thrown.points is None:
        return BLANK
    dice = f"{typed_dice(thrown.wound)} " if thrown.wound and thrown.wound.faces else ""
    where = ""
    if thrown.first_blood:
        struck, die = thrown.first_blood
        where = f", first blood: {typed_dice(die)} picks " if die.faces else ", first blood on "
        where += PHYSICAL[struck]
    return line(("wound ", QUIET), dice, ("for " if dice else "", QUIET), str(thrown.points), (where, QUIET))


def _widest(lines: Sequence[Content]) -> int:
    return max(each.cell_length for each in lines)


def _flowed(parts: Sequence[Content], width: int, indent: str = "") -> list[Content]:
    """Side by side, going on to a new line between parts. Only one that is wider than the line is broken."""
    lines: list[Content] = []
    for part in filter(None, parts):
        if lines and lines[-1].cell_length + GAP.cell_length + part.cell_length <= width:
            lines[-1] = line(lines[-1], GAP, part)
        elif part.cell_length + len(indent) <= width:
            lines.append(line(indent if lines else "", part))
        else:
            lines += paragraph(part, width)
    return lines
