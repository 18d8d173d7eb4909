"""The player's Markdown, parsed the same way for every format."""

from functools import cache

from markdown_it import MarkdownIt


@cache
def parser() -> MarkdownIt:
    """CommonMark without raw HTML, so that <Captain> stays a word."""
    return MarkdownIt("commonmark", {"html": False})
