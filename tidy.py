"""Any picture of ink made 14 by 14, as the unit does it: crop, scale, centre.

    python tidy.py
    python tidy.py my-digit.png --shot tidied.png

The usual name for this step is preprocessing, or normalising.
"""

from __future__ import annotations

import math
import random
from collections.abc import Iterable, Sequence
from itertools import accumulate

# A picture is a list of rows, and each row holds numbers from 0 (paper) to 255 (ink).
# A tidied one is one long row of 196 such numbers.
Picture = Sequence[bytes]
SIDE = 14  # pixels along the side of a tidied picture
BOX = 10  # pixels along the longer side of the ink in it


def rows_of(whole: bytes, width: int = SIDE) -> Picture:
    """Cut one long row of pixels into a picture's rows."""
    return [whole[at : at + width] for at in range(0, len(whole), width)]


def columns(picture: Picture) -> Picture:
    """The same picture, read column by column.

    >>> columns(rows_of(b"abcdef", 3))
    [b'ad', b'be', b'cf']
    """
    whole, width = b"".join(picture), len(picture[0])
    return [whole[x::width] for x in range(width)]


def longer_side(picture: Picture) -> int:
    """The width or the height, whichever is more."""
    return max(len(picture), len(picture[0]))


def crop(picture: Picture) -> Picture:
    """The smallest rectangle that holds all the ink. There must be some.

    >>> [list(row) for row in crop([bytes([0, 0, 0]), bytes([0, 9, 5])])]
    [[9, 5]]
    """
    ys = [y for y, row in enumerate(picture) if any(row)]
    xs = [x for x, column in enumerate(columns(picture)) if any(column)]
    return [row[xs[0] : xs[-1] + 1] for row in picture[ys[0] : ys[-1] + 1]]


def balance(lines: Picture) -> float:
    """The centre of the ink: the place where these rows, or columns, would balance.

    >>> balance([bytes([30]), bytes([10])])
    0.75
    """
    amounts = [sum(line) for line in lines]  # sum() is safe here: whole numbers add exactly
    return sum(k * amount for k, amount in enumerate(amounts)) / sum(amounts) + 0.5


def resample(line: Sequence[float], edges: Sequence[float]) -> list[float]:
    """Cut a line of pixels at these edges, and add up the ink in each piece.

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

    >>> list(sixteen_greys([-40, 15.9, 16, 250, 300]))
    [0, 0, 17, 255, 255]
    """
    return bytes([0 if ink < 16 else 255 if ink >= 240 else int(ink / 16) * 17 for ink in values])


def view(picture: Picture, x: float, y: float, step: float) -> bytes:
    """A 14 by 14 picture with (x, y) in its middle. Each new pixel is `step` old pixels wide."""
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


# ---- Beyond the unit: a drawing made like the pictures that a network learned from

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

    def smear(lines: Picture) -> Picture:  # each pixel takes its neighbour's ink, if that is more
        pairs = [zip(line + bytes(1), bytes(1) + line) for line in lines]
        return [bytes([a if a > b else b for a, b in line]) for line in pairs]

    return columns(smear(columns(smear(picture))))


