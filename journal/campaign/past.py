"""The crew that was last played, and an episode's crew in an encounter."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from engine.basics.mistake import Mistake
from engine.characters.sheet import Sheet
from engine.core.encounter import Encounter, Side
from engine.systems import system_for
from journal.campaign.folder import SAMPLES, Campaign
from journal.campaign.plan import blank_plan, plan_of, side_plan
from journal.records.summary import encounter_in, read_summary

RECENT, CREW = 5, 6
NOBODY = {"name": "-", "upp": "777777"}


def last_crew(campaign: Campaign) -> Encounter:
    """An encounter whose first side is the crew last played, as their sheets now stand, or else a sample crew."""
    for path in campaign.files("fight")[:RECENT]:
        summary = read_summary(path)
        if summary.readable and not summary.lesson:
            with suppress(Mistake):
                return _crew_of(campaign, encounter_in(path))
    own = [
        path.stem
        for path, sheet in campaign.roster()
        if path.parent != SAMPLES and isinstance(sheet, Sheet) and not (sheet.dead or sheet.animal)
    ]
    if own:
        return campaign.muster(blank_plan([*own[:CREW]], [NOBODY]))
    return Campaign.as_shipped().encounter("customs-shed")


def _crew_of(campaign: Campaign, played: Encounter) -> Encounter:
    crew = played.sides[played.player_side]
    # What they brought, and what they came for, were for that fight only.
    crew = Side(
        crew.name,
        tuple(replace(sheet, brought=()) for sheet in crew.fighters),
        True,
        crew.stowed,
        temperament=crew.temperament,
    )
    ours = side_plan(campaign, crew)
    ours["fighters"] = [
        each for each in ours["fighters"] if not campaign.recruit(each, campaign.armoury()).dead
    ]
    plan = plan_of(campaign, played) if system_for(played.rules).has_ground else blank_plan([], [])
    return campaign.muster(
        plan | {"surprise": "throw", "place": {}, "sides": [ours, {"name": "-", "fighters": [NOBODY]}]}
    )


def with_crew(campaign: Campaign, encounter: Encounter, crew: Sequence[Sheet]) -> Encounter:
    """An encounter for an episode's crew. They take the place of its player's side, unless some of them are on it."""
    ours = encounter.sides[encounter.player_side]
    if not crew or {sheet.origin for sheet in ours.fighters} & {sheet.origin for sheet in crew}:
        return encounter
    return with_only_the_crew(campaign, encounter, crew)


def with_only_the_crew(campaign: Campaign, encounter: Encounter, crew: Sequence[Sheet]) -> Encounter:
    plan = plan_of(campaign, encounter)
    side = plan["sides"][encounter.player_side]
    side.pop("protect", None)
    if len(side["fighters"]) == 1:
        # A side of one is often named after them.
        plan["surprise"] = "Crew" if plan.get("surprise") == side["name"] else plan.get("surprise", "throw")
        side["name"] = "Crew"
    side["fighters"] = [sheet.origin for sheet in crew]
    return campaign.muster(plan)
