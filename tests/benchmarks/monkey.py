"""Random keys, pastes, clicks and resizes over all screens: `python -m tests.benchmarks.monkey [ACTIONS [SEED]]`."""

import asyncio
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from journal.campaign.folder import Campaign
from tests.player import playing

KEYS = (
    ["enter"] * 14
    + ["down"] * 7
    + ["escape"] * 4
    + ["right"] * 2
    + [*"abcdefghijklmnopqrstuvwxyG#[]>?/+-0123456789"]
)
KEYS += "up left tab space backspace home end pageup pagedown delete".split()
KEYS += "P B D ctrl+p ctrl+n ctrl+g ctrl+s ctrl+t ctrl+o ctrl+l ctrl+r".split()
PASTES = ["Kay 7A7777 Blade-2, blade, jack", "2x Hound 25kg 9/6 none 5 teeth A5 F8 S2", "joe", "-2 smoke"]
PASTES += ["2D+1 8+", "1-1-1", "0-4-4", "[/b] [red]x {{ <b> \x1b[31m\t李🚀\r\nsecond line", "x" * 3000, ""]
SIZES = [(80, 24), (120, 40), (200, 60), (109, 30), (40, 12), (10, 4)]
STARTS = [None] * 5 + ["customs-shed", "marsh-road", "boarding-action", "urban-simulation", "last-orders"]
WAYS_IN = ["n", "nm", "ne", "q", "c", "cn", "cv", "ct", "p", "l", "?", "s", "w", "w", "w"]
VISIT = 100


def spoil_or_mend_a_file(campaign, spoilt, rng):
    """`spoilt` holds what each file had in it, or None for one that was not there."""
    if spoilt:
        path, data = spoilt.popitem()
        path.unlink(missing_ok=True) if data is None else path.write_bytes(data)
        return
    files = [path for path in sorted(campaign.home.rglob("*")) if path.is_file() and path.suffix != ".lock"]
    path = rng.choice([campaign.home / "house.toml", rng.choice(files or [campaign.home / "house.toml"])])
    spoilt[path] = path.read_bytes() if path.exists() else None
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(rng.choice([b"wound = 3D", b"\xff\xfe", b"", b"[weapons.rifle]\nlike = 7"]))
    if rng.random() < 0.3:
        path.unlink()


async def monkey(home, actions, seed):
    """An exception in the app is raised here. Returns how many actions each screen took."""
    rng, seen, spoilt = Random(seed), Counter(), {}
    while seen.total() < actions:
        campaign = Campaign(home / str(seen.total() // (8 * VISIT)))
        start = rng.choice(STARTS)
        fight = start and not campaign.characters.exists() and Campaign.as_shipped().encounter(start)
        async with playing(campaign, fight, rng.getrandbits(16)) as player:
            # Left to chance, the deeper screens would hardly be reached.
            if type(player.screen).__name__ == "HomeScreen":
                await player.press(*rng.choice(WAYS_IN))
            for _ in range(VISIT):
                seen[type(player.screen).__name__] += 1
                action, (width, height) = rng.random(), player.app.size
                if action < 0.03:
                    await player.paste(rng.choice(PASTES))
                elif action < 0.07:
                    await player.pilot.click(offset=(rng.randrange(width), rng.randrange(height - 1)))
                elif action < 0.08:
                    spoil_or_mend_a_file(campaign, spoilt, rng)
                elif action < 0.09:
                    await player.pilot.resize_terminal(*rng.choice(SIZES))
                else:
                    # Typing into a list's search box soon leaves nothing to choose, so there it is rarer.
                    await player.press(
                        rng.choice(KEYS[:30] if type(player.screen).__name__ == "Picker" else KEYS)
                    )
                if player.app._exception:
                    raise player.app._exception
                if not player.app.is_running:
                    break
                player.screen._compositor.render_strips()
    return seen


if __name__ == "__main__":
    os.environ.pop("VISUAL", None)
    os.environ.pop("EDITOR", None)
    actions, seed = map(int, [*sys.argv[1:], *("20000", "1")[len(sys.argv) - 1 :]])
    with tempfile.TemporaryDirectory() as folder:
        seen = asyncio.run(monkey(Path(folder), actions, seed))
    print(f"{seen.total()} actions and no exception: {dict(seen.most_common())}")
