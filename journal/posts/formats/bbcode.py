"""BBCode, with only the tags that every forum has."""

import re
from urllib.parse import quote

from markdown_it.tree import SyntaxTreeNode

from journal.notes.blocks import Block, as_list
from journal.posts.formats.prose import (
    cells_of,
    is_more,
    rows_as_lines,
    story_tree,
)
from journal.posts.post import Post

TAGS = {"em": "i", "strong": "b", "s": "s", "heading": "b", "blockquote": "quote"}


def plain(text: str) -> str:
    """BBCode has no escape, but an empty pair of tags after a bracket stops it opening one."""
    return text.replace("[", "[[b][/b]")


def _code(text: str) -> str:
    """Tags are not read inside code, except the one that ends it."""
    safe = re.sub(r"\[(?=\s*/?\s*code)", "[\u2060", text.rstrip("\n"), flags=re.I)
    return f"[code]{safe}[/code]"


def _node(node: SyntaxTreeNode) -> str:
    if node.type == "table":
        return "\n".join(rows_as_lines([[_node(cell) for cell in row] for row in cells_of(node)]))
    inner = [_node(child) for child in node.children if not is_more(child)]
    match node.type:
        case "root" | "blockquote":
            text = "\n\n".join(inner)
        case "bullet_list" | "ordered_list":
            items = "".join(f"[*]{item}\n" for item in inner)
            return f"[list{'=1' if node.type == 'ordered_list' else ''}]\n{items}[/list]"
        case "list_item":
            text = "\n".join(inner)
        case "image":
            return f"[img]{node.attrs['src']}[/img]"
        case "link":
            address = str(node.attrs["href"])
            return f"[url={address}]{''.join(inner) or plain(address)}[/url]"
        case "fence" | "code_block":
            return _code(node.content)
        case "text" | "text_special" | "code_inline":
            return plain(node.content)
        case "softbreak" | "hardbreak":
            return "\n"
        case "hr":
            return "* * *"
        case _:
            text = "".join(inner)
    tag = TAGS.get(node.type)
    return f"[{tag}]{text}[/{tag}]" if tag else text


def _block(block: Block) -> str:
    match block.kind:
        case "heading":
            return f"[b]{plain(block.text)}[/b]"
        case "story":
            return _node(story_tree(block.text))
        case "roster" | "table":
            rows = as_list(block) if block.kind == "table" else block.rows
            return (
                "[list]\n"
                + "".join(f"[*][b]{plain(name)}[/b] {plain(text)}\n" for name, text in rows)
                + "[/list]"
            )
        case "diagram" if block.file:
            return f"[img]{quote(block.file)}[/img]"
        case "diagram":
            return _code(block.text)
    return "\n\n".join(f"[i]{plain(line.strip())}[/i]" for line in block.text.split("\n") if line.strip())


def render(post: Post) -> str:
    return "\n\n".join([f"[b]{plain(post.title)}[/b]", *map(_block, post.blocks)]) + "\n"
