"""Tables of awkward shapes, and memory. These have no peer: nothing should take long."""

import tracemalloc
from collections.abc import Iterator
from functools import partial
from typing import Any

import pandas as pd
from races import separate, timed
from tables import chain, many_values, synthetic

import dtlearn as dt

SHAPES = {
    "2,000 columns, 2,000 rows": partial(synthetic, 2000, 1000, 1000),
    "100 classes, 20,000 rows": partial(synthetic, 20_000, 10, 10, classes=100),
    "A feature of 10,000 values, 50,000 rows": partial(many_values, 50_000, 10_000),
    "30% missing, 10,000 rows": partial(synthetic, 10_000, 10, 10, missing=0.3),
    "A chain 1,200 deep, 30,025 rows": partial(chain, 1200, run=25),
}


def shape_times(table: pd.DataFrame) -> Iterator[tuple[Any, int, list[float]]]:
    """For each learner, its leaves, and the seconds to fit, predict, and prune in three ways."""
    for model in dt.C45(), dt.CARTClassifier(), dt.QuinlanC45():
        times = [timed(model.fit, table), timed(model.predict, table)]
        times.append(timed(dt.prune, model, 2.0))
        times.append(timed(dt.weakest_links, model))
        times.append(timed(dt.prune_by_validation, model, table))
        yield model, model.tree_.n_leaves, times


def extra_memory() -> tuple[int, int]:
    """The most bytes allocated at once while fitting 1,000,000 x 20 numbers, and their own."""
    X, y = separate(synthetic(1_000_000, numeric=20))
    model = dt.CARTClassifier()
    tracemalloc.start()
    model.fit(X, y)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak, int(X.memory_usage().sum())
