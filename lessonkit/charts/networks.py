"""Pictures of small networks: neurons and wires, a pass, the sigmoid, and a gate's four cases."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from gate import Corner
from lessonkit.charts.axes import Axis, Plot, palette
from lessonkit.charts.canvas import LEFT, RIGHT, Canvas, Point, along
from lessonkit.charts.colors import BLUE, GREEN, GREY, INK, ORANGE, PAPER, PURPLE, RED, RULE, pale
from lessonkit.text.messages import Refusal
from neuron import step
from raster import Color, Rect
from squash import sigmoid

Neuron = tuple[str, Sequence[float], float]  # its name, weights and bias
Wire = tuple[float, Point, Point]  # its weight, and its two ends
MOST_INPUTS = 40
REACH = 6  # the sigmoid is drawn for sums from minus this to this
SHADE = pale(BLUE, 0.25)
ABOVE_ZERO = palette(lambda x: SHADE if x > 0 else PAPER)
COLUMNS = ["x1", "x2", "sum", "says", "wanted", ""]


def column(x: float, count: int, top: float, bottom: float) -> list[Point]:
    """Places spread evenly down a line."""
    return [(x, top + (bottom - top) * (k + 0.5) / count) for k in range(count)]


def wires_of(rows: Sequence[Sequence[float]], starts: list[Point], ends: list[Point]) -> list[Wire]:
    """The wires into a layer, lightest first. The heaviest is last, and so is drawn on top."""
    wires = [(w, start, end) for row, end in zip(rows, ends) for w, start in zip(row, starts)]
    return sorted(wires, key=lambda wire: abs(wire[0]))


def draw_wires(canvas: Canvas, wires: list[Wire], color_of: Callable[[float], Color]) -> None:
    """Many thin wires. The heavier one is, the thicker and darker it is."""
    for weight, start, end in wires:
        share = weight / (abs(wires[-1][0]) or 1)
        canvas.stroke(start, end, color_of(share), 2 if abs(share) > 0.5 else 1)


def draw(canvas: Canvas, area: Rect, inputs: Sequence[str], rows: list[list[Neuron]]) -> None:
    """Inputs on the left, then each row of neurons, with every weight written on its wire."""
    (x0, y0, x1, y1), sizes = area, [len(inputs), *map(len, rows)]
    places = [column(x0 + (x1 - x0) * k / len(rows), size, y0, y1) for k, size in enumerate(sizes)]
    for row, starts, ends in zip(rows, places, places[1:]):
        wires = wires_of([weights for _, weights, _ in row], starts, ends)
        for weight, start, end in wires:
            width = 2 + round(3 * abs(weight / (wires[-1][0] or 1)))
            canvas.stroke(start, end, RED if weight < 0 else BLUE, width)
        for weight, start, end in wires:
            canvas.tag(along(start, end, 0.3), f"{weight:g}", RED if weight < 0 else BLUE)
    for name, (x, y) in zip(inputs, places[0]):
        canvas.disc((x, y), 9, INK)
        canvas.label((x - 18, y), name, align=RIGHT)
    for row, ends in zip(rows, places[1:]):
        for (name, _, bias), (x, y) in zip(row, ends):
            canvas.disc((x, y), 38, pale(ORANGE, 0.3), rim=INK)
            canvas.label((x, y), name)
            canvas.tag((x, y + 56), f"bias {bias:g}")


def one_neuron(inputs: Sequence[str], weights: Sequence[float], bias: float) -> Canvas:
    """A single neuron with its inputs, weights and bias."""
    if len(inputs) > MOST_INPUTS:
        raise Refusal(f"the picture has room for {MOST_INPUTS} inputs; give fewer, or no --shot")
    height = max(420, 120 + 42 * len(inputs))
    canvas = Canvas(920, height, "One neuron: a weighted vote")
    area = Rect(220, 60, 580, height - 50)
    draw(canvas, area, inputs, [[("sum", weights, bias)]])
    middle = (area.y0 + area.y1) / 2
    canvas.arrow((622, middle), (690, middle), INK)
    canvas.label((705, middle - 14), "1 if it is above 0,", align=LEFT)
    canvas.label((705, middle + 14), "otherwise 0", align=LEFT)
    canvas.legend((460, height - 28), [("votes for", BLUE), ("votes against", RED)])
    return canvas


def one_pass(inputs: int, hidden: int, outputs: int) -> Canvas:
    """The chapter's Figure 53.2: five stages, with the one squash in the middle."""
    canvas = Canvas(1200, 350, "One forward pass has one squash")
    stages = [
        ("sensor row", f"{inputs} numbers", "-1 to 1", ""),
        ("hidden sums", f"{hidden} numbers", "any size", ""),
        ("the squash", "tanh", f"{hidden} calls", "the only bend"),
        ("hidden row", f"{hidden} numbers", "-1 to 1", ""),
        ("output sums", f"{outputs} numbers", "any size", "left bare"),
    ]
    weights = {0: inputs * hidden, 3: hidden * outputs}
    for k, (name, size, reach, remark) in enumerate(stages):
        box = Rect(30 + 240 * k, 120, 210 + 240 * k, 240)
        middle = box.x0 + 90
        canvas.fill_rect(box, pale(ORANGE, 0.45) if k == 2 else pale(BLUE, 0.1))
        canvas.outline(box, INK, 2)
        canvas.label((middle, 146), name)
        canvas.label((middle, 184), size)
        canvas.label((middle, 214), reach)
        canvas.label((middle, 266), remark, RED)
        if k < len(stages) - 1:
            canvas.arrow((box.x1 + 8, 180), (box.x1 + 50, 180), ORANGE, 4)
        if k in weights:
            canvas.label((box.x1 + 30, 96), f"{weights[k]:,} weights", BLUE)
    canvas.label((600, 320), "From left to right: what one creature works out in one tick.", GREY)
    return canvas


