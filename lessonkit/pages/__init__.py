"""From a grey page to the writing on it.

The stages are `paper`, `ruling`, `marks` and `rows`. docs/pages.md says what each one does.
"""

from __future__ import annotations

import contextlib
import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from lessonkit.pages import marks, paper, rows, ruling
from lessonkit.pages.blobs import Blob
from lessonkit.pages.paper import PAD_INK as PAD_INK
from lessonkit.pages.paper import Scan
from lessonkit.pictures import grids
from lessonkit.text.messages import Refusal
from raster import Rect
from tidy import Picture

SIDE = 28  # pixels: ink is handed on at between this and twice this size, which is quick to tidy
FULL = 0.6  # of a mark's pixels: the others are the middle of its strokes, and become black
MOST_PENS = 3  # this many sizes or pens are looked for on a page
LEGIBLE = 0.12  # digits leave a reader less doubt than this, and letters or dirt leave more
BACK = 0.35  # of the main pen's ink: paler writing may be print that shows from the back
MIRROR = 5  # it is not, if its mirror image leaves this many times more doubt
HALO = 2  # pixels: the pale edge of a stroke is at least this wide
DIGIT = re.compile(r"(?:digit[ _-]?)?(\d)", re.I)


class Mark(NamedTuple):
    """One digit or drawing."""

    box: Rect  # where it is on the page
    ink: Picture  # from 0 for paper to 255, with nothing else in view
    sign: str = ""  # a minus sign, a decimal point or a comma that stands before it


class Writing(NamedTuple):
    """The marks on a page, row by row, and the boxes around any writing that was left out."""

    rows: list[list[Mark]]
    left_out: list[Rect]


Doubt = Callable[[Sequence[Mark]], float]  # the chance that a reader leaves for other classes


def digit_of(name: str) -> str:
    """The digit, in any script, that a class stands for. It is empty for any other class.

    >>> [digit_of(name) for name in ("0", "digit_7", "10", "x")]
    ['0', '7', '', '']
    """
    return match[1] if (match := DIGIT.fullmatch(name)) else ""


def are_digits(classes: Sequence[str]) -> bool:
    """Does every class stand for a single digit?"""
    return all(map(digit_of, classes))


def whole(page: Picture, whole_page: bool = False) -> Mark:
    """All the writing on a page as one mark. A blank page is refused."""
    scan = ruling.unruled(paper.evened(page), as_one=True)
    blob = marks.as_one(marks.penwork(scan), scan)
    if whole_page:
        blob = blob._replace(box=Rect(0, 0, len(scan.ink[0]), len(scan.ink)))
    return lifted(blob, scan)


def writing(page: Picture, whole_page: bool = False) -> Picture:
    """The ink of all the writing on a page. It comes cropped, unless the whole page is wanted."""
    return whole(page, whole_page).ink


def apart(page: Picture, drawings: bool = False, doubt: Doubt = lambda _: 1) -> Writing:
    """Each digit on a page, or each drawing. A blank page is refused.

    The main writing is found first, and rubbed out. What is found after that is smaller, paler
    or among clutter. It is kept where it makes a number of which a reader has little `doubt`.
    """
    scan = ruling.unboxed(ruling.unruled(paper.evened(page), as_one=False))
    layers, found, rest = peeled(scan, drawings)
    main = layers[0]
    others = [blob for layer in layers[1:] for blob in layer if blob.height >= marks.SMALLEST]
    pen = max(marks.strength(blob, scan) for blob in main)

    def is_pale(blob: Blob) -> bool:
        return marks.strength(blob, scan) < BACK * pen

    def is_legible(blobs: Sequence[Blob]) -> bool:
        ours = doubt(some := [found[blob.box] for blob in blobs])
        if ours < LEGIBLE and all(map(is_pale, blobs)):
            mirrored = [mark._replace(ink=[line[::-1] for line in mark.ink]) for mark in some]
            return MIRROR * ours <= doubt(mirrored)
        return ours < LEGIBLE

    def is_smudge(blob: Blob) -> bool:  # one that lies under a digit has lost its round shape
        return is_pale(blob) and (blob.is_solid() or any(max(blob.gaps(b)) < 0 for b in main))

    kept = [blob for number in rows.numbers(others, scan) if is_legible(number) for blob in number]
    if len(kept) > len(main):  # then what stood out the most may be a thing that lies on the page
        height = marks.usual_height(kept)
        fitting = [row for row in rows.in_rows(main) if row[1:] or rows.is_alike(row[0], height)]
        main = [blob for row in fitting if is_legible(row) for blob in row]
    boxes = {blob.box for blob in main + kept}
    left_out = [
        on_page(blob, scan)
        for blob in layers[0] + others + rest
        if blob.box not in boxes and not is_smudge(blob)
    ]
    return Writing([[found[b.box] for b in row] for row in rows.in_rows(main + kept)], left_out)


