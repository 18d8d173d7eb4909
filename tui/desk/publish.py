"""Publishing: say where the post is going, see it as it will read, and send it on its way."""

from collections.abc import Callable
from functools import cache, partial
from itertools import chain, islice, takewhile
from pathlib import Path
from typing import Any

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from journal.basics.text import clean
from journal.campaign.preferences import write_preferences
from journal.notes.blocks import Block, as_list
from journal.posts.destinations import A_FILE, DESTINATIONS, Destination
from journal.posts.publishing import (
    DRAW_THEIR_OWN,
    HAVE_NO_TABLES,
    NotOurs,
    Options,
    Posts,
    file_name,
    post_for,
    render,
    too_long,
)
from journal.records.history import History
from tui.desk.view import MEASURE
from tui.widgets.blocks import block_lines
from tui.widgets.outside import copy, launch
from tui.widgets.page import Command, Page, nothing
from tui.widgets.panel import Panel
from tui.widgets.scrolling import RowList, TextPane
from tui.widgets.text import BLANK, QUIET, STRONG, line, paragraph, quiet

CHOICES: dict[str, dict[Any, str]] = {
    "view": {"full": "The notes and the story", "story": "Only the story", "notes": "Only the game notes"},
    "detail": {
        "brief": "A line for each round",
        "standard": "A big fight's throws go in tables",
        "full": "Every throw as a sentence",
        "teaching": "Each rule explained as it first applies",
    },
    "pictures": {False: "No PNG files", True: "Written as PNG files beside the post"},
}
DOES = {"clipboard": "Copy the post", "browser": "Open it in the browser", "file": "Write the files"}
PREVIEW_LINES = 600


