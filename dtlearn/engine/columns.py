"""Decide whether a column holds categories or numbers, and encode it as small integers."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from ..formulas import Array
from ..messages import say
from ..messages.phrases import in_rows, setting
from .arrays import renumber

NUMBERS = {"integer", "floating", "mixed-integer-float", "decimal"}
DATES = {"datetime64", "datetime", "date", "timedelta64", "timedelta", "time", "period"}
MOST_CODES = 4
PUNCTUATION = " .,;:。，；'\""  # that a file may leave around a label


@dataclass(frozen=True, eq=False)
class Column:
    """What a feature's codes stand for: code i is values[i], and len(values) is a missing cell.

    Categories come in order of first appearance, or as a pandas Categorical declares them.
    Numbers are sorted, so their codes are ranks: 0.7, 0.2, 0.7 becomes 1, 0, 1.
    """

    name: Hashable
    values: Array
    numeric: bool  # whether it is cut at thresholds
    dtype: Any  # as it was given
    guessed: bool = False  # whether numbers were taken for category codes

    @cached_property
    def code_of(self) -> dict[Any, int]:
        """Each category's code."""
        return {value: code for code, value in enumerate(self.values)}

    @cached_property
    def codes_by_spelling(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for code, value in enumerate(self.values):
            found[spelling(value)].append(code)
        return dict(found)

    def find(self, value: Any) -> int | None:
        """The code of this very category, or of the only one that differs just in type or case."""
        if value in self.code_of:
            return self.code_of[value]
        alike = self.codes_by_spelling.get(spelling(value), [])
        return alike[0] if len(alike) == 1 else None

    def respelt(self, unknown: list[Any]) -> list[Any]:
        """Those of these values that are known ones with other punctuation around them."""
        bare = {text.strip(PUNCTUATION) for text in self.codes_by_spelling} if unknown else set()
        unlike = [value for value in unknown if spelling(value) not in self.codes_by_spelling]
        return [value for value in unlike if spelling(value).strip(PUNCTUATION) in bare]

    def decode(self, codes: Array) -> Any:
        """The cells that these codes stand for."""
        cells = pd.api.extensions.take(
            self.values, np.where(codes < len(self.values), codes, -1), allow_fill=True
        )
        return pd.Series(cells, dtype=cells.dtype).astype(self.dtype).array


def as_number(value: Any) -> float | None:
    """The number that a value is, or spells. True and False are words."""
    try:
        return None if isinstance(value, bool | np.bool_) else float(value)
    except (TypeError, ValueError):
        return None


def spelling(value: Any) -> str:
    """A value without the differences of type and of letter case.

    >>> [spelling(value) for value in (True, "TRUE ", 2, "2.0")]
    ['true', 'true', '2.0', '2.0']
    """
    number = as_number(value)
    return str(value if number is None else number).strip().casefold()


def native(value: Any) -> Any:
    """A Python value in place of a NumPy one."""
    return value.item() if isinstance(value, np.generic) else value


def kind_of(cells: pd.Series) -> str:
    """What pandas makes of a column's cells: 'floating', 'string', 'mixed' and so on."""
    return "floating" if cells.dtype.kind == "f" else str(infer_dtype(cells, skipna=True))


def looks_like_codes(values: Array, codes: Array) -> bool:
    """Whether sorted distinct numbers count up from 0 or 1, are few, and repeat."""
    if not (0 < len(values) <= MOST_CODES and values[0] in (0, 1)):
        return False
    return bool((np.diff(values) == 1).all() and (codes < len(values)).sum() > len(values))


def encode(cells: pd.Series, categorical: bool, guess_codes: bool) -> tuple[Column, Array]:
    """A column's meaning, and the code of each cell."""
    kind = "categorical" if categorical else kind_of(cells)
    if kind in NUMBERS:
        values, codes = encode_numbers(cells)
        if not (guess_codes and looks_like_codes(values, codes)):
            return Column(cells.name, values, True, cells.dtype), codes
    elif kind in DATES:
        fix = setting("categorical", [cells.name])
        raise ValueError(say("errors.dates", name=cells.name, fix=fix))
    elif kind.startswith("mixed"):
        refuse_mixture(cells)
    values, codes = encode_categories(cells)
    return Column(cells.name, values, False, cells.dtype, kind in NUMBERS), codes


def floats(cells: pd.Series) -> Array:
    """A column of numbers as float64, with NaN for a missing cell."""
    return np.asarray(cells.to_numpy(dtype=float, na_value=np.nan))


def encode_numbers(cells: pd.Series) -> tuple[Array, Array]:
    """The sorted distinct numbers, and each cell's rank among them."""
    numbers = floats(cells)
    if cells.dtype == np.int64 and np.ptp(numbers) < 8 * len(numbers):  # no need to sort
        steps, ranks = renumber((numbers - numbers.min()).astype(np.intp), int(np.ptp(numbers)) + 1)
        return numbers.min() + steps, ranks
    if np.isinf(numbers).any():
        where = in_rows(cells.index[np.isinf(numbers)])
        raise ValueError(say("errors.infinite", name=cells.name, where=where))
    # NaN becomes infinity, which also sorts last, but more quickly.
    values, codes = np.unique(np.fmin(numbers, np.inf), return_inverse=True)
    return values[:-1] if values[-1] == np.inf else values, codes


def encode_categories(cells: pd.Series) -> tuple[Array, Array]:
    """The distinct values as plain Python objects, and each cell's place among them."""
    if isinstance(cells.dtype, pd.CategoricalDtype):
        codes, found = cells.array.codes.astype(np.intp), cells.array.categories
    else:
        codes, found = factorize(cells)
    values = np.empty(len(found), dtype=object)
    values[:] = [int(v) if isinstance(v, float) and v.is_integer() else native(v) for v in found]
    codes[codes < 0] = len(values)
    return values, codes


def factorize(cells: pd.Series) -> tuple[Array, Any]:
    """Each cell's code (-1 if it is missing), and the values in order of first appearance."""
    # A bare array is much quicker to hash than pandas' wrapper around it.
    wrapped = getattr(cells.dtype, "storage", None) == "python" or cells.dtype in (int, object)
    array = np.asarray(cells.array) if wrapped else cells
    try:
        codes, found = pd.factorize(array, size_hint=64)  # a small hash table stays in the cache
    except TypeError:
        raise TypeError(say("errors.not_one_value", name=cells.name)) from None
    return codes, found


def refuse_mixture(cells: pd.Series) -> None:
    """Numbers among text are most often a numeric column with a typo, so do not guess."""
    known = cells.dropna()
    is_number = np.array([isinstance(cell, Real) for cell in known])
    if is_number.any():
        odd = known[is_number if is_number.mean() < 0.5 else ~is_number]
        where, fix = in_rows(odd.index[:1]), setting("categorical", [cells.name])
        fields = {"name": cells.name, "value": odd.iloc[0], "where": where, "fix": fix}
        raise ValueError(say("errors.mixture", **fields))
