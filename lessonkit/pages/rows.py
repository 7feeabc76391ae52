"""Stage 4: join strokes into digits, part digits that touch, find their signs, and make rows."""

from __future__ import annotations

import contextlib
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Sequence

from lessonkit.pages import marks
from lessonkit.pages.blobs import Blob, blob_of, joined
from lessonkit.pages.marks import SMALLEST, Penwork, is_doubtful, strength, usual_height
from lessonkit.pages.paper import Scan
from lessonkit.text.messages import Refusal
from raster import Rect

# Strokes. Each size is a share of a digit's height.
SCRAP = 0.1  # a shorter blob is too small to be a stroke
NEAR = 0.25  # the strokes of one digit lie no further apart
CLOSER = 3  # a stroke must lie this many times closer if it may well be no part of the digit
PART = 0.7  # a shorter stroke is only a part of a digit
LARGEST = 1.4  # joining strokes never makes a digit taller or wider than this
SIZES = (0.45, 2.5)  # what is shorter or taller belongs to other writing
FEW = 3  # with no more blobs of the usual height, that may be the height of half a digit

# Digits that touch.
PAIR = 1.2  # of its height: a wider blob may be two digits
OFF_CENTRE = 5  # a cut this many pixels from the middle is as bad as one through a pixel more ink

# Signs. Each size is a share of the height of the digit beside them.
DASH = (0.2, 1.2)  # the length of a minus sign
DASH_SHAPE = 2.2  # a minus sign is at least this many times as long as it is tall
WAIST = (0.2, 0.8)  # its middle lies this far down the digit
POINT = (0.05, 0.55)  # the size of a decimal point, or of a comma
BASE = (0.7, 1.35)  # its middle lies this far down the digit
FILLED = 0.4  # a point fills at least this share of its own box
COMMA = 0.25  # a comma is longer than this, taller than it is wide, and hangs below the digit
BESIDE = 1.0  # a sign lies no further from its digit
DIRTY, AROUND = 2, 6  # with this many scraps like it this near, it is dirt or a dotted line
LIKE = 0.7  # such a scrap has at least this share of its size
DARK = 0.6  # of the digit's ink: a paler blob is a smudge or a rule

# Rows.
HALO = 2  # pixels: the pale edge of a stroke is about this wide
MOST_PENS = 4  # this many sizes or pens are looked for on a page
LEVEL = 0.3  # of the shorter one's height: neighbours in a row overlap at least this much
ALIKE = 1.5  # digits by one hand differ by less than this many times in height
GAP = 2.5  # of their height: the digits of one number stand no further apart
FLAT = 3  # few digits or drawings are this many times as wide as they are tall


def misfit(a: Blob, b: Blob, usual: int, tallest: float) -> float:
    """How unlike the strokes of one digit two blobs are. Under 1, they are joined."""
    (across, down), (short, tall) = a.gaps(b), sorted([a.height, b.height])
    width, height, size = a.width + b.width + across, short + tall + down, max(usual, tall)
    if max(across, down) > NEAR * size or max(a.span, b.span) > 2 * size:
        return 1
    if width > LARGEST * max(size, height) or height > max(tallest, tall):
        return 1
    if short < PART * tall and (a.holds(b) or b.holds(a)):
        return 0
    if across >= 0 and (sign_beside(a, b) or sign_beside(b, a)):
        return 1
    gap = max(across, down, 0) / (NEAR * max(size, height))
    stacked = -across > min(a.width, b.width) / 2
    if short > PART * (height if stacked else min(height, usual)):  # each could be a whole digit
        return CLOSER * gap if stacked else 1
    return gap * min(CLOSER, max(1, NEAR * size / min(a.span, b.span)))  # a speck must be close


def digits_of(pen: Penwork, rings: Sequence[Blob], scan: Scan) -> list[Blob]:
    """One blob for each digit. The rings are no part of any."""
    found, sure = ([blob for blob in some if blob not in rings] for some in (pen.found, pen.sure))
    if not sure:
        return []
    usual = usual_height(sure) or max(blob.height for blob in sure)
    tallest = usual * (LARGEST if sum(b.height > PART * usual for b in sure) > FEW else SIZES[1])
    parts = [b for b in found if SCRAP * usual <= b.span and b.height <= SIZES[1] * usual]
    digits = [blob for blob in gathered(parts, usual, tallest) if strength(blob, scan) >= pen.least]
    starts = {blob.runs[0] for blob in sure}  # a tall thing at the edge must not set the height
    usual = usual_height([b for b in digits if starts.intersection(b.runs)]) or usual
    digits = [blob for blob in digits if blob.width < 2 * SIZES[1] * usual]
    return [b for b in digits if b.height >= (PART if b.is_dot() else SIZES[0]) * usual]


