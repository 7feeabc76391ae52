"""A table's columns: which one holds the labels, and which can be a network's inputs."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

from lessonkit.datasets.cells import number
from lessonkit.datasets.sheets import ID_NAME, LABEL_NAMES
from lessonkit.text.messages import Refusal

LIKELY_NAMES = {"y", "out", "output", "outcome", "result", "answer", "species", "kind", "type"}
MISSING = {"", "?", "-", "na", "n/a", "#n/a", "nan", "null"}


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
    """Is this an id? It is called one, or it has nearly every whole number of some range, once."""
    if ID_NAME.fullmatch(column.name.lower()):
        return True
    if column.holds_words or not column.is_whole:
        return False
    span = max(column.numbers) - min(column.numbers)
    return column.kinds >= max(5, 0.95 * len(column.cells)) and span < 1.1 * column.kinds


def could_label(column: Column) -> bool:
    """Does this column hold a few words or whole numbers, each over and over?"""
    few = 2 <= column.kinds <= max(2, len(column.cells) / 2)
    return few and (column.holds_words or column.is_whole)


def label_among(columns: Sequence[Column], shown: str) -> Column:
    """The column that is named as the label, or else the end that is most like one."""
    named = [column for column in columns if column.name.lower() in LABEL_NAMES]
    inner = [
        column
        for column in columns
        if column.kinds > 1
        and not counts_rows(column)
        and (could_label(column) or not column.holds_words)
    ]
    ends = [column for column in dict.fromkeys(inner[:1] + inner[-1:]) if could_label(column)]
    fewest = min((column.kinds for column in ends), default=0)
    for clue in (
        [column for column in named if column.name.lower() in ("label", "target")],
        named,
        [column for column in ends if column.name.lower() in LIKELY_NAMES],
        [column for column in ends if column.holds_words],
        [column for column in ends if column.kinds < 3 * fewest],
        [column for column in inner if column.holds_words and not ends],
    ):
        if len(clue) == 1:
            return clue[0]
    doubt = "neither its first column nor its last holds a few classes"
    if ends:
        doubt = f"the labels could be {ends[0].name} or {ends[-1].name}"
    raise Refusal(f"{shown}: {doubt}; in a header row, call the column of classes 'label'")


def why_useless(column: Column, alone: bool) -> str:
    """Why a column cannot be an input, or nothing if it can."""
    if 2 * len(column.filled) < len(column.cells):
        return "it is mostly empty"
    if column.holds_words:
        return "it holds words, not numbers"
    if column.kinds == 1:
        return "it never changes"
    return "it only numbers the rows" if counts_rows(column) and not alone else ""
