"""Make each language's `exercises` notebook from its `solutions`, which is the one to edit.

Two cell tags say what the reader is not to see:

- `solution`: the cell is left out.
- `answer`: the cell is left for the reader. Text becomes an empty space to write in. In code,
  each assigned value and each function's body becomes `...`, and the checks stay.

`refresh_notebooks.py` calls this and then runs the result, which has no outputs until then.
"""

import ast
from pathlib import Path

import nbformat
from nbformat import NotebookNode

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
TITLE = {"en": "# Exercises", "zh": "# 习题"}
SPACE_TO_WRITE = {
    "en": "*Your answer: double-click here to write it.*",
    "zh": "（双击此处，写下你的解答。）",
}


def without_answers(code: str) -> str:
    """The code with `...` for each assigned value, and for each function's body."""
    lines = code.split("\n")
    for statement in reversed(ast.parse(code).body):  # from the end, so line numbers stay true
        first, last = statement.lineno - 1, statement.end_lineno or statement.lineno
        if isinstance(statement, ast.Assign):
            comment = lines[last - 1].encode()[statement.end_col_offset :].decode()
            lines[first:last] = [f"{ast.unparse(statement.targets[0])} = ...{comment}"]
        elif isinstance(statement, ast.FunctionDef):
            if not ast.get_docstring(statement):
                raise ValueError(f"{statement.name} needs a docstring, to tell the reader its job.")
            lines[statement.body[0].end_lineno : last] = ["    ..."]
        elif not isinstance(statement, ast.Expr):
            raise ValueError(f"cannot tell whether this gives an answer away: {lines[first]}")
    return "\n".join(lines)


def exercises_from(solutions: Path) -> NotebookNode:
    """The blank notebook, in the language that the folder is named for."""
    notebook, language = nbformat.read(solutions, as_version=4), solutions.parent.name
    notebook.cells = [c for c in notebook.cells if "solution" not in c.metadata.get("tags", [])]
    for cell in notebook.cells:
        is_code = cell.cell_type == "code"
        if "answer" in cell.metadata.get("tags", []):
            cell.source = without_answers(cell.source) if is_code else SPACE_TO_WRITE[language]
        if is_code:
            cell.outputs, cell.execution_count = [], None
    _, _, introduction = notebook.cells[0].source.partition("\n")
    notebook.cells[0].source = f"{TITLE[language]}\n{introduction}"
    return notebook


def make_exercises() -> None:
    """Write `exercises.ipynb` beside each `solutions.ipynb`."""
    for solutions in sorted(NOTEBOOKS.glob("*/solutions.ipynb")):
        nbformat.write(exercises_from(solutions), solutions.with_stem("exercises"))


if __name__ == "__main__":
    make_exercises()
