"""The sequence of trees that Algorithm 5.7 leaves, and the choice among them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from ..engine.method import Reason
from ..engine.validate import errors_by_round
from ..formulas import TIE, Array
from ..messages import say
from ..messages.errors import check_number
from ..messages.phrases import described
from .node import Node
from .report import Report
from .tree import Tree

Item = TypeVar("Item")


@dataclass(frozen=True, repr=False)
class OnDemand(Sequence[Item]):
    """A list whose items are made when asked for, since there may be thousands of large ones."""

    make: Callable[[int], Item]
    length: int

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, k: Any) -> Any:
        try:
            chosen = range(self.length)[k]
        except (IndexError, TypeError) as error:
            raise type(error)(say("errors.no_such_k", k=described(k), n=self.length)) from None
        return [self.make(i) for i in chosen] if isinstance(k, slice) else self.make(chosen)

    def __repr__(self) -> str:
        return f"[0 … {self.length - 1}]"


@dataclass(frozen=True, eq=False, repr=False)
class Subtrees:
    """T_0, T_1, ... down to the root alone. T_k is best for α from alphas[k] to alphas[k + 1].

    >>> path = dt.weakest_links(dt.CARTClassifier().fit(dt.load("loan", "en")))
    >>> path.rounds[0]
                      C(t)  C(T_t)  |T_t|  g(t)
    root             7.200   0.000      3 3.600
    owns_house = no  4.000   0.000      2 4.000
    C(t) is a node's size times its Gini index.
    """

    tree: Tree
    alphas: Array  # [k]
    _cut_in: Array  # [node]: the first k for which it is a leaf of T_k, or gone

    def __len__(self) -> int:
        return len(self.alphas)

    @property
    def trees(self) -> Sequence[Tree]:
        """T_k, for each k."""
        return OnDemand(self._tree, len(self))

    def _tree(self, k: int) -> Tree:
        return self.tree._cut((self._cut_in <= k).nonzero()[0], Reason.WEAKEST)

    def weakest(self, k: int) -> list[Node]:
        """The nodes of the whole tree that are inner nodes of T_k and leaves of the next."""
        going = self._cut_in == k + 1
        parent_stays = np.append(True, ~going[self.tree._nodes.parent[1:]])
        return [Node(self.tree, t) for t in (going & parent_stays).nonzero()[0].tolist()]

    @property
    def rounds(self) -> Sequence[Report]:
        """For each T_k but the last, the g(t) of its inner nodes. The smallest is the next α."""
        return OnDemand(lambda k: links(self.trees[k]), len(self) - 1)

    @property
    def table(self) -> Report:
        """A row for each T_k, with its α, its number of leaves and its cost."""
        leaves = self._over_leaves(np.ones(len(self._cut_in))).round().astype(int)
        costs = np.maximum(self._over_leaves(self.tree._costs), 0)
        report = Report({"α": self.alphas, "|T|": leaves, "C(T)": costs}).rename_axis("k")
        return with_cost_named(report, self.tree)

    def _over_leaves(self, values: Array) -> Array:
        """[k]: the sum over the leaves of T_k. A node is one from its own cut to its parent's."""
        gone_in = np.append(len(self), self._cut_in[self.tree._nodes.parent[1:]])
        leaf = self._cut_in < gone_in
        come = np.bincount(self._cut_in[leaf], values[leaf], len(self) + 1)
        go = np.bincount(gone_in[leaf], values[leaf], len(self) + 1)
        return (come - go).cumsum()[:-1]

    def at(self, alpha: float) -> Tree:
        """The smallest subtree with the least C_α."""
        check_number("alpha", alpha)
        return self.trees[int(self.alphas.searchsorted(alpha * (1 + TIE), side="right")) - 1]

    def errors(self, validation: pd.DataFrame) -> Array:
        """[k]: the error rate of T_k on a table, or in a regression its mean squared error."""
        tree, rows = self.tree, self.tree._encode_labelled(validation)
        wrong = errors_by_round(tree._router, tree._table.target, *rows, self._cut_in)
        return wrong / len(validation)

    def scores(self, validation: pd.DataFrame) -> Report:
        """The table of trees, with their errors on a validation table and the choice marked."""
        report, errors = self.table, self.errors(validation)
        report["MSE" if self.tree.is_regression else "error"] = errors
        report["best"] = np.where(report.index == last_least(errors), "★", "")
        return report

    def select(self, validation: pd.DataFrame) -> Tree:
        """The T_k with the least error on a validation table, and the smallest if several tie."""
        return self.trees[last_least(self.errors(validation))]

    def __repr__(self) -> str:
        return repr(self.table)

    def _repr_html_(self) -> str:
        return self.table._repr_html_()


def links(tree: Tree) -> Report:
    """A row for each inner node, with its g(t)."""
    inner = tree.inner_nodes
    figures = [(t.cost, t.subtree_cost, t.n_leaves, t.link) for t in inner]
    report = Report(figures, [t.name for t in inner], ["C(t)", "C(T_t)", "|T_t|", "g(t)"])
    return with_cost_named(report, tree)


def with_cost_named(report: Report, tree: Tree) -> Report:
    """Note below a table which impurity its costs are made of."""
    return report.noting([say(f"working.cost_is_{tree.impurity}")])


def last_least(errors: Array) -> int:
    """The place of the last of the least errors, which is the smallest such tree's."""
    return int((errors <= errors.min() + 1e-12 * errors.max()).nonzero()[0][-1])