def sigmoid_chart(sums: Sequence[float]) -> Canvas:
    """The curve, with a dot at each of these sums, and its answer wherever there is room."""
    canvas = Canvas(920, 560, "From a step to a smooth curve")
    across = Axis("weighted sum", -REACH, REACH, range(-REACH, REACH + 1))
    up = Axis("the neuron's answer", -0.1, 1.1, [0, 0.25, 0.5, 0.75, 1])
    plot = Plot(canvas, Rect(90, 88, 880, 460), across, up)
    zs = [k / 50 for k in range(-50 * REACH, 50 * REACH + 1)]
    plot.line([(z, step(z)) for z in zs], ORANGE)
    plot.line([(z, sigmoid(z)) for z in zs], BLUE, width=4)
    plot.dots([(z, sigmoid(z)) for z in sums], BLUE, radius=6)
    for z in sorted(sums, key=abs):
        plot.note((z, sigmoid(z)), f"{sigmoid(z):.2f}", GREY, *((34, 14) if z >= 0 else (-34, -14)))
    plot.legend(("sigmoid", BLUE), ("step", ORANGE))
    return canvas


# ---- The square of a gate's four cases, cut by one line or by two


def empty_square(canvas: Canvas, left: int, top: int, side: int) -> Plot:
    """Axes for two inputs, with room around the four cases."""
    x1, x2 = (Axis(name, -0.4, 1.4, [0, 0.5, 1]) for name in ("input x1", "input x2"))
    return Plot(canvas, Rect(left, top, left + side, top + side), x1, x2, grid=False)


def draw_boundary(plot: Plot, weights: Sequence[float], bias: float, color: Color) -> None:
    """The line along which a neuron's sum is zero. With both weights at 0 there is none."""
    w1, w2 = weights
    if abs(w2) > abs(w1):
        plot.line([(x, -(bias + w1 * x) / w2) for x in (-1, 2)], color, width=5)
    elif w1:
        plot.line([(-(bias + w2 * y) / w1, y) for y in (-1, 2)], color, width=5)


