"""What the stages hand on: a page's ink, and what is known of its paper."""

from __future__ import annotations

from typing import NamedTuple

from lessonkit.pages.light import FAINTEST
from lessonkit.pictures.grids import ranked
from raster import Rect
from tidy import Picture

DIMMER = 0.7  # ground with less than this share of the paper's light may be something else
SIDES = 1 / 8  # of a picture: the part along each edge in which clutter may lie
INWARD = 1 / 5  # and this far in, there is the page


class Sheet(NamedTuple):
    """A page with its lighting taken out."""

    ink: Picture  # from 0 for paper to 255 for black ink on white
    floor: int  # less ink than this is the paper's grain
    scale: int  # how many of the page's pixels each of ours spans
    paper: Picture = (b"\xff",)  # how bright the paper is, in cells
    cell: int = 2**16  # a cell's side
    bright: int = 0  # how bright the paper is in mid-page
    drawn: bool = False  # on the pad, where there is nothing but the pen's strokes

    @property
    def trace(self) -> int:
        """A pixel with this much ink may be grain, but a whole line of them is not."""
        return self.floor - FAINTEST // 3

    def paper_around(self, box: Rect, reach: int) -> bytes:
        """The paper's brightness some cells outside a box."""
        x0, y0, x1, y1 = (edge // self.cell for edge in box)
        return around(self.paper, Rect(x0, y0, x1 + 1, y1 + 1), reach) or b"\xff"

    def is_dim(self, box: Rect) -> bool:
        """Is it far darker around a box than in mid-page, as on a table or in deep shadow?"""
        return any(ranked(self.paper_around(box, r), 0.25) < DIMMER * self.bright for r in (3, 10))

    def is_aside(self, box: Rect) -> bool:
        """Is a box at the side of the picture, with light paper beside its dark, as clutter is?"""
        width, height, near = len(self.ink[0]), len(self.ink), self.paper_around(box, 4)
        x0, y0, x1, y1 = box.x0 / width, box.y0 / height, box.x1 / width, box.y1 / height
        x, y = (min(max(middle / 2, INWARD), 1 - INWARD) for middle in (x0 + x1, y0 + y1))
        inward = self.paper[int(y * len(self.paper))][int(x * len(self.paper[0]))]
        light = max(ranked(near, 0.9), inward)
        return min(x0, y0, 1 - x1, 1 - y1) < SIDES and ranked(near, 0.1) < DIMMER * light


def around(picture: Picture, box: Rect, reach: int) -> bytes:
    """The pixels along a frame that stands a little outside a box, where there are any."""
    x0, y0, x1, y1 = box.x0 - reach, box.y0 - reach, box.x1 - 1 + reach, box.y1 - 1 + reach
    level = [picture[y][max(0, x0) : x1] for y in (y0, y1) if 0 <= y < len(picture)]
    xs = [x for x in (x0, x1) if 0 <= x < len(picture[0])]
    return b"".join(level) + bytes([row[x] for row in picture[max(0, y0) : y1] for x in xs])
