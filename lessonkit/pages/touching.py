"""Stage 6: part digits that touch."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from lessonkit.pages.blobs import Blob, blob_of
from lessonkit.pages.marks import usual_height
from lessonkit.pages.strokes import PART
from lessonkit.pictures.grids import ranked

WIDEST = 1.2  # of its height: a wider blob may be two digits
WIDER = 1.5  # if it is also this many times as wide as most of the others


def parted(digits: Sequence[Blob]) -> list[Blob]:
    """The digits, with each blob that is too wide for one cut where it is thinnest."""
    height = usual_height(digits)
    widest = WIDER * ranked([blob.width for blob in digits], 0.6) if len(digits) > 2 else 0
    waiting, done = list(digits), []
    while waiting:
        blob = waiting.pop()
        wide = blob.width > max(widest, WIDEST * max(height, blob.height), 8)
        if wide and (pair := halves(blob)):
            waiting += pair
        else:
            done.append(blob)
    return done


def halves(blob: Blob) -> list[Blob]:
    """A blob cut down a column that meets it only once, if that leaves two tall parts."""
    inked = {(x, y) for y, start, end in blob.runs for x in range(start, end)}
    amounts = Counter(x for x, _ in inked)
    strokes = Counter(x for x, y in inked if (x, y - 1) not in inked)
    margin, middle = blob.height // 3, (blob.box.x0 + blob.box.x1) / 2
    places = [x for x in range(blob.box.x0 + margin + 1, blob.box.x1 - margin) if strokes[x] == 1]
    if not places:
        return []
    at = min(places, key=lambda x: amounts[x] + abs(x - middle) / 5)
    left = blob_of((y, start, min(end, at)) for y, start, end in blob.runs if start < at)
    right = blob_of((y, max(start, at), end) for y, start, end in blob.runs if end > at)
    thin = amounts[at] < PART * blob.height
    return [left, right] if thin and min(left.height, right.height) > PART * blob.height else []
