"""Any picture of ink made 14 by 14, as the unit does it: crop, scale, centre.

    python tidy.py
    python tidy.py my-digit.png --shot tidied.png

A picture is a list of rows, and each row holds numbers from 0 (paper) to 255 (ink).
A tidied one is a single run of 196 such numbers, top row first.
"""

from __future__ import annotations

import math
import random
from collections.abc import Iterable, Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from lessonkit import Picture, chart, cli, datasets, flags, ink, pictures, progress, terminal
from lessonkit.figures import reading
from lessonkit.grids import columns, longer_side, rows

SIDE = 14  # pixels along the side of a tidied picture
BOX = 10  # pixels along the longer side of the ink in it


def crop(picture: Picture) -> Picture:
    """The smallest rectangle that holds all the ink. There must be some.

    >>> [list(row) for row in crop([bytes([0, 0, 0]), bytes([0, 9, 5])])]
    [[9, 5]]
    """
    ys = [y for y, row in enumerate(picture) if any(row)]
    xs = [x for x, column in enumerate(columns(picture)) if any(column)]
    return [row[xs[0] : xs[-1] + 1] for row in picture[ys[0] : ys[-1] + 1]]


def balance(lines: Picture) -> float:
    """How far down the rows, or along the columns, the ink would balance on a ruler.

    >>> balance([bytes([30]), bytes([10])])
    0.75
    """
    amounts = [sum(line) for line in lines]  # sum() is safe here: whole numbers add exactly
    return sum(k * amount for k, amount in enumerate(amounts)) / sum(amounts) + 0.5


def resample(line: Sequence[float], edges: Sequence[float]) -> list[float]:
    """The ink between each edge and the next. An edge inside a pixel splits its ink.

    >>> resample([10, 20], [-1, 0.5, 2])
    [5.0, 25.0]
    """
    before = [0, *accumulate(line)]  # the ink before each pixel, and lastly all of it
    left_of = []
    for edge in edges:
        if edge <= 0:
            left_of.append(before[0])
        elif edge >= len(line):
            left_of.append(before[-1])
        else:
            pixel = int(edge)
            left_of.append(before[pixel] + (edge - pixel) * line[pixel])
    return [b - a for a, b in zip(left_of, left_of[1:])]


def sixteen_greys(values: Iterable[float]) -> bytes:
    """Each amount of ink as one of 0, 17, 34 ... 255. The faintest sixteenth becomes paper.

    >>> list(sixteen_greys([15.9, 16, 250, 300]))
    [0, 17, 255, 255]
    """
    return bytes([255 if value >= 240 else int(value / 16) * 17 for value in values])


def view(picture: Picture, x: float, y: float, step: float) -> bytes:
    """A 14 by 14 view with (x, y) in its very middle, each pixel covering `step` old ones."""
    across = [x + (k - SIDE / 2) * step for k in range(SIDE + 1)]
    down = [y + (k - SIDE / 2) * step for k in range(SIDE + 1)]
    narrow = [resample(row, across) for row in picture]
    small = [resample(column, down) for column in zip(*narrow)]
    area = step * step
    return sixteen_greys([value / area for row in zip(*small) for value in row])


def tidy(picture: Picture) -> bytes:
    """Cropped to its ink, scaled to 10 pixels, and with its centre of ink in the middle.

    >>> dash = tidy([bytes([0, 255, 255, 255, 255, 255, 0, 0])])
    >>> [y for y, row in enumerate(rows_of(dash)) if any(row)], list(rows_of(dash)[6][:4])
    ([6, 7], [0, 0, 255, 255])
    """
    if not any(map(any, picture)):
        return bytes(SIDE * SIDE)
    box = crop(picture)
    return view(box, balance(columns(box)), balance(box), longer_side(box) / BOX)


def untidied(picture: Picture) -> bytes:
    """The whole page made 14 by 14, with the ink left wherever it was."""
    return view(picture, len(picture[0]) / 2, len(picture) / 2, longer_side(picture) / SIDE)


def rows_of(pixels: bytes) -> Picture:
    """A tidied picture cut back into rows."""
    return rows(pixels, SIDE)


# ---- Beyond the unit: a thin pen made heavier, and a digit moved a little

LEAST_INK = 0.12  # a share of the square; lines with less fade away when they are made small


def ink_share(picture: Picture) -> float:
    """How much of the 14 by 14 square this ink will cover once it is tidied."""
    step = longer_side(crop(picture)) / BOX
    return sum(map(sum, picture)) / 255 / (step * SIDE) ** 2


