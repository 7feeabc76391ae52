"""Finding the one digit or drawing on a page, whatever the paper, the pen and the light."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from lessonkit import Picture, Refusal, paper
from lessonkit.pictures import INVERT
from raster import Rect

CELLS = 96  # a page is searched as at most this many cells a side
ENOUGH_CELLS = 36  # ink that spans fewer is cut out of the full picture and searched again
FAINTEST = 28  # of 255: how much darker than its paper a mark must be to count at all
FRINGE = 0.3  # a cell with less than this share of the strongest mark is paper

Run = tuple[int, int, int]  # a row, and the columns from one up to another


class Blob(NamedTuple):
    """Inked cells that touch one another."""

    runs: list[Run]
    box: Rect


def blank() -> Refusal:
    """The refusal of a page with nothing on it."""
    return Refusal("there is no writing on it; write larger, or with a darker pen")


def find(page: Picture, whole_page: bool = False) -> Picture:
    """The writing on a grey page, as 0 for paper up to 255 for ink, without specks or shadows.

    It comes cropped, unless the whole page is asked for.
    """
    page_side = max(len(page), len(page[0]))
    dark = None
    while True:
        cell = -(-max(len(page), len(page[0])) // CELLS)
        marks, dark = strengths(page, cell, dark)
        writing = strokes(marks)
        x0, y0, x1, y1 = writing.box
        if whole_page or cell == 1 or span(writing.box) >= ENOUGH_CELLS:
            break
        margin = span(writing.box) // 4 + 2
        left, top = max(0, x0 - margin) * cell, max(0, y0 - margin) * cell
        page = [row[left : (x1 + margin) * cell] for row in page[top : (y1 + margin) * cell]]
    size = span(writing.box) * cell
    solid = sum(end - start for _, start, end in writing.runs) > 0.6 * span(writing.box) ** 2
    if size < max(4, page_side / 150) or (solid and size < page_side / 16):
        raise blank()
    clean = only(marks, writing)
    return clean if whole_page else [row[x0:x1] for row in clean[y0:y1]]


def extremes(page: Picture, cell: int) -> tuple[Picture, Picture, Picture]:
    """Each cell's darkest pixel, its lightest, and a fair one. A mean would lose a thin pen."""
    if cell == 1:
        return page, page, page
    darkest, lightest = [], []
    for row in paper.blocks(page, cell):
        shades = [set(block) for block in row]
        darkest.append(bytes(map(min, shades)))
        lightest.append(bytes(map(max, shades)))
    return darkest, lightest, [row[::cell] for row in page[::cell]]


@cache
def darkness(level: int) -> bytes:
    """For paper of this brightness, the share of its light (of 255) that each grey takes away."""
    return bytes(max(0, 255 * (level - grey) // max(level, 64)) for grey in range(256))


def strengths(page: Picture, cell: int, dark: bool | None) -> tuple[Picture, bool]:
    """How far each cell stands out from the paper there, and whether the ink is dark."""
    darkest, lightest, fair = extremes(page, cell)
    medians = paper.tiled(fair, paper.median)
    if dark is None:
        dark = paper.ink_is_dark(medians, darkest, lightest)
    if not dark:
        darkest, medians = ([row.translate(INVERT) for row in g] for g in (lightest, medians))
    tile, levels = paper.tile_size(darkest), paper.levels(medians)
    marks = []
    for y, row in enumerate(darkest):
        tables = enumerate(map(darkness, levels[y // tile]))
        marks.append(b"".join([row[k * tile : (k + 1) * tile].translate(t) for k, t in tables]))
    return marks, dark


def span(box: Rect) -> int:
    """A box's longer side."""
    return max(box.x1 - box.x0, box.y1 - box.y0)


def gap(a: Rect, b: Rect) -> int:
    """The cells between two boxes: 0 or less if they overlap."""
    return max(a.x0 - b.x1, b.x0 - a.x1, a.y0 - b.y1, b.y0 - a.y1)


def blob_of(runs: list[Run]) -> Blob:
    """Runs with the box around them."""
    ys, starts, ends = zip(*runs)
    return Blob(runs, Rect(min(starts), min(ys), max(ends), max(ys) + 1))


def blobs(marks: Picture, least: float) -> list[Blob]:
    """The patches of cells that are at least this strong."""
    inked = bytes(value >= least for value in range(256))
    waiting = [{m.span() for m in re.finditer(b"\1+", row.translate(inked))} for row in marks]
    waiting.append(set())  # the row after the last, and so also the row before the first
    found = []
    for top, row in enumerate(waiting):
        while row:
            runs = [(top, *min(row))]
            row.remove(min(row))
            for y, start, end in runs:  # the list grows as neighbours are found
                for near in (y - 1, y + 1):
                    touching = [run for run in waiting[near] if run[0] <= end and start <= run[1]]
                    waiting[near].difference_update(touching)
                    runs += [(near, *run) for run in touching]
            found.append(blob_of(runs))
    return found


def values(marks: Picture, blob: Blob) -> bytes:
    """The strength of each of a blob's cells."""
    return b"".join([marks[y][start:end] for y, start, end in blob.runs])


def strokes(marks: Picture) -> Blob:
    """The mark most like writing, joined with those that belong to it."""
    cells = b"".join(marks)
    grain = 2.5 * paper.median(cells)  # most cells are paper, so this measures its noise
    least = max(FAINTEST, FRINGE * max(cells), min(grain, 2 * FAINTEST))
    found = blobs(marks, least)
    if not found or max(cells) < min(1.25 * least, 255):
        raise blank()
    width, height = len(marks[0]), len(marks)

    def at_frame(blob: Blob) -> bool:
        x0, y0, x1, y1 = blob.box
        return x0 == 0 or y0 == 0 or x1 == width or y1 == height

    def is_border(blob: Blob) -> bool:  # the table beside the page, say
        return at_frame(blob) and not any(
            height < 5 * y < 4 * height and width < 5 * end and 5 * start < 4 * width
            for y, start, end in blob.runs
        )

    def likeness(blob: Blob) -> float:
        x0, y0, x1, y1 = blob.box
        long_border = is_border(blob) and (2 * (x1 - x0) > width or 2 * (y1 - y0) > height)
        doubt = 0.05 if long_border else 0.5 if at_frame(blob) else 1
        return span(blob.box) * max(values(marks, blob)) * doubt

    main = max(found, key=likeness)
    others = [b for b in found if b is not main and (at_frame(main) or not is_border(b))]
    return gathered(main, others)


def gathered(writing: Blob, others: Sequence[Blob]) -> Blob:
    """A stroke with the others near it. The longer a mark is, the further off it may lie."""
    while True:
        size = span(writing.box)
        near = [
            gap(blob.box, writing.box) <= min(1.5 * span(blob.box), 0.7 * size) for blob in others
        ]
        if not any(near):
            return writing
        joined = [run for blob, close in zip(others, near) if close for run in blob.runs]
        writing = blob_of(writing.runs + joined)
        others = [blob for blob, close in zip(others, near) if not close]


def only(marks: Picture, writing: Blob) -> Picture:
    """A clean page with the writing alone on it, its pen brought up to full strength."""
    ordered = sorted(values(marks, writing))
    full = ordered[2 * len(ordered) // 3]
    stronger = bytes(min(255, 255 * value // full) for value in range(256))
    clean = [bytearray(len(row)) for row in marks]
    for y, start, end in writing.runs:
        clean[y][start:end] = marks[y][start:end].translate(stronger)
    return [bytes(row) for row in clean]
