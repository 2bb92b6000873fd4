"""Settings shared by the unit tests, the docstring examples and the notebook tests."""

from pathlib import Path

import pytest
from hypothesis import settings

import dtlearn
from dtlearn.messages import speaking

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_configure(config):
    config.option.nbval_sanitize_with = str(Path(__file__).parent / "tests" / "nbval.cfg")


@pytest.fixture(autouse=True)
def _english_and_dt(doctest_namespace):
    doctest_namespace["dt"] = dtlearn
    with speaking("en"):
        yield
