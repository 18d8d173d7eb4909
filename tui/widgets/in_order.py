"""Each key is dealt with completely before the next is looked at.

Textual sends a key to whichever widget has focus when it arrives. A fast typist's first letters after `w`
would reach the fight as commands, and Enter could save a line before its last letters were in it.
"""

import asyncio
from collections import deque
from itertools import islice
from time import perf_counter

from textual import events
from textual.app import App
from textual.message_pump import MessagePump


class KeysInOrder(App[None]):
    def __init__(self) -> None:
        super().__init__()
        self._waiting_keys: deque[events.Event] = deque()
        self.last_key = 0.0
        self._dealing: asyncio.Task[None] | None = None

    @property
    def keys_waiting(self) -> bool:
        return bool(self._waiting_keys)

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded:
            await super().on_event(event)
            return
        self._waiting_keys.append(event)
        self.last_key = perf_counter()
        if len(self._waiting_keys) == 1:
            self._dealing = asyncio.create_task(self._deal())

    async def caught_up(self) -> None:
        while self._dealing and not self._dealing.done():
            await self._dealing

    async def _deal(self) -> None:
        while self._waiting_keys and self.is_running:
            try:
                await super().on_event(self._waiting_keys[0])
                # A run of letters into a text box stays in order by itself, and may be a long unbracketed paste.
                letters = [
                    isinstance(each, events.Key) and each.is_printable
                    for each in islice(self._waiting_keys, 2)
                ]
                if not (self.focused and letters == [True, True]):
                    await self._settle()
            except Exception as error:
                self._handle_exception(error)
            self._waiting_keys.popleft()

    async def _settle(self) -> None:
        settled = None
        while self.screen_stack and settled != (now := (self.screen, self.focused)):
            settled = now
            for node in (self.focused or self.screen).ancestors_with_self:
                await _drained(node)


def _reach(reached: asyncio.Future[None]) -> None:
    """Textual reads a callback's signature, and can remember only that of a Python function."""
    reached.set_result(None)


async def _drained(node: MessagePump) -> None:
    """Wait until a node has handled all that is in its queue, or has gone."""
    reached = asyncio.get_running_loop().create_future()
    if node.call_later(_reach, reached):
        await asyncio.wait(
            [reached] if isinstance(node, App) else [reached, node.task],
            return_when=asyncio.FIRST_COMPLETED,
            timeout=5,
        )
