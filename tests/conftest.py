import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from fire_escape.engine import timed_race, twin

os.environ["LANGUAGE"] = "en"  # whatever the developer's locale
gc.set_threshold(100_000)  # as `check` does

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")


@pytest.fixture(params=["installed", "twin"])
def engine(request, monkeypatch):
    """Runs a test of the timed model on the installed kernels, and on their twins."""
    if request.param == "twin":
        monkeypatch.setattr(timed_race, "kernels", twin)
