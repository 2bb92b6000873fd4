"""A quantity's derivation as a teacher would lay it out: the subsets, then the sums."""

from collections.abc import Iterator

import numpy as np

from ..division import Division
from ..engine.arrays import Array
from ..engine.batch import THRESHOLD, Batch
from ..messages import say
from ..pruning import Cost
from ..quantities import Quantity
from ..report import amount, decimal
from . import equations
from .equations import series
from .markup import Block, Grid, Math

MOST_ROWS, MOST_BRANCHES, MOST_CLASSES = 12, 8, 6  # that are written out


def working(quantity: Quantity) -> list[Block]:
    if isinstance(quantity, Cost):
        return cost_working(quantity)
    division, batch = quantity.division, quantity.batch
    if quantity.name == "squared_error":
        lines = error_lines(quantity)
    elif division:
        lines = getattr(equations, quantity.name)(division.split)
    elif quantity.name == "gini":
        line = equations.gini_line(r"\mathrm{Gini}(D)", batch.summary[:, 0])
        lines = equations.with_definition(r"1 - \sum_k \left(\tfrac{|C_k|}{|D|}\right)^2", line)
    else:
        line = equations.entropy_line("H(D)", batch.summary[:, 0])
        lines = equations.with_definition(
            r"-\sum_k \tfrac{|C_k|}{|D|}\log_2\tfrac{|C_k|}{|D|}", line
        )

    fields = {
        "name": say(f"working.{quantity.name}"),
        "target": batch.table.target.name,
        "size": amount(batch.size[0]),
    }
    opening = [say("working.of_rows", **fields)]
    if division:
        opening = [
            say("working.of_feature", feature=division.column.name, **fields),
            *remarks(quantity, division),
        ]
    return [
        say("tree.space").join(opening),
        subsets(quantity),
        equations.bold_result(lines),
        rounding(quantity),
    ]


def remarks(quantity: Quantity, division: Division) -> Iterator[str]:
    """Each rule that decided something here."""
    if division.column.name in division.batch.table.guessed:
        yield say("working.codes")
    if division.best_of > (1 if division.kind == THRESHOLD else 2):
        yield say("working.best_of", test=division.conditions[0], count=division.best_of)
    known = division.batch.table.target.size(division.counts)
    if (division.branch < 0).any():
        size = division.batch.size[0]
        yield say(
            "working.missing",
            known=amount(known.sum()),
            size=amount(size),
            rho=decimal(known.sum() / size),
        )
        if quantity.name in ("split_information", "gain_ratio"):
            yield say("working.extra_branch")
    if np.count_nonzero(known) < 2:
        yield say("working.no_ratio" if quantity.name == "gain_ratio" else "working.no_split")
    if (weight := division.batch.weight) is not None and (weight < 1).any():
        yield say("working.weights")


def rounding(quantity: Quantity) -> str:
    """A word of comfort when the rounded figures do not quite give the result."""
    if not quantity.division or quantity.name not in ("gain", "gain_ratio"):
        return ""
    split = quantity.division.split
    by_hand = split.known * (split.entropy.round(3) - split.conditional_entropy.round(3))
    if quantity.name == "gain_ratio":
        by_hand = split.gain.round(3) / (split.split_information.round(3) or 1)
    differs = round(float(by_hand), 3) != round(quantity, 3)
    return say("working.rounding", by_hand=f"{by_hand:.3f}") if differs else ""


