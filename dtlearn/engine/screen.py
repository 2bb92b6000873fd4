"""Rule out most of a large batch's thresholds by a cheap approximation, before the rest are scored.

A screen only saves time. It lets through every cut that is near the best, so the formulas alone
decide the tree. It works in whole numbers, whose running totals are the quickest to add up, and
needs every row to weigh 1.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..formulas import TINY, Array, gini_of_squares
from .arrays import fan_out, fixed_point_unit, running_total
from .batch import Batch
from .method import ENTROPY, GINI, SQUARED_ERROR

BIT = 2**30  # what one bit of entropy becomes in whole numbers
NEAR = 1e-5  # how near the best a cut must be, per row: well above any learner's tie
START_UP = 20_000  # setting up a screen takes as long as counting so many cells


@dataclass
class Screen:
    """Each kind has a cheap way to cost every cut of a batch's lines, given their y and starts."""

    batch: Batch

    def costs(self, y: Array, start: Array) -> Array:
        """[feature, place]: the cost C(t) of the two sides of its cut, plus a constant per node."""
        raise NotImplementedError

    def pays(self, cuts: Array) -> bool:
        """Whether it is quicker than counting every class at all the cuts marked True."""
        return bool(np.count_nonzero(cuts) * self.batch.n_counts > 4 * len(cuts) + START_UP)

    def near_best(self, y: Array, start: Array, allowed: Array) -> Array:
        """[place]: whether its cut is nearly as good as the best allowed in its group."""
        cost, lengths = np.where(allowed, self.costs(y, start).ravel(), np.inf), np.diff(start)
        good_enough = np.minimum.reduceat(cost, start[:-1]) + NEAR * lengths
        return cost <= good_enough.repeat(lengths)

    @cached_property
    def sides(self) -> tuple[Array, Array]:
        """[place]: the rows on the left of its cut (never 0, to divide by), and on the right."""
        node, left = fan_out(0, self.batch.n_instances)
        return np.maximum(left, 1), self.batch.n_instances[node] - left


class ErrorScreen(Screen):
    """Measure y from its node's mean. If it sums to S on the left, it sums to -S on the right.

    The cut then lowers the squared error by S²/n_left + S²/n_right.
    """

    def pays(self, cuts: Array) -> bool:
        return bool(4 * np.count_nonzero(cuts) > len(cuts) + START_UP)

    @cached_property
    def standard(self) -> tuple[Array, Array, Array]:
        """[place]: what centres y, what gives it a deviation of 1 in units, and S²'s factor."""
        batch, (left, right), unit = self.batch, self.sides, fixed_point_unit(len(self.batch.row))
        mean = np.bincount(batch.node, batch.y) / batch.n_instances  # 0, but for rounding error
        scale = 1 / np.sqrt(batch.table.target.scale(batch.summary) + TINY) / unit
        factor = -(1 / left + 1 / right) * unit**2
        return mean.repeat(batch.n_instances), scale.repeat(batch.n_instances), factor

    def costs(self, y: Array, start: Array) -> Array:
        mean, scale, factor = self.standard
        y = ((y.reshape(-1, len(mean)) - mean) * scale).astype(np.int64)
        total = running_total(y.ravel())[:-1].reshape(y.shape)  # about 0 again after each node
        return np.square(total, dtype=float) * factor


class GiniScreen(Screen):
    """With many classes, this spares counting every class at every cut.

    A side's Gini index needs only Σ c² of its class counts c. Moving the cut past one row changes
    only that row's class, and so one term of the sum: the sums for all cuts are a running total.
    """

    def term(self, c: Array) -> Array:
        return c**2

    def cost(self, n: Array, total: Array) -> Array:
        return n * gini_of_squares(n, total)

    @cached_property
    def terms(self) -> Array:
        """[c]"""
        return self.term(np.arange(self.batch.n_instances.max() + 1))

    @cached_property
    def steps(self) -> tuple[Array, Array]:
        """What each row adds to the left sum and takes from the right, in order of class.

        The second of a node's five noes makes 1² into 2² on the left, and 4² into 3² on the right.
        In order of class, every feature's line has the same runs, so these serve them all.
        """
        batch, step = self.batch, np.diff(self.terms)
        held = batch.table.target.count(batch.y, None, batch.node, batch.n_nodes, batch.n_counts)
        pair, earlier = fan_out(0, held.ravel())
        return step[earlier], step[held.ravel()[pair] - earlier - 1]

    def costs(self, y: Array, start: Array) -> Array:
        shape, first, after = (-1, len(self.batch.row)), start[:-1], start[1:]
        y = y.astype(np.min_scalar_type(self.batch.n_counts))  # small integers sort quickest
        by_class = y.reshape(shape).argsort(kind="stable")  # [feature, place]
        by_class += np.arange(0, len(y), len(self.batch.row))[:, None]
        added, taken = np.empty((2, len(y)), dtype=np.int64)
        added[by_class], taken[by_class] = self.steps
        added, taken = running_total(added), running_total(taken)
        left = added[:-1] - added[first].repeat(after - first)
        right = taken[after].repeat(after - first) - taken[:-1]
        n_left, n_right = self.sides
        return self.cost(n_left, left.reshape(shape)) + self.cost(n_right, right.reshape(shape))


class EntropyScreen(GiniScreen):
    """The same, where a side costs n log n - Σ c log c."""

    def term(self, c: Array) -> Array:
        return (c * np.log2(np.maximum(c, 1)) * BIT).astype(np.int64)

    def cost(self, n: Array, total: Array) -> Array:
        return (self.terms[n] - total) / BIT


SCREENS = {SQUARED_ERROR: ErrorScreen, GINI: GiniScreen, ENTROPY: EntropyScreen}
