"""Run notebooks and store their outputs: `python tools/refresh_notebooks.py [NOTEBOOK ...]`.

nbval compares later runs with these outputs, so read the diff before committing it.
"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

WIDGET = "application/vnd.jupyter.widget-view+json"


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    resources = {"metadata": {"path": str(path.parent)}}
    NotebookClient(
        notebook, resources=resources, record_timing=False, store_widget_state=False
    ).execute()
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            # Without its kernel a widget shows an error. Its still picture is the next output.
            output.get("data", {}).pop(WIDGET, None)
        if "outputs" in cell:  # progress bars come and go with the machine's speed
            cell.outputs = [o for o in cell.outputs if "game/s" not in str(o.get("data", ""))[:300]]
    notebook.metadata["language_info"] = {"name": "python"}
    nbformat.write(notebook, path)


if __name__ == "__main__":
    everything = sorted((Path(__file__).resolve().parent.parent / "notebooks").glob("*.ipynb"))
    for each in [Path(name) for name in sys.argv[1:]] or everything:
        refresh(each)
