"""The splits that a learner weighs at one node, worked out again when someone asks."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from .conditions import Condition, condition
from .engine.batch import EACH_VALUE, EQUALS, THRESHOLD, Tests
from .engine.options import options
from .engine.search import Search
from .messages import say
from .report import SYMBOLS, Report

HEADINGS = SYMBOLS | {"charge": "c", "charged_gain": "g−c", "charged_ratio": "(g−c)/H_A"}


@dataclass(frozen=True)
class Candidate:
    feature: Hashable
    first_branch: Condition | None  # of a two-way test
    test: Tests  # [1]
    figures: dict[str, float]  # as the learner shows them
    score: float  # the largest wins
    runner_up: bool  # a further threshold that only equals its feature's best
    objection: str = ""  # why it cannot win whatever its score

    def __str__(self) -> str:
        return str(self.first_branch or self.feature)


def find_candidates(search: Search) -> list[Candidate]:
    """Each usable feature with its best threshold, and any that equals it, or each test A = a."""
    batch, rules, table, found = search.batch, search.rules, search.batch.table, []
    kinds, objections = rules.kinds(table), rules.objections(batch, search.ratings)
    for feature in (search.ratings[0, :, 0] > -np.inf).nonzero()[0].tolist():
        column, kind = table.columns[feature], kinds[feature]
        offered = options(batch, feature, kind)
        split = replace(offered.split, n_cuts=search.n_cuts[feature])
        with np.errstate(divide="ignore", invalid="ignore"):
            scores, figures = rules.rate(split)[0], rules.figures(split)

        sizes = table.target.size(split.counts)  # [branch, option]
        listed = sizes.min(axis=0) >= rules.least_side(sizes.sum(axis=0), table)
        if kind == THRESHOLD:
            best = offered.tests.low.searchsorted(search.low[feature, 0])
            impurity = rules.impurity.after(split.counts)
            listed &= abs(impurity - impurity[best]) <= rules.cut_tie(batch, batch.size)
            listed &= abs(scores - scores[best]) <= rules.tie(batch)
            listed[best] = True
        elif kind == EQUALS and len(offered) == 2:
            listed[1] = False  # with two values, A = a and A = b are one split

        chosen = np.array([0]) if kind == EACH_VALUE else listed.nonzero()[0]
        for i, threshold in zip(
            chosen, rules.thresholds(table, offered.tests[chosen]), strict=True
        ):
            test = offered.tests[i[None]]
            first = (
                None if kind == EACH_VALUE else condition(column, kind, test.low[0], threshold, 0)
            )
            shown = {name: values[i].item() for name, values in figures.items()}
            runner_up = kind == THRESHOLD and i != best
            verdict = scores[i].item(), runner_up, objections[feature]
            found.append(Candidate(column.name, first, test, shown, *verdict))
    return found


def tabulate(candidates: list[Candidate]) -> Report:
    """A row for each candidate, under its feature's name."""
    index = pd.Index([c.feature for c in candidates], dtype=object, tupleize_cols=False)
    report = Report([c.figures for c in candidates], index=index).rename(columns=HEADINGS)
    if any(c.first_branch for c in candidates):
        report.insert(
            0, "test", [c.first_branch.edge if c.first_branch else "" for c in candidates]
        )
    if any(c.objection for c in candidates):
        report[say("tree.ruled_out")] = [c.objection for c in candidates]
    return report


def heading(figure: str) -> str:
    """The symbol for one of a candidate's figures."""
    return HEADINGS.get(figure, say("tree.score"))
