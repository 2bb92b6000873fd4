"""How a table was read, in sentences."""

from collections.abc import Iterable, Iterator
from typing import Any

import pandas as pd

from ..messages import say
from ..messages.phrases import setting
from ..trees.roles import check_is_frame

SEPARATOR_NAMES = {"\t": "tabs", " ": "spaces", "\u3000": "spaces"}


def describe_reading(table: pd.DataFrame) -> list[str]:
    """What `read_table` found and decided, in the display language.

    >>> from io import BytesIO
    >>> from dtlearn.tables import read_table
    >>> describe_reading(read_table(BytesIO(b"id,wind,play\\n1,weak,yes\\n2,strong,no")))
    ['Rows: 2. Columns: 2.', 'Read as ascii text, with “,” between cells.',
     'The column “id” labels the rows, and is not a feature.']
    """
    check_is_frame(table)
    size = say("reading.size", rows=len(table), columns=table.shape[1])
    facts = table.attrs.get("reading")
    if not facts:
        return [size]
    kind = SEPARATOR_NAMES.get(facts.get("separator", ""), facts["format"])
    return [size, say(f"reading.{kind}", **facts), *decisions(facts), *changes(facts)]


def decisions(facts: dict[str, Any]) -> list[str]:
    """What was decided about the layout."""
    label, counter, header = facts.get("id_column"), facts.get("counter"), facts["header"]
    applies = {
        "other_sheets": facts.get("other_sheets"),
        "title": facts["skip"],
        "no_header": not header,
        "counter": counter and label and not header,  # with a header, it is among the changes
        "id_column": label and not counter,
        "nameless_id": label == "",
        **{key: facts.get(key) for key in ["empty_rows", "decimal_comma", "missing_cells"]},
    }
    sheets = in_quotes(facts.get("other_sheets", []))
    return [say(f"reading.{key}", sheets=sheets, **facts) for key in applies if applies[key]]


def changes(facts: dict[str, Any]) -> Iterator[str]:
    """What may have changed the meaning of the data. `read_table` warns of each."""
    if facts.get("counter") and (facts["header"] or not facts["id_column"]):
        yield say("reading.counter" if facts["id_column"] else "reading.counter_kept", **facts)
    for line in facts.get("totals", []):
        yield say("reading.totals", line=line)
    for column, spellings in facts.get("merged", {}).items():
        pairs = say("reading.comma").join(f"“{old}” → “{new}”" for old, new in spellings.items())
        yield say("reading.merged", column=column, pairs=pairs, way=setting("as_text", [column]))
    for kind in "read_as_missing", "kept_apart", "kept_as_text":
        for column, words in facts.get(kind, {}).items():
            yield say(f"reading.{kind}", column=column, words=in_quotes(words))
    if facts.get("empty_columns"):
        yield say("reading.empty_columns", columns=in_quotes(facts["empty_columns"]))


def in_quotes(words: Iterable[str]) -> str:
    """Words in quotes, with the language's own comma."""
    return say("reading.comma").join(f"“{word}”" for word in words)
