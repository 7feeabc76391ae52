"""The playground's picture: the class that a network gives to every place, and how it does so."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cache

import playground
from digits import Network, Pass
from lessonkit.charts import learning, networks
from lessonkit.charts.axes import Axis, Palette, Plot, axis, grid_of, painted, palette, tick_text
from lessonkit.charts.canvas import LEFT, RIGHT, Canvas, Point, first_of, width_of
from lessonkit.charts.colors import BLUE, FRAME, GREEN, GREY, INK, ORANGE, PURPLE, RED, pale
from lessonkit.datasets import sample
from lessonkit.datasets.points import Points
from lessonkit.text import progress
from lessonkit.training.scores import Scores
from neuron import weight_count
from raster import Color, Rect
from squash import best

COLORS = [BLUE, ORANGE, GREEN, PURPLE, RED, 0x56B4E9, 0x7A5C2E, GREY]
VIOLET = 0x903C98
RING = 0xFEFEFE  # the middle of a test dot. A widget lets the regions show through pure white.
WIDTH, HEIGHT, SIDE = 1500, 720, 520
GAP, LARGEST = 4, 52  # pixels between the maps of neurons, and along the side of one
MOST_DOTS, MOST_NEURONS = 1000, 16  # of each kind, and of each layer
EVERY_WIRE, MOST_WIRES = 64, 24  # a layer with more wires than the first gets only its heaviest
BOUNDED = ("sigmoid", "tanh")  # any other's map is as strong as its own largest answer
SMALL = 1000  # parameters; a larger network is asked at fewer places, to take no longer
SURE = 24  # the log of the odds, beyond which all answers are alike
DOTS = "Dots are for training. Rings are for the test."
GRID, MOST_BLAMED = 121, 1000  # places along a side, and examples, that a picture asks about


def survey(points: Points, net: Network, grid: int, blamed: int) -> tuple[list[Pass], list[float]]:
    """The network's pass at each place of a grid, and the mean blame in each hidden layer."""
    side = max(15, round(grid * math.sqrt(min(1, SMALL / weight_count(*net.sizes())))))
    x, y = axes_of(points)
    places = progress.watched(grid_of(x, y, side), "drawing")
    passes = [net.forward(playground.scaled(place, points.scale)) for place in places]
    some = points.ready(sample(points.training, blamed))
    return passes, playground.mean_blames(net, some)[:-1] if some else []


def color_of(label: int) -> Color:
    """A class's colour."""
    return COLORS[label % len(COLORS)]


@cache
def shades(color: Color, reach: float) -> Palette:
    """Paper until a class is the likeliest, and then more of its colour as its lead grows."""
    return palette(lambda x: pale(color, 0.12 + 0.33 * math.tanh(reach * x / 3) if x > 0 else 0))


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
        region = painted(leads, reach, shades(color_of(label), reach), side)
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


def tint(value: float) -> Color:
    """Green above 0 and violet below, so that neither is taken for a class's colour."""
    return pale(GREEN if value > 0 else VIOLET, abs(value) ** 0.7)


TINTS = palette(tint)


