"""The one chart helper: labelled axes with round ticks, and what can be drawn between them."""

from __future__ import annotations

import contextlib
import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from lessonkit.charts.canvas import FRAME, GREY, LEFT, RIGHT, RULE, Canvas, Point
from raster import Color, Rect


class Axis(NamedTuple):
    """What an axis is called, its range, and the values that are marked on it."""

    label: str
    low: float
    high: float
    ticks: Sequence[float]

    def share(self, value: float) -> float:
        """How far along the axis a value lies: 0 at one end, 1 at the other."""
        return (value - self.low) / (self.high - self.low)


def axis(label: str, low: float, high: float, whole: bool = False) -> Axis:
    """An axis that covers low to high, and has round ticks with one at each end.

    >>> axis("error", 0, 0.23).ticks
    [0.0, 0.05, 0.1, 0.15, 0.2, 0.25]
    """
    span = max(high - low, abs(high) * 1e-6, 1e-9)
    power = math.floor(math.log10(span / 6))
    gap = next(gap for times in (1, 2, 5, 10) if span / (gap := times * 10.0**power) <= 6)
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


class Plot:
    """A rectangle of a canvas with an axis along the bottom and one up the left side."""

    def __init__(self, canvas: Canvas, area: Rect, x: Axis, y: Axis, grid: bool = True) -> None:
        self.canvas, self.area, self.x, self.y = canvas, area, x, y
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

    @contextlib.contextmanager
    def clipped(self) -> Iterator[None]:
        """Inside this `with`, nothing is drawn outside the axes."""
        self.canvas.set_clip(self.area)
        yield
        self.canvas.set_clip(self.canvas.bounds)

    def line(self, points: Sequence[Point], color: Color, width: int = 3, dash: int = 0) -> None:
        """Join the points in order."""
        places = [(round(2 * x) / 2, round(2 * y) / 2) for x, y in map(self.place, points)]
        with self.clipped():
            for a, b in dict.fromkeys(zip(places, places[1:])):  # a long run repeats itself
                self.canvas.stroke(a, b, color, width, dash)

    def dots(self, points: Sequence[Point], color: Color, radius: int = 5) -> None:
        """Mark the points that lie between the axes."""
        x0, y0, x1, y1 = self.area
        for x, y in {(round(x), round(y)) for x, y in map(self.place, points)}:
            if x0 <= x <= x1 and y0 <= y <= y1:
                self.canvas.disc((x, y), radius, color)

    def shade(self, color_at: Callable[[float, float], Color], cell: int = 4) -> None:
        """Colour the whole area, a small square at a time."""
        x0, y0, x1, y1 = self.area
        x, y = self.x, self.y
        lefts = range(0, x1 - x0, cell)
        xs = [x.low + (x.high - x.low) * (left + cell / 2) / (x1 - x0) for left in lefts]
        with self.clipped():
            for top in range(y0, y1, cell):
                up = y.low + (y.high - y.low) * (y1 - top - cell / 2) / (y1 - y0)
                left = x0
                for color, run in itertools.groupby([color_at(across, up) for across in xs]):
                    right = left + cell * len(list(run))
                    self.canvas.fill_rect(Rect(left, top, right, top + cell), color)
                    left = right

    def legend(self, *entries: tuple[str, Color]) -> None:
        """Say what the colours mean, under the bottom axis."""
        self.canvas.legend(((self.area.x0 + self.area.x1) / 2, self.area.y1 + 72), entries)
