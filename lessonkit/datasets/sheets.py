"""The one CSV reader: a file's header and rows, without its title, empty lines or totals."""

from __future__ import annotations

import csv
import io
import itertools
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from lessonkit.datasets.cells import decimal_mark, is_number, number
from lessonkit.datasets.items import Remarks
from lessonkit.disk.members import Member
from lessonkit.text import progress
from lessonkit.text.messages import Refusal, class_name

SEPARATORS = "\t;,| "  # the first wins a tie
HEAD = 50  # lines that show how a file is laid out
JOIN = "\x1f"  # between the cells of a row that is kept; one string takes far less memory
LABEL_NAMES = {"label", "labels", "class", "target", "digit", "character", "category"}
ID_NAME = re.compile(r"|#|(roll |serial )?(no\.?|number)|row|index|unnamed: 0|imageid|(.*[-_ ])?id")
TOTAL_NAME = re.compile(r"(grand |sub)?totals?|sum|average|mean", re.I)


class Row(NamedTuple):
    """One line of a file, up to its last cell that is not empty."""

    line: int
    joined: str

    def cells(self) -> list[str]:
        return self.joined.split(JOIN)

    def cell(self, column: int) -> str:
        """One cell, without the cost of splitting them all. Column -1 is the last."""
        if column == -1:
            return self.joined.rpartition(JOIN)[2]
        return "".join(self.joined.split(JOIN, column + 1)[column : column + 1])

    def width(self) -> int:
        return self.joined.count(JOIN) + 1


class Sheet(NamedTuple):
    """What a CSV file holds."""

    header: list[str]  # a name for each column, or none at all
    rows: list[Row]
    width: int
    mark: str  # the decimal mark


