"""The playground's picture: each neuron's response, the regions that they add up to, the loss."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import digits
import playground
from digits import Network, Pass
from lessonkit.charts import fields, responses
from lessonkit.charts.axes import Axis, Plot, axis
from lessonkit.charts.canvas import (
    BLUE,
    GREEN,
    GREY,
    INK,
    LEFT,
    ORANGE,
    PAPER,
    PURPLE,
    RED,
    RIGHT,
    Canvas,
    Point,
    mix,
    width_of,
)
from lessonkit.datasets import sample
from lessonkit.datasets.points import Points
from lessonkit.text import progress
from lessonkit.training.scores import Scores
from neuron import weight_count
from raster import Buffer, Color, Rect
from squash import best

COLORS = [BLUE, ORANGE, GREEN, PURPLE, RED, 0x56B4E9, 0x7A5C2E, GREY]
WIDTH, HEIGHT, SIDE = 1260, 610, 450
SMALL = 1000  # parameters; a larger network is asked at fewer places, to take no longer
SURE = 24  # the log of the odds, beyond which all answers are alike
MOST_DOTS, RADIUS = 1000, 5


class Care(NamedTuple):
    """How much work a picture is worth."""

    grid: int  # the network is asked at this many places along a side
    blamed: int  # and its blame is measured on this many examples


FINE, QUICK = Care(121, 1000), Care(33, 100)


def picture(points: Points, net: Network, rows: Sequence[Scores], care: Care = FINE) -> Canvas:
    """All that a network of two inputs has learned so far."""
    kind = f" {net.squash}" if len(net.layers) > 1 else ""
    canvas = Canvas(width_for(net), HEIGHT)
    *classes, across, up, name = canvas.names([*points.classes, *points.columns, points.name], 20)
    points = points._replace(columns=(across, up), classes=classes)
    deep = (
        f"{len(net.layers) - 1}-layer" if len(net.layers) > 7 else "-".join(map(str, net.sizes()))
    )
    canvas.label((canvas.width / 2, 22), f"A {deep}{kind} network learns {name}", size=3)
    (left, right), (low, high) = points.ranges
    grid = max(15, round(care.grid * math.sqrt(min(1, SMALL / weight_count(*net.sizes())))))
    steps = [k / (grid - 1) for k in range(grid)]
    places = [(left + (right - left) * x, high - (high - low) * y) for y in steps for x in steps]
    inputs = [playground.scaled(place, points.scale) for place in places]
    passes = [digits.forward(net, numbers) for numbers in progress.watched(inputs, "drawing")]
    area = map_area(net)
    some = points.ready(sample(points.training, care.blamed))
    blames = playground.mean_blames(net, some) if some else []
    ends = responses.draw(canvas, Rect(20, 82, area.x0 - 90, 372), net, inputs, passes, blames)
    for label, end in enumerate(ends):
        canvas.disc(end, 8, color_of(label), rim=INK)
    draw_regions(canvas, area, points, passes)
    draw_losses(canvas, Rect(70, 462, area.x0 - 370, 554), rows, bool(points.testing))
    draw_scores(canvas, area.x0 - 330, rows, bool(points.testing))
    return canvas


def width_for(net: Network) -> int:
    """The picture grows only for a very deep network."""
    return WIDTH + 100 * max(0, len(net.layers) - 7)


def map_area(net: Network) -> Rect:
    """Where the regions are drawn."""
    right = width_for(net) - 24
    return Rect(right - SIDE, 82, right, 82 + SIDE)


def point_at(spot: Point, points: Points, net: Network) -> Point | None:
    """The point that lies under a pixel of the picture, if that is on the map."""
    area, ((left, right), (low, high)) = map_area(net), points.ranges
    x, y = (spot[0] - area.x0) / SIDE, (area.y1 - spot[1]) / SIDE
    on_map = 0 <= x <= 1 and 0 <= y <= 1
    return (left + (right - left) * x, low + (high - low) * y) if on_map else None


def color_of(label: int) -> Color:
    """A class's colour."""
    return COLORS[label % len(COLORS)]


@cache
def shades(color: Color, reach: float) -> fields.Palette:
    """Paper until a class is the likeliest, and then more of its colour as its lead grows."""
    return fields.palette(
        lambda x: mix(PAPER, color, 0.12 + 0.33 * math.tanh(reach * x / 3) if x > 0 else 0)
    )


def lead(label: int, seen: Pass) -> float:
    """The log of the odds of a class against its best rival. It changes smoothly; chances jump."""
    rival = max(seen.chances[:label] + seen.chances[label + 1 :])
    return math.log((seen.chances[label] + 1e-30) / (rival + 1e-30))


