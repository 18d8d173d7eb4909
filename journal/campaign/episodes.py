"""The campaign's episodes."""

from collections.abc import Iterator

from journal.campaign.folder import Campaign
from journal.records.summary import FightSummary, read_summary


def own_episodes(campaign: Campaign) -> Iterator[FightSummary]:
    """Newest first. A lesson is no part of the player's own story, so it is left out."""
    return (each for each in map(read_summary, campaign.files("episode")) if not each.lesson)
