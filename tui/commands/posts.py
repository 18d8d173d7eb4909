"""`auto` and `export`."""

import os
from pathlib import Path
from typing import get_args

import click

from engine.basics.mistake import Mistake
from engine.basics.names import look_up, one_of
from journal.basics.text import one_line
from journal.campaign.folder import Campaign
from journal.notes.blocks import Detail
from journal.playing.fight import Fight
from journal.posts.post import View
from journal.posts.publishing import Format, NotOurs, Options, Posts, file_name, render, too_long
from journal.records.reading import read_history
from journal.records.record import Record
lazy from journal.posts.drafting import draft_all


def auto(campaign: Campaign, encounter: str, seed: int | None, narrate: bool) -> None:
    fight = Fight.start(campaign.fights, campaign.encounter(encounter), seed)
    try:
        if fight.prompt:
            fight.play_out()
        if narrate:
            fight.save(draft_all(fight.history))
    finally:
        fight.close()
    click.echo(render([fight.history], Options()), nl=False)
    path = Posts(campaign.posts, [fight.history]).publish()
    click.echo(f"The fight is saved as {fight.record.path.stem}, and its post as {path}", err=True)


def export(
    campaign: Campaign,
    fights: tuple[str, ...],
    format: str,
    view: str,
    detail: str,
    title: str,
    output: str | None,
    force: bool,
    pictures: bool,
) -> None:
    formats: dict[str, Format] = {each: each for each in get_args(Format)} | {"markdown": "md"}
    options = Options(
        look_up("format", format, formats),
        one_of("view", view, get_args(View)),
        one_of("detail", detail, get_args(Detail)),
        one_line(title),
        pictures,
    )
    histories = [read_history(Record(campaign.find("fight or episode", name))) for name in fights]
    if options.format == "bbcode" and (warning := too_long(render(histories, options), options)):
        click.echo(warning, err=True)
    if pictures and output == "-":
        raise Mistake(
            "the pictures are written beside the post, so --pictures needs a file or a folder after -o."
        )
    if output == "-" or not (output or pictures):
        click.echo(render(histories, options), nl=False)
        return
    file = Path(output or campaign.posts)
    if not output or output.endswith(("/", os.sep)) or os.path.isdir(output):  # noqa: PTH112 (Path's raises on a long name)
        file /= file_name(histories, options)
    if file.suffix.lower() == ".jsonl":
        raise Mistake(f"{file}: that is a name for a fight's record, not for a post.")
    try:
        written = Posts(campaign.posts, histories).write(file, options, overwrite=force)
    except NotOurs as cause:
        raise Mistake(f"{cause} Choose another name, or add --force to overwrite it.") from None
    for each in written:
        click.echo(f"Wrote {each}", err=True)
