"""Smooth maps of colour, from values that were worked out only on a coarse square grid.

A map is made as levels, one byte a pixel, and a palette then gives each level its colour.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cache

import tidy
from raster import Buffer, Color

Palette = Sequence[bytes]  # the red, the green and the blue for each of the 256 levels


def levels(values: Iterable[float], reach: float) -> bytes:
    """Values from -reach to reach as bytes. Those beyond stop at the ends.

    >>> list(levels([-9, -2, 0, 1, 2], reach=2))
    [1, 1, 128, 192, 255]
    """
    gain = 127 / reach
    return bytes([255 if x > reach else int(128.5 + gain * x) if x > -reach else 1 for x in values])


def palette(color_of: Callable[[float], Color]) -> Palette:
    """A colour for each level, from a function of the numbers from -1 to 1."""
    colors = b"".join(color_of((level - 128) / 127).to_bytes(3, "big") for level in range(256))
    return [colors[channel::3] for channel in range(3)]


@cache
def blends(rows: int, height: int) -> list[tuple[int, int]]:
    """For each new row: the old row above it, and how far it is to the next, in 256ths."""
    return [divmod((2 * y + 1) * (rows - 1) * 128 // height, 256) for y in range(height)]


def stretched(rows: Sequence[bytes], height: int) -> list[bytes]:
    """More rows, each a blend of the two old ones that it lies between.

    >>> [row[0] for row in stretched([bytes([0]), bytes([80])], 4)]
    [10, 30, 50, 70]
    """
    # A row becomes one long number with two bytes a pixel, so one product weighs all of it.
    wide, numbers = bytearray(2 * len(rows[0])), []
    for row in rows:
        wide[1::2] = row
        numbers.append(int.from_bytes(wide, "big"))
    return [
        (numbers[k] * (256 - share) + numbers[k + 1] * share).to_bytes(len(wide), "big")[::2]
        for k, share in blends(len(rows), height)
    ]


def painted(grid: bytes, colors: Palette, side: int) -> bytearray:
    """A grid of levels, top row first, as the pixels of a square picture."""
    columns = tidy.columns(tidy.rows_of(grid, math.isqrt(len(grid))))
    smooth = b"".join(stretched(tidy.columns(stretched(columns, side)), side))
    pixels = bytearray(3 * len(smooth))
    for channel, table in enumerate(colors):
        pixels[channel::3] = smooth.translate(table)
    return pixels


def overlaid(pictures: Iterable[bytearray]) -> bytes:
    """Pictures that are white wherever any other has colour, as one picture."""
    shared, length = -1, 0
    for pixels in pictures:
        shared, length = shared & int.from_bytes(pixels, "big"), len(pixels)
    return shared.to_bytes(length, "big")


def paste(canvas: Buffer, left: int, top: int, pixels: bytes | bytearray, side: int) -> None:
    """Put a square picture on a canvas that has room for it."""
    for y in range(side):
        row = pixels[3 * side * y : 3 * side * (y + 1)]
        canvas.pixels[canvas.span(left, left + side, top + y)] = row
