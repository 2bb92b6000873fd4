"""The chapter's formulas, each written once, as functions of class counts.

Counts are arrays with the class first. The loan table has 6 refusals and 9 approvals:

>>> entropy(np.array([6, 9])).round(3).item()
0.971

A split adds a second axis, the branch. By age (young, middle, old):

>>> by_age = np.array([[3, 2, 1],
...                    [2, 3, 4]])
>>> conditional_entropy(by_age).round(3).item()
0.888

Further axes simply ride along, which is how a learner scores every candidate in one call.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Counts = NDArray[Any]  # [class, ...] for a set of rows; [class, branch, ...] for a split
Scores = NDArray[Any]  # one number for each set of rows, or for each split

TINY = 1e-300  # stands in for 0 under a division or a logarithm, so that 0 log 0 = 0


def shares(counts: Counts) -> Counts:
    """p_k = |C_k| / |D|."""
    return counts / np.maximum(counts.sum(axis=0), TINY)


def entropy(counts: Counts) -> Scores:
    """H(D), formula 5.7: -Σ p log2 p."""
    p = shares(counts)
    return 0 - (p * np.log2(p + TINY)).sum(axis=0)


def gini(counts: Counts) -> Scores:
    """Gini(D), Definition 5.4: 1 - Σ p²."""
    return 1 - (shares(counts) ** 2).sum(axis=0)


def average(impurity: Callable[[Counts], Scores], counts: Counts) -> Scores:
    """Each branch's impurity, weighted by its share of the rows."""
    sizes = counts.sum(axis=0)
    return (shares(sizes) * impurity(counts)).sum(axis=0)


def conditional_entropy(counts: Counts) -> Scores:
    """H(D|A), formula 5.8: Σ |D_i|/|D| H(D_i)."""
    return average(entropy, counts)


def conditional_gini(counts: Counts) -> Scores:
    """Gini(D,A), Definition 5.4: Σ |D_i|/|D| Gini(D_i)."""
    return average(gini, counts)


def squared_error(n: Scores, total: Scores, squares: Scores | float = 0) -> Scores:
    """Σ (y - mean)², from n, Σy and Σy², which take the place of counts in a regression.

    Σy² is the same however the rows are divided, so a comparison of splits may leave it out.
    """
    return squares - total**2 / (n + TINY)


def split_error(sums: Counts) -> Scores:
    """Formula 5.21: the squared errors of the branches, each about its own mean, added up."""
    return squared_error(*sums).sum(axis=0)


def fall(before: Scores, after: Scores) -> Scores:
    """How far a split lowers an impurity. It cannot raise it, so less is rounding error."""
    return np.where(before - after > 1e-14 * abs(before), before - after, 0.0)


@dataclass(frozen=True)
class Split:
    """One way to divide a node's rows, or many at once: what a learner's criterion is given.

    >>> by_age = Split(np.array([[3, 2, 1], [2, 3, 4]]), size=np.array(15))
    >>> by_age.gain.round(3).item(), by_age.gain_ratio.round(3).item()
    (0.083, 0.052)
    """

    counts: Counts  # [class, branch, ...], of the rows whose value of the feature is known
    size: Scores  # |D|, all the node's rows
    n_cuts: Scores | int = 1  # how many thresholds this one was the best of

    @property
    def sizes(self) -> Counts:
        """|D_i|, as [branch, ...]."""
        return self.counts.sum(axis=0)

    @property
    def sizes_with_unknown(self) -> Counts:
        """The same, with the rows whose value is missing as one more branch."""
        sizes = self.sizes
        return np.concatenate([sizes, [fall(self.size, sizes.sum(axis=0))]])

    @property
    def known(self) -> Scores:
        """ρ, the share of the rows whose value is known: 1 unless cells are missing."""
        return self.sizes.sum(axis=0) / self.size

    @property
    def entropy(self) -> Scores:
        """H(D), before the split."""
        return entropy(self.counts.sum(axis=1))

    @property
    def conditional_entropy(self) -> Scores:
        """H(D|A), after it."""
        return conditional_entropy(self.counts)

    @property
    def gain(self) -> Scores:
        """g(D,A), formula 5.9: H(D) - H(D|A)."""
        return self.known * fall(self.entropy, self.conditional_entropy)

    @property
    def split_information(self) -> Scores:
        """H_A(D): the entropy of the branch sizes."""
        return entropy(self.sizes_with_unknown)

    @property
    def gain_ratio(self) -> Scores:
        """g_R(D,A), formula 5.10: g(D,A) / H_A(D)."""
        return self.gain / (self.split_information + TINY)

    @property
    def gini(self) -> Scores:
        """Gini(D,A), after the split."""
        return conditional_gini(self.counts)

    @property
    def gini_fall(self) -> Scores:
        """Gini(D) - Gini(D,A): the smallest Gini index is the largest fall."""
        return self.known * fall(gini(self.counts.sum(axis=1)), self.gini)

    @property
    def squared_error(self) -> Scores:
        """In a regression, formula 5.21."""
        return np.maximum(split_error(self.counts), 0)

    @property
    def error_fall(self) -> Scores:
        """In a regression, how far the split lowers the squared error, per row."""
        before = squared_error(*self.counts.sum(axis=1))
        return fall(before, split_error(self.counts)) / self.size
