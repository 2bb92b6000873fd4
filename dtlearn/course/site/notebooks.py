"""A notebook as an article, with its steppers at work and an answer box for each numeric blank."""

from importlib.resources import files
from pathlib import Path

from bs4 import BeautifulSoup

from ...export.lesson import Cell, cells_of, read_notebook
from ...export.outputs import shown_as
from ...export.slides import slides
from ...export.web import soup
from ...messages import say
from ...verdict import Target
from .articles import Article, article, filled_in, for_the_site, name_headings
from .blanks import BLANK, is_answer, targets_in
from .ranges import ranges_of

EXERCISES, SOLVED = "exercises", "solutions"  # the one is made from the other


def notebooks(language: str) -> list[Path]:
    """The numbered lessons, the exercises, and then the rest."""

    def order(path: Path) -> tuple[bool, bool, str]:
        return not is_lesson(path), path.stem not in (EXERCISES, SOLVED), path.name

    folder = Path(str(files("dtlearn.notebooks"))) / language
    return sorted(folder.glob("*.ipynb"), key=order)


def is_lesson(path: Path) -> bool:
    return path.name[0].isdigit()


def from_notebook(path: Path) -> list[Article]:
    """Its page, with the notebook itself and a lesson's slides to download."""
    notebook, body = read_notebook(path), soup("")
    targets = targets_in(notebook) if path.stem == EXERCISES else {}
    for cell in cells_of(notebook, path.parent, for_the_site):
        if targets and is_answer(cell.node):
            body.append(to_answer(cell, targets.get(cell.node.id, {})))
        else:
            body.extend([cell.source, *outputs_of(cell)])
    if targets:
        link_to_solutions(body)
    downloads = {path.name: path.read_bytes()}
    if is_lesson(path):
        downloads[f"{path.stem}.slides.html"] = slides(path).encode()
    links = filled_in("downloads.html", names=list(downloads), has_boxes=bool(targets))
    body("h1")[0].insert_after(soup(links))
    return [article(path.stem, body, "lessons" if is_lesson(path) else "practise", downloads)]


def outputs_of(cell: Cell) -> list[BeautifulSoup]:
    """A cell's outputs. A stepper gets back its controls, which export took out."""
    for output, saved in zip(cell.outputs, cell.node.get("outputs", []), strict=True):
        if frames := output.select_one(".dt-frames"):
            frames.insert_after(soup(shown_as(saved)[1])("dt-controls")[0])
        for listing in output("pre"):
            is_aligned = "  " in listing.text or "─" in listing.text  # a table, code or a tree
            listing["class"] = "printed" if is_aligned else "printed sentences"
    return cell.outputs


def to_answer(cell: Cell, targets: dict[str, Target]) -> BeautifulSoup:
    """In place of a cell to fill in: a box for each number. Other work is not marked here."""
    if cell.node.cell_type != "code":
        return soup("")
    blanks = {blank["name"]: blank["comment"] for blank in BLANK.finditer(cell.node.source)}
    boxes = {name: ranges_of(targets[name]) for name in blanks if name in targets}
    return soup(filled_in("exercise.html", blanks=blanks, boxes=boxes, code=cell.source))


def link_to_solutions(body: BeautifulSoup) -> None:
    """End each exercise with a link to the same heading among the solutions."""
    name_headings(body)
    for heading in body("h3"):
        link = body.new_tag("a", href=f"{SOLVED}.html#{heading['id']}")
        link.string = say("site.to_solution")
        following = heading.find_next_sibling(["h2", "h3"])
        body.insert(body.index(following) if following else len(body), link)
        link.wrap(body.new_tag("p", attrs={"class": "answer"}))
