"""A data set's pictures made into examples for a network."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

import tidy
from digits import PIXELS, Example
from lessonkit.datasets.piles import PICTURE_FILE, TIDIED
from lessonkit.datasets.splits import Lot, Raw
from lessonkit.text.progress import watched


def examples_of(found: Iterable[Raw], mean_ink: float) -> list[Example]:
    """A data set's pictures, each given the treatment that its kind needs."""
    ready = []
    for picture, label, name, kind in found:
        if kind == PICTURE_FILE:
            pixels = tidy.inputs(picture, mean_ink)
        else:
            pixels = b"".join(picture) if kind == TIDIED else tidy.tidy(picture)
        ready.append(Example(pixels, label, name))
    return ready


def mean_ink_of(examples: Sequence[Example]) -> float:
    """The share of the square that tidied pictures cover, on average."""
    total: int = sum(sum(one.inputs) for one in examples)
    return total / (255 * PIXELS * max(1, len(examples)))


def training_examples(lot: Lot) -> tuple[list[Example], float]:
    """The examples to learn from, and their mean share of ink before any thickening."""
    if lot.kind == PICTURE_FILE:
        found = list(lot)
        mean_ink = math.fsum(tidy.ink_share(raw.picture) for raw in found) / len(found)
        return examples_of(watched(found, "tidying"), mean_ink), mean_ink
    ready = examples_of(lot, 0)
    return ready, mean_ink_of(ready)
