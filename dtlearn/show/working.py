"""A quantity's derivation as a teacher would lay it out: the subsets, then the sums."""

import re
from collections.abc import Iterator

import numpy as np

from ..formulas import Array
from ..messages import say
from ..messages.phrases import amount, decimal, first_few
from ..pruning import Cost
from ..quantities import Quantity
from ..trees.division import Division
from ..trees.report import Report
from . import equations
from .equations import MOST_BRANCHES, series
from .markup import Block, Grid, Math

MOST_ROWS, MOST_CLASSES = 12, 6  # that are written out


def working(quantity: Quantity) -> list[Block]:
    """What is being worked out, the table of subsets, and the equations."""
    if isinstance(quantity, Cost):
        return cost_working(quantity)
    sums = equations.bold_result(derivation(quantity))
    return [opening(quantity), subsets(quantity), sums, rounding(quantity)]


def opening(quantity: Quantity) -> str:
    """The quantity's name and subject, and any remarks."""
    division, name = quantity.division, say(f"working.{quantity.name}")
    key = "working.of_rows" if division.feature is None else "working.of_feature"
    if division.is_counted and division.target == "y":  # bare counts have no names to give
        key = "working.of_counts"
    fields = {"target": division.target, "feature": division.feature, "size": amount(division.size)}
    subject = say(key, name=name, **fields)
    return say("tree.space").join([subject, *division.notes, *remarks(quantity, division)])


def derivation(quantity: Quantity) -> list[str]:
    """The equations, in LaTeX."""
    if quantity.name == "squared_error":
        return error_lines(quantity)
    if quantity.division.feature is not None:
        return getattr(equations, quantity.name)(quantity.division.split)
    return equations.impurity(quantity.name, quantity.division.counts[:, 0])


def remarks(quantity: Quantity, division: Division) -> Iterator[str]:
    """Each rule that decided something here."""
    if division.best_of > 1:
        yield say("working.best_of", test=division.conditions[0], count=division.best_of)
    if (division.members.branch < 0).any():
        known, size = division.sizes.sum(), division.size
        rho = decimal(known / size)
        yield say("working.missing", known=amount(known), size=amount(size), rho=rho)
        if quantity.name in ("split_information", "gain_ratio"):
            yield say("working.extra_branch")
    if division.feature is not None and np.count_nonzero(division.sizes) < 2:
        yield say("working.no_ratio" if quantity.name == "gain_ratio" else "working.no_split")
    if not division.is_counted and (division.members.weight < 1).any():
        yield say("working.weights")


def rounding(quantity: Quantity) -> str:
    """A word of comfort when the rounded figures do not quite give the result."""
    if quantity.name not in ("gain", "gain_ratio"):
        return ""
    split = quantity.division.split
    by_hand = split.known * (split.entropy.round(3) - split.conditional_entropy.round(3))
    if quantity.name == "gain_ratio":
        by_hand = split.gain.round(3) / (split.split_information.round(3) or 1)
    differs = round(float(by_hand), 3) != round(quantity, 3)
    return say("working.rounding", by_hand=f"{by_hand:.3f}") if differs else ""


def subsets(quantity: Quantity) -> Grid:
    """The quantity's parts, with the rows of each."""
    division, taken = quantity.division, quantity.division.members.branch
    header, numbers = written_out(quantity.parts, quantity.name)

    def listed(branch: int) -> list[str]:
        return [] if division.is_counted else [row_list(division, taken == branch)]

    blanks, no_rows = [""] * (len(header) - 1), [""] * (not division.is_counted)
    header = [say("working.rows") for _ in no_rows] + header
    if division.feature is None:
        return Grid(header, [listed(0) + numbers[0]])

    rows: list[list[object]] = []
    for i, condition in enumerate(division.conditions[:MOST_BRANCHES]):
        rows.append([Math(f"D_{i + 1}"), condition.edge, *listed(i), *numbers[i]])
    if len(rest := division.sizes[MOST_BRANCHES:]):
        more = say("working.more_values", count=len(rest))
        rows.append(["…", more, *no_rows, amount(rest.sum()), *blanks])
    if (taken < 0).any():
        size = amount(division.size - division.sizes.sum())
        rows.append(["?", say("working.unknown"), *listed(-1), size, *blanks])
    return Grid(["", division.feature, *header], rows)


