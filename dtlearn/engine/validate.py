"""The errors on a validation table of every way to prune a tree, from one pass of its rows."""

from collections.abc import Iterator

import numpy as np

from .arrays import Array
from .route import Router, Stops
from .targets import Target


def climb(router: Router, stops: Stops) -> Iterator[Stops]:
    """The stops, then their parents, and so on up to the root: every visit of a row to a node."""
    row, node, weight = stops
    while len(row):
        yield Stops(row, node, weight)
        below_root = node > 0
        row, node, weight = (
            row[below_root],
            router.nodes.parent[node[below_root]],
            weight[below_root],
        )


def errors_by_node(router: Router, target: Target, cells: Array, truth: Array) -> Array:
    """[2, node]: each node's errors on all the rows that reach it, and on those that stop there."""
    errors = np.zeros((2, len(router.nodes)))
    for _, stops in router.chunks(cells):
        for height, (row, node, weight) in enumerate(climb(router, stops)):
            wrong = weight * target.errors(router.estimates[:, node], truth[row])
            for total in errors[: 1 if height else 2]:
                np.add.at(total, node, wrong)
    return errors


def errors_by_round(
    router: Router, target: Target, cells: Array, truth: Array, cut_in: Array
) -> Array:
    """[k]: the errors of T_k, where `cut_in` is the round in which each node becomes a leaf.

    A row's prediction changes only when a node on its path is cut. So list those changes, and
    add them up in order: a path cut in rounds 2 and 5 has one answer for T_0, T_2 and T_5 each.
    """
    n_rounds = int(cut_in[0]) + 1
    gone_in = np.append(n_rounds, cut_in[router.nodes.parent[1:]])
    changes = np.zeros(n_rounds + 1)
    for _, stops in router.chunks(cells):
        row, node, weight = map(np.concatenate, zip(*climb(router, stops), strict=True))
        start = np.where(np.arange(len(row)) < len(stops.row), 0, cut_in[node])
        answers = start < gone_in[node]  # whether this visit ever gives the row its answer
        row, node, weight, start = row[answers], node[answers], weight[answers], start[answers]

        moments = np.concatenate([start, gone_in[node]]) + np.tile(row, 2) * (n_rounds + 1)
        moments, moment = np.unique(moments, return_inverse=True)
        votes = weight * router.estimates[:, node]  # [class, visit]
        blend = np.array([np.bincount(moment, np.append(v, -v)).cumsum() for v in votes])
        row, k = np.divmod(moments, n_rounds + 1)
        wrong = np.where(k < n_rounds, target.errors(blend, truth[row]), 0)
        changes += np.bincount(k, np.diff(wrong, prepend=0), n_rounds + 1)
    return np.maximum(changes.cumsum()[:-1], 0)
