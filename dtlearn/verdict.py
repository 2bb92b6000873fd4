"""Mark a reader's number: right, too rough, or the result of a known slip."""

import math
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

from . import formulas, quantities
from .checks.slips import Case, CostCase, wrong_values
from .checks.slips.other_books import RULES
from .formulas import TINY, Counts, Scores, Split
from .messages import printable, say
from .messages.symbols import html_text
from .pruning import Cost
from .quantities import Quantity
from .trees.division import Division
from .trees.node import Node
from .trees.rows import Rows

SLACK = 0.002  # how far a careful calculation with three-place intermediates can drift
ROUGHEST = 0.05  # a rounded answer must still be within this share of the value
FIVE_DIGITS = 1e-5  # of a large mean, these are enough
MARKS = {True: ("✓", "#2e7d32"), False: ("✗", "#c62828"), None: ("…", "#888888")}


@dataclass(frozen=True, repr=False)
class Verdict:
    """Whether an answer is right, and if not, what to look at. It never tells the answer.

    >>> verdict = dt.gain_ratio(dt.load("loan"), "信贷情况").check(0.374)
    >>> verdict.correct, verdict.slips
    (False, ['divided_by_entropy'])

    It is true only if the answer is right, so `assert verdict, verdict` fails with its words.
    """

    correct: bool
    message: str  # in the display language
    slips: list[str] = field(default_factory=list)  # those that match, as named in slips.toml
    answered: bool = True
    table: pd.DataFrame | None = field(default=None, compare=False)  # on which a function failed
    variants: list[str] = field(default_factory=list)  # how a right tree differs from the book's

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        mark, _ = MARKS[self.correct if self.answered else None]
        lines = map(printable, f"{mark} {self.message}".split("\n"))
        return "\n".join([*lines, *([] if self.table is None else [self.table.to_string()])])

    def _repr_html_(self) -> str:
        mark, colour = MARKS[self.correct if self.answered else None]
        style = f"border-left:4px solid {colour};padding:0.3em 0.8em;white-space:pre-wrap"
        text = f'<b style="color:{colour}">{mark}</b> {html_text(self.message)}'
        table = "" if self.table is None else self.table.to_html()
        return f'<div class="mathjax_ignore" style="{style}">{text}</div>{table}'


def is_blank(answer: Any) -> bool:
    """Whether an answer has yet to be filled in."""
    return answer is None or answer is ... or (isinstance(answer, str) and not answer.strip())


def not_answered() -> Verdict:
    return Verdict(False, say("check.blank"), answered=False)


@dataclass(frozen=True)
class Target:
    """All that it takes to mark a number. An assignment stores one for each such question.

    >>> Target(0.2516, {"lost_sign": -0.2516}).check(0.251).correct
    True
    """

    value: float
    slips: dict[str, float] = field(default_factory=dict)
    slack: float = SLACK
    hint: str = "number"  # check.toml says, under first_<hint>, what to look at first

    def check(self, answer: Any) -> Verdict:
        """Mark a number, or a string that holds one."""
        if is_blank(answer):
            return not_answered()
        number, places = as_written(answer)
        if not math.isfinite(number):
            return Verdict(False, say("check.not_finite"))
        slips = {k: v for k, v in self.slips.items() if not math.isclose(v, self.value)}
        exactly_a_slip = any(
            abs(number - wrong) <= min(self.slack / 4, abs(number - self.value))
            for wrong in slips.values()
        )
        drifted = abs(number - self.value) <= self.slack + 1e-12
        if rounds_to(self.value, number, places) or (drifted and not exactly_a_slip):
            return Verdict(True, say("check.right"))
        found = [
            name
            for name, wrong in sorted(slips.items(), key=lambda slip: abs(number - slip[1]))
            if abs(number - wrong) <= self.slack
            or (places > 1 and rounds_to(wrong, number, places))
        ]
        if found:
            return Verdict(False, describe(found), found)
        return Verdict(False, self.advice(number, places))

    def advice(self, number: float, places: int) -> str:
        """What to say of a wrong number that no known slip gives."""
        if self.hint == "number" and isinstance(self.value, Integral):
            return say("check.count_again")
        if 0 < self.value < 1 < number and rounds_to(self.value, number / 100, places + 2):
            return say("check.percent")
        first = say(f"check.first_{self.hint}")
        looks_exact = (4 * number).is_integer()  # as 2, 0.5 and 0.25 do
        if places < 3 and not looks_exact and abs(number - self.value) <= 10.0**-places / 2:
            return say("check.rough", first=first)
        return say("check.unknown", first=first)


