"""Stage 1: even out the paper, so that what is left is ink, however the page is lit."""

from __future__ import annotations

import math
from functools import cache
from typing import NamedTuple

from lessonkit.pages.blobs import blobs, joined
from lessonkit.pictures import greys
from lessonkit.pictures.grids import INVERT, corners, ranked, rim
from raster import Rect
from tidy import Picture, longer_side

PIXELS = 1_500_000  # a larger page is shrunk to about this many
CELLS = 240  # the paper's brightness is measured at about this many places along a page
PEN = 24  # pixels: a line this wide, or a thirtieth of the page, is taken for ink at once
FAINTEST = 20  # of 255: the share of its paper's light that a pixel must take to count at all
DIM = 48  # is added to every grey, so that the grain of a dark table counts for little
DIMMER = 0.7  # ground with less than this share of the paper's light may be something else
SMALL = 64  # pixels: a picture no larger has no room for a table or a shadow
TONES = bytes(8) + b"\x80" * 240 + b"\xff" * 8  # a table of black, white, and all between
LOGS = bytes(round(138 * math.log(1 + grey / DIM)) for grey in range(256))
SHARES = bytes(min(255, round(303 * (1 - math.exp(-log / 138)))) for log in range(256))


class Sheet(NamedTuple):
    """A page with its lighting taken out."""

    ink: Picture  # from 0 for paper to 255 for black ink on white
    floor: int  # less ink than this is the paper's grain
    scale: int  # how many of the page's pixels each of ours spans
    paper: Picture = (b"\xff",)  # how bright the paper is, in cells
    cell: int = 2**16  # a cell's side
    bright: int = 0  # how bright the paper is in mid-page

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

    def is_patchy(self, box: Rect) -> bool:
        """Is a box at the side of the picture with light and dark around it, as clutter is?"""
        width, height, near = len(self.ink[0]), len(self.ink), self.paper_around(box, 4)
        aside = (
            min(box.x0 / width, box.y0 / height, 1 - box.x1 / width, 1 - box.y1 / height) < 1 / 8
        )
        return aside and ranked(near, 0.1) < DIMMER * ranked(near, 0.9)


def around(picture: Picture, box: Rect, reach: int) -> bytes:
    """The pixels along a frame that stands a little outside a box, where there are any."""
    x0, y0, x1, y1 = box.x0 - reach, box.y0 - reach, box.x1 - 1 + reach, box.y1 - 1 + reach
    level = [picture[y][max(0, x0) : x1] for y in (y0, y1) if 0 <= y < len(picture)]
    xs = [x for x in (x0, x1) if 0 <= x < len(picture[0])]
    return b"".join(level) + bytes([row[x] for row in picture[max(0, y0) : y1] for x in xs])


