"""Someone at the keys, for the screen tests."""

import re
from contextlib import asynccontextmanager

import pytest
from textual import events

from journal.playing.fight import Fight
from tui.app import Rangeband


class Player:
    def __init__(self, app, pilot):
        self.app, self.pilot, self.keys = app, pilot, 0

    async def _settle(self):
        await self.pilot._wait_for_screen()
        await self.app.caught_up()

    async def press(self, *keys):
        """All at once, as a fast typist's keys arrive."""
        for key in keys:
            character = key if len(key) == 1 else " " if key == "space" else None
            self.app.post_message(events.Key("space" if key == " " else key, character))
        self.keys += len(keys)
        await self._settle()

    async def press_until(self, key, reached):
        for _ in range(40):
            if reached():
                return
            await self.press(key)
        pytest.fail(f"Forty presses of {key} did not get there.")

    async def type(self, text):
        await self.press(*text, "enter")

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        self.keys += 1
        await self._settle()

    async def click(self, words):
        """On the last place where some words are seen."""
        rows = (await self.sees()).split("\n")
        y = max(y for y, row in enumerate(rows) if words in row)
        await self.pilot.click(offset=(rows[y].index(words), y))
        await self._settle()

    async def sees(self):
        await self.pilot.pause()
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def reads(self):
        """The words on the screen, however the lines of a one-column screen wrap."""
        return " ".join(re.sub("[│┊┃]", " ", await self.sees()).split())

    @property
    def screen(self):
        return self.app.screen

    @property
    def fight(self):
        return self.screen.fight

    @property
    def told(self):
        return " ".join(notification.message for notification in self.app._notifications)

    async def enter_to_the_end(self):
        while self.fight.prompt:
            await self.press("enter")


@asynccontextmanager
async def playing(campaign, fight=None, seed=1, size=(80, 24)):
    """`fight` is a fight, an encounter, an encounter's name, or nothing for Home."""
    if fight and not isinstance(fight, Fight):
        fight = Fight.start(
            campaign.fights, campaign.encounter(fight) if isinstance(fight, str) else fight, seed
        )
    app = Rangeband(campaign, fight)
    async with app.run_test(size=size) as pilot:
        await pilot.pause()
        yield Player(app, pilot)


async def pick(player, words):
    """Move the cursor to the row that holds these words, or to the choice that does among several on one row."""
    for _ in range(30):
        rows = (await player.sees()).split("\n", 2)[2]
        if any(words in chosen for chosen in re.findall(r"▸( .*|\S+(?: \S+)*)", rows)):
            return
        await player.press("down")
    raise AssertionError(f"no row for {words}:\n{await player.sees()}")
