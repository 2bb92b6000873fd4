"""The published C4.5 program as a learner."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from numbers import Integral, Real
from typing import Any

from ..engine.method import ENTROPY
from ..formulas import Scores, Split
from ..messages import say
from ..messages.errors import check_number, check_switch
from ..trees.estimator import Classifier
from ..trees.tree import Tree
from .pruning import collapse, prune_by_estimate
from .selection import QuinlanMethod, charged_gain


class QuinlanC45(Classifier):
    """Quinlan's C4.5 program, Release 8. Its trees are those of Weka's J48.

    `prune` turns on error-based pruning, and a smaller `confidence` prunes harder.
    A test must send at least `min_cases` rows down each of two branches.

    >>> dt.QuinlanC45().fit(dt.load("weather_numeric")).tree_.root["sunny"].children.keys()
    dict_keys(['<= 75', '> 75'])
    """

    impurity = ENTROPY
    shown = ("charged_ratio",)

    def __init__(
        self,
        prune: bool = True,
        *,
        confidence: float = 0.25,
        min_cases: int = 2,
        categorical: Sequence[Hashable] | None = None,
    ) -> None:
        self.prune = prune
        self.confidence = confidence
        self.min_cases = min_cases
        self.categorical = categorical

    def criterion(self, split: Split) -> Scores:
        return charged_gain(split) / split.split_information

    def _method(self) -> QuinlanMethod:
        check_number("min_cases", self.min_cases, Integral, 1)
        check_switch("prune", self.prune)
        if not (isinstance(self.confidence, Real) and 0 < self.confidence <= 0.5):
            raise ValueError(say("errors.confidence", value=self.confidence))
        sizes: Any = {"min_samples_split": 2 * self.min_cases, "min_samples_leaf": self.min_cases}
        return QuinlanMethod(self.impurity, self._snapshot().criterion, self.shown, **sizes)

    def _finish(self, tree: Tree) -> Tree:
        nodes = collapse(tree._nodes)
        if self.prune:
            nodes = prune_by_estimate(tree._table, tree._method, nodes, self.confidence)
        return replace(tree, _nodes=nodes)