def written_out(parts: Report, name: str) -> tuple[list[object], list[list[str]]]:
    """The headings and the cells of the first few parts: size, class counts, then figures."""
    _, *others = parts.columns
    n_figures = 2 if name == "squared_error" else 1
    classes, figures = others[:-n_figures], others[-n_figures:]
    if name == "split_information":  # which depends on the sizes alone
        classes, figures = [], []
    elif len(classes) > MOST_CLASSES:
        classes = []
    cells = []
    for size, *rest in parts.to_numpy()[:MOST_BRANCHES]:
        counts = [amount(n) for n in rest[: len(classes)]]
        values = ["–" if np.isnan(x) else decimal(x) for x in rest[len(rest) - len(figures) :]]
        cells.append([amount(size), *counts, *values])
    return [symbol(parts.columns[0]), *classes, *map(symbol, figures)], cells


def symbol(heading: str) -> Math:
    """One of our own headings in LaTeX, with its words upright."""
    return Math(re.sub("Gini|SSE|Var|Err", r"\\mathrm{\g<0>}", heading))


def row_list(division: Division, chosen: Array, most: int = MOST_ROWS) -> str:
    """The labels of some rows, each with its weight if that is less than 1."""
    members, most = division.members, most if chosen.sum() > most + 5 else most + 5
    rows = zip(members.row[chosen], members.weight[chosen], strict=True)
    return ", ".join(first_few((f"{r} ({decimal(w)})" if w < 1 else r for r, w in rows), most))


def error_lines(quantity: Quantity) -> list[str]:
    """Each side's mean and squared error, and their sum."""
    members, parts = quantity.division.members, quantity.parts.to_numpy()
    rows = np.column_stack([members.y, members.weight])
    if quantity.division.feature is None:
        return equations.mean_and_error("", rows, *parts[0])
    lines = []
    for i, part in enumerate(parts):
        if part[0]:
            lines += equations.mean_and_error(f"_{i + 1}", rows[members.branch == i], *part)
    formula = r"\mathrm{SSE} = \sum_{D_1} (y - c_1)^2 + \sum_{D_2} (y - c_2)^2"
    return [*lines, f"{formula} = {series(decimal, parts[:, 2])} = {decimal(quantity)}"]


def cost_working(cost: Cost) -> list[Block]:
    """C_α(T): a row for each leaf, then the sum."""
    parts, n_leaves = cost.parts, cost.tree.n_leaves
    header = [say("working.leaf"), *map(symbol, parts.columns)]
    shown, rest = parts[:MOST_BRANCHES], parts[MOST_BRANCHES:]
    rows = [[name, amount(n), decimal(h), decimal(c)] for name, n, h, c in shown.itertuples()]
    if len(rest):
        more = say("working.more_leaves", count=len(rest))
        rows.append([more, amount(rest["N_t"].sum()), "", decimal(rest["C(t)"].sum())])

    terms = series(lambda leaf: rf"{amount(leaf[0])} \times {decimal(leaf[1])}", parts.to_numpy())
    fit, penalty = decimal(parts["C(t)"].sum()), rf"{cost.alpha:g} \times {n_leaves}"
    lines = [
        rf"C(T) = \sum_t N_t\, {symbol(parts.columns[1])} = {terms} = {fit}",
        rf"C_\alpha(T) = C(T) + \alpha |T| = {fit} + {penalty} = {decimal(cost)}",
    ]
    sentences = [
        say("working.cost", alpha=cost.alpha, leaves=n_leaves),
        say(f"working.cost_is_{cost.tree.impurity}"),
    ]
    return [say("tree.space").join(sentences), Grid(header, rows), equations.bold_result(lines)]
