"""A post with a cursor on one of its blocks. Only the blocks in view are laid out."""

from textual.content import Content

from journal.notes.blocks import Block
from tui.widgets.blocks import block_lines
from tui.widgets.text import ACCENT, BLANK, line

MEASURE = 92


class PostView:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.fresh: str | None = None
        """The key of a note that has just been made."""
        self.at = self._top = self._skipped = self._beyond = 0
        self._rows: list[int] = []
        """The block on each row of the screen."""

    @property
    def block(self) -> Block:
        return self.blocks[self.at]

    def show(self, blocks: list[Block], key: str | None = None) -> None:
        key = key or (self.block.key if self.blocks else "")
        self.blocks = blocks
        self.at = next(
            (at for at, block in enumerate(blocks) if block.key == key), min(self.at, len(blocks) - 1)
        )

    def move(self, by: int) -> None:
        """A block taller than the screen is scrolled through before the cursor leaves it."""
        if (by > 0 and self._beyond) or (by < 0 and self._skipped):
            self._skipped = max(0, self._skipped + (1 if by > 0 else -1) * max(1, len(self._rows) // 2))
        else:
            self.at, self._skipped = max(0, min(len(self.blocks) - 1, self.at + by)), 0

    def key(self, key: str) -> bool:
        page = max(1, len(set(self._rows)) - 1)
        steps = {"up": -1, "down": 1, "pageup": -page, "pagedown": page}
        if key in steps:
            self.move(steps[key])
        elif key in ("home", "end"):
            self.at, self._skipped = 0 if key == "home" else len(self.blocks) - 1, 0
        return key in (*steps, "home", "end")

    def click(self, y: int) -> bool:
        """Returns whether the cursor was there already."""
        if y >= len(self._rows):
            return False
        again, self.at = self._rows[y] == self.at, self._rows[y]
        return again

    def lines(self, width: int, height: int) -> list[Content]:
        measure = min(MEASURE, width - 2)
        margin = " " * ((width - 2 - measure) // 2)

        def drawn(at: int) -> list[Content]:
            return block_lines(self.blocks[at], measure, at == self.at or self.blocks[at].key == self.fresh)

        first, used = self.at, len(drawn(self.at))
        while first > min(self._top, self.at) and (used := used + 1 + len(drawn(first - 1))) <= height:
            first -= 1
        self._top = first
        tall = len(drawn(self.at))
        self._skipped = min(self._skipped, max(0, tall - height))
        self._beyond = max(0, tall - height - self._skipped)

        lines: list[Content] = []
        self._rows = []
        for at in range(first, len(self.blocks)):
            rows = drawn(at)[self._skipped * (at == self.at) :]
            marks = ["▸ " if at == self.at and not row else "  " for row in range(len(rows))]
            lines += [
                *(line(margin, (mark, ACCENT), row) for mark, row in zip(marks, rows, strict=True)),
                BLANK,
            ]
            self._rows += [at] * (len(rows) + 1)
            if len(lines) >= height:
                break
        del self._rows[height:]
        return lines
