"""The post as it grows beside the fight, and the player's writing in it."""

from collections.abc import Callable
from random import Random

from journal.notes.blocks import Block
from journal.playing.fight import Fight
from journal.posts.chronicle import Chronicle
from journal.posts.drafting import cue_at, draft, story_so_far
from journal.posts.writing import new_prose, story_beat
from tui.fight.journal_pane import JournalView
from tui.widgets.story_box import StoryBox


class LivePost:
    def __init__(self, fight: Fight, journal: JournalView) -> None:
        self.fight, self.journal, self.chronicle = fight, journal, Chronicle(fight.history)
        self.show()

    def show(self) -> None:
        history = self.fight.history
        blocks = self.chronicle.marked(self.chronicle.so_far())
        # The field is drawn beside the journal, so the post's own diagrams would only take room from the words.
        self.journal.show([block for block in blocks if block.kind != "diagram"])
        self.shown_to = story_beat(history)
        """How far the journal has been shown, which is where story now belongs."""
        cue = cue_at(history, self.shown_to)
        self.journal.nudge = cue.nudge if cue else "Where are they, and what brought them here?"

    def write(self, box: StoryBox, written: Callable[[], None]) -> None:
        history, beat = self.fight.history, self.shown_to
        cue = cue_at(history, beat)

        def keep(text: str) -> None:
            piece = new_prose(history, beat, text)
            self.fight.save([piece])
            # A practice question may be holding the journal back, but never the player's own words.
            self.journal.show([*self.journal.blocks, Block("story", piece.text)])
            written()

        draft_line = (lambda: draft(cue, story_so_far(history), Random())) if cue else None
        box.begin("story", "Your story", keep, nudge=self.journal.nudge, draft_line=draft_line)
