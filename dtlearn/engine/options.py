"""Every test that one feature offers at one node, laid out in full for showing the working."""

from dataclasses import dataclass

import numpy as np

from ..formulas import Array, Split
from .arrays import renumber
from .batch import EACH_VALUE, EQUALS, Batch, Tests


@dataclass(frozen=True)
class Options:
    tests: Tests  # [option]
    split: Split  # its counts are [class, branch, option]

    def __len__(self) -> int:
        return len(self.tests.low)

    def __getitem__(self, chosen: Array) -> "Options":
        counts = self.split.counts[..., chosen]
        return Options(self.tests[chosen], Split(counts, self.split.size, self.split.n_cuts))

    def distinct(self) -> "Options":
        """With only two values, A = a and A = b are one split, so the second is left out."""
        return self[np.array([0])] if len(self) == 2 and self.tests.kind[0] == EQUALS else self


def tally(batch: Batch, feature: int) -> tuple[Array, Array]:
    """The codes of the values present at a lone node, and their counts as [class, value]."""
    missing = int(batch.table.n_values[feature])
    codes, slot = renumber(batch.table.codes[feature].take(batch.row), missing + 1)
    counts = batch.table.target.count(batch.y, batch.weight, slot, len(codes))
    return codes[codes < missing], counts.compress(codes < missing, axis=1).astype(float)


def options(batch: Batch, feature: int, kind: int) -> Options:
    """Each threshold, each test A = a, or the one test with a branch for each value."""
    codes, counts = tally(batch, feature)
    if kind == EACH_VALUE:
        low = high = np.zeros(1, dtype=int)
        counts = counts[:, :, None]
    elif kind == EQUALS:
        low = high = codes
        counts = np.stack([counts, counts.sum(axis=1, keepdims=True) - counts], axis=1)
    else:
        low, high = codes[:-1], codes[1:]
        left, right = counts.cumsum(axis=1), counts[:, ::-1].cumsum(axis=1)[:, ::-1]
        counts = np.stack([left[:, :-1], right[:, 1:]], axis=1)
    tests = Tests(np.full(len(low), feature), np.full(len(low), kind), low, high)
    return Options(tests, Split(counts, batch.size))
