"""Pictures of a network reading one picture: layer by layer, or filter by filter."""

from __future__ import annotations

from collections.abc import Container, Sequence
from typing import NamedTuple

import conv
from conv import MAP, PATCH, ConvNetwork, ConvPass
from digits import Network, Pass
from lessonkit.charts.canvas import RIGHT, Canvas, Point, first_of
from lessonkit.charts.colors import BLUE, GREEN, GREY, INK, ORANGE, RED, RULE, pale, signed
from lessonkit.charts.networks import column, draw_wires, wires_of
from lessonkit.text import terminal
from raster import Color, Rect
from squash import best

MOST_BARS, MOST_NEURONS = 10, 32
MOST_FILTERS, ACROSS = 32, 4
CELL, TILE = 48, 60  # pixels along the side of a number's square, and of a small picture
MEANINGS = [("ink counts for", BLUE), ("ink counts against", RED), ("a sum above 0", GREEN)]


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
    names, answer = canvas.names(classes, 8), best(chances)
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


class Stop(NamedTuple):
    """One filter at one place on its way over a picture."""

    pixels: bytes
    weights: Sequence[float]
    bias: float
    place: int

    def sums(self) -> conv.Map:
        """The filter's sum at every place."""
        return conv.slide(conv.patches_of(self.pixels), self.weights, self.bias)

    def grids(self) -> dict[str, Sequence[float]]:
        """The 25 pixels under the filter, its 25 weights, and their products."""
        patch = dict(conv.patches_of(self.pixels)[self.place])
        inks = [patch.get(spot, 0.0) for spot in range(PATCH * PATCH)]
        products = [ink * weight for ink, weight in zip(inks, self.weights)]
        return {"pixels": inks, "weights": self.weights, "products": products}

    def working(self) -> str:
        """How the products become a number on the map."""
        total = self.sums()[self.place]
        added = f"The 25 products add up to about {round(total, 2) - round(self.bias, 2):.2f}."
        kept = "keeps it" if total > 0 else "makes it 0"
        return f"{added} With the bias, {self.bias:.2f}, the sum is {total:.2f}. ReLU {kept}."


def strongest(net: ConvNetwork, pixels: bytes) -> int:
    """The filter that has the largest sum anywhere on this picture."""
    return best([max(found) for found in net.forward(pixels).maps])


def draw_framed(canvas: Canvas, left: int, top: int, cell: int, stop: Stop) -> None:
    """The picture, with a frame round the pixels that the filter is on."""
    down, across = divmod(stop.place, MAP)
    x, y = left + across * cell, top + down * cell
    canvas.digit(left, top, stop.pixels, cell)
    canvas.outline(Rect(x, y, x + PATCH * cell, y + PATCH * cell), ORANGE, 4)


def draw_grid(canvas: Canvas, left: int, top: int, name: str, stop: Stop) -> None:
    """One of a stop's three grids, with each number on its colour."""
    numbers, largest = stop.grids()[name], max(map(abs, stop.weights)) or 1
    inked = [pale(INK, 0.4 * x) for x in numbers]
    colors = inked if name == "pixels" else [signed(0.6 * x / largest) for x in numbers]
    canvas.label((left + PATCH * CELL / 2, top - 16), name)
    canvas.tile(left, top, colors, CELL)
    for spot, x in enumerate(numbers):
        at = left + (spot % PATCH + 0.5) * CELL, top + (spot // PATCH + 0.5) * CELL
        figure = f"{x:.2f}".replace("0.", ".") if abs(x) < 0.995 else f"{x:.1f}"[:4].rstrip(".")
        canvas.label(at, figure if x else "0", INK if x else GREY)


def fired(numbers: Sequence[float], largest: float) -> list[Color]:
    """A map's colours: paper for 0 or less, and more green as a number grows."""
    return [pale(GREEN, z / largest if z > 0 else 0) for z in numbers]


def draw_map(
    canvas: Canvas, left: int, top: int, cell: int, stop: Stop, visited: Container[int]
) -> None:
    """The filter's map as far as it has been, with a frame round the place where it is."""
    sums, (down, across) = stop.sums(), divmod(stop.place, MAP)
    colors = [color if at in visited else RULE for at, color in enumerate(fired(sums, max(sums)))]
    x, y = left + across * cell, top + down * cell
    canvas.tile(left, top, colors, cell)
    canvas.outline(Rect(x, y, x + cell, y + cell), ORANGE, 4)


def at_work(pixels: bytes, classes: Sequence[str], net: ConvNetwork, seen: ConvPass) -> Canvas:
    """One filter where its sum is largest. Below that, the chances and every filter's map."""
    (rows, biases), f = net.layers[0], strongest(net, pixels)
    shown, stop = rows[:MOST_FILTERS], Stop(pixels, rows[f], biases[f], best(seen.maps[f]))
    down = -(-len(shown) // ACROSS)
    canvas = Canvas(1480, max(840, 590 + 70 * down), f"Filter {f} looks at one place")
    canvas.label((149, 74), "the picture")
    draw_framed(canvas, 30, 91, 17, stop)
    for left, name, sign in zip((328, 620, 912), stop.grids(), "x= "):
        draw_grid(canvas, left, 90, name, stop)
        canvas.label((left + 266, 210), sign, size=4)
    canvas.label((1330, 74), "the filter's map")
    draw_map(canvas, 1210, 90, 24, stop, range(MAP * MAP))
    for x in (280, 1163):
        canvas.arrow((x, 210), (x + 34, 210), GREY)
    canvas.label((740, 362), stop.working())

    title = "Every filter does that at all 100 places" + first_of(len(shown), len(rows))
    canvas.label((740, 440), title, size=3)
    canvas.label((149, 494), "the chances")
    names, largest = canvas.names(classes, 7), max(seen.kept)
    for line, k in enumerate(shown_classes(seen.chances)):
        canvas.label((96, 526 + 26 * line), names[k], align=RIGHT)
        draw_bar(canvas, (106, 526 + 26 * line), seen.chances[k], 110, k == best(seen.chances))
    for f, row in enumerate(shown):
        left, top = 370 + f % ACROSS * 280, 514 + f // ACROSS * 70
        heaviest = max(map(abs, row)) or 1
        tiles = [
            ("filter", [signed(w / heaviest) for w in row], PATCH),
            ("map", fired(seen.maps[f], largest), MAP),
            ("pooled", fired(seen.kept[f :: len(rows)], largest), MAP // 2),
        ]
        canvas.label((left - 10, top + TILE / 2), str(f), GREY, align=RIGHT)
        for k, (name, colors, side) in enumerate(tiles):
            canvas.tile(left + 70 * k, top, colors, TILE // side)
            canvas.label((left + 70 * k + TILE / 2, 494), name if f < ACROSS else "")
    canvas.legend((740, canvas.height - 32), MEANINGS)
    return canvas
