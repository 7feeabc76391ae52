"""Colour and transparency made into one grey, in which the ink still shows."""

from __future__ import annotations

import re
from itertools import compress

import tidy
from lessonkit.pictures import greys, grids

CLEARER = 1.5  # one colour alone is used if its edges are this many times as strong as the mix's


def grey_of(colors: list[bytes], width: int) -> bytes:
    """The brightness, unless the ink shows far better in one colour, as yellow does in blue."""
    if colors.count(colors[0]) == len(colors):
        return colors[0]
    step = width * (1 + len(colors[0]) // 100_000)
    starts = range(0, len(colors[0]), step)
    some = [b"".join([color[at : at + width] for at in starts]) for color in colors]
    edges = [edge(color, width) for color in some]
    if max(edges) > CLEARER * max(32, edge(brightness(some), width)):
        return colors[edges.index(max(edges))]
    return brightness(colors)


def edge(values: bytes, width: int) -> int:
    """The largest rise along a row, within about a pen's width."""
    rows, reach = tidy.rows_of(values, width), min(width, 2 + width // 200)
    return greys.extremes(greys.excess([row[reach:] + row[-reach:] for row in rows], rows))[1]


def brightness(colors: list[bytes]) -> bytes:
    """Red, green and blue mixed as the eye weighs them."""
    # The three shares of a pixel never pass 255, so whole channels add as long numbers.
    red, blue = ([round(share * value) for value in range(256)] for share in (0.299, 0.114))
    green = [value - r - b for value, r, b in zip(range(256), red, blue)]
    total = 0
    for channel, table in zip(colors, (red, green, blue)):
        total += int.from_bytes(channel.translate(bytes(table)), "little")
    return total.to_bytes(len(colors[0]), "little")


def flattened(grey: bytes, alpha: bytes, width: int) -> bytes:
    """A picture without its transparency. Whatever colour lay under clear pixels is ignored."""
    top = greys.extremes([alpha])[1]
    if top == 0:
        return bytes(len(grey))
    seen = alpha.translate(bytes(2 * value > top for value in range(256)))
    if 0 not in seen:
        return grey
    rows = [row for row in tidy.rows_of(seen, width) if 1 in row]
    box = len(rows) * (max(row.rfind(1) for row in rows) + 1 - min(row.find(1) for row in rows))
    visible = bytes(compress(grey, seen))
    is_sheet = 2 * len(visible) >= box
    low, high = greys.extremes([visible])
    if high - low < 64 or not (is_sheet or 255 in visible):
        return alpha.translate(grids.INVERT)  # all that can be seen is ink
    # Ink on a sheet of paper, or with white paint for an eraser: carry the paper on to the edges.
    paper = bytes([grids.ranked(visible[:: 1 + len(visible) // 10_000]) if is_sheet else 255])
    sheet = bytearray(grey)
    for run in re.finditer(b"\0+", seen):
        sheet[run.start() : run.end()] = paper * len(run[0])
    return bytes(sheet)
