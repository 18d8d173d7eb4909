"""The document model. Every format, the journal pane and the desk are renderers of it."""

from typing import Literal

from msgspec import Struct

from journal.notes.blocks import Block
from journal.records.history import History

View = Literal["full", "story", "notes"]


class Post(Struct, frozen=True):
    title: str
    date: str
    tags: tuple[str, ...]
    blocks: tuple[Block, ...]
    parts: tuple[History, ...]
    """The fights and episodes that it was made from."""
    name: str = ""
    """What Hugo makes its address from."""
