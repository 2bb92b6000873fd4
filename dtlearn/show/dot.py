"""A tree as a Graphviz graph, for Graphviz itself to render and for users to restyle."""

import os
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import graphviz

from .layout import captions, run_graphviz
from .sketch import MOST_LEAVES, sketch
from .style import ink_on

FONTS = "Microsoft YaHei,Heiti TC,Noto Sans CJK SC,sans-serif"  # for Windows, a Mac, and the rest


class Digraph(graphviz.Digraph):
    """A graphviz.Digraph that needs no `dot` program.

    It replaces only the three calls by which `pipe`, `render` and `view` would start one.
    """

    def _pipe_lines(self, engine: str, format: str, *_: Any, **options: Any) -> bytes:
        output = ":".join(filter(None, [format, options["renderer"], options["formatter"]]))
        with quiet_fontconfig():
            return run_graphviz(self.source, output, "nop" if options["neato_no_op"] else engine)

    def _pipe_lines_string(self, *arguments: Any, encoding: str, **options: Any) -> str:
        return self._pipe_lines(*arguments, **options).decode(encoding)

    def _render(self, engine: str, format: str, source_file: str, **options: Any) -> str:
        file = Path(options["outfile"] or f"{source_file}.{format}")
        if options["raise_if_result_exists"] and file.exists():
            raise graphviz.FileExistsError(file)
        file.write_bytes(self._pipe_lines(engine, format, **options))
        return str(file)

    def __repr__(self) -> str:
        return str(self.source)

    def _repr_mimebundle_(self, *_: Any, **__: Any) -> dict[str, str]:
        """An SVG inside an img is shown even in a notebook that is not yet trusted."""
        picture = b64encode(self.pipe("svg")).decode()
        return {
            "text/html": f'<img alt="Graphviz" src="data:image/svg+xml;base64,{picture}">',
            "text/plain": repr(self),
        }


@contextmanager
def quiet_fontconfig() -> Iterator[None]:
    """pygraphviz's own fontconfig grumbles, from C, about a Linux system's newer settings."""
    stderr = os.dup(2)
    with Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(stderr, 2)
        os.close(stderr)


def dot_text(text: str) -> str:
    """Text that Graphviz shows as it is."""
    return str(graphviz.escape(text.replace("&", "&amp;")))


def to_graphviz(tree: Any, *, max_leaves: int = MOST_LEAVES) -> Digraph:
    r"""A Tree, a fitted learner or a nested dict as a `graphviz.Digraph`. `.source` is its DOT.

    >>> print(dt.to_graphviz({"windy": {"true": "no"}}).source)
    digraph {...
        0 [label=windy]
        1 [label=no fillcolor="#E69F00" fontcolor="#1A1A1A" style="filled,rounded"]
        0 -> 1 [label=true]
    }
    """
    plan = sketch(tree, max_leaves=max_leaves)
    font = {"fontname": FONTS}
    graph = Digraph(
        graph_attr={"ordering": "out"}, node_attr={"shape": "box", **font}, edge_attr=font
    )
    for number, box in plan.boxes.items():
        label = graphviz.nohtml(r"\n".join(map(dot_text, [box.title, *captions(box)])))
        look = {}
        if box.fill:
            look = {"style": "filled,rounded", "fillcolor": box.fill, "fontcolor": ink_on(box.fill)}
        graph.node(str(number), label, **look)
        if box.parent >= 0:
            graph.edge(str(box.parent), str(number), graphviz.nohtml(dot_text(box.edge)))
    if plan.note:
        graph.attr(label=plan.note, **font)
    return graph
