"""`dtlearn lab`: open the reader's own copy of the lessons in JupyterLab."""

import sys
from contextlib import closing
from importlib.resources import files
from pathlib import Path

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyterlab.labapp import LabApp
from nbformat.sign import NotebookNotary

from ..messages import LANGUAGES

FOLDER = "my-lessons"
OFFLINE = [
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
    "--LanguageServerManager.autodetect=False",  # it runs npm, which looks for its own updates
]


class ThisPythonOnly(KernelSpecManager):
    """With no folders to search for kernels, Jupyter offers the Python that it runs on."""

    def _kernel_dirs_default(self) -> list[str]:
        return []


def lab(language: str, arguments: list[str]) -> int:
    """Copy the lessons, run JupyterLab on them until it is stopped, and return its exit code."""
    folder = Path.cwd() / FOLDER
    try:
        copy_lessons(folder)
    except OSError as error:
        print(f"Cannot copy the lessons: {error}. Run this in a folder of yours.", file=sys.stderr)
        return 1
    settings = [
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{language}/00_start.ipynb",
        f"--ServerApp.kernel_spec_manager_class={__name__}.{ThisPythonOnly.__name__}",
        "--allow-root",
    ]
    try:
        LabApp.launch_instance([*settings, *OFFLINE, *arguments])
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else int(stop.code is not None)
    except KeyboardInterrupt:  # Ctrl-C before JupyterLab is ready to handle it
        return 130
    return 0


def copy_lessons(folder: Path) -> None:
    """Bring the reader's folder up to date, and have git ignore it."""
    folder.mkdir(exist_ok=True)
    if not (folder / ".gitignore").exists():
        (folder / ".gitignore").write_text("*\n", encoding="utf-8")
    for part in "", *LANGUAGES:
        for file in (files("dtlearn.notebooks") / part).iterdir():
            if file.name.endswith((".ipynb", ".css")):
                path = Path(part, file.name)
                refresh(folder / path, folder / ".originals" / path, file.read_bytes())


def refresh(copy: Path, original: Path, lesson: bytes) -> None:
    """Write the lesson to `copy`, unless the reader has changed that from its `original`."""
    if not copy.exists() or content(original) == content(copy) != lesson:
        write(copy, lesson)
        write(original, lesson)
        if copy.suffix == ".ipynb":
            trust(lesson)


def content(path: Path) -> bytes | None:
    """What a file holds, if it exists."""
    return path.read_bytes() if path.exists() else None


def write(path: Path, data: bytes) -> None:
    """Write a file, and the folders that lead to it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def trust(lesson: bytes) -> None:
    """Sign a notebook as `jupyter trust` does, so that its saved outputs show in full."""
    notary = NotebookNotary()
    with closing(notary.store):
        notary.sign(nbformat.reads(lesson.decode("utf-8"), as_version=4))
