"""A notebook as a document to hand out, with every step and every answer in view."""

from pathlib import Path

from bs4 import BeautifulSoup

from ..messages import speaking
from .documents import from_html
from .lesson import cells_of, language_of, read_notebook
from .maths import fit_paper, fit_screens
from .web import soup


def handout(lesson: Path, suffix: str) -> bytes:
    """The content of a .html, .docx or .pdf file."""
    notebook, body = read_notebook(lesson), soup("")
    fit = fit_screens if suffix == ".html" else fit_paper
    with speaking(language_of(notebook)):
        for cell in cells_of(notebook, lesson.parent, fit):
            body.extend([cell.source, *cell.outputs])
        open_answers(body)
        return from_html(body, suffix)


def open_answers(body: BeautifulSoup) -> None:
    """Paper cannot be clicked, so a folded answer becomes a quotation under its label."""
    for summary in body("summary"):
        summary.name = "strong"
        summary.wrap(body.new_tag("p"))
    for details in body("details"):
        details.name = "blockquote"
