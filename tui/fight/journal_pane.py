"""The live journal. It is drawn from the bottom up, so its length costs nothing."""

from textual.content import Content

from tui.widgets.text import BLANK, quiet, spread
lazy from journal.notes.blocks import Block
lazy from tui.widgets.blocks import block_lines


class JournalView:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.fresh_from = 0
        """The first step that the last key brought."""
        self.back = 0
        """How many lines the reader has gone back."""
        self.nudge = ""
        """A question that the player might answer with some story."""
        self._page = 1

    def show(self, blocks: list[Block]) -> None:
        self.blocks, self.back = blocks, 0

    def scroll(self, lines: int) -> None:
        self.back = max(0, self.back - lines)

    def page(self, by: int) -> None:
        self.scroll(by * self._page)

    def lines(self, width: int, height: int) -> list[Content]:
        self._page = max(1, height - 2)
        roomy = height > 10
        lines: list[Content] = []
        for block in reversed(self.blocks):
            # The field shows the bands, so where room is short it goes to the words.
            if block.hidden or (block.kind == "diagram" and not (roomy and block.text)):
                continue
            fresh = block.kind == "note" and block.beat is not None and block.beat[0] >= self.fresh_from
            lines += [
                *([BLANK] if roomy and bool(lines) else []),
                *reversed(block_lines(block, width, fresh)),
            ]
            if len(lines) >= self.back + height:
                break
        self.back = max(0, min(self.back, len(lines) - height))
        window = lines[self.back : self.back + height][::-1]
        if self.back:
            window[-1] = spread(BLANK, quiet(f"pgdn {self.back} more lines"), width)
        return window
