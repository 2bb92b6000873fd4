"""An algorithm's work as a list of frames. Every frame of one replay shares one layout."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..candidates import heading
from ..engine.arrays import TIE, Array
from ..engine.targets import Classes
from ..messages import say
from ..node import Node
from ..pruning import consider_folds, cost
from ..report import LEAST_WINS, amount, decimal
from ..subtrees import Subtrees, link_figures
from ..tree import Tree
from .layout import Layout, lay_out, size_of
from .sketch import Box, box_of, sketch
from .working import row_list

MOST_LEAVES = 16  # so that a frame can be read from the back of a room
MOST_FRAMES = 40


@dataclass(frozen=True)
class Chart:
    title: str
    names: Sequence[object]
    values: Sequence[float]
    winners: Collection[int]
    least_wins: bool = False


@dataclass(frozen=True)
class Frame:
    caption: str
    boxes: dict[int, Box]
    lit: Collection[int]
    facts: list[str]  # a few short lines beside the tree
    chart: Chart | None = None


@dataclass(frozen=True)
class Film:
    layout: Layout
    frames: list[Frame]
    note: str  # what had to be left out


def growth(tree: Tree) -> Film:
    """A frame for each node, in the order of the book's recursion."""
    plan = sketch(tree, max_leaves=MOST_LEAVES)
    order = [number for number in tree.arrays.depth_first() if number in plan.boxes]
    frames, boxes = [], {}
    for number in order:
        node = Node(tree, number)
        boxes[number] = plan.boxes[number]
        for child in set(tree.arrays.children(number)) & plan.boxes.keys():
            box = plan.boxes[child]
            boxes[child] = Box(box.parent, box.edge, "?", f"n = {amount(Node(tree, child).size)}")
        caption = f"{node.name}{say('steps.dash')}{node.reason}"
        frames.append(
            Frame(caption, dict(sorted(boxes.items())), {number}, rows_of(node), choice_at(node))
        )
    return Film(lay_out(plan.boxes), frames, plan.note)


def rows_of(node: Node) -> list[str]:
    """Its rows, class by class."""
    batch, target = node.batch, node.tree.table.target
    lines = [say("steps.rows", size=amount(node.size))]
    if not isinstance(target, Classes):
        return [
            *lines,
            row_list(batch, batch.node == 0),
            say("steps.mean", mean=decimal(node.label)),
        ]
    present = batch.summary[:, 0].nonzero()[0]
    lines += [
        f"{target.classes[k]}{say('tree.colon')}{row_list(batch, batch.y == k, 6)}"
        for k in present[:3]
    ]
    return lines + ["…"] * (len(present) > 3)


def choice_at(node: Node) -> Chart | None:
    """The candidates, wherever the learner looked at them."""
    if node.tree.table.target.is_pure(node.batch.summary)[0] or not node.contenders:
        return None
    name = node.decisive
    winners = [i for i, candidate in enumerate(node.contenders) if candidate is node.winner]
    values = [candidate.figures[name] for candidate in node.contenders]
    return Chart(heading(name), node.contenders, values, winners, name in LEAST_WINS)


class Shrinking:
    """The top of a tree, laid out once, as it looks after any pruning."""

    def __init__(self, tree: Tree, keep: Collection[int] = ()) -> None:
        self.nodes, self.plan = tree.arrays, sketch(tree, keep, MOST_LEAVES)
        self.as_leaf = {
            number: box_of(Node(tree, number), as_leaf=True) for number in self.plan.boxes
        }
        sizes = {
            number: size_of(box, self.as_leaf[number]) for number, box in self.plan.boxes.items()
        }
        self.layout = lay_out(self.plan.boxes, sizes)

    def frame(
        self,
        caption: str,
        cut: Array,
        lit: Collection[int],
        facts: list[str],
        chart: Chart | None = None,
    ) -> Frame:
        """`cut` marks the nodes that are leaves or gone. A hidden node lights the box it is in."""
        present = np.append(True, ~cut[self.nodes.parent[1:]])
        unseen = present.copy()
        unseen[list(self.plan.boxes)] = False
        hidden = self.nodes.add_up(unseen)
        boxes = {
            number: self.as_leaf[number]
            if cut[number]
            else replace(box, hidden=int(hidden[number]) * bool(box.hidden))
            for number, box in self.plan.boxes.items()
            if present[number]
        }
        in_view = {max(boxes.keys() & self.nodes.path(number)) for number in lit}
        return Frame(caption, boxes, in_view, facts, chart)

    def film(self, frames: list[Frame], total: int) -> Film:
        skipped = say("steps.last", shown=len(frames), total=total) if total > len(frames) else ""
        return Film(
            self.layout, frames, say("tree.space").join(filter(None, [self.plan.note, skipped]))
        )


