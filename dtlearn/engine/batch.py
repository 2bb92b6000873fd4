"""The rows at some nodes of one level of a tree, and how a test divides them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..formulas import TIE, Array
from ..messages import say
from .arrays import fan_out, pick, renumber, span
from .table import Table

THRESHOLD, EQUALS, EACH_VALUE = range(3)  # the kinds of test: A <= s, A = a, and A = ?
MOST_INSTANCES = 50_000_000  # that dividing one batch may make of rows with missing cells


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


def kind_of_test(numeric: Array | bool, binary: bool) -> Any:
    """A number is cut. A category is tested as A = a if all tests are `binary`, or else A = ?."""
    return np.where(numeric, THRESHOLD, EQUALS if binary else EACH_VALUE)[()]


def branch_taken(kind: Array | int, x: Array, pivot: Array | float) -> Array:
    """0 for A <= s and for A = a, 1 for their opposites, and the value's own code for A = ?."""
    if not np.count_nonzero(kind):  # all are THRESHOLD
        return x > pivot
    return np.where(kind == EACH_VALUE, x, (x > pivot) | ((kind == EQUALS) & (x != pivot)))


class Origin(NamedTuple):
    """What a batch inherits from the one that it was divided from, to be spared sorting."""

    orders: dict[int, Array]  # that batch's `orders`, each of which is removed as it is used
    instance: Array  # [instance]: its number in that batch


@dataclass(frozen=True, eq=False)
class Batch:
    """A row with a missing cell goes down every branch, so a node holds weighted instances.

    An instance is a row, or the part of one, at a node.
    Here row 0 is at node 0, row 1 is at node 1, and row 2 is shared between them:

        row     0    1    2    2
        node    0    1    0    1
        weight  1    1    0.5  0.5
    """

    table: Table
    row: Array  # [instance]
    node: Array  # [instance]
    weight: Array | None  # [instance]; None in a table with no missing cell
    parent: Array  # [node]: its parent's number, as `divide` gave it
    branch: Array  # [node]: which branch of its parent it is
    depth: int
    compact: bool = False  # whether each node numbers afresh the classes that it holds
    origin: Origin | None = None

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
    def n_instances(self) -> Array:
        """[node]"""
        return np.bincount(self.node, minlength=self.n_nodes)

    @cached_property
    def summary(self) -> Array:
        """[class, node]: the class counts, or in a regression [n, mean, squared error]."""
        target = self.table.target
        return target.summarise(pick(target.y, self.row), self.weight, self.node, self.n_nodes)

    @cached_property
    def size(self) -> Array:
        """[node]: |D|, the total weight."""
        return self.table.target.size(self.summary)

    @cached_property
    def y(self) -> Array:
        """[instance]"""
        target = self.table.target
        y = target.outcomes(pick(target.y, self.row), self.summary, self.node)
        if self.compact:  # classes 7, 90, 7 become 0, 1, 0
            return ((self.summary > 0).cumsum(axis=0, dtype=y.dtype) - 1)[y, self.node]
        return y

    @cached_property
    def n_counts(self) -> int:
        """The length of the class axis when `y` is counted."""
        return int(self.y.max()) + 1 if self.compact else len(self.summary)

    @cached_property
    def orders(self) -> dict[int, Array]:
        """For some numeric features, the instances by node and value. `Lineup` fills it."""
        return {}

    @property
    def tie(self) -> Array | float:
        """[node]: scores closer than this are equal."""
        return TIE * self.table.target.scale(self.summary)

    def codes(self, features: Array) -> Array:
        """[feature, instance]"""
        table, block = self.table, span(features)
        if not isinstance(block, slice) and len(self.row) * 8 < len(table.index):
            return table.codes.take(features[:, None] * len(table.index) + self.row)
        return pick(table.codes[block], self.row)

    def keep(self, nodes: Array) -> "Batch":
        """Only the nodes marked True, numbered afresh."""
        if np.count_nonzero(nodes) == len(nodes):
            return self
        kept = pick(nodes, self.node).nonzero()[0]
        row, node = pick(self.row, kept), pick(nodes.cumsum() - 1, pick(self.node, kept))
        weight = None if self.weight is None else self.weight[kept]
        parent, branch, origin = self.parent[nodes], self.branch[nodes], None
        if self.origin and 3 * len(kept) > len(self.row):  # fewer are quicker to sort afresh
            origin = Origin(self.origin.orders.copy(), self.origin.instance[kept])
        batch = Batch(
            self.table, row, node, weight, parent, branch, self.depth, self.compact, origin
        )
        if "summary" in vars(self):  # already counted, so hand it on
            vars(batch)["summary"] = self.summary.compress(nodes, axis=1)
        return batch

    def divide(self, tests: Tests, first: int = 0) -> "Batch":
        """The next level: a child for each branch that some row takes, in the parents' order.

        The children know this batch's nodes, their parents, by the numbers from `first` up.
        """
        table, weight = self.table, self.weight
        instance = pick(tests.feature >= 0, self.node).nonzero()[0]
        row, node = self.row, self.node
        if len(instance) < len(row):
            row, node = pick(row, instance), pick(node, instance)
        code = pick(table.codes.ravel(), pick(tests.feature * len(table.index), node) + row)
        kind = pick(tests.kind, node) if tests.kind.any() else THRESHOLD
        branch = branch_taken(kind, code, pick(tests.low, node))

        # Each (node, branch) pair is given a number, and the pairs that occur become the children.
        missing = None if weight is None else code == table.n_values[tests.feature][node]
        known = slice(None) if missing is None else (~missing).nonzero()[0]
        width = int(branch.max()) + 1
        edges, child = renumber((node * width + branch)[known], self.n_nodes * width)
        parent, branch = np.divmod(edges, width)
        if missing is not None:
            instance, child, weight = self.share(
                instance[known], instance[missing], child, parent, tests
            )
            row = self.row[instance]
        origin = Origin(self.orders, instance) if self.orders and width <= 2 else None
        return Batch(
            table, row, child, weight, parent + first, branch, self.depth + 1, False, origin
        )

    def share(
        self, known: Array, unknown: Array, child: Array, parent: Array, tests: Tests
    ) -> tuple[Array, Array, Array]:
        """Each instance whose value is unknown goes to every child, as the known weight did.

        `child` is where the known ones went. Returns each new one's source, child and weight.
        """
        assert self.weight is not None
        weight, node = self.weight[known], self.node[unknown]
        known_weight = np.bincount(child, weight)
        share = known_weight / np.bincount(parent, known_weight)[parent]
        n_children = np.bincount(parent, minlength=self.n_nodes)
        first_child, n_copies = n_children.cumsum() - n_children, n_children[node]
        if n_copies.sum() > MOST_INSTANCES:
            name = self.table.names[tests.feature[node[n_copies.argmax()]]]
            raise ValueError(say("errors.too_much_sharing", name=name, most=MOST_INSTANCES))
        copied, copy_child = fan_out(first_child[node], n_copies)
        copied = unknown[copied]
        return (
            np.concatenate([known, copied]),
            np.concatenate([child, copy_child]),
            np.concatenate([weight, self.weight[copied] * share[copy_child]]),
        )
