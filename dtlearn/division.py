"""Some rows, and how one feature divides them: what a quantity is worked out from."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from .conditions import Condition, condition
from .engine.arrays import Array
from .engine.batch import EACH_VALUE, EQUALS, THRESHOLD, Batch, branch_taken
from .engine.columns import Column
from .engine.names import check_number, some
from .engine.options import options
from .engine.rules import SQUARED_ERROR, Impurity, midpoints
from .engine.table import check_frame, column_of, encode_table
from .engine.targets import Classes, Numbers
from .formulas import Counts, Split
from .node import Node

Rows: TypeAlias = pd.DataFrame | Node
Names = Sequence[Hashable] | None


@dataclass(frozen=True, eq=False)
class Division:
    """D, divided into D_1, D_2, ... by the first feature of its table, or the one named."""

    batch: Batch  # one node
    feature: int
    kind: int
    pivot: Any = None  # s in A <= s, or the code of a in A = a
    best_of: int = 0  # how many tests this one was picked from; 0 if the reader gave it

    @property
    def column(self) -> Column:
        return self.batch.table.columns[self.feature]

    @cached_property
    def branch(self) -> Array:
        """[piece]: the branch that it takes, or -1 if its cell is missing."""
        values, code = self.column.values, self.batch.table.codes[self.feature][self.batch.row]
        last_left = (
            values.searchsorted(self.pivot, "right") - 1
            if self.kind == THRESHOLD
            else self.pivot or 0
        )
        return np.where(code < len(values), branch_taken(self.kind, code, last_left), -1)

    @cached_property
    def branches(self) -> Array:
        """Both sides of a two-way test, or the values that are present."""
        return np.unique(self.branch[self.branch >= 0]) if self.kind == EACH_VALUE else np.arange(2)

    def condition(self, branch: int) -> Condition:
        return condition(self.column, self.kind, self.pivot, self.pivot, branch)

    @property
    def conditions(self) -> list[Condition]:
        return [self.condition(branch) for branch in self.branches]

    @cached_property
    def counts(self) -> Counts:
        """[class, branch]; in a regression, [n, Σy, Σy²] with y measured from the mean of D."""
        batch, slot = self.batch, self.branches.searchsorted(self.branch, "right")  # 0: missing
        counts = batch.table.target.count(batch.y, batch.weight, slot, len(self.branches) + 1)
        return counts[:, 1:].astype(float)

    @cached_property
    def split(self) -> Split:
        return Split(self.counts, self.batch.size[0])

    def rows(self, branch: int) -> pd.Index:
        """The labels of the rows on one branch."""
        return self.batch.table.index[np.sort(self.batch.row[self.branch == branch])]


def gather(
    data: Rows,
    features: Sequence[Hashable],
    target: Hashable | None,
    regression: bool,
    categorical: Names = None,
    guess_codes: bool = True,
) -> Batch:
    """These columns of a table as one node, or a tree's node with its weights."""
    if isinstance(data, Node):
        if data.tree.is_regression != regression:
            kind = "regression" if regression else "classification"
            raise ValueError(f"this needs a node of a {kind} tree, or a table such as node.data.")
        return data.batch
    check_frame(data)
    labels = column_of(data, target)
    if labels.name in features:
        raise ValueError(
            f"{labels.name!r} is the class, not a feature. target= names another class."
        )
    columns = [column_of(data, name) for name in features]
    outcome = Numbers(labels) if regression else Classes(labels)
    return Batch.root(
        encode_table(data, outcome, columns, categorical, guess_codes and not regression)
    )


def divide(
    data: Rows,
    feature: Hashable,
    impurity: Impurity,
    cut: float | None = None,
    value: Hashable | None = None,
    target: Hashable | None = None,
    categorical: Names = None,
) -> Division:
    """Divide rows by a feature: at `cut`, by A = `value`, or as a learner would."""
    if cut is not None and value is not None:
        raise ValueError("give cut= for a threshold or value= for a category, not both.")
    if feature is None:
        raise ValueError("name the feature A that divides the rows.")
    named = categorical if value is None else [feature]
    batch = gather(data, [feature], target, impurity is SQUARED_ERROR, named, cut is None)
    position = batch.table.position(feature)
    column = batch.table.columns[position]
    if cut is not None:
        check_number("cut", cut, least=-np.inf)
        if not column.numeric:
            raise ValueError(
                f"{feature!r} holds categories, so it has no cut. Pass value= instead."
            )
        return Division(batch, position, THRESHOLD, float(cut))
    if value is not None:
        if value not in column.code_of:
            raise ValueError(f"{feature!r} is never {value!r} here. It is {some(column.values.tolist())}.")
        return Division(batch, position, EQUALS, column.code_of[value])
    return best_division(batch, position, impurity)


def best_division(batch: Batch, feature: int, impurity: Impurity) -> Division:
    """A number's best cut. A category's branches, or under CART's impurities its best A = a."""
    column = batch.table.columns[feature]
    kind = THRESHOLD if column.numeric else EACH_VALUE if impurity.name == "entropy" else EQUALS
    if kind == EACH_VALUE or not len(offered := options(batch, feature, kind)):
        return Division(batch, feature, EACH_VALUE)
    tie = batch.tie * (batch.size if impurity is SQUARED_ERROR else 1)
    best = offered.best(impurity, tie.item()).tests
    cut = (
        midpoints(column.values[best.low], column.values[best.high]) if column.numeric else best.low
    )
    return Division(batch, feature, kind, cut.item(), len(offered))
