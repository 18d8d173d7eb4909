"""`rules`."""

import shutil
import sys

import click

from engine.basics.mistake import Mistake
from engine.basics.names import key
from journal.notes.topics import topic_id
from journal.reference.glossary import glossary, look_up
from journal.reference.pages import (
    GLOSSARY,
    contents,
    definitions_markdown,
    find,
    manual_page,
    page_markdown,
    title,
)


def print_rules(words: str, everything: bool) -> None:
    width = max(40, shutil.get_terminal_size().columns)
    if everything:
        # Sent to a file, it is the manual's page, whose tables are whole.
        click.echo(manual_page(width if sys.stdout.isatty() else None), nl=False)
        return
    try:
        found = [topic_id(words)] if words else contents()
    except Mistake:
        if not (found := find(words)):
            raise
    if words and found[0] == GLOSSARY and (defined := look_up(words, glossary())):
        click.echo(definitions_markdown(defined, width))
        if found[1:]:
            click.echo(f"\nIt comes up in these topics:\n{_list(found[1:])}")
    elif key(found[0]) == key(words) or len(set(found) - {GLOSSARY}) <= 1:
        click.echo(page_markdown(found[0], width=width))
    else:
        click.echo(_list(found))


def _list(ids: list[str]) -> str:
    room = max(map(len, ids)) + 2
    return "\n".join(f"{id:<{room}}{title(id)}" for id in ids)
