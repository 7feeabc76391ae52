"""Stage 3: remove boxes, grids of boxes and answer lines."""

from __future__ import annotations

from lessonkit.pages.blobs import Blob, blobs
from lessonkit.pages.lines import SHORTEST, WHOLE, lines_down, without
from lessonkit.pages.marks import usual_height
from lessonkit.pages.sheet import Sheet
from lessonkit.pictures.grids import ranked
from tidy import columns

ANSWER_LINE = 1.5  # a level line this many times as long as a digit is tall is no part of one
HOLLOW = 0.45  # a box inks less than this share of its area; a fat 0 has straight lines in it too
SQUARE = 0.92  # of its usual width: a box is nowhere narrower


def is_round(blob: Blob) -> bool:
    """Does it narrow anywhere, as a 0 or an 8 does and a box does not?"""
    starts = {y: start for y, start, _ in reversed(blob.runs)}
    widths = list({y: end - starts[y] for y, _, end in blob.runs}.values())
    skip = len(widths) // 7
    return ranked(widths[skip : len(widths) - skip], 0.05) < SQUARE * ranked(widths)


def unboxed(sheet: Sheet) -> Sheet:
    """A sheet without them. Each is sought in its own blob, so that a small box is found too."""
    found = blobs(sheet.ink, sheet.trace)
    usual, clean = usual_height(found), [bytearray(row) for row in sheet.ink]
    for blob in found:
        if blob.width < SHORTEST:
            continue
        ink, length = blob.alone(sheet.ink), max(SHORTEST, min(blob.width, blob.height)) * 3 // 4
        across = lines_down(columns(ink), sheet.trace, length)
        sides = [line for line in across if line.height >= WHOLE * blob.width]
        hollow = blob.area() < HOLLOW * blob.width * blob.height
        down = lines_down(ink, sheet.trace, length) if hollow and len(sides) > 1 else []
        down = [line for line in down if line.height >= WHOLE * blob.height]
        if len(down) < 2 or (blob.width < 2 * blob.height and is_round(blob)):
            least = ANSWER_LINE * max(usual, blob.height)
            sides, down = [line for line in across if line.height >= least], []
        if sides:
            ink, (x0, y0, _, _) = without(ink, sides, down), blob.box
            for y, start, end in blob.runs:
                clean[y][start:end] = ink[y - y0][start - x0 : end - x0]
    return sheet._replace(ink=list(map(bytes, clean)))
