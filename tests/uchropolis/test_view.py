import pytest

import playtest as pt
from playtest.api.match.secrets import scene_for


@pytest.mark.parametrize("seed", range(4))
def test_no_waiting_traveller_hides_the_middle_of_a_station_or_of_another_piece(seed):
    match, tags = pt.Match(pt.load("uchropolis"), seed), 0
    while not match.is_over:
        spots = scene_for(match.timeline.now, 0).spots
        pieces = [s for s in spots if s.name.startswith(("station", "shuttle", "traveller"))]
        for tag in (each for each in pieces if each.name.startswith("traveller")):
            assert [each.name for each in pieces if tag.covers(*each.centre)] == [tag.name]
            tags += 1
        match.step()
    assert tags > 100
