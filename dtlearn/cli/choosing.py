"""Which of a table's columns `dtlearn solve` learns from."""

import re

import pandas as pd

from ..messages import say
from ..messages.errors import check_column
from ..messages.phrases import setting, some
from ..tables import describe_reading, from_counts
from ..tables.labels import keep_counter_if_measured
from ..trees.roles import holds_counts, too_many_values

OptionValues = list[str] | None  # an option's values, if it was given


def choose_columns(
    data: pd.DataFrame,
    target: str | None,
    ignore: OptionValues,
    keep: OptionValues,
    categorical: OptionValues,
    counts: OptionValues,
) -> tuple[pd.DataFrame, OptionValues, list[str]]:
    """The columns to use, the class last; the categorical ones; and what the reader should know."""
    known = [*data.columns, *filter(None, [data.index.name])]
    ignored, categories = split_names(ignore, known), split_names(categorical, known)
    counted = split_names(counts, known)
    wanted = [*split_names(keep, known), *categories, *counted, *filter(None, [target])]
    check_choice(known, wanted, ignored)
    if target in counted:
        raise ValueError(say("counts.as_target", name=target))
    if (labels := data.index.name) in wanted:
        data = with_labels_as_column(data)
    data = data.drop(columns=ignored, errors="ignore")  # an ID column is out already
    if counted:
        data = from_counts(data, counted)
    else:
        refuse_counts(data.drop(columns=wanted))
    target = target or next((name for name in data.columns[::-1] if name != labels), "")
    if target not in data.columns:
        raise ValueError(say("command.nothing_left"))
    if data.index.name not in (None, *ignored):
        data = keep_counter_if_measured(data, data[target])
    data, notes = without_names(data, target, wanted)
    return data, categories if categorical else None, describe_reading(data) + notes


def without_names(
    data: pd.DataFrame, target: str, wanted: list[str]
) -> tuple[pd.DataFrame, list[str]]:
    """The features that can be learnt from and then the class, with a note on any left out."""
    features = [name for name in data if name != target]
    sparse = [name for name in features if name not in wanted and names_the_rows(data[name])]
    notes = [say("solve.left_out", names=some(sparse), way=setting("keep", sparse))]
    if len(sparse) == len(features):
        raise ValueError(notes[0] if sparse else say("command.nothing_left"))
    used = [name for name in features if name not in sparse]
    return data[[*used, target]], notes if sparse else []


def check_choice(known: list[str], wanted: list[str], ignored: list[str]) -> None:
    """Refuse a name that no column has, and one that is both wanted and ignored."""
    for name in ignored + wanted:
        check_column(name, known)
        if name in ignored and name in wanted:
            raise ValueError(say("command.used_and_ignored", name=name))


def with_labels_as_column(data: pd.DataFrame) -> pd.DataFrame:
    """The rows' labels as a column. Not the first, which a learner would take for an ID again."""
    data = data.assign(**{data.index.name: data.index}).rename_axis(None)
    data.attrs.get("reading", {}).update(id_column=None, counter=None)
    return data


def refuse_counts(data: pd.DataFrame) -> None:
    """Ask about a column of whole numbers that is named as counts are."""
    for name, column in data.items():
        if holds_counts(column):
            ways = {"counts": setting("counts", name), "keep": setting("keep", name)}
            raise ValueError(say("counts.or_feature", name=name, **ways))


def names_the_rows(column: pd.Series) -> bool:
    """Whether a column is of names, tickets or the like, on which a tree learns nothing."""
    return column.dtype.kind == "O" and too_many_values(column.nunique(), column.count())


def split_names(values: OptionValues, known: list[str]) -> list[str]:
    """The names in an option. Commas divide them, except within a column's own name.

    >>> split_names(["a, b", "size, cm"], ["a", "b", "size, cm"])
    ['a', 'b', 'size, cm']
    """
    groups = ([value] if value in known else re.split("[,，、]", value) for value in values or [])
    return [name.strip() for group in groups for name in group if name.strip()]
