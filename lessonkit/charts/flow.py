"""A trace as a diagram: values going right, and blame going left."""

from __future__ import annotations

from lessonkit.charts.canvas import (
    BLUE,
    GREY,
    INK,
    LEFT,
    ORANGE,
    PAPER,
    RED,
    Canvas,
    along,
    mix,
)
from lessonkit.text.working import short
from lessonkit.training.trace import NAMES, Trace
from raster import Color

XS, YS, RADIUS = (80, 470, 860), (220, 500), 36


def notes(trace: Trace, k: int, j: int) -> list[tuple[str, Color]]:
    """The words beside neuron j of column k. Column 0 is the inputs."""
    if k == 0:
        return [(f"is {short(trace.given[0][j])}", BLUE)]
    bias, z = trace.net.layers[k - 1][1][j], trace.sums[k - 1][j]
    said = f"says {short(trace.given[1][j])}" if k == 1 else f"chance {short(trace.chances[j])}"
    return [
        (f"bias {short(bias)}, sum {short(z)}", BLUE),
        (said, BLUE),
        (f"blame {short(trace.blames[k - 1][j])}", RED),
    ]


def flow(trace: Trace) -> Canvas:
    """Each neuron with its value and its blame, and each wire with its weight and its slope."""
    canvas = Canvas(1200, 720, "Backpropagation: values go right, and blame goes left")
    canvas.arrow((330, 84), (610, 84), BLUE, 5)
    canvas.label((630, 84), "forward: weights and values", BLUE, align=LEFT)
    canvas.arrow((610, 664), (330, 664), RED, 5)
    canvas.label((630, 664), "backward: blames and slopes", RED, align=LEFT)
    for k, ((rows, _), (slopes, _)) in enumerate(zip(trace.net.layers, trace.slopes.layers)):
        wires = [(i, j, (XS[k], YS[i]), (XS[k + 1], YS[j])) for i in (0, 1) for j in (0, 1)]
        for _, _, start, end in wires:
            canvas.stroke(start, end, GREY, 2)
        for i, j, start, end in wires:
            x, y = along(start, end, 0.5 if i == j else 0.28)
            canvas.tag((x, y - 14), f"weight {short(rows[j][i])}", BLUE)
            canvas.tag((x, y + 14), f"slope {short(slopes[j][i])}", RED)
    for k, (x, names) in enumerate(zip(XS, NAMES)):
        for j, (y, name) in enumerate(zip(YS, names)):
            canvas.disc((x, y), RADIUS, mix(PAPER, ORANGE, 0.3 if k else 0), rim=INK)
            canvas.label((x, y), name)
            lines = notes(trace, k, j)
            top = y + RADIUS + 20 if j else y - RADIUS + 4 - 24 * len(lines)
            for row, (words, color) in enumerate(lines):
                canvas.label((x, top + 24 * row), words, color)
    for j, y in enumerate(YS):
        canvas.label((XS[-1] + 56, y), f"wanted {int(j == trace.label)}", align=LEFT)
    canvas.label((1060, 345), f"loss {short(trace.loss)}", size=3)
    canvas.label((1060, 385), f"after a step: {short(trace.loss_after)}", GREY)
    return canvas
