"""The player's story, read the same way for every format: as prose, with Markdown's emphasis, links and lists."""

import re
from functools import cache, lru_cache

lazy from markdown_it import MarkdownIt
lazy from markdown_it.rules_inline import StateInline
lazy from markdown_it.tree import SyntaxTreeNode

from journal.posts.formats.as_typed import DEEPEST, MORE, as_markdown

INSIDE_A_WORD = re.compile(r"(?<=[^\W_])(?:\*+|`)(?=[^\W_])")
REST_OF_AN_ADDRESS = re.compile(r"://(?:[^\s<>\[\]()]|\([^\s()]*\))+(?<![.,;:!?*_~'\"’”])")


@cache
def parser() -> MarkdownIt:
    """CommonMark without raw HTML, so that <Captain> stays a word."""
    reader = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("lheading")
    reader.inline.ruler.before("backticks", "marks inside a word", _mark_inside_a_word)
    reader.inline.ruler.before("backticks", "bare addresses", _bare_address)
    return reader


def _mark_inside_a_word(state: StateInline, only_looking: bool) -> bool:
    """The stars in 2D*10 are not emphasis."""
    if found := INSIDE_A_WORD.match(state.src, state.pos):
        state.pending += "" if only_looking else found[0]
        state.pos = found.end()
    return bool(found)


def _bare_address(state: StateInline, only_looking: bool) -> bool:
    """A web address is a link, and nothing in it is a mark."""
    rest = REST_OF_AN_ADDRESS.match(state.src, state.pos, state.posMax)
    scheme = rest and re.search(r"https?$", state.pending[-5:])
    if only_looking or state.linkLevel or not (rest and scheme):
        return False
    address = scheme[0] + rest[0]
    state.pending, state.pos = state.pending.removesuffix(scheme[0]), rest.end()
    state.push("link_open", "a", 1).attrs = {"href": state.md.normalizeLink(address)}
    state.push("text", "", 0).content = address
    state.push("link_close", "a", -1)
    return True


@lru_cache(maxsize=512)
def story_tree(story: str) -> SyntaxTreeNode:
    """Emphasis within emphasis shows no more after a few levels, so the deeper marks are dropped."""
    tokens = parser().parse(as_markdown(story))
    for token in tokens:
        token.children = [
            each for each in token.children or () if not each.nesting or each.level < DEEPEST
        ] or None
    return SyntaxTreeNode(tokens)


def is_more(node: SyntaxTreeNode) -> bool:
    return node.type == "paragraph" and node.children[0].content == MORE


def cells_of(table: SyntaxTreeNode) -> list[list[SyntaxTreeNode]]:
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
