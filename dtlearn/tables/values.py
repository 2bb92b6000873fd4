"""What a column's cells mean: numbers or categories, and which of them are missing.

A column of text is held as a Categorical, so each rule runs once for each distinct value.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from datetime import datetime
from typing import Any

import numpy as np
import pandas as pd

MISSING = ["", "?", "？"]
# These too are missing among numbers, but among words they are values.
NO_NUMBER = {
    *MISSING,
    *["na", "n/a", "n.a.", "nan", "null", "none", "missing", "unknown", "-", "--", "—", "/", "."],
    *["#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "无", "空", "缺失", "未知"],
}
NUMBER = {  # by decimal mark; the other mark may group the thousands
    ".": re.compile(r"[+-]?((\d+|[1-9]\d{0,2}(,\d{3})+)(\.\d*)?|\.\d+|inf(inity)?)(e[+-]?\d+)?"),
    ",": re.compile(r"[+-]?((\d+|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?|inf(inity)?)(e[+-]?\d+)?"),
}
AMOUNT = re.compile(r"[$¥€£] ?-?\d[\d., ]*|-?\d[\d., ]*(%|°c|€|[ckm]?[gm]|元|万|岁)?")
RULE = re.compile(r":?-{3,}:?")  # what Markdown puts under a header
INVISIBLE = "\x1a\u200b\ufeff"

Findings = dict[str, Any]  # what was done to a column that its owner should know


def cell_text(cell: object) -> str:
    """A cell as a person sees it.

    >>> [cell_text(cell) for cell in [" yes ", 2021001.0, True]]
    ['yes', '2021001', 'TRUE']
    """
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return str(cell).removesuffix(".0")
    if isinstance(cell, datetime):
        return str(cell).removesuffix(" 00:00:00")
    text = unicodedata.normalize("NFC", str(cell)).strip().strip(INVISIBLE).strip()
    return "" if RULE.fullmatch(text) else text


def folded(text: str) -> str:
    """Text without the differences of case, character width and spacing.

    >>> folded("Don't  Play"), folded("０．５")
    ("don't play", '0.5')
    """
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("−", "-").split())


def is_number(text: str) -> bool:
    """Whether the text is a number, with either decimal mark."""
    return any(pattern.fullmatch(folded(text)) for pattern in NUMBER.values())


def respell(column: pd.Series, spelling: Callable[[Any], str]) -> pd.Series:
    """Rewrite each distinct value of a column. One that becomes "" is missing."""
    codes, distinct = pd.factorize(column)
    spellings = [spelling(value) or None for value in distinct.tolist()]
    # A missing cell has the code -1, which picks the None at the end.
    new_codes, texts = pd.factorize(np.array([*spellings, None], dtype=object))
    cells = pd.Categorical.from_codes(new_codes[codes], texts)
    return pd.Series(cells, column.index, name=column.name)


def as_strings(column: pd.Series) -> pd.Series:
    """A Categorical column as pandas' ordinary text. Numbers stay as they are."""
    return column.astype(column.cat.categories.dtype) if column.dtype == "category" else column


def interpret(column: pd.Series, decimal: str | None) -> tuple[pd.Series, Findings]:
    """A column of text as numbers, if that is what it holds, or else as categories."""
    texts = {value: folded(value) for value in column.cat.categories.tolist()}
    known = {value: text for value, text in texts.items() if text not in NO_NUMBER}
    mark = decimal or decimal_mark(column, known)
    words = [value for value, text in known.items() if not NUMBER[mark].fullmatch(text)]
    if known and not words:
        gaps = [value for value in texts if value not in known]
        findings = {"read_as_missing": gaps, "decimal_comma": mark == ","}
        return as_numbers(column, known, mark), findings
    mostly_numbers = len(words) <= len(known) / 2 and bool(words)
    if mostly_numbers:
        refuse_strays(column, words)
    amounts = all(AMOUNT.fullmatch(known[word]) for word in words)
    merged = other_spellings(column, {v: text.rstrip(".。") or text for v, text in texts.items()})
    findings = {"merged": merged, "kept_as_text": words[:3] if mostly_numbers or amounts else []}
    return respell(column, lambda value: merged.get(value, value)) if merged else column, findings


def decimal_mark(column: pd.Series, texts: dict[str, str]) -> str:
    """The mark with which more of the values are numbers. 1,234 alone could be either."""
    with_comma = [value for value, text in texts.items() if "," in text and is_number(text)]
    if not with_comma:
        return "."
    point, comma = (sum(bool(NUMBER[m].fullmatch(t)) for t in texts.values()) for m in ".,")
    if point == comma > len(texts) / 2:
        raise ValueError(
            f"{first_of(column, with_comma)}, whose comma could mark decimals or thousands. "
            "Pass decimal=',' or decimal='.' to name the decimal mark."
        )
    return "," if comma > point else "."


def as_numbers(column: pd.Series, texts: dict[str, str], mark: str) -> pd.Series:
    """The column as floats. A value that is not in `texts` is missing."""
    plain = str.maketrans(",", ".", ".") if mark == "," else str.maketrans("", "", ",")
    values = column.cat.categories.tolist()
    numbers = [float(texts.get(value, "nan").translate(plain)) for value in values]
    return pd.Series(np.array([*numbers, np.nan])[column.cat.codes], column.index)


def whole_if_possible(column: pd.Series) -> pd.Series:
    """Floats as integers, when every one is whole."""
    if column.dtype == float and (column.abs() < 2**53).all() and column.round().equals(column):
        return column.astype("int64")
    return column


def refuse_strays(column: pd.Series, words: list[str]) -> None:
    """A rare word among numbers is likely a slip, and only its writer knows what was meant."""
    if column.isin(words).sum() <= max(1, 0.05 * len(column)):
        raise ValueError(
            f"{first_of(column, words)}, which otherwise holds numbers. Correct it or leave it "
            f"blank, or pass as_text=[{column.name!r}] if the values are categories."
        )


def first_of(column: pd.Series, values: list[str]) -> str:
    """Where one of these values first occurs, to open an error."""
    line = column.isin(values).idxmax()
    return f"line {line} has {column[line]!r} in the column {column.name!r}"


def other_spellings(column: pd.Series, texts: dict[str, str]) -> dict[str, str]:
    """Each value that differs from a commoner one only in form, and that commoner one."""
    if len(set(texts.values())) == len(texts):
        return {}
    usual: dict[str, str] = {}
    for value, _ in Counter(column.value_counts(sort=False).to_dict()).most_common():
        usual.setdefault(texts[value], value)
    return {value: usual[text] for value, text in texts.items() if usual[text] != value}
