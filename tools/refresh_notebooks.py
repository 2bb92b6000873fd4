"""Run notebooks and save their outputs: those named on the command line, or all of them.

    uv run python tools/refresh_notebooks.py

With no names, it first makes `exercises` again from `solutions`.
"""

import sys
from pathlib import Path

import nbformat
from make_exercises import NOTEBOOKS, make_exercises
from nbclient import NotebookClient

KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}
# The default theme fetches its fonts from the network. This one does not.
SLIDES = {"theme": "white", "transition": "none"}


def refresh(path: Path) -> None:
    """Keep only the metadata that is the same on every machine."""
    notebook = nbformat.read(path, as_version=4)
    notebook.metadata.kernelspec = KERNEL
    notebook.metadata.rise = SLIDES
    NotebookClient(
        notebook,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    for cell in notebook.cells:  # a widget dies with its kernel, so keep only its text
        for output in cell.get("outputs", []):
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    notebook.metadata.language_info = {"name": "python"}
    nbformat.write(notebook, path)


if __name__ == "__main__":
    named = [Path(name) for name in sys.argv[1:]]
    if not named:
        make_exercises()
    for path in named or sorted(NOTEBOOKS.glob("*/*.ipynb")):
        print(path.parent.name, path.name, flush=True)
        refresh(path)
