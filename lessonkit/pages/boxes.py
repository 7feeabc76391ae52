"""Stage 3: remove boxes, grids of boxes and answer lines."""

from __future__ import annotations

from lessonkit.pages.blobs import Blob, blobs
from lessonkit.pages.lines import SHORTEST, WHOLE, lines_down, without
from lessonkit.pages.marks import usual_height
from lessonkit.pages.sheet import Sheet
from lessonkit.pictures.grids import ranked
from tidy import columns

ANSWER_LINE = 1.5  # a level line this many times as long as a digit is tall is no part of one
WIDEST = 2.2  # of its height: no digit is wider
HOLLOW = 0.45  # a box inks less than this share of its area; a fat 0 has straight lines in it too
SQUARE = 0.92  # of its usual width: a box is nowhere narrower


def is_round(blob: Blob) -> bool:
    """Does it narrow anywhere, as a 0 or an 8 does and a box does not?"""
    starts = {y: start for y, start, _ in reversed(blob.runs)}
    widths = list({y: end - starts[y] for y, _, end in blob.runs}.values())
    skip = len(widths) // 7
    return ranked(widths[skip : len(widths) - skip], 0.05) < SQUARE * ranked(widths)


def is_one_digit(blob: Blob, across: list[Blob], down: list[Blob], rest: list[Blob]) -> bool:
    """Are the lines found in a blob a digit's own strokes, given the rest of the ink in its box?"""
    widest = max((other.width for other in rest), default=0)
    if down:  # a square 8 is like two empty boxes, one on the other
        empty = all(other.span < blob.width / 3 for other in rest)
        return (len(across), len(down)) == (3, 2) and blob.width < blob.height and empty
    # An answer line lies under the writing, and sticks out from it. The foot of a 2 does not.
    under = any(line.box.x1 > 0.8 * blob.height for line in across)
    return blob.width < WIDEST * blob.height and (not under or widest > 0.7 * blob.width)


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
        if not sides:
            continue
        ink, (x0, y0, _, _) = without(ink, sides, down), blob.box
        rest = blobs(ink, sheet.trace) + [other for other in found if blob.holds(other)]
        if not is_one_digit(blob, sides, down, rest):
            for y, start, end in blob.runs:
                clean[y][start:end] = ink[y - y0][start - x0 : end - x0]
    return sheet._replace(ink=list(map(bytes, clean)))
