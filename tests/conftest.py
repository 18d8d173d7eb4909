from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from journal.campaign.folder import Campaign

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture
def campaign(tmp_path):
    return Campaign(tmp_path / "home")


@pytest.fixture
def shared():
    """The reference tables and stat blocks, which are kept outside the project."""
    if not SHARED.is_dir():
        pytest.skip("the reference folder is absent")
    return SHARED