def parsed(lines: Iterable[str], separator: str) -> Iterator[Row]:
    """The lines that are not empty."""
    if separator == " ":  # columns lined up by eye
        lines = (line.strip() for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    for cells in reader:
        while cells and not cells[-1].strip():
            cells.pop()
        if cells:
            yield Row(reader.line_num, JOIN.join(cells))


def separator_of(head: Sequence[str]) -> str:
    """The separator that cuts the most numbers out of a file's first lines."""

    def numbers_cut(separator: str) -> int:
        rows = [row for row in parsed(head, separator) if row.width() > 1]
        return sum(is_number(cell) for row in rows for cell in row.cells())

    return max(SEPARATORS, key=lambda s: numbers_cut(s) if any(s in line for line in head) else -1)


def rows_in(member: Member) -> tuple[list[Row], str]:
    """All of a file's lines, and the separator between their cells."""
    with member.open() as file, progress.Bar("reading", member.size) as bar:
        text = io.TextIOWrapper(file, encoding="utf-8-sig", newline="")
        try:
            head = list(itertools.islice(text, HEAD))
            separator, rows = separator_of([line for line in head if line.strip()][-10:]), []
            for row in parsed(itertools.chain(head, text), separator):
                rows.append(row)
                if len(rows) % 100 == 0:
                    bar.advance(file.tell() - bar.done)
        except UnicodeDecodeError:
            raise Refusal(f"{member.shown} is not UTF-8 text; save it as 'CSV UTF-8'") from None
        except csv.Error as error:
            raise Refusal(f"{member.shown} is not a CSV file ({error}); save it as one") from None
    return rows, separator


def is_heading(row: Row, below: Sequence[Row], width: int) -> bool:
    """Is this line a title or a header? It is if it is unlike the rows further down."""
    cells, others = row.cells(), [other.cells() for other in below if other.width() == width]
    numeric = [2 * sum(map(is_number, column)) > len(column) for column in zip(*others)]
    in_numeric = [cell for cell, is_numeric in zip(cells, numeric) if is_numeric and cell.strip()]
    numbers = sum(map(is_number, in_numeric))
    words = len(in_numeric) - numbers
    if words > numbers or not any(map(is_number, cells)):
        return True
    if len(cells) < width:
        return words == numbers or 2 * len(cells) <= width
    names_a_label = any(
        cell.strip().lower() in LABEL_NAMES and all(cell not in other for other in others)
        for cell in cells
    )
    values = [number(cell) for cell in cells if is_number(cell)]  # pandas numbers its columns
    counts = len(values) > 4 and all(b == a + 1 for a, b in zip(values[1:], values[2:]))
    return names_a_label or (counts and values[1] <= 2 and values[-1] > 3)


def header_among(headings: Sequence[Row], first: Row, width: int) -> list[str]:
    """The names of the columns, if some line above the rows gives them."""
    lines = [[cell.strip() for cell in row.cells()] for row in headings]
    lines.sort(key=lambda names: LABEL_NAMES.isdisjoint(map(str.lower, names)))
    for names in lines:
        if len(names) == width:
            return names
    names = lines[-1] if lines else []
    if len(names) == width - 1 > 1:  # R gives its row numbers no name
        return ["", *names] if first.cell(0) == "1" else [*names, ""]
    return names if len(names) > width else []  # the last columns may be mostly empty


def sums_up(last: Row, rows: Sequence[Row], mark: str) -> bool:
    """Is this a row of totals? It says so, or its largest numbers are their columns' sums."""
    for end in (0, -1):
        word = last.cell(end)
        if TOTAL_NAME.fullmatch(word.strip(" :")) and all(row.cell(end) != word for row in rows):
            return True
    values = {k: number(cell, mark) for k, cell in enumerate(last.cells()) if is_number(cell)}

    def is_sum(column: int) -> bool:
        above = [value for row in rows if abs(value := number(row.cell(column), mark)) > 0]
        return len(above) > 2 and math.isclose(math.fsum(above), values[column], rel_tol=1e-3)

    largest = sorted(values, key=lambda column: -abs(values[column]))[:3]
    return bool(largest) and all(map(is_sum, largest))


def footer(rows: Sequence[Row], mark: str) -> str:
    """What the last row is, if it is not one more of the same."""
    if len(rows) < 2:
        return ""
    if rows[-1].width() == 1 and not is_number(rows[-1].joined):
        return "a note"
    return "a row of totals" if sums_up(rows[-1], rows[:-1], mark) else ""


def read(member: Member, most_bytes: int, remarks: Remarks) -> Sheet:
    """The header and the rows of a file, which must have at least one row with a number."""
    if member.size > most_bytes:
        raise Refusal(f"{member.shown} is over {most_bytes // 10**6:,} MB; keep fewer rows")
    lines, separator = rows_in(member)
    below = [row for row in lines[:HEAD] if any(map(is_number, row.cells()))][-10:]
    widths = Counter(row.width() for row in below)
    width = max(widths, key=lambda width: (widths[width], width), default=0)
    headings = list(itertools.takewhile(lambda row: is_heading(row, below, width), lines[:HEAD]))
    if width < 2 or len(headings) == len(lines[:HEAD]):
        raise Refusal(
            f"{member.shown} has no rows of numbers; each row needs a label and some numbers, "
            "with commas, semicolons or tabs between them"
        )
    repeated = {row.joined for row in headings}  # as when two files have been put together
    rows = [row for row in lines if row.joined not in repeated]
    mark = decimal_mark({cell for row in rows[: 10**5 // width] for cell in row.cells()}, separator)
    while what := footer(rows, mark):
        remarks.warnings.append(f"left out {member.shown}, line {rows.pop().line}: {what}")
    header = header_among(headings, rows[0], width)
    return Sheet(header, rows, len(header) or width, mark)


def class_in(cell: str) -> str:
    """The class that a label names. NumPy and spreadsheets may write the label 7 as a float.

    >>> class_in("7.000e+00"), class_in("07"), class_in("7.5")
    ('7', '07', '7.5')
    """
    name = class_name(cell)
    as_float = re.fullmatch(r"-?\d+([.,]0+|([.,]\d+)?[eE]\+\d\d)", name, re.A)
    value = float(name.replace(",", ".")) if as_float else math.nan
    return str(int(value)) if value.is_integer() else name
