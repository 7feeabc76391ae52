"""The sigmoid on numbered axes, beside the step that it smooths."""

from __future__ import annotations

from collections.abc import Sequence

from lessonkit.charts.axes import Axis, Plot
from lessonkit.charts.canvas import BLUE, GREY, LEFT, ORANGE, RIGHT, Canvas
from neuron import step
from raster import Rect
from squash import sigmoid

REACH = 6  # sums from minus this to this


def sigmoid_chart(sums: Sequence[float]) -> Canvas:
    """The curve, with a dot at each of these sums, and its answer wherever there is room."""
    canvas = Canvas(920, 560, "From a step to a smooth curve")
    across = Axis("weighted sum", -REACH, REACH, range(-REACH, REACH + 1))
    up = Axis("the neuron's answer", -0.1, 1.1, [0, 0.25, 0.5, 0.75, 1])
    plot = Plot(canvas, Rect(90, 88, 880, 460), across, up)
    zs = [k / 50 for k in range(-50 * REACH, 50 * REACH + 1)]
    plot.line([(z, step(z)) for z in zs], ORANGE)
    plot.line([(z, sigmoid(z)) for z in zs], BLUE, width=4)
    points = sorted(((z, sigmoid(z)) for z in sums if abs(z) < REACH), key=lambda p: abs(p[0]))
    plot.dots(points, BLUE, radius=6)
    taken: list[tuple[float, float]] = []
    for z, answer in points:
        x, y = plot.place((z, answer))
        if all(abs(x - a) > 60 or abs(y - b) > 22 for a, b in taken):
            side, align = (1, LEFT) if z >= 0 else (-1, RIGHT)
            canvas.label((x + 12 * side, y + 14 * side), f"{answer:.2f}", GREY, align=align)
            taken.append((x, y))
    plot.legend(("sigmoid", BLUE), ("step", ORANGE))
    return canvas
