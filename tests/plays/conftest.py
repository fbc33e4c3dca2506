import pytest

import playtest as pt


@pytest.fixture
def sheet(tmp_path):
    """Reads a sheet whose rows are parted by ` / `."""

    def read(text, game="pig", **options):
        (tmp_path / "plays.csv").write_text(text.replace(" / ", "\n"), encoding="utf-8")
        return pt.read_plays(tmp_path / "plays.csv", game, **options)

    return read
