"""HTML: a page of its own, a page to copy into a rich-text editor, or a fragment for a blog."""

from html import escape
from typing import Literal
from urllib.parse import quote

from markdown_it.tree import SyntaxTreeNode

from journal.basics.files import shipped
from journal.notes.blocks import Block, as_list
from journal.posts.drawing.svg import svg
from journal.posts.formats.as_typed import MORE
from journal.posts.formats.prose import cells_of, is_more, rows_as_lines, story_tree
from journal.posts.post import Post

Flavour = Literal["html", "blogger", "substack"]

RULE = "1px solid rgba(128,128,128,.4)"
INLINE_STYLES = {
    "table": "border-collapse:collapse;font-size:.85em;margin:.6em 0",
    "th": f"text-align:left;padding:.2em .6em .2em 0;border-bottom:{RULE}",
    "td": f"padding:.2em .6em .2em 0;border-bottom:{RULE}",
    "div": "overflow-x:auto",
    "pre": "overflow-x:auto",
    "img": "max-width:100%",
}
"""A fragment has no style sheet. These name no colour but grey, so the blog's own show through."""


class Writer:
    def __init__(self, flavour: Flavour) -> None:
        self.flavour = flavour

    def element(self, tag: str, inner: str | None, **attributes: object) -> str:
        if self.flavour == "blogger":
            attributes.pop("class", None)
            attributes |= {"style": INLINE_STYLES[tag]} if tag in INLINE_STYLES else {}
        said = "".join(f' {name}="{escape(str(value))}"' for name, value in attributes.items())
        return f"<{tag}{said}>" if inner is None else f"<{tag}{said}>{inner}</{tag}>"

    def table(self, rows: list[list[str]]) -> str:
        if self.flavour == "substack":
            return self.element("ul", "".join(self.element("li", line) for line in rows_as_lines(rows)))
        tags = ["th"] + ["td"] * (len(rows) - 1)
        lines = [
            "".join(self.element(tag, cell) for cell in row) for tag, row in zip(tags, rows, strict=True)
        ]
        return self.element("div", self.element("table", "".join(self.element("tr", line) for line in lines)))

    def inside(self, node: SyntaxTreeNode) -> str:
        return "".join(map(self.story, node.children))

    def story(self, node: SyntaxTreeNode) -> str:
        match node.type:
            case "root":
                return "\n".join(map(self.story, node.children))
            case "paragraph" if is_more(node):
                return MORE
            case "table":
                return self.table([[self.inside(cell) for cell in row] for row in cells_of(node)])
            case "text" | "text_special":
                return escape(node.content, False)
            case "code_inline":
                return self.element("code", escape(node.content, False))
            case "fence" | "code_block":
                return self.element("pre", escape(node.content, False))
            case "softbreak" | "hardbreak" | "hr":
                return self.element(node.tag, None)
            case "image":
                return self.element("img", None, **node.attrs | {"alt": node.content})
        # The paragraphs of a tight list are hidden.
        bare = node.type == "inline" or node.hidden
        return self.inside(node) if bare else self.element(node.tag, self.inside(node), **node.attrs)

    def block(self, block: Block) -> str:
        match block.kind:
            case "heading":
                return self.element(f"h{block.level}", escape(block.text, False))
            case "story":
                return self.story(story_tree(block.text))
            case "table" if self.flavour != "substack":
                return self.table([[escape(cell, False) for cell in row] for row in block.rows])
            case "roster" | "table":
                rows = as_list(block) if block.kind == "table" else block.rows
                items = [
                    f"<li><strong>{escape(name, False)}</strong> {escape(text, False)}</li>"
                    for name, text in rows
                ]
                return self.element("ul", "".join(items), **{"class": "roster"})
            case "diagram" if block.picture and block.file:
                return self.element(
                    "p", self.element("img", None, src=quote(block.file), alt=block.picture.alt, width=480)
                )
            case "diagram":
                return svg(block.picture) if block.picture else self.element("pre", escape(block.text, False))
        classes = {"class": "note foot" if block.key == "foot" else "note"}
        lines = [line.strip() for line in block.text.split("\n") if line.strip()]
        return "\n".join(self.element("p", f"<em>{escape(line, False)}</em>", **classes) for line in lines)


def render(post: Post, flavour: Flavour) -> str:
    body = list(map(Writer(flavour).block, post.blocks))
    if flavour == "blogger":
        return "\n".join(body) + "\n"
    title, style = escape(post.title), shipped("post.css")
    # A rich-text editor has a box of its own for the title, so that is left out of what Select All takes.
    heading = '<h1 style="user-select:none;-webkit-user-select:none">' if flavour == "substack" else "<h1>"
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            *([f'<meta name="keywords" content="{escape(", ".join(post.tags))}">'] if post.tags else []),
            f"<title>{title}</title>\n<style>\n{style}</style>\n</head>\n<body>\n<article>\n{heading}{title}</h1>",
            *body,
            "</article>\n</body>\n</html>\n",
        ]
    )
