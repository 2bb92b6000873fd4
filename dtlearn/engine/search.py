"""Rate every feature at every node of a batch, in blocks that stay in the processor's cache."""

from collections.abc import Callable, Iterator

import numpy as np

from .arrays import BLOCK, Array
from .batch import Batch, Tests
from .categories import best_categories, best_of_many_categories
from .rules import Rules
from .thresholds import Best, best_thresholds

Finder = Callable[[Batch, Array, Rules], Best]


class Search:
    """Each feature's best test at each node, and how the learner rates it."""

    def __init__(self, batch: Batch, rules: Rules) -> None:
        shape = (len(batch.table.columns), batch.n_nodes)  # [feature, node]
        self.batch, self.rules = batch, rules
        self.ratings = np.empty((rules.n_ratings, *shape))  # -inf where there is no test
        self.low, self.high, self.n_cuts = np.empty((3, *shape), dtype=np.int32)
        for find, features, nodes in blocks(batch):
            self.fill_in(find, features, nodes)

    def fill_in(self, find: Finder, features: Array, nodes: Array | None) -> None:
        best = find(self.batch if nodes is None else self.batch.keep(nodes), features, self.rules)
        where = (features,) if nodes is None else np.ix_(features, nodes)
        with np.errstate(divide="ignore", invalid="ignore"):  # 0/0 where there is no test
            ratings = self.rules.rate(best.split)
        check_scores(ratings[0], best.allowed)
        for table, rating in zip(self.ratings, ratings, strict=True):
            table[where] = np.where(best.allowed, rating, -np.inf)
        self.low[where], self.high[where], self.n_cuts[where] = (
            best.low,
            best.high,
            best.split.n_cuts,
        )

    def tests(self, feature: Array, node: Array) -> Tests:
        """The best test of each of these features, at the node paired with it."""
        kind = self.rules.kinds(self.batch.table)[feature]
        return Tests(feature, kind, self.low[feature, node], self.high[feature, node])


def blocks(batch: Batch) -> Iterator[tuple[Finder, Array, Array | None]]:
    """The work to do: how to search, which features, and at which nodes (None for all)."""
    table, n_pieces = batch.table, len(batch.row)
    step = max(1, BLOCK // (n_pieces * max(1, len(batch.summary) // 4)))

    # A table of every value at every node is quick unless most of it would be empty.
    fits = table.n_values <= max(4 * n_pieces, 1000) // batch.n_nodes
    for find, chosen in (best_thresholds, table.numeric), (best_categories, ~table.numeric & fits):
        features = chosen.nonzero()[0]
        for start in range(0, len(features), step):
            yield find, features[start : start + step], None

    # A node has no more values than pieces, so nodes of like size can share a narrow table.
    for feature in (~(table.numeric | fits)).nonzero()[0]:
        size_class = np.log2(batch.n_pieces).astype(int) // 2
        for size in np.unique(size_class):
            yield best_of_many_categories, np.array([feature]), size_class == size


def check_scores(scores: Array, allowed: Array) -> None:
    """A criterion may be the reader's own, so say what is wrong with it."""
    if np.shape(scores) != allowed.shape:
        raise ValueError(
            f"criterion must return one score for each split, shaped {allowed.shape} like "
            f"split.gain, not {np.shape(scores)}. Give sum and max an axis: the class is axis 0 "
            "of split.counts, and the branch is axis 0 of split.sizes."
        )
    if (np.isnan(scores) & allowed).any():
        raise ValueError(
            "criterion returned NaN. Does it divide by a branch's size, or take the logarithm "
            "of a count? Either can be 0."
        )
