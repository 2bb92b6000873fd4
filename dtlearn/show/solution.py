"""A whole problem as a model answer: the table, the working at each node, the tree, its rules."""

from collections.abc import Hashable, Iterator
from itertools import islice
from typing import Any

import pandas as pd

from .. import hooks
from ..learners import ID3
from ..messages import catalogue, get_language, say, speaking
from ..messages.phrases import amount, class_counts, shorten
from ..tables import describe_reading
from ..trees.estimator import Learner, fresh
from ..trees.node import Node
from ..trees.report import as_cell
from ..trees.tree import Tree
from .choices import choice_working, left_out
from .markup import Block, Grid, Heading, Illustration, Items, Preformatted, markdown, plain
from .saving import StrPath

# A tree within these limits is worked in full, as it would be by hand.
MOST_NODES, MOST_CANDIDATES, MOST_AT_A_NODE = 50, 150, 30
# What is shown of a larger one, and of its table.
FIRST_NODES = 15
MOST_ROWS, FIRST_ROWS, MOST_COLUMNS = 30, 10, 10


class Solution:
    """What `solve` returns. It shows itself in a notebook, and prints as plain text."""

    def __init__(self, tree: Tree, notes: list[str]) -> None:
        self.tree, self.language = tree, get_language()
        self.outline = "\n".join(tree.outline())
        self.before = [*problem(tree, notes), *nodes_working(tree), Heading(say("solve.tree"))]
        size = say("tree.size", leaves=f"{tree.n_leaves:,}", depth=tree.depth)
        self.after = [size, *rules(tree)]

    def blocks(self) -> list[Block]:
        """All of it, with the tree drawn."""
        from .drawing import draw  # which a terminal does not wait for

        with speaking(self.language):
            return [*self.before, Illustration(draw(self.tree), self.outline), *self.after]

    def save(self, path: StrPath, force: bool = False) -> None:
        """Write a .md, .tex, .html, .docx or .pdf file. `force` replaces one that is not ours."""
        with speaking(self.language):
            title = Heading(say("solve.title", target=self.tree.target), 1)
            hooks.documents().save([title, *self.blocks()], path, force)

    def __repr__(self) -> str:
        return plain([*self.before, Preformatted(self.outline), *self.after])

    def _repr_markdown_(self) -> str:
        return markdown(self.blocks())


def solve(data: pd.DataFrame, learner: Any = None, target: Hashable | None = None) -> Solution:
    """Grow a tree, by ID3 unless another learner is given, and write out all the working.

    >>> print(dt.solve(dt.load("loan", "en"), dt.ID3()))
    == The table ==
    ...
    g(D,A) = H(D) - H(D|A) = 0.971 - 0.551 = 0.420
    ...
    if owns_house = yes then approved = yes
    """
    notes = describe_reading(data)
    return solution_of(fresh(ID3 if learner is None else learner).fit(data, target), notes)


def solution_of(model: Learner, notes: list[str]) -> Solution:
    """Of a fitted learner. The notes say how its table was read."""
    tree, name = model.tree_, type(model).__name__
    key = name if name in catalogue(get_language(), "solve") else "own_learner"
    return Solution(tree, [*notes, *tree.notes, say(f"solve.{key}", target=tree.target, name=name)])


def problem(tree: Tree, notes: list[str]) -> list[Block]:
    """The table, or the corner of a large one."""
    data, names = tree.root.data, [*tree.features[: MOST_COLUMNS - 1], tree.target]
    if tree.root.choice.rows.is_counted:  # its rows have no numbers, so give each kind's count
        kinds = data.groupby(names, sort=False, dropna=False, observed=True).size()
        data = kinds.index.to_frame().set_axis(pd.Index(kinds.values, name=say("solve.count")))
    shown = (data if len(data) <= MOST_ROWS else data.head(FIRST_ROWS))[names]
    header = [data.index.name or "", *map(shorten, names)]
    grid = Grid(header, [[shorten(as_cell(x, 10)) for x in row] for row in shown.itertuples()])
    more_rows = left_out("solve.more_rows", len(data) - len(shown))
    more_columns = left_out("solve.more_columns", len(tree.features) + 1 - shown.shape[1])
    return [Heading(say("solve.table")), *notes, grid, more_rows, more_columns]


def nodes_working(tree: Tree) -> Iterator[Block]:
    """Each node, in the order in which the book's recursion meets them."""
    in_full = is_small(tree)
    nodes = tree.nodes if in_full else nearest_the_root(tree)
    yield Heading(say("solve.nodes"))
    yield "" if in_full else say("solve.in_brief")
    for node in nodes:
        key = "solve.regression_node" if tree.is_regression else "solve.node"
        rows = {"size": amount(node.size), "counts": class_counts(node.counts), "mean": node.answer}
        yield Heading(say(key, name=node.name, **rows), 3)
        if node.choice.is_open:
            yield from choice_working(node, in_full)
        yield node.reason
    yield left_out("solve.more_working", tree.root.n_nodes - len(nodes))


def is_small(tree: Tree) -> bool:
    """Whether someone could work it all by hand."""
    if tree.root.n_nodes > MOST_NODES:
        return False
    counts = [len(node.choice.candidates) for node in tree.nodes if node.choice.is_open]
    return sum(counts) <= MOST_CANDIDATES and max(counts, default=0) <= MOST_AT_A_NODE


def nearest_the_root(tree: Tree) -> list[Node]:
    """The first few, chosen level by level and then put in the recursion's order."""
    nodes = [tree.root]
    for node in islice(nodes, FIRST_NODES):
        nodes += node.children.values()
    return sorted(nodes[:FIRST_NODES], key=lambda node: list(map(nodes.index, node.lineage)))


def rules(tree: Tree) -> list[Block]:
    """Those of the first leaves."""
    first = tree.rules(most=MOST_NODES)
    more = left_out("solve.more_rules", tree.n_leaves - len(first))
    return [Heading(say("solve.rules")), Items(first), more]
