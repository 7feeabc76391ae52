"""CSV files with one square picture a row, and its label at one end."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from operator import itemgetter

from lessonkit.datasets import grids, sheets, splits
from lessonkit.datasets.items import UNSPLIT, Item, Parts, Remarks
from lessonkit.datasets.sheets import ID_NAME, LABEL_NAMES, Sheet, is_number, number
from lessonkit.disk.members import Member
from lessonkit.text.advice import command, quoted
from lessonkit.text.messages import Refusal, listed, natural
from lessonkit.text.progress import watched

LABELS = {*LABEL_NAMES, "y"}  # among pixels, y can only be the label
NO_LABEL = sheets.MISSING - {"-", "?", ".", "na"}  # those four can be written, or name a letter
SURE_SIDE = 12  # nobody has a table of 144 measurements
FAR = 1.5  # times full ink; a pixel beyond this was mistyped


def shape_of(name: str) -> str:
    """A column's name without its numbers."""
    return re.sub(r"\d+", "#", name.lower())


def column_order(header: Sequence[str]) -> list[int]:
    """The columns to keep, in order. Numbered pixels go by their numbers, after a named label."""
    kept = [k for k, name in enumerate(header) if k or not ID_NAME.fullmatch(name.lower())]
    usual = Counter(map(shape_of, header)).most_common(1)[0][0]
    pixels = [k for k in kept if shape_of(header[k]) == usual]
    others = [k for k in kept if shape_of(header[k]) != usual]
    labels = [k for k in others if header[k].lower() in LABELS or len(others) == 1]
    if usual.count("#") != 1 or len(labels) != 1:
        return kept
    return labels + sorted(pixels, key=lambda k: natural(header[k].lower()))


