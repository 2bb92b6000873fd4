"""Try a student's own function on small tables, in whichever way it wants to be called."""

import inspect
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from numbers import Real
from statistics import mean
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .. import book, quantities
from ..messages import say
from ..messages.phrases import with_commas
from ..trees.estimator import fresh
from ..verdict import Verdict, is_blank
from .book_trials import ARGUMENTS, TWINS, as_in_the_book, book_trials
from .calls import Call, in_words, quietly
from .models import fitting, is_model, model_marker
from .trials import QUANTITIES, Trial, learner_trials, quantity_trials, tree_marker
from .variants import accepted


class Reply(NamedTuple):
    """What came of one call."""

    verdict: Verdict
    ended: bool  # without an error


def check_function(function: Any, reference: Any) -> Verdict:
    """Try a function against a quantity such as `dt.entropy`, or a learner such as `dt.ID3()`.

    It may take a DataFrame whose last column is the class, a list of lists with a list of names,
    or `(X, y)`. A learner returns a nested dict, or is a class with `fit` and `predict`. The
    reference may also be a function of `book`, such as `book.prune`.

    >>> def my_gini(labels):
    ...     return 1 - (labels.value_counts(normalize=True) ** 2).sum()
    >>> dt.check_function(my_gini, dt.gini).correct
    True
    """
    if is_blank(function):
        return Verdict(False, say("check.function_blank"), answered=False)
    if not (callable(function) or is_model(function)):
        raise TypeError(say("errors.not_a_function", kind=type(function).__name__))
    name, runs = name_of(function), []
    called, caller = (fitting(function), f"{name}.fit") if is_model(function) else (function, name)
    for trials, form in ways_to_ask(called, caller, reference, is_model(function)):
        runs.append(run := [attempt(called, caller, trial, trial.calls[form]) for trial in trials])
        if all(verdict.correct for verdict, _ in run):
            count = len({trial.trap for trial in trials})
            variants = [variant for verdict, _ in run for variant in verdict.variants]
            return accepted(say("check.function_right", name=name, count=count), variants)
    if any(not any(verdict.answered for verdict, _ in run) for run in runs):
        return Verdict(False, say("check.function_blank"), answered=False)
    # The way in which it does best is taken to be the one that it was written for.
    best = max(runs, key=standing)
    return replace(next(verdict for verdict, _ in best if not verdict.correct), answered=True)


def standing(run: list[Reply]) -> tuple[float, bool]:
    return mean(verdict.correct for verdict, _ in run), any(ended for _, ended in run)


def ways_to_ask(
    function: Any, name: str, reference: Any, by_predictions: bool
) -> Iterator[tuple[list[Trial], int]]:
    """Each list of trials, with the place among their calls of each that the function can take."""
    usual, fits_any = [], False
    for coded in False, True:
        for trials in trials_for(reference, by_predictions, coded):
            usual += [call.written(name) for call in trials[0].calls[:2] if not coded]
            for form, call in enumerate(trials[0].calls):
                if call.fits(function) and (not coded or isinstance(call.values[0], np.ndarray)):
                    fits_any = True
                    yield trials, form
    if not fits_any:
        raise TypeError(say("errors.not_callable_as", calls=with_commas(dict.fromkeys(usual))))


def trials_for(reference: Any, by_predictions: bool, coded: bool) -> Iterator[list[Trial]]:
    if inspect.isfunction(reference) and reference in TWINS:
        lists = trials_for(TWINS[reference], by_predictions, coded)
        return (as_in_the_book(reference, trials) for trials in lists)
    if not (inspect.isfunction(reference) or isinstance(reference, str | Real)):
        return learner_trials(
            fresh(reference), coded, model_marker if by_predictions else tree_marker
        )
    if by_predictions:
        raise TypeError(say("errors.not_a_learner", kind=type(reference).__name__))
    if reference in ARGUMENTS:
        return book_trials(reference)
    if reference in [getattr(quantities, name) for name in QUANTITIES]:
        return quantity_trials(reference.__name__, coded)  # type: ignore[union-attr]
    raise TypeError(say("errors.no_reference"))


def attempt(function: Any, name: str, trial: Trial, call: Call) -> Reply:
    copies, ended = deepcopy(call.values), False
    nothing = Verdict(False, say("check.nothing"), answered=False)
    try:
        with quietly():
            got = function(*copies)
    except NotImplementedError:  # what nbgrader leaves in place of a solution
        found = nothing
    except RecursionError:
        found = Verdict(False, say("check.endless"))
    except Exception as error:  # whatever the student's code raises is her result
        words = [say("check.raised", error=in_words(error))]
        if isinstance(error, IndexError | ValueError) and has_used_up_names(call, copies):
            words.append(say("check.shared_names"))
        found = Verdict(False, "\n".join(words))
    else:
        found = nothing if got is None or got is ... else trial.mark(got, call)
        ended = True
    if found.correct and (what := changed(call.values[0], copies[0])):
        found = Verdict(False, say(f"check.changed_{what}"))
    trap = say(f"check.trap_{trial.trap}")
    where = say("check.function_wrong", call=call.written(name), trap=trap)
    message = "\n".join(filter(None, [where, trial.given, found.message]))
    return Reply(replace(found, message=message, table=trial.table), ended)


def has_used_up_names(call: Call, copies: list[Any]) -> bool:
    """Whether a list of features has been emptied, as happens when all the branches share one."""
    pairs = zip(call.values, copies, strict=True)
    return any(isinstance(before, list) and before and not after for before, after in pairs)


def changed(before: Any, after: Any) -> str | None:
    """What a function has spoilt of its first argument. A list of names is its own to use up."""
    if isinstance(before, book.Node):
        return "tree" if book.to_dict(before) != book.to_dict(after) else None
    if isinstance(before, pd.DataFrame):
        return None if before.equals(after) else "table"
    is_rows = isinstance(before, list) and isinstance(before[0], list)
    return "table" if is_rows and sorted(map(repr, before)) != sorted(map(repr, after)) else None


def name_of(function: Any) -> str:
    function = getattr(function, "func", function)  # through functools.partial
    if is_model(function):
        return f"{getattr(function, '__name__', type(function).__name__)}()"
    return str(getattr(function, "__name__", "f")).replace("<lambda>", "f")
