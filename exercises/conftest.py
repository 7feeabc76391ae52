"""Tells pytest that the exercises are not for it to run."""

import pytest


def pytest_collect_file() -> None:
    """Stop before an exercise is taken for an ordinary file of tests."""
    pytest.exit("the course checks these files, and pytest cannot. Run: python -m exercises")
