"""The rows at some nodes of one level of a tree, and how a test divides them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .arrays import TIE, Array, fan_out, pick, renumber, span
from .table import Table

THRESHOLD, EQUALS, EACH_VALUE = range(3)  # the kinds of test: A <= s, A = a, and A = ?
MOST_PIECES = 50_000_000  # that dividing one batch may make of rows with missing cells


@dataclass(frozen=True, eq=False)
class Tests:
    """The test at each of some nodes. Every array is [node]."""

    feature: Array  # -1 at a leaf
    kind: Array
    low: Array  # the code of a in A = a, or of the largest value below a threshold
    high: Array  # the code of the smallest value above a threshold

    def __getitem__(self, nodes: Array) -> "Tests":
        return Tests(self.feature[nodes], self.kind[nodes], self.low[nodes], self.high[nodes])

    def without(self, leaves: Array) -> "Tests":
        """The same, but with no test at these nodes."""
        return Tests(np.where(leaves, -1, self.feature), self.kind, self.low, self.high)


def branch_taken(kind: Array | int, x: Array, pivot: Array | float) -> Array:
    """0 for A <= s and for A = a, 1 for their opposites, and the value's own code for A = ?."""
    return np.where(kind == EACH_VALUE, x, (x > pivot) | ((kind == EQUALS) & (x != pivot)))


@dataclass(frozen=True, eq=False)
class Batch:
    """A row with a missing cell goes down every branch, so a node holds weighted pieces of rows.

    Here row 0 is at node 0, row 1 is at node 1, and row 2 is shared between them:

        row     0    1    2    2
        node    0    1    0    1
        weight  1    1    0.5  0.5
    """

    table: Table
    row: Array  # [piece]
    node: Array  # [piece]
    weight: Array | None  # [piece]; None in a table with no missing cell
    parent: Array  # [node]: its parent's number in the batch that this one was divided from
    branch: Array  # [node]: which branch of its parent it is
    depth: int
    compact: bool = False  # whether each node numbers afresh the classes that it holds

    @staticmethod
    def root(table: Table) -> "Batch":
        n = len(table.index)
        weight = np.ones(n) if table.has_missing.any() else None
        nothing = np.array([-1])
        return Batch(table, np.arange(n), np.zeros(n, np.intp), weight, nothing, nothing, 0)

    @property
    def n_nodes(self) -> int:
        return len(self.parent)

    @cached_property
    def n_pieces(self) -> Array:
        """[node]"""
        return np.bincount(self.node, minlength=self.n_nodes)

    @cached_property
    def summary(self) -> Array:
        """[class, node]: the class counts, or in a regression [n, mean, squared error]."""
        target = self.table.target
        return target.summarise(target.y[self.row], self.weight, self.node, self.n_nodes)

    @cached_property
    def size(self) -> Array:
        """[node]: |D|, the total weight."""
        return self.table.target.size(self.summary)

    @cached_property
    def y(self) -> Array:
        """[piece]"""
        target = self.table.target
        y = target.outcomes(target.y[self.row], self.summary, self.node)
        if self.compact:  # classes 7, 90, 7 become 0, 1, 0
            return ((self.summary > 0).cumsum(axis=0, dtype=y.dtype) - 1)[y, self.node]
        return y

    @cached_property
    def n_counts(self) -> int:
        """The length of the class axis when `y` is counted."""
        return int(self.y.max()) + 1 if self.compact else len(self.summary)

    @property
    def tie(self) -> Array | float:
        """[node]: scores closer than this are equal."""
        return TIE * self.table.target.scale(self.summary)

    def codes(self, features: Array) -> Array:
        """[feature, piece]"""
        table, block = self.table, span(features)
        if not isinstance(block, slice) and len(self.row) * 8 < len(table.index):
            return table.codes.take(features[:, None] * len(table.index) + self.row)
        return pick(table.codes[block], self.row)

    def keep(self, nodes: Array) -> "Batch":
        """Only the nodes marked True, numbered afresh."""
        if nodes.all():
            return self
        kept = nodes[self.node].nonzero()[0]
        node = (nodes.cumsum() - 1)[self.node[kept]]
        weight = None if self.weight is None else self.weight[kept]
        parent, branch = self.parent[nodes], self.branch[nodes]
        batch = Batch(
            self.table, self.row[kept], node, weight, parent, branch, self.depth, self.compact
        )
        if "summary" in vars(self):  # already counted, so hand it on
            vars(batch)["summary"] = self.summary.compress(nodes, axis=1)
        return batch

    def divide(self, tests: Tests) -> "Batch":
        """The next level: a child for each branch that some row takes, in the parents' order."""
        table = self.table
        going = (tests.feature >= 0)[self.node].nonzero()[0]
        row, node = self.row[going], self.node[going]
        feature = tests.feature[node]
        code = table.codes.take(feature * len(table.index) + row)
        branch = branch_taken(tests.kind[node], code, tests.low[node])

        # Each (node, branch) pair is given a number, and the pairs that occur become the children.
        missing = None if self.weight is None else code == table.n_values[feature]
        known = slice(None) if missing is None else np.flatnonzero(~missing)
        width = int(branch.max()) + 1
        edges, child = renumber((node * width + branch)[known], self.n_nodes * width)
        parent, branch = np.divmod(edges, width)
        if self.weight is None or missing is None:
            return Batch(table, row, child, None, parent, branch, self.depth + 1)

        # A piece whose value is unknown is shared among the children as the known weight was.
        weight, unknown = self.weight[going], np.flatnonzero(missing)
        known_weight = np.bincount(child, weight[known])
        share = known_weight / np.bincount(parent, known_weight)[parent]
        n_children = np.bincount(parent, minlength=self.n_nodes)
        first_child, n_copies = n_children.cumsum() - n_children, n_children[node[unknown]]
        if n_copies.sum() > MOST_PIECES:
            raise too_many_pieces(table.names[feature[unknown[n_copies.argmax()]]])
        copied, copy_child = fan_out(first_child[node[unknown]], n_copies)
        return Batch(
            table,
            np.concatenate([row[known], row[unknown][copied]]),
            np.concatenate([child, copy_child]),
            np.concatenate([weight[known], weight[unknown][copied] * share[copy_child]]),
            parent,
            branch,
            self.depth + 1,
        )


def too_many_pieces(name: object) -> ValueError:
    return ValueError(
        f"the column {name!r} has so many values and missing cells that sharing its rows among "
        f"its branches would make over {MOST_PIECES:,} pieces. Fill in its missing cells with a "
        "value of their own, group its values, or leave it out."
    )
