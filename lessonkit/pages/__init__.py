"""From a grey page to the writing on it.

The stages are `paper`, `ruling`, `marks` and `rows`. docs/pages.md says what each one does.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from lessonkit.models import Model
from lessonkit.pages import marks, paper, ruling
from lessonkit.pages.blobs import Blob
from lessonkit.pages.paper import PAD_INK as PAD_INK
from lessonkit.pages.paper import Scan
from lessonkit.pictures import grids
from raster import Rect
from squash import best
from tidy import Picture

SIDE = 28  # pixels: ink is handed on at between this and twice this size, which is quick to tidy
FULL = 0.6  # of a mark's pixels: the others are the middle of its strokes, and become black
DIGIT = re.compile(r"(?:digit[ _-]?)?(\d)", re.I)


class Mark(NamedTuple):
    """One digit or drawing, and what a model takes it for once it is read."""

    box: Rect  # where it is on the page
    ink: Picture  # from 0 for paper to 255, with nothing else in view
    sign: str = ""  # a minus sign, a decimal point or a comma that stands before it
    inputs: bytes = b""  # what the network was given
    chances: Sequence[float] = ()
    name: str = ""  # of the likeliest class
    label: str = ""  # the class that its place gives it, on a page that is cut

    @property
    def chance(self) -> float:
        """How sure the network is. It is 0 if the mark was not read."""
        return max(self.chances, default=0)

    @property
    def is_disputed(self) -> bool:
        """Does it have a label, and was it read as another class?"""
        return bool(self.name and self.label) and self.name != self.label

    def read_by(self, model: Model, tidied: bool = True) -> Mark:
        """The same mark, with what a model takes it for."""
        inputs = model.inputs(self.ink, tidied)
        chances = model.net.read(inputs)
        return self._replace(inputs=inputs, chances=chances, name=model.classes[best(chances)])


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


def lifted(blob: Blob, scan: Scan) -> Mark:
    """A blob taken off its scan, made small, and with its pen brought up to full strength."""
    (x0, y0, x1, y1), cell = blob.box, min(max(1, blob.span // SIDE), grids.LARGEST_CELL)
    across, down = -blob.width % cell, -blob.height % cell  # paper, to make up whole cells
    x0, y0, x1, y1 = x0 - across // 2, y0 - down // 2, x1 + (across + 1) // 2, y1 + (down + 1) // 2
    ink = blob.alone(scan.ink, Rect(x0, y0, x1, y1))
    if cell > 1:
        ink = grids.shrunk(at_full_strength(ink), cell)
    return Mark(Rect(*(edge * scan.scale for edge in blob.box)), at_full_strength(ink))


def at_full_strength(ink: Picture) -> Picture:
    """The same ink, with the middle of its strokes at 255."""
    inked = b"".join(ink).translate(None, b"\0") or b"\1"
    full = grids.ranked(inked[:: 1 + len(inked) // 500], FULL)
    return grids.mapped(ink, bytes(min(255, 255 * value // full) for value in range(256)))
