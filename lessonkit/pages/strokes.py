"""Stage 5: join the strokes of each digit, or all the strokes of a drawing."""

from __future__ import annotations

from collections.abc import Sequence
from operator import itemgetter

from lessonkit.pages.blobs import Blob, joined
from lessonkit.pages.marks import Marks, is_doubtful, strength, usual_height
from lessonkit.pages.sheet import Sheet

NEAR = 0.25  # of a digit's height: how far apart its strokes may lie
CLOSER = 3  # times: how much closer a stroke must lie if it may well be no part of the digit
PART = 0.7  # of a digit's height: a shorter stroke is only a part of it
LARGEST = 1.4  # of the usual height: joining never makes a digit taller or wider
SIZES = (0.45, 2.5)  # of the usual height: what is shorter or taller is no digit


def as_one(marks: Marks, sheet: Sheet) -> Blob:
    """The long strokes, with the others near them. The longer one is, the further it may lie."""
    found, sure, _ = marks
    longest = max(blob.span for blob in sure)
    parts = [blob for blob in sure if blob.span >= longest / 3]
    cropped = any(blob.at_frame(sheet.ink) for blob in parts)
    others = [b for b in found if b not in parts and (cropped or not is_doubtful(b, sheet))]
    while True:
        writing = joined(parts)
        near = [blob for blob in others if max(blob.gaps(writing)) <= 1.5 * blob.span]
        if not near:
            return writing
        parts, others = [writing, *near], [blob for blob in others if blob not in near]


def distance(a: Blob, b: Blob) -> float:
    """About how far it is from the ink of one blob to the ink of another."""

    def outline(blob: Blob) -> list[complex]:
        sides = [min(blob.runs, key=itemgetter(1)), max(blob.runs, key=itemgetter(2))]
        some = blob.runs[:: 1 + len(blob.runs) // 24] + blob.runs[-1:] + sides
        return [complex(x, y) for y, start, end in some for x in (start, (start + end) / 2, end)]

    theirs = outline(b)
    return min(abs(ours - other) for ours in outline(a) for other in theirs)


def misfit(a: Blob, b: Blob, usual: int, tallest: float) -> float:
    """How unlike the strokes of one digit two blobs are. Under 1, they are joined."""
    (across, down), (short, tall) = a.gaps(b), sorted([a.height, b.height])
    width, height, size = a.width + b.width + across, short + tall + down, max(usual, tall)
    if max(across, down) > NEAR * size or max(a.span, b.span) > 2 * size:
        return 1
    if width > LARGEST * max(size, height) or height > max(tallest, 1.15 * tall):
        return 1
    if short < PART * tall and (a.holds(b) or b.holds(a)):
        return 0
    gap = distance(a, b) / (NEAR * max(size, height))
    stacked = -across > min(a.width, b.width) / 2
    if short > PART * (height if stacked else min(height, usual)):  # each could be a whole digit
        return CLOSER * gap if stacked else 1
    if short > SIZES[0] * height and not stacked:  # half of a 4 hangs higher than a small 0 does
        hangs = abs(a.box.y1 - b.box.y1) > NEAR * height
        return CLOSER * gap / (2 if hangs else 1)
    return gap * min(CLOSER, max(1, NEAR * size / min(a.span, b.span)))  # a speck must be close


def apart(marks: Marks, sheet: Sheet) -> list[Blob]:
    """One blob for each digit."""
    found, sure, least = marks
    usual = usual_height(sure) or max(blob.height for blob in sure)
    # With few blobs of the usual height, that may be the height of half a digit.
    tallest = usual * (LARGEST if sum(b.height > PART * usual for b in sure) > 3 else SIZES[1])
    parts = [b for b in found if usual / 10 <= b.span and b.height <= SIZES[1] * usual]
    digits = gathered(parts, usual, tallest)
    digits = [blob for blob in digits if strength(blob, sheet) >= least]
    starts = {blob.runs[0] for blob in sure}
    usual = usual_height([b for b in digits if starts.intersection(b.runs)]) or usual
    return [
        blob
        for blob in digits
        if blob.height >= (PART if blob.is_dot() else SIZES[0]) * usual
        and blob.width < 2 * SIZES[1] * usual
    ]


def gathered(parts: Sequence[Blob], usual: int, tallest: float) -> list[Blob]:
    """Blobs joined into digits, the best fits first."""
    parts, pairs = sorted(parts, key=lambda blob: blob.box.x0), []
    for i, a in enumerate(parts):
        for j in range(i + 1, len(parts)):
            if parts[j].box.x0 > a.box.x1 + NEAR * usual:
                break
            if (fit := misfit(a, parts[j], usual, tallest)) < 1:
                pairs.append((fit, i, j))
    owner, digits = list(range(len(parts))), dict(enumerate(parts))
    for _, i, j in sorted(pairs):
        while (i, j) != (owner[i], owner[j]):
            i, j = owner[i], owner[j]
        if i != j and misfit(digits[i], digits[j], usual, tallest) < 1:
            digits[i], owner[j] = joined([digits[i], digits.pop(j)]), i
    return list(digits.values())
