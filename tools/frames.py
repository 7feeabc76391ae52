"""The work in one frame of each window, for the benchmark to time."""

from __future__ import annotations

from collections.abc import Callable

import digits
import playground
from lessonkit import datasets, load
from lessonkit.charts import guesses, live, regions
from lessonkit.charts.canvas import Canvas
from lessonkit.commands import gate, momo
from lessonkit.commands.playground import NOISE, POINTS, SHAPE
from lessonkit.datasets.points import of_shape
from lessonkit.windows import pad, reading
from lessonkit.windows.turns import Run


def frames() -> dict[str, Callable[[], object]]:
    """For each window, a function that works out and draws its picture."""
    saved = load()

    def written(sevens: int) -> Canvas:
        page = Canvas(reading.WIDTH, reading.HEIGHT)
        for x in range(40, 40 + 140 * sevens, 140):
            pad.draw_stroke(page, [(x, 90), (x + 90, 90), (x + 40, 250)])
        return page

    def verdict(page: Canvas) -> object:
        found = reading.reading_of(page, saved)
        return guesses.picture(found.answers if found else [], saved.classes)

    points, found = of_shape(SHAPE, POINTS, NOISE, 1), datasets.for_training()
    recipe = playground.RECIPE
    examples = points.ready(points.training), points.ready(points.testing)
    spiral = Run(digits.untrained(recipe, 2, 2), recipe, *examples)
    unit = Run(digits.untrained(digits.UNIT, 10), digits.UNIT, found.training, found.testing)

    def epoch_and_picture() -> object:
        spiral.begin(1)
        assert spiral.turn
        spiral.turn.result()
        return regions.picture(points, spiral.net, spiral.log.rows, regions.QUICK)

    one, four = written(1), written(4)
    return {
        "gate.py play": lambda: gate.square("XOR", [1, 2], -0.5),
        "momo.py play": lambda: momo.bowl(0.12, 100, 10),
        "handwriting.py draw, one digit": lambda: verdict(one),
        "handwriting.py draw, four digits": lambda: verdict(four),
        "playground.py play, with its epoch": epoch_and_picture,
        "digits.py play, the chart": lambda: live.so_far(unit.net, unit.log.rows),
    }
