"""The campaign's episodes and fights: find one, and reopen, rename, publish or refight it."""

from pathlib import Path

from msgspec.structs import replace
from textual.content import Content

from engine.basics.mistake import Mistake
from journal.basics.files import slug
from journal.campaign.plan import plan_of
from journal.notes.blocks import Block
from journal.playing.episode import Episode
from journal.playing.fight import Fight
from journal.playing.open_record import OpenRecord
from journal.posts.chronicle import Chronicle
from journal.posts.publishing import Posts
from journal.records.drafts import Drafts
from journal.records.reading import read_history
from journal.records.record import Record
from journal.records.summary import FightSummary, encounter_in, read_summary
from journal.sheets import fields
from tui.widgets.blocks import block_lines
from tui.widgets.listing import Listing
from tui.widgets.page import Command
from tui.widgets.text import ACCENT, BLANK, line, paragraph, quiet, spread

PREVIEW_BLOCKS = 40


class PastFightsScreen(Listing[FightSummary]):
    heading = "Past fights and episodes"
    empty = "Nothing yet. Every fight and episode is saved here as you play it."

    def __init__(self) -> None:
        super().__init__()
        self.joined: list[Path] = []
        self._previews: dict[Path, tuple[Block, ...] | Mistake] = {}

    def load(self) -> list[FightSummary]:
        self._previews.clear()
        chosen = self.chosen
        entries = [read_summary(path) for path in self.campaign.files("fight or episode")]
        if chosen and not self.sought:
            self.wanted_at = next((at for at, each in enumerate(entries) if each.path == chosen.path), 0)
        return entries

    def words(self, entry: FightSummary) -> str:
        return entry.words

    def row(self, entry: FightSummary, width: int) -> Content:
        number = f"{self.joined.index(entry.path) + 1}. " if entry.path in self.joined else ""
        state = (
            "unreadable"
            if not entry.readable
            else "episode"
            if entry.episode
            else ""
            if entry.ended
            else "unfinished"
        )
        repeat = entry.path.stem.removeprefix(slug(entry.title) + "-")
        again = f" ({repeat})" if repeat.isdigit() else ""
        when = f"{state}  {entry.date}" if width > 45 else state
        return spread(line((number, ACCENT), entry.title), quiet(f"{again} {when}".rstrip()), width)

    def details(self, entry: FightSummary, width: int) -> list[Content]:
        if entry.path not in self._previews:
            try:
                blocks = Chronicle(read_history(Record(entry.path)), "brief").blocks()
                self._previews[entry.path] = tuple(each for each in blocks if not each.hidden)
            except Mistake as mistake:
                self._previews[entry.path] = mistake
        preview = self._previews[entry.path]
        if isinstance(preview, Mistake):
            return paragraph(str(preview), width, ACCENT)
        sought = self.sought.casefold().split()[:1]
        # A search shows the first passage that it found.
        found = (
            at
            for at, block in enumerate(preview)
            if block.prose and sought and sought[0] in block.text.casefold()
        )
        start = next(found, 0)
        return [
            quiet(f"{entry.date}  {entry.path.name}"),
            *(
                row
                for block in preview[start : start + PREVIEW_BLOCKS]
                for row in (BLANK, *block_lines(block, width))
            ),
        ]

    def actions(self, entry: FightSummary | None) -> list[Command]:
        if not entry:
            return []
        return [
            Command("enter", "Reopen", lambda: self._reopen(entry)),
            *([] if entry.episode else [Command("e", "Desk", lambda: self._desk(entry), "Write the story")]),
            Command(
                "p",
                f"Publish {len(self.joined)} joined" if self.joined else "Publish",
                lambda: self._publish(entry),
            ),
            Command(
                "space", "Join", lambda: self._join(entry), "Mark fights, in order, to publish as one post"
            ),
            Command("r", "Rename", lambda: self._rename(entry)),
            *(
                []
                if entry.episode
                else [Command("m", "Rematch", lambda: self._rematch(entry), "Muster the same sides again")]
            ),
        ]

    def _reopen(self, entry: FightSummary) -> None:
        if entry.episode:
            self.rangeband.open("episode", Episode.open(self.campaign, entry.path))
        else:
            self.rangeband.show_fight(Fight.open(entry.path))

    def _join(self, entry: FightSummary) -> None:
        self.joined.remove(entry.path) if entry.path in self.joined else self.joined.append(entry.path)

    def _put_away(self, fight: OpenRecord) -> None:
        fight.close()
        if fight.state.ended or fight.history.is_episode:
            Posts(self.campaign.posts, [fight.history]).publish()

    def _desk(self, entry: FightSummary) -> None:
        drafts, fight = Drafts(entry.path), Fight.open(entry.path)
        self.rangeband.open("desk", fight, drafts, lambda: self._put_away(fight))

    def _publish(self, entry: FightSummary) -> None:
        self.rangeband.open("publish", [read_history(Record(path)) for path in self.joined or [entry.path]])

    def _rename(self, entry: FightSummary) -> None:
        def rename(title: str) -> None:
            fight = Episode.open(self.campaign, entry.path) if entry.episode else Fight.open(entry.path)
            try:
                fight.save([replace(fight.history.title_page, title=title)])
            finally:
                self._put_away(fight)
            self.resumed()

        self.ask_text("Title", fields.name, rename, entry.title)

    def _rematch(self, entry: FightSummary) -> None:
        encounter = encounter_in(entry.path)
        self.rangeband.open("muster", plan_of(self.campaign, replace(encounter, title=entry.title)))
