"""The best threshold of some numeric features, at every node of a batch at once."""

from dataclasses import dataclass

import numpy as np

from ..formulas import Split
from .arrays import BLOCK, Array, first_of_each, pick, shifted
from .batch import Batch
from .lineup import Line, Lineup
from .rules import Rules
from .targets import Classes


@dataclass(frozen=True)
class Best:
    """Each feature's best test at each node. Arrays are [feature, node]."""

    split: Split
    allowed: Array  # False where the feature offers no test
    low: Array | int  # as in Tests
    high: Array | int


class Cuts:
    """The places worth trying, with the features' lines joined end to end.

    A group is one feature at one node. Its last place is always among the cuts, though nothing
    lies to its right, since the running counts there give the group's totals.
    """

    def __init__(self, lineup: Lineup, line: Line, worth_trying: Array) -> None:
        batch = lineup.batch
        everywhere = worth_trying.all()  # as in a regression on measurements
        self.place = np.arange(worth_trying.size) if everywhere else np.flatnonzero(worth_trying)
        line_start = np.arange(0, worth_trying.size, len(batch.row))[:, None]
        ends = (line_start + lineup.last_place).ravel()  # [group]
        self.last = ends if everywhere else self.place.searchsorted(ends)
        self.first = shifted(self.last + 1)
        self.group = np.arange(len(ends)).repeat(self.last - self.first + 1)  # [cut]

        weight = None if line.weight is None else line.weight.ravel()
        count_up_to = batch.table.target.count_up_to
        self.running = count_up_to(line.y.ravel(), weight, self.place, batch.n_counts)
        if weight is not None:
            self.running *= lineup.tick
        self.at_end = self.running.take(self.last, axis=1)  # [class, group]
        self.at_start = shifted(self.at_end)

    def counts(self, cuts: Array | slice) -> Array:
        """[class, side, cut]"""
        running, group = self.running[:, cuts], self.group[cuts]
        counts = np.empty((len(running), 2, len(group)))
        np.subtract(running, pick(self.at_start, group), out=counts[:, 0])
        np.subtract(pick(self.at_end, group), running, out=counts[:, 1])
        return counts

    def impurities(self, rules: Rules) -> Array:
        """[cut]: what each leaves, worked out a few at a time to stay in the cache."""
        impurity, step = np.empty(len(self.place)), max(256, BLOCK // (2 * len(self.running)))
        for start in range(0, len(impurity), step):
            some = slice(start, start + step)
            impurity[some] = rules.impurity.after(self.counts(some))
        impurity[self.last] = np.inf
        return impurity


def best_thresholds(lineup: Lineup, features: Array, rules: Rules) -> Best:
    """Line the pieces up, then count the classes on the left of each cut with one running sum."""
    batch, line = lineup.batch, lineup.by(features)
    target, shape = batch.table.target, (len(features), batch.n_nodes)
    allowed = allowed_cuts(lineup, features, line, rules)  # [feature, place]
    worth_trying = without_hopeless(allowed, line.y, batch)
    worth_trying[:, lineup.last_place] = True
    cuts = Cuts(lineup, line, worth_trying)

    impurity = cuts.impurities(rules)  # [cut]
    least = np.minimum.reduceat(impurity, cuts.first).reshape(shape)
    known = target.size(cuts.at_end - cuts.at_start).reshape(shape)
    good_enough = least + rules.cut_tie(batch, known)
    tied = (impurity <= pick(good_enough.ravel(), cuts.group)).nonzero()[0]
    best = tied[first_of_each(cuts.group[tied])]  # [group]: the smallest of the tied thresholds

    place = cuts.place[best].reshape(shape)
    low, high = line.key.take([place, place + 1], mode="clip") & lineup.code_mask
    n_cuts = np.add.reduceat(allowed, shifted(lineup.last_place + 1), axis=1) if rules.gap else 1
    counts = cuts.counts(best).reshape(-1, 2, *shape)
    return Best(Split(counts, batch.size, n_cuts), least < np.inf, low, high)


def allowed_cuts(lineup: Lineup, features: Array, line: Line, rules: Rules) -> Array:
    """[feature, place]: whether a cut may follow this place."""
    batch, allowed = lineup.batch, np.zeros(line.key.shape, dtype=bool)
    np.not_equal(line.key[:, :-1], line.key[:, 1:], out=allowed[:, :-1])
    allowed[:, lineup.last_place] = False
    if rules.gap:
        for may_cut, key, feature in zip(allowed, line.key, features, strict=True):
            if len(values := batch.table.columns[feature].values):
                x = values.take(key & lineup.code_mask, mode="clip")
                may_cut[:-1] &= x[:-1] + rules.gap < x[1:]
    if line.weight is None and rules.one_row_is_enough:
        return allowed

    # Each side needs enough weight: with a running total of 10 where a node starts and 16 where
    # it ends, and 2 needed on each side, a cut is allowed where the total is from 12 to 14.
    weight = np.ones((1, len(batch.row)), np.int64) if line.weight is None else line.weight
    running = weight.cumsum(axis=1)
    at_end = running[:, lineup.last_place]
    at_start = shifted(at_end)
    least = rules.least_side((at_end - at_start) * lineup.tick, batch.table)
    least = np.ceil(np.minimum(least, len(batch.row)) / lineup.tick).astype(np.int64)
    allowed &= running >= (at_start + least).repeat(batch.n_pieces, axis=1)
    allowed &= running <= (at_end - least).repeat(batch.n_pieces, axis=1)
    return allowed


def without_hopeless(allowed: Array, y: Array, batch: Batch) -> Array:
    """[feature, place]: the allowed cuts that could be the best, which is few of them.

    In the line no no no | yes, a cut between two of the noes is always beaten by sliding it one
    way or the other (Fayyad and Irani, 1992), provided that both slides are allowed.
    """
    hopeful = allowed.copy()
    if isinstance(batch.table.target, Classes):
        hopeful[:, 1:-1] &= ~(allowed[:, :-2] & allowed[:, 2:] & (y[:, 1:-1] == y[:, 2:]))
    return hopeful
