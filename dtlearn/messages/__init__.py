"""The words shown to users: one catalogue in English (en/), one in Chinese (zh/).

A catalogue is a folder with a file for each topic. "tree.pure" is the key `pure` of tree.toml.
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


def get_language() -> str:
    """The language of displays and feedback."""
    return _language


def set_language(language: str) -> None:
    """Choose the catalogue that `say` reads."""
    global _language
    if language not in LANGUAGES:
        raise ValueError(f"no language {language!r}. Choose 'en' (English) or 'zh' (Chinese).")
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


@cache
def catalogue(language: str, topic: str) -> dict[str, Any]:
    """Every message on one topic."""
    return tomllib.loads((files(__name__) / language / f"{topic}.toml").read_text("utf-8"))


def say(key: str, /, **fields: Any) -> str:
    """A message in the current language, with its fields filled in.

    >>> say("tree.size", leaves=3, depth=2)
    'leaves: 3, depth: 2'
    """
    topic, name = key.split(".", 1)
    return str(catalogue(_language, topic)[name].format(**fields))


def printable(text: object) -> str:
    r"""Users' text with its control characters spelt out, so that a terminal cannot obey them.

    >>> print(printable("two\nlines"))
    two\nlines
    """
    return CONTROL.sub(lambda match: repr(match[0])[1:-1], str(text))
