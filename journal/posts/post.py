"""The document model. Every format, the journal pane and the desk are renderers of it."""

from typing import Literal

from msgspec import Struct

from journal.notes.blocks import Block

View = Literal["full", "story", "notes"]


class Post(Struct, frozen=True):
    title: str
    date: str
    tags: tuple[str, ...]
    blocks: tuple[Block, ...]
    name: str = ""
    """That of its file, which Hugo makes its address from."""
