"""Makes the README's pictures: `python -m tests.screenshot`."""

import asyncio
import re
import tempfile
from pathlib import Path

from journal.campaign.folder import Campaign
from journal.notes.narrators import narrator_for
from journal.playing.fight import Fight
from journal.posts.drawing.png import png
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


def chart():
    """That of the first seed's fight to last three rounds or more, with a fall on each side."""
    with tempfile.TemporaryDirectory() as home:
        campaign = Campaign(Path(home))
        for seed in range(500):
            fight = Fight.start(campaign.fights, campaign.encounter("starport"), seed)
            fight.play_out()
            fight.close()
            drawn = narrator_for("1981").chart(fight.history.moments)
            if (
                drawn
                and drawn.rows > 3
                and len({each.ours for each in drawn.tracks if each.end == "down"}) == 2
            ):
                return png(drawn)
    raise SystemExit("No fight was worth drawing.")


if __name__ == "__main__":
    docs = Path(__file__).parents[1] / "docs"
    (docs / "screenshot.svg").write_text(asyncio.run(picture()), encoding="utf-8")
    (docs / "chart.png").write_bytes(chart())
