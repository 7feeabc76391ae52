"""Stage 2: rub out what is printed on the paper: rules, squares, margins, boxes and answer lines.

Only lines that run down are looked for. A line that runs across is found in the picture's columns.
"""

from __future__ import annotations

from collections.abc import Sequence

from lessonkit.pages.blobs import STRIP, Blob, blobs, joined
from lessonkit.pages.marks import usual_height
from lessonkit.pages.paper import Scan
from lessonkit.pictures import grids
from lessonkit.pictures.grids import at_least, ranked, rim
from tidy import Picture, columns, longer_side, rows_of

# Any line.
SHORTEST = 32  # pixels: no rule, and no side of a box, is shorter
TILT = 0.28  # a line may lean this far, which is about 15 degrees
THIN = 8  # a line is at least this many times as long as it is wide
WHOLE = 0.8  # a line that covers this share of a page, or of a box, runs from side to side
UNTOUCHED = 0.4  # of a line: the pen has left at least this much of it alone
CROSSED = 1.4  # where a line holds this many times its usual ink, the pen has crossed it

# Rules.
STRAIGHT = 10  # a rule may bend, but it is straight for one part in this many of the page
ACROSS = 3  # a level rule crosses more than one part in this many of the page
RULING = 4  # this many long lines are the page's ruling, wherever they end
LONG = 1 / 4  # of the page's longer side: shorter lines may be the bars of a column of 7s
EDGE_TO_EDGE = 0.97  # a line that covers this share of the picture leaves it at both ends
HEAVIER = 2  # a line with this many times the ink of a rule was drawn by the pen
PEN_WIDE = 0.5  # of the pen's width: in a paint program, a line this thick is the pen's own
BRUSH = 1 / 80  # of its length: a thinner line may be a rule, even if the pen is as thin

# Boxes and answer lines.
ANSWER_LINE = 1.5  # a level line this many times as long as a digit is tall is no part of one
UNDER = 0.8  # of the writing's height: an answer line lies lower than this
FOOT = 0.7  # of a line's length: if the writing over it is wider, it is the foot of a 2
WIDEST = 2.2  # of its height: no digit is wider
SQUARE = 0.92  # of its usual width: a box is nowhere narrower
CORNERS = 7  # one part in this many of a box's height, at each end, may be narrow if it leans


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
            part = runs[first : first + third]
            most = CROSSED * ranked((thinnest[y] for y, _, _ in part), UNTOUCHED)
            for (y, start, end), amount in zip(part, amounts[first:]):
                if amount <= most:
                    clean[y][start:end] = bytes(len(clean[y][start:end]))
    return list(map(bytes, clean))


def without(ink: Picture, across: Sequence[Blob], down: Sequence[Blob]) -> Picture:
    """The ink with lines of both directions rubbed out."""
    ink = rubbed_out(ink, down) if down else ink
    return columns(rubbed_out(columns(ink), across)) if across else ink


def trimmed(scan: Scan) -> Scan:
    """A scan without a line along an edge, which is left when a box is cut out of a form."""
    if max(rim(scan.ink)) < scan.floor:
        return scan
    ink, most = list(scan.ink), int(STRIP * min(len(scan.ink), len(scan.ink[0])))
    for _ in range(4):
        full = [ranked(row, 1 - EDGE_TO_EDGE) >= scan.floor for row in ink[:most]]
        # Writing that is cropped tightly may have such a line, but it reaches the other edge too.
        if any(full) and max(ink[-1][most:-most]) < scan.floor:
            depth = max(y for y in range(most) if full[y]) + 2
            ink[:depth] = [bytes(len(ink[0]))] * depth
        ink = list(grids.turned(ink))
    return scan._replace(ink=ink)


