"""Quick fight: the last crew against an opposition rolled to match."""

from collections.abc import Iterator, Sequence
from random import Random
from time import perf_counter
from typing import get_args

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.content import Content

from engine.characters.sheet import Sheet
from engine.core.encounter import Encounter, Objective
from engine.equipment.gear import Range
from engine.play.forecast import Forecast
from engine.play.opposition import (
    BEAST,
    PACK,
    TECH_LEVELS,
    TRIAL_FIGHTS,
    USUAL_TECH_LEVEL,
    Match,
    has_a_tech_level,
    kinds,
    mismatch,
    roll_band,
    size_up,
)
from engine.play.turns import begin
from journal.campaign.folder import Campaign
from journal.campaign.intentions import OBJECTIVES, PLACES, read_objective, read_place
from journal.campaign.past import last_crew, with_only_the_crew
from journal.campaign.plan import plan_of
from journal.notes.places import at_the_place, terrain_name, terrain_place
from journal.playing.fight import Fight
from tui.muster.facing import Facing, facts_text, numbers_text
from tui.widgets.background import Background
from tui.widgets.forecasting import refining
from tui.widgets.page import Command, Page
from tui.widgets.panel import Panel
from tui.widgets.scrolling import TextPane
from tui.widgets.text import ACCENT, QUIET, STRONG, line

