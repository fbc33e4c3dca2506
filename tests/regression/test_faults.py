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


# A rule and a picture of each game, and the Workbench's canvas.
ALWAYS_PLANTED = (
    "a toll is paid to the wrong seat",
    "shuttles are not drawn",
    "the canvas stays blank",
    "a roll equal to the threshold fails",
    "a call is not drawn on the chart",
)


def planted(fault):
    marks = () if fault.what in ALWAYS_PLANTED else pytest.mark.exhaustive
    return pytest.param(fault, id=fault.what, marks=marks)


@pytest.fixture(scope="module")
def sound_copy(tmp_path_factory):
    copy = plant_faults.copy_source(tmp_path_factory.mktemp("source"))
    assert [plant_faults.failure(copy, game) for game in plant_faults.GAMES] == ["", ""]
    return copy


@pytest.mark.slow
@pytest.mark.parametrize("fault", [planted(fault) for fault in plant_faults.FAULTS])
def test_the_regression_notebook_catches_a_planted_fault(sound_copy, fault):
    assert plant_faults.failure_with(fault, sound_copy)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_cell_has_been_run_since_nbval_compares_nothing_otherwise(path):
    cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
