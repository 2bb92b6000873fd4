"""Which column of a table is the class, which only labels the rows, and which are features."""

import re
import warnings
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like

from ..engine.cells import refuse_repeated_names
from ..engine.columns import NUMBERS, encode, floats, kind_of
from ..engine.table import Table
from ..engine.targets import Classes, Numbers, Response
from ..formulas import Array
from ..messages import say
from ..messages.errors import check_column
from ..messages.phrases import setting, some, with_commas

Names = Sequence[Hashable] | None

MOST_CLASSES = 1000  # every node keeps a count of each
MOST_COUNTS = 200_000_000  # rows times classes: the search counts every class at every cut
ID_NAME = re.compile(
    r"""
    .* (编号|序号|学号|編號|序號|學號) .*
    | (?i: id | no\.? | nr\.? | number | index | idx | row | \# | unnamed:\ 0 | )
    | (?i: (row|sample|case|serial|student) [\ _]? (id|no\.?|number) | .+ [\ _] id )
    | .* [a-z] I[dD]
    """,
    re.VERBOSE,
)
COUNT_NAME = re.compile(
    r"""
    counts? | cnt | n | freq(uency)?\.?
    | [计計频頻人个個次][数數] | [数數]量 | ([样樣]本|[实實]例|[记記][录錄])[数數]量?
    | ((number|num|no\.?|\#) [\ _]? (of[\ _])?)? (instances|examples|samples|records|cases|rows)
    """,
    re.VERBOSE | re.IGNORECASE,
)
TOTAL_HEADING = re.compile(
    r"((grand |sub)?totals?|sum|average|avg|mean"
    r"|[合总總小] ?[计計]|总和|平均[值分数]?|均值)[ .:：]*"
)


def is_margin(label: object, counts: Array, others: Array) -> bool:
    """Whether a row or column of counts is headed Total, or All, and is the sum of the others."""
    headed = label == "All" or TOTAL_HEADING.fullmatch(str(label).casefold())
    return bool(headed) and np.array_equal(counts, others.sum(axis=0))


def names_an_id(name: Hashable) -> bool:
    """Whether a column's name says that it only numbers the rows.

    >>> [names_an_id(name) for name in ["编号", "ID", "PassengerId", "x", "humid"]]
    [True, True, True, False, False]
    """
    return isinstance(name, str) and ID_NAME.fullmatch(name.strip()) is not None


def too_many_values(n_values: int, n_known: int) -> bool:
    """Whether a text column names its rows, as tickets do, rather than sorting them into groups.

    >>> too_many_values(681, 891), too_many_values(20, 60), too_many_values(14, 14)
    (True, False, False)
    """
    return n_values >= 20 and n_known < 3 * n_values


def is_measurement(target: pd.Series) -> bool:
    """Whether a target is measured: it has fractions, or most of its numbers differ.

    >>> [is_measurement(pd.Series(y)) for y in ([4.5, 4.75], [120, 95, 310], [0, 1, 2, 2])]
    [True, True, False]
    """
    known = target.dropna()
    if kind_of(known) not in NUMBERS:
        return False
    values = np.unique(known.to_numpy(dtype=float))
    has_fractions = bool((values != values.round()).any())
    varied = len(values) > max(2, len(known) / 2) or len(values) > 200
    repeated_digits = len(values) < len(known) and set(values.tolist()) <= set(range(10))
    return has_fractions or (varied and not repeated_digits)


def check_is_frame(frame: object) -> None:
    if not isinstance(frame, pd.DataFrame):
        raise TypeError(say("errors.not_a_table", kind=type(frame).__name__))


def check_frame(frame: pd.DataFrame) -> None:
    """Refuse what cannot be a table to learn from."""
    check_is_frame(frame)
    if frame.empty:
        raise ValueError(say("errors.no_columns" if len(frame) else "errors.no_rows"))
    refuse_repeated_names(frame)


def column_of(frame: pd.DataFrame, name: Hashable | None) -> pd.Series:
    """The column with this name; with none, the last."""
    name = frame.columns[-1] if name is None else name
    check_column(name, frame.columns)
    return frame[name]


def class_of(frame: pd.DataFrame, name: Hashable | None) -> pd.Series:
    """The same for a class. A last column that seems to count the rows must be named to be one."""
    labels = column_of(frame, name)
    if name is None and (holds_counts(labels) or is_crosstab(frame)):
        raise ValueError(say("errors.counts_as_class", name=labels.name))
    return labels


def is_crosstab(frame: pd.DataFrame) -> bool:
    """Whether both axes are named, all cells are integers, and the last column hardly repeats."""
    if not (frame.index.name and frame.columns.name):
        return False
    are_integers = all(dtype.kind in "iu" for dtype in frame.dtypes)
    return are_integers and frame.iloc[:, -1].nunique() > len(frame) / 2


