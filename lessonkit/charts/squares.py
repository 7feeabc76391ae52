"""The square of a gate's four cases, cut by one line or by two."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from gate import Corner
from lessonkit.charts import networks
from lessonkit.charts.axes import Axis, Plot
from lessonkit.charts.canvas import (
    BLUE,
    GREEN,
    GREY,
    INK,
    LEFT,
    PAPER,
    PURPLE,
    RED,
    RULE,
    Canvas,
    mix,
)
from raster import Color, Rect

SHADE = mix(PAPER, BLUE, 0.25)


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


def one_line(gate: str, weights: Sequence[float], bias: float, table: Sequence[Corner]) -> Canvas:
    """One neuron's line and shaded side, beside its truth table."""
    w1, w2 = weights
    canvas = Canvas(920, 500, f"Can one neuron be {gate}?")
    plot = empty_square(canvas, 70, 84, 352)
    plot.shade(lambda x1, x2: SHADE if bias + w1 * x1 + w2 * x2 > 0 else PAPER)
    draw_boundary(plot, weights, bias, BLUE)
    canvas.label((685, 92), f"weights {w1:g} and {w2:g}, bias {bias:g}")
    columns = (495, 545, 625, 705, 785, 870)
    for x, name in zip(columns, ("x1", "x2", "sum", "says", "wanted")):
        canvas.label((x, 140), name, GREY)
    canvas.line(475, 157, 900, 157, RULE)
    for k, (case, total, says, want) in enumerate(table):
        draw_corner(canvas, plot.place(case), want, wrong=says != want)
        cells = (*case, f"{total:.3g}", says, want, "right" if says == want else "wrong")
        for x, cell in zip(columns, cells):
            canvas.label((x, 180 + 34 * k), str(cell), INK if says == want else RED)
    right = sum(says == want for _, _, says, want in table)
    canvas.label((685, 335), f"{right} of 4 right", BLUE if right == 4 else RED, size=3)
    draw_key(canvas, 545, 395)
    canvas.legend((685, 432), [("neuron says 1", SHADE), ("wrong", RED)])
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
    plot.shade(lambda x1, x2: SHADE if network(x1, x2) else PAPER, cell=2)
    draw_boundary(plot, *wiring["OR"], GREEN)
    draw_boundary(plot, *wiring["NAND"], PURPLE)
    for case in cases:
        draw_corner(canvas, plot.place(case), network(*case))
    plot.legend(("OR's line", GREEN), ("NAND's line", PURPLE), ("says 1", SHADE))
    draw_key(canvas, 790, 550)
    return canvas
