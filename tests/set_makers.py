"""Small data sets for tests to read, and what a loader should make of them."""

import random
from pathlib import Path

import tidy
from lessonkit import datasets, models

from makers import grey_png, idx

RNG = random.Random(0)
LABELS = [label for label in (0, 3, 7) for _ in range(10)]  # sorted, as many files are
GRIDS = [
    [RNG.choice([0, 255]) if 0 < x < 7 and 0 < y < 7 else 0 for y in range(8) for x in range(8)]
    for _ in LABELS
]
CLEAN = [
    (str(label), tidy.tidy(tidy.rows_of(bytes(grid), 8))) for label, grid in zip(LABELS, GRIDS)
]
NAMES = [f"pixel{k}" for k in range(64)]


def contents(path, classes="037"):
    found = datasets.for_testing([Path(path)], (), untaught(classes))
    return [(classes[one.label], one.inputs) for one in found.testing]


def load(path, patterns, count):
    return datasets.for_training([path], patterns, count)[:4]


def sheet(mark=",", end="\n", above=(), row=lambda label, grid: [label, *grid]):
    rows = [*above, *(row(label, grid) for label, grid in zip(LABELS, GRIDS))]
    return "".join(mark.join(map(str, cells)) + end for cells in rows)


def write_idx(folder, images="t10k-images-idx3-ubyte", zipped=False, grids=GRIDS):
    labels = images.replace("images", "labels").replace("idx3", "idx1")
    for name, sizes, numbers in (
        (images, [len(grids), 8, 8], [v for grid in grids for v in grid]),
        (labels, [len(LABELS)], LABELS),
    ):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(idx(sizes, numbers, zipped))
    return folder / images


def write_greys(path, greys, width):
    """A picture file with just these greys."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(grey_png(tidy.rows_of(greys, width)))


def untaught(classes="037", record=None):
    """A model as far as a loader looks at one."""
    return models.Model(None, list(classes), 0.13, {}, record or models.Record())


def seen(found):
    """What a run would be given, whatever the files were called."""
    return found.classes, *([one[:2] for one in part] for part in found[:2])


def said(found):
    return "\n".join(found.summary + found.warnings)
