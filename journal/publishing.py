"""A post in a format, and onto disk without harming one that the player has edited."""

from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec.structs import replace

from engine.mistake import Mistake
from journal.chronicle import post_of
from journal.files import handling, numbered, write_text
from journal.formats import markdown
from journal.history import History
from journal.post import Detail, View

Format = Literal["md", "hugo", "jekyll", "obsidian", "html", "bbcode", "json"]

SUFFIXES: dict[Format, str] = {
    "md": ".md",
    "hugo": ".hugo.md",
    "jekyll": ".md",
    "obsidian": ".obsidian.md",
    "html": ".html",
    "bbcode": ".bbcode.txt",
    "json": ".json",
}


class Options(NamedTuple):
    format: Format = "md"
    view: View = "full"
    detail: Detail = "standard"
    title: str = ""


class Edited(Mistake):
    """The file is not as Rangeband last wrote it."""


def render(histories: Sequence[History], options: Options) -> str:
    post = post_of(histories, options.view, options.detail)
    post = replace(post, title=options.title or post.title)
    # These are imported late so that the usual format loads no Markdown parser.
    if options.format == "html":
        from journal.formats import html

        return html.render(post)
    if options.format == "bbcode":
        from journal.formats import bbcode

        return bbcode.render(post)
    if options.format == "json":
        from journal.formats import data

        return data.render(histories, post, options.view)
    return markdown.render(post, options.format)


def file_name(stems: Sequence[str], date: str, options: Options) -> str:
    """Each view, detail and format has a name of its own, so that one never replaces another."""
    parts = (
        [date] * (options.format == "jekyll") + [stems[0]] + [f"and-{len(stems) - 1}-more"] * (len(stems) > 1)
    )
    parts += [part for part in (options.view, options.detail) if part not in ("full", "standard")]
    return "-".join(parts) + SUFFIXES[options.format]


class Posts:
    """Remembers a digest of everything that it writes. A file with any other content is the player's."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._ledger = folder / ".written"

    def is_edited(self, path: Path) -> bool:
        with handling(path, "read"):
            if not path.exists() or not path.stat().st_size:
                return False
            ours = self._ledger.read_bytes().split() if self._ledger.exists() else []
            return _digest(path.read_bytes()) not in ours

    def write(self, path: Path, text: str, *, overwrite: bool = False) -> None:
        if not overwrite and self.is_edited(path):
            raise Edited(f"{path}: it is not as Rangeband wrote it, so it has been left alone.")
        with handling(self.folder, "written"):
            self.folder.mkdir(parents=True, exist_ok=True)
            with self._ledger.open("ab") as ledger:
                ledger.write(_digest(text.encode(errors="replace")) + b"\n")
        write_text(path, text)

    def write_beside(self, path: Path, text: str) -> Path:
        """Write at `path`, or under a new name beside it if the player has edited that file."""
        for each in numbered(path.with_stem(f"{path.stem}.new")) if self.is_edited(path) else [path]:
            if not self.is_edited(each):
                break
        self.write(each, text)
        return each

    def publish(self, stem: str, history: History) -> Path:
        """The standard post of one fight."""
        return self.write_beside(self.folder / f"{stem}.md", render([history], Options()))


def _digest(data: bytes) -> bytes:
    return sha256(data).hexdigest()[:24].encode()
