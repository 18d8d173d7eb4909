"""Work that is done between keys, and never in their way."""

from collections.abc import Iterator
from time import perf_counter

from tui.widgets.page import Page

SLICE, REPAINT = 0.008, 0.3
AFTER_A_KEY = 0.12


class Background:
    """Runs an iterator's small steps in short slices on the screen's own loop."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self._work: Iterator[object] | None = None
        self._painted = 0.0
        self._timer = page.set_interval(SLICE + 0.002, self._slice, pause=True)

    @property
    def busy(self) -> bool:
        return self._work is not None

    def start(self, work: Iterator[object] | None) -> None:
        self._work = work
        if work:
            self._timer.resume()

    def _slice(self) -> None:
        app, began = self.page.rangeband, perf_counter()
        if app.keys_waiting or began - app.last_key < AFTER_A_KEY or app.screen is not self.page:
            return
        while self._work and perf_counter() - began < SLICE:
            if next(self._work, StopIteration) is StopIteration:
                self._work = None
        if not self.busy:
            self._timer.pause()
        if not self.busy or began - self._painted > REPAINT:
            self._painted = began
            self.page.redraw()
