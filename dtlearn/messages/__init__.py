"""The words shown to users: one catalogue in English (en/), one in Chinese (zh/).

A catalogue is a folder with a file for each topic. "tree.pure" is the key `pure` of tree.toml.
`phrases` writes the numbers, lists and names that fill a message in, `symbols` the chapter's
notation, and `templates` whole pages. `errors` has the refusals that many callers share.
"""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.resources import files
from typing import Any

LANGUAGES = ("en", "zh")
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_language = "en"
_in_terminal = False


def get_language() -> str:
    """The language of displays and feedback."""
    return _language


def set_language(language: str) -> None:
    """Choose the catalogue that `say` reads."""
    global _language
    if language not in LANGUAGES:
        raise ValueError(say("errors.language", language=language))
    _language = language


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Use another language for the length of a `with` block."""
    before = _language
    set_language(language)
    try:
        yield
    finally:
        set_language(before)


def in_terminal() -> bool:
    """Whether the reader gave a command, and so sets options rather than parameters."""
    return _in_terminal


@contextmanager
def terminal() -> Iterator[None]:
    """Speak to the user of a command for the length of a `with` block."""
    global _in_terminal
    before, _in_terminal = _in_terminal, True
    try:
        yield
    finally:
        _in_terminal = before


@cache
def catalogue(language: str, topic: str) -> dict[str, Any]:
    """Every message on one topic."""
    return tomllib.loads((files(__name__) / language / f"{topic}.toml").read_text("utf-8"))


def say(key: str, /, **fields: Any) -> str:
    """A message in the current language, with its fields filled in.

    In a terminal, a message whose name ends in `_terminal` takes the place of the plain one.

    >>> say("tree.size", leaves=3, depth=2)
    'leaves: 3, depth: 2'
    """
    topic, name = key.split(".", 1)
    messages = catalogue(_language, topic)
    if _in_terminal and f"{name}_terminal" in messages:
        name += "_terminal"
    return str(messages[name].format(**fields))


def printable(text: object) -> str:
    r"""Users' text with its control characters spelt out, so that a terminal cannot obey them.

    >>> print(printable("two\nlines"))
    two\nlines
    """
    return CONTROL.sub(lambda match: repr(match[0])[1:-1], str(text))
