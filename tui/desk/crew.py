"""An episode's menus about its crew: who they are, their skill throws, and their rest."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from textual.content import Content

from engine.characters.recovery import DAYS_OF_REST, Care
from engine.characters.sheet import Sheet
from journal.notes.sheets import describe
from journal.notes.short_names import short_names
from journal.playing.episode import Episode
from journal.sheets import fields
from tui.systems.solo_tools import SoloTools
from tui.widgets.dialogs import MultiPicker
from tui.widgets.page import Page
from tui.widgets.text import QUIET, line

Do = Callable[[Callable[[], object]], None]
"""Takes a step of the episode, and brings the screen up to date."""


def _everyone(episode: Episode) -> list[Sheet]:
    """The crew, and then the rest of the living people in the roster."""
    crew = episode.crew()
    taken = {sheet.origin for sheet in crew}
    others = (
        replace(sheet, origin=path.stem)
        for path, sheet in episode.campaign.roster()
        if isinstance(sheet, Sheet) and path.stem not in taken
    )
    return [*crew, *(sheet for sheet in others if not sheet.dead)]


def _row(sheet: Sheet) -> Content:
    return line(sheet.name, (f"  {describe(sheet)}", QUIET))


def choose_crew(page: Page, episode: Episode, do: Do) -> None:
    everyone, living = _everyone(episode), {sheet.origin for sheet in episode.crew()}
    fallen = [sheet.origin for sheet in episode.scene.sheets if sheet.origin not in living]

    def chosen(marked: list[int]) -> None:
        do(partial(episode.choose_crew, [*(everyone[at].origin for at in marked), *fallen]))

    picker = MultiPicker(page, "Who is in the crew?", list(map(_row, everyone)), chosen, "These")
    picker.marked = list(range(len(living)))
    page.app.push_screen(picker)


def skill_throw(page: Page, episode: Episode, do: Do) -> None:
    def throw_for(sheets: list[Sheet], at: int) -> None:
        tools = SoloTools(
            page, episode, sheets, lambda thrown: do(partial(episode.throw_for, sheets[at], thrown))
        )
        tools.skill_throw(
            short_names([*(each for each in crew if each != sheets[at]), sheets[at]])[-1], sheets[at]
        )

    def anyone() -> None:
        everyone = [sheet for sheet in _everyone(episode) if not sheet.animal]
        page.pick("Who throws?", list(map(_row, everyone)), partial(throw_for, everyone))

    if crew := [sheet for sheet in episode.crew() if not sheet.animal]:
        rows = [*map(_row, crew), line("Someone else…")]
        page.pick("Who throws?", rows, lambda at: throw_for(crew, at) if at < len(crew) else anyone())
    else:
        anyone()


def let_days_pass(page: Page, episode: Episode, do: Do) -> None:
    crew = episode.crew()

    def passing(days: int) -> None:
        ways: dict[str, Care] = {}
        if any(sheet.serious for sheet in crew):
            ways["In a medical facility (Medical-3): a serious wound takes 5D days"] = "hospital"
        if any(sheet.wounded and not sheet.serious for sheet in crew) and days < DAYS_OF_REST:
            ways["With medical care (Medical-1 and a kit): lesser wounds heal at once"] = "first aid"
        ways[f"At rest: lesser wounds heal in {DAYS_OF_REST} days"] = "rest"
        if len(ways) > 1:
            page.choose(
                "How are they spent?",
                {way: partial(do, partial(episode.pass_days, days, care)) for way, care in ways.items()},
            )
        else:
            do(partial(episode.pass_days, days, "rest"))

    page.ask_text(
        "How many days?",
        lambda text: fields.whole(text.partition(" day")[0], 1, 9999),
        passing,
        "7",
        "A jump takes a week.",
    )
