"""The few things that all code does with a grid of greys."""

from __future__ import annotations

from collections.abc import Iterable

from tidy import Picture, columns

INVERT = bytes(range(255, -1, -1))  # a table for bytes.translate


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
    """The value that this share of the values lie below: the median, unless told otherwise."""
    ordered = sorted(values)
    return ordered[int(share * len(ordered))]
