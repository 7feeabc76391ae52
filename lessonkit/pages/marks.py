"""Stage 3: find the marks that a pen made, among specks, smudges and whatever lies around."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lessonkit.pages.blobs import Blob, around, blobs, joined
from lessonkit.pages.paper import Scan
from lessonkit.pictures.grids import ranked
from lessonkit.text.messages import Refusal
from tidy import longer_side

# How strong writing is.
CORE = 0.85  # of a blob's pixels: this many are paler than the middle of its strokes
CLEAR = 1.8  # writing has at least this many times the ink of the paper's grain
GROUND = 2.5  # grain is taken to be this many times the usual ink around a blob
USUAL = 0.6  # of the pixels around a blob: this many hold no more than that usual ink
IN_SHADOW = 1.5  # in a shadow, writing must be this many times clearer again
ONE_PEN = 0.8  # of the pen's ink: a blob with more than this was made by the same pen
PALER = 0.5  # of the pen's ink: a paler mark is another pen's, or a smudge
FRINGE = 0.25  # of the pen's ink: a paler pixel is paper
LOOSE = 1.3  # a loose stroke is at least this many times as strong as such a pixel

# How large it is.
SMALLEST = 8  # pixels: nothing shorter can be read
TINY = 1 / 110  # of the page: on a large page, nothing shorter is writing
SPECK = 12  # a dot smaller than one part in this many of the page is not a filled shape
SPECKS, PEPPERED = 20, 0.75  # with more specks than this number and this share, a page is dirty
CLUMP = 2.5  # on such a page, a few specks that touch may be this many times as long as one
NOISE = 16  # pixels: a page whose ink starts afresh more often than this is noise
SOME_RUNS = 500  # but a small picture may always have this many runs
TALLER = 1.5  # a blob's vote for the usual height is its height to this power

# What belongs together.
BODY = 4  # a digit is less than this many times as long as a loose stroke of it
LONG = 3  # a stroke of one part in this many of the longest belongs to a drawing, wherever it is
REACH = 1.5  # of its own length: a shorter stroke belongs to it from this far away
MOST_RINGS = 100  # only this many of the largest blobs are tried as rings around digits
RING = 5  # a ring is less than this many times as tall as a digit in it; a dot in a 0 is smaller
CROWD = 3  # a blob whose box holds more marks than this is no digit, however small they are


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
    return typical((b.height, round(b.height**TALLER)) for b in found if b.height >= SMALLEST)


def strength(blob: Blob, scan: Scan) -> int:
    """How much ink there is in the middle of a blob's strokes."""
    values = blob._replace(runs=blob.runs[:: 1 + len(blob.runs) // 60]).values(scan.ink)
    return ranked(values[:: 1 + len(values) // 300], CORE)


def stands_out(blob: Blob, scan: Scan) -> bool:
    """Is it far stronger than the paper's grain, and than whatever lies around it?"""
    gap = 3 + blob.span // 8  # a ring round it may run along a line, so the cleaner of two counts
    rings = [around(scan.ink, blob.box, reach) for reach in (gap, gap // 2 + 1)]
    # In a tight crop little of a ring is in the picture, and that may be the digit's other stroke.
    half = blob.width + blob.height
    ground = min(ranked(ring, USUAL) if len(ring) > half else 0 for ring in rings)
    return strength(blob, scan) >= CLEAR * max(scan.floor, GROUND * ground)


def is_speck(blob: Blob, scan: Scan) -> bool:
    """Is it a dot, and too small or too pale to be a filled shape?"""
    if strength(blob, scan) < 2 * CLEAR * scan.floor:  # a smudge has a ragged edge
        return blob.is_solid()
    return blob.span < longer_side(scan.ink) / SPECK and blob.is_dot()


def is_doubtful(blob: Blob, scan: Scan) -> bool:
    """Does it lie at the picture's edge or off the paper, where things other than writing are?"""
    at_edge = blob.at_frame(scan.ink) and not scan.drawn
    return at_edge or scan.is_dim(blob.box) or scan.is_aside(blob.box)


def likely(found: Sequence[Blob], scan: Scan) -> list[Blob]:
    """The blobs that are most like writing, by which the others are judged."""
    side = longer_side(scan.ink)
    specks = {blob.box: blob.span for blob in found if is_speck(blob, scan)}
    peppered = len(specks) > max(SPECKS, PEPPERED * len(found))
    clump = CLUMP * ranked(specks.values(), PEPPERED) if peppered else 0
    clear = [
        blob
        for blob in found
        if blob.span >= max(min(SMALLEST, side / 2), TINY * side, clump)
        and blob.box not in specks
        and stands_out(blob, scan)
        and not blob.is_border(scan.ink)
    ]
    sure = [blob for blob in clear if not is_doubtful(blob, scan)]
    if len(sure) <= 2:  # perhaps loose strokes of a digit that touches the edge
        bodies = [b for b in clear if not (b in sure or b.is_plain() or scan.is_dim(b.box))]
        sure += [
            b
            for b in bodies
            if any(
                max(b.gaps(s)) < min(b.span, s.span) / 2 and b.span < BODY * s.span for s in sure
            )
        ]
    if 2 * max((b.span for b in sure), default=0) > max((b.span for b in clear), default=0):
        return sure
    # Writing that is cropped tightly touches the edge, and may have small strokes that do not.
    pen = max((strength(blob, scan) for blob in sure), default=0)
    lit = [blob for blob in clear if not scan.is_dim(blob.box)]
    if any(blob.span > side / 2 and strength(blob, scan) > ONE_PEN * pen for blob in lit):
        return lit
    # Or else all of the writing may lie in a shadow.
    inner = [blob for blob in clear if not (blob.at_frame(scan.ink) or blob.is_plain())]
    inner = [blob for blob in inner if blob.span > side / 4 or not scan.is_aside(blob.box)]
    return sure or [b for b in inner if strength(b, scan) > IN_SHADOW * CLEAR * scan.floor] or lit


def inked(scan: Scan, least: int) -> list[Blob]:
    """The blobs with this much ink, except for strips of the picture's edge."""
    return [blob for blob in blobs(scan.ink, least) if not blob.is_strip(scan.ink)]


class Penwork(NamedTuple):
    """The blobs of a page's ink."""

    found: list[Blob]  # all that could be the pen's
    sure: list[Blob]  # those that are surely writing
    least: float  # the strength that a whole digit must have


def penwork(scan: Scan) -> Penwork:
    """The blobs of the strongest pen. The likeliest ones tell how strong that pen is."""
    if scan.drawn:
        found = blobs(scan.ink, scan.floor)
        if not (sure := [blob for blob in found if not is_speck(blob, scan)]):
            raise blank()
        return Penwork(found, sure, 0)
    found = inked(scan, scan.floor)
    strengths = [(strength(blob, scan), blob.span) for blob in likely(found, scan)]
    if not (pen := typical((ink, ink**3 * span) for ink, span in strengths)):
        raise blank()
    least = max(scan.floor, round(FRINGE * pen))
    if any(min(blob.values(scan.ink)) < least for blob in found):
        found = inked(scan, least)
    sure = likely([blob for blob in found if strength(blob, scan) >= PALER * pen], scan)
    runs = sum(len(blob.runs) for blob in found)
    if not sure or runs > SOME_RUNS + len(scan.ink) * len(scan.ink[0]) / NOISE:
        raise blank()
    found = [blob for blob in found if strength(blob, scan) >= min(LOOSE * least, PALER * pen)]
    return Penwork(found, sure, PALER * pen)


def is_ring(blob: Blob, others: Sequence[Blob]) -> bool:
    """Was it drawn around a digit, or does its box hold several?"""

    def flanks(inner: Blob) -> bool:
        runs = [run for run in blob.runs if run[0] == inner.box.y0 + inner.height // 2]
        return bool(runs) and runs[0][2] <= inner.box.x0 and runs[-1][1] >= inner.box.x1

    inside = [b for b in others if blob.holds(b) and (flanks(b) or not b.is_plain())]
    return len(inside) > CROWD or any(flanks(b) and RING * b.height > blob.height for b in inside)


def rings(pen: Penwork) -> list[Blob]:
    """The rings that were drawn around digits, and the cables that curl around them."""
    largest = sorted(pen.found, key=lambda blob: -blob.span)[:MOST_RINGS]
    return [blob for blob in largest if is_ring(blob, pen.sure)]


def as_one(pen: Penwork, scan: Scan) -> Blob:
    """One drawing: the long strokes, and the short ones that lie near them."""
    found, sure, _ = pen
    longest = max(blob.span for blob in sure)
    parts = [blob for blob in sure if blob.span >= longest / LONG]
    cropped = any(blob.at_frame(scan.ink) for blob in parts)
    others = [b for b in found if b not in parts and (cropped or not is_doubtful(b, scan))]
    while True:
        writing = joined(parts)
        near = [blob for blob in others if max(blob.gaps(writing)) <= REACH * blob.span]
        if not near:
            return writing
        parts, others = [writing, *near], [blob for blob in others if blob not in near]
