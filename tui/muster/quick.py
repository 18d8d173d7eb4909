"""Quick fight: the last crew against an opposition rolled to match."""

from collections import deque
from collections.abc import Iterator
from random import Random
from time import perf_counter
from typing import get_args

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.content import Content

from engine.classic.edition import edition
from engine.encounter import Encounter
from engine.forecast import Forecast
from engine.opposition import BEAST, PACK, TRIAL_FIGHTS, Match, kinds, mismatch, roll_band, size_up
from engine.systems import begin
from journal.campaign.folder import Campaign
from journal.campaign.past import last_crew
from journal.campaign.plan import plan_of
from journal.fight import Fight
from journal.notes.contact import terrain_place
from tui.muster.summary import encounter_lines
from tui.widgets.forecasting import Background, forecast_content, refining
from tui.widgets.ink import ACCENT, QUIET, STRONG, line, quiet
from tui.widgets.menu import Scroll
from tui.widgets.page import Command, Page
from tui.widgets.panel import Panel

MATCHES: tuple[Match, ...] = get_args(Match)
LONGEST_SIZING, FAR_OFF = 1.5, 0.2
PLACES = (
    "city",
    "building interior",
    "road",
    "forest",
    "hills",
    "jungle",
    "swamp",
    "desert",
    "river",
    "prairie",
)


class QuickFightScreen(Page):
    heading = "Quick fight"

    def __init__(self, campaign: Campaign, rng: Random | None = None) -> None:
        super().__init__()
        self.rng = rng or Random()
        self.base = last_crew(campaign)
        self.kind, self.terrain = self.rng.choice(kinds()), self.rng.choice(PLACES)
        self.match: Match = "even"
        self.forecast: Forecast | None = None
        self.reading = Scroll()
        self._roll()

    def body(self) -> ComposeResult:
        self.sides = Panel(self._sides, classes="boxed fill")
        yield self.sides
        odds = Panel(self._odds, title="How it tends to end", classes="boxed")
        odds.styles.height = 7
        yield odds

    def on_mount(self) -> None:
        self.background = Background(self)
        self.background.start(self._work)

    def lay_out(self) -> None:
        odds = " against ".join(str(len(side.fighters)) for side in self.meeting.sides)
        self.sides.entitle(self.meeting.title + f": {odds}" * bool(self.forecast))

    def _roll(self, new_band: bool = True) -> None:
        crew, rules = self.base.sides[0], edition(self.base.edition)
        if new_band:
            self.band = roll_band(self.kind, crew, self.rng, rules.name)
        title = f"{self.kind.title()} {terrain_place(self.terrain)}"
        crew = replace(crew, name="Crew") if crew.name == self.band[0].name else crew
        meeting = Encounter(
            title, rules.name, self.terrain, self.base.settings, (crew, self.band[0]), house=self.base.house
        )
        # Animals are no match for guns across open ground, so they are met near.
        meeting = replace(
            meeting, range="short" if self.kind == BEAST else "medium" if self.kind == PACK else None
        )
        self.forecast, self._deadline = None, perf_counter() + LONGEST_SIZING
        self._trials = size_up(meeting, self.band, self.match, self.rng.getrandbits(32))
        self.meeting = next(self._trials) or meeting
        self._work = self._refine()
        if self.is_mounted:
            self.background.start(self._work)

    def _sizing(self) -> Iterator[None]:
        for better in self._trials:
            self.meeting = better or self.meeting
            if perf_counter() > self._deadline:
                break
            yield None

    def _refine(self) -> Iterator[None]:
        yield from self._sizing()
        self.forecast = Forecast(begin(self.meeting))
        yield from refining(self.forecast)

    def _sides(self, width: int, height: int) -> list[Content]:
        crew, opposition = self.meeting.sides
        shown = (
            self.meeting
            if self.forecast
            else replace(self.meeting, sides=(crew, replace(opposition, fighters=())))
        )
        return self.reading.window(encounter_lines(shown, width, not self.narrow), width, height)

    def _odds(self, width: int, height: int) -> list[Content]:
        choices = [
            (f" [{each}] ", STRONG) if each == self.match else (f"  {each}  ", QUIET) for each in MATCHES
        ]
        odds = (
            forecast_content(self.forecast, width, fighters=False)
            if self.forecast
            else [quiet("Sizing them up…")]
        )
        if (
            self.forecast
            and self.forecast.fights > TRIAL_FIGHTS
            and abs(mismatch(self.forecast, self.match)) > FAR_OFF
        ):
            choices.append(("  These come no nearer; r rolls others.", ACCENT))
        return [line("Match:", *choices), *odds]

    def commands(self) -> list[Command]:
        return [
            Command("enter", "Fight", self._fight),
            Command("right", "Match", lambda: self._rematch(1), "Easy, even or deadly"),
            Command("r", "Reroll", self._reroll, "Another opposition, somewhere else"),
            Command("k", "Kind", lambda: self.pick("Against whom?", kinds(), self._choose_kind)),
            Command("m", "Crew", self._muster, "Change the crew or anything else"),
            Command("t", "Terrain", self._reroll_terrain, "Roll another terrain"),
            Command("escape", "Back", self.leave),
            Command("o", "Others", self._roll, "New names, scores and gear of the same kind"),
        ]

    def take_key(self, key: str) -> bool:
        if key == "left":
            self._rematch(-1)
        return key == "left" or self.reading.key(key)

    def _rematch(self, by: int) -> None:
        self.match = MATCHES[(MATCHES.index(self.match) + by) % len(MATCHES)]
        self._roll(new_band=False)

    def _reroll(self) -> None:
        self.terrain = self.rng.choice(PLACES)
        self._choose_kind(self.rng.randrange(len(kinds())))

    def _choose_kind(self, at: int) -> None:
        self.kind = kinds()[at]
        self._roll()

    def _reroll_terrain(self) -> None:
        self.terrain = self.rng.choice([each for each in PLACES if each != self.terrain])
        self._roll(new_band=False)

    def _sized_up(self) -> Encounter:
        if not self.forecast:
            deque(self._sizing(), 0)
        return self.meeting

    def _fight(self) -> None:
        self.rangeband.show_fight(Fight.start(self.campaign.fights, self._sized_up()))

    def _muster(self) -> None:
        from tui.muster.screen import MusterScreen

        self.app.push_screen(MusterScreen(plan_of(self.campaign, self._sized_up())))
