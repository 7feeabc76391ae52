"""Pictures of gradient descent: momo's bowl, and XOR's flat plain."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from lessonkit.charts import squares
from lessonkit.charts.axes import Plot, axis
from lessonkit.charts.canvas import BLUE, GREEN, INK, ORANGE, PAPER, RED, RIGHT, Canvas, mix
from raster import Rect

WIDEST = 8  # a runaway is followed until it is this many times as far out as it began


def figure(slope: float) -> str:
    """A slope as momo.py prints it, unless that would be all zeros or too long."""
    return f"{slope:.1f}" if 0.05 <= abs(slope) < 1e6 else f"{slope:.2g}"


def bowl(
    error: Callable[[float], float],
    slope: Callable[[float], float],
    guesses: Sequence[float],
    best: float,
    rate: float,
    remarks: Sequence[str],
) -> Canvas:
    """The error at every price, with a walk drawn on it, and a tangent at each of its ends."""
    last, steps = guesses[-1], len(guesses) - 1
    title = f"Rate {rate:g}, step {steps}: w = {last:.5g}, error {error(last):,.6g}"
    canvas = Canvas(920, 500, title)
    first = max(abs(guesses[0] - best), abs(best) / 10, 1)
    reach = 1.1 * min(max(first, *(abs(w - best) for w in guesses)), WIDEST * first)
    x = axis("w, the price of a plate in rupees", best - reach, best + reach)
    plot = Plot(canvas, Rect(110, 84, 880, 370), x, axis("error", 0, error(best + reach)))
    prices = [x.low + (x.high - x.low) * k / 100 for k in range(101)]
    plot.line([(w, error(w)) for w in prices], BLUE)
    plot.line([(best, 0), (best, plot.y.high)], GREEN, width=2, dash=8)
    walk = [(w, error(w)) for w in guesses]
    plot.line(walk[:200], RED, width=2)
    for w in (guesses[0], last):
        tangent = [(w + run, error(w) + slope(w) * run) for run in (-reach / 4, reach / 4)]
        plot.line(tangent, ORANGE, width=5)
    steep = slope(last)
    way = "left" if steep > 0 else "right" if steep < 0 else "nowhere"
    start = f"slope at the start {figure(slope(guesses[0]))}; now " if steps else "slope "
    canvas.label((880, 64), f"{start}{figure(steep)}, so it goes {way}", align=RIGHT)
    plot.dots(walk, RED, radius=6)
    plot.dots(walk[:1], INK, radius=7)
    labelled: list[tuple[float, float]] = []
    for step, (w, e) in enumerate(walk[:20]):
        across, up = plot.place((w, e))
        clear = all(abs(across - a) + abs(up - b) > 30 for a, b in labelled)
        if step and clear and up < 355 and x.low <= w <= x.high and e <= plot.y.high:
            canvas.tag((across + (-20 if w < best else 20), min(up + 6, 350)), str(step), RED)
            labelled.append((across, up))
    key = [("error", BLUE), ("first guess", INK), ("steps", RED), ("slope", ORANGE)]
    plot.legend(*key, ("best price", GREEN))
    canvas.label((460, 476), remarks[0] if remarks else "")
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
    plot.legend(("average squared miss", RED))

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
