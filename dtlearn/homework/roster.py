"""Read a class list, and name each student's files."""

import re
from pathlib import Path

from ..engine.names import names_an_id, some
from ..tables import read_cells

ID = re.compile(r".*(学号|學號).*|(student|stu|user|sis user)?[ _]?(id|no\.?|number)|sid", re.I)
NAME = re.compile(r".*(姓名|名字).*|学生|(student|full)?[ _]?name|student", re.I)
ROW_NUMBER = re.compile(r"序号|序號|no\.?|number|#", re.I)
RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.I)  # on Windows
MOST_STUDENTS = 10_000
LONGEST_FILE_NAME = 120  # bytes


def read_roster(path: Path) -> dict[str, str]:
    """Each student's id, as it is written, with her name or ""."""
    table = read_cells(path)
    columns = [str(column) for column in table.columns]
    ids = [c for c in columns if ID.fullmatch(c.strip())] + list(filter(names_an_id, columns))
    if not (ids := sorted(filter(str.strip, ids), key=lambda c: bool(ROW_NUMBER.fullmatch(c)))):
        raise ValueError(
            f"{path} has no column of student ids. Head one with id or 学号; "
            f"its columns were read as {some(columns)}."
        )
    if not 0 < len(table) <= MOST_STUDENTS:
        raise ValueError(f"{path} lists {len(table):,} students, not 1 to {MOST_STUDENTS:,}.")
    names = next((table[c] for c in columns if NAME.fullmatch(c.strip())), [""] * len(table))
    roster: dict[str, str] = {}
    lines: dict[str, int] = {}  # Windows and macOS take a1 and A1 for the same file
    for line, student, name in zip(table.index, table[ids[0]].str.strip(), names, strict=True):
        if not student or len(file_name(student).encode()) > LONGEST_FILE_NAME:
            fault = "too long for a file name" if student else "empty"
            raise ValueError(f"the {ids[0]} on line {line} of {path} is {fault}.")
        if (first := lines.setdefault(student.casefold(), line)) != line:
            raise ValueError(f"{path} lists {student!r} twice, on lines {first} and {line}.")
        roster[student] = name.strip()
    return roster


def file_name(student: str) -> str:
    """An id as a file name that is safe everywhere. Different ids get different names.

    >>> [file_name(student) for student in ["007", "ann.lee", "../x", "CON"]]
    ['007', 'ann.lee', '%2E.%2Fx', '%43ON']
    """
    unsafe = r"^.|[^\w.@-]" if RESERVED.fullmatch(student) else r"^\.|[^\w.@-]"
    return re.sub(unsafe, lambda match: "".join(f"%{b:02X}" for b in match[0].encode()), student)
