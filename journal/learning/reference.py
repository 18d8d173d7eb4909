"""A topic as a page, for the screen, the command line and the manual."""

from typing import NamedTuple

from journal.cards import markdown_table
from journal.learning.tables import Rows, tables_for
from journal.learning.topics import topics

LABELS = {"editions": "By edition", "ruling": "Our ruling", "one_source": "Rests on one source"}


class Passage(NamedTuple):
    text: str
    label: str = ""


Part = Passage | Rows


def page(id: str) -> list[Part]:
    topic = topics()[id]
    parts: list[Part] = [Passage(text) for text in (topic.text, topic.more) if text]
    parts += [Passage(text, label) for field, label in LABELS.items() if (text := getattr(topic, field))]
    if topic.gathers:
        parts += [
            Passage(text, each.title) for each in topics().values() if (text := getattr(each, topic.gathers))
        ]
    return [*parts, *(tables_for(topic.table) if topic.table else [])]


def page_markdown(id: str, level: int = 1) -> str:
    parts = [
        f"**{part.label}.** " * bool(part.label) + part.text
        if isinstance(part, Passage)
        else markdown_table(part)
        for part in page(id)
    ]
    return "\n\n".join([f"{'#' * level} {topics()[id].title}", *parts])


def manual_page() -> str:
    """Every topic but those that only gather from the others."""
    about = (
        "This page is the output of `rangeband rules --all`, from the "
        "same text as the app's explanations. Nothing in it "
        "was checked against a rulebook: it rests on published digests, errata, commentary and other programs. What is "
        "marked as our ruling is not the book's."
    )
    pages = [page_markdown(id, 2) for id, topic in topics().items() if not topic.gathers]
    return "\n\n".join(["# Rules and rulings", about, *pages]) + "\n"
