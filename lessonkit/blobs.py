"""Patches of touching cells in a grid, and simple facts about their shapes."""

from __future__ import annotations

import re
from typing import NamedTuple

from lessonkit import Picture
from raster import Rect

Run = tuple[int, int, int]  # a row, and the columns from one up to another


class Blob(NamedTuple):
    """Cells of a grid, as runs along its rows, with the box around them."""

    runs: list[Run]
    box: Rect

    def span(self) -> int:
        """The box's longer side."""
        return max(self.box.x1 - self.box.x0, self.box.y1 - self.box.y0)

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

    def is_border(self, grid: Picture) -> bool:
        """Does it touch the edge and keep out of the middle, as a table beside the page does?"""
        width, height = len(grid[0]), len(grid)
        return self.at_frame(grid) and not any(
            height < 5 * y < 4 * height and width < 5 * end and 5 * start < 4 * width
            for y, start, end in self.runs
        )

    def is_plain(self) -> bool:
        """Does each row and each column cross it just once, as with a dot or a band?"""
        x0, y0, x1, y1 = self.box
        cells = {(x, y) for y, start, end in self.runs for x in range(start, end)}
        tops = sum((x, y - 1) not in cells for x, y in cells)
        return len(self.runs) + tops <= 1.1 * (y1 - y0 + x1 - x0)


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
