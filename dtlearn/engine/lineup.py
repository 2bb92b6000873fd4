"""Line up the pieces of a batch by node, and within each node by the value of a feature."""

from typing import NamedTuple

import numpy as np

from .arrays import BLOCK, Array, pick, running_total
from .batch import Batch
from .targets import Classes


class Line(NamedTuple):
    """Some features' lines, joined end to end. A group is one feature at one node."""

    key: Array  # [place]: the node and the value's code, so equal for equal values in a group
    y: Array  # [place]
    weight: Array | None  # [place]: in ticks, and 0 where the value is missing
    start: Array  # [group + 1]: each group's first place, and then the length of the line


class Lineup:
    """Sorts by node and value, by packing them into one integer with a tag that comes along.

    In decimal, three rows with (node, code, tag) of (1, 4, 0), (0, 7, 1) and (0, 2, 1) would be
    140, 071 and 021, which sort to 021, 071, 140. NumPy sorts plain integers very fast, and
    32-bit ones fastest. The tag is the class if that is all we need, or else a number by which
    to look up the piece's y and weight.
    """

    def __init__(self, batch: Batch) -> None:
        table, n_pieces = batch.table, len(batch.row)
        self.batch = batch
        self.y: Array | None = None  # [tag]
        self.weight: Array | None = None  # [tag]
        self.tick = 1.0
        tag, n_tags = batch.y, batch.n_counts
        if batch.weight is not None or not isinstance(table.target, Classes):
            # Pieces of one node get neighbouring tags, so that looking them up stays in the cache.
            order = batch.node.astype(np.min_scalar_type(batch.n_nodes)).argsort(kind="stable")
            tag, n_tags, self.y = np.empty_like(order), n_pieces, batch.y[order]
            tag[order] = np.arange(n_pieces)
            if batch.weight is not None:
                self.weight, self.tick = in_ticks(batch.weight[order])

        self.tag_bits, code_bits = (n_tags - 1).bit_length(), table.most_numbers.bit_length()
        self.code_mask = (1 << code_bits) - 1  # key & code_mask is the code
        bits = (batch.n_nodes - 1).bit_length() + code_bits + self.tag_bits
        node_and_tag = batch.node << (code_bits + self.tag_bits) | tag
        self.node_and_tag = node_and_tag.astype(np.int32 if bits < 32 else np.int64, copy=False)

    def by(self, features: Array) -> Line:
        table, integer = self.batch.table, self.node_and_tag.dtype
        packed = np.left_shift(self.batch.codes(features), self.tag_bits, dtype=integer)
        packed |= self.node_and_tag
        packed.sort(axis=1)
        tag = packed.ravel() & ((1 << self.tag_bits) - 1)
        key = np.right_shift(packed, self.tag_bits, out=packed)  # [feature, piece]
        weight = None if self.weight is None else pick(self.weight, tag)
        if weight is not None and table.has_missing[features].any():
            missing = key & self.code_mask == table.n_values[features, None].astype(integer)
            weight[missing.ravel()] = 0
        start = running_total(self.batch.n_pieces[None].repeat(len(features), axis=0).ravel())
        return Line(key.ravel(), tag if self.y is None else pick(self.y, tag), weight, start)


def in_ticks(weight: Array) -> tuple[Array, float]:
    """Weights as whole numbers of a tiny tick, such as 2⁻⁴⁵, and that tick.

    Running sums of whole numbers are several times quicker, and gather no rounding error.
    """
    tick = 2.0 ** (max(len(weight), BLOCK).bit_length() - 62)  # so no block's sum can overflow
    return np.rint(weight / tick).astype(np.int64), tick
