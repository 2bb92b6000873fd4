"""What both panels have: a choice of table and of algorithm, a message, and two pictures."""

import warnings
from collections.abc import Callable
from io import BytesIO
from typing import Any

import ipywidgets as widgets
import pandas as pd
from IPython.display import display

from ...learners import C45, ID3, CARTClassifier, CARTRegressor
from ...messages import get_language, say
from ...messages.phrases import decimal
from ...messages.symbols import html_paragraph
from ...tables import load, read_table
from ...trees.estimator import Learner
from ...trees.roles import is_measurement
from ...trees.tree import Tree
from ..style import Picture

TABLES = [
    "loan",
    "loan_noisy",
    "watermelon2",
    "watermelon3",
    "watermelon3_alpha",
    "weather",
    "lenses",
    "table5_2",
]
ALGORITHMS = {"ID3": ID3, "C4.5": C45, "CART": CARTClassifier}
# A widget dies with its kernel. In a reopened notebook, JupyterLab marks its output with the class
# jupyter-widgets and writes "model not found" in it. This shows what to do instead.
WHEN_REOPENED = """<span class="dt-panel"></span><style>
.jp-OutputArea:has(.dt-panel) .jp-OutputArea-child > .jupyter-widgets { display: none }
.jp-OutputArea:has(.dt-panel) .jp-OutputArea-child:has(> .jupyter-widgets)::after { content: "%s" }
</style>"""
WIDGET = "application/vnd.jupyter.widget-view+json"
ROOMY = {"style": {"description_width": "initial"}}


class Panel(widgets.VBox):
    """A subclass gives `start`, which is called for each new table or algorithm."""

    def __init__(self, controls: widgets.Widget) -> None:
        self.language, self.tables = get_language(), dict[str, pd.DataFrame]()
        names = [(say(f"panels.{name}"), name) for name in TABLES]
        self.table = widgets.Dropdown(options=names, description=say("panels.table"), **ROOMY)
        self.upload = widgets.FileUpload(description=say("panels.upload"))
        self.algorithm = widgets.Dropdown(
            options=list(ALGORITHMS), description=say("panels.algorithm"), **ROOMY
        )
        self.message, self.pictures = widgets.HTML(), widgets.HTML()
        menus = row(self.table, self.upload, self.algorithm)
        super().__init__([menus, controls, self.message, self.pictures])
        self.upload.observe(lambda _: self.safely(self.read_upload), "value")
        self.table.observe(lambda _: self.safely(self.open_table), "value")
        self.algorithm.observe(lambda _: self.safely(self.start), "value")
        self.safely(self.open_table)

    def start(self) -> None:
        """Take up the chosen algorithm, or the chosen table."""
        raise NotImplementedError

    def open_table(self) -> None:
        """Only CART can predict a number."""
        self.algorithm.disabled = is_measurement(self.rows()[0].iloc[:, -1])
        if self.algorithm.disabled:
            self.algorithm.value = "CART"
        self.start()

    def safely(self, action: Callable[[], None]) -> None:
        """A widget's errors and warnings go to a log that no one reads, so show them here."""
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", UserWarning)
            try:
                action()
            except (ValueError, KeyError, TypeError) as error:
                self.show([say("panels.error", error=error.args[0])], [])
        self.message.value += paragraphs([str(warning.message) for warning in caught])

    def read_upload(self) -> None:
        """Add an uploaded table to the menu, and choose it."""
        files = self.upload.value
        if isinstance(files, dict):  # as ipywidgets 7 has them, in Colab
            files = [{"name": name, **file} for name, file in files.items()]
        for file in files:
            key = f"upload {len(self.tables)}"
            self.tables[key] = read_table(BytesIO(file["content"]))
            self.table.options = [*self.table.options, (file["name"], key)]
            self.table.value = key

    def rows(self) -> tuple[pd.DataFrame, pd.DataFrame | None]:
        """The rows to learn from, and the noisy table's held-out half."""
        name = self.table.value
        if name not in self.tables:
            self.tables[name] = load(name, self.language)
        table = self.tables[name]
        return (table[:200], table[200:]) if name == "loan_noisy" else (table, None)

    def learner(self, **parameters: Any) -> Learner:
        """The chosen algorithm."""
        kind = CARTRegressor if self.algorithm.disabled else ALGORITHMS[self.algorithm.value]
        return kind(**parameters)

    def summary(self, tree: Tree) -> str:
        """A tree's size, and how well it does."""
        parts = [say("tree.size", leaves=tree.n_leaves, depth=tree.depth)]
        for role, table in zip(["training", "held_out"], self.rows(), strict=True):
            if table is None:
                continue
            if tree.is_regression:
                parts.append(say("panels.squared_error", error=decimal(tree.error(table))))
            else:
                parts.append(say(f"panels.{role}", accuracy=1 - tree.error(table)))
        return say("tree.comma").join(parts)

    def show(self, sentences: list[str], pictures: list[Picture]) -> None:
        """Replace the pictures, which take a while to draw, and only then the words about them."""
        cells = [f'<div style="min-width: 0">{p.as_html(repr(p), dpi=144)}</div>' for p in pictures]
        style = "display: flex; flex-wrap: wrap; gap: 2em"
        self.pictures.value = f'<div class="mathjax_ignore" style="{style}">{"".join(cells)}</div>'
        self.message.value = paragraphs(sentences)

    def _ipython_display_(self) -> None:
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        display({WIDGET: view, "text/plain": repr(self)}, raw=True)
        display({"text/html": WHEN_REOPENED % say("panels.run_me"), "text/plain": ""}, raw=True)

    def __repr__(self) -> str:
        return say("panels.run_me")


def row(*children: widgets.Widget) -> widgets.HBox:
    """Widgets side by side, on as many lines as they need."""
    return widgets.HBox(children, layout={"flex_flow": "row wrap"})


def paragraphs(sentences: list[str]) -> str:
    """Sentences as HTML, large enough for a projector."""
    return "".join(html_paragraph(text, "font-size: 1.25em; margin: 0") for text in sentences)