def region(label: int, passes: Sequence[Pass]) -> bytearray:
    """Where one class wins. A timid network gets finer levels, so that its border still shows."""
    leads = [lead(label, seen) for seen in passes]
    reach = min(SURE, math.ceil(4 * max(0.01, *map(abs, leads))) / 4)
    return fields.painted(fields.levels(leads, reach), shades(color_of(label), reach), SIDE)


def draw_regions(canvas: Canvas, area: Rect, points: Points, passes: Sequence[Pass]) -> None:
    """The class that the network gives to every place, under the examples."""
    maps = (region(label, passes) for label in {best(seen.chances) for seen in passes})
    x, y = (
        Axis(name, low, high, [at for at in axis("", low, high).ticks if low <= at <= high])
        for name, (low, high) in zip(points.columns, points.ranges)
    )
    fields.paste(canvas, area.x0, area.y0, fields.overlaid(maps), SIDE)
    plot = Plot(canvas, area, x._replace(label=""), y, grid=False)
    canvas.label((area.x1, area.y1 + 38), x.label, align=RIGHT)
    for examples, filled in ((points.testing, False), (points.training, True)):
        for (across, up), label, *_ in sample(examples, MOST_DOTS):
            draw_dot(canvas, plot.place((across, up)), color_of(label), filled)
    left = area.x1 - 200
    for words, filled in (("training", True), ("test", False)):
        draw_dot(canvas, (left, area.y0 - 22), GREY, filled)
        canvas.label((left + 14, area.y0 - 22), words, GREY, align=LEFT)
        left += 130
    draw_classes(canvas, (area.x1 - SIDE / 2 - 30, area.y1 + 62), points.classes)


def draw_classes(canvas: Canvas, at: Point, classes: Sequence[str]) -> None:
    """Which colour is which class, for as many as there is room for."""
    shown = min(len(classes), len(COLORS))
    while sum(width_of(name) + 50 for name in classes[:shown]) > SIDE + 50:
        shown -= 1
    canvas.legend(at, [(name, color_of(k)) for k, name in enumerate(classes[:shown])])
    if shown < len(classes):
        some = f"{shown} of {len(classes)}:"
        canvas.label((at[0] - SIDE / 2 - 40, at[1]), some, GREY, align=RIGHT)


@cache
def dot_rows(color: Color, filled: bool) -> list[tuple[int, int, bytes]]:
    """A dot, drawn once, as the place and the pixels of each of its rows."""
    dot, rows = Canvas(2 * RADIUS + 1, 2 * RADIUS + 1), []
    if filled:
        dot.disc((RADIUS, RADIUS), RADIUS, color, rim=mix(color, INK, 0.6))
    else:
        dot.disc((RADIUS, RADIUS), RADIUS - 2, PAPER, rim=mix(color, INK, 0.15))
    for y in range(dot.height):
        if inked := [x for x in range(dot.width) if dot.get(x, y) != PAPER]:
            pixels = bytes(dot.pixels[dot.span(inked[0], inked[-1] + 1, y)])
            rows.append((inked[0] - RADIUS, y - RADIUS, pixels))
    return rows


def draw_dot(canvas: Buffer, at: Point, color: Color, filled: bool) -> None:
    """One example: filled if it is for training, and a ring if it is for the test."""
    x, y = round(at[0]), round(at[1])
    for dx, dy, pixels in dot_rows(color, filled):
        start = 3 * ((y + dy) * canvas.width + x + dx)
        canvas.pixels[start : start + len(pixels)] = pixels


def draw_losses(canvas: Canvas, area: Rect, rows: Sequence[Scores], tested: bool) -> None:
    """The loss at the start and after each epoch."""
    lines = {RED: [row.test.loss for row in rows if tested], INK: [row.train.loss for row in rows]}
    top = axis("", 0, max([0.5, *lines[RED], *lines[INK]])).high
    x = axis("epoch", 0, max(10, len(rows) - 1), whole=True)
    plot = Plot(canvas, area, x, Axis("loss", 0, top, [0, top / 2, top]))
    for color, losses in lines.items():
        plot.line(list(enumerate(losses)), color, width=2)


def draw_scores(canvas: Canvas, left: int, rows: Sequence[Scores], tested: bool) -> None:
    """The latest scores, in the colours of their lines."""
    canvas.label((left, 470), f"epoch {max(0, len(rows) - 1):,}", size=3, align=LEFT)
    if rows:
        lines = [("training", INK, rows[-1].train), ("test", RED, rows[-1].test)]
        for y, (name, color, score) in zip((510, 542), lines[: 1 + tested]):
            canvas.label((left, y), name, color, size=3, align=LEFT)
            canvas.label((left + 240, y), f"{score.accuracy:.1%}", color, size=3, align=RIGHT)
