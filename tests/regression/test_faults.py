import plant_faults
import pytest


@pytest.mark.parametrize("fault", plant_faults.FAULTS, ids=lambda fault: fault.what)
def test_each_planted_fault_still_fits_the_source(fault):
    source = (plant_faults.ROOT / "playtest" / fault.file).read_text(encoding="utf-8")
    assert source.count(fault.right) == 1
