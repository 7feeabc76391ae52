"""The square of a gate's four cases, cut by one line or by two."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from gate import Corner
from lessonkit.charts import networks
from lessonkit.charts.axes import Axis, Plot, palette
from lessonkit.charts.canvas import LEFT, Canvas
from lessonkit.charts.colors import BLUE, GREEN, GREY, INK, PAPER, PURPLE, RED, RULE, pale
from raster import Color, Rect

SHADE = pale(BLUE, 0.25)
ABOVE_ZERO = palette(lambda x: SHADE if x > 0 else PAPER)
COLUMNS = ["x1", "x2", "sum", "says", "wanted", ""]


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


def draw_corner(canvas: Canvas, at: tuple[float, float], want: float, wrong: bool = False) -> None:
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
    networks.draw(canvas, Rect(60, 90, 580, 500), ["x1", "x2"], [hidden, [("AND", *wiring["AND"])]])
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
