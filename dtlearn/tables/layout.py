"""Where the table starts in a file, and whether its first row names the columns."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import takewhile
from statistics import mode

from .values import NO_NUMBER, is_number

TOP_ROWS = 200  # enough to judge by

Rows = dict[int, list[str]]  # the cells of each line that has any, by line number


@dataclass(frozen=True)
class Layout:
    """The parts of a file, from the top: title lines, perhaps a header, then the data."""

    title_lines: list[int]
    header: list[str] | None
    first_rows: Rows
    width: int

    @property
    def start(self) -> int:
        """The line on which the data begin."""
        return min(self.first_rows)


def find_layout(top: Rows, skip: int | None, header: bool | None) -> Layout:
    """Judge the layout from the top rows, except where `skip` and `header` dictate it."""
    if not top:
        raise ValueError("the file is empty.")
    title = title_lines(top) if skip is None else [line for line in top if line <= skip]
    rows = {line: row for line, row in top.items() if line not in title}
    if not rows:
        raise ValueError(f"skip={skip} leaves no rows.")
    width = min(mode(map(len, rows.values())), max(map(extent, rows.values())))
    for line, row in rows.items():
        check_width(line, row, width)
    rows = {line: row[:width] for line, row in rows.items()}
    if header is None:
        header = starts_with_header(rows)
    names = rows.pop(min(rows)) if header else None
    if not rows:
        raise ValueError("the file has column names, but no rows under them.")
    return Layout(title, names, rows, width)


def title_lines(top: Rows) -> list[int]:
    """The leading lines that fill at most half a row, and are neither names nor data."""
    width = mode(len(row) for row in reversed(top.values()))
    rows = [row for row in top.values() if len(row) == width]
    full = max(map(filled, rows))
    seen = Counter(cell for row in rows for cell in set(row) if cell)

    def is_title(line: int) -> bool:
        row = top[line]
        has_a_class = len(row) == width and seen[row[-1]] > 1
        all_familiar = all(seen[cell] > 1 for cell in row if cell)
        mistyped_header = len(row) < len(row) + "".join(row).count("，") == width
        return filled(row) <= full / 2 and not (has_a_class or all_familiar or mistyped_header)

    return list(takewhile(is_title, top))


def filled(row: list[str]) -> int:
    """How many cells are not blank."""
    return len(row) - row.count("")


def extent(row: list[str]) -> int:
    """How many cells there are, leaving out blanks at the end."""
    return next((n for n in range(len(row), 0, -1) if row[n - 1].strip()), 0)


def check_width(line: int, row: list[str], width: int) -> None:
    """Refuse a row with too few cells, or too many."""
    if len(row) < width or extent(row) > width:
        raise ValueError(
            f"line {line}, which starts {row[0][:30]!r}, has {len(row)} "
            f"cell{'s' if len(row) > 1 else ''} where the other rows have {width}. "
            "Mend its separators and quotes, or delete it if it is not part of the table."
        )


def starts_with_header(rows: Rows) -> bool:
    """Whether the first row is unlike the rows under it. Each column has a vote."""
    line, first = next(iter(rows.items()))
    votes = Counter(vote(cell, below) for cell, *below in zip(*rows.values(), strict=True))
    if votes["name over numbers"] or not votes["data"]:
        return True
    positions = [str(position) for position in range(len(first))]  # pandas' default names
    if votes["name"] == votes["data"] or (first == positions and len(first) > 2):
        raise ValueError(
            f"line {line}, which starts {first[0]!r}, could be column names or data. "
            "Pass header=True or header=False, or give the columns clearer names."
        )
    return votes["name"] > votes["data"]


def vote(cell: str, below: list[str]) -> str | None:
    """What a column's top cell looks like, given the cells under it."""
    known = [other for other in below if other.casefold() not in NO_NUMBER]
    if cell.casefold() in NO_NUMBER or not known:
        return None
    if pattern(cell) in map(pattern, known):
        return "data"
    if sum(map(is_number, known)) > len(known) / 2:
        return "data" if is_number(cell) else "name over numbers"
    return "name" if len(set(known)) < len(known) else None


def pattern(cell: str) -> str:
    """A cell with its digits hidden, so that codes and dates of one kind are alike.

    >>> pattern("S01"), pattern("S17")
    ('S##', 'S##')
    """
    return re.sub(r"\d", "#", cell)
