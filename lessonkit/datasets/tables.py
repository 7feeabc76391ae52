"""Tables of plain numbers: the column of labels, the columns of inputs, and the whole rows."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from lessonkit.datasets import sheets
from lessonkit.datasets.numbers import is_number, number
from lessonkit.datasets.remarks import Remarks, counted
from lessonkit.datasets.sheets import ID_NAME, LABEL_NAMES
from lessonkit.disk.members import Member
from lessonkit.text.messages import Refusal, listed

MOST_BYTES = 30_000_000
LIKELY_NAMES = {"y", "out", "output", "outcome", "result", "answer", "species", "kind", "type"}
MISSING = {"", "?", "-", "na", "n/a", "#n/a", "nan", "null"}


class Column(NamedTuple):
    """A column's name, and its cells from top to bottom."""

    name: str
    cells: list[str]

    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell.lower() not in MISSING]

    def holds_words(self) -> bool:
        return 2 * sum(map(is_number, filled := self.filled())) <= len(filled)

    def kinds(self) -> int:
        """How many different cells it has."""
        return len(set(self.filled()))


class Table(NamedTuple):
    """The rows that can be learned from."""

    label: str
    columns: list[str]
    rows: list[tuple[list[float], str, str]]  # each one's numbers, its label and its name


def counts_rows(column: Column) -> bool:
    """Is this an id? It is called one, or it has nearly every whole number of some range, once."""
    if ID_NAME.fullmatch(column.name.lower()):
        return True
    if not all(cell.isdecimal() for cell in column.cells):
        return False
    ids = {number(cell) for cell in column.cells}
    return len(ids) >= max(5, 0.95 * len(column.cells)) and max(ids) - min(ids) < 1.1 * len(ids)


def could_label(column: Column) -> bool:
    """Does this column hold a few words or whole numbers, each over and over?"""
    labels = [sheets.class_in(cell[:255]) for cell in set(column.filled()) if is_number(cell)]
    whole = column.holds_words() or all(label.lstrip("+-").isdecimal() for label in labels)
    return whole and 2 <= column.kinds() <= max(2, len(column.cells) / 2)


def label_among(columns: Sequence[Column], shown: str) -> Column:
    """The column that is named as the label, or else the end that is most like one."""
    named = [column for column in columns if column.name.lower() in LABEL_NAMES]
    inner = [
        column
        for column in columns
        if column.kinds() > 1
        and not counts_rows(column)
        and (could_label(column) or not column.holds_words())
    ]
    ends = [
        c for c in columns if could_label(c) and any(c is end for end in inner[:1] + inner[-1:])
    ]
    fewest = min((column.kinds() for column in ends), default=0)
    for clue in (
        [column for column in named if column.name.lower() in ("label", "target")],
        named,
        [column for column in ends if column.name.lower() in LIKELY_NAMES],
        [column for column in ends if column.holds_words()],
        [column for column in ends if column.kinds() < 3 * fewest],
        [column for column in inner if column.holds_words() and not ends],
    ):
        if len(clue) == 1:
            return clue[0]
    doubt = "neither its first column nor its last holds a few classes"
    if ends:
        doubt = f"the labels could be {ends[0].name} or {ends[-1].name}"
    raise Refusal(f"{shown}: {doubt}; in a header row, call the column of classes 'label'")


def why_useless(column: Column, alone: bool) -> str:
    """Why a column cannot be an input, or nothing if it can."""
    if 2 * len(column.filled()) < len(column.cells):
        return "it is mostly empty"
    if column.holds_words():
        return "it holds words, not numbers"
    if len({number(cell) for cell in column.cells if is_number(cell)}) == 1:
        return "it never changes"
    return "it only numbers the rows" if counts_rows(column) and not alone else ""


def read(member: Member, remarks: Remarks) -> Table:
    """The table in a file. Each column and row that is left out is named."""
    sheet, shown = sheets.read(member, MOST_BYTES, remarks), member.shown
    names = [name or f"column {k + 1}" for k, name in enumerate(sheet.header or [""] * sheet.width)]
    if long := next((row for row in sheet.rows if row.width() > sheet.width), None):
        raise Refusal(
            f"{shown}, line {long.line}, has {long.width()} values but other lines have "
            f"{sheet.width}; mend that line or remove it"
        )
    padded = (row.cells() + [""] * (sheet.width - row.width()) for row in sheet.rows)
    columns = [Column(n, [cell.strip() for cell in c]) for n, c in zip(names, zip(*padded))]
    label = label_among(columns, shown)
    kept = []
    for column in (column for column in columns if column is not label):
        if cause := why_useless(column, alone=len(columns) == 2):
            remarks.warnings.append(f"left out the column {column.name!r}: {cause}")
        else:
            kept.append(column)
    if not kept:
        raise Refusal(f"{shown} has no column of numbers to learn from; add one")

    rows, gaps = [], []
    for at, row in enumerate(sheet.rows):
        lacking = [column.name for column in kept if not is_number(column.cells[at])]
        lacking += [label.name] * (label.cells[at].lower() in ("", "?", "n/a", "#n/a", "nan"))
        if lacking:
            gaps.append(f"line {row.line} ({listed(lacking, 2)})")
        else:
            inputs = [number(column.cells[at], sheet.mark) for column in kept]
            rows.append(
                (inputs, sheets.class_in(label.cells[at]), f"{member.name} line {row.line}")
            )
    if gaps:
        lost = counted(len(gaps), "row")
        remarks.warnings.append(f"left out {lost} with a value missing: {listed(gaps, 20)}")
    if not rows:
        raise Refusal(f"{shown} has no whole row; fill in its empty cells")
    return Table(label.name, [column.name for column in kept], rows)
