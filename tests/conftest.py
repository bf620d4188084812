import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test keeps its progress in a folder of its own, never in the user's."""
    monkeypatch.setenv("F1TUTOR_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
