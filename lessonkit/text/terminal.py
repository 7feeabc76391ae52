"""Pictures, bars and tables as plain text, for any console."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence

SHADES = " .:-=+*#@"


def framed(pixels: bytes) -> list[str]:
    """A square picture in a frame. Each pixel is two characters, which makes it about square.

    >>> framed(bytes([0, 255, 128, 0]))
    ['+----+', '|  @@|', '|==  |', '+----+']
    """
    side = math.isqrt(len(pixels))
    marks = [2 * SHADES[ink * len(SHADES) // 256] for ink in pixels]
    rows = ["|" + "".join(marks[at : at + side]) + "|" for at in range(0, len(marks), side)]
    edge = "+" + "--" * side + "+"
    return [edge, *rows, edge]


def beside(*blocks: Sequence[str]) -> str:
    """Blocks of lines, set next to one another."""
    widths = [max(map(len, block)) for block in blocks]
    return "\n".join(
        "  ".join(line.ljust(width) for line, width in zip(lines, widths)).rstrip()
        for lines in itertools.zip_longest(*blocks, fillvalue="")
    )


def side_by_side(titles: Sequence[str], pictures: Sequence[bytes]) -> str:
    """Pictures in a row, each under its title."""
    return beside(*([title, *framed(pixels)] for title, pixels in zip(titles, pictures)))


def likeliest(chances: Sequence[float], most: int) -> list[int]:
    """The classes with the largest chances, largest first."""
    return sorted(range(len(chances)), key=lambda k: -chances[k])[:most]


def reading(pixels: bytes, classes: Sequence[str], chances: Sequence[float], most: int) -> str:
    """What a network saw, beside a bar for each of its likeliest classes."""
    shown = range(len(classes)) if len(classes) <= most and most > 3 else likeliest(chances, most)
    width = max(len(classes[k]) for k in shown)
    bars = [
        f"{classes[k]:>{width}} {chances[k]:6.1%} {'#' * round(20 * chances[k])}" for k in shown
    ]
    return beside(framed(pixels), ["", *bars])


def table(rows: Sequence[Sequence[object]], most: int = 101) -> str:
    """Rows set out in columns: the first to the left, the others to the right.

    >>> table([["class", "count"], ["a", 5]]).splitlines()
    ['  class  count', '  a          5']
    """
    cells = [[str(cell) for cell in row] for row in rows[:most]]
    widths = [max(map(len, column)) for column in zip(*cells)]
    lines = [
        "  ".join(["", row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip()
        for row in cells
    ]
    return "\n".join(lines + ([f"  and {len(rows) - most:,} more"] if len(rows) > most else []))
