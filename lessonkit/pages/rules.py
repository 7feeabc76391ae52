"""Stage 2: remove the paper's ruling: lines, squares and margins."""

from __future__ import annotations

from collections.abc import Sequence

from lessonkit.pages.blobs import Blob, blobs, joined
from lessonkit.pages.lines import SHORTEST, WHOLE, lines_down, without
from lessonkit.pages.sheet import Sheet
from lessonkit.pictures import grids
from lessonkit.pictures.grids import ranked, rim
from tidy import Picture, columns, longer_side

EDGE_TO_EDGE = 0.97  # a line that covers this share of it leaves the picture at both ends
HEAVIER = 2  # a line with this many times the ink of a rule was drawn by the pen
RULING = 4  # this many lines across much of a page are its ruling, wherever they end


def trimmed(sheet: Sheet) -> Sheet:
    """A sheet without a line all along an edge, as is left when a box is cut out of a form."""
    if max(rim(sheet.ink)) < sheet.floor:
        return sheet
    ink, most = list(sheet.ink), min(len(sheet.ink), len(sheet.ink[0])) // 16
    for _ in range(4):
        full = [ranked(row, 1 - EDGE_TO_EDGE) >= sheet.floor for row in ink[:most]]
        # Writing that is cropped tightly may have such a line, but it reaches the other edge too.
        if any(full) and max(ink[-1][most:-most]) < sheet.floor:
            depth = max(y for y in range(most) if full[y]) + 2
            ink[:depth] = [bytes(len(ink[0]))] * depth
        ink = list(grids.turned(ink))
    return sheet._replace(ink=ink)


def unruled(sheet: Sheet, as_one: bool) -> Sheet:
    """A sheet without its ruling. If the writing is to be one, a rule must leave the page."""
    if sheet.drawn:
        return sheet
    ink = (sheet := trimmed(sheet)).ink
    if as_one and max(rim(ink)) < sheet.trace:
        return sheet
    length, turned = max(SHORTEST, longer_side(ink) // 10), columns(ink)
    across = [s for s in lines_down(turned, sheet.trace, length) if s.height > len(turned) / 3]
    longest = max((line.height for line in across), default=0)
    rules = [line for line in across if line.height >= WHOLE * longest]
    if as_one or len(rules) < RULING or longest < longer_side(ink) / 4:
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
