"""A network of two inputs, with each neuron drawn as a map of what it answers at every point."""

from __future__ import annotations

import heapq
import math
from collections.abc import Sequence
from functools import cache

from digits import Network, Pass
from lessonkit.charts import fields
from lessonkit.charts.canvas import GREEN, GREY, LEFT, PAPER, PURPLE, Canvas, Point, mix
from raster import Color, Rect

MOST_NEURONS, MOST_WIRES = 16, 40  # of each layer
GAP, LARGEST, INPUT = 4, 92, 48  # pixels between maps, and along their sides
BOUNDED = ("sigmoid", "tanh")  # any other's map is as strong as its own largest answer


def tint(value: float) -> Color:
    """Green above 0 and purple below, so that neither is taken for a class's colour."""
    return mix(PAPER, GREEN if value > 0 else mix(PURPLE, 0x550088, 0.5), abs(value) ** 0.7)


@cache
def colors() -> fields.Palette:
    """The palette of every neuron's map."""
    return fields.palette(tint)


def packed(count: int, width: int, height: int) -> tuple[int, int]:
    """How many maps go in a row, and their side: one column, if they can still be made out.

    >>> packed(4, 200, 290), packed(16, 200, 290)
    ((1, 68), (4, 46))
    """
    sides = {
        across: min(width // across, height // math.ceil(count / across), LARGEST) - GAP
        for across in (1, 2, 4)
    }
    across = 1 if sides[1] >= 44 else max(sides, key=sides.__getitem__)
    return across, sides[across]


def draw_layer(
    canvas: Canvas, room: Rect, answers: Sequence[Sequence[float]], bounded: bool
) -> tuple[list[Point], list[Point]]:
    """Each neuron's map. It returns where wires come in to each neuron, and where they go out."""
    across, side = packed(len(answers), room.x1 - room.x0, room.y1 - room.y0)
    wide, tall = across * (side + GAP), math.ceil(len(answers) / across) * (side + GAP)
    left, top = (room.x0 + room.x1 - wide + GAP) // 2, (room.y0 + room.y1 - tall + GAP) // 2
    for k, said in enumerate(answers):
        x, y = left + k % across * (side + GAP), top + k // across * (side + GAP)
        reach = 1 if bounded else max(1e-9, max(said), -min(said))
        fields.paste(canvas, x, y, fields.painted(fields.levels(said, reach), colors(), side), side)
        canvas.outline(Rect(x, y, x + side, y + side), GREY)
    ys = [top + (k + 0.5) * (side + GAP) / across - GAP / 2 for k in range(len(answers))]
    return [(left - 2, y) for y in ys], [(left + wide - GAP + 2, y) for y in ys]


def draw_wires(
    canvas: Canvas, rows: Sequence[Sequence[float]], starts: Sequence[Point], ends: Sequence[Point]
) -> None:
    """The heaviest weights into a layer."""
    wires = [(w, start, end) for row, end in zip(rows, ends) for w, start in zip(row, starts)]
    heavy = heapq.nlargest(MOST_WIRES, wires, key=lambda wire: abs(wire[0]))
    for weight, (x0, y0), (x1, y1) in reversed(heavy):
        share = weight / (abs(heavy[0][0]) or 1)
        color = tint(math.copysign(0.1 + 0.9 * abs(share), share))
        for down in range(2 if abs(share) > 0.6 else 1):
            canvas.line(round(x0), round(y0) + down, round(x1), round(y1) + down, color)


def draw(
    canvas: Canvas,
    area: Rect,
    net: Network,
    inputs: Sequence[Sequence[float]],
    passes: Sequence[Pass],
    blames: Sequence[float],
) -> list[Point]:
    """The inputs, each hidden layer over its blame, and wires to the places that it returns."""
    x0, y0, x1, y1 = area
    canvas.label((x0, y0 - 22), "inputs", align=LEFT)
    _, starts = draw_layer(canvas, Rect(x0, y0, x0 + INPUT + GAP, y1), list(zip(*inputs)), False)
    depth, first = len(net.layers) - 1, x0 + INPUT + GAP
    wire = 50 if depth < 3 else 24
    pitch = (x1 - first - wire) // max(depth, 1)
    for k, (rows, _) in enumerate(net.layers[:-1]):
        room = Rect(first + k * pitch + wire, y0, first + (k + 1) * pitch, y1)
        answers = list(zip(*(seen.said[k][:MOST_NEURONS] for seen in passes)))
        ends, onward = draw_layer(canvas, room, answers, net.squash in BOUNDED)
        draw_wires(canvas, rows, starts, ends)
        starts, middle = onward, (room.x0 + room.x1) / 2
        some = f"{len(answers)} of {len(rows)}" if len(rows) > len(answers) else ""
        name = f"layer {k + 1}" + (f": {some}" if some else "")
        canvas.label((middle, y0 - 22), name if depth < 3 else some or name)
        if blames:
            canvas.label((middle, y1 + 16), brief(blames[k]), GREY)
    outputs = net.layers[-1][0][:MOST_NEURONS]
    ends = [(x1, (y0 + y1) / 2 + 18 * (k + 0.5 - len(outputs) / 2)) for k in range(len(outputs))]
    draw_wires(canvas, outputs, starts, ends)
    if blames and depth:
        canvas.label((x0, y1 + 16), "blame", GREY, align=LEFT)
    key = [("above 0", tint(1)), ("below 0", tint(-1))]
    canvas.legend(((x0 + x1) / 2 + 20, y1 + 48), key)
    return ends


def brief(blame: float) -> str:
    """A blame in few letters.

    >>> brief(0.0213), brief(0.0000032), brief(0)
    ('0.021', '3e-06', '0')
    """
    return f"{blame:.2g}" if blame >= 0.001 or not blame else f"{blame:.0e}"
