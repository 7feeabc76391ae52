"""Tables of plain numbers, as examples for the playground."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from digits import Example
from lessonkit.datasets import classes, sheets, sources, splits
from lessonkit.datasets.columns import Column, label_among, why_useless
from lessonkit.datasets.items import Found, Remarks, counted
from lessonkit.datasets.sheets import Sheet
from lessonkit.text.messages import Refusal, listed

MOST_BYTES = 30_000_000
NO_LABEL = {"", "?", "n/a", "#n/a", "nan"}


def columns_of(sheet: Sheet, shown: str, remarks: Remarks) -> tuple[Column, list[Column]]:
    """The column of labels, and the columns of inputs. Any other is named."""
    if long := next((row for row in sheet.rows if row.width() > sheet.width), None):
        raise Refusal(
            f"{shown}, line {long.line}, has {long.width()} values but other lines have "
            f"{sheet.width}; mend that line or remove it"
        )
    names = [name or f"column {k + 1}" for k, name in enumerate(sheet.header or [""] * sheet.width)]
    padded = (row.cells() + [""] * (sheet.width - row.width()) for row in sheet.rows)
    columns = [Column(name, cells, sheet.mark) for name, cells in zip(names, zip(*padded))]
    label, kept = label_among(columns, shown), []
    for column in (column for column in columns if column is not label):
        if cause := why_useless(column, alone=len(columns) == 2):
            remarks.warnings.append(f"left out the column {column.name!r}: {cause}")
        else:
            kept.append(column)
    if not kept:
        raise Refusal(f"{shown} has no column of numbers to learn from; add one")
    return label, kept


def whole_rows(sheet: Sheet, label: Column, kept: Sequence[Column], remarks: Remarks) -> list[int]:
    """The places of the rows that have every number and a label. Any other is named."""
    whole, gaps = [], []
    for at, row in enumerate(sheet.rows):
        lacking = [column.name for column in kept if math.isnan(column.values[at])]
        if label.cells[at].lower() in NO_LABEL:
            lacking.append(label.name)
        if lacking:
            gaps.append(f"line {row.line} ({listed(lacking, 2)})")
        else:
            whole.append(at)
    if gaps:
        lost = counted(len(gaps), "row")
        remarks.warnings.append(f"left out {lost} with a value missing: {listed(gaps, 20)}")
    if not whole:
        raise Refusal("the table has no whole row; fill in its empty cells")
    return whole


def classes_of(cells: Sequence[str], remarks: Remarks) -> list[str]:
    """The class that each label names. In a table, even M and m are one."""
    names = {cell: sheets.class_in(cell) for cell in set(cells)}
    letters = {name.lower(): name for name in sorted(names.values())[::-1] if len(name) == 1}
    labels = [letters.get(names[cell].lower(), names[cell]) for cell in cells]
    class_of = classes.chosen(Counter(labels), (), (), remarks)
    return [class_of[label] for label in labels]


def split(
    examples: Sequence[Example], names: Sequence[str], remarks: Remarks
) -> tuple[list[Example], list[Example]]:
    """Rows to train on and rows to test on. Rows with the same numbers stay on one side."""
    alike: dict[tuple[float, ...], list[Example]] = {}
    for one in examples:
        alike.setdefault(tuple(one.inputs), []).append(one)
    train, test = splits.one_in_five((names[rows[0].label], rows) for rows in alike.values())
    training = [one for _, rows in splits.dealt(train.values()) for one in rows]
    testing = [one for _, rows in test for one in rows]
    if not testing:
        raise Refusal("each class has one row, which leaves none to test on; add more")
    if untested := classes.in_order(set(names) - {names[one.label] for one in testing}):
        remarks.warnings.append(f"too few rows, so trained on but not tested: {listed(untested)}")
    return training, testing


def table_of_numbers(path: Path) -> Found:
    """A CSV file's rows as examples, with their numbers as the file has them."""
    with Remarks() as remarks:
        file = sources.table_file(path)
        sheet = sheets.read(file, MOST_BYTES, remarks)
        label, kept = columns_of(sheet, file.shown, remarks)
        whole = whole_rows(sheet, label, kept, remarks)
        labels = classes_of([label.cells[at] for at in whole], remarks)
        names = classes.two_or_more(set(labels))
        numbers = classes.numbered(names, names)
        examples = [
            Example(
                [column.values[at] for column in kept],
                numbers[name],
                f"{file.name} line {sheet.rows[at].line}",
            )
            for at, name in zip(whole, labels)
        ]
        training, testing = split(examples, names, remarks)
    columns = [column.name for column in kept]
    summary = [
        f"loaded {path}, {len(names)} classes in {label.name}: {listed(names)}",
        f"{counted(len(columns), 'input')}: {listed(columns)}",
        f"{len(training):,} rows for training, {len(testing):,} set aside for testing",
        *remarks.summary,
    ]
    return Found(training, testing, names, 0.0, summary, remarks.warnings, {}, columns=columns)
