"""The best threshold of some numeric features, at every node of a batch at once."""

from dataclasses import dataclass

import numpy as np

from ..formulas import Split
from .arrays import Array
from .batch import Batch
from .rules import Rules
from .targets import Classes


@dataclass(frozen=True)
class Best:
    """Each feature's best test at each node. Arrays are [feature, node]."""

    split: Split
    allowed: Array  # False where the feature offers no test
    low: Array | int  # as in Tests
    high: Array | int


@dataclass(frozen=True)
class Line:
    """The pieces lined up by node and then by value. Arrays are [feature, place]."""

    key: Array  # the node and the value's code: equal for the same value at the same node
    code_mask: int  # key & code_mask is the code
    y: Array
    weight: Array | None  # 0 where the value is missing


def best_thresholds(batch: Batch, features: Array, rules: Rules) -> Best:
    """Line the pieces up, then count the classes on the left of each cut with one running sum."""
    target, shape = batch.table.target, (len(features), batch.n_nodes)
    line = line_up(batch, features)
    last_place = batch.n_pieces.cumsum() - 1  # [node]
    allowed = allowed_cuts(batch, features, line, last_place, rules)  # [feature, place]

    # From here on, the features' lines are joined end to end, and a group is one feature at one
    # node. Each group's last place is kept among the cuts, since it gives the group's totals.
    worth_trying = allowed & ~inside_one_class(allowed, line.y, batch)
    worth_trying[:, last_place] = True
    place = worth_trying.ravel().nonzero()[0]  # [cut]
    group_end = (np.arange(len(features))[:, None] * len(batch.row) + last_place).ravel()
    last = place.searchsorted(group_end)  # [group]: its last cut
    first = np.concatenate([[0], last[:-1] + 1])
    group = np.arange(len(last)).repeat(last - first + 1)  # [cut]

    weight = None if line.weight is None else line.weight.ravel()
    running = target.count_up_to(line.y.ravel(), weight, place)  # [class, cut]
    at_end = running.take(last, axis=1)  # [class, group]
    at_start = np.zeros_like(at_end)
    at_start[:, 1:] = at_end[:, :-1]
    counts = np.empty((len(running), 2, len(place)))  # [class, side, cut]
    np.subtract(running, at_start.take(group, axis=1), out=counts[:, 0])
    np.subtract(at_end.take(group, axis=1), running, out=counts[:, 1])

    impurity = rules.impurity.after(counts)  # [cut]
    impurity[last] = np.inf
    least = np.minimum.reduceat(impurity, first).reshape(shape)
    good_enough = least + rules.cut_tie(batch, target.size(at_end - at_start).reshape(shape))
    tied = (impurity <= good_enough.take(group)).nonzero()[0]
    best = tied[tied.searchsorted(first)].reshape(shape)  # the smallest of the tied thresholds

    low, high = line.key.take([place[best], place[best] + 1], mode="clip") & line.code_mask
    n_cuts = np.add.reduceat(allowed, last_place - batch.n_pieces + 1, axis=1) if rules.gap else 1
    return Best(Split(counts.take(best, axis=2), batch.size, n_cuts), least < np.inf, low, high)


def line_up(batch: Batch, features: Array) -> Line:
    """Sort by node and value, by packing them into one integer with a tag that comes along.

    In decimal, three rows with (node, code, tag) of (1, 4, 0), (0, 7, 1) and (0, 2, 1) would be
    140, 071 and 021, which sort to 021, 071, 140. NumPy sorts plain integers very fast, and
    32-bit ones fastest. The tag is the class if that is all we need, or else the piece's number.
    """
    table, n_values = batch.table, batch.table.n_values[features]
    tag_is_class = batch.weight is None and isinstance(table.target, Classes)
    tag = batch.y if tag_is_class else np.arange(len(batch.row))
    tag_bits, code_bits = int(tag.max()).bit_length(), int(n_values.max()).bit_length()
    bits = (batch.n_nodes - 1).bit_length() + code_bits + tag_bits
    integer = np.int32 if bits < 32 else np.int64

    packed = np.left_shift(batch.codes(features), tag_bits, dtype=integer)
    packed |= (batch.node << (code_bits + tag_bits) | tag).astype(integer, copy=False)
    packed.sort(axis=1)
    key, tag, code_mask = packed >> tag_bits, packed & ((1 << tag_bits) - 1), (1 << code_bits) - 1
    if tag_is_class:
        return Line(key, code_mask, tag, None)
    weight = None if batch.weight is None else batch.weight.take(tag)
    if weight is not None and table.has_missing[features].any():
        weight *= key & code_mask < n_values[:, None]
    return Line(key, code_mask, batch.y.take(tag), weight)


def allowed_cuts(
    batch: Batch, features: Array, line: Line, last_place: Array, rules: Rules
) -> Array:
    """[feature, place]: whether a cut may follow this place."""
    allowed = np.zeros(line.key.shape, dtype=bool)
    np.not_equal(line.key[:, :-1], line.key[:, 1:], out=allowed[:, :-1])
    allowed[:, last_place] = False
    if rules.gap:
        for may_cut, key, feature in zip(allowed, line.key, features, strict=True):
            if len(values := batch.table.columns[feature].values):
                x = values.take(key & line.code_mask, mode="clip")
                may_cut[:-1] &= x[:-1] + rules.gap < x[1:]
    if line.weight is None and np.all(rules.least_side(batch.size, batch.table) <= 1):
        return allowed

    # Each side needs enough weight: with a running total of 10 where a node starts and 16 where
    # it ends, and 2 needed on each side, a cut is allowed where the total is from 12 to 14.
    weight = np.ones((1, len(batch.row))) if line.weight is None else line.weight
    running = weight.cumsum(axis=1)
    at_end = running[:, last_place]
    at_start = np.zeros_like(at_end)
    at_start[:, 1:] = at_end[:, :-1]
    least = rules.least_side(at_end - at_start, batch.table)
    allowed &= running >= (at_start + least).repeat(batch.n_pieces, axis=1)
    allowed &= running <= (at_end - least).repeat(batch.n_pieces, axis=1)
    return allowed


def inside_one_class(allowed: Array, y: Array, batch: Batch) -> Array:
    """[feature, place]: cuts that cannot be the best, which is most of them.

    In the line no no no | yes, a cut between two of the noes is always beaten by sliding it one
    way or the other (Fayyad and Irani, 1992), provided that both slides are allowed.
    """
    inside = np.zeros_like(allowed)
    if isinstance(batch.table.target, Classes):
        inside[:, 1:-1] = allowed[:, :-2] & allowed[:, 2:] & (y[:, 1:-1] == y[:, 2:])
    return inside
