"""A photo turned the way that the camera was held."""

from __future__ import annotations

import contextlib
import struct

import tidy
from tidy import Picture


def orientation(exif: bytes) -> int:
    """How the camera was held, from 1 (upright) to 8, as EXIF tag 0x0112 says."""
    order = "<" if exif.startswith(b"II") else ">"
    with contextlib.suppress(struct.error):  # no EXIF, or a broken one: leave it as it is
        (first,) = struct.unpack_from(order + "I", exif, 4)
        (count,) = struct.unpack_from(order + "H", exif, first)
        for at in range(first + 2, first + 2 + 12 * count, 12):
            tag, _, _, value = struct.unpack_from(order + "HHIH", exif, at)
            if tag == 0x0112:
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
