"""Pictures of a network reading one picture."""

from __future__ import annotations

from collections.abc import Sequence

from digits import Network, Pass
from lessonkit.charts.canvas import RIGHT, Canvas, Point
from lessonkit.charts.colors import BLUE, GREY, INK, RED, RULE, pale, signed
from lessonkit.charts.networks import column, draw_wires, wires_of
from lessonkit.text import terminal
from raster import Color, Rect

MOST_BARS, MOST_NEURONS = 10, 32


def shown_classes(chances: Sequence[float]) -> list[int]:
    """The classes that get a bar: all of them, or the likeliest if there are many."""
    return sorted(terminal.likeliest(chances, MOST_BARS))


def lights(said: Sequence[float]) -> list[Color]:
    """A colour for each answer of a hidden layer."""
    brightest = max([1.0, *map(abs, said)])
    return [signed(h / brightest) for h in said]


def draw_bar(canvas: Canvas, at: Point, chance: float, length: int, winner: bool) -> None:
    """One class's chance, as a bar and in figures."""
    x, y = round(at[0]), round(at[1])
    canvas.fill_rect(Rect(x, y - 9, x + length, y + 9), pale(RULE, 0.5))
    canvas.fill_rect(Rect(x, y - 9, x + round(length * chance), y + 9), BLUE if winner else GREY)
    canvas.label((x + length + 56, y), f"{chance:.0%}", BLUE if winner else GREY, align=RIGHT)


def journey(pixels: bytes, classes: Sequence[str], net: Network, seen: Pass) -> Canvas:
    """The unit's Figure 8.4: pixels, each hidden layer, outputs and chances."""
    sizes, chances = net.sizes(), seen.chances
    xs = [296, *(520 + 270 * k for k in range(len(seen.said))), 520 + 270 * max(1, len(seen.said))]
    shape = "-".join(map(str, sizes))
    canvas = Canvas(xs[-1] + 410, 700, f"One picture's way through a {shape} network")
    names, answer = canvas.names(classes, 8), terminal.likeliest(chances, 1)[0]
    shown = [*(range(min(len(hid), MOST_NEURONS)) for hid in seen.said), shown_classes(chances)]
    spots = [column(x, len(some), 120, 600) for x, some in zip(xs[1:], shown)]
    for start in column(xs[0], 7, 234, 486):
        for end in spots[0]:
            canvas.stroke(start, end, RULE, 1)
    for k, (hid, (rows, _)) in enumerate(zip(seen.said, net.layers[1:])):
        votes = [[h * w for h, w in zip(hid, rows[j])] for j in shown[k + 1]]
        draw_wires(canvas, wires_of(votes, spots[k], spots[k + 1]), signed)
    canvas.digit(42, 234, pixels, 18)
    canvas.label((168, 90), f"{len(pixels)} pixels")
    for hid, x, places in zip(seen.said, xs[1:], spots):
        for at, color in zip(places, lights(hid)):
            canvas.disc(at, 7, color, rim=INK)
        some = "" if len(hid) == len(places) else f"{len(places)} of "
        canvas.label((x, 90), f"{some}{len(hid)} hidden" + ("" if some else " neurons"))
    x = xs[-1]
    for k, (_, y) in zip(shown[-1], spots[-1]):
        canvas.disc((x, y), 13, signed(chances[k]), rim=INK)
        canvas.label((x + 70, y), names[k])
        draw_bar(canvas, (x + 130, y), chances[k], 200, k == answer)
    canvas.label((x, 90), f"{len(classes)} outputs")
    canvas.label((x + 250, 90), "chances, by softmax")
    canvas.label((x + 250, 628), f"answer: {names[answer]}", BLUE, size=3)
    for left, right, below, above in zip(xs, xs[1:], sizes, sizes[1:]):
        canvas.label(((left + right) / 2, 618), f"{below * above:,} weights", GREY)
        canvas.label(((left + right) / 2, 640), f"{above} biases", GREY)
    if seen.said:
        key = [("above 0, or a vote for", BLUE), ("below 0, or a vote against", RED)]
        canvas.legend((canvas.width / 2, 675), key)
    return canvas
