"""From a table that says how many rows there are of each kind, to the rows themselves."""

from collections.abc import Hashable, Sequence

import numpy as np
import pandas as pd

from ..messages import say
from ..messages.errors import check_column
from ..messages.phrases import in_rows
from ..trees.roles import check_is_frame, is_id, is_margin

MAX_ROWS = 1_000_000


def from_counts(table: pd.DataFrame, counts: str | Sequence[Hashable]) -> pd.DataFrame:
    """Each row as many times as its count says, up to 1,000,000 in all.

    `counts` names the column of counts, or one such column for each class. Then the class is a
    new last column, Y, or Y' if a feature has that name.

    >>> cars = pd.DataFrame({"car": ["family", "sports"], "C0": [1, 2], "C1": [1, 0]})
    >>> from_counts(cars, ["C0", "C1"])
          car   Y
    1  family  C0
    2  family  C1
    3  sports  C0
    4  sports  C0
    """
    check_is_frame(table)
    names = list(dict.fromkeys(counts)) if pd.api.types.is_list_like(counts) else [counts]
    sizes = np.array([whole_counts(table, name) for name in names]).T  # [row, class]
    if not 0 < sizes.sum() <= MAX_ROWS:
        raise ValueError(say("counts.total", total=sizes.sum(), most=MAX_ROWS))
    kinds = features_among(table.drop(columns=names), sizes)
    if any(is_margin(cell, sizes[-1], sizes[:-1]) for cell in kinds.iloc[-1]):
        sizes[-1] = 0
    cells = np.repeat(np.arange(sizes.size), sizes.astype(int).ravel())
    row, column = np.divmod(cells, len(names))
    rows = kinds.iloc[row].set_axis(pd.RangeIndex(1, len(row) + 1)).rename_axis(columns=None)
    if len(names) > 1:
        name = "Y"
        while name in rows.columns:  # some books call their features X, Y and Z
            name += "'"
        rows[name] = pd.Index(names)[column]
    rows.attrs["counted"] = True
    return rows


def whole_counts(table: pd.DataFrame, name: Hashable) -> np.ndarray:
    """A column of counts, as floats, which cannot overflow when they are added."""
    check_column(name, table.columns)
    numbers = pd.to_numeric(table[name].astype(str), errors="coerce").astype(float)
    bad = table[name][~((numbers >= 0) & (numbers % 1 == 0))]
    if len(bad):
        raise ValueError(say("counts.not_a_count", name=name, rows=in_rows(bad.index)))
    return numbers.to_numpy()


def features_among(kinds: pd.DataFrame, sizes: np.ndarray) -> pd.DataFrame:
    """The columns without totals and IDs. If none is left, the index holds the features."""
    unwanted = [name for name in kinds if is_margin(name, kinds[name].to_numpy(), sizes.T)]
    unwanted += [name for name in kinds.columns[:-1][:1] if is_id(kinds[name])]
    kinds = kinds.drop(columns=unwanted)
    if kinds.columns.empty:  # as in a crosstab
        kinds = kinds.reset_index()
        kinds.attrs.get("reading", {}).update(id_column=None, counter=None)
    return kinds
