"""Pictures of learning: momo's bowl, XOR's flat plain, scores by epoch, and overfitting."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import momo
from lessonkit.charts import networks
from lessonkit.charts.axes import Axis, Plot, axis, palette
from lessonkit.charts.canvas import LEFT, RIGHT, Canvas
from lessonkit.charts.colors import BLUE, GREEN, GREY, INK, ORANGE, PAPER, RED, pale
from lessonkit.training.scores import Scores
from raster import Rect

History = Sequence[tuple[float, Scores]]  # how many epochs had been done, and the scores then
WIDEST = 8  # a runaway is followed until it is this many times as far out as it began


class Walk(NamedTuple):
    """Each guess on the way down the bowl that some bills make."""

    bills: momo.Pairs
    guesses: Sequence[float]
    remark: str  # what went wrong, if anything did

    def next_move(self) -> str:
        """The slope at the last guess, and which way that sends it."""
        slope = momo.slope(self.guesses[-1], self.bills)
        # The figure is as momo.py prints it, unless that would be all zeros or too long.
        figure = f"{slope:.1f}" if 0.05 <= abs(slope) < 1e6 else f"{slope:.2g}"
        way = "goes left" if slope > 0 else "goes right" if slope < 0 else "goes nowhere"
        return f"The slope is now {figure}, so the next step {way}."


def draw_bowl(canvas: Canvas, area: Rect, walk: Walk) -> None:
    """The error at every price, with a walk drawn on it, and a tangent at each of its ends."""
    error, best, guesses = (
        partial(momo.error, bills=walk.bills),
        momo.best_price(walk.bills),
        walk.guesses,
    )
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
    figures = f"w = {w:.5g}, error {momo.error(w, walk.bills):,.6g}"
    canvas = Canvas(920, 524, f"Learning rate {rate:g}, step {steps}: {figures}")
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

    square = networks.empty_square(canvas, 770, 88, 352)
    shades = palette(lambda x: pale(BLUE if x > 0 else ORANGE, 0.6 * abs(x)))
    square.shade(lambda x1, x2: 2 * network(x1, x2) - 1, shades, grid=89)
    for x1, x2, want in examples:
        wrong = abs(network(x1, x2) - want) > 0.4
        networks.draw_corner(canvas, square.place((x1, x2)), want, wrong)
    square.legend(("says 0", pale(ORANGE, 0.6)), ("unsure", PAPER), ("says 1", pale(BLUE, 0.6)))
    networks.draw_key(canvas, 810, 550)
    return canvas


def draw_accuracy(canvas: Canvas, area: Rect, history: History) -> None:
    """A line for each kind of example."""
    lines = {
        ("training", BLUE): [(at, 100 * row.train.accuracy) for at, row in history],
        ("test", RED): [(at, 100 * row.test.accuracy) for at, row in history],
        ("set aside", GREEN): [(at, 100 * row.held.accuracy) for at, row in history if row.held],
    }
    lowest = min((y for points in lines.values() for _, y in points), default=0)
    last = history[-1][0] if history else 0
    x = axis("epoch", 0, max(last, 0.1), whole=last > 1)
    plot = Plot(canvas, area, x, axis("accuracy, %", min(lowest, 95), 100))
    for (_, color), points in lines.items():
        plot.line(points, color)
        plot.dots(points if len(points) <= 40 else points[-1:], color, radius=4)
    plot.legend(*(key for key, points in lines.items() if points))


def draw_loss(canvas: Canvas, area: Rect, history: History, tested: bool) -> None:
    """The loss on the training examples, and on the test examples if there are any."""
    highest = max([0.5, *(score.loss for _, row in history for score in (row.train, row.test))])
    x = axis("epoch", 0, max(10, history[-1][0] if history else 0), whole=True, gaps=4)
    plot = Plot(canvas, area, x, axis("loss", 0, highest, gaps=4))
    plot.line([(at, row.test.loss) for at, row in history if tested], RED, width=2)
    plot.line([(at, row.train.loss) for at, row in history], INK, width=2)


def curves(rows: Sequence[Scores], examples: int) -> Canvas:
    """One training run."""
    canvas = Canvas(920, 570, f"Learning from {examples:,} examples")
    draw_accuracy(canvas, Rect(80, 88, 880, 440), list(enumerate(rows)))
    scored = f"{rows[-1].train.out_of:,} training examples and {rows[-1].test.out_of:,} test"
    canvas.label((480, 546), f"The lines show the scores on {scored} examples.", GREY)
    return canvas


def overfitting(rows: Sequence[Scores], runs: Sequence[tuple[str, float, float]]) -> Canvas:
    """The run with fewest examples, epoch by epoch, beside where every run ended."""
    canvas = Canvas(1280, 580, "Overfitting: the gap between training and test")
    canvas.label((320, 70), f"{runs[0][0]}, epoch by epoch")
    draw_accuracy(canvas, Rect(70, 125, 570, 480), list(enumerate(rows)))
    canvas.label((960, 70), "where each run ended")
    lowest = min(100 * min(train, test) for _, train, test in runs)
    x = axis("accuracy, %", max(0, min(lowest - 2, 90)), 100)
    plot = Plot(canvas, Rect(850, 125, 1180, 480), x, Axis("", len(runs), 0, []))
    canvas.label((1205, 106), "gap", GREY, align=LEFT)
    for k, (name, train, test) in enumerate(runs):
        ends = [(100 * train, k + 0.5), (100 * test, k + 0.5)]
        plot.line(ends, ORANGE, width=5)
        plot.dots(ends[:1], BLUE, radius=9)
        plot.dots(ends[1:], RED, radius=7)
        y = plot.place(ends[0])[1]
        canvas.label((836, y), name, align=RIGHT)
        canvas.label((1205, y), f"{100 * (train - test):.1f}", align=LEFT)
    plot.legend(("training", BLUE), ("test", RED))
    return canvas