def widen(picture: Picture) -> Picture:
    """The same drawing with a pen one pixel wider: ink spreads to the right and downward.

    >>> [list(row) for row in widen([bytes([9, 0])])]
    [[9, 9, 0], [9, 9, 0]]
    """

    def spread(lines: Picture) -> Picture:  # each pixel takes its neighbour's ink, if that is more
        return [bytes(map(max, line + bytes(1), bytes(1) + line)) for line in lines]

    return columns(spread(columns(spread(picture))))


def thicken(picture: Picture, mean_ink: float) -> Picture:
    """Widen a thin pen until the ink is as near as it gets to a training picture's share."""
    wanted, share = max(mean_ink, LEAST_INK), ink_share(picture)
    for _ in range(longer_side(crop(picture)) // 6):  # any more, and a 1 would become a slab
        if share >= wanted:
            break
        wider = widen(picture)
        wider_share = ink_share(wider)
        if wider_share - wanted > wanted - share:
            break
        picture, share = wider, wider_share
    return picture


def jiggle(pixels: bytes, rng: random.Random) -> bytes:
    """The same digit as another hand might write it: turned, stretched and shifted a little."""
    turn = rng.uniform(-0.2, 0.2)  # in radians: up to 11 degrees
    wide, tall = rng.uniform(0.88, 1.12), rng.uniform(0.88, 1.12)
    middle = (SIDE - 1) / 2
    to_x, to_y = middle + rng.uniform(-0.5, 0.5), middle + rng.uniform(-0.5, 0.5)
    cos, sin = math.cos(turn), math.sin(turn)
    moved = [0.0] * (SIDE * SIDE)
    for at, value in enumerate(pixels):
        if value:
            across, down = (at % SIDE - middle) * wide, (at // SIDE - middle) * tall
            x, y = to_x + across * cos - down * sin, to_y + across * sin + down * cos
            if 0 <= x < SIDE - 1 and 0 <= y < SIDE - 1:  # the four nearest pixels share its ink
                corner, right, below = int(y) * SIDE + int(x), x % 1, y % 1
                amount = value * wide * tall
                moved[corner] += amount * (1 - right) * (1 - below)
                moved[corner + 1] += amount * right * (1 - below)
                moved[corner + SIDE] += amount * (1 - right) * below
                moved[corner + SIDE + 1] += amount * right * below
    return sixteen_greys(moved)


# ---- Whole data sets, tidied for digits.py. You can skip this part until you get there


class Example(NamedTuple):
    """A tidied picture, the number of its class, and where it came from."""

    pixels: bytes
    label: int
    name: str = ""


def examples(found: Iterable[datasets.Raw], mean_ink: float) -> list[Example]:
    """A data set's pictures, each given the treatment that its kind needs."""
    ready = []
    for picture, label, name, kind in found:
        if kind == datasets.PICTURE_FILE:
            picture = thicken(picture, mean_ink)
        pixels = b"".join(picture) if kind == datasets.TIDIED else tidy(picture)
        ready.append(Example(pixels, label, name))
    return ready


def training_examples(lot: datasets.Lot) -> tuple[list[Example], float]:
    """The examples to learn from, and their mean share of ink before any thickening."""
    if lot.kind == datasets.PICTURE_FILE:
        found = list(lot)
        mean_ink = math.fsum(ink_share(raw.picture) for raw in found) / len(found)
        return examples(progress.watched(found, "tidying"), mean_ink), mean_ink
    ready = examples(lot, 0)
    return ready, sum(sum(one.pixels) for one in ready) / (255 * SIDE * SIDE * len(ready))


def load(
    data: Path | None, classes: Sequence[str], count: int, tests: int = flags.ALL
) -> tuple[list[Example], list[Example], list[str], float]:
    """Examples to train on, examples to test on, their classes' names, and the mean ink."""
    split = datasets.for_training(data, classes, count)
    training, mean_ink = training_examples(split.train)
    return training, examples(split.test.some(tests), mean_ink), split.classes, mean_ink


def show(file: Path | None = None, shot: Path | None = None) -> None:
    """One picture merely made small, beside the same picture tidied."""
    file = file or pictures.SAMPLES / "corner.png"
    with pictures.named(file):
        page = pictures.read(file)
        before = untidied(thicken(ink.find(page, whole_page=True), LEAST_INK))
        after = tidy(thicken(ink.find(page), LEAST_INK))
    print(terminal.side_by_side([f"{file.name}, made small", "tidied"], [before, after]))
    if shot:
        chart.write(reading.before_and_after(before, after), shot)


FLAGS = {
    "file": flags.bare(flags.path("a picture of your own"), "?"),
    "shot": flags.SHOT,
}
MODES: cli.Modes = {"show": show}

if __name__ == "__main__":
    cli.run(__doc__, FLAGS, MODES, bare="show")
