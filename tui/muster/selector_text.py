"""What the muster's rows of choices look like."""

from textual.content import Content

from tui.muster.selectors import Selector
from tui.widgets.columns import labelled
from tui.widgets.text import BETWEEN, QUIET, STRONG, line

LABEL = 10


def labelled_lines(label: str, text: str | Content, width: int) -> list[Content]:
    return labelled(label, LABEL, text, width)


def selector_lines(selector: Selector, width: int) -> list[Content]:
    """Every value that the arrows can reach, if they all fit on the line. Otherwise only the chosen one."""
    values = line((BETWEEN, QUIET)).join(
        line((f"[{words}]", STRONG) if at == selector.at else (words, QUIET))
        for at, words in enumerate(selector.values.values())
    )
    fits = selector.at is not None and LABEL + values.cell_length <= width
    return labelled_lines(selector.label, values if fits else selector.words, width)
