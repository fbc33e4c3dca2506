import nbformat
import plant_faults
import pytest

NOTEBOOKS = [
    path
    for path in sorted(plant_faults.ROOT.glob("notebooks/**/*.ipynb"))
    if ".ipynb_checkpoints" not in path.parts
]


@pytest.mark.parametrize("fault", plant_faults.FAULTS, ids=lambda fault: fault.what)
def test_each_planted_fault_still_fits_the_source(fault):
    source = (plant_faults.ROOT / "playtest" / fault.file).read_text(encoding="utf-8")
    assert source.count(fault.right) == 1


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_cell_has_been_run_since_nbval_compares_nothing_otherwise(path):
    cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
