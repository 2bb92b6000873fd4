"""Grow a tree a level at a time: search, choose, divide."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from .arrays import Array
from .batch import Batch, Tests
from .nodes import Nodes
from .rules import Reason, Rules
from .search import Search
from .table import Table

LARGEST_BATCH = 2**17  # pieces; more are taken in halves, which keeps the arrays in cache
SPLIT = int(Reason.SPLIT)  # NumPy compares with a plain number much more quickly

Decide = Callable[[Batch, Rules], tuple[Tests, Array]]


def best_tests(batch: Batch, rules: Rules) -> tuple[Tests, Array]:
    """Each node's test, and the Reason for it or for its absence."""
    reason = rules.stop(batch)
    is_open = reason == SPLIT
    feature, kind, low, high = np.zeros((4, batch.n_nodes), dtype=np.intp)
    if is_open.any():
        search = Search(batch.keep(is_open), rules)
        chosen, reason[is_open] = rules.choose(search.batch, search.ratings)
        best = search.tests(chosen, np.arange(len(chosen)))
        feature[is_open], kind[is_open] = best.feature, best.kind
        low[is_open], high[is_open] = best.low, best.high
    feature[reason != SPLIT] = -1
    return Tests(feature, kind, low, high), reason


def grow(table: Table, rules: Rules, decide: Decide = best_tests) -> Nodes:
    """The tree that `decide` asks for. It sees nodes in the order that they are numbered here."""
    waiting, grown, n_grown = [Batch.root(table)], [], 0
    while waiting:
        batch = waiting.pop()
        if len(batch.row) > LARGEST_BATCH and batch.n_nodes > 1:
            half = earlier_half(batch)
            waiting += batch.keep(~half), batch.keep(half)
            continue
        tests, reason = decide(batch, rules)
        depth = np.full(batch.n_nodes, batch.depth)
        fields = batch.parent, batch.branch, depth, batch.summary, reason
        grown.append((*fields, tests.feature, tests.kind, tests.low, tests.high))
        if (tests.feature >= 0).any():
            children = batch.divide(tests)
            waiting.append(replace(children, parent=children.parent + n_grown))
        n_grown += batch.n_nodes

    parent, branch, depth, summary, reason, *test_fields = (
        np.concatenate(field, axis=-1) for field in zip(*grown, strict=True)
    )
    tests = Tests(*test_fields)
    nodes = Nodes(parent, branch, depth, summary, reason, tests, rules.thresholds(table, tests))
    return nodes if len(grown) == depth.max() + 1 else nodes.take(depth.argsort(kind="stable"))


def earlier_half(batch: Batch) -> Array:
    """[node]: the first nodes, which hold about half of the pieces."""
    earlier = batch.n_pieces.cumsum() <= len(batch.row) // 2
    earlier[0] = True
    return earlier
