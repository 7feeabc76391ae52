"""Draw the sample pictures in lessonkit/samples.

For example:

    python tools/draw_samples.py
"""

import sys
from collections.abc import Sequence
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from lessonkit import charts
from lessonkit.charts.canvas import Canvas, Point, mix
from lessonkit.disk import SAMPLES
from raster import Rect

# Each digit is some strokes, and each stroke some points in a square of side 100.
TWO = [[(20, 28), (32, 6), (62, 2), (78, 24), (60, 58), (18, 96), (22, 96), (86, 92)]]
THREE = [[(22, 14), (50, 0), (78, 16), (66, 42), (40, 48), (70, 52), (84, 78), (52, 100), (18, 86)]]
FOUR = [[(30, 2), (24, 34), (14, 62), (18, 62), (88, 56)], [(70, 4), (66, 50), (64, 100)]]
SEVEN = [[(14, 8), (50, 6), (84, 4), (84, 8), (58, 52), (42, 100)]]


def smoothed(points: Sequence[Point]) -> Sequence[Point]:
    """A stroke with its corners cut off, again and again, until it curves."""
    for _ in range(3):
        cuts = [
            (x0 + (x1 - x0) * share, y0 + (y1 - y0) * share)
            for (x0, y0), (x1, y1) in zip(points, points[1:])
            for share in (0.25, 0.75)
        ]
        points = [points[0], *cuts, points[-1]]
    return points


def page(paper: int, shadow: float = 0) -> Canvas:
    """An empty page, darker towards its right side."""
    canvas = Canvas(320, 320)
    for x in range(320):
        canvas.fill_rect(Rect(x, 0, x + 1, 320), mix(paper, 0, shadow * (x / 320) ** 2))
    return canvas


def write(
    canvas: Canvas, digit: Sequence[Sequence[Point]], at: Point, size: int, ink: int, pen: int
) -> Canvas:
    """The page with a digit written on it."""
    for stroke in digit:
        points = [(at[0] + x * size / 100, at[1] + y * size / 100) for x, y in smoothed(stroke)]
        for start, end in zip(points, points[1:]):
            canvas.stroke(start, end, ink, pen)
    return canvas


if __name__ == "__main__":
    biro = write(page(0xEADFC8, shadow=0.45), THREE, (70, 60), 190, 0x203890, 3)
    biro.disc((290, 30), 2, 0x303030)
    samples = {
        "seven": write(page(0xFFFFFF), SEVEN, (60, 50), 220, 0x000000, 14),
        "blue-pen": biro,
        "chalk": write(page(0x203028), FOUR, (60, 50), 210, 0xF0F0E8, 8),
        "corner": write(page(0xFFFFFF), TWO, (16, 16), 110, 0x000000, 8),
    }
    for name, sample in samples.items():
        charts.write(sample, SAMPLES / f"{name}.png")
