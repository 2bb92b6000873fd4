"""The C4.5 program's pruning, which needs no validation rows: it distrusts small leaves."""

from dataclasses import replace
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..engine.batch import Batch
from ..engine.grow import grow
from ..engine.method import Method, Reason
from ..engine.nodes import Nodes
from ..engine.plan import Plan
from ..engine.table import Table
from ..formulas import Array, Counts
from .selection import EQUAL, lowered

LEEWAY = 0.1 + EQUAL  # the smaller tree is taken even if its estimate is this much worse
AFTER_RAISING = Reason.RAISED, Reason.REFILLED  # the reasons of an inner node and of a leaf


def misclassified(counts: Counts) -> Array:
    """The weight outside the majority class."""
    return counts.sum(axis=0) - counts.max(axis=0)


def collapse(nodes: Nodes) -> Nodes:
    """Make a leaf of each node whose subtree gets no more of the training rows right."""
    own = misclassified(nodes.summary)
    return nodes.cut(nodes.over_leaves(own) >= own - 0.001, Reason.COLLAPSED)


def estimated_errors(size: ArrayLike, wrong: ArrayLike, confidence: float = 0.25) -> Array:
    """The errors to fear from a leaf of N rows with E wrong: N times an upper limit of its rate.

    With that rate, doing as well as the leaf did would have a probability of only `confidence`.

    >>> estimated_errors([6, 9, 1], 0).round(2)
    array([1.24, 1.28, 0.75])
    """
    N, E = np.asarray(size, dtype=float), np.asarray(wrong, dtype=float)
    z = -NormalDist().inv_cdf(confidence)
    f = np.minimum((np.maximum(E, 1) + 0.5) / N, 1)  # the normal approximation serves from E = 1
    spread = z * np.sqrt(f * (1 - f) / N + z**2 / (4 * N**2))
    limit = (f + z**2 / (2 * N) + spread) / (1 + z**2 / N)
    some = np.where(f < 1, N * limit, np.maximum(N, np.maximum(E, 1)))
    none = N * (1 - confidence ** (1 / N))
    return np.where(E < 1, none + E * (some - none), some)


class Level(NamedTuple):
    """The rows at some nodes of one depth, and those nodes' places in the plan."""

    batch: Batch
    at: Array  # [node]

    def keep(self, nodes: Array) -> "Level":
        return Level(self.batch.keep(nodes), self.at[nodes])


class Pruner:
    """Turns a grown tree into a plan for the pruned one, a level at a time from the leaves up."""

    def __init__(self, table: Table, grown: Nodes, confidence: float) -> None:
        self.confidence = confidence
        self.compared = np.full((3, len(grown)), np.nan)  # as a leaf, a subtree and a branch
        self.settled = np.zeros((2, len(grown) + 1))  # each pruned subtree's size and estimate
        tests = lowered(table, grown.tests)  # a raised test meets rows from between its two values
        nodes = replace(grown, tests=tests, extras={"estimates": self.compared})
        self.plan = Plan(nodes, otherwise=Reason.REFILLED)

    def is_inner(self, level: Level) -> Array:
        return self.plan.source[level.at] >= 0

    def below(self, level: Level) -> Level:
        children = level.batch.divide(self.plan.tests(level.at))
        return Level(children, self.plan.child(level.at[children.parent], children.branch))

    def prune(self, top: Level, raised: bool = False) -> Array:
        """Prune the subtrees of these nodes, and return the errors estimated for each."""
        levels = [top]
        while self.is_inner(levels[-1]).any():
            levels.append(self.below(levels[-1]))
        for level in levels if raised else []:
            self.plan.reason[level.at] = np.where(self.is_inner(level), *AFTER_RAISING)
        estimates = self.as_leaves(levels[-1])
        while len(levels) > 1:
            children = levels.pop()
            estimates = self.settle(levels[-1], children, estimates)
        return estimates

    def settle(self, level: Level, children: Level, estimates: Array) -> Array:
        """Give each node the best of three: a leaf, its heaviest branch alone, or its subtree."""
        plan, inner, n_nodes = self.plan, self.is_inner(level), len(level.at)
        heaviest = Level(level.batch, children.at[heaviest_child(children.batch, n_nodes)])
        leaf, branch = self.as_leaves(level), self.as_leaves(level)
        if (deep := inner & self.is_inner(heaviest)).any():  # a raised leaf is just a leaf
            branch[deep] = self.as_subtrees(heaviest.keep(deep))
        subtree = np.bincount(children.batch.parent, estimates, n_nodes)
        self.compared[:, level.at[inner]] = np.array([leaf, subtree, branch])[:, inner]

        cut = inner & (leaf <= np.minimum(subtree, branch) + LEEWAY)
        plan.source[level.at[cut]], plan.reason[level.at[cut]] = -1, Reason.ESTIMATE
        if (rising := inner & ~cut & (branch <= subtree + LEEWAY)).any():
            plan.source[level.at[rising]] = plan.source[heaviest.at[rising]]
            subtree[rising] = self.prune(level.keep(rising), raised=True)
        self.settled[:, level.at] = level.batch.size, subtree
        return np.where(inner & ~cut, subtree, leaf)

    def as_leaves(self, level: Level) -> Array:
        """[node]: the estimate if it were a leaf."""
        return estimated_errors(
            level.batch.size, misclassified(level.batch.summary), self.confidence
        )

    def as_subtrees(self, level: Level) -> Array:
        """[node]: the estimate if all its rows were sent down the subtree at its place."""
        top, total = np.arange(len(level.at)), np.zeros(len(level.at))  # top: [node], its ancestor
        while True:
            inner, (size, settled) = self.is_inner(level), self.settled[:, level.at]
            # A subtree that gains no rows keeps the estimate that it was left with.
            gains_no_rows = inner & (level.batch.size == size) & (level.batch.weight is None)
            estimate = np.where(inner, settled * gains_no_rows, self.as_leaves(level))
            total += np.bincount(top, estimate, len(total))
            if not (going_on := inner & ~gains_no_rows).any():
                return total
            level = self.below(Level(level.batch, np.where(going_on, level.at, -1)))
            top = top[level.batch.parent]


def heaviest_child(children: Batch, n_parents: int) -> Array:
    """[parent]: its child with the most weight, or the last of several; 0 if it has none."""
    most, child = np.zeros(n_parents), np.zeros(n_parents, dtype=np.intp)
    np.maximum.at(most, children.parent, children.size)
    tied = (children.size > most[children.parent] - EQUAL).nonzero()[0]
    np.maximum.at(child, children.parent[tied], tied)
    return child


def prune_by_estimate(table: Table, method: Method, grown: Nodes, confidence: float) -> Nodes:
    """Error-based pruning. Raising moves rows, so the tree that it settles on is counted afresh."""
    pruner = Pruner(table, grown, confidence)
    pruner.prune(Level(Batch.root(table), np.array([0])))
    return grow(table, method, pruner.plan)