def evened(page: Picture) -> Sheet:
    """How far each pixel stands out from the paper around it, be the ink dark or light."""
    scale = max(1, round(math.sqrt(len(page) * len(page[0]) / PIXELS)))
    page = greys.shrunk(page, scale)
    if (level := one_grey(page)) is not None:
        low, high = greys.extremes(page)
        table = shares_of(level) if level - low >= high - level else shares_of(255 - level)[::-1]
        return Sheet(greys.mapped(page, table), FAINTEST, scale)
    cell = -(-longer_side(page) // CELLS)
    cells = greys.shrunk(page, cell)
    reach = max(3, min(PEN // 2 // cell, longer_side(cells) // 8))
    if not ink_is_dark(page, cells, cell, reach):
        page, cells = greys.mapped(page, INVERT), greys.mapped(cells, INVERT)
    paper = closed(cells, reach)
    # A cell on a shadow's edge is lighter than half of its pixels, so take its darker neighbour.
    under = greys.darkest(without_fat_strokes(paper, cells, reach), 1)
    ink = darkness(spread_out(under, cell, cell, page), page)
    bright = ranked(paper[len(paper) // 2], 0.75)
    return Sheet(ink, FAINTEST + 2 * grain(page[::cell]), scale, paper, cell, bright)


def one_grey(page: Picture) -> int | None:
    """The paper's grey if it is the same all over, as paint programs and scanners make it."""
    edge, some = rim(page), b"".join(page[:: 1 + len(page) // 32])
    level, small = ranked(edge), longer_side(page) <= SMALL
    if max(edge) - min(edge) < FAINTEST / 2:
        return level if small or some.count(level) > 0.7 * len(some) else None
    # Ink may touch the edge of a picture that is small, or is all black and white.
    tones, ends = some.translate(TONES), (edge + corners(page) * (len(edge) // 8)).translate(TONES)
    level = max((255, 0), key=ends.count)
    plain = tones.count(128) < 0.2 * len(tones) and tones.count(level) > 0.35 * len(tones)
    return level if ends.count(level) > 0.4 * len(ends) and (small or plain) else None


@cache
def shares_of(level: int) -> bytes:
    """A table of each grey's darkness on paper of this brightness."""
    return darkness([bytes([level]) * 256], [bytes(range(256))])[0]


def darkness(paper: Picture, page: Picture) -> Picture:
    """The share of the paper's light that each pixel takes away. Logarithms do the dividing."""
    return greys.mapped(greys.excess(greys.mapped(paper, LOGS), greys.mapped(page, LOGS)), SHARES)


def spread_out(cells: Picture, across: int, down: int, page: Picture) -> Picture:
    """Cells made large enough to lie under a page."""
    return [row[: len(page[0])] for row in greys.enlarged(cells, across, down)[: len(page)]]


def closed(cells: Picture, reach: int) -> Picture:
    """Spreading the light wipes out dark lines; spreading the dark as far puts shadows back."""
    return greys.darkest(greys.lightest(cells, reach), reach)


def grain(rows: Picture) -> int:
    """How much darker than a close neighbour a pixel of bare paper often is."""
    steps = b"".join(darkness([row[2:] + row[-2:] for row in rows], rows))
    return ranked(steps[:: 1 + len(steps) // 2000], 0.7)


def middle(picture: Picture) -> Picture:
    """A picture without its outer eighths."""
    x, y = len(picture[0]) // 8, len(picture) // 8
    return [row[x : len(row) - x] for row in picture[y : len(picture) - y]]


def cubed(depths: Picture) -> int:
    """A total in which the deepest count the most, and the faint not at all."""
    return sum(depth**3 for depth in b"".join(depths).translate(None, bytes(range(FAINTEST))))


def ink_is_dark(page: Picture, cells: Picture, cell: int, reach: int) -> bool:
    """Two clues vote: are the thin lines dark ones, and is most of the page light?"""
    tile = longer_side(cells) // 5 + 1
    means = spread_out(greys.shrunk(cells, tile), tile, tile, cells)

    def thin_lines(table: bytes, aside: float) -> float:
        paper = greys.darkest(closed(greys.mapped(cells, table), reach), 1)
        # The gap between two strokes is a thin line too, but it is like the rest of its tile.
        paper = greys.excess(paper, greys.excess(paper, greys.mapped(means, table)))
        some = greys.mapped(page[::cell], table)
        depths = greys.excess(spread_out(paper, cell, 1, some), some)
        return cubed(middle(depths)) + aside * cubed(depths)  # clutter is at the sides

    dark, light = thin_lines(INVERT[::-1], 0.1), thin_lines(INVERT, 0.01)
    (low, high), some = greys.extremes(page), b"".join(middle(cells))[::3]
    ground = 2 * ranked(some + corners(cells) * (len(some) // 16), 0.6) - low - high
    doubt = len(cells) * (high - low) ** 3 / 1000 + 1  # a few pixels prove nothing
    trust = 1.2 if ground > 0 else 0.7  # dark ink is by far the more common
    return (dark - light) / (dark + light + doubt) + trust * ground / max(high - low, 1) > -0.1


def without_fat_strokes(paper: Picture, cells: Picture, reach: int) -> Picture:
    """The paper, carried on under strokes and filled shapes that were too fat to wipe out."""
    wide = closed(paper, longer_side(paper) // 3)
    depths, deepest = darkness(wide, paper), greys.extremes(darkness(wide, cells))[1]
    steps, fat = darkness(greys.lightest(cells, 4), paper), []
    least = max(FAINTEST, deepest // 3)
    for patch in blobs(depths, least):
        # A shadow is paler than the pen or has a soft edge. A table has no paper all round it.
        depth = ranked(patch.values(depths), 0.75)
        shadow = depth < 0.5 * deepest or max(patch.values(steps)) < 0.45 * depth
        enclosed = ranked(around(depths, patch.box, 3) or b"\0", 0.7) < least / 2
        band = patch.at_frame(paper) and (patch.is_plain() or patch.has_corner(paper))
        if enclosed and not (shadow or band):
            fat.append(patch)
    if not fat:
        return paper
    near = greys.lightest(joined(fat).alone(depths, Rect(0, 0, len(paper[0]), len(paper))), reach)
    return [bytes([w if n else p for n, w, p in zip(*row)]) for row in zip(near, wide, paper)]
