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
MARGIN = 8.0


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
    graph = graphviz.Digraph(
        graph_attr={"ordering": "out", "nodesep": "0.12", "ranksep": "0.56", "splines": "false"},
        node_attr={"shape": "box", "fixedsize": "true", "label": ""},
    )
    for number, box in boxes.items():
        width, height = max(sizes[number][0], text_width(box.edge, EDGE) + 6), sizes[number][1]
        graph.node(str(number), width=f"{width / 72:.3f}", height=f"{height / 72:.3f}")
        if box.parent >= 0:
            graph.edge(str(box.parent), str(number))
    laid: dict[str, Any] = json.loads(run_graphviz(graph.source, "json0"))

    centres = {
        int(node["name"]): [float(v) for v in node["pos"].split(",")] for node in laid["objects"]
    }
    tallest: dict[float, float] = {}
    for number, (_, y) in centres.items():
        tallest[y] = max(tallest.get(y, 0), sizes[number][1])
    places = {  # the boxes of one level are lined up by their tops
        number: Place(x + MARGIN, y + MARGIN + (tallest[y] - sizes[number][1]) / 2, *sizes[number])
        for number, (x, y) in centres.items()
    }
    width, height = (float(v) + 2 * MARGIN for v in laid["bb"].split(",")[2:])
    return Layout(places, width, height)
