"""What the playground learns from: a shape's points or a table's rows, and their scale."""

from __future__ import annotations

import math
import random
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import playground
from digits import Example
from lessonkit.datasets import splits, tables
from lessonkit.datasets.classes import in_order
from lessonkit.datasets.items import Remarks, counted
from lessonkit.datasets.tables import Cells, key_of
from lessonkit.models import Column, Table
from lessonkit.text.messages import Refusal, listed
from playground import Scale

FEWEST_ROWS = 20  # a smaller table cannot spare any for a test


class Points(NamedTuple):
    """Examples in their own units, and the scale that brings them to a network."""

    name: str
    columns: Sequence[str]  # a name for each input
    classes: Sequence[str]
    training: Sequence[Example]
    testing: Sequence[Example]
    scale: Scale
    ranges: Sequence[tuple[float, float]]  # how much of each column a picture shows
    table: Table | None = None  # what a model must keep, if they come from a table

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


def inputs_of(columns: Sequence[Column], given: Sequence[Cells]) -> list[list[float] | str]:
    """Each row's inputs, or what is wrong with it. A word is a 1 among 0s, one for each word."""
    rows: list[list[float] | str] = [[] for _ in given[0].cells]
    for column, cells in zip(columns, given):
        known = {cell: [value] for cell, value in cells.value_of.items()}
        if words := [key_of(word) for word in column.words]:
            said = {cell: key_of(word) for cell, word in cells.word_of.items()}
            known = {c: [float(w == said[c]) for w in words] for c in said if said[c] in words}
        for at, (row, cell) in enumerate(zip(rows, cells.cells)):
            if isinstance(row, list) and cell in known:
                row += known[cell]
            elif isinstance(row, list):
                rows[at] = f"{column.name} is {repr(cell[:20]) if cell else 'missing'}"
    return rows


def split(examples: list[Example], by_chance: bool) -> tuple[list[Example], list[Example]]:
    """Rows to train on and rows to test on. Copies stay on one side, unless they come by chance."""
    alike: dict[object, list[Example]] = {}
    for one in examples:
        alike.setdefault(one.name if by_chance else tuple(one.inputs), []).append(one)
    if len(alike) < FEWEST_ROWS:
        return examples, []
    train, test = splits.one_in_five(alike.values(), lambda rows: rows[0].class_name)
    return list(chain(*splits.dealt(train.values()))), list(chain(*test))


def of_table(path: Path, asked: str | None, ignored: Sequence[str], remarks: Remarks) -> Points:
    """A table's rows. A picture shows them all, but only the training rows set the scale."""
    sheet, every = tables.read(path, remarks)
    label, kept = tables.chosen(every, asked, ignored, path, remarks)
    columns = [Column(one.name, one.words()) for one in kept]
    whole, gaps = [], defaultdict(list)
    for row, inputs, cell in zip(sheet.rows, inputs_of(columns, kept), label.cells):
        if isinstance(inputs, str) or not cell:
            gaps[inputs if cell else f"{label.name} is missing"].append(f"line {row.line}")
        else:
            whole.append(Example(inputs, 0, f"line {row.line}", label.word_of[cell]))
    if lost := len(sheet.rows) - len(whole):
        faults = listed([f"{fault} ({listed(lines, 20)})" for fault, lines in gaps.items()])
        cure = "; --ignore leaves out a column and keeps its rows" * (lost > 5 + len(whole) / 10)
        what = f"{counted(lost, 'row')} with a missing or unlikely value"
        remarks.warnings.append(f"left out {what}: {faults}{cure}")
    classes = in_order({one.class_name for one in whole})
    if len(classes) < 2:
        only = f"only the class {classes[0]}" if classes else "no whole row"
        raise Refusal(f"{path} has {only}; a network needs two classes in {label.name!r}")
    number = {name: k for k, name in enumerate(classes)}
    examples = [one._replace(label=number[one.class_name]) for one in whole]
    # If there are more rows than possible rows, many must be the same without being copies.
    training, testing = split(examples, math.prod(one.kinds for one in kept) <= len(whole) / 2)
    if testing and (rare := in_order(set(classes) - {one.class_name for one in testing})):
        remarks.warnings.append(f"these classes have too few rows to be tested: {listed(rare)}")

    inputs_by = [(column.name, word) for column in columns for word in column.words or [""]]
    names = [f"{name} is {word}" if word else name for name, word in inputs_by]
    measured = zip(inputs_by, playground.scale_of(training))
    scale = [(0.0, 1.0) if word else own for (_, word), own in measured]  # 0 and 1 need no scale
    ranges = []
    for values in zip(*(one.inputs for one in examples)):
        margin = (max(values) - min(values) or abs(values[0]) or 1) / 20
        ranges.append((min(values) - margin, max(values) + margin))
    table = Table(label.name, columns, scale)
    return Points(path.name, names, classes, training, testing, scale, ranges, table)


def new_rows(path: Path, table: Table, remarks: Remarks) -> dict[int, list[float] | str]:
    """The inputs on each line of a file that a model is asked about, or what is wrong with them."""
    sheet, every = tables.read(path, remarks)
    names = [column.name for column in table.columns]
    if sheet.header and not names[0].startswith("column "):
        named = {key_of(cells.name): cells for cells in every}
        if lacking := [name for name in names if key_of(name) not in named]:
            raise Refusal(f"the model needs these columns in {path}: {listed(lacking)}; add them")
        every = [named[key_of(name)] for name in names]
    elif len(every) != len(names):
        raise Refusal(
            f"{path} has {counted(len(every), 'column')}, and no names that the model knows; "
            f"give only these columns, in this order: {listed(names, 40)}"
        )
    return dict(zip((row.line for row in sheet.rows), inputs_of(table.columns, every)))