def mean_target(
    mean: float, others: Iterable[float], slips: dict[str, float] | None = None
) -> Target:
    """A leaf's mean, with a slack that follows its scale and stops well short of other leaves'.

    >>> mean_target(0.0006, [0.0014]).check(0.0014).correct
    False
    """
    gaps = [abs(other - mean) for other in others if not math.isclose(other, mean)]
    slack = max(min(SLACK, ROUGHEST * abs(mean)), FIVE_DIGITS * abs(mean))
    return Target(mean, slips or {}, min([slack, *(gap / 4 for gap in gaps)]), "mean")


def rounds_to(value: float, number: float, places: int) -> bool:
    """Whether a number is the value to the places written, and not too rough to mean anything."""
    half_a_unit = 10.0 ** -max(places, 2) / 2
    return abs(number - value) <= min(half_a_unit, ROUGHEST * abs(value)) + 1e-12


def as_written(answer: Any) -> tuple[float, int]:
    """An answer's value, and its decimal places. A string keeps its trailing zeros.

    >>> as_written(0.340), as_written("０.３４０"), as_written("3/8")
    ((0.34, 2), (0.34, 3), (0.375, 15))
    >>> as_written("69.7%")
    (0.697, 3)
    """
    text = unicodedata.normalize("NFKC", str(answer)).replace("−", "-").replace("。", ".")
    try:
        if "/" in text:
            above, below = text.split("/")
            return float(above) / float(below), 15
        digits, percent, rest = text.strip().partition("%")
        exact = Decimal(digits).scaleb(-2) if percent and not rest else Decimal(text)
        number, exponent = float(exact), exact.as_tuple().exponent
    except (ValueError, ArithmeticError):
        kind = repr(answer[:40]) if isinstance(answer, str) else type(answer).__name__
        raise ValueError(say("errors.not_one_number", answer=kind)) from None
    return number, min(max(-exponent, 0), 15) if isinstance(exponent, int) else 0


def describe(slips: list[str]) -> str:
    """The slips in words: the one, or a list when several give the same number."""
    words = [say(f"slips.{name}") for name in slips]
    if len(words) == 1:
        return say("check.other_rule" if slips[0] in RULES else "check.one_slip", slip=words[0])
    return "\n• ".join([say("check.several_slips"), *words])


def check(quantity: Quantity, answer: Any, whole: Rows | None = None) -> Verdict:
    """Mark an answer to a quantity: what `Quantity.check` does.

    >>> check(dt.entropy(dt.load("loan")), 0.673).slips
    ['natural_log']
    """
    return target_of(quantity, whole).check(answer)


def target_of(quantity: Quantity, whole: Rows | None = None) -> Target:
    """A quantity's value, beside what each slip would make of it."""
    case = cost_case(quantity) if isinstance(quantity, Cost) else case_of(quantity, whole)
    with np.errstate(all="ignore"):
        slips = {name: float(value) for name, value in wrong_values(case).items()}
    value, slack = float(quantity), slack_of(quantity, case)
    if isinstance(case, Case) and case.name in ("gain", "gain_ratio"):
        honest = by_hand(case)  # when a gain is tiny, rounding alone can land on a slip
        slips = {name: wrong for name, wrong in slips.items() if round(wrong, 3) not in honest}
        drift = max(abs(number - value) for number in honest)
        slack = max(slack, min(drift, 4 * SLACK))
    divided = quantity.division.feature is not None and quantity.name in quantities.IMPURITIES
    return Target(value, slips, slack, quantity.name + "_divided" * divided)