def draw_network(canvas: Canvas, area: Rect, net: Network, passes: Sequence[Pass]) -> list[int]:
    """A column of maps for the inputs and for each hidden layer. It returns each column's x."""
    (x0, y0, x1, y1), across = area, Axis("", -1, 1, [])
    pitch, middle = (x1 - x0 - 36) / len(net.layers), (y0 + y1) / 2
    xs = [x0 + 28 + round(k * pitch) for k in range(len(net.layers))]
    inputs = grid_of(across, across, 2)  # an input's map is a plain slope, so its corners will do
    columns: list[list[Point]] = []  # where wires leave one layer, then where they enter the next
    for k, (x, size) in enumerate(zip(xs, net.sizes())):
        maps = list(zip(*([seen.said[k - 1][:MOST_NEURONS] for seen in passes] if k else inputs)))
        tall = min((y1 - y0) // len(maps), LARGEST + 6 * GAP)
        half = max(1, min(tall - GAP, round(pitch / 2), LARGEST) // 2)
        ends = middle - tall * len(maps) / 2, middle + tall * len(maps) / 2
        columns += [networks.column(x + dx, len(maps), *ends) for dx in (-half - 2, half + 2)]
        for (_, y), said in zip(columns[-1], maps):
            reach = 1 if net.squash in BOUNDED else max(1e-9, max(said), -min(said))
            left, top = x - half, round(y) - half
            canvas.paste(left, top, painted(said, reach, TINTS, canvas.zoom * 2 * half))
            canvas.outline(Rect(left, top, left + 2 * half, top + 2 * half), FRAME)
        if pitch > 36:
            long, short = (f"layer {k}", str(k)) if k else ("inputs", "in")
            canvas.label((x, y0 - 14), long if pitch > 90 else short, GREY)
            canvas.label((x, y1 + 12), f"+{size - len(maps)}" if size > len(maps) else "", GREY)
    count = min(net.sizes()[-1], MOST_NEURONS)
    columns.append(networks.column(x1 - 12, count, middle - 13 * count, middle + 13 * count))
    for (rows, _), starts, into in zip(net.layers, columns[1::2], columns[2::2]):
        wires = networks.wires_of(rows, starts, into)
        networks.draw_wires(canvas, wires[-MOST_WIRES:] if len(wires) > EVERY_WIRE else wires, tint)
    for label, at in enumerate(columns[-1]):
        canvas.disc(at, 10, color_of(label))
    canvas.legend(((x0 + x1) / 2, y1 + 66), [("above 0", tint(1)), ("below 0", tint(-1))])
    return xs


def title_of(net: Network) -> str:
    """What a network is called at the head of a picture."""
    return "A" + str(net)[1:].replace(" bare", " linear").replace("relu", "ReLU")


def picture(points: Points, net: Network, rows: Sequence[Scores]) -> Canvas:
    """All that a network of two inputs has learned so far."""
    canvas = Canvas(WIDTH + 85 * max(0, len(net.layers) - 6), HEIGHT)
    *classes, across, up, name = canvas.names([*points.classes, *points.columns, points.name], 20)
    canvas.label((canvas.width / 2, 24), f"{title_of(net).partition(',')[0]} learns {name}", size=3)

    (passes, blames), right = survey(points, net, GRID, MOST_BLAMED), canvas.width - 330
    area = Rect(right - SIDE, 90, right, 90 + SIDE)
    xs = draw_network(canvas, Rect(30, 90, area.x0 - 90, 626), net, passes)
    figures = [f"{blame:.2g}" if blame >= 0.001 else f"{blame:.1g}" for blame in blames]
    for x, words in zip(xs, ["blame", *figures] if figures else []):
        canvas.label((x, 664), words, GREY)
    canvas.paste(area.x0, area.y0, colored(passes, SIDE))
    draw_points(canvas, area, points._replace(columns=(across, up)))

    left, tested = right + 40, bool(points.testing)
    canvas.label((right - SIDE / 2, 692), DOTS * tested, GREY)
    learning.draw_loss(canvas, Rect(left + 46, 90, left + 260, 250), list(enumerate(rows)), tested)
    last = [(340, "training", INK, rows[-1].train)] + [(376, "test", RED, rows[-1].test)] * tested
    for y, words, color, score in last:
        canvas.label((left, y), words, color, size=3, align=LEFT)
        canvas.label((left + 270, y), f"{score.accuracy:.1%}", color, size=3, align=RIGHT)
    for k, words in enumerate(classes[: len(COLORS)]):
        canvas.disc((left + 8, 430 + 26 * k), 8, color_of(k))
        canvas.label((left + 26, 430 + 26 * k), words, align=LEFT)
    canvas.label((left, 638), first_of(len(COLORS), len(classes)), GREY, align=LEFT)
    return canvas