def subsets(quantity: Quantity) -> Grid:
    """The quantity's parts, with the rows of each."""
    parts, division, batch = quantity.parts, quantity.division, quantity.batch
    shown = parts.iloc[:MOST_BRANCHES]
    if quantity.name == "split_information":
        shown = shown.iloc[:, :1]
    elif shown.shape[1] > MOST_CLASSES + 2:
        shown = shown.iloc[:, [0, -1]]
    header: list[object] = list(shown.columns)
    numbers = [[amount(n) for n in row] for row in shown.fillna(0).to_numpy()]
    computed = [] if len(header) == 1 else [1, 2] if quantity.name == "squared_error" else [-1]
    for column in [0, *computed]:
        header[column] = Math(
            str(header[column]).replace("Gini", r"\mathrm{Gini}").replace("SSE", r"\mathrm{SSE}")
        )
    for column in computed:
        for row, value in zip(numbers, shown.iloc[:, column], strict=True):
            row[column] = "–" if np.isnan(value) else decimal(value)
    if division is None:
        return Grid(
            [say("working.rows"), *header], [[row_list(batch, batch.node == 0), *numbers[0]]]
        )

    rows: list[list[object]] = [
        [
            Math(f"D_{i + 1}"),
            division.condition(branch).edge,
            row_list(batch, division.branch == branch),
            *numbers[i],
        ]
        for i, branch in enumerate(division.branches[:MOST_BRANCHES])
    ]
    blanks = [""] * (len(header) - 1)
    if hidden := len(parts) - len(shown):
        rows.append(
            [
                "…",
                say("working.more_values", count=hidden),
                "",
                amount(parts.iloc[MOST_BRANCHES:, 0].sum()),
                *blanks,
            ]
        )
    if (unknown := division.branch < 0).any():
        weight = batch.size[0] - parts.iloc[:, 0].sum()
        rows.append(
            ["?", say("working.unknown"), row_list(batch, unknown), amount(weight), *blanks]
        )
    return Grid(["", division.column.name, say("working.rows"), *header], rows)


def row_list(batch: Batch, chosen: Array, most: int = MOST_ROWS) -> str:
    """The labels of some pieces' rows, each with its weight if that is less than 1."""
    pieces = chosen.nonzero()[0]
    pieces = pieces[batch.row[pieces].argsort()[: most if len(pieces) > most + 5 else None]]
    labels = [str(label) for label in batch.table.index[batch.row[pieces]]]
    if batch.weight is not None:
        labels = [
            f"{row} ({decimal(w)})" if w < 1 else row
            for row, w in zip(labels, batch.weight[pieces], strict=True)
        ]
    return ", ".join(labels + ["…"] * (len(pieces) < int(chosen.sum())))


def error_lines(quantity: Quantity) -> list[str]:
    """Each side's mean and squared error, and their sum."""
    batch, division, parts = quantity.batch, quantity.division, quantity.parts.to_numpy()
    weight = np.ones(len(batch.row)) if batch.weight is None else batch.weight
    rows = np.column_stack([batch.table.target.y[batch.row], weight])
    if division is None:
        return equations.mean_and_error("", rows, *parts[0])
    lines = []
    for i, (branch, part) in enumerate(zip(division.branches, parts, strict=True), 1):
        if part[0]:
            lines += equations.mean_and_error(f"_{i}", rows[division.branch == branch], *part)
    formula = r"\mathrm{SSE} = \sum_{D_1} (y - c_1)^2 + \sum_{D_2} (y - c_2)^2"
    return [*lines, f"{formula} = {series(decimal, parts[:, 2])} = {decimal(quantity)}"]


def cost_working(cost: Cost) -> list[Block]:
    """C_α(T): a row for each leaf, then the sum."""
    parts, n_leaves = cost.parts, cost.tree.n_leaves
    impurity = Math(r"\mathrm{" + parts.columns[1].replace("_", "}_"))
    if parts.columns[1] == "H_t":
        impurity = Math("H_t")
    rows = [
        [name, amount(n), decimal(h), decimal(c)]
        for name, n, h, c in parts[:MOST_BRANCHES].itertuples()
    ]
    if n_leaves > len(rows):
        rest = parts[MOST_BRANCHES:].sum()
        rows.append(
            [
                say("working.more_leaves", count=n_leaves - len(rows)),
                amount(rest.iloc[0]),
                "",
                decimal(rest.iloc[2]),
            ]
        )
    terms = series(lambda leaf: rf"{amount(leaf[0])} \times {decimal(leaf[1])}", parts.to_numpy())
    fit, penalty = decimal(parts["C(t)"].sum()), rf"{cost.alpha:g} \times {n_leaves}"
    lines = [
        rf"C(T) = \sum_t N_t\, {impurity} = {terms} = {fit}",
        rf"C_\alpha(T) = C(T) + \alpha |T| = {fit} + {penalty} = {decimal(cost)}",
    ]
    opening = [
        say("working.cost", alpha=cost.alpha, leaves=n_leaves),
        say(f"working.cost_is_{cost.tree.method.impurity.name}"),
    ]
    header = [say("working.leaf"), Math("N_t"), impurity, Math("C(t)")]
    return [say("tree.space").join(opening), Grid(header, rows), equations.bold_result(lines)]
