"""The playground's picture: the class that a network gives to every place, and how it does so."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cache, partial
from typing import NamedTuple

import playground
from digits import Network, Pass
from lessonkit.charts import fields, learning
from lessonkit.charts.axes import Axis, Plot, axis, tick_text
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
    mix,
    width_of,
)
from lessonkit.datasets import sample
from lessonkit.datasets.points import Points
from lessonkit.text import progress
from lessonkit.training.scores import Scores
from neuron import weight_count
from raster import Color, Rect
from squash import best

COLORS = [BLUE, ORANGE, GREEN, PURPLE, RED, 0x56B4E9, 0x7A5C2E, GREY]
WIDTH, HEIGHT, SIDE = 1500, 720, 520
SMALL = 1000  # parameters; a larger network is asked at fewer places, to take no longer
SURE = 24  # the log of the odds, beyond which all answers are alike
MOST_DOTS = 1000  # of each kind
RING = 0xFEFEFE  # the middle of a test dot. A widget lets the regions show through pure white.


class Care(NamedTuple):
    """How much work a picture is worth."""

    grid: int  # the network is asked at this many places along a side
    blamed: int  # and its blame is measured on this many examples


FINE, STILL, QUICK = Care(121, 1000), Care(51, 1000), Care(21, 30)


class Survey(NamedTuple):
    """What a network does all over the square, and the mean blame in each of its layers."""

    inputs: list[list[float]]
    passes: list[Pass]
    blames: list[float]


def survey(points: Points, net: Network, care: Care) -> Survey:
    """Ask the network at each place of a grid, top row first."""
    (left, right), (low, high) = points.ranges
    grid = max(15, round(care.grid * math.sqrt(min(1, SMALL / weight_count(*net.sizes())))))
    steps = [k / (grid - 1) for k in range(grid)]
    places = [(left + (right - left) * x, high - (high - low) * y) for y in steps for x in steps]
    inputs = [playground.scaled(place, points.scale) for place in places]
    passes = [net.forward(numbers) for numbers in progress.watched(inputs, "drawing")]
    some = points.ready(sample(points.training, care.blamed))
    return Survey(inputs, passes, playground.mean_blames(net, some) if some else [])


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


def colored(passes: Sequence[Pass], side: int) -> bytes:
    """The pixels of the square, in the colour of the class that wins at each place."""
    shared = -1
    for label in {best(seen.chances) for seen in passes}:
        leads = [lead(label, seen) for seen in passes]
        # An unsure network gets finer levels, so that its border still shows.
        reach = min(SURE, math.ceil(4 * max(0.01, *map(abs, leads))) / 4)
        region = fields.painted(fields.levels(leads, reach), shades(color_of(label), reach), side)
        shared &= int.from_bytes(region, "big")  # each is white wherever another has colour
    return shared.to_bytes(3 * side * side, "big")


def axes_of(points: Points) -> list[Axis]:
    """The two columns, in their own units, with as many ticks as there is room for."""
    axes = []
    for name, (low, high) in zip(points.columns, points.ranges):
        ticks = [at for at in axis("", low, high).ticks if low <= at <= high]
        crowded = sum(width_of(tick_text(at)) for at in ticks) > 280
        axes.append(Axis(name, low, high, ticks[::2] if crowded else ticks))
    return axes


def draw_points(canvas: Canvas, area: Rect, points: Points) -> None:
    """The axes, and the examples: a dot for training, and a ring for the test."""
    x, y = axes_of(points)
    plot = Plot(canvas, area, x, y, grid=False)
    for one in sample(points.testing, MOST_DOTS):
        canvas.disc(plot.place((one.inputs[0], one.inputs[1])), 3, RING, rim=color_of(one.label))
    for one in sample(points.training, MOST_DOTS):
        canvas.disc(plot.place((one.inputs[0], one.inputs[1])), 5, color_of(one.label), rim=RING)


def brief(blame: float) -> str:
    """A blame in few letters.

    >>> brief(0.0213), brief(0.0000032), brief(0)
    ('0.021', '3e-06', '0')
    """
    return f"{blame:.2g}" if blame >= 0.001 or not blame else f"{blame:.0e}"


def picture(points: Points, net: Network, rows: Sequence[Scores], care: Care = FINE) -> Canvas:
    """All that a network of two inputs has learned so far."""
    depth, sizes = len(net.layers) - 1, "-".join(map(str, net.sizes()))
    canvas = Canvas(WIDTH + 85 * max(0, depth - 5), HEIGHT)
    *classes, across, up, name = canvas.names([*points.classes, *points.columns, points.name], 20)
    shape = f"{depth}-layer" if depth > 6 else sizes
    kind = "" if not depth else " linear" if net.squash == "bare" else f" {net.squash}"
    canvas.label((canvas.width / 2, 24), f"A {shape}{kind} network learns {name}", size=3)

    inputs, passes, blames = survey(points, net, care)
    colors, right = list(map(color_of, range(len(classes)))), canvas.width - 330
    area = Rect(right - SIDE, 90, right, 90 + SIDE)
    xs = fields.draw_network(canvas, Rect(30, 90, area.x0 - 90, 626), net, inputs, passes, colors)
    for x, words in zip([58, *xs], ["blame", *map(brief, blames)] if blames and xs else []):
        canvas.label((x, 664), words, GREY)
    canvas.paste(area, partial(colored, passes))
    draw_points(canvas, area, points._replace(columns=(across, up)))

    left, tested = right + 40, bool(points.testing)
    learning.draw_loss(canvas, Rect(left + 46, 90, left + 260, 250), list(enumerate(rows)), tested)
    last = [("training", INK, row.train) for row in rows[-1:]]
    last += [("test", RED, row.test) for row in rows[-1:] if tested]
    for y, (words, color, score) in zip((340, 376), last):
        canvas.label((left, y), words, color, size=3, align=LEFT)
        canvas.label((left + 270, y), f"{score.accuracy:.1%}", color, size=3, align=RIGHT)
    for k, words in enumerate(classes[: len(COLORS)]):
        canvas.disc((left + 8, 430 + 26 * k), 8, color_of(k))
        canvas.label((left + 26, 430 + 26 * k), words, align=LEFT)
    more = len(classes) - len(COLORS)
    canvas.label((left, 638), f"and {more} more" if more > 0 else "", GREY, align=LEFT)
    canvas.label((right - SIDE / 2, 692), "Dots are for training. Rings are for the test.", GREY)
    return canvas
