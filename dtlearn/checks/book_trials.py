"""Try a student's version of one of book.py's functions on trees, against the original."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from numbers import Real
from typing import Any

import pandas as pd

from .. import book, quantities
from ..learners import C45, ID3, CARTClassifier, CARTRegressor, as_tree
from ..messages import say
from ..messages.phrases import shorten
from ..pruning import cost
from ..verdict import Verdict
from .calls import LONGEST_ECHO, Call, literal
from .traps import traps
from .trials import Marker, Trial, marker
from .variants import as_nested

# These take a table, and so are tried as the library's own would be.
TWINS: dict[Any, Any] = {
    book.entropy: quantities.entropy,
    book.gain: quantities.gain,
    book.gain_ratio: quantities.gain_ratio,
    book.gini: quantities.gini,
    book.id3: ID3,
    book.c45: C45,
    book.cart: CARTClassifier,
    book.regression_tree: CARTRegressor,
}
UNDEFINED = {book.gain_ratio: "constant"}  # the trap on which the formula as printed is 0/0
ALPHAS = 0.5, 1, 1.5, 2, 2.5, 4  # 1 and 2 are what some folds cost exactly

Arguments = tuple[str, list[tuple[str, Any]]]  # some arguments, and in words what they are


def as_in_the_book(original: Any, trials: list[Trial]) -> list[Trial]:
    """A twin's trials, with only the call that the original takes, and the tables that it can."""
    answerable = (trial for trial in trials if trial.trap != UNDEFINED.get(original))
    return [replace(trial, calls=trial.calls[:1]) for trial in answerable]


def on_id3(D: pd.DataFrame) -> Iterator[Arguments]:
    T = book.id3(D)
    for alpha in ALPHAS:
        yield tree_in_words("id3", T), [("T", T), literal(alpha)]


def on_cart(D: pd.DataFrame) -> Iterator[Arguments]:
    if (T := book.cart(D)).children:
        yield tree_in_words("cart", T), [("T", T)]


def on_cart_and_alpha(D: pd.DataFrame) -> Iterator[Arguments]:
    for words, tree in on_cart(D):
        yield from ((words, [*tree, literal(alpha), ("gini", book.gini)]) for alpha in ALPHAS)


def on_tests(D: pd.DataFrame) -> Iterator[Arguments]:
    for A in D.columns[:-1]:
        for a in D[A].unique().tolist() * (D[A].nunique() > 1):
            test = f"equal_to({A!r}, {a!r})", book.equal_to(A, a)
            yield "", [test, ("D", D), ("gini", book.gini)]
            yield "", [test, ("D", D), ("entropy", book.entropy)]


def tree_in_words(algorithm: str, T: book.Node) -> str:
    return say("check.given_tree", algorithm=algorithm, tree=book.to_dict(T))


ARGUMENTS: dict[Any, Callable[[pd.DataFrame], Iterator[Arguments]]] = {
    book.cost: on_id3,
    book.prune: on_id3,
    book.after: on_tests,
    book.g: on_cart,
    book.cut: on_cart_and_alpha,
    book.weakest_links: on_cart,
}


def book_trials(original: Any) -> Iterator[list[Trial]]:
    yield [
        Trial(trap, D, [call := Call(arguments)], book_marker(original, call, D), words)
        for trap, D in traps().items()
        for words, arguments in ARGUMENTS[original](D)
    ]


def book_marker(original: Any, call: Call, D: pd.DataFrame) -> Marker:
    if original is book.cost:  # as a quantity, which knows its slips
        T, alpha = call.values
        return marker(cost(as_tree(book.to_dict(T), D), alpha))
    if isinstance(right := original(*call.values), float):
        return marker(right)

    def mark(got: Any, _: Call) -> Verdict:
        shown, expected = shorten(repr(plainly(got)), LONGEST_ECHO), repr(plainly(right))
        is_right = plainly(got) == plainly(right)
        return Verdict(is_right, say("check.returned", got=shown, expected=expected))

    return mark


def plainly(result: Any) -> Any:
    """With trees as nested dicts and numbers to three places, to compare and to show."""
    if isinstance(result, list | tuple):
        return [plainly(item) for item in result]
    return round(float(result), 3) + 0.0 if isinstance(result, Real) else as_nested(result)
