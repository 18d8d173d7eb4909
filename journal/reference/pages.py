"""A topic as a page, for the screen, the command line and the manual."""

import textwrap
from typing import NamedTuple

from engine.basics.names import key
from engine.equipment.editions import book_armoury, book_four, book_one
from journal.basics.text import capital
from journal.notes.narrators import NARRATORS, narrator_for
from journal.notes.tables import TABLES, weapon_tables
from journal.notes.topics import search, topics
from journal.notes.weapons import mode_name, traits
from journal.notes.why import Rows
from journal.posts.formats.markdown import markdown_table
from journal.reference.fitting import fitted, row_lines
from journal.reference.glossary import Definition, glossary, look_up

GLOSSARY = "glossary"
LABELS = {"editions": "By edition", "ruling": "Our ruling", "one_source": "Rests on one source"}


class Passage(NamedTuple):
    text: str
    label: str = ""


class Definitions(NamedTuple):
    entries: list[Definition]


Part = Passage | Definitions | Rows


def tables_for(name: str) -> list[Rows]:
    if name in TABLES:
        return TABLES[name]()
    return next(tables[name]() for rules in NARRATORS if name in (tables := narrator_for(rules).tables))


def weapons() -> list[str]:
    return [weapon.name for weapon in (book_one("1981") + book_four()).weapons]


def title(id: str) -> str:
    return topics()[id].title if id in topics() else capital(id)


def contents() -> list[str]:
    return [GLOSSARY, *topics()]


def find(words: str) -> list[str]:
    """Topics, the page of any weapon named, and the glossary if it has the word."""
    named = [name for name in weapons() if key(words) and key(words) in key(name)]
    found = sorted(named, key=len) + [id for id in search(words) if id not in named]
    if not look_up(words, glossary()) and key(words) not in GLOSSARY:
        return found
    has_a_page = found and key(words) in key(title(found[0]))
    return [*found, GLOSSARY] if has_a_page else [GLOSSARY, *found]


def page(id: str, sought: str = "") -> list[Part]:
    """The glossary shows only what is `sought`, if it has that."""
    if id == GLOSSARY:
        return [Definitions(look_up(sought, glossary()) or glossary())]
    if id not in topics():
        weapon = book_armoury("1981").weapon(id)
        return [
            Passage(
                "Add the DM for the range, the DM against the armour, and any for Strength or Dexterity."
            ),
            *(
                Passage(" ".join(said), mode_name(mode) if weapon.modes else "")
                for mode in weapon.in_each_mode()
                if (said := traits(mode))
            ),
            *([Passage("Every DM here.", LABELS["one_source"])] if id in book_four().names else []),
            *weapon_tables(id),
        ]
    topic = topics()[id]
    parts: list[Part] = [Passage(text) for text in (topic.text, topic.more) if text]
    parts += [Passage(text, label) for field, label in LABELS.items() if (text := getattr(topic, field))]
    if topic.gathers:
        parts += [
            Passage(text, each.title) for each in topics().values() if (text := getattr(each, topic.gathers))
        ]
    return [*parts, *(tables_for(topic.table) if topic.table else [])]


def page_markdown(id: str, level: int = 1, width: int | None = None) -> str:
    """With a `width`, it is set for reading in a terminal of so many columns."""
    parts = [text for part in page(id) for text in _markdown(part, width)]
    return "\n\n".join([f"{'#' * level} {title(id)}", *parts])


def _markdown(part: Part, width: int | None) -> list[str]:
    if isinstance(part, Passage):
        text = (f"**{part.label}.** " if part.label else "") + part.text
        return [textwrap.fill(text, width, break_on_hyphens=False) if width else text]
    if isinstance(part, Definitions):
        return [definitions_markdown(part.entries, width)]
    # A Markdown table has a bar and a space at each edge, and pads its narrowest columns.
    tables = fitted(part, width - len("|  |") - 2, gap=len(" | ")) if width else [part]
    return [markdown_table([cells for row in table for cells in row_lines(row)]) for table in tables]


def definitions_markdown(entries: list[Definition], width: int | None) -> str:
    # A symbol such as * would be taken for Markdown, unless it is set as code.
    items = [
        f"- **{term}**: {means}" if term[0].isalpha() else f"- `{term}`: {means}"
        for term, means, *_ in entries
    ]
    return "\n".join(
        textwrap.fill(item, width, subsequent_indent="  ", break_on_hyphens=False) if width else item
        for item in items
    )


def manual_page(width: int | None = None) -> str:
    """Every topic but those that only gather from the others."""
    about = (
        "This page is the output of `rangeband rules --all`, from the "
        "same text as the app's explanations. Nothing in it "
        "was checked against a rulebook: it rests on published digests, errata, commentary and other programs. What is "
        "marked as our ruling is not the book's."
    )
    pages = [page_markdown(id, 2, width) for id, topic in topics().items() if not topic.gathers]
    return (
        "\n\n".join(
            [
                "# Rules and rulings",
                *_markdown(Passage(about), width),
                *pages,
                page_markdown(GLOSSARY, 2, width),
            ]
        )
        + "\n"
    )
