"""Stage 1: take the lighting out of a page, so that only its ink is left."""

from __future__ import annotations

import math
from functools import cache
from typing import NamedTuple

from lessonkit.pages.blobs import around, blobs, joined
from lessonkit.pictures import grids
from lessonkit.pictures.grids import INVERT, corners, ranked, rim
from raster import Rect
from tidy import Picture, longer_side

PAD_INK = 0x1A1A1A  # stored drawings are known by this colour, so it must never change
PIXELS = 1_500_000  # a larger page is shrunk to about this many, to save time
CELLS = 240  # the paper's brightness is measured at about this many places along a page
FAINTEST = 20  # of 255: a pixel that takes less of its paper's light is never ink
DIM = 48  # this is added to every grey, so that the grain of a dark table counts for little
GRAINY = 0.7  # this share of the steps from pixel to pixel is taken to be the paper's grain
BRIGHT = 0.75  # this share of the page's middle row may be darker than its paper

# Paper of one grey, from a paint program or a scanner.
SMALL = 64  # pixels: a picture no larger has no room for a table or a shadow
ONE_GREY = 0.7  # of a larger picture: this much of it has exactly the grey of its edge
IN_BETWEEN = 0.2  # of a black and white picture: less than this is grey, at the edges of strokes
BARE, BARE_EDGE = 0.35, 0.4  # more than this much of it, and of its edge, is paper

# Strokes that are too fat to be told from shadows by their width.
PEN = 24  # pixels: a line up to this wide is always taken for ink
DEEP = 0.5  # of the deepest ink: a paler patch is a shadow
SHARP = 0.45  # of its depth: a stroke darkens this much within SLOPE cells, and a shadow does not
SLOPE = 4
ENCLOSED = 0.7  # of the way round a stroke, there is paper; a table has less

# What lies beside the paper.
DIMMER = 0.7  # of the paper's light: darker ground may be a table
REACHES = (3, 10)  # cells: the ground is judged near a mark, and further from it
SIDES = 1 / 8  # of a picture: clutter may lie this near to an edge
INWARD = 1 / 5  # of a picture: this far in, there is surely paper

# Dark ink is far more common than light ink, so the page's own grey counts for more if it is light.
GROUND = (1.2, 0.7)  # the weight of a light and of a dark page, beside 1 for the thin lines
LIGHTER = 0.6  # the page's usual grey is lighter than this share of it, since some is ink
TILES = 5  # a line must also differ from its tile, and a page is this many tiles long

# Tables: each grey as a logarithm, each difference of logarithms as a share, and three tones.
LOGS = bytes(round(138 * math.log(1 + grey / DIM)) for grey in range(256))  # 138 fills 0 to 255
SHARES = bytes(min(255, round(303 * (1 - math.exp(-log / 138)))) for log in range(256))
TONES = bytes(8) + b"\x80" * 240 + b"\xff" * 8  # black, white, and all between


class Scan(NamedTuple):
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
        quarters = [ranked(self.paper_around(box, reach), 1 / 4) for reach in REACHES]
        return min(quarters) < DIMMER * self.bright

    def is_aside(self, box: Rect) -> bool:
        """Is a box at the side of the picture, where light ground meets dark? Clutter is."""
        width, height, near = len(self.ink[0]), len(self.ink), self.paper_around(box, SLOPE)
        x0, y0, x1, y1 = box.x0 / width, box.y0 / height, box.x1 / width, box.y1 / height
        x, y = (min(max(middle / 2, INWARD), 1 - INWARD) for middle in (x0 + x1, y0 + y1))
        inward = self.paper[int(y * len(self.paper))][int(x * len(self.paper[0]))]
        light = max(ranked(near, 0.9), inward)
        return min(x0, y0, 1 - x1, 1 - y1) < SIDES and ranked(near, 0.1) < DIMMER * light


def is_drawn(page: Picture) -> bool:
    """Does the page come from the pad? Then it holds only white and the pad's ink."""
    return not any(row.strip(bytes([255, PAD_INK % 256])) for row in page)


