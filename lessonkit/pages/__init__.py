"""From a grey page to the writing on it, one stage a file.

The stages are paper, rules, boxes, marks, strokes, touching and rows; see docs/pages.md.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from lessonkit.pages import boxes, marks, paper, rows, rules, strokes, touching
from lessonkit.pages.blobs import Blob
from lessonkit.pages.sheet import Sheet
from lessonkit.pictures import greys
from lessonkit.pictures.grids import ranked
from raster import Rect
from tidy import Picture

PAD_INK = paper.PAD_INK
SIDE = 28  # pixels: ink is handed on at between this and twice this size, which is quick to tidy


class Mark(NamedTuple):
    """One digit or drawing."""

    box: Rect  # where it is on the page
    ink: Picture  # from 0 for paper to 255, with nothing else in view


def whole(page: Picture, whole_page: bool = False) -> Mark:
    """All the writing on a page as one mark. A blank page is refused."""
    sheet = rules.unruled(paper.evened(page), as_one=True)
    blob = strokes.as_one(marks.marks(sheet), sheet)
    if whole_page:
        blob = blob._replace(box=Rect(0, 0, len(sheet.ink[0]), len(sheet.ink)))
    return lifted(blob, sheet)


def writing(page: Picture, whole_page: bool = False) -> Picture:
    """The ink of all the writing on a page. It comes cropped, unless the whole page is wanted."""
    return whole(page, whole_page).ink


def apart(page: Picture, drawings: bool = False) -> list[list[Mark]]:
    """Each digit on a page, or each drawing, row by row. A blank page is refused."""
    sheet = paper.evened(page)
    if not sheet.drawn:
        sheet = boxes.unboxed(rules.unruled(sheet, as_one=False))
    if drawings:
        found = strokes.apart(marks.marks(sheet), sheet)
    else:
        found = touching.parted(strokes.apart(marks.only_digits(marks.marks(sheet)), sheet))
    if not (lines := rows.written(found, sheet)):
        raise marks.blank()
    return [[lifted(blob, sheet) for blob in row] for row in lines]


def are_digits(classes: Sequence[str]) -> bool:
    """Is every class a single digit, in whatever script?

    >>> are_digits(["0", "\\u096d"]), are_digits(["1", "10"]), are_digits(["x", "o"])
    (True, False, False)
    """
    return all(len(name) == 1 and name.isdecimal() for name in classes)


def lifted(blob: Blob, sheet: Sheet) -> Mark:
    """A blob taken off its sheet, made small, and with its pen brought up to full strength."""
    (x0, y0, x1, y1), cell = blob.box, min(max(1, blob.span // SIDE), 128)
    across, down = -blob.width % cell, -blob.height % cell  # paper, to make up whole cells
    x0, y0, x1, y1 = x0 - across // 2, y0 - down // 2, x1 + (across + 1) // 2, y1 + (down + 1) // 2
    ink = blob.alone(sheet.ink, Rect(x0, y0, x1, y1))
    if cell > 1:
        ink = greys.shrunk(at_full_strength(ink), cell)
    return Mark(Rect(*(edge * sheet.scale for edge in blob.box)), at_full_strength(ink))


def at_full_strength(ink: Picture) -> Picture:
    """The same ink, with the middle of its strokes at 255."""
    inked = b"".join(ink).translate(None, b"\0") or b"\1"
    return greys.mapped(ink, greys.stretch(ranked(inked[:: 1 + len(inked) // 500], 0.6)))
