"""Makes the README's picture: `python -m tests.screenshot`."""

import asyncio
import re
import tempfile
from pathlib import Path

from journal.campaign.folder import Campaign
from tests.player import playing


async def picture():
    with tempfile.TemporaryDirectory() as home:
        async with playing(Campaign(Path(home)), "starport", seed=5, size=(120, 34)) as player:
            while (player.fight.state.round, player.fight.state.stage) != (2, "move"):
                await player.press("enter")
            await player.press("w")
            await player.type(
                "The crowd has opinions about gunfire, and takes them elsewhere. Joe stops trying to look harmless."
            )
            await player.press("enter")
            await player.sees()
            return re.sub(r"@font-face \{.*?\}", "", player.app.export_screenshot(), flags=re.S)


if __name__ == "__main__":
    (Path(__file__).parents[1] / "docs" / "screenshot.svg").write_text(
        asyncio.run(picture()), encoding="utf-8"
    )
