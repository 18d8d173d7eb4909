"""The campaign folder. A name is looked up there first, then among the samples."""

import os
import re
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal

from msgspec.structs import replace
lazy from platformdirs import user_documents_path

import sample_characters
from engine.basics.mistake import Mistake, within
from engine.basics.names import key, same_name, unknown
from engine.characters.sheet import Sheet
from engine.core.encounter import Encounter
from engine.equipment.editions import EditionName, book_armoury, stand_ins
from engine.equipment.gear import Armoury, Gear
from engine.equipment.gear_table import read_gear
from journal.basics.files import files_in, handling, parse_toml, read_toml, toml_text
from journal.basics.text import one_line
from journal.campaign.changes import Changes
from journal.campaign.encounter_file import WHO, encounter_from
from journal.sheets import fields
from journal.sheets.sheet_file import bringing, read_sheet, sheet_from
lazy from journal.records.summary import read_summary
lazy from journal.statblock.stat_line import read_stat_line

FileKind = Literal["character", "encounter", "fight", "episode", "fight or episode"]
RECORDS = ("fight", "episode", "fight or episode")

SAMPLES = Path(sample_characters.__file__).parent
HOUSE = "house.toml"
SCORES = re.compile(r"\d.*\d|\d\w{3}|\w{3}\d|[A-F]{6}")
"""What marks a stat line off from a name such as "Guard 2"."""


def default_home() -> Path:
    if home := os.environ.get("RANGEBAND_HOME"):
        return Path(home)
    return user_documents_path() / "Rangeband"


class Campaign:
    def __init__(self, home: Path | None = None) -> None:
        self.home = (home or default_home()).expanduser().absolute()
        self.characters = self.home / "characters"
        self.encounters = self.home / "encounters"
        self.fights = self.home / "fights"
        self.episodes = self.home / "episodes"
        self.posts = self.home / "posts"
        self.changes = Changes()

    @classmethod
    def as_shipped(cls) -> Campaign:
        """Only the samples, whatever has befallen the player's copies of them."""
        return cls(SAMPLES / "encounters")

    def _own(self, what: FileKind) -> list[Path]:
        if what not in RECORDS:
            paths = files_in(self.characters if what == "character" else self.encounters, ".toml")
            return [path for path in paths if path.name.lower() != HOUSE]
        folders = {"fight": [self.fights], "episode": [self.episodes]}.get(what, [self.episodes, self.fights])
        with handling(folders[-1], "read"):
            return sorted(
                (path for each in folders for path in files_in(each, ".jsonl")), key=_modified, reverse=True
            )

    def files(self, what: FileKind) -> list[Path]:
        """The player's own files, then the samples that none of those stands in for. Fights come newest first."""
        own = self._own(what)
        taken = {key(path.stem) for path in own}
        return own + [path for path in _samples(what) if key(path.stem) not in taken]

    def find(self, what: FileKind, name: str, beside: Path | None = None) -> Path:
        """A file by its path, its name, or the name or title inside it. The player's own always comes first."""
        suffix = ".jsonl" if what in RECORDS else ".toml"
        is_path = name.lower().endswith(suffix) or re.search(r"[/\\]", name)
        # The functions of os.path, unlike Path's, raise nothing for an unknown user or a name that is too long.
        path = Path(os.path.abspath((beside or Path()) / os.path.expanduser(name)))  # noqa: PTH100, PTH111
        if is_path and os.path.isfile(path):  # noqa: PTH113
            return path
        own = self._own(what)
        if what in RECORDS and key(name) == "latest":
            if not own:
                raise Mistake(f"there is no {what} in {self.fights if what == 'fight' else self.home} yet.")
            return own[0]
        bare = re.sub(rf"(?i)\{suffix}$", "", name)
        nearby = (
            files_in(beside, suffix)
            if beside and what == "character" and not beside.is_relative_to(SAMPLES)
            else []
        )
        for paths in (own, nearby, _samples(what)):
            if found := _called(bare, paths, what):
                # A sample that the player has edited, and perhaps renamed, is theirs.
                return (_with_stem(found.stem, own) or found) if found.is_relative_to(SAMPLES) else found
        if is_path and name.lower().endswith(suffix) and re.search(r"[/\\]", name):
            return path
        raise unknown(what, name, [path.stem for path in self.files(what)])

    def file_of(self, origin: str) -> Path:
        """The very file that a fighter was copied from, and never another of the same name."""
        if path := _with_stem(origin, self._own("character")) or _with_stem(origin, _samples("character")):
            return path
        raise Mistake(f"{self.characters / origin}.toml: it is no longer there.")

    @property
    def house_file(self) -> Path:
        named = [
            path for path in files_in(self.home, ".toml") if path.name.lower().removesuffix(".txt") == HOUSE
        ]
        return min(
            named,
            key=lambda path: (path.suffix.lower() == ".txt", path.name != HOUSE),
            default=self.home / HOUSE,
        )

    def house(self, rules: EditionName = "1981") -> Gear:
        return self._house_and_armoury(rules)[0]

    def armoury(self, rules: EditionName = "1981") -> Armoury:
        return self._house_and_armoury(rules)[1]

    def _house_and_armoury(self, rules: EditionName) -> tuple[Gear, Armoury]:
        path = self.house_file
        text = toml_text(path) if os.path.exists(path) else ""  # noqa: PTH110
        with within(path):
            return _with_house_gear(text, rules)

    def sheet(self, name: str) -> Sheet:
        return read_sheet(self.find("character", name), self.armoury())

    def roster(self) -> list[tuple[Path, Sheet | Mistake]]:
        """Every sheet, or what is wrong with it, so that one bad file never hides the rest."""
        armoury = self.armoury()
        roster: list[tuple[Path, Sheet | Mistake]] = []
        for path in self.files("character"):
            try:
                roster.append((path, read_sheet(path, armoury)))
            except Mistake as mistake:
                roster.append((path, mistake))
        own = {
            key(sheet.name) for path, sheet in roster if isinstance(sheet, Sheet) and path.parent != SAMPLES
        }
        return [
            (path, sheet) for path, sheet in roster if path.parent != SAMPLES or key(path.stem) not in own
        ]

    def recruit(self, entry: object, armoury: Armoury, beside: Path | None = None) -> Sheet:
        """A fighter from a sheet's name, a stat line, or a sheet written out in place."""
        if isinstance(entry, Mapping):
            if WHO in entry and "name" not in entry:
                gear = {field: value for field, value in entry.items() if field != WHO}
                return bringing(self.recruit(fields.text(entry[WHO]), armoury, beside), gear, armoury)
            return sheet_from(entry, armoury)
        line = fields.text(entry)
        has_scores = SCORES.search(line) and " " in line and not line.lower().endswith(".toml")
        if has_scores and ("," in line or not _called(line, self.files("character"), "character")):
            return read_stat_line(line, armoury)
        path = self.find("character", line, beside)
        in_roster = path.parent.resolve() in (self.characters.resolve(), SAMPLES.resolve())
        return replace(read_sheet(path, armoury), origin=path.stem if in_roster else "")

    def muster(self, table: Mapping[str, Any], beside: Path | None = None) -> Encounter:
        armoury = self.armoury()
        return encounter_from(table, lambda entry: self.recruit(entry, armoury, beside), self.house)

    def encounter(self, name: str) -> Encounter:
        path = self.find("encounter", name)
        table = read_toml(path)
        if "title" not in map(key, table):
            table["title"] = path.stem.replace("-", " ").title()
        with within(path):
            return self.muster(table, path.parent)


