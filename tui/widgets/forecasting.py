"""A forecast that is refined while the player watches."""

from collections.abc import Iterator

from engine.core.procedure import Turn
from engine.play.forecast import Forecast
from tui.widgets.background import Background
from tui.widgets.dialogs import Reader
from tui.widgets.forecast_bars import forecast_table
from tui.widgets.page import Page

ENOUGH_FIGHTS = 2400
"""Gives a margin of 2%."""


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
