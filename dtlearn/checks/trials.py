"""The questions put to a student's function, and how what it returns is marked."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from numbers import Integral, Real
from typing import Any

import pandas as pd

from .. import quantities
from ..messages import say
from ..messages.phrases import decimal, shorten
from ..quantities import Quantity
from ..trees.estimator import Learner
from ..trees.tree import Tree
from ..verdict import Verdict, describe, target_of
from .calls import LONGEST_ECHO, Call, of_feature, of_learner, of_table
from .traps import traps
from .variants import accepted, as_nested
from .written_trees import check_tree

OF_A_FEATURE = "conditional_entropy", "gain", "split_information", "gain_ratio"
QUANTITIES = "entropy", *OF_A_FEATURE, "gini", "error_rate", "squared_error"
CLOSE = 0.0005  # a function may round its result to three places

Marker = Callable[[Any, Call], Verdict]  # of what a function returns, when it is called so


@dataclass(frozen=True)
class Trial:
    """One question for a function, and each way in which it might want to be asked."""

    trap: str
    table: pd.DataFrame
    calls: list[Call]
    mark: Marker
    given: str = ""  # in words, any argument that is not a part of the table


def quantity_trials(name: str, coded: bool) -> Iterator[list[Trial]]:
    """A list for each thing that the name may mean, as Gini(D) and Gini(D,A) are both `gini`."""
    quantity, tables = getattr(quantities, name), traps(name == "squared_error", coded).items()
    features = [(trap, D, A) for trap, D in tables for A in D.columns[:-1]]

    def of_splits(variants: list[str], **how: Any) -> list[Trial]:
        return [
            Trial(
                trap, D, of_feature(D, A), marker(quantity(D, A, categorical=[A], **how), variants)
            )
            for trap, D, A in features
        ]

    def of_tests(keyword: str, pivots: Callable[[list[Any]], list[Any]]) -> list[Trial]:
        return [
            Trial(trap, D, of_feature(D, A, s), marker(quantity(D, A, **{keyword: s})))
            for trap, D, A in features
            for s in pivots(sorted(set(D[A].tolist())))
        ]

    if name not in OF_A_FEATURE:
        yield [Trial(trap, D, of_table(D), marker(quantity(D))) for trap, D in tables]
    if name == "squared_error":
        yield of_tests("cut", cuts_to_try)
    elif name != "entropy":
        yield of_splits([])
    if name == "gini":
        yield of_splits(["multiway"], multiway=True)
        yield of_tests("value", list)


def cuts_to_try(values: list[float]) -> list[float]:
    """Between the values, and on them."""
    return [s for low, high in pairwise(values) for s in ((low + high) / 2, low)]


def marker(right: float, variants: list[str] | None = None) -> Marker:
    """For a function that returns a number."""

    def mark(got: Any, _: Call) -> Verdict:
        is_number = isinstance(got, Real) and not isinstance(got, bool)
        if is_number and math.isclose(got, right, abs_tol=CLOSE):
            return accepted("", variants or [])
        shown = decimal(got) if is_number else shorten(repr(got), LONGEST_ECHO)
        words = [say("check.returned", got=shown, expected=decimal(right))]
        wrong = target_of(right).slips if is_number and isinstance(right, Quantity) else {}
        slips = [name for name, value in wrong.items() if math.isclose(got, value, abs_tol=CLOSE)]
        if slips:
            words.append(describe(slips))
        elif is_number and not math.isfinite(got):
            words.append(say("check.not_finite"))
        return Verdict(False, "\n".join(words), slips)

    return mark


def learner_trials(
    learner: Learner, coded: bool, marker_for: Callable[[pd.DataFrame, Learner], Marker]
) -> Iterator[list[Trial]]:
    """For code that grows a tree. A CART may take codes as categories, or cut them as numbers."""
    tables = traps(learner.impurity.name == "squared_error", coded).items()
    readings = [with_categories, pd.DataFrame] if coded and learner.binary else [with_categories]
    for read in readings:
        yield [Trial(trap, D, of_learner(D), marker_for(read(D), learner)) for trap, D in tables]


def tree_marker(D: pd.DataFrame, learner: Learner) -> Marker:
    def mark(got: Any, call: Call) -> Verdict:
        nested = got.to_dict() if isinstance(got, Tree) else as_nested(got)
        answer = with_names(nested, D.columns[:-1].tolist()) if call.numbers_columns else nested
        verdict = check_tree(answer, D, learner)
        returned = say("check.returned_tree", got=shorten(repr(nested), LONGEST_ECHO))
        return replace(verdict, message=f"{returned}\n{verdict.message}", answered=True)

    return mark


def with_categories(D: pd.DataFrame) -> pd.DataFrame:
    """The table, with any codes declared as categories."""
    return D.astype(dict.fromkeys(D.iloc[:, :-1].select_dtypes("integer"), "category"))


def with_names(nested: Any, features: list[Any]) -> Any:
    """A nested dict, with a name for each feature that it gives by its place."""
    if not (isinstance(nested, Mapping) and len(nested) == 1):
        return nested
    [(feature, branches)] = nested.items()
    if isinstance(feature, Integral) and int(feature) < len(features):
        feature = features[int(feature)]
    if isinstance(branches, Mapping):
        branches = {key: with_names(subtree, features) for key, subtree in branches.items()}
    return {feature: branches}
