"""Pictures of how training went: accuracy and loss by epoch, and the gap of overfitting."""

from __future__ import annotations

from collections.abc import Sequence

from lessonkit.charts.axes import Axis, Plot, axis
from lessonkit.charts.canvas import LEFT, RIGHT, Canvas
from lessonkit.charts.colors import BLUE, GREEN, GREY, INK, ORANGE, RED
from lessonkit.training.scores import Scores
from raster import Rect

History = Sequence[tuple[float, Scores]]  # how many epochs had been done, and the scores then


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
