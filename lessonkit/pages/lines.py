"""Finding straight lines that run down a picture, and rubbing them out from under the writing.

A line that runs across is found in the picture's columns.
"""

from __future__ import annotations

from collections.abc import Sequence

from lessonkit.pages.blobs import Blob, blobs
from lessonkit.pictures.greys import at_least
from lessonkit.pictures.grids import ranked
from tidy import Picture, columns, rows_of

SHORTEST = 32  # pixels: no rule, and no side of a box, is shorter
WHOLE = 0.8  # a line that covers this share of a page, or of a box, runs from side to side
TILT = 0.28  # a line may lean this far, about 15 degrees
THIN = 8  # a line is at least this many times as long as it is wide
CROSSED = 1.4  # where a line holds this many times its usual ink, the pen has been there


def lines_down(ink: Picture, floor: int, length: int) -> list[Blob]:
    """The thin lines that are straight for this many rows at a time.

    The picture is one number with a bit for each pixel, so that a shift moves all of it at once.
    """
    width, most = len(ink[0]), int(TILT * length)
    stride = width + most + 3
    text = bytes(stride - width).join(ink).translate(at_least(floor))
    inked = int(text, 2)
    inked |= inked << 1 | inked >> 1  # a line may waver by a pixel
    inked |= inked << stride | inked >> stride  # or have a small break
    found = 0
    for lean in range(-most, most + 1, 2):
        starts, shifts, rows = inked, [], 1
        while starts and rows < length:  # keep the pixels with twice as long a line after them
            more = min(rows, length - rows)
            shifts.append(more * stride + round(lean * more / length))
            starts &= starts >> shifts[-1]
            rows += more
        for shift in shifts:  # and from those, draw the lines again
            starts |= starts << shift
        found |= starts
    if not found:
        return []
    bits = f"{found:0{len(text)}b}".encode()[-len(text) :].replace(b"0", b"\0")
    lines = blobs([row[:width] for row in rows_of(bits, stride)], 1)
    return [line for line in lines if line.height >= THIN * (line.area() / line.height - 2)]


def rubbed_out(ink: Picture, lines: Sequence[Blob]) -> Picture:
    """The ink without these lines, except where a stroke crosses one or runs along it."""
    clean = [bytearray(row) for row in ink]
    for line in lines:
        runs = [(y, max(0, start - 1), end + 1) for y, start, end in line.runs]
        amounts = [sum(ink[y][start:end]) for y, start, end in runs]
        thinnest = {y: amount for amount, (y, _, _) in sorted(zip(amounts, runs), reverse=True)}
        third = len(runs) // 3 + 1  # light and focus change along a line
        for first in range(0, len(runs), third):
            most = CROSSED * ranked((thinnest[y] for y, _, _ in runs[first : first + third]), 0.4)
            for (y, start, end), amount in zip(runs[first : first + third], amounts[first:]):
                if amount <= most:
                    clean[y][start:end] = bytes(len(clean[y][start:end]))
    return list(map(bytes, clean))


def without(ink: Picture, across: Sequence[Blob], down: Sequence[Blob]) -> Picture:
    """The ink with lines of both directions rubbed out."""
    ink = rubbed_out(ink, down) if down else ink
    return columns(rubbed_out(columns(ink), across)) if across else ink
