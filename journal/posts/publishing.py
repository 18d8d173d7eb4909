"""A post in a format, and onto disk without harming one that the player has edited."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec.structs import replace

from engine.basics.mistake import Mistake
from journal.basics.files import handling, numbered, slug, write_bytes
from journal.notes.blocks import Block, Detail
from journal.notes.pictures import Chart, Strip
from journal.posts.assembly import post_of
from journal.posts.formats import markdown
from journal.posts.post import Post, View
from journal.records.history import History
lazy from journal.posts.drawing.png import png
lazy from journal.posts.formats import bbcode, html
lazy from journal.posts.formats import data as as_data

Format = Literal["md", "hugo", "jekyll", "obsidian", "html", "blogger", "substack", "bbcode", "json"]

SUFFIXES: dict[Format, str] = {
    "md": ".md",
    "hugo": ".hugo.md",
    "jekyll": ".md",
    "obsidian": ".obsidian.md",
    "html": ".html",
    "blogger": ".blogger.html",
    "substack": ".substack.html",
    "bbcode": ".bbcode.txt",
    "json": ".json",
}


DRAW_THEIR_OWN = ("html", "blogger", "substack")
HAVE_NO_TABLES = ("bbcode", "substack")
LONGEST_FORUM_POST = 10_000


class Options(NamedTuple):
    format: Format = "md"
    view: View = "full"
    detail: Detail = "standard"
    title: str = ""
    pictures: bool = False
    """They are written as PNG files beside the post."""


class NotOurs(Mistake):
    """The file is not ours to replace."""


class Edited(NotOurs):
    """The file is not as Rangeband last wrote it."""


def post_for(histories: Sequence[History], options: Options, stem: str = "") -> Post:
    """The post as a format shows it. Its pictures' files are named after `stem`."""
    post, name = post_of(histories, options.view, options.detail), _name(histories, options)
    blocks = list(post.blocks)
    if options.pictures or options.format in DRAW_THEIR_OWN:
        blocks = list(_with_few_pictures(blocks))
    else:
        blocks = [block for block in blocks if block.text or not block.picture]
    pictured = [at for at, block in enumerate(blocks) if block.picture and options.pictures]
    for count, at in enumerate(pictured, 1):
        kind = "chart" if isinstance(blocks[at].picture, Chart) else "field"
        blocks[at] = replace(blocks[at], file=f"{stem or name}-{count}-{kind}.png")
    # The file's name tells two fights of one title apart, but a title of the player's own makes a better address.
    if own_title := options.title or (len(histories) == 1 and histories[0].title_page.title):
        name = slug(own_title)
    return replace(post, title=options.title or post.title, blocks=tuple(blocks), name=name)


def _with_few_pictures(blocks: list[Block]) -> Iterator[Block]:
    """A fight's chart stands in for all its diagrams but the first."""
    charted = {block.fight for block in blocks if isinstance(block.picture, Chart)}
    shown: set[str] = set()
    for block in blocks:
        if isinstance(block.picture, Strip) and block.fight in charted:
            if block.fight in shown:
                continue
            shown.add(block.fight)
        yield block


def render(histories: Sequence[History], options: Options) -> str:
    return _text_of(post_for(histories, options), options)


def _text_of(post: Post, options: Options) -> str:
    match options.format:
        case "html" | "blogger" | "substack":
            return html.render(post, options.format)
        case "bbcode":
            return bbcode.render(post)
        case "json":
            return as_data.render(post.parts, post, options.view)
    return markdown.render(post, options.format)


def too_long(text: str, options: Options) -> str:
    """A warning, if the post may not fit where it is going."""
    if options.format != "bbcode" or len(text) <= LONGEST_FORUM_POST:
        return ""
    return (
        f"This post has {len(text):,} characters, and many forums stop at {LONGEST_FORUM_POST:,}. "
        "Split it at a heading, or choose brief detail."
    )


def _name(histories: Sequence[History], options: Options) -> str:
    parts = [histories[0].file.stem, *([f"and-{len(histories) - 1}-more"] if len(histories) > 1 else [])]
    parts += [options.view] if options.view != "full" else []
    parts += [options.detail] if options.detail != "standard" else []
    return "-".join(parts)


def file_name(histories: Sequence[History], options: Options) -> str:
    """Each view, detail and format has a name of its own, so that one never replaces another."""
    date = f"{histories[0].header.date}-" if options.format == "jekyll" else ""
    return date + _name(histories, options) + SUFFIXES[options.format]


class Posts:
    """The posts of one fight, or of several joined.

    A ledger holds a digest of everything that has been written, with whose post it was. A file with any other
    content is the player's.
    """

    def __init__(self, folder: Path, histories: Sequence[History]) -> None:
        self.folder, self.histories = folder, histories
        self._ledger = folder / ".written"
        self._owner = "+".join(each.header.id for each in histories)

    def _check(self, path: Path) -> None:
        """Raises NotOurs, unless the file is absent or is as it was last written for these same fights."""
        with handling(path, "read"):
            if not path.exists() or not path.stat().st_size:
                return
            digest = _digest(path.read_bytes())
            ledger = (
                self._ledger.read_text(encoding="ascii", errors="replace") if self._ledger.exists() else ""
            )
        owners = [line.partition(" ")[2] for line in ledger.splitlines() if line.startswith(digest)]
        if not owners:
            raise Edited(f"{path}: it is not as Rangeband wrote it, so it has been left alone.")
        # The release that stored format 1 did not note whose post it wrote.
        if self._owner not in owners and not ("" in owners and self.histories[0].header.format == 1):
            raise NotOurs(f"{path}: it is another fight's post, so it has been left alone.")

    def _files(self, path: Path, options: Options) -> dict[Path, bytes]:
        post = post_for(self.histories, options, path.stem)
        files = {path: _text_of(post, options).encode(errors="replace")}
        for block in post.blocks:
            if block.picture and block.file:
                files[path.with_name(block.file)] = png(block.picture)
        return files

    def write(self, path: Path, options: Options, *, overwrite: bool = False) -> list[Path]:
        """Returns what was written: the post, and then its pictures."""
        files = self._files(path, options)
        for each in files if not overwrite else ():
            self._check(each)
        with handling(self.folder, "written"):
            self.folder.mkdir(parents=True, exist_ok=True)
            with self._ledger.open("a", encoding="utf-8") as ledger:
                ledger.writelines(f"{_digest(data)} {self._owner}\n" for data in files.values())
        for each, data in files.items():
            write_bytes(each, data)
        return list(files)

    def write_beside(self, path: Path, options: Options) -> list[Path]:
        """Write at `path`, or under another name if that file has been edited or is another fight's."""
        names = numbered(path)
        while True:
            each = next(names)
            try:
                return self.write(each, options)
            except Edited:
                if ".new" not in each.stem:
                    names = numbered(each.with_stem(f"{each.stem}.new"))
            except NotOurs:
                continue

    def publish(self) -> Path:
        """The standard post."""
        return self.write_beside(self.folder / file_name(self.histories, Options()), Options())[0]


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:24]
