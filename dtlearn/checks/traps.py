"""Small tables, each made to expose a classic bug. check.toml says which, under trap_<name>."""

import pandas as pd

# A column has one letter or digit a row, and the class is last.
CLASSES = {
    "pure": {"A": "pq", "y": "YY"},
    "mixed": {"A": "pq", "y": "YN"},
    "labels": {"colour": "rgg", "kind": "011"},
    "three": {"A": "pqr", "y": "XYZ"},
    "constant": {"A": "ppp", "B": "uvv", "y": "YNN"},
    "clash": {"A": "pppq", "y": "NYYN"},
    "xor": {"A": "ppqq", "B": "uvuv", "y": "NYYN"},
    "uneven": {"A": "ppppq", "y": "NYYYN"},
    "values": {"A": "ppqqrr", "y": "YYNNYN"},
    "absent": {"A": "ppppqqqq", "B": "uuvvuvww", "y": "YYNNXXXX"},
    "ratio": {"A": "ppqqrrss", "B": "uuuuuvvv", "y": "YYYYNNNN"},
    "scores": {"A": "pppppqqqq", "B": "uuuvvuuuv", "C": "mnmnnnmmn", "y": "XZZXXXYYX"},
}
MEASUREMENTS = {
    "equal": {"x": "12", "y": "33"},
    "numbers": {"x": "123", "y": "127"},
    "unsorted": {"x": "52925", "y": "61927"},
    "features": {"x": "123456", "z": "415263", "y": "718293"},
}


def traps(regression: bool = False, coded: bool = False) -> dict[str, pd.DataFrame]:
    """The smallest first. If `coded`, values and classes are 0, 1, 2, ..., as NumPy code wants."""
    found = {}
    for name, columns in (MEASUREMENTS if regression else CLASSES).items():
        cells = {k: [int(c) if c.isdigit() else c for c in v] for k, v in columns.items()}
        table = pd.DataFrame(cells).rename(index=lambda row: row + 1)
        if regression:
            table = table.astype(float)
        elif coded:
            table = table.apply(lambda column: column.factorize()[0])
        found[name] = table
    return found
