"""The ways in which students' functions take a table, and how to call one in each."""

import inspect
import io
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from typing import Any

import pandas as pd

from ..messages.phrases import shorten

LONGEST_ECHO = 200  # characters shown of what a function returned or raised


@dataclass(frozen=True)
class Call:
    """Some arguments, each under the words in which a student would type it."""

    arguments: list[tuple[str, Any]]
    numbers_columns: bool = False  # whether the function knows features by their places

    @property
    def values(self) -> list[Any]:
        return [value for _, value in self.arguments]

    def written(self, name: str) -> str:
        return f"{name}({', '.join(words for words, _ in self.arguments)})"

    def fits(self, function: Callable[..., Any]) -> bool:
        try:
            inspect.signature(function).bind(*self.values)
        except TypeError:
            return False
        except ValueError:  # a built-in function need not say what it takes
            pass
        return True


@contextmanager
def quietly() -> Iterator[None]:
    """Hold back what a student's code prints, since it is called many times."""
    with redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
        yield


def in_words(error: Exception) -> str:
    return shorten(f"{type(error).__name__}: {error}", LONGEST_ECHO)


def literal(value: Any) -> tuple[str, Any]:
    return repr(value), value


def pieces(D: pd.DataFrame) -> dict[str, tuple[str, Any]]:
    """The table and its parts, in each of the usual types."""
    *features, target = D.columns
    X, y = D[features], D[target]
    return {
        "D": ("D", D),
        "rows": ("D.values.tolist()", D.to_numpy().tolist()),
        "array": ("D.values", D.to_numpy()),
        "X": (f"D[{features!r}]", X),
        "X_rows": (f"D[{features!r}].values.tolist()", X.to_numpy().tolist()),
        "X_array": (f"D[{features!r}].values", X.to_numpy()),
        "y": (f"D[{target!r}]", y),
        "y_list": literal(y.tolist()),
        "y_array": (f"D[{target!r}].values", y.to_numpy()),
        "features": literal(features),
        "columns": literal([*features, target]),
        "places": literal(list(range(len(features)))),
        "target": literal(target),
        "empty": literal([]),  # in which some versions of 《机器学习实战》 collect what they test
    }


def calls(
    forms: list[str], given: Mapping[str, tuple[str, Any]], numbers_columns: bool = False
) -> list[Call]:
    """A call for each form, which lists its arguments' names among those given."""
    return [Call([given[name] for name in form.split()], numbers_columns) for form in forms]


def of_table(D: pd.DataFrame) -> list[Call]:
    """For an impurity."""
    return calls(["D", "D target", "y", "y_list", "y_array", "rows", "array"], pieces(D))


def of_feature(D: pd.DataFrame, A: str, *pivot: Any) -> list[Call]:
    """For the score of a split. A two-way test also has its value or its cut."""
    given = pieces(D) | {
        "A": literal(A),
        "place": literal(D.columns.get_loc(A)),
        "x": (f"D[{A!r}]", D[A]),
        "x_list": literal(D[A].tolist()),
        "x_array": (f"D[{A!r}].values", D[A].to_numpy()),
        "s": literal(pivot[0] if pivot else None),
    }
    forms = ["D A s", "D A s target", "x y s", "X y A s", "x_list y_list s", "x_array y_array s"]
    forms += ["rows place s", "array place s", "X_array y_array place s"]
    return calls(forms if pivot else [form.replace(" s", "") for form in forms], given)


def of_learner(D: pd.DataFrame) -> list[Call]:
    """For a function that grows a tree, or a class's `fit`."""
    by_name = ["D", "D features", "D target", "D features target", "D target features"]
    by_name += ["X y", "X y features", "rows features", "rows columns", "rows features empty"]
    by_name += ["array features", "X_array y_array features", "X_rows y_list features"]
    by_place = ["X_array y_array", "X_rows y_list", "rows", "array", "rows places"]
    by_place += ["X_array y_array places"]
    given = pieces(D)
    return calls(by_name, given) + calls(by_place, given, numbers_columns=True)
