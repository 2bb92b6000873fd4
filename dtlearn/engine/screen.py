"""With many classes, find the few cuts worth scoring without counting every class at every cut.

The cost |D| Gini(D) is n - Σ c²/n, and |D| H(D) is n log n - Σ c log c, over the class counts c.
Moving a cut past one row changes only that row's class, so only one term of each sum. The sums
for all the cuts are therefore running totals, however many classes there are.
"""

from functools import cached_property

import numpy as np

from .arrays import Array, fan_out, running_total
from .batch import Batch
from .lineup import Line
from .rules import Impurity

UNIT = 2**30  # c log c is kept in whole numbers of 1/UNIT, which are quick to add up
MARGIN = 1e-5  # a cut passes if it is this near the best: well above any learner's tie
CELLS_PER_PLACE, CELLS_TO_START = 4, 20_000  # counting this many takes as long as screening


class Screen:
    def __init__(self, batch: Batch, impurity: Impurity) -> None:
        self.batch, self.is_gini = batch, impurity.name == "gini"
        self.applies = impurity.name in ("gini", "entropy") and batch.weight is None

    def pays(self, cuts: Array) -> bool:
        """Whether it is quicker than scoring all the cuts marked True."""
        cells = int(np.count_nonzero(cuts)) * self.batch.n_counts
        return cells > CELLS_PER_PLACE * len(cuts) + CELLS_TO_START

    @cached_property
    def term(self) -> Array:
        """[c]: c², or c log c."""
        c = np.arange(self.batch.n_pieces.max() + 1)
        return c**2 if self.is_gini else np.rint(c * np.log2(c.clip(1)) * UNIT).astype(np.int64)

    @cached_property
    def steps(self) -> tuple[Array, Array]:
        """What each row adds to the left sum and takes from the right, in order of class.

        The second of a node's five noes makes 1² into 2² on the left, and 4² into 3² on the right.
        """
        batch, step = self.batch, np.diff(self.term)
        held = batch.table.target.count(batch.y, None, batch.node, batch.n_nodes, batch.n_counts)
        pair, earlier = fan_out(0, held.ravel())
        return step[earlier], step[held.ravel()[pair] - earlier - 1]

    @cached_property
    def sizes(self) -> tuple[Array, Array]:
        """[place in one feature's line]: the rows on the left of its cut, and on the right."""
        node, left = fan_out(0, self.batch.n_pieces)
        return left, self.batch.n_pieces[node] - left

    def cost(self, n: Array, total: Array) -> Array:
        return n - total / n.clip(1) if self.is_gini else (self.term[n] - total) / UNIT

    def near_best(self, line: Line, allowed: Array) -> Array:
        """[place]: whether its cut is nearly as good as the best allowed in its group."""
        shape, first, after = (-1, len(self.batch.row)), line.start[:-1], line.start[1:]
        y = line.y.astype(np.min_scalar_type(self.batch.n_counts))  # small integers sort quickest
        by_class = y.reshape(shape).argsort(kind="stable")  # [feature, place]
        by_class += np.arange(0, len(y), len(self.batch.row))[:, None]
        added, taken = np.empty((2, len(y)), dtype=np.int64)
        added[by_class], taken[by_class] = self.steps
        added, taken, lengths = running_total(added), running_total(taken), after - first
        left = added[:-1] - added[first].repeat(lengths)
        right = taken[after].repeat(lengths) - taken[:-1]

        n_left, n_right = self.sizes
        cost = self.cost(n_left, left.reshape(shape)) + self.cost(n_right, right.reshape(shape))
        cost = np.where(allowed, cost.ravel(), np.inf)
        return cost <= (np.minimum.reduceat(cost, first) + MARGIN * lengths).repeat(lengths)