class PublishScreen(Page):
    def __init__(self, histories: list[History], to_read: str = "") -> None:
        """`to_read` is the key of a block to show. A player who has come to read is not asked anything yet."""
        super().__init__()
        self.histories, self.to_read = histories, to_read
        self.chosen = False
        """Whether the player has ever said where posts go."""
        self.heading = f"Publish · {' · '.join(history.title for history in histories)}"
        self.destination, self.options = A_FILE, Options()
        self.menu = RowList(self._row, self._clicked, 1 + len(CHOICES))
        self.reading = TextPane(self._preview, "Preview", "boxed fill")
        self.previews = cache(self._drawn)
        self.as_source = False
        self.done = ""
        """What became of the post, and what to do next."""

    def body(self) -> ComposeResult:
        self.where = Panel(self._where)
        self.choosing = Vertical(self.menu, self.where, classes="boxed active")
        yield from (self.choosing, self.reading)

    def on_mount(self) -> None:
        remembered = [each for each in DESTINATIONS if each.name == self.rangeband.preferences.destination]
        if remembered:
            self.attempt(partial(self._go_to, remembered[0]))
        elif not self.to_read:
            self._ask_where()
        if self.to_read.startswith("prose"):
            self.call_after_refresh(self._scroll_to_the_story)

    def _ask_where(self) -> None:
        self.choose(
            "Where is this post going?", {each.name: partial(self._go_to, each) for each in DESTINATIONS}
        )

    def _scroll_to_the_story(self) -> None:
        measure = min(self.reading.scrollable_content_region.width, MEASURE)
        above = takewhile(
            lambda block: block.key != self.to_read, post_for(self.histories, self.options).blocks
        )
        row = 2 + sum(len(block_lines(block, measure)) + 1 for block in above)
        self.reading.scroll_to(y=max(0, row - self.reading.size.height // 2), animate=False)

    def _go_to(self, destination: Destination) -> None:
        self.destination, self.chosen = destination, True
        self._change(format=destination.format, pictures=destination.pictures)

    def _change(self, **changes: Any) -> None:
        self.options, self.done = self.options._replace(**changes), ""

    def lay_out(self) -> None:
        self.where.styles.height = below = len(self._where(self.app.size.width - 4, 9))
        self.choosing.styles.height = 3 + len(CHOICES) + below

    def _row(self, at: int, width: int) -> Content:
        name, shown, about = "going to", self.destination.name, ""
        if at:
            name = list(CHOICES)[at - 1]
            value = getattr(self.options, name)
            shown, about = {True: "yes", False: "no"}.get(value, value), CHOICES[name][value]
            if name == "pictures" and not value and self.options.format in DRAW_THEIR_OWN:
                about = "They are drawn in the post itself"
        return line(
            f"{name.capitalize():<10}", ("‹ ", QUIET), (f"{shown:<15}", STRONG), (f" ›  {about}", QUIET)
        )

    def _where(self, width: int, height: int) -> list[Content]:
        if self.done:
            return paragraph(self.done, width, STRONG)
        if not self.chosen:
            return paragraph(
                "Enter asks where the post is going. o opens it in your browser, and PgDn reads on.",
                width,
                QUIET,
            )
        return paragraph(
            f"Enter: {DOES[self.destination.by].lower()}. {self.destination.next_step}", width, QUIET
        )

    def _drawn(self, options: Options, as_source: bool, width: int) -> list[Content]:
        if as_source or options.format == "json":
            text = render(self.histories, options)
            rows = clean(text[max(0, text.find("<body>")) :]).expandtabs(4).split("\n")
            parts = (paragraph(row, width) for row in rows)
        else:
            post, measure = post_for(self.histories, options), min(width, MEASURE)
            no_tables = options.format in HAVE_NO_TABLES
            blocks = [
                Block("roster", rows=as_list(each)) if no_tables and each.kind == "table" else each
                for each in post.blocks
            ]
            margin = " " * ((width - measure) // 2)
            parts = (
                [*(line(margin, row) for row in block_lines(each, measure)), BLANK]
                for each in [Block("heading", post.title), *blocks]
            )
        lines = list(islice(chain.from_iterable(parts), PREVIEW_LINES + 1))
        if len(lines) > PREVIEW_LINES:
            lines[-1] = quiet("The preview stops here. All of the post will be published.")
        return lines

    def _preview(self, width: int) -> list[Content]:
        return self.previews(self.options, self.as_source, width)

    def commands(self) -> list[Command]:
        return [
            Command("enter", DOES[self.destination.by], self._publish)
            if self.chosen
            else Command("enter", "Where to?", self._ask_where),
            Command("right", "Change", lambda: self._cycle(1)),
            Command("o", "Open", self._open_as_a_page, "Read the post in your browser"),
            Command(
                "f", "Folder", lambda: self._write(self._open_folder), "Write the post, and open its folder"
            ),
            Command("escape", "Back", self.leave),
            Command("c", "Copy", lambda: self._write(self._copy), "Copy the post to the clipboard"),
            Command(
                "s",
                "Reading" if self.as_source else "Source",
                self._switch,
                "See the post, or what is written",
            ),
            Command("t", "Title", self._retitle, "A title for this export only"),
        ]

    def take_key(self, key: str) -> bool:
        if key == "left":
            self._cycle(-1)
        return key == "left" or (self.menu if key in ("up", "down") else self.reading).key(key)

    def _clicked(self, again: bool) -> None:
        self.attempt(partial(self._cycle, 1) if again else nothing)

    def _cycle(self, by: int) -> None:
        if not self.menu.at:
            self._go_to(DESTINATIONS[(DESTINATIONS.index(self.destination) + by) % len(DESTINATIONS)])
            return
        name = list(CHOICES)[self.menu.at - 1]
        values = list(CHOICES[name])
        self._change(**{name: values[(values.index(getattr(self.options, name)) + by) % len(values)]})

    def _switch(self) -> None:
        self.as_source = not self.as_source

    def _retitle(self) -> None:
        self.ask_text(
            "Title",
            str,
            lambda title: self._change(title=title),
            self.options.title or self.histories[0].title,
        )

    def _publish(self) -> None:
        self._write(
            {"clipboard": self._copy, "browser": self._browse, "file": self._written}[self.destination.by]
        )
        self.rangeband.preferences.destination = self.destination.name
        write_preferences(self.campaign.home, self.rangeband.preferences)

    def _write(self, then: Callable[[Path], None]) -> None:
        """Whichever way the post goes, there is a file of it."""
        posts, options = Posts(self.campaign.posts, self.histories), self.options
        path = self.campaign.posts / file_name(self.histories, options)

        def wrote(files: list[Path]) -> None:
            self.rangeband.parting = f"Your post is in {files[0]}"
            then(files[0])

        try:
            files = posts.write(path, options)
        except NotOurs as cause:
            ways = {
                "Keep it, and write this one beside it": lambda: wrote(posts.write_beside(path, options)),
                "Overwrite it": lambda: wrote(posts.write(path, options, overwrite=True)),
            }
            self.choose("There is already a post of that name", ways, str(cause))
        else:
            wrote(files)

    def _written(self, path: Path) -> None:
        self.done = f"Written to {path}. {self.destination.next_step}"

    def _copy(self, path: Path) -> None:
        text = render(self.histories, self.options)
        next_step = self.destination.next_step if self.destination.by == "clipboard" else ""
        if copy(self.app, text):
            self.done = f"Copied. {next_step} {too_long(text, self.options)}".strip()
        else:
            self.done = (
                f"Sent to the terminal's clipboard. {next_step} If nothing pastes, copy it from {path}. "
                f"{too_long(text, self.options)}"
            ).strip()

    def _browse(self, path: Path) -> None:
        opened = "Opened in your browser." if launch(path) else f"Open {path} in your browser."
        self.done = (
            f"{opened} {self.destination.next_step if self.destination.by == 'browser' else ''}".strip()
        )

    def _open_as_a_page(self) -> None:
        page = (
            self.options
            if self.destination.by == "browser"
            else self.options._replace(format="html", pictures=False)
        )
        path = self.campaign.posts / file_name(self.histories, page)
        self._browse(Posts(self.campaign.posts, self.histories).write_beside(path, page)[0])

    def _open_folder(self, path: Path) -> None:
        self.done = (
            f"It is {path.name}, in the folder just opened." if launch(path.parent) else f"Written to {path}."
        )
