"""Changes to the campaign's characters. Samples are never changed in place, and nothing is ever erased."""

from pathlib import Path

from engine.mistake import Mistake
from engine.names import key
from engine.sheet import Sheet
from journal.campaign.folder import SAMPLES, Campaign
from journal.campaign.sheet_file import write_sheet
from journal.files import handling, numbered, slug, unused


class Roster:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._names = {
            key(name): path
            for path, sheet in campaign.roster()
            if path.parent != SAMPLES
            for name in (path.stem, *([sheet.name] if isinstance(sheet, Sheet) else []))
        }
        self._stems = {key(path.stem) for path in campaign.shelf("character")} | {"house"}

    def namesake(self, sheet: Sheet) -> Path | None:
        """The player's own file for a character of this name, if there is one."""
        return self._names.get(key(sheet.name))

    def add(self, sheet: Sheet) -> Path:
        """Save under a new name, which hides no sample from the encounters that use it."""
        wanted = self.campaign.characters / f"{slug(sheet.name)}.toml"
        path = next(
            each for each in numbered(wanted) if key(each.stem) not in self._stems and unused(each) == each
        )
        write_sheet(path, sheet)
        self._names.setdefault(key(sheet.name), path)
        self._stems.add(key(path.stem))
        return path

    def replace(self, path: Path, sheet: Sheet) -> None:
        """Put a new sheet in an old one's place, keeping the old among the removed."""
        remove(self.campaign, path)
        write_sheet(path, sheet)


def save(campaign: Campaign, path: Path, sheet: Sheet) -> Path:
    """Save an edited sheet. An edited sample becomes the player's own, under the same name."""
    own = campaign.characters / path.name
    write_sheet(own, sheet)
    return own


def remove(campaign: Campaign, path: Path) -> Path:
    """Returns where the file went."""
    if path.parent == SAMPLES:
        raise Mistake("A sample cannot be removed.")
    removed = unused(campaign.characters / "removed" / path.name)
    with handling(path, "removed"):
        removed.parent.mkdir(exist_ok=True)
        return path.rename(removed)


def restore(removed: Path, path: Path) -> Path:
    with handling(removed, "restored"):
        return removed.rename(unused(path))
