"""A grid of cells to draw on, for pictures that are not made a line at a time."""

from itertools import groupby

from textual.content import Content, Span

from journal.basics.text import width as text_width


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self._letters = [[" "] * width for _ in range(height)]
        self._styles = [[""] * width for _ in range(height)]

    def put(self, x: int, y: int, text: str, style: str = "") -> int:
        """Write over whatever is there, losing what falls off either side. Returns the column after the text."""
        letters, styles = self._letters[y], self._styles[y]
        for letter in text:
            cells = text_width(letter)
            if not cells and 0 < x <= self.width:
                # An accent shares the cell of the letter before it.
                letters[x - 1] += letter
            elif x >= 0 and x + cells <= self.width:
                letters[x : x + cells] = [letter, ""][:cells]
                styles[x : x + cells] = [style] * cells
            x += cells
        return x

    def lines(self) -> list[Content]:
        return [_line(*row) for row in zip(self._letters, self._styles, strict=True)]


def _line(letters: list[str], styles: list[str]) -> Content:
    text, spans, x = "", [], 0
    for style, run in groupby(styles):
        cells, start = len(list(run)), len(text)
        text += "".join(letters[x : x + cells])
        x += cells
        if style:
            spans.append(Span(start, len(text), style))
    return Content(text, spans)
