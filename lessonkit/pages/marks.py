"""Stage 3: find the marks that a pen made, among specks, smudges and whatever lies around."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lessonkit.pages.blobs import Blob, blobs
from lessonkit.pages.paper import Sheet, around
from lessonkit.pictures.grids import ranked
from lessonkit.text.messages import Refusal
from tidy import longer_side

SMALLEST = 8  # pixels: nothing shorter can be read
CLEAR = 1.8  # writing has at least this many times the ink of the paper's grain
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
    values = blob.values(sheet.ink)
    return ranked(values[:: 1 + len(values) // 200], 0.85)


def stands_out(blob: Blob, sheet: Sheet) -> bool:
    """Is it far stronger than the paper's grain, and than whatever lies around it?"""
    ground = ranked(around(sheet.ink, blob.box, 3 + blob.span // 8) or b"\0", 0.6)
    return strength(blob, sheet) >= CLEAR * max(sheet.floor, 2.5 * ground)


def is_doubtful(blob: Blob, sheet: Sheet) -> bool:
    """Does it lie at the picture's edge or off the paper, where things other than writing are?"""
    return blob.at_frame(sheet.ink) or sheet.is_dim(blob.box)


def likely(found: Sequence[Blob], sheet: Sheet) -> list[Blob]:
    """The blobs that are most like writing, by which the others are judged."""
    side = longer_side(sheet.ink)
    clear = [
        blob
        for blob in found
        if blob.span >= max(min(SMALLEST, side / 2), side / 110)
        and (blob.span > side / 12 or not blob.is_dot())
        and stands_out(blob, sheet)
        and not blob.is_border(sheet.ink)
    ]
    longest = max((blob.span for blob in clear), default=0)
    sure = [blob for blob in clear if not is_doubtful(blob, sheet)]
    if any(blob.span > longest / 2 for blob in sure):
        return sure
    # Writing that is cropped tightly touches the edge, and may have small strokes that do not.
    pen = max((strength(blob, sheet) for blob in sure), default=0)
    large = [b for b in clear if b.span > side / 2 and strength(b, sheet) > 0.8 * pen]
    shaded = [b for b in clear if not b.at_frame(sheet.ink) and not b.is_plain()]
    shaded = [blob for blob in shaded if strength(blob, sheet) > 1.5 * CLEAR * sheet.floor]
    lit = [blob for blob in clear if not sheet.is_dim(blob.box)]
    return lit if any(blob in lit for blob in large) else sure or shaded or lit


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
    found = inked(sheet, sheet.floor)
    strengths = [(strength(blob, sheet), blob.span) for blob in likely(found, sheet)]
    if not (pen := typical((ink, ink**3 * span) for ink, span in strengths)):
        raise blank()
    least = max(sheet.floor, round(FRINGE * pen))
    if any(min(blob.values(sheet.ink)) < least for blob in found):
        found = inked(sheet, least)
    sure = likely([blob for blob in found if strength(blob, sheet) >= PALER * pen], sheet)
    if not sure:
        raise blank()
    found = [blob for blob in found if strength(blob, sheet) > 1.3 * least or blob in sure]
    return Marks(found, sure, PALER * pen)
