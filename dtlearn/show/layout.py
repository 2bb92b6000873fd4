"""Where the boxes go. Graphviz places empty boxes of the right size, so it needs no fonts."""

import json
from dataclasses import dataclass
from typing import Any, NamedTuple

import graphviz

from ..messages import say
from .sketch import Box
from .style import text_width

TITLE, CAPTION, EDGE = 12.0, 9.0, 10.5  # font sizes; all lengths are in points
BAR = 5.0
GAP, MARGIN = 13.0, 8.0


class Place(NamedTuple):
    x: float  # of the centre
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Layout:
    places: dict[int, Place]
    width: float
    height: float


def run_graphviz(source: str, output: str, program: str = "dot") -> bytes:
    """Run the Graphviz that comes inside pygraphviz."""
    try:
        from pygraphviz import AGraph
    except ImportError as error:
        raise ImportError(
            f"drawing needs pygraphviz, which did not load ({error}). On Debian or Ubuntu: "
            "apt install libx11-6 libxext6 libxrender1 libglib2.0-0 libexpat1"
        ) from error
    return bytes(AGraph(string=source).draw(format=output, prog=program))


def captions(box: Box) -> list[str]:
    """The small lines below a box's title."""
    more = say("picture.hidden", count=box.hidden) if box.hidden else ""
    return [line for line in (box.caption, more) if line]


def size_of(*boxes: Box) -> tuple[float, float]:
    """The room for any of these."""
    widths = [text_width(box.title, TITLE) for box in boxes]
    widths += [text_width(line, CAPTION) for box in boxes for line in captions(box)]
    heights = [24 + 12 * len(captions(box)) + (BAR + 4) * bool(box.bar) for box in boxes]
    return max(26, *widths) + 16, max(heights)


def lay_out(boxes: dict[int, Box], sizes: dict[int, tuple[float, float]] | None = None) -> Layout:
    """A branch's label sits just above its box, so the two share one slot."""
    sizes = sizes or {number: size_of(box) for number, box in boxes.items()}
    slots = {n: max(sizes[n][0], text_width(box.edge, EDGE) + 6) for n, box in boxes.items()}
    graph = graphviz.Digraph(
        graph_attr={
            "ordering": "out",
            "nodesep": f"{GAP / 72:.3f}",
            "ranksep": "0.56",
            "splines": "false",
        },
        node_attr={"shape": "box", "fixedsize": "true", "label": ""},
    )
    for number, box in boxes.items():
        graph.node(
            str(number), width=f"{slots[number] / 72:.3f}", height=f"{sizes[number][1] / 72:.3f}"
        )
        if box.parent >= 0:
            graph.edge(str(box.parent), str(number))
    laid: dict[str, Any] = json.loads(run_graphviz(graph.source, "json0"))

    centres = {
        int(node["name"]): [float(v) for v in node["pos"].split(",")] for node in laid["objects"]
    }
    centre_parents(centres, boxes, slots)
    left = min(x - slots[number] / 2 for number, (x, _) in centres.items())
    tallest: dict[float, float] = {}
    for number, (_, y) in centres.items():
        tallest[y] = max(tallest.get(y, 0), sizes[number][1])
    places = {  # the boxes of one level are lined up by their tops
        number: Place(
            x - left + MARGIN, y + MARGIN + (tallest[y] - sizes[number][1]) / 2, *sizes[number]
        )
        for number, (x, y) in centres.items()
    }
    width = max(place.x + slots[number] / 2 for number, place in places.items()) + MARGIN
    height = places[0].y + places[0].height / 2 + MARGIN
    return Layout(places, width, height)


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
            clear = (slots[number] + slots[other]) / 2 + GAP
            if other_y == y and other != number:
                middle = (
                    max(middle, other_x + clear) if other_x < x else min(middle, other_x - clear)
                )
        centres[number][0] = middle
