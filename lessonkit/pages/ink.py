"""Finding the one digit or drawing on a page, whatever the paper, the pen and the light."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence

from lessonkit.pages import paper
from lessonkit.pages.blobs import Blob, blob_of, blobs
from lessonkit.pictures.grids import corners, ranked
from lessonkit.text.messages import Refusal
from raster import Rect
from tidy import Picture, longer_side

CELLS = 96  # a page is searched as at most this many cells a side
ENOUGH_CELLS = 36  # ink that spans fewer is cut out of the full picture and searched again
FRINGE = 0.3  # a cell with less than this share of the strongest mark is paper


def blank() -> Refusal:
    """The refusal of a page with nothing on it."""
    return Refusal("it looks blank; write larger, or with a pen that stands out more")


def find(page: Picture, whole_page: bool = False) -> Picture:
    """The writing on a grey page, as 0 for paper up to 255 for ink, without specks or shadows.

    It comes cropped, unless the whole page is asked for.
    """
    marks, writing = search(page, zoom=not whole_page)
    clean = only(marks, writing)
    return clean if whole_page else part(clean, writing.box, 1)


def cell_for(page: Picture) -> int:
    """How many pixels wide a page's cells are."""
    return -(-longer_side(page) // CELLS)


def search(page: Picture, zoom: bool) -> tuple[Picture, Blob]:
    """How strongly each cell is marked, in the part of the page that matters; and the writing."""
    page_side, dark = longer_side(page), None
    while True:
        cell = cell_for(page)
        first_look = dark is None
        marks, dark = paper.marks(paper.shades(page, cell), dark)
        if first_look and (inside := sheet(marks)):
            with contextlib.suppress(Refusal):
                found = search(part(page, inside, cell), zoom)
                if not found[1].is_dot():
                    return found
            if not dark and any(corners(page)):  # an empty sheet; any other slab is a drawing
                raise blank()
        writing = off_the_lines(marks)
        (x0, y0, x1, y1), margin = writing.box, writing.span() // 4 + 3
        closer = part(page, Rect(x0 - margin, y0 - margin, x1 + margin, y1 + margin), cell)
        if not zoom or writing.span() >= ENOUGH_CELLS or cell_for(closer) == cell:
            break
        page = closer
    size = writing.span() * cell
    if size < max(4, page_side / 150) or (size < page_side / 16 and writing.is_dot()):
        raise blank()
    return marks, writing


def sheet(marks: Picture) -> Rect | None:
    """The inside of a large slab in mid-picture: a page on a table, or in a screenshot."""
    if longer_side(marks) < CELLS / 2:
        return None
    for least in (paper.EVEN, max(paper.FAINTEST, int(FRINGE * max(map(max, marks))))):
        slab = max(blobs(marks, least), key=Blob.area, default=None)  # a table may have a grain
        if slab and slab.span() >= ENOUGH_CELLS and slab.reaches(marks, 0.1):
            cropped_to = slab.box == (0, 0, len(marks[0]), len(marks))  # as a bold digit may be
            if not cropped_to and (inside := slab.inside()):
                return inside
    return None


def part(picture: Picture, box: Rect, cell: int) -> Picture:
    """What lies inside a box that is measured in cells."""
    x0, y0, x1, y1 = (max(0, edge * cell) for edge in box)
    return [row[x0:x1] for row in picture[y0:y1]]


def off_the_lines(marks: Picture) -> Blob:
    """The writing. If it seems to cross the page, what is darker than ruled lines is tried."""
    width, top = len(marks[0]), max(map(max, marks))
    writing = strokes(marks, int(FRINGE * top))
    if width >= CELLS / 2 and writing.box.x0 == 0 and writing.box.x1 == width:
        for share in (0.5, 0.7):
            with contextlib.suppress(Refusal):
                darker = strokes(marks, int(share * top))
                if not darker.at_frame(marks) and darker.box.x1 - darker.box.x0 < 0.8 * width:
                    return writing if darker.is_dot() else darker
    return writing


def strokes(marks: Picture, least: int) -> Blob:
    """The mark most like writing, joined with those that belong to it."""
    width, height = len(marks[0]), len(marks)

    def like_a_table(blob: Blob) -> bool:
        x0, y0, x1, y1 = blob.box
        long = 2 * (x1 - x0) > width or 2 * (y1 - y0) > height
        return (long and blob.is_border(marks)) or blob.share_of_frame(marks) > 0.12

    def likeness(blob: Blob) -> float:
        trust = 0.03 if like_a_table(blob) else 0.5 if blob.at_frame(marks) else 1
        return blob.span() * max(blob.values(marks)) * trust * (0.2 if blob.is_dot() else 1)

    found = blobs(marks, max(paper.FAINTEST, least))
    if not found:
        raise blank()
    main = max(found, key=likeness) if len(found) > 1 else found[0]
    tight = main.at_frame(marks)  # then the writing's other strokes may touch the frame too
    doubt = 1.4 if not tight else 5 if main.is_plain() else 2  # the more like a shadow, the more
    if max(main.values(marks)) < doubt * paper.FAINTEST:
        raise blank()
    if like_a_table(main):  # or like a digit that was cropped tightly
        if not main.reaches(marks, 0.3) and (main.is_plain() or main.share_of_frame(marks) > 0.7):
            raise blank()
    else:
        found = [b for b in found if not like_a_table(b) and (tight or not b.is_border(marks))]
    return gathered(main, [blob for blob in found if blob is not main])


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
    stronger = paper.stretch(ranked(writing.values(marks), 2 / 3))
    clean = [bytearray(len(row)) for row in marks]
    for y, start, end in writing.runs:
        clean[y][start:end] = marks[y][start:end].translate(stronger)
    return [bytes(row) for row in clean]
