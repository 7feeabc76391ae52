"""A decoded picture made into upright rows of grey, in which the ink still shows."""

from __future__ import annotations

import contextlib
import re
import struct
from itertools import compress

import tidy
from lessonkit.pictures import grids
from tidy import Picture

CLEARER = 1.5  # one colour alone is used if its edges are this many times as strong as the mix's
FAINT_EDGE = 32  # of 255: a weaker edge may be noise, so one colour must beat this too
ONE_TONE = 64  # of 255: greys that differ by less are all ink, with no paper among them
ORIENTATION = 0x0112  # the EXIF tag that says how the camera was held


def grey_of(colors: list[bytes], width: int) -> bytes:
    """The brightness, unless the ink shows far better in one colour, as yellow does in blue."""
    if colors.count(colors[0]) == len(colors):
        return colors[0]
    step = width * (1 + len(colors[0]) // 100_000)
    starts = range(0, len(colors[0]), step)
    some = [b"".join([color[at : at + width] for at in starts]) for color in colors]
    edges = [edge(color, width) for color in some]
    if max(edges) > CLEARER * max(FAINT_EDGE, edge(brightness(some), width)):
        return colors[edges.index(max(edges))]
    return brightness(colors)


def edge(values: bytes, width: int) -> int:
    """The largest rise along a row, within about a pen's width."""
    rows, reach = tidy.rows_of(values, width), min(width, 2 + width // 200)
    return grids.extremes(grids.excess([row[reach:] + row[-reach:] for row in rows], rows))[1]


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
    top = grids.extremes([alpha])[1]
    if top == 0:
        return bytes(len(grey))
    seen = alpha.translate(bytes(2 * value > top for value in range(256)))
    if 0 not in seen:
        return grey
    rows = [row for row in tidy.rows_of(seen, width) if 1 in row]
    box = len(rows) * (max(row.rfind(1) for row in rows) + 1 - min(row.find(1) for row in rows))
    visible = bytes(compress(grey, seen))
    is_sheet = 2 * len(visible) >= box
    low, high = grids.extremes([visible])
    if high - low < ONE_TONE or not (is_sheet or 255 in visible):
        return alpha.translate(grids.INVERT)  # all that can be seen is ink
    # Ink on a sheet of paper, or with white paint for an eraser: carry the paper on to the edges.
    paper = bytes([grids.ranked(visible[:: 1 + len(visible) // 10_000]) if is_sheet else 255])
    sheet = bytearray(grey)
    for run in re.finditer(b"\0+", seen):
        sheet[run.start() : run.end()] = paper * len(run[0])
    return bytes(sheet)


def orientation(exif: bytes) -> int:
    """How the camera was held, from 1 (upright) to 8, as a photo's EXIF data says."""
    order = "<" if exif.startswith(b"II") else ">"
    with contextlib.suppress(struct.error):  # no EXIF, or a broken one: leave it as it is
        (first,) = struct.unpack_from(order + "I", exif, 4)
        (count,) = struct.unpack_from(order + "H", exif, first)
        for at in range(first + 2, first + 2 + 12 * count, 12):
            tag, _, _, value = struct.unpack_from(order + "HHIH", exif, at)
            if tag == ORIENTATION:
                return int(value)
    return 1


def upright(grey: bytes, width: int, turn: int) -> Picture:
    """The rows of a picture, turned the way that its EXIF orientation asks."""
    rows = tidy.rows_of(grey, width)
    if turn in (5, 6, 7, 8):
        rows = tidy.columns(rows)
    if turn in (2, 3, 6, 7):
        rows = [row[::-1] for row in rows]
    return rows[::-1] if turn in (3, 4, 7, 8) else rows
