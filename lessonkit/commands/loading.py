"""What --data and --model name, loaded for a command, with a word about what was found."""

from __future__ import annotations

import string
from collections.abc import Sequence
from pathlib import Path

from conv import ConvNetwork
from digits import Example, Network
from lessonkit import datasets, models, training
from lessonkit.datasets import ALL, EXAMPLES, Found
from lessonkit.datasets.splits import picture_number
from lessonkit.disk import READER
from lessonkit.text.advice import command
from lessonkit.text.messages import Refusal, warn


def announced(found: Found) -> Found:
    """What a loader found, once the user has been told."""
    for warning in found.warnings:
        warn(warning)
    print("\n".join(found.summary))
    return found


def for_training(
    data: Sequence[Path], classes: Sequence[str], count: int = EXAMPLES, tests: int = ALL
) -> Found:
    """Examples to train on and examples to test on."""
    return announced(datasets.for_training(data, classes, count, tests))


def model(path: Path | None) -> models.Model:
    """A saved model that reads pictures, or the bundled reader."""
    if path is None:
        print("no --model was given, so this is the bundled digit reader")
    return models.of_pictures(models.load(path or READER), path)


def with_filters(
    path: Path | None, data: Sequence[Path], classes: Sequence[str], number: int
) -> tuple[ConvNetwork, Found]:
    """A saved network that has filters, and the test picture with this number."""
    if not isinstance(net := (saved := model(path)).net, ConvNetwork):
        cure = f"use {command('digits')} show, or make one with {command('conv')} train --save"
        raise Refusal(f"{path} has no filters; {cure}")
    return net, announced(datasets.for_testing(data, classes, saved, number))


def mnist_for(saved: models.Model) -> list[Example]:
    """MNIST's test digits, if a model's classes are some or all of 0 to 9."""
    if not in_mnist(saved.classes):
        return []
    return datasets.for_testing([], saved.classes, saved).testing


def in_mnist(classes: Sequence[str]) -> bool:
    """Is each class one of MNIST's?"""
    return set(classes) <= set(string.digits)


def subject(
    path: Path | None, data: Sequence[Path], classes: Sequence[str], only: int | None = None
) -> tuple[Network, Found]:
    """A saved network, or the unit's, trained now; and its test examples, or only one of them."""
    if path:
        saved = model(path)
        return saved.net, announced(datasets.for_testing(data, classes, saved, only))
    found = for_training(data, classes)
    if only is not None:
        found = found._replace(testing=[picture_number(only, found.testing)])
    print("no --model was given, so this is a new network, trained in the usual way")
    return training.trained(found.training, len(found.classes)), found
