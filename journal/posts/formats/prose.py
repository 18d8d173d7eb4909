"""The player's story, read the same way for every format: as prose, with Markdown's emphasis, links and lists."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

MORE = "<!--more-->"
"""On a line of its own, it tells a blog where the front page's excerpt ends."""
FOOTNOTE = re.compile(r"\[\^([\w-]+)\](:?)")
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
CLOSED_FENCE = re.compile(r"(^```[^`\n]*\n.*?^```[ \t]*$)", re.M | re.S)
LIST_ITEM = re.compile(r"\s*(?:[-*+]|\d{1,9}[.)])\s")
SCENE_BREAK = re.compile(r"\s*([-*_=])(?:\s*\1){2,}\s*")
NOT_PROSE = re.compile(r"^((?:[ \t>]|[-*+] |\d+[.)] ){0,16})(~{3,}|`{3,}(?!.*`)|\[(?=[^\[\]]*\]:))")
"""What would open a block of code or define a link, and so hide the words on its line or after it."""
DEEPEST = 8
NESTED = re.compile(rf"(?:\s*(?:>|[-*+] |\d+[.)] )){{{DEEPEST + 1}}}")


@cache
def parser() -> "MarkdownIt":
    """CommonMark without raw HTML, so that <Captain> stays a word."""
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("lheading")


@lru_cache(maxsize=512)
def story_tree(story: str) -> "SyntaxTreeNode":
    """Emphasis within emphasis shows no more after a few levels, so the deeper marks are dropped."""
    from markdown_it.tree import SyntaxTreeNode

    tokens = parser().parse(as_markdown(story))
    for token in tokens:
        token.children = [
            each for each in token.children or () if not each.nesting or each.level < DEEPEST
        ] or None
    return SyntaxTreeNode(tokens)


def is_more(node: "SyntaxTreeNode") -> bool:
    return node.type == "paragraph" and node.children[0].content == MORE


def cells_of(table: "SyntaxTreeNode") -> list[list["SyntaxTreeNode"]]:
    """A table's rows, the headings first."""
    return [row.children for part in table.children for row in part.children]


def rows_as_lines(rows: list[list[str]]) -> list[str]:
    """The player's own table where there can be none: a line for each row, with each cell after its heading."""
    headings, *others = rows
    return [
        "; ".join(
            f"{heading}: {cell}" if heading else cell
            for heading, cell in zip(headings, row, strict=True)
            if cell
        )
        for row in others
    ] or ["; ".join(headings)]


def as_markdown(story: str) -> str:
    """Markdown that shows every word as typed. Only what stands between two lines of ``` is code."""
    stretches = CLOSED_FENCE.split(story)
    return "".join(text if at % 2 else _prose(text) for at, text in enumerate(stretches))


def _prose(text: str) -> str:
    lines: list[str] = []
    in_a_list = False
    for typed in _with_footnotes_raised(text).split("\n"):
        line = typed.lstrip()
        if line.rstrip() == MORE:
            lines += ["", MORE, ""]
            continue
        if SCENE_BREAK.fullmatch(line):
            # Straight under a line of text, it would make that line a heading.
            lines += ["", "* * *"] if lines and lines[-1] else ["* * *"]
            in_a_list = False
            continue
        if NESTED.match(line):
            line = re.sub(r"[-*+>.)]", r"\\\g<0>", line, count=1)
        elif in_a_list and line and line != typed:
            # Under a list, an indent shows what belongs to an item. Any deeper, it would be code.
            line = typed.expandtabs(4)[: -len(line.expandtabs(4))][:4] + line
        if line:
            in_a_list = bool(LIST_ITEM.match(line)) or (in_a_list and line[0] == " ")
        lines.append(NOT_PROSE.sub(lambda found: found[1] + "".join(f"\\{mark}" for mark in found[2]), line))
    return "\n".join(lines)


def _with_footnotes_raised(text: str) -> str:
    """Few platforms know Markdown's footnotes, but all can show a raised number."""
    labels = list(dict.fromkeys(found[1] for found in FOOTNOTE.finditer(text)))
    numbers = {label: label if label.isdigit() else str(at) for at, label in enumerate(labels, 1)}

    def raised(found: re.Match[str]) -> str:
        starts_a_line = found.start() == 0 or text[found.start() - 1] == "\n"
        return numbers[found[1]].translate(RAISED) + ("" if starts_a_line else found[2])

    return FOOTNOTE.sub(raised, text)
