"""Mark a student's class, which has `fit` and `predict`, by what it predicts.

Its tree can be of any make, so it is asked about every combination of a table's values. Trees that
agree on the table's own rows differ on those.
"""

import inspect
import math
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from itertools import product
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from ..formulas import TIE
from ..messages import say
from ..messages.phrases import shorten, with_commas
from ..trees.candidates import Choice
from ..trees.estimator import Learner, fresh
from ..verdict import Verdict
from .calls import LONGEST_ECHO, Call, in_words, quietly
from .trials import CLOSE, Marker
from .variants import accepted, gains_nothing
from .written_trees import leaf_outline


def is_model(thing: Any) -> bool:
    return hasattr(thing, "fit") and hasattr(thing, "predict")


def fitting(model: Any) -> Callable[..., Any]:
    """A function that fits a new copy of a model, or of a class, and takes what `fit` takes."""

    def new() -> Any:
        return model() if isinstance(model, type) else deepcopy(model)

    def fit(*arguments: Any) -> Any:
        (fitted := new()).fit(*arguments)
        return fitted

    fit.__signature__ = inspect.signature(new().fit)  # type: ignore[attr-defined]
    return fit


def model_marker(D: pd.DataFrame, learner: Learner) -> Marker:
    if getattr(learner, "alpha", ...) is not None:
        raise ValueError(say("check.pruned_model"))
    root, features = fresh(learner).fit(D).tree_.root.choice, D.columns[:-1]
    rows = pd.DataFrame(product(*(D[A].unique().tolist() for A in features)), columns=features)
    allowed = [answers(root, row, learner.epsilon) for row in rows.to_dict("records")]
    rows = rows[list(map(bool, allowed))].reset_index(drop=True)
    asked = list(filter(None, allowed))

    def mark(model: Any, call: Call) -> Verdict:
        variants = []
        try:
            with quietly():
                predicted = predictions(model, rows, like=call.values[0])
        except Exception as error:  # whatever the student's code raises is her result
            return Verdict(False, say("check.predict_raised", error=in_words(error)))
        if all(got is None for got in predicted):
            return Verdict(False, say("check.nothing"), answered=False)
        for row, got, right in zip(rows.to_dict("records"), predicted, asked, strict=True):
            if not (matches := [label for label in right if is_same(got, label)]):
                cells = with_commas(f"{A} = {value}" for A, value in row.items())
                got, expected = (
                    shorten(repr(got), LONGEST_ECHO),
                    repr(max(right, key=right.__getitem__)),
                )
                return Verdict(False, say("check.predicted", row=cells, got=got, right=expected))
            variants += ["zero_gain"] * (not right[matches[0]])
        return accepted("", variants)

    return mark


def answers(choice: Choice, row: dict[Any, Any], epsilon: float) -> dict[Any, bool] | None:
    """What a right tree may say of a row, each with whether it can without a stop at zero gain.

    None if the row may come to a node that has not seen its value, where programs rightly differ.
    """
    leaf = leaf_outline(choice)
    labels = leaf["labels"] if "labels" in leaf else [leaf["mean"]]
    if not choice.is_open or choice.best[0].score < epsilon - TIE:
        return dict.fromkeys(labels, True)
    found = dict.fromkeys(labels if gains_nothing(choice) else [], False)
    for candidate in choice.best:
        sides = zip(candidate.division.values, choice.after(candidate), strict=True)
        below = next((node for values, node in sides if row[candidate.feature] in values), None)
        if not (further := below and answers(below, row, epsilon)):
            return None
        found |= {label: by_book or found.get(label, False) for label, by_book in further.items()}
    return found


def predictions(model: Any, rows: pd.DataFrame, like: Any) -> list[Any]:
    """Ask in the type that it was fitted on: for all the rows at once, or else one at a time."""
    together = rows.to_numpy().tolist() if isinstance(like, list) else rows.to_numpy(copy=True)
    ways_apart = [list(together)]
    if isinstance(like, pd.DataFrame):
        together, ways_apart = rows.copy(), [*ways_apart, [row for _, row in rows.iterrows()]]
    failure = None
    try:
        got = np.ravel(np.array(model.predict(together), dtype=object)).tolist()
    except Exception as error:
        failure, got = error, []
    if len(got) == len(rows):
        return got
    for apart in ways_apart:
        with suppress(Exception):
            return [model.predict(row) for row in apart]
    if failure:
        raise failure
    return [got] * len(rows)  # too few or too many, and shown as it is


def is_same(got: Any, label: Any) -> bool:
    if isinstance(got, Real) and isinstance(label, Real):
        return math.isclose(got, label, abs_tol=CLOSE)
    return isinstance(got, str) and got == label
