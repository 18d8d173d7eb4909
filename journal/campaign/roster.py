"""Changes to the campaign's characters. Samples are never changed in place, and nothing is ever erased."""

from collections.abc import Callable
from pathlib import Path

from engine.basics.mistake import Mistake
from engine.basics.names import key
from engine.characters.sheet import Sheet
from journal.basics.files import numbered, parse_toml, slug
from journal.campaign.folder import SAMPLES, Campaign
from journal.sheets.sheet_file import changed_text, sheet_text
lazy from journal.sheets.toml_edit import edited


class Roster:
    """For adding characters. It reads the names that are taken once, however many are added."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        own = [(path, sheet) for path, sheet in campaign.roster() if path.parent != SAMPLES]
        self._names = {key(sheet.name) or sheet.name: path for path, sheet in own if isinstance(sheet, Sheet)}
        self._stems = {key(path.stem) for path, _ in own} | {"house"}

    def namesake(self, sheet: Sheet) -> Path | None:
        """The player's own file for a character of this name, if there is one."""
        return self._names.get(key(sheet.name) or sheet.name)

    def add(self, sheet: Sheet) -> Path:
        wanted = self.campaign.characters / f"{slug(sheet.name)}.toml"
        path = next(
            each for each in numbered(wanted) if key(each.stem) not in self._stems and not each.exists()
        )
        with self.campaign.changes.together(f"adding {sheet.name}"):
            self.campaign.changes.change(path, lambda _: sheet_text(sheet))
        self._names.setdefault(key(sheet.name) or sheet.name, path)
        self._stems.add(key(path.stem))
        return path

    def replace(self, path: Path, sheet: Sheet) -> None:
        """Put a new sheet in an old one's place, keeping the old among the removed."""
        with self.campaign.changes.together(f"replacing {sheet.name}"):
            remove(self.campaign, path)
            self.campaign.changes.change(path, lambda _: sheet_text(sheet))


def save(campaign: Campaign, path: Path, before: Sheet, after: Sheet) -> Path:
    """Save what has changed on a sheet. A sample becomes the player's own, under the same name."""
    own, armoury = campaign.characters / path.name if path.parent == SAMPLES else path, campaign.armoury()

    def edit(text: str) -> str:
        # If the file has gone since it was opened, the sheet is written whole.
        return changed_text(text, before, after, armoury) if text else sheet_text(after)

    with campaign.changes.together(f"the change to {after.name}"):
        campaign.changes.change(own, edit, start_from=path)
    return own


def change_everyone(
    campaign: Campaign, how: Callable[[Sheet], Sheet], what: str
) -> list[tuple[Sheet, Sheet]]:
    """Returns each sheet that changed, before and after."""
    changed = []
    with campaign.changes.together(what):
        for path, sheet in campaign.roster():
            if isinstance(sheet, Sheet) and (after := how(sheet)) != sheet:
                save(campaign, path, sheet, after)
                changed.append((sheet, after))
    return changed


def remove(campaign: Campaign, path: Path) -> Path:
    """Returns where the file went."""
    if path.parent == SAMPLES:
        raise Mistake("A sample cannot be removed.")
    with campaign.changes.together(f"removing {path.name}"):
        return campaign.changes.move(path, campaign.characters / "removed" / path.name)


def add_house_gear(campaign: Campaign, section: str, name: str, like: str) -> None:
    """`section` is "weapons" or "armour"."""

    def edit(text: str) -> str:
        table = parse_toml(text)
        heading = next((each for each in table if key(each) == section), section)
        return edited(text, table, table | {heading: table.get(heading, {}) | {name: {"like": like}}})

    campaign.changes.change(campaign.house_file, edit)
