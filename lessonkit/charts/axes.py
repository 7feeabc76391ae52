"""Labelled axes with round ticks, and what is drawn between them: lines, dots and maps.

A map shows a number at every place. It is worked out only on a coarse square grid. Those numbers
become levels, one byte each, which are stretched smoothly. A palette gives each level its colour.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import tidy
from lessonkit.charts.canvas import LEFT, RIGHT, Canvas, Point
from lessonkit.charts.colors import FRAME, GREY, RULE
from raster import Color, Rect

Palette = Sequence[bytes]  # the red, the green and the blue for each of the 256 levels


class Axis(NamedTuple):
    """What an axis is called, its range, and the values that are marked on it."""

    label: str
    low: float
    high: float
    ticks: Sequence[float]

    def share(self, value: float) -> float:
        """How far along the axis a value lies: 0 at one end, 1 at the other."""
        return (value - self.low) / (self.high - self.low)

    def value(self, share: float) -> float:
        """The value that lies this far along the axis."""
        return self.low + (self.high - self.low) * share


def axis(label: str, low: float, high: float, whole: bool = False, gaps: int = 6) -> Axis:
    """An axis that covers low to high, and has round ticks with one at each end.

    >>> axis("error", 0, 0.23).ticks
    [0.0, 0.05, 0.1, 0.15, 0.2, 0.25]
    """
    span = max(high - low, abs(high) * 1e-6, 1e-9)
    power = math.floor(math.log10(span / gaps))
    gap = next(gap for times in (1, 2, 5, 10) if span / (gap := times * 10.0**power) <= gaps)
    gap = max(gap, 1) if whole else gap
    first = math.floor(low / gap + 1e-9)
    last = max(math.ceil(high / gap - 1e-9), first + 1)
    ticks = [float(f"{k * gap:.12g}") for k in range(first, last + 1)]
    return Axis(label, ticks[0], ticks[-1], ticks)


def tick_text(value: float) -> str:
    """A tick's value, short enough to stand beside an axis."""
    if abs(value) < 1e6:
        return f"{value:,g}"
    return f"{value:.3g}".replace("e+0", "e").replace("+", "")


def grid_of(x: Axis, y: Axis, side: int) -> list[Point]:
    """The places of a square grid that reaches to the ends of both axes, top row first."""
    shares = [k / (side - 1) for k in range(side)]
    return [(x.value(across), y.value(1 - down)) for down in shares for across in shares]


def palette(color_of: Callable[[float], Color]) -> Palette:
    """A colour for each level, from a function of the numbers from -1 to 1."""
    colors = b"".join(color_of((level - 128) / 127).to_bytes(3, "big") for level in range(256))
    return [colors[channel::3] for channel in range(3)]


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
    # For each new row: the old row above it, and how far it is to the next, in 256ths.
    blends = [divmod((2 * y + 1) * (len(rows) - 1) * 128 // height, 256) for y in range(height)]
    return [
        (numbers[k] * (256 - share) + numbers[k + 1] * share).to_bytes(len(wide), "big")[::2]
        for k, share in blends
    ]


def painted(values: Iterable[float], reach: float, colors: Palette, side: int) -> bytes:
    """The pixels of a map, from a grid of values. The palette's ends are -reach and reach."""
    gain = 127 / reach
    grid = bytes([255 if x > reach else int(128.5 + gain * x) if x > -reach else 1 for x in values])
    columns = tidy.columns(tidy.rows_of(grid, math.isqrt(len(grid))))
    smooth = b"".join(stretched(tidy.columns(stretched(columns, side)), side))
    pixels = bytearray(3 * len(smooth))
    for channel, table in enumerate(colors):
        pixels[channel::3] = smooth.translate(table)
    return bytes(pixels)


class Plot:
    """A rectangle of a canvas with an axis along the bottom and one up the left side."""

    def __init__(self, canvas: Canvas, area: Rect, x: Axis, y: Axis, grid: bool = True) -> None:
        self.canvas, self.area, self.x, self.y = canvas, area, x, y
        self.noted: list[Point] = []
        for value in x.ticks:
            at = round(self.place((value, y.low))[0])
            canvas.fill_rect(Rect(at, area.y0 if grid else area.y1, at + 1, area.y1 + 6), RULE)
            canvas.label((at, area.y1 + 17), tick_text(value), GREY)
        for value in y.ticks:
            at = round(self.place((x.low, value))[1])
            canvas.fill_rect(Rect(area.x0 - 5, at, area.x1 if grid else area.x0, at + 1), RULE)
            canvas.label((area.x0 - 9, at), tick_text(value), GREY, align=RIGHT)
        canvas.outline(area, FRAME)
        canvas.label(((area.x0 + area.x1) / 2, area.y1 + 42), x.label)
        canvas.label((area.x0 - 30, area.y0 - 22), y.label, align=LEFT)

    def place(self, point: Point) -> Point:
        """Where a point of the data lies on the canvas."""
        x0, y0, x1, y1 = self.area
        across, up = self.x.share(point[0]), self.y.share(point[1])
        across, up = (min(max(share, -1e100), 1e100) for share in (across, up))
        return x0 + across * (x1 - x0), y1 - up * (y1 - y0)

    def line(self, points: Sequence[Point], color: Color, width: int = 3, dash: int = 0) -> None:
        """Join the points in order."""
        places = [(round(2 * x) / 2, round(2 * y) / 2) for x, y in map(self.place, points)]
        self.canvas.set_clip(self.area)
        for a, b in dict.fromkeys(zip(places, places[1:])):  # a long run repeats itself
            self.canvas.stroke(a, b, color, width, dash)
        self.canvas.set_clip(self.canvas.bounds)

    def shows(self, point: Point) -> bool:
        """Does a point lie between the axes?"""
        return 0 <= self.x.share(point[0]) <= 1 and 0 <= self.y.share(point[1]) <= 1

    def dots(self, points: Sequence[Point], color: Color, radius: int = 5) -> None:
        """Mark the points that lie between the axes."""
        for at in {(round(x), round(y)) for x, y in map(self.place, filter(self.shows, points))}:
            self.canvas.disc(at, radius, color)

    def note(self, point: Point, words: str, color: Color, across: int, down: int) -> None:
        """Write words so far from a point, unless that would crowd the axis or an earlier note."""
        x, y = self.place(point)
        clear = all(abs(x - a) > 15 * len(words) or abs(y - b) > 22 for a, b in self.noted)
        if clear and self.shows(point) and y < self.area.y1 - 10:
            self.canvas.label((x + across, min(y + down, self.area.y1 - 14)), words, color)
            self.noted.append((x, y))

    def shade(self, value_at: Callable[[float, float], float], colors: Palette, grid: int) -> None:
        """Fill a square plot with the map of a function whose values run from -1 to 1."""
        values = [value_at(*place) for place in grid_of(self.x, self.y, grid)]
        x0, y0, x1, _ = self.area
        self.canvas.paste(x0, y0, painted(values, 1, colors, self.canvas.zoom * (x1 - x0)))

    def legend(self, *entries: tuple[str, Color]) -> None:
        """Say what the colours mean, under the bottom axis."""
        self.canvas.legend(((self.area.x0 + self.area.x1) / 2, self.area.y1 + 72), entries)
