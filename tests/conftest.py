import os
from pathlib import Path

import pytest
from controls import every_tab_opened
from hypothesis import HealthCheck, settings

import playtest as pt
from playtest.analysis import outliers
from playtest.learning.config import CONFIG

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

REAL_DEFAULTS = {
    "playtest.learning.config.CONFIG.most_decisions": CONFIG.most_decisions,
    "playtest.analysis.outliers.LEAST_GAMES": outliers.LEAST_GAMES,
}
EXHAUSTIVE_NOTEBOOKS = ("04-uchropolis-study.ipynb", "06-a-player-that-learns.ipynb")
# Every other notebook, and every other test in a browser, is slow.
QUICK = ("regression-", "lesson-1", "lecon-4", "test_notebook_7_plays_and_draws")
# A notice is an error, except in these tests. `content` and `plays` are about untidy files, and
# their tests read `notices` to see what was said.
EXPECTED_NOTICES = {
    "content/": "",
    "plays/": "",
    "": "The learned player is weaker",  # since every default training is cut short here
    "analysis/test_damaged_runs": ".*played again",
    "analysis/test_long_runs": ".*played again",
    "appraisal/test_appraise": ".*columns are not used",
    "authoring/test_own_games": "cards has no",
    "browser/test_jupyterlab": "routes.csv",
    "uchropolis/test_bot_and_content": "routes.csv",
    "missions/test_missions_rules": "These cards cannot be done",
    "regression/test_testing": ".*is replayed with its own",
    "test_docs": "cards has no|bonuses, row 2 can never apply",
    "test_properties": ".*left out",
}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        is_heavy = item.path.suffix == ".ipynb" or item.path.parent.name == "browser"
        if is_heavy and not any(name in item.nodeid for name in QUICK):
            item.add_marker(pytest.mark.slow)
        for place, notice in EXPECTED_NOTICES.items():
            if item.nodeid.startswith(f"tests/{place}"):
                ignored = f"ignore:{notice}:playtest.core.errors.Notice"
                item.add_marker(pytest.mark.filterwarnings(ignored))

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
        return every_tab_opened(benches[-1])

    yield open
    for bench in benches:
        bench.close()


@pytest.fixture(autouse=True)
def english():
    pt.set_language("en")


@pytest.fixture
def real_defaults(monkeypatch):
    """Undoes what `own_cache` cuts short."""
    for name, value in REAL_DEFAULTS.items():
        monkeypatch.setattr(name, value)


@pytest.fixture(autouse=True, scope="session")
def own_cache(tmp_path_factory):
    """No test reads or leaves a player in the user's cache. A default training is short, and a
    report looks at single rows only in the tests of that."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PLAYTEST_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setattr(CONFIG, "most_decisions", 20_000)
        patch.setattr("playtest.analysis.outliers.LEAST_GAMES", 10**9)
        yield
