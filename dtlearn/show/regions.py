"""A tree as a partition of the plane of two features."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb

from ..engine.arrays import Array, first_best
from ..engine.names import some
from ..engine.targets import Classes
from ..tree import Tree
from .axes import name_ticks
from .style import INK, colour, shorten

MOST_STRIPS, MOST_POINTS, MOST_LABELS = 400, 2000, 12
MARKERS = "os^vDP"


def features_to_plot(tree: Tree, count: int) -> list[int]:
    """Those that the tree tests, and others if it tests too few."""
    table, used = tree.table, tree.router.used
    spare = sorted(
        set(range(len(table.columns))) - set(used), key=lambda f: (not table.numeric[f], f)
    )
    if len(used) > count or len(table.columns) < count:
        names = some([table.names[f] for f in used + spare])
        raise ValueError(
            f"this plot needs a tree fitted on {count} of the features, not on {names}."
        )
    return sorted((used + spare)[:count])


def strips(tree: Tree, feature: int) -> Array:
    """The edges of the strips along one feature, within each of which the tree does not change."""
    column, nodes = tree.table.columns[feature], tree.arrays
    if not column.numeric:
        return np.arange(len(column.values) + 1) - 0.5
    margin = 0.06 * (np.ptp(column.values) or 1)
    ends = column.values[0] - margin, column.values[-1] + margin
    return np.unique([*ends, *nodes.threshold[nodes.tests.feature == feature]])


def positions(tree: Tree, feature: int, rows: Array) -> Array:
    """Where training rows lie along a feature. Rows of one category are spread out a little."""
    column, codes = tree.table.columns[feature], tree.table.codes[feature, rows]
    if column.numeric:
        return np.append(column.values, np.nan)[codes]
    spread = np.random.default_rng(feature).uniform(-0.3, 0.3, len(rows))
    return np.where(codes < len(column.values), codes + spread, np.nan)


def sample(tree: Tree) -> Array:
    n_rows = len(tree.table.index)
    return np.arange(0, n_rows, -(-n_rows // MOST_POINTS))


def paint_regions(ax: Axes, tree: Tree, features: list[int], target: Classes) -> None:
    edges = [strips(tree, feature) for feature in features]
    edges = [e if len(e) <= MOST_STRIPS else np.linspace(e[0], e[-1], MOST_STRIPS) for e in edges]
    x, y = np.meshgrid(*[(e[:-1] + e[1:]) / 2 for e in edges])
    cells = np.zeros((len(tree.table.columns), x.size))
    cells[features] = x.ravel(), y.ravel()
    stops = tree.router.stops(cells, np.arange(x.size))
    node = stops.node[stops.row.argsort()].reshape(x.shape)

    chance, winner = tree.router.estimates.max(axis=0), first_best(tree.router.estimates)
    tints = np.array(
        [(*to_rgb(colour(k)), 0.35 * p**2) for k, p in zip(winner, chance, strict=True)]
    )
    ax.pcolormesh(*edges, tints[node])
    row, column = (node[:, 1:] != node[:, :-1]).nonzero()
    ax.vlines(edges[0][column + 1], edges[1][row], edges[1][row + 1], INK, linewidth=1)
    row, column = (node[1:] != node[:-1]).nonzero()
    ax.hlines(edges[1][row + 1], edges[0][column], edges[0][column + 1], INK, linewidth=1)

    for leaf in np.unique(node) if tree.n_leaves <= MOST_LABELS else []:
        row, column = (node == leaf).nonzero()
        top = row.max()
        left, right = edges[0][column[row == top].min()], edges[0][column[row == top].max() + 1]
        words = f"P({shorten(target.classes[winner[leaf]], 12)}) = {chance[leaf]:.2f}"
        tall = (edges[1][top + 1] - edges[1][row.min()]) / np.ptp(edges[1])
        if (right - left) / np.ptp(edges[0]) > 0.24 and tall > 0.09:
            ax.annotate(
                words,
                (left, edges[1][top + 1]),
                (4, -3),
                textcoords="offset points",
                va="top",
                size="small",
            )


def paint_rows(ax: Axes, tree: Tree, features: list[int], target: Classes) -> None:
    rows = sample(tree)
    x, y = (positions(tree, feature, rows) for feature in features)
    look: dict[str, Any] = {
        "edgecolors": "white",
        "linewidths": 0.6,
        "s": 55 if len(rows) < 100 else 16,
        "zorder": 3,
    }
    points = [
        ax.scatter(x[here], y[here], color=colour(k), marker=MARKERS[k % len(MARKERS)], **look)
        for k, here in enumerate(target.y[rows] == np.arange(len(target.classes))[:, None])
    ]
    names = [shorten(label, 16) for label in target.classes]
    ax.legend(
        points[:10],
        names[:10],
        title=shorten(target.name),
        loc="upper left",
        bbox_to_anchor=(1, 1),
        frameon=False,
    )
    for axis, feature in zip([ax.xaxis, ax.yaxis], features, strict=True):
        column = tree.table.columns[feature]
        axis.set_label_text(shorten(column.name))
        if not column.numeric:
            name_ticks(axis, column.values[:MOST_STRIPS].tolist())
