import pytest


def only(usual, of):
    """Parameters, of which all but the usual ones are left to an exhaustive run."""
    assert set(usual) <= set(of)
    return [pytest.param(n, marks=() if n in usual else pytest.mark.exhaustive) for n in of]
