"""Weka's ARFF: declarations of the columns, and then much the same as CSV."""

import re

QUOTED = r"""'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*" """.strip()
RELATION = re.compile(r"(?:\s*+%.*\n)*+\s*@relation\s", re.IGNORECASE)
ATTRIBUTE = re.compile(rf"^[ \t]*@attribute\s+({QUOTED}|[^\s{{]+)\s*(\S+)", re.I | re.MULTILINE)
DATA = re.compile(r"^[ \t]*@data\b.*", re.IGNORECASE | re.MULTILINE)
COMMENT = re.compile(rf"({QUOTED})|%.*")  # in quotes, % starts no comment
QUOTED_CELL = re.compile(rf"(?:^|(?<=,))[ \t]*({QUOTED})", re.MULTILINE)
SPARSE_OR_WEIGHTED = re.compile(r"^[ \t]*\{|\{[\d.]+\}[ \t]*$", re.MULTILINE)
NUMERIC_TYPES = ("numeric", "real", "integer")


def is_arff(text: str) -> bool:
    """Whether the text opens by declaring a relation."""
    return RELATION.match(text) is not None


def arff_to_csv(text: str) -> tuple[str, list[str]]:
    r"""The same table as CSV, each row still on its line, and the columns that are not numeric.

    >>> arff_to_csv("@relation r\n@attribute a real\n@attribute b {'x y'}\n@data\n1,'x y'")
    ('\n\n\n"a","b"\n1,"x y"', ['b'])
    """
    head, *data = DATA.split(COMMENT.sub(r"\1", text), maxsplit=1)
    attributes = [(unquoted(name), kind.lower()) for name, kind in ATTRIBUTE.findall(head)]
    if not (attributes and data):
        raise ValueError("an ARFF file needs @attribute lines, and then a line @data.")
    if SPARSE_OR_WEIGHTED.search(data[0]):
        raise ValueError("this ARFF file is sparse, or has weights. Save it from Weka as CSV.")
    header = ",".join(csv_quoted(name) for name, _ in attributes)
    rows = QUOTED_CELL.sub(lambda cell: csv_quoted(unquoted(cell[1])), data[0])
    categories = [name for name, kind in attributes if not kind.startswith(NUMERIC_TYPES)]
    return "\n" * head.count("\n") + header + rows, categories


def unquoted(word: str) -> str:
    """A name or value without ARFF's quotes and backslashes."""
    return re.sub(r"\\(.)", r"\1", word[1:-1]) if word[0] in "'\"" else word


def csv_quoted(text: str) -> str:
    """A name or value in CSV's quotes."""
    return '"' + text.replace('"', '""') + '"'