def holds_counts(cells: pd.Series) -> bool:
    """Whether a column is of whole numbers, and is named as counts are."""
    is_named_so = COUNT_NAME.fullmatch(str(cells.name)) is not None
    return is_named_so and cells.dtype.kind in "iuf" and bool((cells.dropna() % 1 == 0).all())


def features_of(frame: pd.DataFrame, target: Hashable) -> list[pd.Series]:
    """Every column but the target."""
    bare = pd.DataFrame(frame) if frame.attrs else frame  # or pandas copies them into each column
    if not (features := [cells for name, cells in bare.items() if name != target]):
        raise ValueError(say("errors.no_features", name=target))
    return features


def listed(categorical: Any, columns: pd.Index) -> list[Hashable]:
    """The columns that `categorical` names. A lone name, or a position, will do."""
    if categorical is None:
        return []
    found = []
    for name in categorical if is_list_like(categorical) else [categorical]:
        is_position = isinstance(name, int | np.integer) and not isinstance(name, bool)
        if is_position and name not in columns and 0 <= name < len(columns):
            name = columns[name]
        check_column(name, columns)
        found.append(name)
    return found


def encode_table(
    frame: pd.DataFrame,
    labels: pd.Series,
    features: list[pd.Series],
    regression: bool,
    categorical: Names = None,
    guess_codes: bool = False,
) -> Table:
    """Encode these columns of a frame, leaving out a first one that only numbers the rows.

    Codes are guessed only where neither `categorical` nor the table's file has said what is what.
    """
    target = Numbers(labels) if regression else Classes(labels)
    if features:
        refuse_too_many_classes(target)
    named, numeric = listed(categorical, frame.columns), frame.attrs.get("numeric", ())
    row_ids = None
    if len(features) > 1 and features[0].name not in named and is_id(features[0]):
        row_ids, features = features[0].copy(), features[1:]

    columns, codes = [], np.empty((len(features), len(frame)), dtype=np.int32)
    for i, cells in enumerate(features):
        guess = guess_codes and categorical is None and cells.name not in numeric
        column, codes[i] = encode(cells, cells.name in named, guess)
        columns.append(column)
    if all(len(column.values) < 2**7 for column in columns):
        codes = codes.astype(np.int8)  # a quarter of the memory, and quicker to pick from
    index, given, counted = frame.index.copy(), frame.columns.copy(), "counted" in frame.attrs
    return Table(columns, codes, target, index, given, row_ids, counted)


def is_id(cells: pd.Series) -> bool:
    return names_an_id(cells.name) and len(cells) > 1 and cells.is_unique


def refuse_too_many_classes(target: Response) -> None:
    n, rows = len(target.classes), len(target.y)
    if n > MOST_CLASSES or n * rows > MOST_COUNTS:
        limits = {"most": MOST_CLASSES, "most_counts": MOST_COUNTS}
        raise ValueError(say("errors.too_many_classes", name=target.name, n=n, rows=rows, **limits))


def refuse_measured_class(labels: pd.Series) -> None:
    """Whole numbers such as prices would give a class to nearly every row."""
    if kind_of(labels) in NUMBERS and np.array_equal(y := floats(labels), y.round()):
        n, fix = labels.nunique(), setting("categorical", [labels.name])
        if n > 200 or too_many_values(n, len(labels)):
            fields = {"name": labels.name, "n": n, "rows": len(labels), "fix": fix}
            raise ValueError(say("errors.measured_class", **fields))


def warn_of_names(table: Table) -> None:
    """A category that hardly repeats, such as a name, fits the training rows and nothing else."""
    names = []
    for feature in (~table.numeric & (table.n_values >= 10)).nonzero()[0]:
        n_values = table.n_values[feature]
        counts = np.bincount(table.codes[feature], minlength=n_values)[:n_values]
        present, known = int(np.count_nonzero(counts)), int(counts.sum())
        if too_many_values(present, known) or present == len(table.index) >= 10:
            names.append(table.names[feature])
    if names:
        warnings.warn(say("errors.like_names", names=some(names)), stacklevel=4)


def column_notes(table: Table) -> list[str]:
    """A sentence on a column left out as an ID, and one on numbers taken as categories."""
    notes = [] if table.row_ids is None else [say("tree.id_column", name=table.row_ids.name)]
    if guessed := [column.name for column in table.columns if column.guessed]:
        names, fix = with_commas(guessed, most=6), setting("categorical", [])
        notes.append(say("tree.codes", names=names, fix=fix))
    return notes


def target_notes(table: Table) -> list[str]:
    """A sentence on classes that might be measurements: several numbers, and not just digits."""
    target = table.target
    if getattr(target.dtype, "kind", "O") not in "iuf":
        return []
    doubtful = len(target.classes) > 2 and target.classes.max() > max(9, len(target.classes))
    return [say("tree.as_classes", name=target.name, n=len(target.classes))] if doubtful else []