def are_pictures(sample: Sequence[Sequence[str]], names: Sequence[str], side: int) -> bool:
    """Small pictures differ from measurements: much is paper, or neighbours are alike."""
    if side >= SURE_SIDE or side < 3 or len(set(map(shape_of, names[1:-1]))) > side:
        return side >= SURE_SIDE
    rows = [[number(cell) for cell in cells[1:-1] if is_number(cell)] for cells in sample]
    values = Counter(value for row in rows for value in row)
    for paper, times in values.most_common(1):
        if 3 * times >= sum(values.values()) and (side >= 8 or paper in (0, 255)):
            return True

    def gaps(apart: int) -> float:
        return sum(abs(a - b) for row in rows for a, b in zip(row, row[apart:] + row[:apart]))

    return side >= 8 and gaps(side) < 0.75 * gaps(side * side // 2 + side // 2)


def check_pictures(sample: Sequence[Sequence[str]], names: Sequence[str], shown: str) -> None:
    """Refuse rows that are not a label and a square picture."""
    values, side = len(sample[0]), math.isqrt(len(sample[0]))
    if side * side == values and side >= 8:
        raise Refusal(f"{shown} has {side} by {side} pixels and no label; add a column of labels")
    if side > grids.MOST_SIDE:
        raise Refusal(f"{shown} has pictures over {grids.MOST_SIDE} pixels a side; shrink them")
    cause = f"has {values} values a row, not a label and a square of pixels (such as 65 or 785)"
    if side * side == values - 1:
        cause = "" if are_pictures(sample, names, side) else "looks like measurements, not pictures"
    if cause:
        cure = f"{command('playground')} train --data {quoted(shown)}"
        raise Refusal(f"{shown} {cause}; for a table of numbers, run: {cure}")


def label_is_first(sample: Sequence[Sequence[str]], names: Sequence[str], shown: str) -> bool:
    """Which end holds the labels? The other end is a corner of the picture, so mostly paper."""
    named = [name.lower() in LABELS for name in (*names[:1], *names[-1:])]
    ends = [[number(cells[end]) for cells in sample] for end in (0, -1)]
    words = [2 * sum(map(math.isnan, end)) > len(sample) for end in ends]
    beside = sorted(number(cells[k]) for cells in sample for k in (1, -2))
    inked = [1 - end.count(beside[len(beside) // 2]) / len(sample) for end in ends]
    varied = [own >= 0.4 and other <= 0.1 for own, other in (inked, inked[::-1])]
    for clue in (named, words, varied, [share > 0 for share in inked]):
        if clue and clue[0] != clue[1]:
            return clue[0]
    raise Refusal(
        f"{shown}: the labels could be the first column or the last; "
        "add a header row that calls theirs 'label'"
    )


def layout(sheet: Sheet, shown: str) -> tuple[int, list[int]]:
    """The column that holds the labels, and the columns of pixels in their order."""
    order = column_order(sheet.header) if sheet.header else list(range(sheet.width))
    names = [sheet.header[k] for k in order if sheet.header]
    rows = [row.cells() + [""] * sheet.width for row in splits.sample(sheet.rows, 300)]
    sample = [[cells[k] for k in order] for cells in rows]
    check_pictures(sample, names, shown)
    return order.pop(0 if label_is_first(sample, names, shown) else -1), order


def checked(sheet: Sheet, label: int, pixels: list[int], shown: str) -> Iterator[tuple[str, float]]:
    """Each row's label and its largest pixel, once every cell has been found sound."""

    @lru_cache(maxsize=2**16)
    def pixel(cell: str) -> float:
        if not (value := number(cell, sheet.mark)) >= 0:
            raise Refusal(f"has {cell[:20]!r} for a pixel; give a number, 0 or more")
        return value

    last, pixels_of = max(label, *pixels), itemgetter(*pixels)
    for row in watched(sheet.rows, "checking"):
        try:
            if not last < len(cells := row.cells()) <= sheet.width:
                raise Refusal(f"has {len(cells)} values, not {sheet.width}; mend it or remove it")
            if cells[label].strip().lower() in NO_LABEL:
                raise Refusal("has no label; add one")
            yield cells[label], max(map(pixel, set(pixels_of(cells))))
        except Refusal as fault:
            raise Refusal(f"{shown}, line {row.line}, {fault}") from None


def mended(cells: Sequence[str], most: float, mark: str) -> list[str]:
    """The pixels, with the smaller of its two neighbours in place of any that is too large.

    >>> mended(["0.5", "55", "1", "0"], 1.5, ".")
    ['0.5', '0.5', '1', '0']
    """
    value = partial(number, mark=mark)
    around = zip([cells[1], *cells], cells, [*cells[1:], cells[-2]])
    return [min(a, b, key=value) if value(own) > most else own for a, own, b in around]


def items(member: Member, beside: Sequence[Member], remarks: Remarks) -> list[Item]:
    """The pictures in one CSV file."""
    sheet = sheets.read(member, grids.MOST_BYTES, remarks)
    label, pixels = layout(sheet, member.shown)
    labels, tops = zip(*checked(sheet, label, pixels, member.shown))
    rows, pixels_of, full = sheet.rows, itemgetter(*pixels), grids.full_scale(tops)
    if slips := [f"{top:g} on line {row.line}" for row, top in zip(rows, tops) if top > FAR * full]:
        remarks.warnings.append(
            f"{member.shown} has pixels from 0 to {full:g}, "
            f"so these look mistyped, and a neighbour's value is used: {listed(slips, 5)}"
        )

    def on_scale(scale: float) -> grids.Greys:
        grey = lru_cache(2**16)(lambda cell: grids.grey(number(cell, sheet.mark), scale))

        def greys(at: int) -> bytes:
            cells = pixels_of(rows[at].cells())
            if tops[at] > FAR * full:
                cells = mended(cells, FAR * full, sheet.mark)
            return bytes(map(grey, cells))

        return greys

    read = grids.reader(on_scale, full, len(rows), math.isqrt(len(pixels)), member.name)
    characters = grids.characters(member, beside)
    classes = {cell: characters.get(name := sheets.class_in(cell), name) for cell in set(labels)}
    return [
        Item(classes[cell], f"{member.name} line {row.line}", read, at)
        for at, (cell, row) in enumerate(zip(labels, rows))
    ]


def parts(files: Sequence[Member], beside: Sequence[Member], remarks: Remarks) -> Parts:
    """The pictures in one CSV file, or in a pair that is named for training and for testing."""
    if len(files) == 1:
        return {UNSPLIT: partial(items, files[0], beside, remarks)}
    words = [re.findall("train|test", file.name.lower()) for file in files]
    if sorted(words) != [["test"], ["train"]]:
        likely = max(files, key=lambda file: file.size)
        raise Refusal(f"there are {len(files)} CSV files here; name one, like {likely.shown}")
    return {split: partial(items, file, beside, remarks) for file, (split,) in zip(files, words)}
