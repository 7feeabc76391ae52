"""Draw the sample pictures in lessonkit/samples.

For example:

    python tools/draw_samples.py
"""

import random
import sys
from collections.abc import Sequence
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from lessonkit.charts.canvas import Canvas, Point
from lessonkit.charts.colors import mix
from lessonkit.disk import SAMPLES
from raster import Rect

# Each digit is some strokes, and each stroke some points in a square of side 100.
TWO = [[(20, 28), (32, 6), (62, 2), (78, 24), (60, 58), (18, 96), (22, 96), (86, 92)]]
THREE = [[(22, 14), (50, 0), (78, 16), (66, 42), (40, 48), (70, 52), (84, 78), (52, 100), (18, 86)]]
FOUR = [[(30, 2), (24, 34), (14, 62), (18, 62), (88, 56)], [(70, 4), (66, 50), (64, 100)]]
SEVEN = [[(14, 8), (50, 6), (84, 4), (84, 8), (58, 52), (42, 100)]]
ZERO = [[(56, 2), (24, 8), (14, 60), (34, 104), (72, 94), (84, 40), (70, 0), (46, 4)]]
ONE = [[(58, 0), (52, 50), (46, 100)]]
FIVE = [
    [(30, 4), (24, 46), (24, 48), (62, 34), (86, 66), (58, 104), (16, 88)],
    [(36, 4), (84, 0)],
]
SIX = [[(68, 0), (30, 26), (14, 78), (44, 106), (84, 80), (66, 46), (22, 70)]]
EIGHT = [
    [(74, 14), (50, -4), (14, 20), (52, 48), (86, 78), (48, 108), (12, 80), (50, 48), (76, 14)]
]
NINE = [[(76, 10), (44, -4), (12, 26), (38, 56), (74, 30), (78, 6), (76, 10), (70, 56), (62, 100)]]
DIGITS = [ZERO, ONE, TWO, THREE, FOUR, FIVE, SIX, SEVEN, EIGHT, NINE]
FLAGGED_ONE = [[(4, 62), (66, 0), (68, 0), (68, 4), (66, 100)]]  # as much of Europe writes it
BARRED_SEVEN = [*SEVEN, [(32, 54), (88, 52)]]
EUROPEAN = [FLAGGED_ONE if d is ONE else BARRED_SEVEN if d is SEVEN else d for d in DIGITS]
Digit = Sequence[Sequence[Point]]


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


def write(canvas: Canvas, digit: Digit, at: Point, size: int, ink: int, pen: int) -> Canvas:
    """The page with a digit written on it."""
    for stroke in digit:
        points = [(at[0] + x * size / 100, at[1] + y * size / 100) for x, y in smoothed(stroke)]
        for start, end in zip(points, points[1:]):
            canvas.stroke(start, end, ink, pen)
    return canvas


def exercise_book(
    rows: Sequence[str], size: int, hand: Sequence[Digit] = DIGITS, seed: int = 0
) -> Canvas:
    """Rows of digits by a slightly unsteady hand, on ruled paper with a margin."""
    rng, pitch = random.Random(seed), size * 3 // 2
    canvas = Canvas(size * (3 + max(map(len, rows))), pitch * (len(rows) + 2))
    canvas.fill_rect(canvas.bounds, 0xF4F0E4)
    for y in range(pitch // 2, canvas.height, pitch):
        canvas.stroke((0, y), (canvas.width, y + 6), 0xA8C0DC, 2)
    canvas.stroke((size, 0), (size - 3, canvas.height), 0xE09090, 2)
    for k, row in enumerate(rows):
        for place, name in enumerate(row):
            lean = rng.uniform(-0.05, 0.2)
            strokes = [
                [(0.85 * x + lean * (50 - y), y + rng.uniform(-3, 3)) for x, y in stroke]
                for stroke in hand[int(name)]
            ]
            at = size * (place + 1.7), pitch * (k + 1.5) - size + rng.uniform(-4, 2)
            write(canvas, strokes, at, size, 0x203890, 3)
    return canvas


if __name__ == "__main__":
    biro = write(page(0xEADFC8, shadow=0.45), THREE, (70, 60), 190, 0x203890, 3)
    biro.disc((290, 30), 2, 0x303030)
    samples = {
        "seven": write(page(0xFFFFFF), SEVEN, (60, 50), 220, 0x000000, 14),
        "blue-pen": biro,
        "chalk": write(page(0x203028), FOUR, (60, 50), 210, 0xF0F0E8, 8),
        "corner": write(page(0xFFFFFF), TWO, (16, 16), 110, 0x000000, 8),
        "number": exercise_book(["2083"], 80),
        "page": exercise_book(["0123456789"] * 5, 48),
    }
    for seed, writer in enumerate("abcde", 1):
        samples[f"class/writer-{writer}"] = exercise_book(["0123456789"] * 4, 40, EUROPEAN, seed)
    for name, sample in samples.items():
        (SAMPLES / f"{name}.png").write_bytes(sample.png())  # unsealed, as a user's page is
