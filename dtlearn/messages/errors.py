"""The refusals that many callers share."""

import difflib
from collections.abc import Collection, Hashable
from math import inf
from numbers import Integral, Real
from typing import Any

from . import in_terminal, say
from .phrases import described, parameter, some


def check_column(name: Any, columns: Collection[Hashable]) -> None:
    """Refuse the name of a column that is not there, and suggest the likeliest thing meant."""
    if not isinstance(name, Hashable):
        raise TypeError(say("errors.not_a_name", given=described(name), columns=some([*columns])))
    if name not in columns:
        by_text = {str(column).casefold(): column for column in columns}
        if close := difflib.get_close_matches(str(name).casefold(), by_text, n=1, cutoff=0.5):
            raise KeyError(say("errors.did_you_mean", name=name, close=by_text[close[0]]))
        raise KeyError(say("errors.no_column", name=name, columns=some([*columns])))


def check_switch(name: str, value: Any) -> None:
    """Refuse anything but True or False. A 0 may well be meant as a number."""
    if type(value).__name__ != "bool":  # Python's or NumPy's
        raise ValueError(say("errors.true_or_false", name=name, value=described(value)))


def check_number(
    name: str, value: Any, kind: type = Real, least: float = 0, optional: bool = False
) -> None:
    """Refuse a parameter that is out of range."""
    if value is None and optional:
        return
    if isinstance(value, bool) or not (isinstance(value, kind) and value >= least):  # type: ignore[operator]
        key = "errors.whole_number" if kind is Integral else "errors.number"
        if least == -inf:
            key = "errors.any_number"
        or_none = say("errors.or_none") if optional and not in_terminal() else ""
        fields = {"name": parameter(name), "least": least, "value": described(value)}
        raise ValueError(say(key, or_none=or_none, **fields))