def peeled(scan: Scan, drawings: bool) -> tuple[list[list[Blob]], dict[Rect, Mark], list[Blob]]:
    """The blobs of each pen in turn, the mark in each blob's box, and any writing that remains."""
    layers: list[list[Blob]] = []
    found: dict[Rect, Mark] = {}
    rest: list[Blob] = []
    with contextlib.suppress(Refusal):  # nothing is left on the page
        for _ in range(MOST_PENS):
            pen = marks.penwork(scan)
            things = [] if drawings else marks.not_digits(pen, scan)
            blobs = rows.digits_of(pen.without(things), scan)
            blobs = rows.on_paper(blobs if drawings else rows.parted(blobs), scan)
            signs = {} if drawings else rows.signs(blobs, pen.found, scan)
            found.update({blob.box: lifted(blob, scan, signs.get(blob.box)) for blob in blobs})
            if not blobs and not things:
                break
            layers += [blobs] if blobs else []
            height = marks.usual_height(blobs)  # a smaller thing may be a sign of smaller writing
            scan = cleared(scan, [*blobs, *signs.values(), *(b for b in things if b.span > height)])
        sure = marks.penwork(scan).sure
        rest = [blob for blob in sure if blob.height >= marks.SMALLEST and not blob.is_plain()]
    if not layers:
        raise marks.blank()
    return layers, found, rest


def cleared(scan: Scan, blobs: Iterable[Blob]) -> Scan:
    """A scan without these blobs, and without the pale edges of their strokes."""
    ink = [bytearray(row) for row in scan.ink]
    for blob in blobs:
        halo = max(HALO, blob.pen_width() // 2)
        for y, start, end in blob.runs:
            across = slice(max(0, start - halo), end + halo)
            for row in (ink[max(0, y - halo)], ink[y], ink[min(y + halo, len(ink) - 1)]):
                row[across] = bytes(len(row[across]))
    return scan._replace(ink=list(map(bytes, ink)))


def on_page(blob: Blob, scan: Scan) -> Rect:
    """A blob's box in the pixels of the page, which may be larger than its scan."""
    return Rect(*(edge * scan.scale for edge in blob.box))


def lifted(blob: Blob, scan: Scan, sign: Blob | None = None) -> Mark:
    """A blob taken off its scan, made small, and with its pen brought up to full strength."""
    (x0, y0, x1, y1), cell = blob.box, min(max(1, blob.span // SIDE), grids.LARGEST_CELL)
    across, down = -blob.width % cell, -blob.height % cell  # paper, to make up whole cells
    x0, y0, x1, y1 = x0 - across // 2, y0 - down // 2, x1 + (across + 1) // 2, y1 + (down + 1) // 2
    ink = blob.alone(scan.ink, Rect(x0, y0, x1, y1))
    if cell > 1:
        ink = grids.shrunk(at_full_strength(ink), cell)
    text = rows.sign_beside(sign, blob) if sign else ""
    return Mark(on_page(blob, scan), at_full_strength(ink), text)


def at_full_strength(ink: Picture) -> Picture:
    """The same ink, with the middle of its strokes at 255."""
    inked = b"".join(ink).translate(None, b"\0") or b"\1"
    return grids.mapped(ink, grids.stretch(grids.ranked(inked[:: 1 + len(inked) // 500], FULL)))
