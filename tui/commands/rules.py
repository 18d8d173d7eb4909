"""`rules`."""

import click

from engine.mistake import Mistake
from journal.learning.reference import manual_page, page_markdown
from journal.learning.topics import search, topic_id, topics


def print_rules(words: str, everything: bool) -> None:
    if everything:
        click.echo(manual_page(), nl=False)
        return
    try:
        found = [topic_id(words)] if words else list(topics())
    except Mistake:
        if not (found := search(words)):
            raise
    if len(found) == 1:
        click.echo(page_markdown(found[0]))
    else:
        click.echo("\n".join(f"{id:<17}{topics()[id].title}" for id in found))
