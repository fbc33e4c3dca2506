import pytest
from puzzles import Market

import playtest as pt


@pytest.fixture(scope="session")
def shopper():
    """A player of Market, where the Mill is the best card."""
    return pt.train(Market, 12_000, workers=1)
