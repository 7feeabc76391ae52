"""Pictures of gradient descent: momo's bowl, and XOR's flat plain."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

import momo
from lessonkit.charts import squares
from lessonkit.charts.axes import Plot, axis, palette
from lessonkit.charts.canvas import RIGHT, Canvas
from lessonkit.charts.colors import BLUE, GREEN, INK, ORANGE, PAPER, RED, pale
from raster import Rect

WIDEST = 8  # a runaway is followed until it is this many times as far out as it began


class Walk(NamedTuple):
    """Each guess on the way down the bowl that some bills make."""

    bills: momo.Pairs
    guesses: Sequence[float]
    remarks: Sequence[str]  # what went wrong, if anything did

    def error(self, w: float) -> float:
        """The height of the bowl at a price."""
        return momo.error(w, self.bills)

    def next_move(self) -> str:
        """The slope at the last guess, and which way that sends it."""
        slope = momo.slope(self.guesses[-1], self.bills)
        # The figure is as momo.py prints it, unless that would be all zeros or too long.
        figure = f"{slope:.1f}" if 0.05 <= abs(slope) < 1e6 else f"{slope:.2g}"
        way = "goes left" if slope > 0 else "goes right" if slope < 0 else "goes nowhere"
        return f"The slope is now {figure}, so the next step {way}."


def draw_bowl(canvas: Canvas, area: Rect, walk: Walk) -> None:
    """The error at every price, with a walk drawn on it, and a tangent at each of its ends."""
    error, best, guesses = walk.error, momo.best_price(walk.bills), walk.guesses
    first = max(abs(guesses[0] - best), abs(best) / 10, 1)
    reach = 1.1 * min(max(first, *(abs(w - best) for w in guesses)), WIDEST * first)
    x = axis("w, the price of a plate in rupees", best - reach, best + reach)
    plot = Plot(canvas, area, x, axis("error", 0, error(best + reach)))
    plot.line([(x.value(k / 60), error(x.value(k / 60))) for k in range(61)], BLUE)
    plot.line([(best, 0), (best, plot.y.high)], GREEN, width=2, dash=8)
    steps = [(w, error(w)) for w in guesses]
    plot.line(steps[:200], RED, width=2)
    for w, height in (steps[0], steps[-1]):
        rise = momo.slope(w, walk.bills) * reach / 4
        plot.line([(w - reach / 4, height - rise), (w + reach / 4, height + rise)], ORANGE, width=5)
    plot.dots(steps, RED, radius=6)
    plot.dots(steps[:1], INK, radius=7)
    for number, step in enumerate(steps[1:20], 1):
        plot.note(step, str(number), RED, -20 if step[0] < best else 20, 6)
    key = [("error", BLUE), ("first guess", INK), ("steps", RED), ("slope", ORANGE)]
    plot.legend(*key, ("best price", GREEN))


def bowl(walk: Walk, rate: float) -> Canvas:
    """A walk down the bowl, under the figures for its last step."""
    w, steps = walk.guesses[-1], len(walk.guesses) - 1
    title = f"Learning rate {rate:g}, step {steps}: w = {w:.5g}, error {walk.error(w):,.6g}"
    canvas = Canvas(920, 524, title)
    draw_bowl(canvas, Rect(110, 84, 880, 370), walk)
    canvas.label((880, 64), walk.next_move(), align=RIGHT)
    for y, sentence in zip((476, 502), "".join(walk.remarks[:1]).replace(". ", ".\n").splitlines()):
        canvas.label((460, y), sentence)
    return canvas


def plain(
    errors: Sequence[float],
    network: Callable[[float, float], float],
    examples: Sequence[tuple[int, int, int]],
    seed: int,
) -> Canvas:
    """The error round by round, beside what the network says at every point of the square."""
    canvas = Canvas(1200, 580, f"Learning XOR by nudging, from seed {seed}")
    rounds = axis("round", 0, len(errors), whole=True)
    plot = Plot(canvas, Rect(90, 88, 640, 440), rounds, axis("error", 0, max(errors)))
    points = list(enumerate(errors, 1))
    plot.line(points[:: max(1, len(points) // 2000)] + points[-1:], RED)
    plot.dots(points[-1:], RED)
    plot.legend(("error: the average squared miss", RED))

    square = squares.empty_square(canvas, 770, 88, 352)
    shades = palette(lambda x: pale(BLUE if x > 0 else ORANGE, 0.6 * abs(x)))
    square.shade(lambda x1, x2: 2 * network(x1, x2) - 1, shades, grid=89)
    for x1, x2, want in examples:
        wrong = abs(network(x1, x2) - want) > 0.4
        squares.draw_corner(canvas, square.place((x1, x2)), want, wrong)
    square.legend(("says 0", pale(ORANGE, 0.6)), ("unsure", PAPER), ("says 1", pale(BLUE, 0.6)))
    squares.draw_key(canvas, 810, 550)
    return canvas