MATCHES: tuple[Match, ...] = get_args(Match)
HURRY, FAR_OFF, GLIMPSE = 1.5, 0.2, 8
MATCH_WIDTH = 8
TERRAINS = (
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
    kind: str
    terrain: str

    def __init__(self, campaign: Campaign, rng: Random | None = None, crew: Sequence[Sheet] = ()) -> None:
        super().__init__()
        self.rng = rng or Random()
        self.base = last_crew(campaign)
        if crew:
            self.base = with_only_the_crew(campaign, self.base, crew)
        self.match: Match = "even"
        self.place: str | None = None
        self.objective, self.tech_level = "defeat", USUAL_TECH_LEVEL
        self.forecast: Forecast | None = None
        self.reading = TextPane(self._sides, classes="boxed fill")
        self._reroll()

    def body(self) -> ComposeResult:
        yield Panel(self._matches, click=self._click_a_match)
        yield self.reading

    def on_mount(self) -> None:
        self.background = Background(self)
        self.background.start(self._work)

    def lay_out(self) -> None:
        self.reading.border_title = Content(self.meeting.title)
        self.reading.border_subtitle = Content(facts_text(self.meeting))

    def status(self) -> str:
        return numbers_text(self.meeting) if self.forecast else "sizing them up…"

    def _roll(self, new_band: bool = True, or_else: Sequence[str] = ()) -> None:
        """`or_else` lists the kinds to try if this one could never give the match that is wanted."""
        self._meet(new_band)
        self.forecast, self._trials = None, self._sizing(list(or_else))
        crew, opposition = self.meeting.sides
        self.facing = Facing(replace(self.meeting, sides=(crew, replace(opposition, fighters=()))))
        self._work = self._refine()
        if self.is_mounted:
            self.background.start(self._work)

    def _meet(self, new_band: bool) -> None:
        crew, rules = self.base.sides[0], self.base.edition
        if new_band:
            self.band = roll_band(self.kind, crew, self.rng, rules, self.tech_level)
        in_a_bar = self.place == "a bar"
        theirs = Objective("subdue" if in_a_bar and self.kind not in (BEAST, PACK) else "defeat")
        self.band = [replace(each, objective=theirs) for each in self.band]
        crew = replace(
            crew,
            name="Crew" if crew.name == self.band[0].name else crew.name,
            objective=read_objective(self.objective),
        )
        sides = crew, self.band[len(self.band) // 2]
        terrain, table = PLACES[self.place] if self.place else (self.terrain, {})
        place = read_place(table, sides, None) if table else None
        # Animals are no match for guns across open ground, so they are met near.
        near: Range | None = (
            "short" if self.kind == BEAST or in_a_bar else "medium" if self.kind == PACK else None
        )
        where = at_the_place(place.name) if place and place.name else terrain_place(terrain)
        self.meeting = Encounter(
            f"{self.kind.title()} {where}",
            rules,
            terrain,
            self.base.settings,
            sides,
            near,
            house=self.base.house,
            place=place,
        )

    def _sizing(self, or_else: list[str]) -> Iterator[None]:
        while or_else:
            strongest = Forecast(begin(replace(self.meeting, sides=(self.meeting.sides[0], self.band[-1]))))
            yield from strongest.steps(GLIMPSE)
            if mismatch(strongest, self.match) < FAR_OFF:
                break
            self.kind = or_else.pop()
            self._meet(new_band=True)
        for better in size_up(self.meeting, self.band, self.match, self.rng.getrandbits(32)):
            self.meeting = better or self.meeting
            yield None

    def _refine(self) -> Iterator[None]:
        yield from self._trials
        self.forecast, self.facing = Forecast(begin(self.meeting)), Facing(self.meeting)
        yield from refining(self.forecast)

    def _sides(self, width: int) -> list[Content]:
        return self.facing.lines(self.forecast, width, self.reading.size.height)

    def _matches(self, width: int, height: int) -> list[Content]:
        choices = [
            (f"[{each}]".center(MATCH_WIDTH), STRONG)
            if each == self.match
            else (each.center(MATCH_WIDTH), QUIET)
            for each in MATCHES
        ]
        if (
            self.forecast
            and self.forecast.fights > TRIAL_FIGHTS
            and abs(mismatch(self.forecast, self.match)) > FAR_OFF
        ):
            choices.append((" These come no nearer; r rolls others.", ACCENT))
        return [line(" Match:".ljust(MATCH_WIDTH), *choices)]

    def _click_a_match(self, x: int, y: int) -> None:
        if 0 <= (at := x // MATCH_WIDTH - 1) < len(MATCHES):
            self.attempt(lambda: self._rematch(at - MATCHES.index(self.match)))

    def commands(self) -> list[Command]:
        return [
            Command("enter", "Fight", self._fight),
            Command("right", "Match", lambda: self._rematch(1), "Easy, even or deadly"),
            Command("r", "Reroll", self._reroll, "Another opposition, somewhere else"),
            Command("m", "Crew", self._muster, "Change the crew or anything else"),
            Command("k", "Kind", lambda: self.pick("Against whom?", kinds(), self._choose_kind)),
            *(
                [Command("l", f"TL {self.tech_level}", self._ask_tech_level, "Their tech level")]
                if has_a_tech_level(self.kind)
                else []
            ),
            Command("p", "Place", self._ask_place, "A bar, a ship's corridor, a warehouse or open ground"),
            Command("g", "Aim", self._ask_objective, "Defeat, subdue, escape or hold"),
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
        self.terrain = self.rng.choice(TERRAINS)
        # Someone with only Book 1 gear meets Book 4 only by asking for it.
        usual = [kind for kind in kinds() if not has_a_tech_level(kind)]
        self.kind, *others = self.rng.sample(usual, len(usual))
        self._roll(or_else=others)

    def _choose_kind(self, at: int) -> None:
        self.kind = kinds()[at]
        self._roll()

    def _ask_tech_level(self) -> None:
        def chosen(at: int) -> None:
            self.tech_level = TECH_LEVELS[at]
            self._roll()

        self.pick(
            "Their tech level",
            [f"TL {level}" for level in TECH_LEVELS],
            chosen,
            TECH_LEVELS.index(self.tech_level),
        )

    def _ask_place(self) -> None:
        def chosen(at: int) -> None:
            if "a bar" in (self.place, places[at]):
                self.objective = "subdue" if places[at] == "a bar" else "defeat"
            self.place = places[at]
            self._roll(new_band=False)

        places = [*PLACES, None]
        self.pick("Where?", [place or terrain_name(self.terrain) for place in places], chosen)

    def _ask_objective(self) -> None:
        def chosen(at: int) -> None:
            self.objective = list(OBJECTIVES)[at]
            self._roll(new_band=False)

        self.pick(
            "What is your aim?", list(OBJECTIVES.values()), chosen, list(OBJECTIVES).index(self.objective)
        )

    def _reroll_terrain(self) -> None:
        self.place = None
        self.terrain = self.rng.choice([each for each in TERRAINS if each != self.terrain])
        self._roll(new_band=False)

    def _sized_up(self) -> Encounter:
        """A player who does not wait gets the nearest match that a moment more can find."""
        deadline = perf_counter() + HURRY
        for _ in self._trials:
            if perf_counter() > deadline:
                break
        return self.meeting

    def _fight(self) -> None:
        self.rangeband.show_fight(Fight.start(self.campaign.fights, self._sized_up()))

    def _muster(self) -> None:
        self.rangeband.open("muster", plan_of(self.campaign, self._sized_up()))
