"""What a reader of the lessons need not read, and four functions for a REPL or a notebook.

docs/python.md shows those in use, and CONTRIBUTING.md has a map of the rooms.
"""

# Each function imports its own room, so that a lesson's command loads only what it needs.
from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from os import PathLike

    from digits import Example, Network
    from lessonkit.datasets.found import Examples
    from lessonkit.models import Model


def load_digits(
    examples: int = 2000, data: str | PathLike[str] | None = None
) -> tuple[Examples, Examples]:
    """Pictures to train on and pictures to test on: the bundled digits, or a set of your own."""
    from lessonkit import datasets
    from lessonkit.datasets.found import Examples
    from lessonkit.disk import is_bundled
    from lessonkit.disk.files import at_home
    from lessonkit.text.messages import warn

    found = datasets.for_training(
        [at_home(data)] if data and not is_bundled(data) else [], count=examples
    )
    for warning in found.warnings:
        warn(warning)
    return Examples(found.training, found.classes), Examples(found.testing, found.classes)


def save(
    net: Network,
    path: str | PathLike[str],
    trained_on: Sequence[Example],
    classes: Sequence[str] = (),
) -> None:
    """Keep a network in a file, with a record of its examples. It takes their classes' names."""
    from lessonkit import models
    from lessonkit.datasets.examples import mean_ink_of
    from lessonkit.disk.files import at_home

    names = list(classes or getattr(trained_on, "classes", ())) or [
        str(k) for k in range(net.sizes()[-1])
    ]
    pictures = [one for one in trained_on if isinstance(one.inputs, bytes)]
    notes = {"examples": len(trained_on)}
    model = models.Model(net, names, mean_ink_of(pictures), notes, models.Record().adding(pictures))
    models.save(model, at_home(path))


def load(path: str | PathLike[str] | None = None) -> Model:
    """The model in a file, or the bundled reader. Its network is its `net`."""
    from lessonkit import models
    from lessonkit.disk import READER, is_bundled
    from lessonkit.disk.files import at_home

    return models.load(at_home(path) if path and not is_bundled(path) else READER)


def read_file(path: str | PathLike[str], model: Model | None = None) -> tuple[str, float]:
    """What a model, or the bundled reader, reads in a picture file, and its least chance."""
    from lessonkit import pictures
    from lessonkit.disk.files import at_home
    from lessonkit.pages.reading import read

    model = model or load()
    with pictures.named(path):
        reading = read(pictures.read(at_home(path)), model)
    return reading.text, reading.chance