def evened(page: Picture) -> Scan:
    """How far each pixel stands out from the paper around it, be the ink dark or light."""
    if is_drawn(page):
        return Scan(grids.mapped(page, shares_of(255)), FAINTEST, 1, drawn=True)
    scale = max(1, round(math.sqrt(len(page) * len(page[0]) / PIXELS)))
    page = grids.shrunk(page, scale)
    if (level := one_grey(page)) is not None:
        low, high = grids.extremes(page)
        table = shares_of(level) if level - low >= high - level else shares_of(255 - level)[::-1]
        return Scan(grids.mapped(page, table), FAINTEST, scale)
    cell = -(-longer_side(page) // CELLS)
    cells = grids.shrunk(page, cell)
    reach = max(REACHES[0], min(PEN // 2 // cell, int(SIDES * longer_side(cells))))
    if not ink_is_dark(cells, reach):
        page, cells = grids.mapped(page, INVERT), grids.mapped(cells, INVERT)
    paper, rough = closed(cells, reach), grain(page[::cell])
    ink = ink_on(without_fat_strokes(paper, cells, reach), page, cell, rough)
    bright = ranked(paper[len(paper) // 2], BRIGHT)
    return Scan(ink, FAINTEST + 2 * rough, scale, paper, cell, bright)


def ink_on(paper: Picture, page: Picture, cell: int, rough: int) -> Picture:
    """How much darker each pixel is than its paper, which is known cell by cell."""
    # A cell on a shadow's edge is lighter than half of its pixels, so take its darker neighbour.
    under = grids.darkest(paper, 1)
    least = darkness(spread_out(under, cell, page), page)
    if grids.extremes(darkness(paper, under))[1] < FAINTEST:
        return least
    # That hides a line where it crosses the edge. Closing the pixels themselves finds the line
    # again, but it takes the brightest grain for the paper.
    less_grain = bytes(max(0, ink - 3 * rough) for ink in range(256))
    lines = grids.mapped(darkness(closed(page, 2 * cell), page), less_grain)
    return grids.between(least, lines, darkness(spread_out(paper, cell, page), page))


def one_grey(page: Picture) -> int | None:
    """The paper's grey if it is the same all over, as paint programs and scanners make it."""
    edge, some = rim(page), b"".join(page[:: 1 + len(page) // 32])
    level, small = ranked(edge), longer_side(page) <= SMALL
    if max(edge) - min(edge) < FAINTEST / 2:
        return level if small or some.count(level) > ONE_GREY * len(some) else None
    # Ink may touch the edge of a picture that is small, or is all black and white.
    tones, ends = some.translate(TONES), (edge + corners(page) * (len(edge) // 8)).translate(TONES)
    level = max((255, 0), key=ends.count)
    plain = tones.count(128) < IN_BETWEEN * len(tones) and tones.count(level) > BARE * len(tones)
    return level if ends.count(level) > BARE_EDGE * len(ends) and (small or plain) else None


def grain(rows: Picture) -> int:
    """How rough the paper is: how much darker a pixel often is than a close neighbour."""
    steps = b"".join(darkness([row[2:] + row[-2:] for row in rows], rows))
    return ranked(steps[:: 1 + len(steps) // 2000], GRAINY)


def without_fat_strokes(paper: Picture, cells: Picture, reach: int) -> Picture:
    """The paper, carried on under strokes and filled shapes that were too fat to wipe out."""
    wide = closed(paper, longer_side(paper) // 3)
    depths, deepest = darkness(wide, paper), grids.extremes(darkness(wide, cells))[1]
    steps, fat = darkness(grids.lightest(cells, SLOPE), paper), []
    least = max(FAINTEST, deepest // 3)
    for patch in blobs(depths, least):
        # A shadow is paler than the pen or has a soft edge. A table has no paper all round it.
        depth = ranked(patch.values(depths), 3 / 4)
        shadow = depth < DEEP * deepest or max(patch.values(steps)) < SHARP * depth
        enclosed = ranked(around(depths, patch.box, REACHES[0]) or b"\0", ENCLOSED) < least / 2
        band = patch.at_frame(paper) and (patch.is_plain() or patch.has_corner(paper))
        if enclosed and not (shadow or band):
            fat.append(patch)
    if not fat:
        return paper
    near = grids.lightest(joined(fat).alone(depths, Rect(0, 0, len(paper[0]), len(paper))), reach)
    return [bytes([w if n else p for n, w, p in zip(*row)]) for row in zip(near, wide, paper)]


def middle(picture: Picture) -> bytes:
    """A picture's pixels, without those at its sides."""
    x, y = int(SIDES * len(picture[0])), int(SIDES * len(picture))
    return b"".join([row[x : len(row) - x] for row in picture[y : len(picture) - y]])


def thin_lines(cells: Picture, reach: int) -> int:
    """How much dark line there is in mid-page. Deep ink counts the most, and grain not at all."""
    tile, paper = longer_side(cells) // TILES + 1, closed(cells, reach)
    # The gap between two light strokes is a dark line too, but it is like the rest of its tile.
    means = spread_out(grids.shrunk(cells, tile), tile, cells)
    depths = grids.excess(grids.excess(paper, grids.excess(paper, means)), cells)
    return sum(depth**3 for depth in middle(depths).translate(None, bytes(range(FAINTEST))))


def ink_is_dark(cells: Picture, reach: int) -> bool:
    """Two clues vote: are the thin lines dark ones, and is most of the page light?"""
    dark, light = thin_lines(cells, reach), thin_lines(grids.mapped(cells, INVERT), reach)
    (low, high), some = grids.extremes(cells), middle(cells)[::3]
    ground = 2 * ranked(some + corners(cells) * (len(some) // 16), LIGHTER) - low - high
    return (dark - light) / (dark + light + 1) + GROUND[ground < 0] * ground / (high - low + 1) >= 0


def darkness(paper: Picture, page: Picture) -> Picture:
    """The share of the paper's light that each pixel takes away. Logarithms do the dividing."""
    return grids.mapped(grids.excess(grids.mapped(paper, LOGS), grids.mapped(page, LOGS)), SHARES)


@cache
def shares_of(level: int) -> bytes:
    """A table of each grey's darkness on paper of this brightness."""
    return darkness([bytes([level]) * 256], [bytes(range(256))])[0]


def closed(cells: Picture, reach: int) -> Picture:
    """The cells without thin dark lines. Spread the light, then spread the dark as far."""
    return grids.darkest(grids.lightest(cells, reach), reach)


def spread_out(cells: Picture, cell: int, page: Picture) -> Picture:
    """Cells made large enough to lie under a page."""
    return [row[: len(page[0])] for row in grids.enlarged(cells, cell, cell)[: len(page)]]
