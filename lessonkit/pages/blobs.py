"""Patches of touching pixels, and simple facts about their shapes."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from lessonkit.pictures.grids import at_least
from raster import Rect
from tidy import Picture

Run = tuple[int, int, int]  # a row, and the columns from one up to another
INKED = re.compile(b"11*")
STRIP = 1 / 16  # of a picture's shorter side: a scanner's shadow reaches no further in
STRIP_GAP = 3  # pixels: such a shadow begins nearer to the edge than this
RAGGED = 0.1  # of its height: a plain shape may have this many extra runs, where its edge is rough
OUTLINE = 2.3  # of its width: the top and bottom of a plain shape are no longer than this together
SOLID = 0.45  # of the square around it: a dot has more ink than this, and a digit has less


class Blob(NamedTuple):
    """Pixels, as runs along the rows of a picture, with the box around them."""

    runs: list[Run]
    box: Rect

    @property
    def width(self) -> int:
        """The box's width."""
        return self.box.x1 - self.box.x0

    @property
    def height(self) -> int:
        """The box's height."""
        return self.box.y1 - self.box.y0

    @property
    def span(self) -> int:
        """The box's longer side."""
        return max(self.width, self.height)

    def area(self) -> int:
        """How many pixels it has."""
        return sum([end - start for _, start, end in self.runs])

    def gaps(self, other: Blob) -> tuple[int, int]:
        """The pixels between two boxes, across and down. An overlap counts below 0."""
        a, b = self.box, other.box
        return max(a.x0, b.x0) - min(a.x1, b.x1), max(a.y0, b.y0) - min(a.y1, b.y1)

    def holds(self, other: Blob) -> bool:
        """Does another blob's box lie within this one's?"""
        a, b = self.box, other.box
        return a.x0 <= b.x0 and b.x1 <= a.x1 and a.y0 <= b.y0 and b.y1 <= a.y1 and a != b

    def values(self, picture: Picture) -> bytes:
        """What a picture holds in these pixels."""
        return b"".join([picture[y][start:end] for y, start, end in self.runs])

    def alone(self, picture: Picture, box: Rect | None = None) -> Picture:
        """These pixels of a picture and no others, in their own box or in the one given."""
        x0, y0, x1, y1 = box or self.box
        clean = [bytearray(x1 - x0) for _ in range(y0, y1)]
        for y, start, end in self.runs:
            clean[y - y0][start - x0 : end - x0] = picture[y][start:end]
        return list(map(bytes, clean))

    def at_frame(self, picture: Picture) -> bool:
        """Does it touch the picture's edge?"""
        x0, y0, x1, y1 = self.box
        return x0 == 0 or y0 == 0 or x1 == len(picture[0]) or y1 == len(picture)

    def is_strip(self, picture: Picture) -> bool:
        """Does all of it lie along one edge of the picture, as a scanner's shadow does?"""
        (x0, y0, x1, y1), width, height = self.box, len(picture[0]), len(picture)
        narrow = min(x1, y1, width - x0, height - y0) <= STRIP * min(width, height)
        return narrow and min(x0, y0, width - x1, height - y1) < STRIP_GAP

    def has_corner(self, picture: Picture) -> bool:
        """Does it cover one of the picture's corners?"""
        ends = [(start, end) for y, start, end in self.runs if y in (0, len(picture) - 1)]
        return any(start == 0 or end == len(picture[0]) for start, end in ends)

    def fills_corner(self, picture: Picture) -> bool:
        """Does it cover a corner and follow the edges? The tip of a stroke does not."""
        level = sum(end - start for y, start, end in self.runs if y in (0, len(picture) - 1))
        upright = sum(start == 0 or end == len(picture[0]) for _, start, end in self.runs)
        both = 2 * level > self.width and 2 * upright > self.height
        whole = self.width == len(picture[0]) or self.height == len(picture)
        return self.has_corner(picture) and (both or whole)

    def is_border(self, picture: Picture) -> bool:
        """Is it a band or a corner that keeps out of the middle half, like a table top?"""
        width, height = len(picture[0]), len(picture)
        return (
            self.at_frame(picture)
            and (self.is_plain() or self.fills_corner(picture))
            and not any(
                height <= 4 * y + 2 <= 3 * height and width < 4 * end and 4 * start < 3 * width
                for y, start, end in self.runs
            )
        )

    def is_plain(self) -> bool:
        """Does each row and each column cross it just once, as with a dot or a band?"""
        pairs = zip(self.runs, self.runs[1:])
        outline = sum(abs(a[1] - b[1]) + abs(a[2] - b[2]) for a, b in pairs)
        ends = sum(end - start for _, start, end in (self.runs[0], self.runs[-1]))
        return (
            len(self.runs) <= (1 + RAGGED) * self.height
            and outline + ends <= OUTLINE * self.width + 2 * RAGGED * self.height
        )

    def is_solid(self) -> bool:
        """Is it mostly ink, and about as wide as it is tall?"""
        return self.area() > SOLID * self.span**2

    def is_dot(self) -> bool:
        """Is it solid, with no hole or notch?"""
        return self.is_solid() and self.is_plain()


def blob_of(runs: Iterable[Run]) -> Blob:
    """Runs in order, with the box around them."""
    ordered = sorted(runs)
    ys, starts, ends = zip(*ordered)
    return Blob(ordered, Rect(min(starts), ys[0], max(ends), ys[-1] + 1))


def joined(parts: Iterable[Blob]) -> Blob:
    """Several blobs as one."""
    return blob_of(run for part in parts for run in part.runs)


def blobs(picture: Picture, least: int) -> list[Blob]:
    """The patches of pixels that hold at least this much, touching at sides or corners."""
    stride = len(picture[0]) + 1
    spans = [run.span() for run in INKED.finditer(b"\0".join(picture).translate(at_least(least)))]
    leader = list(range(len(spans)))  # each run points to a later one of its blob, or to itself
    above = 0
    for at, (start, end) in enumerate(spans):
        while spans[above][1] < start - stride:
            above += 1
        near = above
        while spans[near][0] <= end - stride:  # this run of the row above touches ours
            link = near
            while link != at:
                leader[link], link = at, leader[link]
            near += 1
    found: dict[int, list[Run]] = {}
    for at in reversed(range(len(spans))):
        leader[at] = leader[leader[at]]
        (y, x), length = divmod(spans[at][0], stride), spans[at][1] - spans[at][0]
        found.setdefault(leader[at], []).append((y, x, x + length))
    return [blob_of(runs) for runs in found.values()]


def around(picture: Picture, box: Rect, reach: int) -> bytes:
    """The pixels along a frame that stands a little outside a box, where there are any."""
    x0, y0, x1, y1 = box.x0 - reach, box.y0 - reach, box.x1 - 1 + reach, box.y1 - 1 + reach
    level = [picture[y][max(0, x0) : x1] for y in (y0, y1) if 0 <= y < len(picture)]
    xs = [x for x in (x0, x1) if 0 <= x < len(picture[0])]
    return b"".join(level) + bytes([row[x] for row in picture[max(0, y0) : y1] for x in xs])
