"""Where the table starts in a file, and whether its first row names the columns."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from statistics import mode

from ..messages import say
from ..messages.phrases import setting
from .values import NO_NUMBER, cell_text, is_number

# Enough to judge by: 200 rows, or 20 of a wide table, and the columns at either end.
MOST_ROWS, FEWEST_ROWS, MOST_CELLS, END_COLUMNS = 200, 20, 20_000, 25

Records = Iterable[tuple[int, Sequence[object]]]  # each row of a file, with its line number
NumberedRows = dict[int, list[str]]  # the cells of each line that has any, by line number


@dataclass(frozen=True)
class FileLayout:
    """The parts of a file, from the top: title lines, perhaps a header, then the data."""

    skip: int  # the title's last line
    header: list[str] | None
    first_rows: NumberedRows
    width: int

    @property
    def start(self) -> int:
        """The line on which the data begin."""
        return min(self.first_rows)


def find_layout(records: Records, skip: int | None, header: bool | None) -> FileLayout:
    """Judge the layout from the top rows, except where `skip` and `header` dictate it."""
    top = top_rows(record for record in records if record[0] > (skip or 0))
    if not top:
        raise ValueError(say("unreadable.skipped_all" if skip else "unreadable.empty", skip=skip))
    title = title_lines(top) if skip is None else []
    rows = {line: row for line, row in top.items() if line not in title}
    if lacks_a_corner(rows):
        rows[min(rows)] = ["", *rows[min(rows)]]
    width = min(mode(map(len, rows.values())), max(map(used_width, rows.values())))
    for line, row in rows.items():
        check_width(line, row, width)
    rows = {line: row[:width] for line, row in rows.items()}
    if header is None:
        header = starts_with_header(rows)
    names = rows.pop(min(rows)) if header else None
    if not rows:
        raise ValueError(say("unreadable.no_rows"))
    return FileLayout(skip or max(title, default=0), names, rows, width)


def top_rows(records: Records) -> NumberedRows:
    """The first rows that are not blank, as text."""
    top: NumberedRows = {}
    for line, cells in records:
        if any(row := list(map(cell_text, cells))):
            top[line] = row
        if len(top) >= min(MOST_ROWS, max(FEWEST_ROWS, MOST_CELLS // max(len(row), 1))):
            break
    return top


def title_lines(top: NumberedRows) -> list[int]:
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

    # A title may hold separators of its own. Then only a clear header below can tell it apart.
    misfits = list(takewhile(lambda line: len(top[line]) != width or is_title(line), top))
    votes = header_votes([row for line, row in top.items() if line not in misfits])
    clear = not votes["data"] and (votes["name over numbers"] or votes["name"] > width / 2)
    return misfits if clear and len(misfits) <= 3 else list(takewhile(is_title, top))


def lacks_a_corner(rows: NumberedRows) -> bool:
    """Whether the rows are numbered in a column that the header skips, as R and pandas print."""
    first, *below = rows.values()
    numbers = [row[0] for row in below if used_width(row) == used_width(first) + 1]
    counting = ([str(start + i) for i in range(len(below))] for start in (0, 1))
    return len(below) > 1 and numbers in counting


def filled(row: list[str]) -> int:
    """How many cells are not blank."""
    return len(row) - row.count("")


def used_width(row: list[str]) -> int:
    """How many cells there are, leaving out blanks at the end."""
    return next((n for n in range(len(row), 0, -1) if row[n - 1].strip()), 0)


def check_width(line: int, row: list[str], width: int) -> None:
    """Refuse a row with too few cells, or too many."""
    if len(row) < width or used_width(row) > width:
        cells = say("unreadable.cells" if len(row) > 1 else "unreadable.cell", count=len(row))
        raise ValueError(say("unreadable.width", line=line, start=row[0][:30], has=cells, n=width))


def starts_with_header(rows: NumberedRows) -> bool:
    """Whether the first row is unlike the rows under it. Each column has a vote."""
    line, first = next(iter(rows.items()))
    votes = header_votes(list(rows.values()))
    if votes["name over numbers"] or not votes["data"]:
        return True
    like_pandas = len(first) > 2 and first == [str(i) for i in range(len(first))]  # 0, 1, 2
    too_close = votes["data"] <= votes["name"] <= 2 * votes["data"]
    new_class = vote(first[-1], [row[-1] for row in rows.values() if row != first]) == "name"
    if too_close or (new_class and votes["data"] > votes["name"]) or like_pandas:
        ways = {"yes": setting("header", True), "no": setting("header", False)}
        raise ValueError(say("unreadable.header_or_data", line=line, start=first[0], **ways))
    return votes["name"] > votes["data"]


def header_votes(rows: list[list[str]]) -> Counter[str | None]:
    """What the columns make of the first row. Its copies have no say: files get joined."""
    others = [row for row in rows if row != rows[0] and len(row) == len(rows[0])]
    columns = list(zip(*rows[:1], *others, strict=True))
    del columns[END_COLUMNS:-END_COLUMNS]
    return Counter(vote(cell, below) for cell, *below in columns)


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
