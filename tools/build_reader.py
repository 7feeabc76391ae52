"""Rebuild the bundled reader from MNIST's training digits and from digits that this tool draws.

MNIST was written in the United States. It has few 1s with a flag, few 7s with a bar and few 9s
with a curled tail, which is how much of the world writes them. So we draw some.

    python tools/build_reader.py sheet --shot drawn.png
    pypy3 tools/build_reader.py train
"""

from __future__ import annotations

import math
import random
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

import conv
import tidy
from digits import Example, Recipe
from lessonkit import charts, datasets, models, training
from lessonkit.charts.canvas import Canvas
from lessonkit.commands import flags, parser
from lessonkit.commands.train import last_line
from lessonkit.disk import READER, files
from lessonkit.training.scores import score

Point = tuple[float, float]  # a digit is 1 tall, with y = 0 at its top
Stroke = list[Point]
Rng = random.Random

COUNTS = {1: 1800, 7: 700, 9: 500}
RECIPE, FILTERS = Recipe(hidden=60, squash="relu", rate=0.08, epochs=40), 32
TALL = 40  # pixels from the top of a drawn digit to its foot


def curve(start: Point, pull: Point, end: Point) -> Stroke:
    """A stroke from start to end that bends towards `pull`: a Bezier curve."""
    shares = [((1 - t) ** 2, 2 * t * (1 - t), t * t) for t in (k / TALL for k in range(TALL + 1))]
    return [
        (a * start[0] + b * pull[0] + c * end[0], a * start[1] + b * pull[1] + c * end[1])
        for a, b, c in shares
    ]


def line(start: Point, end: Point, bend: float) -> Stroke:
    """A stroke whose middle is pulled to one side, by this share of its length."""
    (x0, y0), (x1, y1) = start, end
    return curve(start, ((x0 + x1) / 2 - bend * (y1 - y0), (y0 + y1) / 2 + bend * (x1 - x0)), end)


def one(rng: Rng) -> list[Stroke]:
    """A 1 with a flag that hangs down to the left. One in four also stands on a base."""
    length, angle = rng.uniform(0.25, 0.9), math.radians(rng.uniform(20, 55))
    tip = -length * math.sin(angle), length * math.cos(angle)
    flag = line(tip, (0, 0), rng.uniform(-0.03, 0.2))
    strokes = [flag, line((0, 0), (0, 1), rng.gauss(0, 0.03))]
    if rng.random() < 0.25:
        left, right = rng.uniform(0.15, 0.35), rng.uniform(0.15, 0.35)
        strokes.append(line((-left, 1), (right, rng.gauss(1, 0.02)), rng.gauss(0, 0.03)))
    return strokes


def seven(rng: Rng) -> list[Stroke]:
    """A 7 with a bar through its middle. One in four also has a hook at its start."""
    start, foot = (-rng.uniform(0.35, 0.7), rng.uniform(-0.04, 0.1)), (-rng.uniform(0, 0.4), 1)
    stem = line((0, 0), foot, rng.gauss(0, 0.05))
    x, y = stem[round(TALL * rng.uniform(0.42, 0.62))]
    left, right, tilt = rng.uniform(0.13, 0.35), rng.uniform(0.13, 0.35), rng.uniform(-0.1, 0.25)
    bar = line((x - left, y + tilt * left), (x + right, y - tilt * right), rng.gauss(0, 0.04))
    strokes = [line(start, (0, 0), rng.gauss(0, 0.08)), stem, bar]
    if rng.random() < 0.25:
        strokes.append(line(start, (start[0] - 0.03, start[1] + rng.uniform(0.08, 0.2)), 0))
    return strokes


def nine(rng: Rng) -> list[Stroke]:
    """A 9 whose tail curls to the left, as in print. Its loop need not quite close."""
    wide, tall, gap = rng.uniform(0.17, 0.3), rng.uniform(0.17, 0.27), rng.uniform(-0.6, 0.7)
    turns = [-gap - k / TALL * (math.tau - gap) for k in range(TALL + 1)]
    loop = [(wide * (math.cos(turn) - 1), tall * (1 + math.sin(turn))) for turn in turns]
    foot, bulge = (-wide * rng.uniform(0.8, 1.2), 1), rng.uniform(0, 0.12)
    end = -wide * rng.uniform(1.6, 2.4), rng.uniform(0.78, 1)
    tail = curve((0, tall * rng.uniform(0.5, 1)), (bulge, 1), foot)
    return [loop, tail, curve(foot, ((foot[0] + end[0]) / 2 - 0.04, 1), end)]


def inked(strokes: list[Stroke], rng: Rng) -> bytes:
    """Strokes slanted, drawn with a round pen of any width, and tidied."""
    slant, pen, side = rng.uniform(-0.15, 0.35), rng.uniform(1.6, 4.0), 3 * TALL
    page, reach = [bytearray(side) for _ in range(side)], range(-4, 5)
    for across, down in (point for stroke in strokes for point in stroke):
        x, y = (2 + across - slant * down) * TALL, (1 + down) * TALL
        for row, column in ((round(y) + a, round(x) + b) for a in reach for b in reach):
            if math.hypot(column - x, row - y) <= pen:
                page[row][column] = 255
    return tidy.tidy([bytes(row) for row in page])


def drawn() -> list[Example]:
    """All the drawn digits. They are the same in every run."""
    rng, shapes = Rng(1), {1: one, 7: seven, 9: nine}
    labels = [label for label, count in COUNTS.items() for _ in range(count)]
    return [Example(inked(shapes[label](rng), rng), label) for label in labels]


def sheet(shot: Path = Path("drawn.png")) -> None:
    """Draw 200 of the digits, to look at."""
    examples, canvas = drawn(), Canvas(20 * 60, 10 * 60)
    for k, example in enumerate(examples[:: len(examples) // 200][:200]):
        canvas.digit(k % 20 * 60, k // 20 * 60, example.inputs, 4)
    charts.write(canvas, shot)


def train() -> None:
    """Train the reader, write it to lessonkit/data, and score it on MNIST's test digits."""
    mnist, extra = datasets.for_training(count=datasets.ALL), drawn()
    net = conv.untrained(RECIPE, len(mnist.classes), FILTERS)
    training.fit(net, mnist.training + extra, training.Plan(RECIPE, tidy.distort, skip_known=True))
    notes = {"data": "bundled MNIST, drawn digits", "examples": len(mnist.training + extra)}
    record = models.Record().adding(mnist.training)  # no user has the drawn digits to test on
    model = models.Model(net, mnist.classes, mnist.mean_ink, notes | RECIPE._asdict(), record)
    files.write_whole(READER, models.encoded(model))
    print(last_line(score(net, mnist.testing)))


if __name__ == "__main__":
    parser.run(__doc__, {"shot": flags.SHOT}, {"sheet": sheet, "train": train})
