"""A picture of a convolutional network's filters at work on one digit."""

from __future__ import annotations

from collections.abc import Sequence

from conv import MAP, PATCH, ConvNetwork, ConvPass
from lessonkit.charts.canvas import (
    BLUE,
    GREEN,
    GREY,
    INK,
    PAPER,
    RED,
    RIGHT,
    Canvas,
    first_of,
    mix,
    signed,
)
from lessonkit.charts.reading import column, draw_bar, shown_classes
from tidy import rows_of

MOST_FILTERS = 32
TILE, GAP = 80, 8  # the side of each small picture, and the room between them
WIDE, TALL = 3 * (TILE + GAP) + 66, TILE + 2 * GAP  # one filter's three pictures, with its name
LEFT_EDGE, TOP = 370, 104


def at_work(pixels: bytes, classes: Sequence[str], net: ConvNetwork, seen: ConvPass) -> Canvas:
    """The digit and its chances; then each filter, where it fires, and what pooling keeps."""
    rows, kept = net.layers[0][0], seen.kept
    shown = min(len(rows), MOST_FILTERS)
    across = 1 if shown <= 3 else 2 if shown <= 12 else 3 if shown <= 18 else 4
    down = -(-shown // across)
    some = first_of(shown, len(rows))
    width, height = max(900, LEFT_EDGE + across * WIDE - 30), max(680, TOP + down * TALL + 60)
    canvas = Canvas(width, height, "Each filter looks at every place" + some)
    draw_answer(canvas, pixels, classes, seen.chances)

    edge = PATCH // 2  # a place is drawn on the pixel in the middle of its patch
    ghost = [
        mix(PAPER, INK, 0.2 * ink / 255)
        for row in rows_of(pixels)[edge:-edge]
        for ink in row[edge:-edge]
    ]
    strongest = max(kept) or 1
    for f, row in enumerate(rows[:shown]):
        left, top = LEFT_EDGE + f // down * WIDE, TOP + f % down * TALL
        largest = max(map(abs, row)) or 1
        fires = [mix(grey, GREEN, z / strongest) for grey, z in zip(ghost, seen.maps[f])]
        keeps = [mix(PAPER, GREEN, z / strongest) for z in kept[f :: len(rows)]]
        tiles = [
            ("filter", [signed(w / largest) for w in row], PATCH),
            ("fires", fires, MAP),
            ("pooled", keeps, MAP // 2),
        ]
        canvas.label((left - GAP, top + TILE / 2), f"f{f}", GREY, align=RIGHT)
        for k, (name, colors, side) in enumerate(tiles):
            canvas.tile(left + k * (TILE + GAP), top, colors, TILE // side)
            if top == TOP:
                canvas.label((left + k * (TILE + GAP) + TILE / 2, TOP - 20), name)
    key = [("ink counts for", BLUE), ("ink counts against", RED), ("a sum above 0", GREEN)]
    canvas.legend((width / 2, height - 28), [*key, ("the digit", mix(PAPER, INK, 0.2))])
    return canvas


def draw_answer(
    canvas: Canvas, pixels: bytes, classes: Sequence[str], chances: Sequence[float]
) -> None:
    """The picture, over a bar for each class."""
    canvas.label((160, TOP - 20), f"{len(pixels)} pixels")
    canvas.digit(48, TOP, pixels, 16)
    names, shown = canvas.names(classes, 8), shown_classes(chances)
    for k, at in zip(shown, column(120, len(shown), 350, 350 + 26 * len(shown))):
        canvas.label((110, at[1]), names[k], align=RIGHT)
        draw_bar(canvas, at, chances[k], 110, chances[k] == max(chances))
