"""Stage 4: find the marks that a pen made, among specks, smudges and whatever lies around."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lessonkit.pages.blobs import Blob, blobs
from lessonkit.pages.sheet import Sheet, around
from lessonkit.pictures.grids import ranked
from lessonkit.text.messages import Refusal
from tidy import longer_side

SMALLEST = 8  # pixels: nothing shorter can be read
CLEAR = 1.8  # writing has at least this many times the ink of the paper's grain
NOISE = 16  # pixels: a page whose ink starts afresh more often than this is noise
CLUMP = 2.5  # on a page full of specks, a few that touch may be this many times as long as one
MOST_RINGS = 100  # only this many of the largest blobs are tried as rings around digits
PALER = 0.5  # a mark with less than this share of the pen's ink shows through, or is a smudge
FRINGE = 0.25  # and a pixel with less than this share is paper


def blank() -> Refusal:
    """The refusal of a page with nothing on it."""
    return Refusal("it looks blank; write larger, or with a pen that stands out more")


def typical(votes: Iterable[tuple[int, int]]) -> int:
    """The median of some values, each with a weight. Of none, it is 0.

    >>> typical([(3, 1), (4, 1), (50, 9)])
    50
    """
    ordered = sorted(votes)
    left = sum(weight for _, weight in ordered) / 2
    for value, weight in ordered:
        if (left := left - weight) < 0:
            return value
    return 0


def usual_height(found: Sequence[Blob]) -> int:
    """How tall the writing is. Tall blobs count for more, so that specks cannot outvote it."""
    return typical((b.height, round(b.height**1.5)) for b in found if b.height >= SMALLEST)


def strength(blob: Blob, sheet: Sheet) -> int:
    """How much ink there is in the middle of a blob's strokes."""
    values = blob._replace(runs=blob.runs[:: 1 + len(blob.runs) // 60]).values(sheet.ink)
    return ranked(values[:: 1 + len(values) // 300], 0.85)


def stands_out(blob: Blob, sheet: Sheet) -> bool:
    """Is it far stronger than the paper's grain, and than whatever lies around it?"""
    gap = 3 + blob.span // 8  # a ring round it may run along a line, so the cleaner of two counts
    rings = [around(sheet.ink, blob.box, reach) for reach in (gap, gap // 2 + 1)]
    # In a tight crop little of a ring is in the picture, and that may be the digit's other stroke.
    ground = min(ranked(ring, 0.6) if len(ring) > blob.width + blob.height else 0 for ring in rings)
    return strength(blob, sheet) >= CLEAR * max(sheet.floor, 2.5 * ground)


def is_speck(blob: Blob, sheet: Sheet) -> bool:
    """Is it a dot, and too small or too pale to be a filled shape?"""
    if strength(blob, sheet) < 2 * CLEAR * sheet.floor:  # a smudge has a ragged edge
        return blob.is_solid()
    return blob.span < longer_side(sheet.ink) / 12 and blob.is_dot()


def is_doubtful(blob: Blob, sheet: Sheet) -> bool:
    """Does it lie at the picture's edge or off the paper, where things other than writing are?"""
    if sheet.drawn:
        return False
    return blob.at_frame(sheet.ink) or sheet.is_dim(blob.box) or sheet.is_aside(blob.box)


def likely(found: Sequence[Blob], sheet: Sheet) -> list[Blob]:
    """The blobs that are most like writing, by which the others are judged."""
    side = longer_side(sheet.ink)
    specks = {blob.box: blob.span for blob in found if is_speck(blob, sheet)}
    peppered = len(specks) > max(20, 0.75 * len(found))
    clump = CLUMP * ranked(specks.values(), 0.75) if peppered else 0
    clear = [
        blob
        for blob in found
        if blob.span >= max(min(SMALLEST, side / 2), side / 110, clump)
        and blob.box not in specks
        and stands_out(blob, sheet)
        and not blob.is_border(sheet.ink)
    ]
    sure = [blob for blob in clear if not is_doubtful(blob, sheet)]
    if len(sure) <= 2:  # perhaps loose strokes of a digit that touches the edge
        bodies = [b for b in clear if not (b in sure or b.is_plain() or sheet.is_dim(b.box))]
        sure += [
            b
            for b in bodies
            if any(max(b.gaps(s)) < min(b.span, s.span) / 2 and b.span < 4 * s.span for s in sure)
        ]
    if 2 * max((b.span for b in sure), default=0) > max((b.span for b in clear), default=0):
        return sure
    # Writing that is cropped tightly touches the edge, and may have small strokes that do not.
    pen = max((strength(blob, sheet) for blob in sure), default=0)
    lit = [blob for blob in clear if not sheet.is_dim(blob.box)]
    if any(blob.span > side / 2 and strength(blob, sheet) > 0.8 * pen for blob in lit):
        return lit
    # Or else all of the writing may lie in a shadow.
    inner = [blob for blob in clear if not (blob.at_frame(sheet.ink) or blob.is_plain())]
    inner = [blob for blob in inner if blob.span > side / 4 or not sheet.is_aside(blob.box)]
    return sure or [b for b in inner if strength(b, sheet) > 1.5 * CLEAR * sheet.floor] or lit


def inked(sheet: Sheet, least: int) -> list[Blob]:
    """The blobs with this much ink, except for strips of the picture's edge."""
    return [blob for blob in blobs(sheet.ink, least) if not blob.is_strip(sheet.ink)]


class Marks(NamedTuple):
    """The blobs of a page's ink."""

    found: list[Blob]  # all that could be the pen's
    sure: list[Blob]  # those that are surely writing
    least: float  # the strength that a whole digit must have


def marks(sheet: Sheet) -> Marks:
    """The likeliest blobs tell how strong the pen is, and then its ink is sought afresh."""
    if sheet.drawn:
        found = blobs(sheet.ink, sheet.floor)
        if not (sure := [blob for blob in found if not is_speck(blob, sheet)]):
            raise blank()
        return Marks(found, sure, 0)
    found = inked(sheet, sheet.floor)
    strengths = [(strength(blob, sheet), blob.span) for blob in likely(found, sheet)]
    if not (pen := typical((ink, ink**3 * span) for ink, span in strengths)):
        raise blank()
    least = max(sheet.floor, round(FRINGE * pen))
    if any(min(blob.values(sheet.ink)) < least for blob in found):
        found = inked(sheet, least)
    sure = likely([blob for blob in found if strength(blob, sheet) >= PALER * pen], sheet)
    runs = sum(len(blob.runs) for blob in found)
    if not sure or runs > 500 + len(sheet.ink) * len(sheet.ink[0]) / NOISE:
        raise blank()
    found = [blob for blob in found if strength(blob, sheet) >= min(1.3 * least, PALER * pen)]
    return Marks(found, sure, PALER * pen)


def is_ring(blob: Blob, others: Sequence[Blob]) -> bool:
    """Was it drawn around a digit, or around several?"""

    def flanks(inner: Blob) -> bool:
        runs = [run for run in blob.runs if run[0] == inner.box.y0 + inner.height // 2]
        return bool(runs) and runs[0][2] <= inner.box.x0 and runs[-1][1] >= inner.box.x1

    inside = [b.height for b in others if blob.holds(b) and flanks(b)]
    return len(inside) > 3 or any(5 * height > blob.height for height in inside)


def only_digits(marks: Marks) -> Marks:
    """The marks without what no digit is: a ring that was drawn around some, or a solid slab."""
    largest = sorted(marks.found, key=lambda blob: -blob.span)[:MOST_RINGS]
    slabs = [b for b in largest if b.area() > 0.85 * b.height * max(b.width, b.height / 2)]
    gone = {blob.box for blob in slabs + [b for b in largest if is_ring(b, marks.sure)]}
    found, sure = ([blob for blob in some if blob.box not in gone] for some in marks[:2])
    if not sure:
        raise blank()
    return Marks(found, sure, marks.least)
