"""CSV files with one square picture a row, and its label at one end."""

from __future__ import annotations

import csv
import io
import itertools
import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import tidy
from lessonkit.datasets.piles import MOST_BYTES, MOST_SIDE, Pile, Piles, full_scale, grid_pile
from lessonkit.disk.members import Member
from lessonkit.text import progress
from lessonkit.text.messages import Refusal
from lessonkit.text.names import class_name, natural
from tidy import Picture

SUFFIXES = (".csv", ".tsv")
LABEL_NAMES = {"label", "labels", "class", "target", "digit", "character", "category", "y"}
INDEX_NAMES = {"", "id", "imageid", "index", "unnamed: 0"}
FEWEST_CELLS = 5  # a label and a picture of 2 by 2
JOIN = "|"  # between a row's cells while it waits to be decoded; one string takes less memory


class Row(NamedTuple):
    """One picture's row. Which end is the label is not known until all are read."""

    line: int
    first: str
    middle: str
    last: str


def number(cell: str) -> float:
    """A cell's value, with a decimal point or a decimal comma. NaN if it is not a number."""
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return math.nan


def lines_of(member: Member) -> Iterator[tuple[int, list[str]]]:
    """The number and the cells of each line that is not empty."""
    if member.size > MOST_BYTES:
        raise Refusal(f"{member.shown} is over {MOST_BYTES // 10**6:,} MB; keep fewer rows")
    with member.open() as file, progress.Bar("reading", member.size) as bar:
        text = io.TextIOWrapper(file, encoding="utf-8-sig", newline="")
        try:
            head = list(itertools.islice(text, 50))
            longest = max(head, key=len, default="")
            mark = next((m for m in "\t;" if longest.count(m) >= FEWEST_CELLS - 1), ",")
            reader = csv.reader(itertools.chain(head, text), delimiter=mark, skipinitialspace=True)
            for cells in reader:
                while cells and not cells[-1].strip():
                    cells.pop()
                if cells:
                    yield reader.line_num, cells
                bar.advance(file.tell() - bar.done)
        except UnicodeDecodeError:
            raise Refusal(f"{member.shown} is not UTF-8 text; save it as 'CSV UTF-8'") from None
        except csv.Error as error:
            raise Refusal(f"{member.shown} is not a CSV file ({error}); save it as one") from None


def is_heading(cells: Sequence[str]) -> bool:
    """Is this line a title, or names for the columns, and not a picture?"""
    inner = [number(cell) for cell in cells[1:-1]]
    counting = len(inner) > 6 and all(b == a + 1 for a, b in zip(inner, inner[1:]))
    wordy = sum(map(math.isnan, inner)) > (len(inner) / 2 if len(cells) > 10 else 0)
    return len(cells) < FEWEST_CELLS or counting or wordy


def side_for(cells: int, where: str) -> int:
    """The side of the picture in a row with this many cells."""
    side = math.isqrt(cells)
    if side * side == cells:
        raise Refusal(
            f"{where} has {side} by {side} pixels and no label; "
            "add a label column, or name a file that has one"
        )
    if side * side != cells - 1 or side > MOST_SIDE:
        raise Refusal(
            f"{where} has {cells} values; a row needs a label and a square of pixels, "
            "such as 65 or 785 values in all"
        )
    return side


def brightest(cells: Sequence[str], where: str) -> float:
    """The largest of some pixels, each of which must be a number from 0 to 255."""
    top = 0.0
    for cell in set(cells):
        value = number(cell)
        if not 0 <= value <= 255:
            raise Refusal(f"{where} has {cell[:20]!r} for a pixel; give a number from 0 to 255")
        top = max(top, value)
    return top


def label_is_first(rows: Sequence[Row], header: Sequence[str], shown: str) -> bool:
    """Which end holds the labels? The other end is a corner of the picture, so mostly paper."""
    named = [name in LABEL_NAMES for name in (*header[:1], *header[-1:])]
    ends = [number(row.first) for row in rows], [number(row.last) for row in rows]
    words = [2 * sum(map(math.isnan, end)) > len(rows) for end in ends]
    paper = paper_of(rows)
    inked = [1 - end.count(paper) / len(rows) for end in ends]
    varied = [own >= 0.4 and other <= 0.1 for own, other in (inked, inked[::-1])]
    for clue in (named, words, varied, [share > 0 for share in inked]):
        if clue and clue[0] != clue[1]:
            return clue[0]
    raise Refusal(
        f"{shown}: the labels could be the first column or the last; "
        "add a header row that calls theirs 'label'"
    )


