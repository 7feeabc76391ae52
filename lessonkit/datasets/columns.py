"""A table's columns: which one holds the labels, and which can be a network's inputs."""

from __future__ import annotations

import math
import re
from collections.abc import Collection, Iterable, Sequence

from lessonkit.datasets.cells import number
from lessonkit.datasets.sheets import ID_NAME, LABEL_NAMES
from lessonkit.text.messages import Refusal

LIKELY_NAMES = {"y", "out", "output", "outcome", "result", "answer", "species", "kind", "type"}
MISSING = {"", "?", "-", "na", "n/a", "#n/a", "nan", "null"}
MEASURED = re.compile(r"\d+[.,]0")  # nobody writes an id as 5.0
MANY_ROWS = 30  # fewer may well have been sorted by a measurement that never repeats


class Column:
    """A column's name, and its cells from top to bottom."""

    def __init__(self, name: str, cells: Iterable[str], mark: str) -> None:
        self.name, self.cells = name, [cell.strip() for cell in cells]
        self.values = [number(cell, mark) for cell in self.cells]  # NaN where there is none
        self.numbers = [value for value in self.values if not math.isnan(value)]
        self.filled = [cell for cell in self.cells if cell.lower() not in MISSING]
        self.holds_words = 2 * len(self.numbers) <= len(self.filled)
        self.is_whole = all(value.is_integer() for value in self.numbers)
        self.kinds = len(set(self.filled if self.holds_words else self.numbers))


def counts_rows(column: Column) -> bool:
    """Is this an id? It is called one, or its whole numbers fill a range once, or only rise."""
    if ID_NAME.fullmatch(column.name.lower()):
        return True
    if column.holds_words or not column.is_whole or all(map(MEASURED.fullmatch, column.filled)):
        return False
    numbers = column.numbers
    fills = max(numbers) - min(numbers) < 1.1 * column.kinds
    rises = len(numbers) >= MANY_ROWS and numbers == sorted(numbers)
    return column.kinds >= max(5, 0.95 * len(column.cells)) and (fills or rises)


def could_label(column: Column) -> bool:
    """Does this column hold a few words or whole numbers, each over and over?"""
    few = 2 <= column.kinds <= max(2, len(column.cells) / 2)
    return few and (column.holds_words or column.is_whole)


def called(columns: Sequence[Column], names: Collection[str]) -> list[Column]:
    """The columns that have one of these names."""
    return [column for column in columns if column.name.lower() in names]


def candidates(columns: Sequence[Column]) -> list[Column]:
    """The columns that could hold the labels: those named so, or else the likelier ends."""
    inner = [
        column
        for column in columns
        if column.kinds > 1
        and not counts_rows(column)
        and (could_label(column) or not column.holds_words)
    ]
    ends = [column for column in dict.fromkeys(inner[:1] + inner[-1:]) if could_label(column)]
    words = [column for column in ends if column.holds_words]
    last_words = [column for column in words if column is inner[-1]]  # where labels usually stand
    if named := called(columns, LABEL_NAMES):  # but Class may be a school's, and not the label
        return called(named, {"label", "target"}) or list(dict.fromkeys(named + last_words))
    if not ends:
        return [column for column in inner if column.holds_words]
    likely = called(ends, LIKELY_NAMES - {"y"} if called(columns, {"x"}) else LIKELY_NAMES)
    fewest = min(column.kinds for column in ends)
    few = [column for column in ends if column.holds_words or column.kinds < 3 * fewest]
    return likely or (last_words if len(words) == 1 else []) or few


def label_among(columns: Sequence[Column], shown: str) -> Column:
    """The one column that holds the labels."""
    if len(found := candidates(columns)) == 1:
        return found[0]
    doubt = "neither its first column nor its last holds a few classes"
    if found:
        doubt = f"the labels could be {found[0].name} or {found[-1].name}"
    raise Refusal(f"{shown}: {doubt}; in a header row, call the column of classes 'label'")


def why_useless(column: Column, alone: bool) -> str:
    """Why a column cannot be an input, or nothing if it can."""
    if 2 * len(column.filled) < len(column.cells):
        return "it is mostly empty"
    if column.holds_words:
        return "it holds words, not numbers"
    if column.kinds == 1:
        return "it never changes"
    if counts_rows(column) and not alone:
        cure = "rename it" if ID_NAME.fullmatch(column.name.lower()) else "write 5 as 5.0"
        return f"it only numbers the rows (if it is a measurement, {cure})"
    return ""
