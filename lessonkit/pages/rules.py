"""Stage 2: remove what was printed on the paper: rules, squares, margins, boxes, answer lines."""

from __future__ import annotations

from collections.abc import Sequence

from lessonkit.pages.blobs import Blob, blobs, joined
from lessonkit.pages.lines import lines_down, rubbed_out
from lessonkit.pages.marks import usual_height
from lessonkit.pages.paper import Sheet
from lessonkit.pictures.grids import ranked, rim
from tidy import Picture, columns, longer_side

SHORTEST = 32  # pixels: no rule, and no side of a box, is shorter
WHOLE = 0.8  # a line that covers this share of a page, or of a box, runs from side to side
EDGE_TO_EDGE = 0.97  # and one that covers this share leaves the picture at both ends
HEAVIER = 2  # a line with this many times the ink of a rule was drawn by the pen
RULING = 4  # this many lines across much of a page are its ruling, wherever they end
ANSWER_LINE = 1.5  # a level line this many times as long as a digit is tall is no part of one


def without(ink: Picture, across: Sequence[Blob], down: Sequence[Blob]) -> Picture:
    """The ink with lines of both directions rubbed out."""
    ink = rubbed_out(ink, down) if down else ink
    return columns(rubbed_out(columns(ink), across)) if across else ink


def unruled(sheet: Sheet, as_one: bool) -> Sheet:
    """A sheet without its ruling. If the writing is to be one, a rule must leave the page."""
    ink = sheet.ink
    if as_one and max(rim(ink)) < sheet.trace:
        return sheet
    length, turned = max(SHORTEST, longer_side(ink) // 10), columns(ink)
    across = [s for s in lines_down(turned, sheet.trace, length) if s.height > len(turned) / 3]
    longest = max((line.height for line in across), default=0)
    rules = [line for line in across if line.height >= WHOLE * longest]
    if as_one or len(rules) < RULING:
        rules = [line for line in across if line.height >= EDGE_TO_EDGE * len(turned)]
        if is_cropped(sheet, rules):
            return sheet
    top, foot = joined(rules).box[::2] if len(rules) >= RULING else (0, len(ink))
    heavy = HEAVIER * max(weight(line, turned) for line in rules)

    def is_margin(line: Blob) -> bool:  # or a side of the squares
        covered = min(line.box.y1, foot) - max(line.box.y0, top)
        light = covered >= WHOLE * (foot - top) and weight(line, ink) < heavy
        return light or line.height >= EDGE_TO_EDGE * len(ink)

    broken = [line for line in across if line not in rules and line.height > longest / 2]
    rules += [line for line in broken if weight(line, turned) < heavy]
    down = list(filter(is_margin, lines_down(ink, sheet.trace, length)))
    return sheet._replace(ink=without(ink, rules, down))


def weight(line: Blob, ink: Picture) -> int:
    """How much ink a line usually has in a row."""
    return ranked(sum(ink[y][start:end]) for y, start, end in line.runs[::4])


def is_cropped(sheet: Sheet, across: Sequence[Blob]) -> bool:
    """Might these few lines be the bars of writing that fills the picture?"""
    whole = len(sheet.ink) * len(sheet.ink[0])
    inner = [line for line in across if line.box.x0 > 0 and line.box.x1 < len(sheet.ink)]
    if len(inner) != 1:
        return not inner
    return any(blob.width * blob.height > WHOLE * whole for blob in blobs(sheet.ink, sheet.trace))


def is_round(blob: Blob) -> bool:
    """Does it narrow anywhere, as a 0 or an 8 does and a box does not?"""
    starts = {y: start for y, start, _ in reversed(blob.runs)}
    widths = list({y: end - starts[y] for y, _, end in blob.runs}.values())
    skip = len(widths) // 7
    return ranked(widths[skip : len(widths) - skip], 0.05) < 0.92 * ranked(widths)


def unboxed(sheet: Sheet) -> Sheet:
    """A sheet without boxes, grids of boxes and answer lines, each sought in its own blob."""
    found = blobs(sheet.ink, sheet.trace)
    usual, clean = usual_height(found), [bytearray(row) for row in sheet.ink]
    for blob in found:
        if blob.width < SHORTEST:
            continue
        ink, length = blob.alone(sheet.ink), max(SHORTEST, min(blob.width, blob.height)) * 3 // 4
        across = lines_down(columns(ink), sheet.trace, length)
        sides = [line for line in across if line.height >= WHOLE * blob.width]
        hollow = blob.area() < 0.45 * blob.width * blob.height  # a fat 0 has straight lines in it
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
