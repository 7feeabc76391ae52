"""What the kit does with a grid of greys: turn it, resize it, and do sums on all of it at once.

A loop over a million pixels is slow, but Python adds long whole numbers quickly. So for sums, a
grid is written as one number. Each pixel has a lane of 16 bits in it, which leaves room to carry.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

from raster import Buffer
from tidy import Picture, columns, rows_of

INVERT = bytes(range(255, -1, -1))  # a table for bytes.translate
LARGEST_CELL = 128  # pixels: `shrunk` can average no larger square, since its sums must fit a lane


def rim(grid: Picture) -> bytes:
    """The values all round a grid's edge."""
    return grid[0] + grid[-1] + bytes([row[x] for row in grid for x in (0, -1)])


def corners(grid: Picture) -> bytes:
    """The values in a grid's four corners."""
    return bytes([grid[y][x] for y in (0, -1) for x in (0, -1)])


def turned(grid: Picture, turns: int = 1) -> Picture:
    """A grid after some quarter turns, clockwise.

    >>> turned([b"ab", b"cd"])
    [b'ca', b'db']
    """
    return turned(columns(grid[::-1]), turns - 1) if turns else grid


def ranked(values: Iterable[int], share: float = 0.5) -> int:
    """The value that has this share of the values below it. By default, that is the median."""
    ordered = sorted(values)
    return ordered[int(share * len(ordered))]


def packed(pixels: bytes) -> int:
    """Pixels as the lanes of one number."""
    lanes = bytearray(2 * len(pixels))
    lanes[::2] = pixels
    return int.from_bytes(lanes, "little")


def unpacked(number: int, count: int) -> bytes:
    """The low byte of each lane."""
    return number.to_bytes(2 * count, "little")[::2]


def surplus(a: int, b: int, ones: int) -> int:
    """In each lane, a minus b, or 0 if b is larger. `ones` has a 1 in every lane."""
    difference = (a | ones << 8) - b  # the ninth bit is still there if nothing was borrowed
    return difference & (difference >> 8 & ones) * 255


def excess(a: Picture, b: Picture) -> Picture:
    """By how much each pixel of one picture is above the other's.

    >>> list(excess([bytes([9, 3, 255])], [bytes([4, 8, 0])])[0])
    [5, 0, 255]
    """
    count = len(a) * len(a[0])
    lanes = surplus(packed(b"".join(a)), packed(b"".join(b)), packed(b"\1" * count))
    return rows_of(unpacked(lanes, count), len(a[0]))


def between(least: Picture, picture: Picture, most: Picture) -> Picture:
    """Each pixel kept within its own two limits.

    >>> list(between([bytes([4, 4, 4])], [bytes([0, 6, 255])], [bytes([9, 9, 9])])[0])
    [4, 6, 9]
    """
    count = len(picture) * len(picture[0])
    low, lanes, high = (packed(b"".join(rows)) for rows in (least, picture, most))
    ones = packed(b"\1" * count)
    lanes += surplus(low, lanes, ones)
    return rows_of(unpacked(lanes - surplus(lanes, high, ones), count), len(picture[0]))


def mapped(picture: Picture, table: bytes) -> Picture:
    """Each pixel looked up in a table."""
    return [row.translate(table) for row in picture]


def lightest(picture: Picture, reach: int) -> Picture:
    """For each pixel, the largest value within reach of it.

    >>> list(lightest([bytes([0, 0, 0, 7, 2])], 1)[0])
    [0, 0, 7, 7, 7]
    """
    width, stride = len(picture[0]), len(picture[0]) + reach
    padded = bytes(reach * stride + reach) + bytes(reach).join(picture)
    lanes, ones = packed(padded), packed(b"\1" * len(padded))
    for step in (16, 16 * stride):  # across, then down
        seen = 1
        while seen <= 2 * reach:  # each round doubles how many pixels a lane has seen
            more = min(seen, 2 * reach + 1 - seen)
            lanes += surplus(lanes >> step * more, lanes, ones)
            seen += more
    whole = unpacked(lanes, len(padded))
    return [whole[y * stride : y * stride + width] for y in range(len(picture))]


def darkest(picture: Picture, reach: int) -> Picture:
    """For each pixel, the smallest value within reach of it."""
    return mapped(lightest(mapped(picture, INVERT), reach), INVERT)


def shrunk(picture: Picture, cell: int) -> Picture:
    """The mean of each square of pixels. The last row and column fill out the last squares.

    >>> list(shrunk([bytes([0, 20, 255]), bytes([40, 60, 255])], 2)[0])
    [30, 255]
    """
    for _ in ("down", "across") if cell > 1 else ():
        lines = [*picture, *[picture[-1]] * (-len(picture) % cell)]
        count = len(lines) // cell * len(lines[0])
        total = sum(packed(b"".join(lines[k::cell])) for k in range(cell))
        # Dividing by the cell is multiplying by its share of 256, and keeping the upper byte.
        means = unpacked(total * (256 // cell) >> 8, count)
        restored = bytes(min(255, -(-v * 256 // (256 // cell * cell))) for v in range(256))
        picture = columns(rows_of(means.translate(restored), len(lines[0])))
    return picture


def enlarged(picture: Picture, across: int, down: int) -> Picture:
    """Each pixel repeated.

    >>> enlarged([b"ab"], 2, 2)
    [b'aabb', b'aabb']
    """
    whole = b"".join(picture)
    wide = bytearray(len(whole) * across)
    for k in range(across):
        wide[k::across] = whole
    return [row for row in rows_of(bytes(wide), len(picture[0]) * across) for _ in range(down)]


def paste(buffer: Buffer, left: int, top: int, picture: Picture) -> None:
    """Put a picture on a buffer that has room for it."""
    for y, row in enumerate(enlarged(picture, 3, 1), top):  # as much red, green and blue
        buffer.pixels[buffer.span(left, left + len(picture[0]), y)] = row


def extremes(picture: Picture) -> tuple[int, int]:
    """The smallest value and the largest."""
    whole = b"".join(picture)
    return next(v for v in range(256) if v in whole), next(v for v in INVERT if v in whole)


@cache
def at_least(least: int) -> bytes:
    """A table that turns a value into the character 1 if it is this much, and 0 if not."""
    return (b"0" * least).ljust(256, b"1")[:256]
