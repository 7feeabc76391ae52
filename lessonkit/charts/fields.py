"""Maps of what a network of two inputs answers at every point, and its neurons drawn as such maps.

The network is asked only on a coarse square grid. Its answers become levels, one byte each, which
are stretched smoothly to the size of the map. A palette then gives each level its colour.
"""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial

import tidy
from digits import Network, Pass
from lessonkit.charts.canvas import FRAME, GREEN, GREY, PAPER, Canvas, Point, mix
from raster import Color, Rect

MOST_NEURONS = 16  # of each layer
EVERY_WIRE, MOST_WIRES = 64, 24  # a layer with more wires than the first gets only its heaviest
GAP, LARGEST = 4, 52  # pixels between maps, and along the side of one
BOUNDED = ("sigmoid", "tanh")  # any other's map is as strong as its own largest answer
VIOLET = 0x903C98
Palette = Sequence[bytes]  # the red, the green and the blue for each of the 256 levels


def levels(values: Iterable[float], reach: float) -> bytes:
    """Values from -reach to reach as bytes. Those beyond stop at the ends.

    >>> list(levels([-9, -2, 0, 1, 2], reach=2))
    [1, 1, 128, 192, 255]
    """
    gain = 127 / reach
    return bytes([255 if x > reach else int(128.5 + gain * x) if x > -reach else 1 for x in values])


def palette(color_of: Callable[[float], Color]) -> Palette:
    """A colour for each level, from a function of the numbers from -1 to 1."""
    colors = b"".join(color_of((level - 128) / 127).to_bytes(3, "big") for level in range(256))
    return [colors[channel::3] for channel in range(3)]


@cache
def blends(rows: int, height: int) -> list[tuple[int, int]]:
    """For each new row: the old row above it, and how far it is to the next, in 256ths."""
    return [divmod((2 * y + 1) * (rows - 1) * 128 // height, 256) for y in range(height)]


def stretched(rows: Sequence[bytes], height: int) -> list[bytes]:
    """More rows, each a blend of the two old ones that it lies between.

    >>> [row[0] for row in stretched([bytes([0]), bytes([80])], 4)]
    [10, 30, 50, 70]
    """
    # A row becomes one long number with two bytes a pixel, so one product weighs all of it.
    wide, numbers = bytearray(2 * len(rows[0])), []
    for row in rows:
        wide[1::2] = row
        numbers.append(int.from_bytes(wide, "big"))
    return [
        (numbers[k] * (256 - share) + numbers[k + 1] * share).to_bytes(len(wide), "big")[::2]
        for k, share in blends(len(rows), height)
    ]


def painted(grid: bytes, colors: Palette, side: int) -> bytes:
    """A grid of levels, top row first, as the pixels of a square picture."""
    columns = tidy.columns(tidy.rows_of(grid, math.isqrt(len(grid))))
    smooth = b"".join(stretched(tidy.columns(stretched(columns, side)), side))
    pixels = bytearray(3 * len(smooth))
    for channel, table in enumerate(colors):
        pixels[channel::3] = smooth.translate(table)
    return bytes(pixels)


# ---- The network: a column of maps for each layer


def tint(value: float) -> Color:
    """Green above 0 and violet below, so that neither is taken for a class's colour."""
    return mix(PAPER, GREEN if value > 0 else VIOLET, abs(value) ** 0.7)


@cache
def tints() -> Palette:
    """The palette of every neuron's map."""
    return palette(tint)


def draw_layer(
    canvas: Canvas, room: Rect, answers: Sequence[Sequence[float]], bounded: bool
) -> tuple[list[Point], list[Point]]:
    """Each neuron's map. It returns where wires come in to each neuron, and where they go out."""
    pitch = min((room.y1 - room.y0) // len(answers), LARGEST + 6 * GAP)
    side = max(2, min(pitch - GAP, room.x1 - room.x0, LARGEST))
    left = (room.x0 + room.x1 - side) // 2
    ys = [
        (room.y0 + room.y1 + pitch * (2 * k + 1 - len(answers))) // 2 for k in range(len(answers))
    ]
    for y, said in zip(ys, answers):
        reach = 1 if bounded else max(1e-9, max(said), -min(said))
        square = Rect(left, y - side // 2, left + side, y - side // 2 + side)
        canvas.paste(square, partial(painted, levels(said, reach), tints()))
        canvas.outline(square, FRAME)
    return [(left - 2, y) for y in ys], [(left + side + 2, y) for y in ys]


def draw_wires(
    canvas: Canvas, rows: Sequence[Sequence[float]], starts: Sequence[Point], ends: Sequence[Point]
) -> None:
    """The weights into a layer. The heavier a weight is, the thicker and darker its wire."""
    wires = [(w, start, end) for row, end in zip(rows, ends) for w, start in zip(row, starts)]
    most = EVERY_WIRE if len(wires) <= EVERY_WIRE else MOST_WIRES
    heavy = heapq.nlargest(most, wires, key=lambda wire: abs(wire[0]))
    for weight, start, end in reversed(heavy):
        share = abs(weight / (heavy[0][0] or 1))
        color = tint(math.copysign(0.08 + 0.92 * share**1.2, weight))
        canvas.stroke(start, end, color, 2 if share > 0.45 else 1)


def draw_network(
    canvas: Canvas,
    area: Rect,
    net: Network,
    inputs: Sequence[Sequence[float]],
    passes: Sequence[Pass],
    colors: Sequence[Color],
) -> list[int]:
    """The inputs, the hidden layers and the outputs. It returns each hidden layer's x."""
    x0, y0, x1, y1 = area
    pitch = (x1 - x0 - 36) / len(net.layers)
    half = min(round(pitch / 4), LARGEST // 2)
    xs = [x0 + 28 + round(k * pitch) for k in range(len(net.layers) + 1)]
    canvas.label((xs[0], y0 - 14), "inputs" if pitch > 70 else "in", GREY)
    first = Rect(xs[0] - half, y0, xs[0] + half, y1)
    _, starts = draw_layer(canvas, first, list(zip(*inputs)), False)
    for k, (x, (rows, _)) in enumerate(zip(xs[1:], net.layers[:-1])):
        answers = list(zip(*(seen.said[k][:MOST_NEURONS] for seen in passes)))
        room = Rect(x - half, y0, x + half, y1)
        ends, onward = draw_layer(canvas, room, answers, net.squash in BOUNDED)
        draw_wires(canvas, rows, starts, ends)
        starts = onward
        if pitch > 36:
            canvas.label((x, y0 - 14), f"layer {k + 1}" if pitch > 90 else str(k + 1), GREY)
            if len(rows) > len(answers):
                canvas.label((x, y1 + 12), f"+{len(rows) - len(answers)}", GREY)
    outputs = colors[:MOST_NEURONS]
    ends = [
        (xs[-1] - 4, (y0 + y1) / 2 + 13 * (2 * k + 1 - len(outputs))) for k in range(len(outputs))
    ]
    draw_wires(canvas, net.layers[-1][0], starts, ends)
    for end, color in zip(ends, outputs):
        canvas.disc(end, 10, color)
    canvas.legend(((x0 + x1) / 2, y1 + 66), [("above 0", tint(1)), ("below 0", tint(-1))])
    return xs[1:-1]