def draw_corner(canvas: Canvas, at: Point, want: float, wrong: bool = False) -> None:
    """A case: filled where 1 is wanted, empty where 0 is, and crossed if it is answered wrongly."""
    x, y = at
    if wrong:
        canvas.stroke((x - 18, y - 18), (x + 18, y + 18), RED, 5)
        canvas.stroke((x - 18, y + 18), (x + 18, y - 18), RED, 5)
    canvas.disc(at, 12, INK if want else PAPER, rim=INK)


def draw_key(canvas: Canvas, x: int, y: int) -> None:
    """What the filled and the empty corners mean."""
    for left, want in ((x, 1), (x + 160, 0)):
        draw_corner(canvas, (left, y), want)
        canvas.label((left + 22, y), f"wanted {want}", align=LEFT)


def draw_neuron(plot: Plot, weights: Sequence[float], bias: float, table: Sequence[Corner]) -> None:
    """One neuron's line, the side on which it says 1, and the four cases."""
    w1, w2 = weights
    steep = (abs(w1) + abs(w2)) / 4 or 1e-300  # so that the edge is as sharp with any weights
    plot.shade(lambda x1, x2: (bias + w1 * x1 + w2 * x2) / steep, ABOVE_ZERO, grid=11)
    draw_boundary(plot, weights, bias, BLUE)
    for case, _, says, want in table:
        draw_corner(plot.canvas, plot.place(case), want, wrong=says != want)


def cells_of(corner: Corner) -> list[str]:
    """One row of a truth table, to go under COLUMNS."""
    case, total, says, want = corner
    return [*(f"{x:.3g}" for x in (*case, total, says, want)), "right" if says == want else "wrong"]


def one_line(gate: str, weights: Sequence[float], bias: float, table: Sequence[Corner]) -> Canvas:
    """One neuron's line and shaded side, beside its truth table."""
    canvas = Canvas(920, 500, f"Can one neuron be {gate}?")
    draw_neuron(empty_square(canvas, 70, 84, 352), weights, bias, table)
    canvas.label((685, 92), f"weights {weights[0]:g} and {weights[1]:g}, bias {bias:g}")
    canvas.line(475, 157, 900, 157, RULE)
    rows = [COLUMNS, *map(cells_of, table)]
    for k, cells in enumerate(rows):
        color = {"": GREY, "right": INK, "wrong": RED}[cells[-1]]
        for x, cell in zip((495, 545, 625, 705, 785, 870), cells):
            canvas.label((x, 142 + 35 * k), cell, color)
    right = sum(cells[-1] == "right" for cells in rows)
    canvas.label((685, 335), f"{right} of 4 right", BLUE if right == 4 else RED, size=3)
    draw_key(canvas, 545, 395)
    canvas.legend((685, 432), [("the neuron says 1", SHADE), ("wrong", RED)])
    return canvas


def two_lines(
    wiring: Mapping[str, tuple[Sequence[float], float]],
    network: Callable[[float, float], float],
    cases: Sequence[tuple[int, int]],
) -> Canvas:
    """The hand-wired XOR network as a diagram, beside the two lines that it draws."""
    canvas = Canvas(1200, 580, "XOR from three neurons: two lines, and the band between them")
    hidden = [("OR", *wiring["OR"]), ("NAND", *wiring["NAND"])]
    draw(canvas, Rect(60, 90, 580, 500), ["x1", "x2"], [hidden, [("AND", *wiring["AND"])]])
    canvas.legend((320, 512), [("positive weight", BLUE), ("negative weight", RED)])
    plot = empty_square(canvas, 750, 88, 352)
    plot.shade(lambda x1, x2: 2 * network(x1, x2) - 1, ABOVE_ZERO, grid=177)
    draw_boundary(plot, *wiring["OR"], GREEN)
    draw_boundary(plot, *wiring["NAND"], PURPLE)
    for case in cases:
        draw_corner(canvas, plot.place(case), network(*case))
    plot.legend(("OR's line", GREEN), ("NAND's line", PURPLE), ("says 1", SHADE))
    draw_key(canvas, 790, 550)
    return canvas