def thicken(picture: Picture, mean_ink: float) -> Picture:
    """Make thin lines wider, until the drawing has about as much ink as a training picture."""
    wanted, share = max(mean_ink, LEAST_INK), ink_share(picture)
    for _ in range(longer_side(crop(picture)) // 6):  # with more, a 1 would become a block
        if share >= wanted:
            break
        wider = widen(picture)
        wider_share = ink_share(wider)
        if wider_share - wanted > wanted - share:
            break
        picture, share = wider, wider_share
    return picture


def upright(picture: Picture) -> Picture:
    """The ink with its slant taken out: each row slides sideways, until the whole stands straight.

    >>> [list(row) for row in crop(upright([bytes([0, 9]), bytes([9, 0])]))]
    [[9], [9]]
    """
    middle = balance(picture) - 0.5
    rows = [(y - middle, row) for y, row in enumerate(picture)]
    lean = math.fsum(down * sum([x * ink for x, ink in enumerate(row)]) for down, row in rows)
    height = math.fsum(down * down * sum(row) for down, row in rows)
    slant = max(-1, min(lean / height, 1)) if height else 0  # pixels across for each pixel down
    slides = [round(-slant * y) for y in range(len(picture))]
    least, most = min(slides), max(slides)
    return [bytes(k - least) + row + bytes(most - k) for k, row in zip(slides, picture)]


def stretch(picture: Picture) -> Picture:
    """The ink made as wide as it is tall, as the makers of some data sets did with theirs.

    >>> [list(row) for row in stretch([bytes([0, 9]), bytes([0, 5])])]
    [[9, 9], [5, 5]]
    """
    box = crop(picture)
    side = longer_side(box)

    def longer(lines: Picture) -> Picture:  # some lines are repeated, until there are enough
        return [lines[k * len(lines) // side] for k in range(side)]

    return columns(longer(columns(longer(box))))


def spread(lines: Picture) -> float:
    """How far the ink usually lies from where it balances: its standard deviation.

    >>> spread([bytes([9]), bytes([0]), bytes([9])])
    1.0
    """
    middle, amounts = balance(lines) - 0.5, [sum(line) for line in lines]
    squares = math.fsum((k - middle) * (k - middle) * ink for k, ink in enumerate(amounts))
    return math.sqrt(squares / sum(amounts))


def squared(ink: Picture, mean_ink: float) -> bytes:
    """Upright, stretched, thickened and 14 by 14, for a network whose pictures were all square.

    Stretching moves the strokes a little, and thick lines hide that. The size comes from how the
    ink is spread, so that one long tail does not make the rest of the digit small.
    """
    heavier = thicken(stretch(upright(ink)), 1.5 * mean_ink)
    across = columns(heavier)
    step = max(1, spread(across) + spread(heavier)) / 6  # a tidied digit spreads 3 pixels each way
    return view(heavier, balance(across), balance(heavier), step)


def inputs(ink: Picture, mean_ink: float, tidied: bool = True, stretched: bool = False) -> bytes:
    """A drawing as a network's inputs: 14 by 14, with lines as thick as in its examples."""
    if stretched and tidied:
        return squared(ink, mean_ink)
    heavier = thicken(ink, mean_ink)
    return tidy(heavier) if tidied else untidied(heavier)


# ---- More examples for free (data augmentation): a digit as another person might write it

Dots = list[tuple[float, float, float]]  # how far right of the middle, how far below, how much ink
MIDDLE = (SIDE - 1) / 2


def dots_of(pixels: bytes) -> Dots:
    """A dot for each pixel that has ink."""
    return [(at % SIDE - MIDDLE, at // SIDE - MIDDLE, ink) for at, ink in enumerate(pixels) if ink]


def moved(dots: Dots, rng: random.Random, shift: float) -> Dots:
    """Dots stretched, then turned, then shifted, each by a small random amount."""
    turn = rng.uniform(-0.2, 0.2)  # in radians: up to 11 degrees
    wide, tall = rng.uniform(0.88, 1.12), rng.uniform(0.88, 1.12)
    right, down = rng.uniform(-shift, shift), rng.uniform(-shift, shift)
    cos, sin = math.cos(turn), math.sin(turn)
    sized = [(x * wide, y * tall, ink * wide * tall) for x, y, ink in dots]
    return [(x * cos - y * sin + right, x * sin + y * cos + down, ink) for x, y, ink in sized]


def bent(dots: Dots, rng: random.Random) -> Dots:
    """Slant and curve the dots, and make their ink darker or paler."""
    slant, bow, sag = rng.uniform(-0.3, 0.3), rng.uniform(-0.04, 0.04), rng.uniform(-0.04, 0.04)
    pen = rng.uniform(0.9, 1.6)
    # In a digit, y * y is about 8 on average, and x * x about 4. So it stays in the middle.
    return [
        (x + slant * y + bow * (y * y - 8), y + sag * (x * x - 4), ink * pen) for x, y, ink in dots
    ]


def drawn(dots: Dots, faint: float = 0.0) -> bytes:
    """Dots as pixels again. The four nearest pixels share a dot's ink, and each loses `faint`."""
    amounts = [-faint] * (SIDE * SIDE)
    for across, down, ink in dots:
        x, y = MIDDLE + across, MIDDLE + down
        if 0 <= x < SIDE - 1 and 0 <= y < SIDE - 1:
            column, row = int(x), int(y)
            corner, right, below = row * SIDE + column, x - column, y - row
            amounts[corner] += ink * (1 - right) * (1 - below)
            amounts[corner + 1] += ink * right * (1 - below)
            amounts[corner + SIDE] += ink * (1 - right) * below
            amounts[corner + SIDE + 1] += ink * right * below
    return sixteen_greys(amounts)


def jiggle(pixels: bytes, rng: random.Random) -> bytes:
    """The same digit, stretched, turned and shifted a little."""
    return drawn(moved(dots_of(pixels), rng, shift=0.5))


def distort(pixels: bytes, rng: random.Random) -> bytes:
    """A stronger jiggle, which also bends the digit and changes its pen. conv.py gains from it."""
    return drawn(moved(bent(dots_of(pixels), rng), rng, shift=0.9), faint=rng.uniform(0, 60))


if __name__ == "__main__":
    from lessonkit.commands import run

    run("tidy")
