"""Makes the README's picture: `python -m tests.screenshot`."""

import asyncio
import re
import tempfile
from pathlib import Path

from journal.campaign.folder import Campaign
from tests.player import playing


async def picture():
    with tempfile.TemporaryDirectory() as home:
        async with playing(Campaign(Path(home)), "starport", seed=7, size=(132, 42)) as player:
            await player.press_until("enter", lambda: player.fight.state.round == 1)
            await player.press("w")
            await player.type(
                "The crowd has opinions about gunfire, and takes them elsewhere. Joe stops trying to look harmless."
            )
            await player.press_until("enter", lambda: one_wounding_throw(player.screen.latest))
            await player.sees()
            return re.sub(r"@font-face \{.*?\}", "", player.app.export_screenshot(), flags=re.S)


def one_wounding_throw(latest):
    return len(latest.throws) == 1 and latest.headline.harms


if __name__ == "__main__":
    (Path(__file__).parents[1] / "docs" / "screenshot.svg").write_text(
        asyncio.run(picture()), encoding="utf-8"
    )
