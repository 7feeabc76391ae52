"""Pictures of how training went: accuracy by epoch, and the gap that overfitting leaves."""

from __future__ import annotations

from collections.abc import Sequence

from lessonkit.charts.axes import Axis, Plot, axis
from lessonkit.charts.canvas import BLUE, GREEN, GREY, LEFT, ORANGE, RED, RIGHT, Canvas
from lessonkit.training.scores import Scores
from raster import Rect


def draw_curves(canvas: Canvas, area: Rect, rows: Sequence[Scores]) -> None:
    """Accuracy at the start and after each epoch, on each kind of picture."""
    lines = [
        ("training", BLUE, [row.train for row in rows]),
        ("test", RED, [row.test for row in rows]),
        ("set aside", GREEN, [row.held for row in rows if row.held]),
    ]
    lowest = min(100 * score.accuracy for _, _, scores in lines for score in scores)
    x, y = axis("epoch", 0, len(rows) - 1, whole=True), axis("accuracy, %", min(lowest, 95), 100)
    plot = Plot(canvas, area, x, y)
    for _, color, scores in lines:
        points = [(epoch, 100 * score.accuracy) for epoch, score in enumerate(scores)]
        plot.line(points, color)
        plot.dots(points, color, radius=4 if len(rows) <= 40 else 1)
    key = [(f"{name}, on {scores[0].out_of:,}", color) for name, color, scores in lines if scores]
    plot.legend(*key)


def curves(rows: Sequence[Scores], examples: int) -> Canvas:
    """One training run."""
    canvas = Canvas(920, 540, f"Learning from {examples:,} examples")
    draw_curves(canvas, Rect(80, 88, 880, 440), rows)
    return canvas


def overfitting(rows: Sequence[Scores], runs: Sequence[tuple[str, float, float]]) -> Canvas:
    """The run with fewest examples, epoch by epoch, beside where every run ended."""
    canvas = Canvas(1280, 580, "Overfitting: the gap between training and test")
    canvas.label((320, 70), f"{runs[0][0]}, epoch by epoch")
    draw_curves(canvas, Rect(70, 125, 570, 480), rows)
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
