"""What in a file is not data: a column that labels the rows, and rows that sum the others up."""

import re

import numpy as np
import pandas as pd

from ..trees.roles import TOTAL_HEADING, is_measurement
from .values import as_strings, integers_if_whole, is_number, normalized

ROW_NUMBER = re.compile(r"(0|[1-9]\d{0,14})(\.0*)?")  # not 007, whose zeros must stay
NUMBERED = re.compile(r"([^\W\d]*[ #-]??)(\d{1,15})(?:\.0*)?(\D*)")  # 7, D7, Day 7, 第7天


def counts_rows(column: pd.Series) -> bool:
    """Whether a column runs 1, 2, 3, ... or 0, 1, 2, ..., or D1, D2, D5, ...

    >>> [counts_rows(pd.Series(cells.split())) for cells in ["D8 D9 D10", "1K 2K 3K", "7 8 9"]]
    [True, False, False]
    """
    known = column.dropna()
    if (
        len(known) < 3
        or not known.is_unique
        or not (first := NUMBERED.fullmatch(str(known.iloc[0])))
    ):
        return False
    prefix, start, suffix = first[1], int(first[2]), first[3]
    cells = [m for m in map(NUMBERED.fullmatch, map(str, known)) if m and m[1] == prefix]
    if len(cells) < len(known) or any(m[3] != suffix for m in cells):
        return False
    numbers = [int(m[2]) for m in cells]
    if prefix or str(column.name).casefold() in ("rid", "tid"):  # then rows may have been left out
        return True
    # Amounts and years are real features.
    return not suffix and start <= 1 and numbers == list(range(start, start + len(numbers)))


def row_labels(column: pd.Series) -> pd.Index:
    """An ID column as an index: of integers, unless that would change how one is written."""
    if column.dtype == "category":
        column = as_strings(column)
        if column.notna().all() and all(map(ROW_NUMBER.fullmatch, column)):
            column = column.astype(float)
    return pd.Index(integers_if_whole(column)).rename(column.name or None)


def keep_counter_if_measured(table: pd.DataFrame, target: pd.Series) -> pd.DataFrame:
    """Numbers that count the rows are a feature after all, if a measurement may depend on them."""
    facts = table.attrs.get("reading", {})
    if facts.get("counter") and table.index.dtype.kind == "i" and is_measurement(target):
        table = table.reset_index().set_axis(pd.RangeIndex(1, len(table) + 1))
        table.attrs["reading"] = facts | {"id_column": None}
    return table


def without_summaries(columns: list[pd.Series]) -> tuple[list[pd.Series], list[int]]:
    """The columns without the totals and averages at their foot, and the lines of those."""
    lines: list[int] = []
    while len(columns[0]) > 2 and ends_in_summary(columns):
        lines.insert(0, int(columns[0].index[-1]))
        rest = [column.iloc[:-1] for column in columns]
        columns = [c.cat.remove_unused_categories() if c.dtype == "category" else c for c in rest]
    return columns, lines


def ends_in_summary(columns: list[pd.Series]) -> bool:
    """Whether the last row is headed Total or the like. "Average" may also be a credit rating."""
    headings = next(column for column in columns if pd.notna(column.iloc[-1]))
    heading, last = headings.iloc[-1], columns[-1].iloc[-1]
    if not TOTAL_HEADING.fullmatch(normalized(str(heading))) or (headings == heading).sum() > 1:
        return False
    numbers = pd.to_numeric(columns[-1].astype(object), errors="coerce")
    if numbers.notna().all() and not headings.is_unique:  # among categories, check the arithmetic
        above = numbers.iloc[:-1]
        return bool(np.isclose(numbers.iloc[-1], [above.sum(), above.mean()], rtol=0.02).any())
    return is_number(str(last)) or (columns[-1] == last).sum() < 2  # or else it has a class
