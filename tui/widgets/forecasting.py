"""Work that is refined between keys, and never in their way."""

from collections.abc import Iterator
from time import perf_counter

from engine.core.procedure import Turn
from engine.play.forecast import Forecast
from tui.widgets.dialogs import Reader
from tui.widgets.forecast_bars import forecast_table
from tui.widgets.page import Page

ENOUGH_FIGHTS = 2400
"""Gives a margin of 2%."""
SLICE, REPAINT = 0.008, 0.3
AFTER_A_KEY = 0.12


class Background:
    """Runs an iterator's small steps in short slices on the screen's own loop."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self._work: Iterator[object] | None = None
        self._painted = 0.0
        self._timer = page.set_interval(SLICE + 0.002, self._slice, pause=True)

    def start(self, work: Iterator[object] | None) -> None:
        self._work = work
        self._timer.resume()

    def _slice(self) -> None:
        app, began = self.page.rangeband, perf_counter()
        if app.keys_waiting or began - app.last_key < AFTER_A_KEY or app.screen is not self.page:
            return
        while self._work and perf_counter() - began < SLICE:
            if next(self._work, StopIteration) is StopIteration:
                self._work = None
        if not self._work:
            self._timer.pause()
        if not self._work or began - self._painted > REPAINT:
            self._painted = began
            self.page.redraw()


def refining(forecast: Forecast) -> Iterator[None]:
    """A forecast that was put aside goes on with fresh dice."""
    return forecast.steps(ENOUGH_FIGHTS - forecast.fights, first_batch=forecast.fights)


class ForecastDialog(Reader):
    def __init__(self, owner: Page, turn: Turn) -> None:
        self.forecast = Forecast(turn)
        super().__init__(
            owner, "How it tends to end from here", lambda width: forecast_table(self.forecast, width)
        )

    def on_mount(self) -> None:
        Background(self).start(refining(self.forecast))
