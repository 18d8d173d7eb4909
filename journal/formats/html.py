"""One self-contained page, whose body also pastes cleanly into a blog's editor."""

from html import escape

from markdown_it.token import Token

from journal.formats.prose import parser
from journal.post import Block, Post

STYLE = """
:root { color-scheme: light dark; --ink: #1b1a19; --soft: #5d5853; --page: #fbfaf7; --rule: #ddd8cf; --red: #c8102e; }
@media (prefers-color-scheme: dark) {
  :root { --ink: #f1efe9; --soft: #b0aaa1; --page: #111; --rule: #383532; --red: #f0505f; }
}
body { margin: 0; background: var(--page); color: var(--ink); font: 1.15rem/1.6 Charter, Georgia, serif; }
article { max-width: 40rem; margin: 0 auto; padding: 3rem 1.1rem 4rem; overflow-wrap: anywhere; }
h1, h2, h3 { font-family: Optima, Candara, "Segoe UI", sans-serif; line-height: 1.15; }
h1 { font-size: clamp(2rem, 8vw, 2.9rem); margin: 0 0 1.6rem; padding-bottom: .8rem; border-bottom: 4px solid var(--red); }
h2, h3 { margin: 2.6rem 0 .9rem; color: var(--red); font-size: 1.05rem; letter-spacing: .12em; text-transform: uppercase; }
h3 { font-size: .9rem; color: var(--soft); }
a { color: var(--red); }
.note { margin: 0; padding: .35rem 0 .35rem 1rem; border-left: 2px solid var(--rule); color: var(--soft); font-size: .98rem; }
.roster { margin: .7rem 0 1.1rem; padding-left: 1.2rem; font-size: .98rem; }
.roster li::marker { color: var(--red); }
pre { overflow-x: auto; margin: 1rem 0; color: var(--soft); font: min(.85rem, 3vw)/1.35 ui-monospace, Menlo, Consolas, monospace; }
.foot { margin-top: 3rem; padding: 1rem 0 0; border-left: 0; border-top: 1px solid var(--rule); font-size: .85rem; }
"""


def _story(text: str) -> str:
    """An image becomes a link to it, since the page loads no remote file."""
    tokens = parser().parse(text)
    for token in tokens:
        token.children = token.children and [part for child in token.children for part in _linked(child)]
    return str(parser().renderer.render(tokens, parser().options, {})).strip()


def _linked(token: Token) -> list[Token]:
    if token.type != "image":
        return [token]
    label = Token("text", "", 0, content=token.content or str(token.attrs["src"]))
    return [Token("link_open", "a", 1, {"href": token.attrs["src"]}), label, Token("link_close", "a", -1)]


def _block(block: Block) -> str:
    match block.kind:
        case "heading":
            return f"<h{block.level}>{escape(block.text, False)}</h{block.level}>"
        case "story":
            return _story(block.text)
        case "roster":
            rows = [
                f"<li><strong>{escape(name, False)}</strong> {escape(text, False)}</li>"
                for name, text in block.rows
            ]
            return "\n".join(['<ul class="roster">', *rows, "</ul>"])
        case "diagram":
            return f'<pre class="diagram">{escape(block.text, False)}</pre>'
    classes = "note foot" if block.key == "foot" else "note"
    lines = [line.strip() for line in block.text.split("\n") if line.strip()]
    return "\n".join(f'<p class="{classes}"><em>{escape(line, False)}</em></p>' for line in lines)


def render(post: Post) -> str:
    title = escape(post.title)
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            *([f'<meta name="keywords" content="{escape(", ".join(post.tags))}">'] if post.tags else []),
            f"<title>{title}</title>\n<style>{STYLE}</style>\n</head>\n<body>\n<article>\n<h1>{title}</h1>",
            *map(_block, post.blocks),
            "</article>\n</body>\n</html>\n",
        ]
    )
