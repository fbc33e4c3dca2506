import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import playtest as pt

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

EXHAUSTIVE_NOTEBOOKS = ("04-uchropolis-study.ipynb", "06-a-player-that-learns.ipynb")


def pytest_collection_modifyitems(config, items):
    def is_exhaustive(item):
        return item.get_closest_marker("exhaustive") or item.path.name in EXHAUSTIVE_NOTEBOOKS

    if not os.environ.get("PLAYTEST_EXHAUSTIVE"):
        config.hook.pytest_deselected(items=[item for item in items if is_exhaustive(item)])
        items[:] = [item for item in items if not is_exhaustive(item)]


@pytest.fixture(scope="session")
def north_america():
    """A real map that is not ours, so it is kept beside the project and not in it."""
    folder = Path(__file__).resolve().parents[2] / "shared/data/north-america"
    if not folder.is_dir():
        pytest.skip("../shared/data/north-america is absent")
    return folder


@pytest.fixture
def open_bench(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    benches = []

    def open(game, **options):
        benches.append(pt.Workbench(game, **{"games": 6, **options}))
        benches[-1]._model.session.transport.pace = "fast"
        return benches[-1]

    yield open
    for bench in benches:
        bench.close()


@pytest.fixture(autouse=True)
def english():
    pt.set_language("en")


@pytest.fixture(autouse=True, scope="session")
def own_cache(tmp_path_factory):
    """No test reads or leaves a player in the user's cache. A default training is short, and a
    report looks at single rows only in the tests of that."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PLAYTEST_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setattr("playtest.learning.library.DECISIONS", 20_000)
        patch.setattr("playtest.analysis.outliers.LEAST_GAMES", 10**9)
        yield
