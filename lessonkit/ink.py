"""Finding the one digit or drawing on a page, whatever the paper, the pen and the light."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence

from lessonkit import Picture, Refusal, paper
from lessonkit.blobs import Blob, blob_of, blobs
from raster import Rect

CELLS = 96  # a page is searched as at most this many cells a side
ENOUGH_CELLS = 36  # ink that spans fewer is cut out of the full picture and searched again
FRINGE = 0.3  # a cell with less than this share of the strongest mark is paper


def blank() -> Refusal:
    """The refusal of a page with nothing on it."""
    return Refusal("it looks blank; write larger, or with a darker pen")


def find(page: Picture, whole_page: bool = False) -> Picture:
    """The writing on a grey page, as 0 for paper up to 255 for ink, without specks or shadows.

    It comes cropped, unless the whole page is asked for.
    """
    page_side, dark = max(len(page), len(page[0])), None
    while True:
        cell = -(-max(len(page), len(page[0])) // CELLS)
        cells = paper.shades(page, cell)
        if dark is None and (inside := paper.sheet(cells)):
            with contextlib.suppress(Refusal):  # if it is empty, the rectangle is the drawing
                return find(part(page, inside, cell), whole_page)
        marks, dark = paper.marks(cells, dark)
        writing = strokes(marks)
        x0, y0, x1, y1 = writing.box
        if whole_page or cell == 1 or writing.span() >= ENOUGH_CELLS:
            break
        margin = writing.span() // 4 + 3
        page = part(page, Rect(x0 - margin, y0 - margin, x1 + margin, y1 + margin), cell)
    size = writing.span() * cell
    if size < max(4, page_side / 150) or (size < page_side / 16 and is_dot(writing, marks)):
        raise blank()
    clean = only(marks, writing)
    return clean if whole_page else part(clean, writing.box, 1)


def part(picture: Picture, box: Rect, cell: int) -> Picture:
    """What lies inside a box that is measured in cells."""
    x0, y0, x1, y1 = (max(0, edge * cell) for edge in box)
    return [row[x0:x1] for row in picture[y0:y1]]


def is_dot(blob: Blob, marks: Picture) -> bool:
    """Is it solid, and about as wide as it is tall?"""
    return blob.is_plain() and len(blob.values(marks)) > 0.45 * blob.span() ** 2


def strokes(marks: Picture) -> Blob:
    """The mark most like writing, joined with those that belong to it."""
    width, height = len(marks[0]), len(marks)

    def likeness(blob: Blob) -> float:
        x0, y0, x1, y1 = blob.box
        long = 2 * (x1 - x0) > width or 2 * (y1 - y0) > height
        trust = 0.05 if long and blob.is_border(marks) else 0.5 if blob.at_frame(marks) else 1
        return blob.span() * max(blob.values(marks)) * trust

    found = blobs(marks, max(paper.FAINTEST, int(FRINGE * max(map(max, marks)))))
    if not found:
        raise blank()
    main = max(found, key=likeness)
    tight = main.at_frame(marks)  # then the writing's other strokes may touch the frame too
    doubt = 1.4 if not tight else 5 if main.is_plain() else 2  # the more like a shadow, the more
    if max(main.values(marks)) < doubt * paper.FAINTEST:
        raise blank()
    return gathered(main, [b for b in found if b is not main and (tight or not b.is_border(marks))])


def gathered(writing: Blob, others: Sequence[Blob]) -> Blob:
    """A stroke with the others near it. The longer a mark is, the further off it may lie."""
    while True:
        near = [b.gap(writing) <= min(1.5 * b.span(), 0.7 * writing.span()) for b in others]
        if not any(near):
            return writing
        joined = [run for blob, close in zip(others, near) if close for run in blob.runs]
        writing = blob_of(writing.runs + joined)
        others = [blob for blob, close in zip(others, near) if not close]


def only(marks: Picture, writing: Blob) -> Picture:
    """A clean page with the writing alone on it, its pen brought up to full strength."""
    full = paper.ranked(writing.values(marks), 2 / 3)
    stronger = bytes([255 * value // full for value in range(full)]).ljust(256, b"\xff")
    clean = [bytearray(len(row)) for row in marks]
    for y, start, end in writing.runs:
        clean[y][start:end] = marks[y][start:end].translate(stronger)
    return [bytes(row) for row in clean]
