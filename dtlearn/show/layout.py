"""Where the boxes go. Graphviz places empty boxes of the right size, so it needs no fonts."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, NamedTuple

import graphviz

from ..messages import say
from .sketch import MOST_DEPTH, Box, Sketch, sketch
from .style import text_width

TITLE, CAPTION, EDGE = 12.0, 10.5, 10.5  # font sizes; all lengths are in points
LINE = 13.0  # from one caption to the next
LEAST_SCALE = 8 / CAPTION  # at which the smallest text has 8 points
SCREEN = 660.0  # the width of a notebook's outputs on a screen of 1366 × 768
BAR = 5.0
SPACING, BORDER = 13.0, 8.0


class Place(NamedTuple):
    """Where one box is."""

    x: float  # of the centre
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Layout:
    """Where every box is, by node number, and the size of the whole."""

    places: dict[int, Place]
    width: float
    height: float


def run_graphviz(source: str, output: str, program: str = "dot") -> bytes:
    """Run the Graphviz that comes inside pygraphviz."""
    try:
        from pygraphviz import AGraph
    except ImportError as error:
        raise ImportError(say("errors.no_pygraphviz", error=error)) from error
    return bytes(AGraph(string=source).draw(format=output, prog=program))


def captions(box: Box) -> list[str]:
    """The small lines below a box's title."""
    more = say("picture.hidden", count=box.hidden) if box.hidden else ""
    return [line for line in (box.caption, more) if line]


def size_of(*boxes: Box) -> tuple[float, float]:
    """The room for any of these."""
    widths = [text_width(box.title, TITLE) for box in boxes]
    widths += [text_width(line, CAPTION) for box in boxes for line in captions(box)]
    heights = [24 + LINE * len(captions(box)) + (BAR + 4) * bool(box.bar) for box in boxes]
    return max(26, *widths) + 16, max(heights)


def lay_out(boxes: dict[int, Box], sizes: dict[int, tuple[float, float]] | None = None) -> Layout:
    """A branch's label sits just above its box, so the two share one slot."""
    sizes = sizes or {t: size_of(box) for t, box in boxes.items()}
    slots = {t: max(sizes[t][0], text_width(box.edge, EDGE) + 6) for t, box in boxes.items()}
    centres = ask_graphviz(boxes, {t: (slots[t], sizes[t][1]) for t in boxes})
    centre_parents(centres, boxes, slots)

    left = min(x - slots[t] / 2 for t, (x, _) in centres.items())
    tallest: dict[float, float] = {}  # on each level
    for t, (_, y) in centres.items():
        tallest[y] = max(tallest.get(y, 0), sizes[t][1])
    places = {}
    for t, (x, y) in centres.items():
        lift = (tallest[y] - sizes[t][1]) / 2  # which lines up a level's boxes by their tops
        places[t] = Place(x - left + BORDER, y + BORDER + lift, *sizes[t])
    width = max(place.x + slots[t] / 2 for t, place in places.items()) + BORDER
    height = places[0].y + places[0].height / 2 + BORDER
    return Layout(places, width, height)


def extent(layout: Layout, note: str) -> tuple[float, float]:
    """The width and height of a drawing with this note below it."""
    return max(layout.width, text_width(note, EDGE) + 16), layout.height + 20 * bool(note)


def legible(
    tree: Any, keep: Collection[Any], max_leaves: int, room: tuple[float, float]
) -> tuple[Sketch, Layout]:
    """As much of a tree as can be read in so many points of width and height, or its first test."""
    max_depth = MOST_DEPTH
    while True:
        plan = sketch(tree, keep, max_leaves, max_depth)
        layout = lay_out(plan.boxes)
        width, height = (LEAST_SCALE * length for length in extent(layout, plan.note))
        n_inner = len({box.parent for box in plan.boxes.values()}) - 1
        n_leaves, depth = min(max_leaves, len(plan.boxes) - n_inner), plan.nodes[-1].depth
        if height > room[1] and depth > 1:
            max_depth = depth - 1
        elif width > room[0] and n_leaves > 2:
            max_leaves = max(2, min(n_leaves - 1, round(n_leaves * room[0] / width) + 1))
        else:
            return plan, layout


def ask_graphviz(
    boxes: dict[int, Box], sizes: dict[int, tuple[float, float]]
) -> dict[int, list[float]]:
    """Each box's centre, as [x, y]. Graphviz takes sizes in inches, and answers in points."""
    graph = graphviz.Digraph(node_attr={"shape": "box", "fixedsize": "true", "label": ""})
    graph.attr(ordering="out", nodesep=f"{SPACING / 72:.3f}", ranksep="0.5", splines="false")
    for t, box in boxes.items():
        width, height = sizes[t]
        graph.node(str(t), width=f"{width / 72:.3f}", height=f"{height / 72:.3f}")
        if box.parent >= 0:
            graph.edge(str(box.parent), str(t))
    nodes = json.loads(run_graphviz(graph.source, "json0"))["objects"]
    return {int(node["name"]): [float(v) for v in node["pos"].split(",")] for node in nodes}


def centre_parents(
    centres: dict[int, list[float]], boxes: dict[int, Box], slots: dict[int, float]
) -> None:
    """Graphviz leaves a parent anywhere above its children. Slide it towards their middle."""
    for number in reversed(boxes):
        x, y = centres[number]
        below = [centres[child][0] for child, box in boxes.items() if box.parent == number]
        if not below:
            continue
        middle = (below[0] + below[-1]) / 2
        for other, (other_x, other_y) in centres.items():
            clear = (slots[number] + slots[other]) / 2 + SPACING
            if other_y == y and other_x < x:
                middle = max(middle, other_x + clear)
            elif other_y == y and other_x > x:
                middle = min(middle, other_x - clear)
        centres[number][0] = middle
