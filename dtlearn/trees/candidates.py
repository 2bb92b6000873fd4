"""The splits that a learner weighs at one node, worked out again when someone asks."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from ..engine.batch import EACH_VALUE, EQUALS, THRESHOLD, Batch, Tests, kind_of_test
from ..engine.method import ENTROPY, Method, Reason, neighbours
from ..engine.options import Options, options
from ..engine.search import Search
from ..messages import say
from ..messages.symbols import SYMBOLS
from .conditions import Condition, condition
from .division import Division
from .report import Report


@dataclass(frozen=True, eq=False)
class Candidate:
    """One test that a node could make."""

    feature: Hashable
    first_branch: Condition | None  # of a two-way test
    division: Division
    figures: dict[str, float]  # as the learner shows them
    score: float  # the largest wins
    is_further_cut: bool  # a threshold that only equals its feature's best
    objection: str  # why it cannot win whatever its score, if it cannot
    _test: Tests  # [1]

    def __str__(self) -> str:
        return str(self.first_branch or self.feature)


@dataclass(frozen=True, eq=False)
class Choice:
    """What a learner has to choose from at one node."""

    _batch: Batch
    _method: Method
    _made: Tests | None = None  # the test that the node has, if it was chosen here

    @property
    def rows(self) -> Division:
        """The node's rows, undivided."""
        return Division(self._batch)

    @property
    def is_open(self) -> bool:
        """Whether the learner weighs any candidates, or makes a leaf of the node at once."""
        return not self._stops and bool(self.candidates)

    @property
    def has_no_test(self) -> bool:
        """Whether the learner would go on, but no feature can divide the rows."""
        return not self._stops and not self.candidates

    @cached_property
    def candidates(self) -> list[Candidate]:
        """Each usable feature with its best threshold, and any that equals it, or each A = a."""
        if not len(self._batch.row):
            return []
        ratings = self._search.ratings
        objections = self._method.objections(self._batch, ratings)
        usable = (ratings[0, :, 0] > -np.inf).nonzero()[0].tolist()
        return [c for f in usable for c in self._offers(f, objections[f] and say(objections[f]))]

    @cached_property
    def winner(self) -> Candidate | None:
        """The candidate that the node was split by."""
        if (made := self._made) is None:
            return None
        for candidate in self.candidates:
            test = candidate._test
            within_gap = made.kind == THRESHOLD and test.low < made.low < test.high
            same_cut = made.kind == EACH_VALUE or test.low == made.low or within_gap
            if (test.feature, test.kind) == (made.feature, made.kind) and same_cut:
                return candidate
        return None

    @property
    def best(self) -> list[Candidate]:
        """The candidate with the largest score, and all that tie with it."""
        competing = [candidate for candidate in self.candidates if not candidate.objection]
        top = max((candidate.score for candidate in competing), default=0)
        return [c for c in competing if c.score >= top - self._method.tie(self._batch)]

    @property
    def decisive(self) -> str:
        """The figure that picks the winner. For CART, that is the book's: the impurity left."""
        names = list(self.candidates[0].figures)
        by_score = self._method.impurity == ENTROPY or self._batch.table.has_missing.any()
        return names[-1 if by_score else 0]

    @property
    def table(self) -> Report:
        """A row for each candidate, under its feature's name."""
        shown = [candidate for candidate in self.candidates if not candidate.is_further_cut]
        index = pd.Index([c.feature for c in shown], dtype=object, tupleize_cols=False)
        report = Report([c.figures for c in shown], index=index).rename(columns=SYMBOLS)
        if any(c.first_branch for c in shown):
            report.insert(0, "test", [c.first_branch.edge if c.first_branch else "" for c in shown])
        if any(c.objection for c in shown):
            report["ruled out"] = [c.objection for c in shown]
        notes = self._method.notes(self._batch, self._search.ratings) if shown else {}
        return report.noting([say(key, **fields) for key, fields in notes.items()])

    def after(self, candidate: Candidate) -> list["Choice"]:
        """The choice that would come next on each of a candidate's branches."""
        below = self._batch.divide(candidate._test)
        return [Choice(below.keep(below.branch == branch), self._method) for branch in below.branch]

    def cuts(self, feature: Hashable) -> list[Candidate]:
        """Every threshold of a numeric feature, good or bad."""
        position = self._batch.table.position(feature)
        return self._rated(position, options(self._batch, position, THRESHOLD), "")

    @cached_property
    def _stops(self) -> bool:
        return bool(self._method.stop(self._batch)[0] != Reason.SPLIT)

    @cached_property
    def _search(self) -> Search:
        return Search(self._batch, self._method)

    def _offers(self, position: int, objection: str) -> list[Candidate]:
        offers = self._rated(position, self._shortlist(position), objection)
        tie = self._method.tie(self._batch)
        return [c for c in offers if not c.is_further_cut or abs(c.score - offers[0].score) <= tie]

    def _rated(self, position: int, offered: Options, objection: str) -> list[Candidate]:
        batch, method, found = self._batch, self._method, []
        column = batch.table.columns[position]
        split = replace(offered.split, n_cuts=self._search.n_cuts[position])
        with np.errstate(divide="ignore", invalid="ignore"):
            scores, figures = method.rate(split)[0], method.figures(split)
        for i, threshold in enumerate(method.thresholds(batch.table, offered.tests).tolist()):
            test = offered.tests[np.array([i])]
            kind, low = test.kind.item(), test.low.item()
            first = None if kind == EACH_VALUE else condition(column, kind, low, threshold, 0)
            division = Division(batch, position, kind, threshold if kind == THRESHOLD else low)
            shown = {name: values[i].item() for name, values in figures.items()}
            standing = scores[i].item(), kind == THRESHOLD and i > 0, objection
            found.append(Candidate(column.name, first, division, shown, *standing, test))
        return found

    def _shortlist(self, position: int) -> Options:
        """The tests of one feature that are worth showing. Its best threshold comes first."""
        batch, method, table = self._batch, self._method, self._batch.table
        kind = kind_of_test(table.numeric[position], method.binary)
        offered = options(batch, position, kind).distinct()
        if kind == EACH_VALUE:
            return offered
        sizes = table.target.size(offered.split.counts)  # [side, option]
        allowed = sizes.min(axis=0) >= method.least_side(sizes.sum(axis=0), table)
        if kind == EQUALS:
            return offered[allowed.nonzero()[0]]
        best = offered.tests.low.searchsorted(self._search.low[position, 0])
        impurity = method.impurity.after(offered.split.counts)
        equal = allowed & (abs(impurity - impurity[best]) <= method.cut_tie(batch, batch.size))
        if method.gap:
            below, above = neighbours(table, offered.tests)
            equal &= below + method.gap < above
        equal[best] = False
        return offered[np.append(best, equal.nonzero()[0])]
