"""The campaign's episodes."""

from contextlib import suppress
from pathlib import Path

import msgspec

from journal.campaign.folder import Campaign


class _Opening(msgspec.Struct):
    number: int = 0
    lesson: str = ""


def _opening(path: Path) -> _Opening | None:
    with suppress(OSError, ValueError), path.open(encoding="utf-8-sig") as file:
        return msgspec.json.decode(file.readline(), type=_Opening)
    return None


def latest_episode(campaign: Campaign) -> tuple[Path | None, int]:
    """The one last begun, and its number. A lesson is no part of the player's own story, so it does not count."""
    own = [
        (path, opening.number)
        for path in campaign.files("episode")
        if (opening := _opening(path)) and not opening.lesson
    ]
    return max(own, key=lambda each: each[1], default=(None, 0))
