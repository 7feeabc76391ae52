"""Pictures of gradient descent: momo's bowl, and XOR's flat plain."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from lessonkit.charts import squares
from lessonkit.charts.axes import Plot, axis
from lessonkit.charts.canvas import BLUE, GREEN, INK, ORANGE, PAPER, RED, RIGHT, Canvas, Point, mix
from raster import Rect

WIDEST = 8  # a runaway is followed until it is this many times as far out as it began


class Walk(NamedTuple):
    """Each guess on the way down a bowl, and the bowl itself."""

    error: Callable[[float], float]
    slope: Callable[[float], float]
    best: float
    guesses: Sequence[float]
    remark: str  # what went wrong, if anything did

    def next_move(self) -> str:
        """The slope at the last guess, and which way that sends it."""
        slope = self.slope(self.guesses[-1])
        # The figure is as momo.py prints it, unless that would be all zeros or too long.
        figure = f"{slope:.1f}" if 0.05 <= abs(slope) < 1e6 else f"{slope:.2g}"
        way = "goes left" if slope > 0 else "goes right" if slope < 0 else "goes nowhere"
        return f"The slope is now {figure}, so the next step {way}."


def draw_bowl(canvas: Canvas, area: Rect, walk: Walk) -> None:
    """The error at every price, with a walk drawn on it, and a tangent at each of its ends."""
    error, slope, best, guesses, _ = walk
    first = max(abs(guesses[0] - best), abs(best) / 10, 1)
    reach = 1.1 * min(max(first, *(abs(w - best) for w in guesses)), WIDEST * first)
    x = axis("w, the price of a plate in rupees", best - reach, best + reach)
    plot = Plot(canvas, area, x, axis("error", 0, error(best + reach)))
    prices = [x.low + (x.high - x.low) * k / 60 for k in range(61)]
    plot.line([(w, error(w)) for w in prices], BLUE)
    plot.line([(best, 0), (best, plot.y.high)], GREEN, width=2, dash=8)
    steps = [(w, error(w)) for w in guesses]
    plot.line(steps[:200], RED, width=2)
    for w in (guesses[0], guesses[-1]):
        tangent = [(w + run, error(w) + slope(w) * run) for run in (-reach / 4, reach / 4)]
        plot.line(tangent, ORANGE, width=5)
    plot.dots(steps, RED, radius=6)
    plot.dots(steps[:1], INK, radius=7)
    labelled: list[Point] = []
    for step, (w, e) in enumerate(steps[:20]):
        across, up = plot.place((w, e))
        clear = all(abs(across - a) + abs(up - b) > 30 for a, b in labelled)
        if step and clear and area.y0 <= up < area.y1 - 15 and x.low <= w <= x.high:
            beside = across + (-20 if w < best else 20), min(up + 6, area.y1 - 20)
            canvas.tag(beside, str(step), RED)
            labelled.append((across, up))
    key = [("error", BLUE), ("first guess", INK), ("steps", RED), ("slope", ORANGE)]
    plot.legend(*key, ("best price", GREEN))


def bowl(walk: Walk, rate: float) -> Canvas:
    """A walk down the bowl, under the figures for its last step."""
    w, steps = walk.guesses[-1], len(walk.guesses) - 1
    title = f"Learning rate {rate:g}, step {steps}: w = {w:.5g}, error {walk.error(w):,.6g}"
    canvas = Canvas(920, 524, title)
    draw_bowl(canvas, Rect(110, 84, 880, 370), walk)
    canvas.label((880, 64), walk.next_move(), align=RIGHT)
    for y, sentence in zip((476, 502), walk.remark.replace(". ", ".\n").splitlines()):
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

    ramp = [mix(mix(PAPER, ORANGE, 0.6), PAPER, k / 5) for k in range(5)]
    ramp += [mix(PAPER, mix(PAPER, BLUE, 0.6), k / 5) for k in range(6)]
    square = squares.empty_square(canvas, 770, 88, 352)
    square.shade(lambda x1, x2: ramp[round(10 * network(x1, x2))], cell=3)
    for x1, x2, want in examples:
        wrong = abs(network(x1, x2) - want) > 0.4
        squares.draw_corner(canvas, square.place((x1, x2)), want, wrong)
    square.legend(("says 0", ramp[0]), ("unsure", ramp[5]), ("says 1", ramp[10]))
    squares.draw_key(canvas, 810, 550)
    return canvas
