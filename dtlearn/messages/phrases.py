"""How numbers, lists, rows and settings are written within a message or a display."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from . import in_terminal, printable, say


def decimal(value: float, places: int = 3) -> str:
    """Three decimals, or three significant digits for a number that those would blur.

    >>> decimal(0.25163), decimal(-1e-17), decimal(0.0014)
    ('0.252', '0.000', '0.0014')
    """
    if abs(value) < 1e-12:
        return f"{0:.{places}f}"
    hidden = abs(value) < 5 * 10**-places or abs(value) >= 1e15
    return f"{value:.{places}g}" if hidden else f"{value:.{places}f}"


def amount(value: float) -> str:
    """A count of rows, which is fractional when a row has been shared among branches.

    >>> amount(5.0), amount(7 + 14 / 15)
    ('5', '7.933')
    """
    return str(round(value)) if abs(value - round(value)) < 1e-9 else decimal(value)


def first_few(items: Iterable[object], most: int) -> list[str]:
    """The first items as text, and then "…" if there are more.

    >>> first_few(range(100), most=2)
    ['0', '1', '…']
    """
    words = [str(item) for item in islice(items, most + 1)]
    return words if len(words) <= most else [*words[:most], "…"]


def with_commas(items: Iterable[object], most: int = 10) -> str:
    """The first few items, with the language's own comma between them."""
    return say("tree.comma").join(first_few(items, most))


def shorten(text: object, most: int = 32) -> str:
    """A label on one line, of bounded length."""
    line = printable(text)
    return line if len(line) <= most else f"{line[: most - 9]}…{line[-8:]}"


def described(value: Any) -> str:
    """What the reader passed, for an error: itself if that is short, and otherwise its type.

    >>> described("0.3"), described(dt.load("loan")), described(dt.ID3)
    ("'0.3'", 'DataFrame', 'ID3')
    """
    if isinstance(value, type):
        return value.__name__
    text = repr(value)
    is_short = len(text) <= 40 and "\n" not in text
    return shorten(text, 40) if is_short or isinstance(value, str) else type(value).__name__


def class_counts(counts: Mapping[Any, float], most: int = 10) -> str:
    """How many rows each class has. A colon parts a count from a class that is a number too.

    >>> class_counts({"no": 6, "yes": 9, "maybe": 0}), class_counts({0: 549, 1: 342})
    ('no 6, yes 9', '0: 549, 1: 342')
    """
    present = {shorten(label): n for label, n in counts.items() if n}
    has_digits = any(character.isdigit() for label in counts for character in str(label))
    between = say("tree.colon") if has_digits else " "
    return with_commas((f"{label}{between}{amount(n)}" for label, n in present.items()), most)


def some(items: Sequence[Any], most: int = 8) -> str:
    """A list as prose, kept short, with its text in quotes.

    >>> some([4, 9]), some(range(100), most=3)
    ('4 and 9', '0, 1, 2 and 97 more')
    """
    words = [repr(str(item)) if isinstance(item, str) else str(item) for item in items[:most]]
    if len(items) > most:
        return say("errors.and_more", items=say("errors.comma").join(words), n=len(items) - most)
    return say("errors.and").join(filter(None, [say("errors.comma").join(words[:-1]), *words[-1:]]))


def in_rows(labels: Sequence[Any]) -> str:
    """Where something is wrong: 'in row 4', or 'in rows 4 and 9'."""
    if len(labels) > 8:
        return say("errors.in_many_rows", rows=some(labels[:3]), n=len(labels))
    return say("errors.in_rows" if len(labels) > 1 else "errors.in_row", rows=some(labels))


def parameter(name: str) -> str:
    """A parameter's name as the reader writes it: in a terminal, as an option."""
    return "--" + name.replace("_", "-") if in_terminal() else name


def setting(name: str, value: Any = ...) -> str:
    """How the reader sets a parameter, to this value if one is given.

    >>> from dtlearn.messages import terminal
    >>> setting("as_text", ["zip"]), setting("header", False), setting("skip")
    ("as_text=['zip']", 'header=False', 'skip=')
    >>> with terminal():
    ...     setting("as_text", ["zip"]), setting("header", False), setting("skip")
    ('--as-text "zip"', '--no-header', '--skip')
    """
    if not in_terminal():
        return f"{name}=" if value is ... else f"{name}={value!r}"
    if value is ... or isinstance(value, bool):
        return parameter(name if value else f"no_{name}")
    text = ",".join(map(str, value)) if isinstance(value, list) else str(value)
    return f'{parameter(name)} "{text}"' if text else f'{parameter(name)}=""'