@lru_cache(maxsize=8)
def _with_house_gear(text: str, rules: EditionName) -> tuple[Gear, Armoury]:
    """The stand-ins, then our examples of house gear, then the player's own."""
    gear = stand_ins(rules)
    for table in (read_toml(SAMPLES / HOUSE), parse_toml(text)):
        gear = Armoury(gear, read_gear(table, book_armoury(rules, gear))).gear
    return gear, book_armoury(rules, gear)


@cache
def _samples(what: FileKind) -> list[Path]:
    paths = {"character": files_in(SAMPLES, ".toml"), "encounter": files_in(SAMPLES / "encounters", ".toml")}
    return [path for path in paths.get(what, []) if path.name != HOUSE]


def _modified(path: Path) -> int:
    return path.stat().st_mtime_ns if path.exists() else 0


def _with_stem(stem: str, paths: list[Path]) -> Path | None:
    alike = [path for path in paths if same_name(path.stem, stem)]
    return min(alike, key=lambda path: path.stem != stem, default=None)


def _called(name: str, paths: list[Path], what: FileKind) -> Path | None:
    """A file's own name counts before the name inside it, and an exact match before one that differs in case."""
    if exact := next((path for path in paths if path.stem == name), None):
        return exact
    by_stem = _with_stem(name, paths)
    if by_stem and _title(by_stem, what) == name:
        return by_stem
    titles = [(path, title) for path in paths if same_name(title := _title(path, what), name)]
    exact = next((path for path, title in titles if title == name), None)
    return exact or by_stem or next((path for path, _ in titles), None)


def _title(path: Path, what: FileKind) -> str:
    """The name or title inside a file. One that cannot be read has none."""
    if what in RECORDS:
        return read_summary(path).title
    try:
        return _title_in(toml_text(path), "name" if what == "character" else "title")
    except Mistake:
        return ""


@lru_cache(maxsize=4096)
def _title_in(text: str, field: str) -> str:
    return next((one_line(str(value)) for name, value in parse_toml(text).items() if key(name) == field), "")