def paper_of(rows: Sequence[Row]) -> float:
    """The value of blank paper: the usual one beside the two ends of a row."""
    beside = [number(row.middle.partition(JOIN)[0]) for row in rows[:1000]]
    beside += [number(row.middle.rpartition(JOIN)[2]) for row in rows[:1000]]
    return sorted(beside)[len(beside) // 2]


def column_order(header: Sequence[str]) -> list[int]:
    """The columns to keep, in order. Numbered pixels go by their numbers, after a named label."""
    kept = [k for k, name in enumerate(header) if k or name not in INDEX_NAMES]
    shapes = [re.sub(r"\d+", "#", name) for name in header]
    usual = Counter(shapes).most_common(1)[0][0]
    pixels = [k for k in kept if shapes[k] == usual]
    others = [k for k in kept if shapes[k] != usual]
    labels = [k for k in others if header[k] in LABEL_NAMES or len(others) == 1]
    if usual.count("#") != 1 or len(labels) != 1:
        return kept
    return labels + sorted(pixels, key=lambda k: natural(header[k]))


def rows_in(member: Member) -> tuple[list[str], list[Row], int, float]:
    """A file's column names, its rows, its pictures' side, and its largest inner pixel."""
    header: list[str] = []
    rows: list[Row] = []
    order: list[int] = []
    side, width, top = 0, 0, 0.0
    for line, cells in lines_of(member):
        where = f"{member.shown}, line {line},"
        if not rows and is_heading(cells):
            header = [cell.strip().lower() for cell in cells]
            continue
        if not rows:
            header, width = header if len(header) == len(cells) else [], len(cells)
            order = column_order(header) if header else []
            side = side_for(len(order or cells), where)
        if len(cells) != width:
            raise Refusal(
                f"{where} has {len(cells)} values but line {rows[0].line} has {width}; "
                "mend that line or remove it"
            )
        first, *inner, last = map(cells.__getitem__, order) if order else cells
        top = max(top, brightest(inner, where))
        rows.append(Row(line, first, JOIN.join(inner), last))
    if not rows:
        raise Refusal(
            f"{member.shown} has no rows of pixels; each row needs a label and a square of "
            "numbers, with commas, semicolons or tabs between them"
        )
    return [header[k] for k in order], rows, side, top


def class_in(cell: str) -> str:
    """The class that a label names. NumPy and spreadsheets may write the label 7 as a float.

    >>> class_in("7.000e+00"), class_in("07"), class_in("7.5")
    ('7', '07', '7.5')
    """
    name = class_name(cell)
    as_float = re.fullmatch(r"\d+([.,]\d+|([.,]\d+)?[eE]\+\d\d)", name, re.A)
    return str(int(number(name))) if as_float and number(name).is_integer() else name


def pile(member: Member) -> Pile:
    """The pictures in one CSV file."""
    header, rows, side, top = rows_in(member)
    first = label_is_first(rows, header, member.shown)
    labels = []
    for row in rows:
        label, corner = (row.first, row.last) if first else (row.last, row.first)
        top = max(top, brightest([corner], f"{member.shown}, line {row.line},"))
        if not label.strip():
            raise Refusal(f"{member.shown}, line {row.line}, has no label; add one")
        labels.append(class_in(label))
    full = full_scale(top)

    def square(at: int) -> Picture:
        row = rows[at]
        inner = row.middle.split(JOIN)
        cells = [*inner, row.last] if first else [row.first, *inner]
        greys = {cell: min(255, round(255 * number(cell) / full)) for cell in set(cells)}
        whole = bytes(map(greys.__getitem__, cells))
        return tidy.rows_of(whole, side)

    file = member.parts[-1]
    return grid_pile(labels, square, lambda at: f"{file} line {rows[at].line}", file)


def piles(members: Sequence[Member]) -> Piles:
    """The pictures in one CSV file, or in a pair that is named for training and for testing."""
    if len(members) == 1:
        return {"": partial(pile, members[0])}
    roles = [re.findall("train|test", member.parts[-1].lower()) for member in members]
    if sorted(roles) != [["test"], ["train"]]:
        likely = max(members, key=lambda member: member.size)
        raise Refusal(f"there are {len(members)} CSV files here; name one, like {likely.shown}")
    return {role[0]: partial(pile, member) for member, role in zip(members, roles)}