def folding(tree: Tree, alpha: float) -> Film:
    """A frame for each fold that Algorithm 5.4 considers, and one for the result."""
    top, folds = Shrinking(tree), list(consider_folds(tree, alpha))
    cut, leaves, frames = tree.arrays.is_leaf.copy(), tree.n_leaves, []
    total = float(cost(tree, alpha))
    for i, (number, before, after, folded) in enumerate(folds):
        children = tree.arrays.children(number)
        if len(folds) - i < MOST_FRAMES:
            words = {
                "node": Node(tree, number).name,
                "before": decimal(before),
                "after": decimal(after),
            }
            caption = say("steps.folded" if folded else "steps.kept", **words)
            chart = Chart(
                "C_α(T)", [say("steps.before"), say("steps.after")], [before, after], [int(folded)]
            )
            frames.append(
                top.frame(
                    caption,
                    cut,
                    [number, *children[:MOST_LEAVES]],
                    [f"α = {alpha:g}", f"|T| = {leaves}"],
                    chart,
                )
            )
        if folded:
            cut[number], leaves, total = True, leaves - len(children) + 1, after
    caption = say("steps.no_more_folds", leaves=leaves, cost=decimal(total))
    frames.append(
        top.frame(
            caption, cut, [], [f"α = {alpha:g}", f"|T| = {leaves}", f"C_α(T) = {decimal(total)}"]
        )
    )
    return top.film(frames, len(folds) + 1)


def weakening(path: Subtrees) -> Film:
    """A frame for each T_k of Algorithm 5.7, with the links that are cut next."""
    table, parent = path.table, path.tree.arrays.parent
    first_small = int((table["|T|"] <= MOST_LEAVES).argmax())
    top = Shrinking(path.tree, set((path.cut_in > first_small).nonzero()[0].tolist()))
    frames = []
    for k, alpha, leaves, C in table.iloc[-MOST_FRAMES:].itertuples():
        facts = [
            f"T{subscript(k)}{say('tree.colon')}α ≥ {decimal(alpha)}",
            f"|T| = {leaves}",
            f"C(T) = {decimal(C)}",
        ]
        if k == len(path) - 1:
            frames.append(
                top.frame(
                    say("steps.root_alone", alpha=decimal(alpha)), path.cut_in <= k, [], facts
                )
            )
            continue
        going = path.cut_in == k + 1
        weakest = (going & np.append(True, ~going[parent[1:]])).nonzero()[0][:MOST_LEAVES].tolist()
        names = say("steps.and").join(
            [Node(path.tree, t).name for t in weakest[:2]] + ["…"] * (len(weakest) > 2)
        )
        caption = say(
            "steps.weakest",
            k=subscript(k),
            next=subscript(k + 1),
            nodes=names,
            g=decimal(path.alphas[k + 1]),
        )
        frames.append(
            top.frame(caption, path.cut_in <= k, weakest, facts, weakest_few(path.trees[k]))
        )
    return top.film(frames, len(path))


def weakest_few(tree: Tree) -> Chart:
    inner = (~tree.arrays.is_leaf).nonzero()[0]
    g = link_figures(tree, inner)["g(t)"]
    few = g.argsort(kind="stable")[:6]
    names = [tree.condition(t) if t else say("tree.root") for t in inner[few]]
    return Chart(
        "g(t)", names, g[few].tolist(), (g[few] <= g.min() * (1 + TIE)).nonzero()[0].tolist(), True
    )


def subscript(number: int) -> str:
    return str(number).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))
