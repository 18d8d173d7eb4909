"""Markdown, plain or as Hugo, Jekyll and Obsidian need it."""

import re
from itertools import groupby
from typing import Literal
from urllib.parse import quote

lazy from markdown_it.tree import SyntaxTreeNode

from journal.notes.blocks import Block
from journal.posts.formats.as_typed import MORE
from journal.posts.formats.escaping import backslashed, for_obsidian, plain
from journal.posts.formats.front_matter import front_matter
from journal.posts.formats.prose import cells_of, is_more, story_tree
from journal.posts.post import Post

Flavour = Literal["md", "hugo", "jekyll", "obsidian"]

PICTURE_ADDRESSES = {
    # Hugo gives each post a folder of its own, inside the one that the pictures are in.
    "hugo": "../{}",
    "jekyll": "{{{{ site.baseurl }}}}/assets/{}",
}


class Writer:
    def __init__(self, flavour: Flavour) -> None:
        self.flavour = flavour
        self.plain = for_obsidian if flavour == "obsidian" else plain

    def code(self, text: str) -> str:
        """Templates run even in code, where nothing can be escaped."""
        if self.flavour == "jekyll":
            return re.sub(r"\{[{%]+", lambda found: f'{{{{ "{found[0]}" }}}}', text)
        # A word joiner is not seen.
        return re.sub(r"\{\{(?=[<%])", "{\u2060{", text) if self.flavour == "hugo" else text

    def fenced(self, text: str, language: str = "") -> str:
        fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
        return f"{fence}{language if language.isalnum() else ''}\n{self.code(text)}\n{fence}"

    def story(self, node: SyntaxTreeNode) -> str:
        """It is written afresh from what it means, so that no platform can read it another way."""
        if is_more(node):
            return "" if self.flavour == "obsidian" else MORE
        if node.type == "table":
            return _table([[self.story(cell).replace("|", "\\|") for cell in row] for row in cells_of(node)])
        inner = [self.story(child) for child in node.children]
        match node.type:
            case "root":
                return "\n\n".join(filter(None, inner))
            case "blockquote":
                return _quoted("\n\n".join(inner))
            case "bullet_list" | "ordered_list":
                marks = [f"{at + 1}. " if node.type == "ordered_list" else "- " for at in range(len(inner))]
                items = zip(marks, inner, strict=True)
                return "\n".join(mark + item.replace("\n", "\n" + " " * len(mark)) for mark, item in items)
            case "list_item":
                tight = all(child.type.endswith("list") for child in node.children[1:])
                return ("\n" if tight else "\n\n").join(inner)
            case "heading":
                return f"{node.markup} {''.join(inner)}"
            case "em" | "strong" | "s":
                return f"{node.markup}{''.join(inner)}{node.markup}"
            case "link" | "image":
                address = quote(str(node.attrs.get("href") or node.attrs.get("src") or ""), "%/:?#&=+@,;~")
                title = str(node.attrs.get("title", ""))
                title = ' "{}"'.format(self.plain(title).replace('"', "&quot;")) if title else ""
                return f"{'!' if node.type == 'image' else ''}[{''.join(inner)}]({address}{title})"
            case "fence" | "code_block":
                return self.fenced(node.content.removesuffix("\n"), node.info)
            case "code_inline":
                gap = " " if "`" in node.content else ""
                return f"{node.markup}{gap}{self.code(node.content)}{gap}{node.markup}"
            case "text" | "text_special":
                return self.plain(node.content)
            case "softbreak" | "hardbreak":
                return "  \n"
            case "hr":
                return "* * *"
        return "".join(inner)

    def block(self, block: Block) -> str:
        match block.kind:
            case "heading":
                return f"{'#' * block.level} {self.plain(block.text)}"
            case "story":
                return self.story(story_tree(block.text))
            case "roster":
                return "\n".join(f"- **{self.plain(name)}** {self.plain(text)}" for name, text in block.rows)
            case "table":
                return _table([[self.plain(cell) for cell in row] for row in block.rows])
            case "diagram" if block.picture and block.file:
                address = PICTURE_ADDRESSES.get(self.flavour, "{}").format(quote(block.file))
                return f"![{self.plain(block.picture.alt).replace(']', '&#93;')}]({address})"
            case "diagram":
                return self.fenced(block.text)
        return "\n\n".join(f"*{self.plain(line.strip())}*" for line in block.text.split("\n") if line.strip())


def _quoted(text: str) -> str:
    return "\n".join(f"> {line}" if line else ">" for line in text.split("\n"))


def _table(rows: list[list[str]]) -> str:
    headings, *others = ("|" + "".join(f" {cell} |" if cell else " |" for cell in row) for row in rows)
    return "\n".join([headings, "|" + "---|" * len(rows[0]), *others])


def render(post: Post, flavour: Flavour = "md") -> str:
    writer = Writer(flavour)
    parts = [f"# {plain(post.title)}" if flavour == "md" else front_matter(post, flavour)]
    for folded, blocks in groupby(
        post.blocks, lambda block: flavour == "obsidian" and block.kind not in ("heading", "story")
    ):
        text = "\n\n".join(filter(None, map(writer.block, blocks)))
        parts.append(f"> [!note]- Game notes\n{_quoted(text)}" if folded else text)
    return "\n\n".join(parts) + "\n"


def markdown_table(rows: list[list[str]]) -> str:
    """With its columns lined up, to be read as it stands."""
    cells = [[backslashed(cell) for cell in row] for row in rows]
    widths = [max(3, *(len(row[at]) for row in cells)) for at in range(len(cells[0]))]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join("| " + " | ".join(map(str.ljust, row, widths, strict=False)) + " |" for row in cells)
