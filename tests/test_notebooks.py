"""What holds for every notebook. nbval checks their outputs."""

import ast
from pathlib import Path

import nbformat
import pytest

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
NAMES = sorted({path.name for path in NOTEBOOKS.glob("*/*.ipynb")})
LESSONS = [name for name in NAMES if name[0].isdigit()]


def cells(language, name):
    return nbformat.read(NOTEBOOKS / language / name, as_version=4).cells


class WithoutStrings(ast.NodeTransformer):
    def visit_Constant(self, node):
        return ast.Constant("") if isinstance(node.value, str) else node

    def visit_JoinedStr(self, node):
        parts = [part for part in node.values if isinstance(part, ast.FormattedValue)]
        return ast.List(sorted((self.visit(part) for part in parts), key=ast.dump))


def skeleton(cell):
    code = cell.source if cell.cell_type == "code" else ""
    return (
        cell.cell_type,
        cell.metadata.get("slideshow"),
        ast.dump(WithoutStrings().visit(ast.parse(code))),
    )


@pytest.mark.parametrize("name", NAMES)
def test_the_two_languages_differ_only_in_their_words(name):
    for english, chinese in zip(cells("en", name), cells("zh", name), strict=True):
        assert skeleton(english) == skeleton(chinese), english.source


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", NAMES)
def test_cells_are_short_and_were_run_cleanly(language, name):
    for cell in cells(language, name):
        if cell.cell_type == "code":
            assert len(cell.source.splitlines()) <= 25
            assert cell.execution_count or not cell.source
            assert not [
                o for o in cell.outputs if o.output_type == "error" or o.get("name") == "stderr"
            ]


@pytest.mark.parametrize("name", LESSONS)
def test_every_cell_of_a_lesson_has_its_place_in_the_slides(name):
    kinds = [cell.metadata["slideshow"]["slide_type"] for cell in cells("en", name)]
    assert kinds[0] == "slide"
    assert set(kinds) <= {"slide", "-", "fragment", "notes", "skip"}