def by_hand(case: Case) -> set[float]:
    """What a gain or a gain ratio comes to, in the usual ways of keeping three places."""
    split = case.split
    H, H_i = entropies_by_hand(split.counts.sum(axis=1)), entropies_by_hand(split.counts)
    H_A = entropies_by_hand(split.sizes_with_unknown)
    weights = formulas.shares(split.sizes)
    terms = np.array([weights * H_i, (weights * H_i).round(3), (weights.round(3) * H_i).round(3)])
    afters = [*terms.sum(axis=-1), np.full(len(H), split.conditional_entropy)]  # [sum, way]
    results = case.but(entropy=H, conditional_entropy=np.round(afters, 3), split_information=H_A)
    return {round(result, 3) for result in results.ravel().tolist()}


def entropies_by_hand(counts: Counts) -> Scores:
    """[way, ...]: -Σ p log p, rounding only the sum, each term, each logarithm, or everything."""
    p = formulas.shares(counts)
    log = np.log2(p + TINY)
    exact_terms, rounded_terms, rounded_logs = p * log, (p * log).round(3), p * log.round(3)
    all_rounded = (p.round(3) * np.log2(p.round(3) + TINY).round(3)).round(3)
    return -np.sum([exact_terms, rounded_terms, rounded_logs, all_rounded], axis=1).round(3)


def slack_of(quantity: Quantity, case: Case | CostCase) -> float:
    """How far rounding on the way can carry an answer."""
    size = quantity.division.size
    if case.name.startswith("squared_error"):  # each row's square is rounded, and y has any scale
        return min(SLACK * max(1, size / 4) + drift_of_means(quantity), ROUGHEST * quantity)
    if isinstance(case, CostCase):  # each leaf's impurity is rounded, then multiplied by its size
        return SLACK * max(1, float(case.sizes[case.costs > 0].sum()))
    if case.name == "gain_ratio":  # a small divisor magnifies the gain's error
        return SLACK / float(np.clip(case.split.split_information / 0.6, 0.25, 1))
    return SLACK


def drift_of_means(quantity: Quantity) -> float:
    """How far Σy² − n c² can be from a squared error, when each mean c is kept to three places."""
    n, c = quantity.division.sizes, quantity.division.means
    return float(np.nansum(n * abs(c.round(3) ** 2 - c**2)))


def cost_case(cost: Cost) -> CostCase:
    tree = cost.tree
    sizes, costs = cost.at_leaves
    n_errors = sum(leaf.size - leaf.counts.get(leaf.label, 0) for leaf in tree.leaves)
    return CostCase(f"{tree.impurity}_cost", sizes, costs, cost.alpha, tree.root.n_nodes, n_errors)


def case_of(quantity: Quantity, whole: Rows | None) -> Case:
    """The counts behind a quantity, with those that might be used by mistake."""
    division, each = quantity.division, quantity.division.by_value
    return Case(
        quantity.name,
        division.split,
        whole=on_whole_table(quantity, whole),
        by_value=each.counts if each and len(each.sizes) > 2 else None,
        unknown=unknown_rows(division),
        rivals=division.rivals,
        is_counted=division.is_counted,
    )


def unknown_rows(division: Division) -> Counts | None:
    """[class]: the rows whose value of the feature is missing, if there are any."""
    _, weight, branch, y = division.members
    if not division.classes or (branch >= 0).all():
        return None
    return np.array([weight[(branch < 0) & (y == label)].sum() for label in division.classes])


def on_whole_table(quantity: Quantity, whole: Rows | None) -> Split | None:
    """The same test on all the rows, if the quantity has only some. A node knows its own root."""
    part = quantity.division
    if whole is None:
        split = part.whole.split
    else:
        named = isinstance(whole, Node) or part.target in getattr(whole, "columns", ())
        how: dict[str, Any] = {"target": part.target if named else None}
        if part.feature is not None:
            how |= {"feature": part.feature, **part.how}
            how |= {} if "cut" in how else {"categorical": [part.feature]}
        split = getattr(quantities, quantity.name)(whole, **how).division.split
    return split if split.size > part.size + 1e-9 else None
