"""The paragraphs, headings and lists that a post is made of."""

from typing import Literal

from msgspec import Struct

from engine.core.state import Beat
from journal.notes.pictures import Picture
from journal.records.lines import Prose

Detail = Literal["brief", "standard", "full", "teaching"]


Kind = Literal["heading", "note", "roster", "diagram", "table", "story", "fight"]


class Block(Struct, frozen=True):
    """Only a story's text is Markdown. All other text is plain."""

    kind: Kind
    text: str = ""
    rows: tuple[tuple[str, ...], ...] = ()
    """A roster's names, each with what is said of it; or a table's headings and then its rows."""
    key: str = ""
    """What the player's marks know it by."""
    beat: Beat | None = None
    """Where story written after it goes."""
    since: Beat | None = None
    """The first event that a note tells."""
    level: int = 2
    prose: Prose | None = None
    stranded: bool = False
    """Prose whose beat has been undone."""
    hidden: bool = False
    picture: Picture | None = None
    """For a diagram. Its `text` is the same in characters, and is empty if that would add nothing."""
    file: str = ""
    """The name of the PNG file that its picture is written to, or that of a fight's record."""
    fight: str = ""
    """In an episode, the id of the fight that this is part of."""


def as_list(table: Block) -> tuple[tuple[str, ...], ...]:
    """A table's rows as a roster's, for where there can be no table."""
    (_, *headings), *rows = table.rows
    return tuple(
        (
            f"{first}:",
            "; ".join(
                f"{heading.lower()} {cell}" for heading, cell in zip(headings, cells, strict=True) if cell
            ),
        )
        for first, *cells in rows
    )
