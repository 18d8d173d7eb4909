"""An episode's fights: how each stands, and putting those that were played there on the crew's sheets."""

from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from engine.basics.mistake import Mistake
from journal.basics.english import listed
from journal.playing.episode import Episode
from journal.records.lines import ControlsChanged
from journal.records.summary import FightSummary, joined_fight, read_summary
lazy from journal.playing.aftermath import DONE_BEFORE, UPDATED, loot_kept, settle
lazy from journal.playing.fight import Fight


class EpisodeFights:
    def __init__(self, episode: Episode) -> None:
        self.episode = episode
        self._summaries: dict[str, FightSummary | Mistake] = {}
        self.to_settle: dict[Path, bool] = {}
        """Each fight that has been open since the sheets were brought up to date, and whether it is to count."""
        # The app may have been killed between a fight's end and the way back to the episode.
        if (last := self._last_played()) and not last.settled:
            self.to_settle[last.path] = True

    def summary(self, id: str, stem: str) -> FightSummary | Mistake:
        if id not in self._summaries:
            try:
                self._summaries[id] = joined_fight(self.episode.history.file, id, stem)
            except Mistake as mistake:
                self._summaries[id] = mistake
        return self._summaries[id]

    def _last_played(self) -> FightSummary | None:
        last = [
            self.summary(each.id, each.stem) for each in self.episode.scene.fights[-1:] if each.played_here
        ]
        return last[0] if last and isinstance(last[0], FightSummary) else None

    def unfinished(self) -> FightSummary | None:
        last = self._last_played()
        return last if last and not last.ended else None

    def host(self, fight: Fight) -> None:
        """A fight is being opened from the episode. A new one joins it, and takes its way of throwing dice."""
        episode, header = self.episode, fight.history.header
        joined = {each.id: each for each in episode.scene.fights}
        if header.id not in joined:
            if first_try := joined.get(header.second_try_of):
                self.to_settle[joined_fight(episode.history.file, first_try.id, first_try.stem).path] = False
            elif episode.history.controls.dice != "app":
                fight.save(
                    [ControlsChanged(replace(fight.history.controls, dice=episode.history.controls.dice))]
                )
            episode.join(fight.history, played_here=True)
        self.to_settle[fight.record.path] = True

    def settle(self) -> str:
        """Bring the sheets up to date, and say what changed. A lesson changes none."""
        played_here = {each.id for each in self.episode.scene.fights if each.played_here}
        self._summaries.clear()
        said = ""
        while self.to_settle:
            path = next(iter(self.to_settle))
            real, summary = self.to_settle.pop(path), read_summary(path)
            if summary.ended and summary.id in played_here and not self.episode.history.header.lesson:
                said = self._settle_one(path, real)
        return said

    def _settle_one(self, path: Path, real: bool) -> str:
        with closing(Fight.open(path)) as fight:
            called_a_simulation = any(not each.real for each in fight.history.settlements[-1:])
            outcomes = (
                []
                if called_a_simulation
                else settle(self.episode.campaign, fight, real, loot_kept(fight.history))
            )
        said = [f"{name}: {note}." for name, note in outcomes if note not in (UPDATED, DONE_BEFORE)]
        if updated := [name for name, note in outcomes if note == UPDATED]:
            said.insert(
                0, f"The fight is now on the {'sheets' if updated[1:] else 'sheet'} of {listed(updated)}."
            )
        return " ".join(said)
