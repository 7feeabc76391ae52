"""Comparing a page with its paper."""

from __future__ import annotations

import math
from functools import cache

from lessonkit.pictures import greys
from tidy import Picture

FAINTEST = 20  # of 255: the share of its paper's light that a pixel must take to count at all
DIM = 48  # is added to every grey, so that the grain of a dark table counts for little
# Each grey as a logarithm, and each difference of logarithms as a share. Both fill 0 to 255.
LOGS = bytes(round(138 * math.log(1 + grey / DIM)) for grey in range(256))
SHARES = bytes(min(255, round(303 * (1 - math.exp(-log / 138)))) for log in range(256))


def darkness(paper: Picture, page: Picture) -> Picture:
    """The share of the paper's light that each pixel takes away. Logarithms do the dividing."""
    return greys.mapped(greys.excess(greys.mapped(paper, LOGS), greys.mapped(page, LOGS)), SHARES)


@cache
def shares_of(level: int) -> bytes:
    """A table of each grey's darkness on paper of this brightness."""
    return darkness([bytes([level]) * 256], [bytes(range(256))])[0]


def closed(cells: Picture, reach: int) -> Picture:
    """Spreading the light wipes out dark lines; spreading the dark as far puts shadows back."""
    return greys.darkest(greys.lightest(cells, reach), reach)


def spread_out(cells: Picture, across: int, down: int, page: Picture) -> Picture:
    """Cells made large enough to lie under a page."""
    return [row[: len(page[0])] for row in greys.enlarged(cells, across, down)[: len(page)]]
