import pytest
from hypothesis import HealthCheck, settings

from journal.campaign.folder import Campaign

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def first_ideas(request, monkeypatch):
    """On screen, second thoughts come only if the player pauses, which a test on a busy machine may seem to do."""
    if "second_thoughts" not in request.path.name:
        monkeypatch.setattr("engine.play.rehearsal.WORK", 0)


@pytest.fixture
def campaign(tmp_path):
    return Campaign(tmp_path / "home")
