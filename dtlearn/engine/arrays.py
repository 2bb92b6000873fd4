"""Array tricks that the engine uses in more than one place."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

TIE = 1e-10  # scores this close differ only by rounding error, and count as equal
BLOCK = 2**16  # cells worked on at once: few enough to stay in the processor's cache


def first_best(scores: Array, tie: Array | float = TIE) -> Array:
    """Along the first axis, the position of the first score that equals the largest.

    >>> first_best(np.array([0.1, 0.3, 0.1 + 0.2])).item()  # argmax would say 2
    1
    """
    return (scores >= scores.max(axis=0) - tie).argmax(axis=0)


def renumber(keys: Array, limit: int) -> tuple[Array, Array]:
    """The distinct keys, all below `limit`, and each key's place among them.

    >>> renumber(np.array([7, 2, 7]), limit=10)
    (array([2, 7]), array([1, 0, 1]))
    """
    if limit > 8 * len(keys) + 1000:
        return np.unique(keys, return_inverse=True)
    present = np.zeros(limit, dtype=bool)  # ticking off the keys is quicker than sorting them
    present[keys] = True
    return present.nonzero()[0], (present.cumsum() - 1)[keys]


def fan_out(first: Array, count: Array) -> tuple[Array, Array]:
    """Turn item i into count[i] copies, numbered from first[i]: each copy's item and number.

    >>> fan_out(first=np.array([5, 20]), count=np.array([2, 3]))
    (array([0, 0, 1, 1, 1]), array([ 5,  6, 20, 21, 22]))
    """
    item = np.arange(len(count)).repeat(count)
    copies_before = count.cumsum() - count
    return item, np.arange(len(item)) + (first - copies_before)[item]
