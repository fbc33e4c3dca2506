import pytest

import playtest as pt


@pytest.fixture
def open_bench(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    benches = []

    def open(game, **options):
        benches.append(pt.Workbench(game, **{"games": 6, **options}))
        benches[-1]._transport.pace = "fast"
        return benches[-1]

    yield open
    for bench in benches:
        bench.close()
