"""From IDX files, CSV files, folders and zips to examples. Nothing here prints."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from digits import Example
from lessonkit.datasets import splits
from lessonkit.datasets.examples import examples_of, training_examples
from lessonkit.datasets.sources import Source, opened
from lessonkit.datasets.splits import sample
from lessonkit.disk import DATA
from lessonkit.models import Model

__all__ = ["ALL", "EXAMPLES", "Found", "for_testing", "for_training", "sample"]

EXAMPLES, ALL = 2000, sys.maxsize  # as many as the unit trains on, and as many as there are


class Found(NamedTuple):
    """What was loaded, and what there is to say about it."""

    training: list[Example]
    testing: list[Example]
    classes: list[str]
    mean_ink: float
    summary: list[str]  # what was taken for what
    warnings: list[str]  # what was left out or looks wrong
    source: Source
    unusable: int


def for_training(
    paths: Sequence[Path] = (),
    patterns: Sequence[str] = (),
    count: int = EXAMPLES,
    tests: int = ALL,
) -> Found:
    """Up to `count` examples to learn from, and up to `tests` others. No paths means our digits."""
    source, classes, train, test, summary = splits.split(
        opened(paths[-1] if paths else DATA), patterns, count
    )
    training, mean_ink = training_examples(train)
    test = test.some(tests)
    testing = examples_of(test, mean_ink) if tests else []
    unusable = train.unusable + test.unusable
    return Found(training, testing, classes, mean_ink, summary, source.warnings, source, unusable)


def for_testing(
    paths: Sequence[Path], patterns: Sequence[str], model: Model, only: int | None = None
) -> Found:
    """A set's examples for testing a model, or only the one with this number."""
    source = opened(paths[-1] if paths else DATA)
    _, classes, _, test, summary = splits.test_part(source, patterns, model.classes)
    test = test if only is None else test.only(only)
    testing = examples_of(test, model.mean_ink)
    return Found(
        [], testing, classes, model.mean_ink, summary, source.warnings, source, test.unusable
    )
