"""What a drawing shows of a tree: a box for each node that there is room for."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from heapq import heappop, heappush
from numbers import Integral
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import to_hex

from ..messages import say
from ..messages.errors import check_number
from ..messages.phrases import amount, class_counts, shorten
from ..trees.given import DictNode, unfold
from ..trees.node import Node
from ..trees.tree import tree_of
from .style import colour

MOST_LEAVES = 24  # side by side; a drawing with more would be too small to read
MOST_DEPTH = 10


@dataclass(frozen=True)
class Box:
    """One node, as it is drawn."""

    edge: str  # the label of the branch that leads here
    title: str
    caption: str = ""
    bar: tuple[float, ...] = ()  # each class's share
    fill: str | None = None  # only a leaf has one
    parent: int = -1  # the number of its box
    hidden: int = 0  # how many nodes below it are left out


@dataclass(frozen=True)
class Sketch:
    """The boxes to be drawn, numbered level by level."""

    nodes: list[Any]  # a Node or a DictNode for each box
    boxes: dict[int, Box]
    note: str  # what had to be left out
    text: str  # the tree, for those who cannot see the picture

    def numbers(self, nodes: Collection[Node]) -> set[int]:
        """The boxes of those of these nodes that are shown."""
        return {number for number, node in enumerate(self.nodes) if node in nodes}


def sketch(
    tree: Any,
    keep: Collection[Node] = (),
    max_leaves: int = MOST_LEAVES,
    max_depth: int = MOST_DEPTH,
) -> Sketch:
    """A Tree, a fitted learner or a nested dict. The nodes in `keep` are given room first."""
    check_number("max_leaves", max_leaves, Integral, least=1)
    if isinstance(tree, Mapping) or np.isscalar(tree):  # a tree of one leaf is its bare label
        written = unfold(tree)
        nodes = top_of(written[0], keep, max_leaves, max_depth)
        text = str(tree) if len(written) < 200 else ""
        labels = sorted({str(node.subtree) for node in written if not node.children})
        boxes = [written_box(node, labels) for node in nodes]
    else:
        nodes, text = top_of(tree_of(tree).root, keep, max_leaves, max_depth), repr(tree_of(tree))
        boxes = [box_of(node, nodes) for node in nodes]
    shown, total = len(nodes), nodes[0].n_nodes
    note = say("picture.top", shown=shown, total=total) if shown < total else ""
    return Sketch(nodes, linked(dict(enumerate(nodes)), dict(enumerate(boxes))), note, text)


def top_of(root: Any, keep: Collection[Node], max_leaves: int, max_depth: int) -> list[Any]:
    """Open nodes from the top down while there is room, and list them level by level."""
    shown, room = [], max_leaves - 1
    waiting: list[tuple[Any, ...]] = [(False, 0, (), root)]  # not kept, depth, way from the root
    while waiting:
        _, depth, way, node = heappop(waiting)
        shown.append((depth, way, node))
        children = list(node.children.values())
        if len(children) > max_leaves or (node in keep and len(children) > room + 1):
            wanted = {
                *children[: max(1, room // 2)],
                *[c for c in children if c in keep][:max_leaves],
            }
            children = [child for child in children if child in wanted]
        if children and depth < max_depth and (len(children) - 1 <= room or node in keep):
            room -= len(children) - 1
            for i, child in enumerate(children):
                heappush(waiting, (child not in keep, depth + 1, (*way, i), child))
    return [node for *_, node in sorted(shown)]


def linked(nodes: dict[int, Any], boxes: dict[int, Box]) -> dict[int, Box]:
    """These nodes' boxes, each with its parent's number and a count of those hidden below it."""
    number = {node: i for i, node in nodes.items()}
    hidden = {node: node.n_nodes - 1 for node in number}
    for node in list(number)[1:]:
        hidden[node.parent] -= node.n_nodes
    return {
        i: replace(boxes[i], parent=number.get(node.parent, -1), hidden=hidden[node])
        for node, i in number.items()
    }


def box_of(node: Node, beside: list[Node], as_leaf: bool = False) -> Box:
    """A node's box, or the box that it would have as a leaf. Means are shaded among `beside`."""
    counts, is_leaf = node.counts, node.is_leaf or as_leaf
    caption, mixed = class_counts(counts), sum(n > 0 for n in counts.values()) > 1
    if not caption or len(caption) > 30 or (is_leaf and counts[node.label] == node.size):
        caption = f"n = {amount(node.size)}"
    bar = tuple(n / (node.size or 1) for n in counts.values()) if mixed or not is_leaf else ()
    edge = shorten(node.condition.edge) if node.parent else ""
    if not is_leaf:
        return Box(edge, shorten(node.feature), caption, bar)
    if node.tree.is_regression:
        means = np.array([other.label for other in beside])
        shade = (node.label - means.min()) / (np.ptp(means) or 1)
        fill = to_hex(colormaps["Blues"](0.15 + 0.65 * shade))
    else:
        fill = colour(list(counts).index(node.label))
    return Box(edge, shorten(node.answer), caption, bar, fill)


def written_box(node: DictNode, labels: list[str]) -> Box:
    edge = shorten(node.key) if node.parent else ""
    if node.children:
        return Box(edge, shorten(node.feature))
    return Box(edge, shorten(node.subtree), fill=colour(labels.index(str(node.subtree))))