def unruled(scan: Scan, as_one: bool) -> Scan:
    """A scan without its ruling. If the writing is one drawing, a rule must leave the page."""
    if scan.drawn:
        return scan
    ink = (scan := trimmed(scan)).ink
    if as_one and max(rim(ink)) < scan.trace:
        return scan
    length, turned = max(SHORTEST, longer_side(ink) // STRAIGHT), columns(ink)
    across = [s for s in lines_down(turned, scan.trace, length) if s.height > len(turned) / ACROSS]
    longest = max((line.height for line in across), default=0)
    rules = [line for line in across if line.height >= WHOLE * longest]
    if as_one or len(rules) < RULING or longest < LONG * longer_side(ink):
        rules = [line for line in across if line.height >= EDGE_TO_EDGE * len(turned)]
        if are_strokes(scan, rules, turned):
            return scan
    top, foot = joined(rules).box[::2] if len(rules) >= RULING else (0, len(ink))
    heavy = HEAVIER * max(weight(line, turned) for line in rules)

    def is_margin(line: Blob) -> bool:  # or a side of the squares
        covered = min(line.box.y1, foot) - max(line.box.y0, top)
        light = covered >= WHOLE * (foot - top) and weight(line, ink) < heavy
        return light or line.height >= EDGE_TO_EDGE * len(ink)

    broken = [line for line in across if line not in rules and line.height > longest / 2]
    rules += [line for line in broken if weight(line, turned) < heavy]
    down = list(filter(is_margin, lines_down(ink, scan.trace, length)))
    return scan._replace(ink=without(ink, rules, down))


def weight(line: Blob, ink: Picture) -> int:
    """How much ink a line usually has in a row."""
    return ranked(sum(ink[y][start:end]) for y, start, end in line.runs[::4])


def are_strokes(scan: Scan, across: Sequence[Blob], turned: Picture) -> bool:
    """Might these few lines be the bars of tightly cropped writing, or a paint program's pen?"""
    if not (inner := [line for line in across if line.box.x0 > 0 and line.box.x1 < len(scan.ink)]):
        return True
    found, whole = blobs(scan.ink, scan.trace), len(scan.ink) * len(turned)
    if len(inner) == 1 and any(blob.width * blob.height > WHOLE * whole for blob in found):
        return True
    if scan.bright or len(across) >= RULING:  # only a photo has a measured brightness
        return False
    pen = ranked((end - start for _, start, end in joined(found).runs), 1 / 3)  # a stroke's width
    thinnest = min(weight(line, turned) for line in across) / grids.extremes(scan.ink)[1]
    return thinnest >= max(PEN_WIDE * pen, BRUSH * len(turned))


def is_round(blob: Blob) -> bool:
    """Does it narrow anywhere, as a 0 or an 8 does and a box does not?"""
    starts = {y: start for y, start, _ in reversed(blob.runs)}
    widths = list({y: end - starts[y] for y, _, end in blob.runs}.values())
    skip = len(widths) // CORNERS
    return ranked(widths[skip : len(widths) - skip], 0.05) < SQUARE * ranked(widths)


def is_one_digit(blob: Blob, across: list[Blob], down: list[Blob], rest: list[Blob]) -> bool:
    """Are the lines found in a blob a digit's own strokes, given the rest of the ink in its box?"""
    widest = max((other.width for other in rest), default=0)
    if down:  # a square 8 is like two empty boxes, one on the other
        empty = all(other.span < blob.width / 3 for other in rest)
        return (len(across), len(down)) == (3, 2) and blob.width < blob.height and empty
    # An answer line lies under the writing, and sticks out from it. The foot of a 2 does not.
    under = any(line.box.x1 > UNDER * blob.height for line in across)
    return blob.width < WIDEST * blob.height and (not under or widest > FOOT * blob.width)


def unboxed(scan: Scan) -> Scan:
    """A scan without boxes and answer lines. Each blob is searched alone, to find small ones."""
    if scan.drawn:
        return scan
    found = blobs(scan.ink, scan.trace)
    usual, clean = usual_height(found), [bytearray(row) for row in scan.ink]
    for blob in found:
        if blob.width < SHORTEST:
            continue
        ink, length = blob.alone(scan.ink), max(SHORTEST, min(blob.width, blob.height)) * 3 // 4
        across = lines_down(columns(ink), scan.trace, length)
        sides = [line for line in across if line.height >= WHOLE * blob.width]
        down = lines_down(ink, scan.trace, length) if len(sides) > 1 else []
        down = [line for line in down if line.height >= WHOLE * blob.height]
        if len(down) < 2 or (blob.width < 2 * blob.height and is_round(blob)):
            least = ANSWER_LINE * max(usual, blob.height)
            sides, down = [line for line in across if line.height >= least], []
        if not sides:
            continue
        ink, (x0, y0, _, _) = without(ink, sides, down), blob.box
        rest = blobs(ink, scan.trace) + [other for other in found if blob.holds(other)]
        if not is_one_digit(blob, sides, down, rest):
            for y, start, end in blob.runs:
                clean[y][start:end] = ink[y - y0][start - x0 : end - x0]
    return scan._replace(ink=list(map(bytes, clean)))
