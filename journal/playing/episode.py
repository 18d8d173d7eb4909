"""An episode in play: an evening's story and throws, with its fights among them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import asdict, replace

from engine.basics.dice import Dice
from engine.basics.mistake import Mistake
from engine.basics.names import key
from engine.characters.aftereffects import wear_and_wounds_of
from engine.characters.recovery import Care, pass_time
from engine.characters.sheet import Sheet
from engine.core.events import Event
from engine.core.prompts import Throw
from engine.play.autoplay import roll
from engine.systems.scene.events import CrewChosen, DaysPassed, FightJoined, Mended
from engine.systems.scene.system import State, empty_stage
from journal.campaign import roster
from journal.campaign.episodes import latest_episode
from journal.campaign.folder import SAMPLES, Campaign
from journal.notes.short_names import short_names
from journal.playing.open_record import OpenRecord, new_record
from journal.records.history import History
from journal.records.lines import Mark, Redo, Step, Undo
from journal.records.reading import read_history
from journal.records.record import Record
from journal.sheets import fields
from journal.sheets.sheet_file import read_sheet
lazy from journal.campaign.past import last_crew


class Episode(OpenRecord):
    def __init__(self, campaign: Campaign, record: Record, history: History) -> None:
        super().__init__(record, history)
        self.campaign = campaign
        self.missing: list[str] = []
        """Those of the crew whose sheets could not be read when they were last looked for."""
        self.left_alone: list[str] = []
        """Those whose sheets the last undo or redo could not put back."""

    @classmethod
    def start(
        cls, campaign: Campaign, title: str = "", lesson: tuple[str, list[str]] | None = None
    ) -> Episode:
        """It has the crew and the date that the last one ended with. A lesson is given as its name and its crew."""
        earlier, number = latest_episode(campaign)
        origins, date = (lesson[1], "") if lesson else _carried_over(campaign, earlier)
        # A broken house file must be reported before there is a record.
        campaign.armoury()
        stage = empty_stage(title or f"Episode {number + 1}")
        episode = cls(
            campaign,
            *new_record(campaign.episodes, stage, number=number + 1, lesson=lesson[0] if lesson else ""),
        )
        crew = tuple(sheet for sheet in episode.sheets_of(origins) if not sheet.dead)
        episode.save([Step(0, None, (CrewChosen(crew, date),))])
        return episode

    @classmethod
    def open(cls, campaign: Campaign, path: Path) -> Episode:
        record = Record(path)
        record.claim()
        try:
            episode = cls(campaign, record, read_history(record))
            if not episode.history.is_episode:
                raise Mistake(f"{path}: it is a fight. Open it with `rangeband resume`.")
            if not episode.history.path:
                episode.save([Step(0, None, (CrewChosen(()),))])
        except Mistake:
            record.release()
            raise
        return episode

    @classmethod
    def called(cls, campaign: Campaign, name: str | None) -> Episode:
        """The one of that name, or the latest. If there is none, it is begun."""
        if not name or key(name) == "latest":
            latest, _ = latest_episode(campaign)
            return cls.open(campaign, latest) if latest else cls.start(campaign)
        try:
            path = campaign.find("episode", name)
        except Mistake:
            return cls.start(campaign, fields.name(name))
        return cls.open(campaign, path)

    @property
    def scene(self) -> State:
        assert isinstance(self.state, State)
        return self.state

    def sheets_of(self, origins: Iterable[str]) -> list[Sheet]:
        """As they now stand in the roster. One whose file has gone or is broken is left out."""
        sheets, armoury = [], self.campaign.armoury()
        for origin in origins:
            with suppress(Mistake):
                sheets.append(replace(read_sheet(self.campaign.file_of(origin), armoury), origin=origin))
        return sheets

    def crew(self) -> list[Sheet]:
        """The living, as they now stand."""
        found = {sheet.origin: sheet for sheet in self.sheets_of(each.origin for each in self.scene.sheets)}
        self.missing = [each.name for each in self.scene.sheets if each.origin not in found]
        return [sheet for sheet in found.values() if not sheet.dead]

    def _cast_with(self, newcomers: Iterable[Sheet]) -> list[Event]:
        known = {sheet.origin for sheet in self.scene.sheets}
        added = {sheet.origin: sheet for sheet in newcomers if sheet.origin and sheet.origin not in known}
        return [CrewChosen((*self.scene.sheets, *added.values()))] if added else []

    def choose_crew(self, origins: Sequence[str]) -> None:
        """Those who stay keep the sheet with which they began the episode."""
        began = {sheet.origin: sheet for sheet in self.scene.sheets}
        self.aside(CrewChosen(tuple(began.get(sheet.origin, sheet) for sheet in self.sheets_of(origins))))

    def throw_for(self, sheet: Sheet, thrown: Event) -> None:
        self.aside(*self._cast_with([sheet]), thrown)

    def join(self, fight: History, played_here: bool) -> None:
        if any(each.id == fight.header.id for each in self.scene.fights):
            return
        ours = fight.encounter.sides[fight.encounter.player_side].fighters if played_here else ()
        origins = Counter(sheet.origin for sheet in ours)
        people = self.sheets_of(origin for origin, copies in origins.items() if origin and copies == 1)
        joined = FightJoined(
            fight.header.id, fight.file.stem, fight.title, played_here, fight.header.second_try_of
        )
        self.aside(*self._cast_with(people), joined)
        self._hide_first_tries(self.history.path[-1], True)

    def _hide_first_tries(self, step: Step, hidden: bool) -> None:
        replaced = [event.replaces for event in step.events if isinstance(event, FightJoined)]
        for (id, index), event, _, _ in self.history.moments:
            if isinstance(event, FightJoined) and event.id in replaced:
                self.save([Mark(f"fight {id}.{index}", hidden)])

    def pass_days(self, days: int, care: Care) -> None:
        """The sheets are changed first, so that a crash never leaves a note of healing that did not happen."""
        armoury, rng, crew = self.campaign.armoury(), self.rng(), self.crew()
        mended = []
        for sheet, name in zip(crew, short_names(crew), strict=True):
            after = pass_time(
                sheet, days, care, armoury, lambda: roll(Throw("care", dice=Dice(5)), rng).total
            )
            if after != sheet or sheet.wounded:
                mended.append(
                    Mended(sheet.origin, name, wear_and_wounds_of(sheet), wear_and_wounds_of(after))
                )
        self._change_sheets(mended)
        self.aside(DaysPassed(days, care, tuple(mended)))

    def _change_sheets(self, crew: Iterable[Mended]) -> None:
        """Only the fields that the days changed are touched, and not if something else has changed them since."""
        self.left_alone = []
        with self.campaign.changes.together("the passing of time"):
            for each in crew:
                before, after = asdict(each.before), asdict(each.after)
                changes = {field: value for field, value in after.items() if value != before[field]}
                for sheet in self.sheets_of([each.origin]) if changes else ():
                    if all(getattr(sheet, field) == before[field] for field in changes):
                        roster.save(
                            self.campaign,
                            self.campaign.file_of(each.origin),
                            sheet,
                            replace(sheet, **changes),
                        )
                    else:
                        self.left_alone.append(each.name)

    def undo(self) -> bool:
        last = self.history.path[-1]
        if last.parent is None:
            return False
        self._change_sheets(replace(each, before=each.after, after=each.before) for each in _mended_by(last))
        self.save([Undo(last.parent)])
        self._hide_first_tries(last, False)
        return True

    def redo(self) -> bool:
        if not self.history.redos:
            return False
        step = self.history.steps[self.history.redos[-1]]
        self._change_sheets(_mended_by(step))
        self.save([Redo()])
        self._hide_first_tries(step, True)
        return True


def _mended_by(step: Step) -> list[Mended]:
    return [each for event in step.events if isinstance(event, DaysPassed) for each in event.crew]


def _carried_over(campaign: Campaign, earlier: Path | None) -> tuple[list[str], str]:
    """With no episode to go by, the crew is the one last played. A sample character is never taken on unasked."""
    with suppress(Mistake):
        if earlier and isinstance(state := read_history(Record(earlier)).state, State):
            return [sheet.origin for sheet in state.sheets if sheet.origin], state.date
    own = {path.stem for path in campaign.files("character") if not path.is_relative_to(SAMPLES)}
    if not own:
        return [], ""
    return [sheet.origin for sheet in last_crew(campaign).sides[0].fighters if sheet.origin in own], ""