def gathered(parts: Sequence[Blob], usual: int, tallest: float) -> list[Blob]:
    """Blobs joined into digits. The longest go first, and each joins the one that it fits best."""
    digits: list[Blob] = []
    waiting = sorted(parts, key=lambda blob: blob.span)
    while waiting:
        part = waiting.pop()
        left, right = part.box.x0 - usual, part.box.x1 + usual
        near = [k for k, (_, box) in enumerate(digits) if left < box.x1 and box.x0 < right]
        fit, k = min(((misfit(digits[k], part, usual, tallest), k) for k in near), default=(1, 0))
        if fit < 1:  # a stroke may bridge two others, so what it makes is tried again
            waiting.append(joined([digits.pop(k), part]))
        else:
            digits.append(part)
    return digits


def parted(blob: Blob, height: int) -> list[Blob]:
    """A blob that is too wide for one digit, cut down the thinnest column that meets it once."""
    if blob.width <= max(PAIR * height, PAIR * blob.height, SMALLEST):
        return [blob]
    inked = {(x, y) for y, start, end in blob.runs for x in range(start, end)}
    amounts = Counter(x for x, _ in inked)
    strokes = Counter(x for x, y in inked if (x, y - 1) not in inked)
    margin, middle = blob.height // 3, (blob.box.x0 + blob.box.x1) / 2
    places = [x for x in range(blob.box.x0 + margin + 1, blob.box.x1 - margin) if strokes[x] == 1]
    if at := min(places, key=lambda x: amounts[x] + abs(x - middle) / OFF_CENTRE, default=0):
        left = blob_of((y, start, min(end, at)) for y, start, end in blob.runs if start < at)
        right = blob_of((y, max(start, at), end) for y, start, end in blob.runs if end > at)
        if amounts[at] < PART * blob.height < min(left.height, right.height):
            return parted(left, height) + parted(right, height)
    return [blob]


def sign_beside(blob: Blob, digit: Blob) -> str:
    """The sign that a blob would be, by its shape and its place beside a digit, if any."""
    height, across = digit.height, blob.gaps(digit)[0]
    down = ((blob.box.y0 + blob.box.y1) / 2 - digit.box.y0) / height
    if not -blob.width / 2 < across < BESIDE * height:
        return ""
    if blob.width >= DASH_SHAPE * blob.height:
        fits = DASH[0] <= blob.width / height <= DASH[1] and WAIST[0] < down < WAIST[1]
        return "-" if fits else ""
    if not (POINT[0] <= blob.span / height <= POINT[1] and BASE[0] < down < BASE[1]):
        return ""
    if blob.height > max(blob.width, COMMA * height) and not blob.is_dot():
        return "," if blob.box.y1 > digit.box.y1 else ""
    return "." if blob.area() >= FILLED * blob.width * blob.height else ""


def signs(digits: Sequence[Blob], found: Sequence[Blob], scan: Scan) -> list[tuple[Blob, Blob]]:
    """Each sign, with the digit after it. Specks and bits of rules are not signs."""
    used = {run[:2] for digit in digits for run in digit.runs}
    scraps = [blob for blob in found if blob.runs[0][:2] not in used]
    height = usual_height(digits)
    near_digits, pairs = finder(digits, 2 * height), []
    for blob in scraps:
        beside = [digit for digit in near_digits(blob) if sign_beside(blob, digit)]
        after = [digit for digit in beside if digit.box.x0 > blob.box.x0]
        if digit := min(after, key=blob.gaps, default=None):
            placed = sign_beside(blob, digit) == "-" or after != beside  # between two digits
            if placed and strength(blob, scan) >= DARK * strength(digit, scan):
                pairs.append((blob, digit))
    chosen = {blob.box for blob, _ in pairs}
    near_dirt = finder([blob for blob in scraps if blob.box not in chosen], AROUND * height)

    def is_alone(sign: Blob) -> bool:
        alike = (b for b in near_dirt(sign) if LIKE * sign.span <= b.span <= sign.span / LIKE)
        return sum(max(sign.gaps(blob)) < AROUND * height for blob in alike) < DIRTY

    return [(sign, digit) for sign, digit in pairs if is_alone(sign)]


