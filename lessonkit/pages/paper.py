"""Stage 1: even out the paper, so that what is left is ink, however the page is lit."""

from __future__ import annotations

import math

from lessonkit.pages.blobs import blobs, joined
from lessonkit.pages.light import FAINTEST, closed, darkness, shares_of, spread_out
from lessonkit.pages.polarity import ink_is_dark
from lessonkit.pages.sheet import Sheet, around
from lessonkit.pictures import greys
from lessonkit.pictures.grids import INVERT, corners, ranked, rim
from raster import Rect
from tidy import Picture, longer_side

PIXELS = 1_500_000  # a larger page is shrunk to about this many
CELLS = 240  # the paper's brightness is measured at about this many places along a page
PEN = 24  # pixels: a line this wide, or a thirtieth of the page, is taken for ink at once
SHARP = 0.45  # of its depth: how steeply a fat stroke darkens within four cells of its edge
SMALL = 64  # pixels: a picture no larger has no room for a table or a shadow
TONES = bytes(8) + b"\x80" * 240 + b"\xff" * 8  # a table of black, white, and all between
PAD_INK = 0x1A1A1A  # stored drawings are known by this colour, so it must never change


def is_drawn(page: Picture) -> bool:
    """Does the page come from the pad? Then it holds only white and the pad's ink."""
    return not any(row.strip(bytes([255, PAD_INK % 256])) for row in page)


def evened(page: Picture) -> Sheet:
    """How far each pixel stands out from the paper around it, be the ink dark or light."""
    if is_drawn(page):
        return Sheet(greys.mapped(page, shares_of(255)), FAINTEST, 1, drawn=True)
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
    paper, rough = closed(cells, reach), grain(page[::cell])
    ink = ink_on(without_fat_strokes(paper, cells, reach), page, cell, rough)
    bright = ranked(paper[len(paper) // 2], 0.75)
    return Sheet(ink, FAINTEST + 2 * rough, scale, paper, cell, bright)


def ink_on(paper: Picture, page: Picture, cell: int, rough: int) -> Picture:
    """How much darker each pixel is than its paper, which is known cell by cell."""
    # A cell on a shadow's edge is lighter than half of its pixels, so take its darker neighbour.
    under = greys.darkest(paper, 1)
    least = darkness(spread_out(under, cell, cell, page), page)
    if greys.extremes(darkness(paper, under))[1] < FAINTEST:
        return least
    # That hides a line where it crosses the edge. A closing of the pixels themselves finds it
    # again, but takes the brightest grain for the paper.
    less_grain = bytes(max(0, ink - 3 * rough) for ink in range(256))
    lines = greys.mapped(darkness(closed(page, 2 * cell), page), less_grain)
    return greys.between(least, lines, darkness(spread_out(paper, cell, cell, page), page))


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


def grain(rows: Picture) -> int:
    """How much darker than a close neighbour a pixel of bare paper often is."""
    steps = b"".join(darkness([row[2:] + row[-2:] for row in rows], rows))
    return ranked(steps[:: 1 + len(steps) // 2000], 0.7)


def without_fat_strokes(paper: Picture, cells: Picture, reach: int) -> Picture:
    """The paper, carried on under strokes and filled shapes that were too fat to wipe out."""
    wide = closed(paper, longer_side(paper) // 3)
    depths, deepest = darkness(wide, paper), greys.extremes(darkness(wide, cells))[1]
    steps, fat = darkness(greys.lightest(cells, 4), paper), []
    least = max(FAINTEST, deepest // 3)
    for patch in blobs(depths, least):
        # A shadow is paler than the pen or has a soft edge. A table has no paper all round it.
        depth = ranked(patch.values(depths), 0.75)
        shadow = depth < 0.5 * deepest or max(patch.values(steps)) < SHARP * depth
        enclosed = ranked(around(depths, patch.box, 3) or b"\0", 0.7) < least / 2
        band = patch.at_frame(paper) and (patch.is_plain() or patch.has_corner(paper))
        if enclosed and not (shadow or band):
            fat.append(patch)
    if not fat:
        return paper
    near = greys.lightest(joined(fat).alone(depths, Rect(0, 0, len(paper[0]), len(paper))), reach)
    return [bytes([w if n else p for n, w, p in zip(*row)]) for row in zip(near, wide, paper)]
