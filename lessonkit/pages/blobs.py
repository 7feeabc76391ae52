"""Patches of touching cells in a grid, and simple facts about their shapes."""

from __future__ import annotations

import re
from typing import NamedTuple

from raster import Rect
from tidy import Picture

Run = tuple[int, int, int]  # a row, and the columns from one up to another


class Blob(NamedTuple):
    """Cells of a grid, as runs along its rows, with the box around them."""

    runs: list[Run]
    box: Rect

    def span(self) -> int:
        """The box's longer side."""
        return max(self.box.x1 - self.box.x0, self.box.y1 - self.box.y0)

    def area(self) -> int:
        """How many cells it has."""
        return sum(end - start for _, start, end in self.runs)

    def gap(self, other: Blob) -> int:
        """The cells between two blobs' boxes: 0 or less if they overlap."""
        a, b = self.box, other.box
        return max(a.x0 - b.x1, b.x0 - a.x1, a.y0 - b.y1, b.y0 - a.y1)

    def values(self, grid: Picture) -> bytes:
        """What a grid holds in these cells."""
        return b"".join([grid[y][start:end] for y, start, end in self.runs])

    def at_frame(self, grid: Picture) -> bool:
        """Does it touch the grid's edge?"""
        x0, y0, x1, y1 = self.box
        return x0 == 0 or y0 == 0 or x1 == len(grid[0]) or y1 == len(grid)

    def share_of_frame(self, grid: Picture) -> float:
        """How much of the grid's edge it covers."""
        width, height = len(grid[0]), len(grid)
        along = sum(end - start for y, start, end in self.runs if y in (0, height - 1))
        beside = sum((start == 0) + (end == width) for _, start, end in self.runs)
        return (along + beside) / (2 * (width + height))

    def reaches(self, grid: Picture, middle: float) -> bool:
        """Does it come into the middle of the grid? `middle` is that part's share of each side."""
        width, height, low, high = len(grid[0]), len(grid), (1 - middle) / 2, (1 + middle) / 2
        return any(
            low * height <= y + 0.5 <= high * height and low * width < end and start < high * width
            for y, start, end in self.runs
        )

    def is_border(self, grid: Picture) -> bool:
        """Does it touch the edge and keep out of the middle, as a table beside the page does?"""
        return self.at_frame(grid) and not self.reaches(grid, 0.6)

    def is_plain(self) -> bool:
        """Does each row and each column cross it just once, as with a dot or a band?"""
        x0, y0, x1, y1 = self.box
        cells = {(x, y) for y, start, end in self.runs for x in range(start, end)}
        tops = sum((x, y - 1) not in cells for x, y in cells)
        return len(self.runs) + tops <= 1.1 * (y1 - y0 + x1 - x0)

    def is_dot(self) -> bool:
        """Is it solid, and about as wide as it is tall?"""
        return self.area() > 0.45 * self.span() ** 2 and self.is_plain()

    def inside(self) -> Rect | None:
        """If it is a solid slab, a box that fits within it, whichever way it is tilted."""
        rows: dict[int, range] = {}
        for y, start, end in sorted(self.runs):
            rows[y] = range(rows[y].start if y in rows else start, end)
        if self.area() < max(0.93 * sum(map(len, rows.values())), 0.35 * self.span() ** 2):
            return None
        x0, y0, x1, y1 = self.box
        for k in range(min(x1 - x0, y1 - y0) // 4):
            if all(x in rows[y] for y in range(y0 + k, y1 - k) for x in (x0 + k, x1 - k - 1)):
                return Rect(x0 + k + 1, y0 + k + 1, x1 - k - 1, y1 - k - 1)
        return None


def blob_of(runs: list[Run]) -> Blob:
    """Runs with the box around them."""
    ys, starts, ends = zip(*runs)
    return Blob(runs, Rect(min(starts), min(ys), max(ends), max(ys) + 1))


def blobs(grid: Picture, least: int) -> list[Blob]:
    """The patches of cells that hold at least this much, touching at sides or corners."""
    inked = bytes(least) + b"\1" * (256 - least)
    waiting = [{m.span() for m in re.finditer(b"\1+", row.translate(inked))} for row in grid]
    waiting.append(set())  # the row after the last, and so also the row before the first
    found = []
    for top, row in enumerate(waiting):
        while row:
            runs = [(top, *min(row))]
            row.remove(min(row))
            for y, start, end in runs:  # the list grows as neighbours are found
                for near in (y - 1, y + 1):
                    touching = [run for run in waiting[near] if run[0] <= end and start <= run[1]]
                    waiting[near].difference_update(touching)
                    runs += [(near, *run) for run in touching]
            found.append(blob_of(runs))
    return found
