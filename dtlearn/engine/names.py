"""What a column's name says, and how errors speak of columns, rows and parameters."""

import difflib
import re
from collections.abc import Hashable, Sequence
from numbers import Integral, Real
from typing import Any

ID_NAME = re.compile(
    r"""
    .* (编号|序号|学号|編號|序號|學號) .*
    | (?i: id | no\.? | nr\.? | number | index | idx | row | \# | unnamed:\ 0 | )
    | (?i: (row|sample|case|serial|student) [\ _]? (id|no\.?|number) | .+ [\ _] id )
    | .* [a-z] I[dD]
    """,
    re.VERBOSE,
)


def names_an_id(name: Hashable) -> bool:
    """Whether a column's name says that it only numbers the rows.

    >>> [names_an_id(name) for name in ["编号", "ID", "PassengerId", "x", "humid"]]
    [True, True, True, False, False]
    """
    return isinstance(name, str) and ID_NAME.fullmatch(name.strip()) is not None


def some(items: Sequence[Any], most: int = 8) -> str:
    """A list as prose, kept short.

    >>> some([4, 9]), some(range(100), most=3)
    ('4 and 9', '0, 1, 2 and 97 more')
    """
    words = [repr(str(item)) if isinstance(item, str) else str(item) for item in items[:most]]
    if len(items) > most:
        words.append(f"{len(items) - most:,} more")
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def in_rows(labels: Sequence[Any]) -> str:
    """Where something is wrong: 'in row 4', or 'in rows 4 and 9'."""
    return f"in row{'s' if len(labels) > 1 else ''} {some(labels)}"


def no_such_column(name: Hashable, columns: Sequence[Hashable]) -> KeyError:
    """The error for a column that is not there, with the likeliest thing meant."""
    by_text = {str(column).casefold(): column for column in columns}
    close = difflib.get_close_matches(str(name).casefold(), by_text, n=1, cutoff=0.5)
    hint = f"Did you mean {by_text[close[0]]!r}?" if close else f"It has {some(columns)}."
    return KeyError(f"no column {name!r} in this table. {hint}")


def check_number(
    name: str, value: Any, kind: type = Real, least: float = 0, optional: bool = False
) -> None:
    """Refuse a parameter that is out of range."""
    if value is None and optional:
        return
    if isinstance(value, bool) or not (isinstance(value, kind) and value >= least):  # type: ignore[operator]
        noun = "a whole number" if kind is Integral else "a number"
        raise ValueError(
            f"{name} must be {noun} from {least} up{', or None' * optional}, not {value!r}."
        )
