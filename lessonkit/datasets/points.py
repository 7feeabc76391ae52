"""What the playground learns from: a shape's points or a table's rows, and their scale."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import NamedTuple

import playground
from digits import Example
from lessonkit.datasets.items import Found
from playground import Scale


class Points(NamedTuple):
    """Examples in their own units, and the scale that brings them to a network."""

    name: str
    columns: Sequence[str]
    classes: Sequence[str]
    training: Sequence[Example]
    testing: Sequence[Example]
    scale: Scale
    ranges: Sequence[tuple[float, float]]  # how much of each column a picture shows

    def ready(self, examples: Sequence[Example]) -> list[Example]:
        """Examples as the network takes them."""
        return [one._replace(inputs=playground.scaled(one.inputs, self.scale)) for one in examples]


BLANK = Points(
    name="your own points",
    columns=("x", "y"),
    classes=("blue", "orange"),
    training=(),
    testing=(),
    scale=[(0, 0.5)] * 2,
    ranges=[(-1.2, 1.2)] * 2,
)


def of_shape(shape: str, count: int, noise: float, seed: int) -> Points:
    """Points to train on, and as many again to test on."""
    rng = random.Random(f"points {seed}")  # not the numbers that the weights will start from
    training, testing = (playground.points(shape, count, noise, rng) for _ in range(2))
    reach = max(1.2, *(abs(x) * 1.03 for one in training + testing for x in one.inputs))
    return BLANK._replace(
        name=f"the {shape}",
        training=training,
        testing=testing,
        scale=playground.scale_of(training),
        ranges=[(-reach, reach)] * 2,
    )


def of_table(name: str, found: Found) -> Points:
    """A table's rows. A picture shows them all, but only the training rows set the scale."""
    ranges = []
    for column in zip(*(one.inputs for one in found.training + found.testing)):
        low, high = min(column), max(column)
        margin = (high - low or abs(high) or 1) / 20
        ranges.append((low - margin, high + margin))
    scale = playground.scale_of(found.training)
    return Points(name, found.columns, found.classes, found.training, found.testing, scale, ranges)