def finder(blobs: Sequence[Blob], reach: int) -> Callable[[Blob], Sequence[Blob]]:
    """A quick way to list the blobs whose tops are within reach of another's, up or down."""
    ordered = sorted(blobs, key=lambda blob: blob.box.y0)
    tops = [blob.box.y0 for blob in ordered]
    return lambda b: ordered[bisect(tops, b.box.y0 - reach) : bisect(tops, b.box.y0 + reach)]


def in_rows(digits: Sequence[Blob]) -> list[list[Blob]]:
    """From left to right, each digit joins the row whose end is most level with it."""
    rows: list[list[Blob]] = []
    for digit in sorted(digits, key=lambda blob: blob.box.x0):
        levels = [
            max(-digit.gaps(end)[1] / min(digit.height, end.height) for end in row[-2:])
            for row in rows
        ]
        if max(levels, default=0) >= LEVEL:
            rows[levels.index(max(levels))].append(digit)
        else:
            rows.append([digit])
    for row in rows:
        row.sort(key=lambda blob: blob.box.x0 + blob.box.x1)
    return sorted(rows, key=lambda row: row[0].box.y0 + row[0].box.y1)


def numbers(blobs: Sequence[Blob], scan: Scan) -> list[list[Blob]]:
    """The blobs that look like numbers: side by side on the paper, and about equally tall."""
    found: list[list[Blob]] = []
    for row in in_rows([blob for blob in blobs if not is_doubtful(blob, scan)]):
        for before, blob in zip([None, *row], row):
            near = before and blob.gaps(before)[0] < GAP * blob.height
            if before and near and is_alike(blob, before.height):
                found[-1].append(blob)
            else:
                found.append([blob])
    # One mark alone may be anything, and straight bits of a grid would read as 111.
    return [some for some in found if len(some) > 1 and not all(map(Blob.is_plain, some))]


def is_alike(blob: Blob, height: int) -> bool:
    """Is it about as tall as digits of this height?"""
    return height / ALIKE < blob.height < height * ALIKE


def on_paper(digits: Sequence[Blob], scan: Scan) -> list[Blob]:
    """The digits without clutter. One at the edge, or off the paper, must be like the others."""
    if scan.drawn:
        return list(digits)
    inner = [blob for blob in digits if not blob.is_border(scan.ink)]
    sure = [blob for blob in inner if not is_doubtful(blob, scan)] or inner
    clear = [b for b in sure if b.width < FLAT * b.height and marks.stands_out(b, scan)]
    if 2 * len(clear) < len(sure):  # this is grain or dirt
        return []
    height, trusted = usual_height(sure), {blob.box for blob in sure}

    def belongs(blob: Blob) -> bool:  # at the side of the picture, it must end a number
        beside = any(b.gaps(blob)[0] < height and b.gaps(blob)[1] < -height / 2 for b in sure)
        aside = blob.at_frame(scan.ink) or scan.is_aside(blob.box)
        return is_alike(blob, height) and not (aside and (blob.is_plain() or not beside))

    return [blob for blob in digits if blob.box in trusted or belongs(blob)]


def pen_by_pen(scan: Scan, drawings: bool) -> tuple[list[Blob], list[Blob], dict[Rect, str]]:
    """The digits that stand out the most, those found once they are rubbed out, and their signs."""
    layers: list[list[Blob]] = []
    before: dict[Rect, str] = {}
    with contextlib.suppress(Refusal):  # nothing is left on the page
        for _ in range(MOST_PENS):
            pen = marks.penwork(scan)
            rings = [] if drawings else marks.rings(pen)
            digits = digits_of(pen, rings, scan)
            height = usual_height(digits)
            digits = digits if drawings else [one for b in digits for one in parted(b, height)]
            digits = on_paper(digits, scan)
            found = [] if drawings else signs(digits, pen.found, scan)
            before.update({digit.box: sign_beside(sign, digit) for sign, digit in found})
            layers += [digits] if digits else []
            if not (digits or rings):
                break
            scan = cleared(scan, digits + rings + [sign for sign, _ in found])
    if not layers:
        raise marks.blank()
    return layers[0], [b for layer in layers[1:] for b in layer if b.height >= SMALLEST], before


def cleared(scan: Scan, blobs: Sequence[Blob]) -> Scan:
    """A scan without these blobs, and without the pale edges of their strokes."""
    ink = [bytearray(row) for row in scan.ink]
    for blob in blobs:
        for y, start, end in blob.runs:
            across = slice(max(0, start - HALO), end + HALO)
            for row in ink[max(0, y - HALO) : y + HALO + 1]:
                row[across] = bytes(len(row[across]))
    return scan._replace(ink=list(map(bytes, ink)))
