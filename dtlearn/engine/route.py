"""Send new rows down a finished tree, all together, a level at a time."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..formulas import TINY, Array
from .arrays import fan_out, pick, span
from .batch import EACH_VALUE, THRESHOLD, branch_taken
from .nodes import Nodes
from .targets import Response

ROWS_AT_ONCE = 2**14  # so that their cells stay in cache all the way down


class Stops(NamedTuple):
    """Where rows come to rest: at a leaf, or at a node with no branch for their value.

    Arrays are [instance]. A row with a missing cell stops in several places.
    """

    row: Array
    node: Array
    weight: Array


def estimates(nodes: Nodes, target: Response) -> Array:
    """[class, node]: P(Y|X), or the mean. An empty node has its parent's, a given leaf its own."""
    estimate = target.estimate(nodes.summary).copy()
    for node in (target.size(nodes.summary) == 0).nonzero()[0]:
        estimate[:, node] = estimate[:, nodes.parent[node]]
    if (label := nodes.extras.get("label")) is not None:
        given = ~np.isnan(label)
        estimate[:, given] = target.agreeing(estimate[:, given], label[given])
    return estimate


class Router:
    def __init__(self, nodes: Nodes, target: Response) -> None:
        tests, leaf = nodes.tests, nodes.is_leaf
        self.nodes = nodes
        self.used = np.unique(tests.feature[~leaf]).tolist()
        self.estimates = estimates(nodes, target)
        size, family = target.size(nodes.summary) + TINY, nodes.parent + 1
        self.share = size / np.bincount(family, size)[family]  # of its parent's rows

        # A leaf is given the test x <= infinity, whose first branch leads back to the leaf.
        # A row that has arrived then stays put, and need not be picked out at every step.
        self.feature = np.maximum(tests.feature, 0)
        self.kind = np.where(leaf, THRESHOLD, tests.kind)
        self.pivot = np.where(leaf, np.inf, np.where(self.kind, tests.low, nodes.threshold))
        self.first = np.where(leaf, np.arange(len(nodes)), nodes.first_child)
        self.only_thresholds = not self.kind.any()

    def step(self, node: Array, x: Array) -> Array:
        """Where each value x leads from its node."""
        if self.only_thresholds:
            return pick(self.first, node) + (x > pick(self.pivot, node))
        kind = self.kind[node]
        branch = branch_taken(kind, np.where(np.isnan(x), 0, x), self.pivot[node]).astype(np.intp)
        child = self.first[node] + branch
        by_value = (kind == EACH_VALUE).nonzero()[0]
        found = self.nodes.child(node[by_value], branch[by_value])
        child[by_value] = np.where(found < 0, node[by_value], found)
        return child

    def fork(self, before: Array, node: Array, weight: Array, lost: Array) -> tuple[Array, ...]:
        """Send each instance that is `lost`, for want of a value, down every branch of its node.

        Returns each new instance's source, node and weight.
        """
        others, forking = (~lost).nonzero()[0], lost.nonzero()[0]
        copy, child = fan_out(self.first[before[forking]], self.nodes.n_children[before[forking]])
        shared = weight[forking[copy]] * self.share[child]
        source = np.append(others, forking[copy])
        return source, np.append(node[others], child), np.append(weight[others], shared)

    def stops(self, cells: Array, row: Array, gaps: bool = True) -> Stops:
        """Where these rows of [feature, row] stop. With no missing cell, say so to save time."""
        return Stops(*map(np.concatenate, zip(*self.descend(cells, row, gaps), strict=True)))

    def descend(self, cells: Array, row: Array, gaps: bool) -> Iterator[Stops]:
        flat, column_start = cells.ravel(), self.feature * cells.shape[1]  # [cell], [node]
        node, weight = np.zeros(len(row), np.intp), np.ones(len(row))
        while True:
            for _ in range(1 if gaps else 6):
                x = pick(flat, pick(column_start, node) + row)
                before, node = node, self.step(node, x)
            if gaps and (lost := np.isnan(x) & ~self.nodes.is_leaf[before]).any():
                source, node, weight = self.fork(before, node, weight, lost)
                row, before = row[source], before[source]
            stopped = pick(self.nodes.is_leaf, node) | (node == before)
            done, going = stopped.nonzero()[0], (~stopped).nonzero()[0]
            yield Stops(row[done], node[done], weight[done])
            if not len(going):
                return
            row, node, weight = row[going], node[going], weight[going]

    def chunks(self, cells: Array) -> Iterator[tuple[Array, Stops]]:
        """All the rows, some at a time, with where they stop."""
        n_rows, step = cells.shape[1], ROWS_AT_ONCE
        gaps = n_rows > 0 and bool(np.isnan(cells.min()))
        if gaps:  # one row may then reach every leaf
            step = min(step, max(64, 2**24 // len(self.nodes)))
        for start in range(0, n_rows, step):
            rows = np.arange(start, min(start + step, n_rows))
            yield rows, self.stops(cells, rows, gaps)

    def estimate(self, cells: Array) -> Array:
        """[class, row]: P(Y|X), or in a regression the mean, blended over each row's stops."""
        blend = np.empty((len(self.estimates), cells.shape[1]))
        for rows, (row, node, weight) in self.chunks(cells):
            row = row - rows[0]
            for total, estimate in zip(blend, self.estimates, strict=True):
                total[span(rows)] = np.bincount(row, weight * pick(estimate, node))
        return blend
