"""Weka's ARFF: declarations of the columns, and then much the same as CSV."""

import re

from ..messages import say

QUOTED = r"""'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*" """.strip()
OPENING_LINE = re.compile(r"(?:\s*+%.*\n)*+\s*@relation\s", re.IGNORECASE)
ATTRIBUTE = re.compile(rf"^[ \t]*@attribute\s+({QUOTED}|[^\s{{]+)\s*(\S+)", re.I | re.MULTILINE)
DATA = re.compile(r"^[ \t]*@data\b.*", re.IGNORECASE | re.MULTILINE)
COMMENT = re.compile(rf"({QUOTED})|%.*")  # in quotes, % starts no comment
COMMA_OR_TAB = re.compile(rf"({QUOTED})|(?<=\S)[ \t]*[,\t][ \t]*(?=\S)")
QUOTED_CELL = re.compile(rf"(?:^|(?<=,))[ \t]*({QUOTED})", re.MULTILINE)
SPARSE_OR_WEIGHTED = re.compile(r"^[ \t]*\{|\{[\d.]+\}[ \t]*$", re.MULTILINE)
NUMERIC_TYPES = ("numeric", "real", "integer")


def is_arff(text: str) -> bool:
    """Whether the text opens by declaring a relation."""
    return OPENING_LINE.match(text) is not None


def arff_to_csv(text: str) -> tuple[str, dict[str, bool]]:
    r"""The same table as CSV, each row still on its line, and whether each column is numeric.

    >>> arff_to_csv("@relation r\n@attribute a real\n@attribute b {'x y'}\n@data\n1,'x y'")
    ('\n\n\n"a","b"\n1,"x y"', {'a': True, 'b': False})
    """
    head, *data = DATA.split(COMMENT.sub(r"\1", text), maxsplit=1)
    attributes = [(unquoted(name), kind.lower()) for name, kind in ATTRIBUTE.findall(head)]
    if not (attributes and data):
        raise ValueError(say("unreadable.arff_parts"))
    if SPARSE_OR_WEIGHTED.search(data[0]):
        raise ValueError(say("unreadable.arff_sparse"))
    header = ",".join(csv_quoted(name) for name, _ in attributes)
    rows = COMMA_OR_TAB.sub(lambda match: match[1] or ",", data[0])
    rows = QUOTED_CELL.sub(lambda cell: csv_quoted(unquoted(cell[1])), rows)
    is_numeric = {name: kind.startswith(NUMERIC_TYPES) for name, kind in attributes}
    return "\n" * head.count("\n") + header + rows, is_numeric


def unquoted(word: str) -> str:
    """A name or value without ARFF's quotes and backslashes."""
    return re.sub(r"\\(.)", r"\1", word[1:-1]) if word[0] in "'\"" else word


def csv_quoted(text: str) -> str:
    """A name or value in CSV's quotes."""
    return '"' + text.replace('"', '""') + '"'
